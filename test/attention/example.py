#!/usr/bin/env python3
"""Runs docs/examples/attention.c, and compares what it prints with the same sums in Python.

usage: example.py COMMAND...
"""

import math
import subprocess
import sys

HEADS, KV_HEADS, DEPTH, PROMPT = 4, 2, 16, 9


def attention(token: int, head: int) -> list[float]:
    kv_head = head // (HEADS // KV_HEADS)
    q = [(3 * token + 5 * head + i) % 7 / 2 - 1 for i in range(DEPTH)]
    weights = [
        math.exp(sum(q[i] * ((key + 2 * kv_head + 3 * i) % 5 - 2) for i in range(DEPTH)) / 4)
        for key in range(token + 1)
    ]
    return [
        sum(w * ((7 * key + kv_head + i) % 11) for key, w in enumerate(weights)) / sum(weights)
        for i in range(DEPTH)
    ]


def main() -> None:
    got = [float(word) for word in subprocess.check_output(sys.argv[1:], text=True).split()]
    tokens = [*range(PROMPT + 1), PROMPT]
    want = [x for token in tokens for head in range(HEADS) for x in attention(token, head)]
    if len(got) != len(want) or not all(abs(a - b) < 0.006 for a, b in zip(got, want)):
        sys.exit(f"the example printed {got}, not {want}")


if __name__ == "__main__":
    main()
