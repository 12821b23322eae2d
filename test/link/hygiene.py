#!/usr/bin/env python3
"""Checks every object of the archive, C and assembly alike, against the ABI contract.

Each rule must also find its fault in an archive that is broken on purpose."""

import argparse
import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from archive import API, Member, Symbol, read_archive

Rule = Callable[[list[Member]], Iterator[str]]

FEATURE_WORDS = {"a64k_features_in_use", "available", "excluded"}
NEVER_CALLED_BY_A_KERNEL = {"getauxval", "__stack_chk_fail", "__stack_chk_guard"}
# These reach 1 MiB or less, so they fail to link into a large program.
SHORT_RELOCATIONS = ("ADR_PREL_LO21", "LD_PREL_LO19", "LD_PREL19", "CONDBR19", "TSTBR14")


def defined_globals(members: list[Member]) -> list[Symbol]:
    return [s for member in members for s in member.symbols if s.is_global and s.section]


def instructions_matching(members: list[Member], pattern: str) -> Iterator[str]:
    matches = re.compile(pattern).search
    for member in members:
        for section, instructions in member.instructions.items():
            yield from (f"{section}: {text}" for text in instructions if matches(text))


def every_api_function_is_exported(members: list[Member]) -> Iterator[str]:
    yield from sorted(API - {s.name for s in defined_globals(members) if not s.is_hidden})


def all_but_the_api_is_hidden(members: list[Member]) -> Iterator[str]:
    yield from (s.name for s in defined_globals(members) if not s.is_hidden and s.name not in API)


def every_global_has_the_prefix(members: list[Member]) -> Iterator[str]:
    yield from (s.name for s in defined_globals(members) if not s.name.startswith("a64k_"))


def every_function_has_its_own_section(members: list[Member]) -> Iterator[str]:
    for member in members:
        for section in member.instructions:
            starts = {f.offset for f in member.functions if f.section and f.section.name == section}
            if starts != {0} or section == ".text":
                yield f"{member.name}: {section}"


def every_function_has_cfi(members: list[Member]) -> Iterator[str]:
    for member in members:
        described = {
            (r.target.section, r.target.offset + r.addend)
            for r in member.relocations
            if r.section.name == ".eh_frame"
        }
        yield from (f.name for f in member.functions if (f.section, f.offset) not in described)


