"""Fills in the manual's tables of speed.

A page chooses its own cases and columns. A row whose first cell names a case, as `CASE` or in a
<!-- CASE --> comment, has its cells rewritten under each heading of COLUMNS. Other cells stay.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import partial

from model import ModelError
from model.cores import CORES
from model.results import Result, case_name, fastest_peer, is_behind, recorded_cycles

CASE = re.compile(r"(?:`|<!-- )([a-z][\w.]*/\d[\w/]*)(?:`| -->)")

# The calibration's fit to real times, for an f32 element that is read and written.
FIT_FACTOR, FIT_MEMORY_CYCLES = 1.12, {"n1": 0, "v1": 0.37, "v2": 0.87}

OnEachCore = dict[str, Result]


def _cycles(core: str, results: OnEachCore) -> str:
    if core not in results:
        return "-"
    cycles = results[core]["cycles"]
    return f"{cycles:.2f}" if cycles < 10 else f"{cycles:.1f}"


def _ratios(ratios: list[float]) -> str:
    cells = (f"**{ratio:.2f}**" if is_behind(ratio) else f"{ratio:.2f}" for ratio in ratios)
    return " / ".join(cells) or "-"


def _fastest_peers(results: OnEachCore) -> list[tuple[str, float]]:
    return list(filter(None, map(fastest_peer, results.values())))


def _lead(results: OnEachCore) -> str:
    return _ratios([ratio for _, ratio in _fastest_peers(results)])


def _peer_names(results: OnEachCore) -> str:
    return ", ".join(dict.fromkeys(name for name, _ in _fastest_peers(results))) or "-"


def _lead_over_ggml(results: OnEachCore) -> str:
    pairs = ((recorded_cycles(result).get("ggml"), result["cycles"]) for result in results.values())
    return _ratios([theirs / ours for theirs, ours in pairs if theirs])


def _lead_from_memory(results: OnEachCore) -> str:
    ratios = []
    for core, result in results.items():
        if peer := fastest_peer(result):
            ours, memory = FIT_FACTOR * result["cycles"], FIT_MEMORY_CYCLES[core]
            ratios.append(f"{(ours * peer[1] + memory) / (ours + memory):.1f}")
    return " / ".join(ratios) or "-"


def _largest_error(results: OnEachCore) -> str:
    errors = [result["ulp"] for result in results.values() if "ulp" in result]
    return f"{max(errors):.2f}" if errors else "-"


COLUMNS: dict[str, Callable[[OnEachCore], str]] = {
    **{core: partial(_cycles, core) for core in CORES},
    "times as fast as the fastest peer": _lead,
    "that peer": _peer_names,
    "times as fast as ggml": _lead_over_ggml,
    "estimated lead from memory": _lead_from_memory,
    "a64k's ulp": _largest_error,
}


def _case_rows(lines: list[str]) -> Iterator[tuple[int, str, list[str], list[str]]]:
    """The line number, case, headings and cells of each row that has figures to fill in."""
    headings: list[str] = []
    for number, line in enumerate(lines):
        cells = [cell.strip() for cell in line.split("|")[1:-1]] if line.startswith("|") else []
        if not cells or not headings:
            headings = [cell.lower() for cell in cells]
        elif (case := CASE.search(cells[0])) and COLUMNS.keys() & set(headings):
            yield number, case[1], headings, cells


def _as_row(cells: list[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _by_case(results: list[Result]) -> dict[str, OnEachCore]:
    cases: dict[str, OnEachCore] = {}
    for result in results:
        if cases.setdefault(case_name(result), {}).setdefault(result["core"], result) is not result:
            raise ModelError("a table takes one feature set; run scripts/bench without --features")
    return cases


def cases_of(page: str) -> list[str]:
    return [case for _, case, _, _ in _case_rows(page.splitlines())]


def filled(page: str, results: list[Result]) -> str:
    cases, lines = _by_case(results), page.splitlines()
    for number, case, headings, cells in _case_rows(page.splitlines()):
        if case not in cases:
            raise ModelError(f"no result is called {case}; spell it as scripts/bench prints it")
        lines[number] = _as_row(
            [
                COLUMNS[heading](cases[case]) if heading in COLUMNS else cell
                for heading, cell in zip(headings, cells)
            ]
        )
    return "\n".join(lines) + "\n"


def markdown_table(results: list[Result]) -> str:
    """Every result, in a table of its own."""
    cores = dict.fromkeys(result["core"] for result in results)
    headings = ["case", *cores, "times as fast as the fastest peer", "that peer"]
    rows = [headings, ["---", *["---:"] * (len(headings) - 2), "---"]]
    rows += [[f"`{case}`", *[""] * (len(headings) - 1)] for case in _by_case(results)]
    return filled("\n".join(map(_as_row, rows)), results)
