"""The benchmark's JSON, whose fields docs/benchmark.md describes, and the stored tables."""

from __future__ import annotations

import csv
from functools import cache
from pathlib import Path
from typing import TypedDict

DATA = Path(__file__).with_name("data")
PEER_TITLES = {
    "xnnpack": "XNNPACK",
    "sleef": "SLEEF",
    "openssl": "OpenSSL",
    "onnxruntime": "ONNX Runtime",
}


class Figures(TypedDict, total=False):
    correct: bool
    cycles: float
    ulp: float
    instructions: float
    modelled_shape: str
    ratio: float


class Recorded(TypedDict):
    name: str
    cycles: float
    ratio: float


class Result(Figures, total=False):
    core: str
    kernel: str
    function: str
    family: str
    type: str
    layout: str
    shape: str
    values: str
    features: str
    threads: int
    items: int
    peers: dict[str, Figures]
    recorded_peer: Recorded


class Report(TypedDict):
    version: str
    method: str
    results: list[Result]


def case_name(result: Result) -> str:
    """The case as it is typed on the command line."""
    values = "" if result["values"] == "uniform" else f"/{result['values']}"
    return f"{result['kernel']}/{result['shape']}{values}"


def fastest_peer(result: Result) -> tuple[str, float] | None:
    """The name of the fastest other library, run or recorded, and its time over a64k's."""
    ratios = [
        (PEER_TITLES.get(name, name), peer["ratio"])
        for name, peer in result["peers"].items()
        if name != "portable" and "ratio" in peer
    ]
    if "recorded_peer" in result:
        ratios.append((result["recorded_peer"]["name"], result["recorded_peer"]["ratio"]))
    return min(ratios, key=lambda pair: pair[1], default=None)


def is_behind(ratio: float) -> bool:
    return round(ratio, 2) < 1


def read_table(path: Path) -> list[dict[str, str]]:
    """The rows of a tab-separated file with # comments."""
    lines = path.read_text(encoding="utf-8-sig").splitlines()
    return list(csv.DictReader((line for line in lines if line[:1] != "#"), delimiter="\t"))


@cache
def _recorded() -> list[dict[str, str]]:
    return read_table(DATA / "recorded-peers.tsv")


def recorded_cycles(result: Result) -> dict[str, float]:
    """By library, on the result's case and core."""
    case, core = case_name(result), result["core"]
    rows = (row for row in _recorded() if row["case"] == case and row[core] != "-")
    return {row["peer"]: float(row[core]) for row in rows}
