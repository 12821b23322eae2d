"""Modelled results as a table for a terminal."""

from __future__ import annotations

from collections.abc import Iterable

from model.results import Figures, Result, case_name

Table = list[list[str]]

LEGEND = """\
MODELLED cycles, not measured time: see docs/benchmark.md. They are per element; for BLAKE2b per
byte, and for attention per pair of query and visible key. instr: instructions, likewise.
Under each peer: its cycles over a64k's, so below 1 a64k is behind.
recorded: the same for the fastest library in scripts/model/data/recorded-peers.tsv."""


def as_text(table: Table, text_columns: set[int]) -> str:
    widths = [max(map(len, column)) for column in zip(*table)]
    return "\n".join(
        "  ".join(
            cell.ljust(widths[index]) if index in text_columns else cell.rjust(widths[index])
            for index, cell in enumerate(row)
        ).rstrip()
        for row in table
    )


def _peer_cell(peer: Figures | None) -> str:
    if peer and not peer["correct"]:
        return "WRONG"
    return f"{peer['ratio']:.2f}x" if peer and "ratio" in peer else "-"


def _row(result: Result, peers: Iterable[str]) -> list[str]:
    cut = f" (as {result['modelled_shape']})" if "modelled_shape" in result else ""
    row = [case_name(result) + cut, result["core"], result["features"]]
    if result["correct"]:
        row += [f"{result['cycles']:.3f}", f"{result['instructions']:.2f}"]
    else:
        row += ["WRONG", "-"]
    row += [_peer_cell(result["peers"].get(name)) for name in peers]
    recorded = result.get("recorded_peer")
    return [*row, f"{recorded['ratio']:.2f}x {recorded['name']}" if recorded else "-"]


def terminal_table(results: list[Result], with_features: bool) -> str:
    """Hashes have other peers than the float functions, so each kind gets a table."""
    parts = [LEGEND]
    for is_hash in (False, True):
        group = [result for result in results if (result["family"] == "hash") == is_hash]
        peers = dict.fromkeys(name for result in group for name in result["peers"])
        head = ["case", "core", "features", "cycles", "instr", *peers, "recorded"]
        table = [head, *(_row(result, peers) for result in group)]
        if not with_features:
            table = [row[:2] + row[3:] for row in table]
        if group:
            text_columns = {0, 1, 2 if with_features else 1, len(table[0]) - 1}
            parts.append(as_text(table, text_columns))
    return "\n\n".join(parts)
