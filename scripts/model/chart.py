"""Draws a64k's speed against the fastest peer on each case, with a panel for each core."""

from pathlib import Path

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from model import ModelError
from model.cores import CORES
from model.results import Report, Result, case_name, fastest_peer, is_behind

AHEAD, BEHIND, INK, FAINT = "#1f6fb2", "#d1495b", "#222222", "#6b6b6b"

Bars = dict[str, tuple[str, float]]


def _label(result: Result) -> str:
    return case_name(result).removesuffix("/4096").replace("/", ", ")


def _panels(report: Report) -> dict[str, Bars]:
    """Where the model has recorded peers, only those cases have met every library worth beating."""
    results = [result for result in report["results"] if result["threads"] == 1]
    results = [result for result in results if "recorded_peer" in result] or results
    panels: dict[str, Bars] = {}
    for result in results:
        if peer := fastest_peer(result):
            title = CORES[result["core"]].title if "core" in result else result["features"]
            panels.setdefault(title, {})[_label(result)] = peer
    return panels


def _draw_panel(axes: Axes, title: str, bars: Bars, labels: list[str], ratios: list[float]) -> None:
    """The scale is logarithmic, so that a loss is as long as the same gain."""
    for label, (peer, ratio) in bars.items():
        row = labels.index(label)
        axes.barh(row, ratio - 1, 0.72, left=1, color=BEHIND if is_behind(ratio) else AHEAD)
        figure = axes.annotate(
            f"{ratio:.2f}", (max(ratio, 1), row), (3, 0), textcoords="offset points", va="center"
        )
        axes.annotate(
            peer,
            (1, 0.5),
            (4, 0),
            xycoords=figure,
            textcoords="offset points",
            va="center",
            color=FAINT,
            size=7.5,
        )
    axes.axvline(1, color=INK, linewidth=0.8)
    axes.set_title(title, loc="left", weight="bold")
    low, high = min(0.5, *ratios), max(2.0, *ratios)
    ticks = [2.0**power for power in range(-8, 9) if low <= 2.0**power <= high]
    axes.set_xscale("log")
    axes.minorticks_off()
    axes.set_xlim(low / 1.1, high * (high / low) ** 0.3)
    axes.set_xticks(ticks, [f"{tick:g}\N{MULTIPLICATION SIGN}" for tick in ticks])
    axes.tick_params(axis="y", length=0)
    axes.spines[["top", "right", "left"]].set_visible(False)


def draw(report: Report, path: Path) -> None:
    panels = _panels(report)
    if not panels:
        raise ModelError("no result has a peer to compare with; run scripts/bench with its peers")
    labels = list(dict.fromkeys(label for bars in panels.values() for label in bars))
    ratios = [ratio for bars in panels.values() for _, ratio in bars.values()]

    # The salt and the missing date make the same figures give the same file.
    matplotlib.rcParams.update({"font.size": 9, "text.color": INK, "svg.hashsalt": "a64k"})
    figure = Figure((2.6 + 2.9 * len(panels), 1.2 + 0.19 * len(labels)), layout="constrained")
    all_axes = figure.subplots(1, len(panels), sharey=True, squeeze=False)[0]
    for axes, (title, bars) in zip(all_axes, panels.items(), strict=True):
        _draw_panel(axes, title, bars, labels, ratios)
    all_axes[0].set_yticks(range(len(labels)), labels)
    all_axes[0].set_ylim(len(labels) - 0.4, -0.6)
    basis = "modelled cycles" if report["method"] == "modelled" else "measured time"
    figure.suptitle(f"a64k's speed over the fastest peer, by {basis}", weight="bold", size=12)
    caption = "Blue: a64k is faster. Red: it is slower. The peer is named in grey."
    if any(label.startswith("blake2bp") for label in labels):
        caption += " blake2bp is compared with one stream of plain BLAKE2b."
    figure.supxlabel(caption, size=9)
    figure.savefig(path, dpi=130, metadata={"Date": None} if path.suffix == ".svg" else None)
