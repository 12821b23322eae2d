#!/usr/bin/env python3
"""Shows that secrets change neither the instructions that run nor the addresses that they use.

Usage: constant_time.py QEMU [OPTION...] TRACED_PROGRAM [CALL]
"""

from __future__ import annotations

import os
import subprocess
import sys
from collections.abc import Iterable, Iterator

# An instruction's address, then the values of the registers that it forms an address from.
Step = tuple[str, ...]


def address_registers(word: int) -> list[str]:
    if word & 0x0A000000 != 0x08000000 or word & 0x3B000000 == 0x18000000:
        return []  # not a load or store, or one relative to the PC
    base, index = word >> 5 & 31, word >> 16 & 31
    names = ["SP" if base == 31 else f"X{base:02}"]
    if word & 0x3B200C00 == 0x38200800 and index != 31:
        names.append(f"X{index:02}")
    return names


def marked_traces(log: Iterable[str]) -> Iterator[list[Step]]:
    registers: dict[int, list[str]] = {}
    steps: list[Step] | None = None
    symbol = previous_symbol = dump = ""
    for line in log:
        if line.startswith("0x"):
            address, word = line.split()[:2]
            registers[int(address[:-1], 16)] = address_registers(int(word, 16))
        elif line.startswith("Trace"):
            previous_symbol, symbol, dump = symbol, line.split()[-1], ""
        elif not line.startswith("PSTATE"):
            dump += line
        elif symbol == "trace_mark":
            if previous_symbol != symbol:
                if steps is not None:
                    yield steps
                steps = [] if steps is None else None
        elif steps is not None:
            counter = value_of("PC", dump)
            steps.append((counter, *(value_of(name, dump) for name in registers[int(counter, 16)])))


def value_of(register: str, dump: str) -> str:
    start = dump.index(register + "=") + len(register) + 1
    return dump[start : start + 16]


def main() -> None:
    qemu, *arguments = sys.argv[1:]
    # Naming the log makes QEMU buffer it.
    command = [qemu, "-d", "in_asm,exec,cpu,nochain", "-D", "/dev/stderr", *arguments]
    # One setting, under its old and its new name.
    settings = {**os.environ, "QEMU_SINGLESTEP": "1", "QEMU_ONE_INSN_PER_TB": "1"}
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdout=pipe, stderr=pipe, text=True, env=settings) as process:
        assert process.stdout and process.stderr
        traces = list(marked_traces(process.stderr))
        calls = [line.split() for line in process.stdout]
    assert process.returncode == 0 and calls, "the traced program failed"
    assert len(traces) == 2 * len(calls), "a mark is missing from the trace"
    for (wanted, name), first, second in zip(calls, traces[::2], traces[1::2]):
        verdict = "same" if first == second else "differs"
        print(f"{name}: {len(first)} instructions, {verdict}")
        if verdict != wanted:
            pairs = zip(first, second)
            where = next((pair for pair in pairs if pair[0] != pair[1]), "")
            sys.exit(f"{name} should be '{wanted}' {where}")


if __name__ == "__main__":
    main()
