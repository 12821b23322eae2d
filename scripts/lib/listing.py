"""Prints the instructions of an assembly kernel with its macros expanded.

Each line has the offset, the instruction with the source's register names, and the instruction as
assembled. Labels mark the hot loop, the tail and the slow path; perf and gdb see the same ones.
"""

import argparse
import difflib
import platform
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
INDEX = ROOT / "asm/kernels.txt"
PREFIX = "" if platform.machine() == "aarch64" else "aarch64-linux-gnu-"

# A line of the assembler's listing: its number, the offset and bytes if it has any, and its text.
LISTED = re.compile(r" *\d+ (?:(?P<offset>[0-9a-f]{4,}) [0-9A-F]+)? *\t>* *(?P<text>.*)")
DISASSEMBLED = re.compile(r" *(?P<offset>[0-9a-f]+):\t(?P<text>.*?)\s*(//.*|<.*)?$")


def run(tool: str, *arguments: str) -> str:
    done = subprocess.run(
        [PREFIX + tool, *arguments], cwd=ROOT, stdout=subprocess.PIPE, text=True, check=False
    )
    if done.returncode:
        sys.exit(done.returncode)
    return done.stdout


def read_index() -> dict[str, str]:
    _heading, *rows = INDEX.read_text().splitlines()
    return dict(row.split() for row in rows)


def write_index(scratch: str) -> None:
    rows = []
    for source in ROOT.glob("asm/**/*.S"):
        assembled = str(source.relative_to(ROOT))
        run("gcc", "-I.", "-c", assembled, "-o", scratch)
        for line in run("nm", "--extern-only", "--defined-only", scratch).splitlines():
            _, kind, name = line.split()
            if kind == "T":
                rows.append(f"{name} {assembled}\n")
    heading = "# The file that makes each kernel. Written by scripts/listing --index.\n"
    INDEX.write_text(heading + "".join(sorted(rows)))


def named_lines(listing: str, kernel: str) -> Iterator[tuple[int, str]]:
    """The kernel's instructions with their offsets, and its labels with an offset of -1."""
    streams: dict[str, str] = {}
    inside = False
    for listed in filter(None, map(LISTED.match, listing.splitlines())):
        text = listed["text"].strip()
        inside = text == f"{kernel}:" or (inside and text != ".cfi_endproc")
        if alias := re.fullmatch(r"(\w+) \.req (\1_\d)", text):
            streams[alias[1]] = alias[2]
        elif text.startswith(".unreq "):
            streams.pop(text.split()[1], None)
        elif inside and text.endswith(":") and not text.startswith(".Lissued"):
            yield -1, text
        elif inside and listed["offset"] and not text.startswith("."):
            mnemonic, _, operands = text.partition(" ")
            operands = re.sub(
                r"(?<![.\w])(\w+?)(_[vqdsh])?\b",
                lambda name: streams.get(name[1], name[1]) + (name[2] or ""),
                operands.strip(),
            )
            operands = re.sub(r"\.Lat_\d+_|\+\d+\*\(0\)", "", re.sub(", *", ", ", operands))
            yield int(listed["offset"], 16), f"{mnemonic} {operands}"


def print_listing(kernel: str, source: str, scratch: str) -> None:
    Path(scratch + ".s").write_text(run("gcc", "-I.", "-E", "-P", source))
    listing = run("as", "-almcn", "--listing-rhs-width=400", scratch + ".s", "-o", scratch)
    dump = run("objdump", "-d", "--no-show-raw-insn", "-j", f".text.{kernel}", scratch)
    assembled = {
        int(line["offset"], 16): " ".join(line["text"].split())
        for line in filter(None, map(DISASSEMBLED.match, dump.splitlines()))
    }
    print(f"// {source}")
    for offset, text in named_lines(listing, kernel):
        print(text if offset < 0 else f"{offset:6x}  {text:<58} // {assembled[offset]}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/listing", description=__doc__)
    choice = parser.add_mutually_exclusive_group(required=True)
    choice.add_argument("kernel", nargs="?", help="such as exp_f32_sve; see asm/kernels.txt")
    choice.add_argument("--index", action="store_true", help="write asm/kernels.txt afresh")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as directory:
        scratch = f"{directory}/kernel.o"
        if arguments.index:
            write_index(scratch)
            return
        index = read_index()
        # perf and gdb may have added a label or an offset.
        kernel = "a64k_" + re.split(r"[.+]", arguments.kernel)[0].removeprefix("a64k_")
        if kernel not in index:
            variants = [name for name in index if name.startswith(kernel + "_")]
            near = variants or difflib.get_close_matches(kernel, index)
            parser.error(f"no kernel is named {kernel}; try {', '.join(near) or INDEX.name}")
        print_listing(kernel, index[kernel], scratch)


if __name__ == "__main__":
    main()
