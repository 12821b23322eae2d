#!/usr/bin/env python3
"""Runs a tensor example, and compares the rows that it prints with the same sums in Python.

usage: examples.py attention COMMAND...
"""

import math
import subprocess
import sys
from collections.abc import Iterator


def softmax(logits: list[float], sink: float = -math.inf) -> list[float]:
    total = sum(map(math.exp, [*logits, sink]))
    return [math.exp(logit) / total for logit in logits]


def attention() -> Iterator[list[float]]:
    for head in range(3):
        for query in range(7):
            seen = [(5 * head + 3 * query + 7 * key) % 16 / 8 for key in range(query + 1)]
            yield softmax(seen) + [0] * (6 - query)


def main() -> None:
    name, *command = sys.argv[1:]
    expected = {"attention": attention}[name]()
    lines = subprocess.check_output(command, text=True).splitlines()
    for line, row in zip(lines, expected, strict=True):
        pairs = zip(map(float, line.split()), row, strict=True)
        if not all(math.isclose(got, want, abs_tol=3e-6) for got, want in pairs):
            sys.exit(f"{name} printed {line}, not {row}")


if __name__ == "__main__":
    main()
