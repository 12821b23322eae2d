"""Reads an ELF archive: its structure through pyelftools, and its instructions through objdump."""

from __future__ import annotations

import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

HEADER = Path(__file__).resolve().parents[2] / "include" / "a64k.h"
API = set(re.findall(r"\b(a64k_\w+)\(", re.sub(r"(?s)/\*.*?\*/", "", HEADER.read_text())))
GNU = os.environ.get("GNU_PREFIX", "" if platform.machine() == "aarch64" else "aarch64-linux-gnu-")


def skip(reason: str) -> NoReturn:
    print(reason)
    sys.exit(77)


def needs(command: str) -> None:
    if not shutil.which(command):
        skip(f"needs {command}")


try:
    from elftools.elf.constants import SH_FLAGS
    from elftools.elf.descriptions import describe_reloc_type
    from elftools.elf.elffile import ELFFile
except ImportError:
    skip("needs pyelftools")

PROPERTY_BITS = {"BTI": 1, "PAC": 2, "GCS": 4}


@dataclass(frozen=True)
class Section:
    name: str
    size: int
    is_loaded: bool
    is_writable: bool
    is_code: bool


@dataclass(frozen=True)
class Symbol:
    name: str
    is_function: bool
    section: Section | None  # None for a symbol that the object only refers to
    offset: int
    is_global: bool
    is_hidden: bool


@dataclass(frozen=True)
class Relocation:
    section: Section
    kind: str
    target: Symbol
    addend: int


@dataclass(frozen=True)
class Member:
    name: str
    sections: list[Section]
    symbols: list[Symbol]
    relocations: list[Relocation]
    properties: set[str]  # of PROPERTY_BITS
    instructions: dict[str, list[str]]  # by section name

    @property
    def functions(self) -> list[Symbol]:
        return [symbol for symbol in self.symbols if symbol.is_function and symbol.section]


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def sections_of(elf: ELFFile) -> list[Section]:
    return [
        Section(
            name=section.name,
            size=section["sh_size"],
            is_loaded=bool(section["sh_flags"] & SH_FLAGS.SHF_ALLOC),
            is_writable=bool(section["sh_flags"] & SH_FLAGS.SHF_WRITE),
            is_code=bool(section["sh_flags"] & SH_FLAGS.SHF_EXECINSTR),
        )
        for section in elf.iter_sections()
    ]


def read_sections(path: Path) -> list[Section]:
    with path.open("rb") as file:
        return sections_of(ELFFile(file))


def properties_of(elf: ELFFile) -> set[str]:
    notes = elf.get_section_by_name(".note.gnu.property")
    words = [
        entry["pr_data"]
        for note in (notes.iter_notes() if notes else [])
        for entry in note["n_desc"]
        if entry["pr_type"] == "GNU_PROPERTY_AARCH64_FEATURE_1_AND"
    ]
    return {name for name, bit in PROPERTY_BITS.items() if any(word & bit for word in words)}


def instructions_of(path: Path) -> dict[str, list[str]]:
    listing = output_of(f"{GNU}objdump", "-dz", "--no-show-raw-insn", "--no-addresses", path)
    parts = re.split(r"^Disassembly of section (\S+):$", listing, flags=re.MULTILINE)
    return {
        section: [" ".join(line.split()) for line in re.findall(r"^\t(.*)", text, re.MULTILINE)]
        for section, text in zip(parts[1::2], parts[2::2])
    }


def read_member(path: Path) -> Member:
    with path.open("rb") as file:
        elf = ELFFile(file)
        sections = sections_of(elf)
        by_index = dict(enumerate(sections))
        symbols = [
            Symbol(
                name=symbol.name,
                is_function=symbol["st_info"]["type"] == "STT_FUNC",
                section=by_index.get(symbol["st_shndx"]),
                offset=symbol["st_value"],
                is_global=symbol["st_info"]["bind"] != "STB_LOCAL",
                is_hidden=symbol["st_other"]["visibility"] == "STV_HIDDEN",
            )
            for table in elf.iter_sections("SHT_SYMTAB")
            for symbol in table.iter_symbols()
        ]
        relocations = [
            Relocation(
                section=sections[table["sh_info"]],
                kind=describe_reloc_type(entry["r_info_type"], elf),
                target=symbols[entry["r_info_sym"]],
                addend=entry["r_addend"],
            )
            for table in elf.iter_sections("SHT_RELA")
            if sections[table["sh_info"]].is_loaded
            for entry in table.iter_relocations()
        ]
        properties = properties_of(elf)
    return Member(path.name, sections, symbols, relocations, properties, instructions_of(path))


def read_archive(path: Path) -> list[Member]:
    """Its members must have distinct names. They may be outside it, as in a thin archive."""
    names = output_of(f"{GNU}ar", "t", path).splitlines()
    assert len(set(names)) == len(names)
    if path.read_bytes().startswith(b"!<thin>"):
        return [read_member(Path(name)) for name in names]
    with tempfile.TemporaryDirectory() as directory:
        subprocess.run([f"{GNU}ar", "x", path.resolve()], cwd=directory, check=True)
        return [read_member(Path(directory, name)) for name in names]
