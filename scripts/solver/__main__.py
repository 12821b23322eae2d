"""Prints the modelled cycles of BLAKE2b's rolled round, in the hand order and as it ships."""

import argparse
import re
import struct
import subprocess
import tempfile
from pathlib import Path

from model.cores import CORES
from model.cycles import cycles, disassemble

from solver import driver

ROOT = Path(__file__).resolve().parents[2]
KERNELS = ROOT / "asm" / "blake2b"
ROUNDS = 12
HEADING = """\
// One round of rolled.S, in the order that SLOTHY found for Cortex-A55. Sets Z in the last round.
// To change it, edit scripts/solver/round.S and run `scripts/schedule --solve`.
"""


def listing(section: str) -> str:
    with tempfile.TemporaryDirectory() as directory:
        rounds, code = Path(directory, "round.o"), Path(directory, "code")
        source = Path(__file__).with_name("round.S")
        compiler = ["clang-22", "--target=aarch64-linux-gnu", f"-I{ROOT}"]
        subprocess.run([*compiler, "-c", str(source), "-o", str(rounds)], check=True)
        dump = f"--dump-section={section}={code}"
        subprocess.run(["llvm-objcopy-22", dump, str(rounds)], check=True)
        return disassemble([word for (word,) in struct.iter_unpack("<I", code.read_bytes())])


def with_register_names(body: str) -> str:
    sources = "".join((KERNELS / name).read_text() for name in ("scalar.inc", "rolled.S"))
    names = {register: name for name, register in re.findall(r"(\w+) \.req ([wx]\d+)", sources)}
    named = re.sub(r"\b[wx]\d+\b", lambda register: names[register[0]], body)
    return "".join(f"    {' '.join(line.split())}\n" for line in named.splitlines())


def n1_cycles(body: str, iterations: int) -> float:
    return cycles((body + "b.ne\t#0\n") * iterations, CORES["n1"])


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser("scripts/schedule", description=__doc__)
    add = parser.add_argument
    add("--solve", action="store_true", help="first rewrite asm/blake2b/rolled_round.inc")
    add("--seconds", type=positive, default=180, help="the solver's limit (default: %(default)s)")
    add("--workers", type=positive, default=1, help="its threads (default: %(default)s)")
    options = parser.parse_args()

    driver.limit_threads(options.workers)
    if options.solve:
        solved = driver.schedule(listing("hand_order"), options.seconds)
        (KERNELS / "rolled_round.inc").write_text(HEADING + with_register_names(solved))
    print(f"{'cycles a round':16}{'Cortex-A55':>12}{'Neoverse N1':>14}")
    for section in ("hand_order", "scheduled"):
        body = listing(section)
        a55, n1 = (
            (model(body, 2 * ROUNDS) - model(body, ROUNDS)) / ROUNDS  # the steady state
            for model in (driver.a55_cycles, n1_cycles)
        )
        print(f"{section:16}{a55:12.1f}{n1:14.1f}")


main()
