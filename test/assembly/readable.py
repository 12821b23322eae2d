"""A maintainer can find a kernel, read its instructions, and understand a mistake in one."""

import os
import subprocess
import sys
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "scripts/lib"))

import listing  # noqa: E402

OPERATION = """
#include "asm/{isa}/map.inc"
.macro op_trial format
    {body}
.endm
    map_kernels {options}
"""

# Each mistake, and what its one message must name.
MISTAKES = [
    ("each vadd x, x, y", "trial", "fadd"),
    ("each vaad x, x, x", "trial", "vaad"),
    ("fetch c, no_such_constant", "trial", "no_such_constant"),
    ("each vadd x, x, x", "trail", "op_trail"),
    ("each vadd x, x, x", "trial, halves=fp61", "fp61"),
    ("each vadd x, x, x", "trial, streams=9", "streams"),
    ("each vadd x, x, x", 'trial, streams=8, own="p, q"', "no vector register is left"),
    ("vadd c, c, c\n each vadd x, x, c", "trial", "neither under `each`"),
]


def assemble(**parts: str) -> "subprocess.CompletedProcess[str]":
    command = [
        listing.PREFIX + "gcc",
        "-I.",
        "-x",
        "assembler-with-cpp",
        "-c",
        "-",
        "-o",
        os.devnull,
    ]
    source = OPERATION.format(**parts)
    return subprocess.run(
        command, cwd=ROOT, input=source, check=False, capture_output=True, text=True
    )


class Readable(unittest.TestCase):
    def test_the_index_has_every_kernel_and_its_source(self) -> None:
        built = {}
        options = ["--print-file-name", "--portability", "--extern-only", "--defined-only"]
        for line in listing.run("nm", *options, os.environ["ARCHIVE"]).splitlines():
            member, name, kind = line.split()[:3]
            if kind == "T" and member.endswith(".S.o]:"):
                built[name] = Path(member[member.index("[") + 1 : -len(".o]:")]).name
        indexed = {name: path.replace("/", "_") for name, path in listing.read_index().items()}
        self.assertEqual(indexed.items() ^ built.items(), set(), "run scripts/listing --index")

    def test_a_listing_has_names_and_labels(self) -> None:
        for kernel in ["exp_f32_asimd", "a64k_exp_f32_sve.hot_loop"]:
            text = subprocess.check_output([sys.executable, listing.__file__, kernel], text=True)
            for expected in [".hot_loop:", ".tail:", ".slow_path:", " x_1", "[pool, "]:
                self.assertIn(expected, text)
            offsets = [int(line.split()[0], 16) for line in text.splitlines() if line[0] == " "]
            self.assertEqual(offsets, list(range(0, 4 * len(offsets), 4)))

    def test_debuggers_see_the_labels(self) -> None:
        self.assertIn("a64k_exp_f32_sve.hot_loop", listing.run("nm", os.environ["ARCHIVE"]).split())

    def test_a_mistake_gives_one_message(self) -> None:
        for isa in ["asimd", "sve"]:
            self.assertEqual(
                assemble(isa=isa, body="each vadd x, x, x", options="trial").stderr, ""
            )
            for body, options, named in MISTAKES:
                with self.subTest(isa=isa, body=body, options=options):
                    messages = assemble(isa=isa, body=body, options=options).stderr.splitlines()
                    errors = [line for line in messages if "Error:" in line]
                    self.assertEqual(len(errors), 1, errors[:3])
                    self.assertIn(named, errors[0])
                    self.assertLess(len(messages), 50)


if __name__ == "__main__":
    unittest.main()
