"""Prints a Markdown table of each family's code size and stack use, and fails if one is too large.

Size is what the family's functions add to an empty program under --gc-sections, linked statically
or dynamically, whichever is more. Stack is the most that every_function.c sees with any of the
archives, at the shortest and longest SVE vectors."""

import argparse
import re
import sys
import tempfile
from functools import cache
from pathlib import Path

from archive import API, HEADER, output_of

KIB = 1024
STACK_LIMIT = 4 * KIB
SIZE_LIMITS = {"`a64k_blake2b` alone": 12 * KIB, "`a64k_softmax_f32` alone": 16 * KIB}
FAMILIES = {
    "`a64k_blake2b` alone": r"blake2b",
    "BLAKE2b, one stream": r"blake2b(_(init|update|final|verify|compress))?",
    "BLAKE2b, many streams": r"blake2b_many|blake2bp",
    "`a64k_softmax_f32` alone": r"softmax_f32",
    "dense softmax, all types": r"(log_)?softmax_b?f\d+",
    "`a64k_exp_f32` alone": r"exp_f32",
    "dense elementwise, all types": r"(?!(log_)?softmax).*_b?f\d+",
    "`a64k_unary` and `a64k_binary`": r"unary|binary|dense",
    "`a64k_softmax`": r"softmax|softmax_defaults|dense",
    "everything": r".*",
}
COMPILER = "aarch64-linux-gnu-gcc"
ALL_FEATURES = "0x7f"


@cache
def program_size(scratch: Path, *arguments: str | Path) -> int:
    """Code and data, with unwind tables, of an empty program linked with these arguments."""
    program = scratch / "sized"
    # The erratum's veneers would add a page or not, by the chance of an address anywhere in libc.
    flags = ["-Wl,--gc-sections", "-mno-fix-cortex-a53-843419"]
    output_of(COMPILER, *flags, scratch / "empty.o", *arguments, "-o", program)
    return int(output_of("aarch64-linux-gnu-size", program).splitlines()[1].split()[3])


def added_size(archive: Path, functions: list[str], scratch: Path) -> int:
    keep = [f"-Wl,--require-defined={name}" for name in functions]
    return max(
        program_size(scratch, linkage, *keep, archive, "-lm") - program_size(scratch, linkage)
        for linkage in ("-pie", "-static")
    )


def stack_use(archives: list[Path], scratch: Path) -> dict[str, int]:
    source, caller = Path(__file__).with_name("every_function.c"), scratch / "caller.o"
    output_of(COMPILER, "-O1", "-I", HEADER.parent, "-c", source, "-o", caller)
    deepest: dict[str, int] = {}
    for archive in archives:
        # Static, or the figures would include the dynamic linker's lazy binding.
        output_of(COMPILER, "-static", caller, archive, "-lm", "-o", scratch / "caller")
        for vector_bytes in (16, 256):
            cpu = f"max,pauth=off,sve-default-vector-length={vector_bytes}"
            report = output_of("qemu-aarch64", "-cpu", cpu, scratch / "caller", ALL_FEATURES)
            for name, used in (line.split() for line in report.splitlines()):
                deepest[name] = max(int(used), deepest.get(name, 0))
    return deepest


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archives", type=Path, nargs="+", help="each is headed by its directory")
    archives = parser.parse_args().archives

    faults = []
    with tempfile.TemporaryDirectory() as directory:
        scratch = Path(directory)
        (scratch / "empty.c").write_text("int main(void) { return 0; }\n")
        output_of(COMPILER, "-c", scratch / "empty.c", "-o", scratch / "empty.o")
        deepest = stack_use(archives, scratch)

        headings = [f"{archive.resolve().parent.name}, KiB" for archive in archives]
        print_row("functions", *headings, "stack, bytes")
        print_row("---", *["---:"] * (len(archives) + 1))
        for family, pattern in FAMILIES.items():
            functions = [name for name in API if re.fullmatch(f"a64k_({pattern})", name)]
            sizes = [added_size(archive, functions, scratch) for archive in archives]
            stack = max(deepest[name] for name in functions)
            print_row(family, *(f"{size / KIB:.1f}" for size in sizes), str(stack))
            if family in SIZE_LIMITS and max(sizes) > SIZE_LIMITS[family]:
                faults.append(f"{family} adds {max(sizes)} bytes, over {SIZE_LIMITS[family]}")

    faults += [f"{name} uses {n} bytes of stack" for name, n in deepest.items() if n > STACK_LIMIT]
    for fault in faults:
        print(fault, file=sys.stderr)
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
