"""Where LLVM's models differ from the cores. docs/benchmark.md has the evidence for each."""

import re
from functools import cache

from model.cores import Core

DIVISION = re.compile(r"^f(?:divr?|sqrt)\t([vz])\d+\.(4s|8h|s|h)\b", re.MULTILINE)
STORE = re.compile(r"(st\w+)\t(.*), \[(\w+)([^\]]*)\](.*)")
WHOLE_VECTORS = re.compile(r"q\d|\{ v\d+\.(16b|8h|4s|2d)")

# What llvm-mca rejects in peers' code, and a stand-in for each: atomics and MOPS have no timings,
# and a misplaced movprfx is an error (it is modelled at the cost of a move anyway).
STAND_INS = [
    (r"^(ldadd|ldclr|ldset|stadd|swp|cas|cpyf?[pme]|setg?[pme]).*", "nop"),
    (r"^movprfx\t(z\d+)\b.*(z\d+)\b.*", r"mov\t\1.d, \2.d"),
]


def _sve_slot(register: str) -> str:
    return f"orr\tz{register}.d, z{register}.d, #1"


def _division(instruction: str, is_sve: bool, core: Core) -> list[str]:
    """One pipe slot, where LLVM blocks the pipe. divider_cycles has the rest."""
    result, *_, divisor = re.findall(r"\b[vz](\d+)\.", instruction)
    lines = [f"frecpe\ts{result}, s{divisor}"]
    return [*lines, _sve_slot(result)] if is_sve and core.sve_pipes > 1 else lines


def _store(store: re.Match[str], core: Core) -> list[str]:
    name, data, base, offset, writeback = store.groups()
    lines = []
    if name in ("str", "stur", "stp", "stnp", "st1") and WHOLE_VECTORS.match(data):
        # Every register costs the same, whichever instruction stores it.
        for register in re.findall(r"\b[qv](\d+)", data):
            lines.append(f"st1\t{{ v{register}.4s }}, [{base}]")
            lines += [f"prfm\tpldl1keep, [{base}]"] * (core.store_slots - 1)
    else:
        lines.append(f"{name}\t{data}, [{base}{'' if writeback else offset}]")
        if core.sve_pipes > 1:  # the data passes through an SVE pipe
            lines += map(_sve_slot, re.findall(r"\bz(\d+)", data))
    if writeback:  # LLVM makes the new address wait for the data
        lines.append(f"add\t{base}, {base}, #16")
    return lines


@cache
def corrected(instruction: str, core: Core) -> str:
    """Instructions that cost on LLVM's model what this one costs on the core."""
    if division := DIVISION.match(instruction):
        return "\n".join(_division(instruction, division[1] == "z", core))
    if store := STORE.match(instruction):
        return "\n".join(_store(store, core))
    for pattern, stand_in in STAND_INS:
        instruction = re.sub(pattern, stand_in, instruction)
    return instruction


def divider_cycles(assembly: str, core: Core) -> float:
    """The divider works beside the pipes, on 128 bits at a time."""
    return sum(
        core.divider[lanes.endswith("h")] * (core.sve_pipes if kind == "z" else 1)
        for kind, lanes in DIVISION.findall(assembly)
    )


def vector_pipe_cycles(replayed: str, core: Core) -> float:
    """Four pipes take arithmetic and stored data. LLVM lets ASIMD use those that SVE has filled."""
    sve = re.findall(r"^(?!ld|st|mov)\w+\tz\d", replayed, re.MULTILINE)
    asimd = re.findall(r"^(?!ld|mov)\w+\t(?:\{ )?v\d", replayed, re.MULTILINE)
    return (len(sve) * core.sve_pipes + len(asimd)) / 4
