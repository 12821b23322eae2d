#!/usr/bin/env python3
"""Prints a Markdown table of each family's code size and stack use, and fails if one is too large.

docs/linking.md has the table and its method."""

from __future__ import annotations

import argparse
import re
import sys
import tempfile
from pathlib import Path

from archive import API, GNU, HEADER, needs, output_of, read_sections

KIB = 1024
FAMILIES = {
    "`a64k_blake2b` alone": r"blake2b",
    "BLAKE2b, one stream": r"blake2b(_(init|update|final|verify|wipe|compress))?",
    "BLAKE2b, many streams and BLAKE2bp": r"blake2b_(update_)?many|blake2bp(_\w+)?",
    "`a64k_lookup` alone": r"lookup",
    "`a64k_softmax_s8` alone": r"softmax_s8",
    "`a64k_softmax_u8` alone": r"softmax_u8",
    "`a64k_softmax_f32` alone": r"softmax_f32",
    "dense softmax, all float types": r"(log_)?softmax_(step_)?b?f\d+",
    "normalisation, all types": r"\w+_norm_b?f\d+",
    "`a64k_exp_f32` alone": r"exp_f32",
    "dense elementwise, all types": r"(?!.*(softmax|norm)).*_b?f\d+",
    "elementwise tensor calls": r"unary|binary|parametric|copy|dense",
    "`a64k_softmax`": r"softmax|softmax_defaults|dense",
    "`a64k_attention`": r"attention|attention_defaults|dense",
    "everything": r".*",
}
# The most bytes that a function may add to a program: in any build, and in the smallest.
SIZE_LIMITS = {"a64k_blake2b": 12 * KIB, "a64k_softmax_f32": 24 * KIB}
SMALLEST_SIZE_LIMITS = {
    "a64k_blake2b": 2560,
    "a64k_lookup": KIB - 1,
    "a64k_softmax_s8": 4 * KIB - 1,
    "a64k_softmax_u8": 4 * KIB - 1,
}


def stack_limit(function: str) -> int:
    return 32 * KIB if function == "a64k_attention" else 4 * KIB


def size_of(functions: list[str], archive: Path, scratch: Path) -> int:
    """The code and data that a link keeps for these functions, without libm or unwind tables."""
    program = scratch / "sized"
    keep = [f"--require-defined={name}" for name in functions]
    flags = ["--gc-sections", "--unresolved-symbols=ignore-all", f"--entry={functions[0]}"]
    output_of(f"{GNU}ld", *flags, *keep, archive, "-o", program)
    counted = (".text", ".rodata", ".data", ".bss", ".init_array")
    return sum(part.size for part in read_sections(program) if part.name.startswith(counted))


def stack_use(archives: list[Path], scratch: Path) -> dict[str, int]:
    """The library goes into a lazily bound shared library, where stack use is at its worst."""
    library, caller = scratch / "liba64k.so", scratch / "caller"
    source = Path(__file__).with_name("every_function.c")
    runs = [
        # Every call through the PLT takes the resolver, as otherwise only the first would.
        (16, "LD_BIND_NOT=1", "assembly"),
        (256, "LD_BIND_NOT=1", "assembly"),
        (16, "LD_BIND_NOW=1", "portable"),
    ]
    deepest: dict[str, int] = {}
    for archive in archives:
        whole = ["-Wl,--whole-archive", archive, "-Wl,--no-whole-archive", "-lm"]
        output_of(f"{GNU}gcc", "-shared", "-Wl,-z,lazy", *whole, "-o", library)
        if not caller.exists():
            flags = ["-O1", f"-I{HEADER.parent}", "-Wl,-z,now"]
            output_of(f"{GNU}gcc", *flags, source, library, "-o", caller)
        for vector_bytes, binding, kernels in runs:
            cpu = f"max,pauth=off,sve-default-vector-length={vector_bytes}"
            report = output_of("qemu-aarch64", "-cpu", cpu, "-E", binding, caller, kernels)
            for name, used in (line.split() for line in report.splitlines()):
                deepest[name] = max(int(used), deepest.get(name, 0))
    return deepest


def print_table(archives: list[Path], deepest: dict[str, int], scratch: Path) -> None:
    headings = [f"{archive.resolve().parent.name}, KiB" for archive in archives]
    rows = [["functions", *headings, "stack, bytes"], ["---"] + ["---:"] * (len(archives) + 1)]
    for family, pattern in FAMILIES.items():
        functions = sorted(name for name in API if re.fullmatch(f"a64k_({pattern})", name))
        sizes = [f"{size_of(functions, archive, scratch) / KIB:.1f}" for archive in archives]
        rows.append([family, *sizes, str(max(deepest[name] for name in functions))])
    for cells in rows:
        print("|", " | ".join(cells), "|")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archives", type=Path, nargs="+", help="each is headed by its directory")
    parser.add_argument("--smallest", action="store_true", help="the last is the smallest build")
    parser.add_argument("--stack-only", action="store_true", help="check no sizes, print no table")
    options = parser.parse_args()
    needs("qemu-aarch64")

    with tempfile.TemporaryDirectory() as directory:
        scratch = Path(directory)
        deepest = stack_use(options.archives, scratch)
        faults = [f"every_function.c does not call {name}" for name in sorted(API - set(deepest))]
        for name, used in deepest.items():
            if used > stack_limit(name):
                faults.append(f"{name} uses {used} bytes of stack")
        if not options.stack_only and set(deepest) == API:
            print_table(options.archives, deepest, scratch)
            limits = {**SIZE_LIMITS, **(SMALLEST_SIZE_LIMITS if options.smallest else {})}
            for name, limit in limits.items():
                if (size := size_of([name], options.archives[-1], scratch)) > limit:
                    faults.append(f"{name} adds {size} bytes, over {limit}")

    for fault in faults:
        print(fault, file=sys.stderr)
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