def every_function_has_a_landing_pad(members: list[Member]) -> Iterator[str]:
    """Compilers leave it out of a static function that is only ever called directly."""
    for member in members:
        address_taken = {
            r.target.section
            for r in member.relocations
            if not r.kind.endswith(("CALL26", "JUMP26"))
            and r.section.name != ".eh_frame"
            and r.addend == 0
        }
        for function in member.functions:
            if function.section and (function.is_global or function.section in address_taken):
                first = member.instructions[function.section.name][function.offset // 4]
                if first not in ("bti c", "bti jc", "paciasp"):
                    yield function.name


def a_stored_return_address_is_signed(members: list[Member]) -> Iterator[str]:
    for member in members:
        for section, instructions in member.instructions.items():
            stored = any(re.match(r"st[rp] .*\bx30\b.*\[sp", text) for text in instructions)
            if stored and "paciasp" not in instructions:
                yield section


def every_object_has_the_bti_and_pac_note(members: list[Member]) -> Iterator[str]:
    yield from (member.name for member in members if not {"BTI", "PAC"} <= member.properties)


def assembly_has_the_gcs_note(members: list[Member]) -> Iterator[str]:
    yield from (m.name for m in members if ".S.o" in m.name and "GCS" not in m.properties)


def no_object_asks_for_an_executable_stack(members: list[Member]) -> Iterator[str]:
    for member in members:
        if not any(s.name == ".note.GNU-stack" and not s.is_code for s in member.sections):
            yield member.name


def x18_is_never_touched(members: list[Member]) -> Iterator[str]:
    yield from instructions_matching(members, r"\b[wx]18\b")


def nothing_is_kept_below_sp(members: list[Member]) -> Iterator[str]:
    """A signal handler may overwrite it. A trailing ! moves SP there first."""
    yield from instructions_matching(members, r"\[sp, #-[^]]*\](?!!)")


def fpcr_is_never_written(members: list[Member]) -> Iterator[str]:
    yield from instructions_matching(members, r"^msr fpcr")


def code_sections_hold_no_data(members: list[Member]) -> Iterator[str]:
    for member in members:
        for symbol in member.symbols:
            section = symbol.section
            if symbol.name.startswith("$d") and section and section.is_code:
                yield f"{member.name}: {section.name}"


def only_the_feature_words_are_writable(members: list[Member]) -> Iterator[str]:
    for member in members:
        for section in member.sections:
            read_only_once_loaded = section.name.startswith((".data.rel.ro", ".init_array"))
            if section.is_writable and section.size and not read_only_once_loaded:
                names = {s.name for s in member.symbols if s.section == section}
                if section.size > 4 * len(names & FEATURE_WORDS):
                    yield f"{member.name}: {section.name}"


def every_reference_reaches_across_a_large_program(members: list[Member]) -> Iterator[str]:
    for member in members:
        for relocation in member.relocations:
            if relocation.kind.endswith(SHORT_RELOCATIONS):
                yield f"{relocation.section.name}: {relocation.kind} {relocation.target.name}"


def undefined_symbols(members: list[Member]) -> Iterator[tuple[str, str]]:
    defined = {symbol.name for symbol in defined_globals(members)}
    for member in members:
        needed = {symbol.name for symbol in member.symbols if symbol.is_global} - defined
        yield from ((member.name, name) for name in sorted(needed))


def only_portable_code_calls_libc(members: list[Member]) -> Iterator[str]:
    """Compilers make calls to memcpy and its kin, and binding one lazily takes much stack."""
    for member, name in undefined_symbols(members):
        if "portable" not in member and name not in NEVER_CALLED_BY_A_KERNEL:
            yield f"{member}: {name}"


def nothing_is_undefined(members: list[Member]) -> Iterator[str]:
    yield from (f"{member}: {name}" for member, name in undefined_symbols(members))


def there_is_no_constructor(members: list[Member]) -> Iterator[str]:
    for member in members:
        yield from (member.name for s in member.sections if s.name.startswith(".init_array"))


def there_is_no_sve_instruction(members: list[Member]) -> Iterator[str]:
    yield from instructions_matching(members, r"\b[zp]\d+\b|^((cnt|inc|dec)[bhwd]|rdvl|addvl) ")


RULES_FOR_ANY_FLAGS: list[Rule] = [
    every_api_function_is_exported,
    all_but_the_api_is_hidden,
    every_global_has_the_prefix,
    only_portable_code_calls_libc,
    assembly_has_the_gcs_note,
    no_object_asks_for_an_executable_stack,
    nothing_is_kept_below_sp,
    fpcr_is_never_written,
    code_sections_hold_no_data,
    only_the_feature_words_are_writable,
    every_reference_reaches_across_a_large_program,
]
RULES_FOR_OUR_FLAGS: list[Rule] = [
    every_function_has_its_own_section,
    every_function_has_cfi,
    every_function_has_a_landing_pad,
    a_stored_return_address_is_signed,
    every_object_has_the_bti_and_pac_note,
    x18_is_never_touched,
]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path)
    parser.add_argument("--broken", type=Path, help="an archive that breaks every rule")
    parser.add_argument("--freestanding", action="store_true")
    parser.add_argument("--without-sve", action="store_true")
    parser.add_argument("--foreign", action="store_true", help="built with a host tree's flags")
    options = parser.parse_args()

    rules = RULES_FOR_ANY_FLAGS + ([] if options.foreign else RULES_FOR_OUR_FLAGS)
    if options.freestanding:
        rules += [nothing_is_undefined, there_is_no_constructor]
    if options.without_sve:
        rules += [there_is_no_sve_instruction]

    members = read_archive(options.archive)
    faults = [f"{rule.__name__}: {fault}" for rule in rules for fault in rule(members)]
    if options.broken:
        broken = read_archive(options.broken)
        faults += [f"{rule.__name__} passes broken.S" for rule in rules if not any(rule(broken))]
    for fault in faults:
        print(fault, file=sys.stderr)
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
