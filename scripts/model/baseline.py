"""The default cases' stored figures, and the check that none has got slower."""

from pathlib import Path

from model import ModelError
from model.cores import CORES
from model.results import DATA, Result, case_name, read_table
from model.tables import as_text

BASELINE = DATA / "baseline.tsv"
TOLERANCE = 0.03
REFRESH = "scripts/bench --update-baseline"


def read(path: Path) -> dict[str, dict[str, str]]:
    try:
        return {row["case"]: row for row in read_table(path)}
    except (KeyError, UnicodeError) as error:
        raise ModelError(f"{path} is not a table that {REFRESH} wrote") from error


def check(results: list[Result], path: Path) -> tuple[bool, str]:
    """Whether every result is right and within the tolerance of its figure, and a report."""
    stored = read(path)
    table = [["case", "core", "stored", "now", "change", ""]]
    failed = 0
    for result in results:
        case, core = case_name(result), result["core"]
        before = stored.get(case, {}).get(core)
        if not result["correct"] or not before:
            verdict = "NO STORED FIGURE" if result["correct"] else "WRONG RESULT"
            table.append([case, core, before or "-", "-", "-", verdict])
            failed += 1
            continue
        change = result["cycles"] / float(before) - 1
        if abs(change) > TOLERANCE:
            verdict = "SLOWER" if change > 0 else "faster"
            table.append([case, core, before, f"{result['cycles']:.4f}", f"{change:+.1%}", verdict])
            failed += change > 0

    lines = [f"Modelled cycles against {path.name}, which allows a loss of {TOLERANCE:.0%}:"]
    if len(table) > 1:
        lines += [as_text(table, {0, 1, 5}), f"To accept these figures, run {REFRESH}."]
    lines.append(f"{len(results) - failed} passed, {failed} failed")
    return failed == 0, "\n".join(lines)


def update(results: list[Result], path: Path, keep_others: bool) -> None:
    stored = read(path) if keep_others and path.exists() else {}
    for result in results:
        stored.setdefault(case_name(result), {})[result["core"]] = f"{result['cycles']:.4f}"
    lines = [
        f"# Modelled cycles, for scripts/bench --check. Written by {REFRESH}.",
        "\t".join(["case", *CORES]),
        *(
            "\t".join([case, *(row.get(core, "") for core in CORES)])
            for case, row in stored.items()
        ),
    ]
    path.write_text("\n".join(lines) + "\n")
