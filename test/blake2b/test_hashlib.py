#!/usr/bin/env python3
"""Every parameter means what it does to Python's hashlib.

Usage: test_hashlib.py [RUNNER...] DIGESTS_PROGRAM
"""

import hashlib
import random
import struct
import subprocess
import sys

REQUEST = struct.Struct("=5Q 4BIQ?7x 64s16s16s512s")  # as in digests.c


def random_case(source: random.Random) -> tuple[bytes, bytes]:
    out_len = source.randint(1, 64)
    strings = [source.randbytes(source.randint(0, limit)) for limit in (64, 16, 16)]
    message = source.randbytes(source.choice([0, 128, 256, source.randint(0, 512)]))
    tree = {
        "fanout": source.randint(0, 255),
        "depth": source.randint(1, 255),
        "node_depth": source.randint(0, 255),
        "inner_size": source.randint(0, 64),
        "leaf_size": source.getrandbits(32),
        "node_offset": source.getrandbits(64),
        "last_node": source.random() < 0.5,
    }
    named = dict(zip(("key", "salt", "person"), strings))
    digest = hashlib.blake2b(message, digest_size=out_len, **named, **tree).digest()
    strings.append(message)
    return REQUEST.pack(out_len, *map(len, strings), *tree.values(), *strings), 4 * digest


def main() -> None:
    source = random.Random(1)
    requests, wanted = zip(*(random_case(source) for _ in range(500)))
    output = subprocess.check_output(sys.argv[1:], input=b"".join(requests))
    for number, digests in enumerate(wanted):
        assert output.startswith(digests), f"case {number} differs from hashlib"
        output = output[len(digests) :]


if __name__ == "__main__":
    main()
