#!/usr/bin/env python3
"""The example's output, messages and exit status equal those of coreutils' b2sum.

Usage: test_b2sum.py [RUNNER...] EXAMPLE
"""

import hashlib
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

SKIPPED = 77
EXAMPLE = [*sys.argv[1:-1], os.path.abspath(sys.argv[-1])]
ODD_NAMES = ["back\\slash", "new\nline", "carriage\rreturn", " space", "*star", "a (b) = c", "-c"]
SOURCE = random.Random(1)
PIPED = SOURCE.randbytes(300_000)  # more than a pipe holds, so it arrives in short reads


def outcome(command: list[str], arguments: Sequence[str], given: bytes) -> tuple[int, bytes, bytes]:
    done = subprocess.run(
        [*command, *arguments], input=given, capture_output=True, env={**os.environ, "LC_ALL": "C"}
    )
    # Coreutils quotes names for a shell, and the program's own name differs.
    messages = re.sub(rb"(?m)^\S*b2sum: |\S*b2sum --help|'", b"", done.stderr)
    return done.returncode, done.stdout, messages


def expect_same(*arguments: str, given: bytes = PIPED) -> bytes:
    wanted, got = (outcome(command, arguments, given) for command in (["b2sum"], EXAMPLE))
    assert got == wanted, f"{arguments[:9]}:\n{got}\ncoreutils gives\n{wanted}"
    return got[1]


def test_what_every_version_agrees_on(names: list[str]) -> None:
    expect_same()
    for options in ([], ["--tag"], ["-b", "-l", "160"]):
        sums = expect_same(*options, *names)
        assert expect_same("-c", given=sums).count(b": OK\n") == len(names)
    assert expect_same("-c", given=sums.replace(b"*f1\n", b"*f2\n")).count(b": FAILED\n") == 1


def test_hashing(names: list[str]) -> None:
    expect_same("--", *names)
    expect_same("f1", "-", "f2", "-", "missing", ".", "/dev/null", "f3")
    expect_same("/dev/stdin", "/dev/stdin")
    expect_same("f0", *["f1"] * 700)  # far more files finish than can wait for the first
    for options in (["-z"], ["-b"], ["--tag"], ["--tag", "-zl", "8"], ["-t", "--tag"], ["-l0"]):
        expect_same(*options, "--", *ODD_NAMES)
    expect_same("f1", "--len=256", "--ta")


def test_refusals() -> None:
    for length in ("7", "520", "-8", "8x", "", "0x10", "99999999999999999999999"):
        status, output, message = outcome(EXAMPLE, ["-l", length, "f1"], b"")
        assert (status, output) == (1, b"") and message.startswith(b"invalid length")
    for option in ("--quiet", "--status", "--strict", "-w", "--ignore-missing", "-x", "--t", "-l"):
        expect_same("f1", option)
    for option in ("-z", "--tag", "-b", "-t"):
        expect_same("-c", option, "f1")
    expect_same("--tag", "-t", "f1")
    with open("/dev/full", "w") as full:
        assert subprocess.run([*EXAMPLE, "f1"], stdout=full, stderr=subprocess.PIPE).returncode == 1


def test_lists(names: list[str]) -> None:
    for options in ([], ["--tag"], ["-b", "-l", "160"], ["--tag", "-l", "24"]):
        sums = subprocess.check_output(["b2sum", *options, "--", *names[-16:]])
        assert expect_same("-c", given=sums).count(b": OK\n") == 16
        assert expect_same("-c", given=sums.replace(b"\n", b"\r\n")).count(b": OK\n") == 16

    good = hashlib.blake2b(Path("f1").read_bytes()).hexdigest()
    short = hashlib.blake2b(Path("f1").read_bytes(), digest_size=2).hexdigest()
    lists = {
        "good": f"{good.upper()}  f1\n# remark\n\n \t{short} *f1",
        "wrong": f"{good}  f2\n{good}  f1\n{short}  f3\n",
        "missing": f"{good}  missing\n",
        "unreadable": f"{good}  .\n{good}  f1\n{good}  missing\n",
        "garbled": f"{good}  f1\nnonsense\n",
        "empty": "",
        "piped": f"{hashlib.blake2b(PIPED).hexdigest()}  -\n",
    }
    for name, text in lists.items():
        Path(name + ".sums").write_text(text)
    for option in ("-c", "--quiet", "--status", "--strict", "--warn", "--ignore-missing", "-l8"):
        expect_same("-c", option, *(name + ".sums" for name in lists), "absent", ".")
        for name in ("missing", "garbled"):
            expect_same("-c", option, name + ".sums")
    expect_same("-c", "--status", "-w", "--quiet", "garbled.sums", "wrong.sums")

    # The first untagged line decides whether a mode character precedes each name.
    lines = [
        *(f"{digest}{gap}f1" for digest in (good, short) for gap in (" ", "  ", "\t", "\t*", "")),
        *(f"{digest}  f1" for digest in (good[1:], good + "00", "", "g" + good[1:], short[:2])),
        *(f"{good}{rest}" for rest in ("", " ", "  ", " *", "  -", "  f1\0x")),
        *(f"\\{good}  {name}" for name in ("f1", "f\\1", "f1\\", "f1\0")),
        *(f"BLAKE2b{bits} (f1) = {short}" for bits in ("", "-16", "-8", "-12", "-0", "-", "-520")),
        *(f"BLAKE2b{rest}{good}" for rest in ("(f1)=", "-512(f1) \t= ", "  (f1) = ", " (f1 = ")),
        *(f"BLAKE2b{rest}" for rest in ("", " (", " ()", " (f1) =", f" (f1) = {good} ")),
        f"SHA512 (f1) = {good}",
    ]
    for first in (f"{good}  f1", f"{good} f1"):
        expect_same("-cw", given="\n".join([first, *lines]).encode())


def main() -> None:
    if not shutil.which("b2sum"):
        print("needs the b2sum of GNU coreutils")
        sys.exit(SKIPPED)
    with tempfile.TemporaryDirectory() as directory:
        os.chdir(directory)
        lengths = [1_500_000, 5, 0, 127, 128, 129, 32767, 32768, 32769, 65536]
        lengths += [SOURCE.randrange(1 << SOURCE.randrange(18)) for _ in range(30)]
        files = {f"f{i}": length for i, length in enumerate(lengths)}
        files.update(dict.fromkeys(ODD_NAMES, 200))
        for name, length in files.items():
            Path(name).write_bytes(SOURCE.randbytes(length))
        test_what_every_version_agrees_on([name for name in files if name not in ODD_NAMES])
        # Other versions word their messages, and quote odd names, each in its own way.
        if b") 9.1\n" in outcome(["b2sum"], ["--version"], b"")[1]:
            test_hashing(list(files))
            test_refusals()
            test_lists(list(files))


if __name__ == "__main__":
    main()
