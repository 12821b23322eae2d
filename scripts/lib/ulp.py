"""Sweeps each kernel of the unary functions, conversions and softmax against double precision.

Prints the worst error under each bound and the input that causes it. Half-precision inputs are
always swept in full, and softmax on a fixed sample. The exit status is 1 if a bound is exceeded.
"""

import argparse
import math
import os
import platform
import struct
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from fnmatch import fnmatch
from functools import partial

CHUNK = 1 << 23
SAMPLED_STEP = 257  # odd, so that the low bits take every value
SOFTMAX_SEEDS = [range(start, start + 32) for start in range(0, 512, 32)]
EXTENSIONS = {2: "_fp16", 4: "_bf16", 64: "_fhm"}  # by A64K_CPU_ bit
ROW = "{:<30} {:>10} {:>10} {:>10}  {:<17} {}"


@dataclass(frozen=True)
class Kernel:
    function: str
    name: str
    features: str
    input_bits: int

    @property
    def is_softmax(self) -> bool:
        return "softmax" in self.function


@dataclass(frozen=True, order=True)
class Worst:
    share: float
    bound: float
    unit: str
    x: float


def emulator(sve: bool, vector_bytes: int = 256) -> list[str]:
    """QEMU is fastest with the longest vectors for SVE, and with none for ASIMD."""
    vectors = f"sve-default-vector-length={vector_bytes}" if sve else "sve=off,sme=off"
    return ["qemu-aarch64", "-cpu", f"max,pauth-impdef=on,{vectors}"]


def kernel_name(function: str, symbol: str, features: int) -> str:
    if "softmax" not in function:
        return function + symbol.rpartition(function)[2]
    # The symbol is only its first pass, which the variants share.
    instruction_set = symbol.rpartition("_")[2] if features else "portable"
    extensions = "".join(name for bit, name in EXTENSIONS.items() if features & bit)
    return f"{function}_{instruction_set}{extensions}"


def list_kernels(command: list[str]) -> list[Kernel]:
    lines = subprocess.check_output([*command, "list"], text=True).splitlines()
    return [
        Kernel(function, kernel_name(function, symbol, int(features)), features, int(bits))
        for function, symbol, features, bits in map(str.split, lines)
    ]


def sweep_chunk(runner: list[str], checker: str, kernel: Kernel, inputs: range) -> list[Worst]:
    sweep = [kernel.function, str(inputs.start), str(inputs.step), str(len(inputs))]
    run = [*runner, "run", *sweep, kernel.features]
    if kernel.is_softmax:
        report = subprocess.check_output(run, text=True)
    else:
        with subprocess.Popen(run, stdout=subprocess.PIPE) as results:
            report = subprocess.check_output(
                [checker, "check", *sweep], stdin=results.stdout, text=True
            )
    return [
        Worst(float(share), float(bound), unit, float.fromhex(x))
        for share, bound, unit, x in map(str.split, report.splitlines())
    ]


def show_progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{text}\033[K", end="", file=sys.stderr, flush=True)
    elif text:
        print(text, file=sys.stderr, flush=True)


def sweep_kernel(
    pool: ThreadPoolExecutor, runner: list[str], checker: str, kernel: Kernel, inputs: list[range]
) -> list[Worst]:
    chunks = [part[i : i + CHUNK] for part in inputs for i in range(0, len(part), CHUNK)]
    found: list[Worst] = []
    for done, worst in enumerate(pool.map(partial(sweep_chunk, runner, checker, kernel), chunks)):
        found += worst
        if done % 8 == 7:
            show_progress(f"{kernel.name}: {(done + 1) / len(chunks):.0%}")
    show_progress("")
    by_bound = {(worst.unit, worst.bound): worst for worst in sorted(found)}
    return [by_bound[bound] for bound in sorted(by_bound)]


def describe(kernel: Kernel, worst: Worst, coverage: str) -> str:
    if kernel.is_softmax:
        return ROW.format(
            kernel.name, "-", "-", f"{worst.share:.3f}", f"{worst.x:.0f} wide", coverage
        )
    if worst.bound == 0:
        error, bound = "wrong" if worst.share else "none", "rounding"
    elif worst.unit == "ULP":
        error, bound = f"{worst.share * worst.bound:.3f} ULP", f"{worst.bound:.0f} ULP"
    elif worst.unit == "relative":
        error, bound = "-", "relative"
    else:
        error, bound = f"{worst.share * worst.bound:.3g}", f"2^{math.log2(worst.bound):.0f}"
    x = f"{worst.x:.9g}" if worst.share else "-"
    return ROW.format(kernel.name, error, bound, f"{worst.share:.3f}", x, coverage)


def parse_arguments(words: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/ulp", description=__doc__)
    parser.add_argument(
        "kernels",
        nargs="*",
        default=["*"],
        metavar="KERNEL",
        help="a name, its leading words or a pattern: exp, exp_f32_sve, '*_f16_asimd'",
    )
    density = parser.add_mutually_exclusive_group()
    density.add_argument(
        "--step", type=int, default=SAMPLED_STEP, help="try every STEP-th f32 (default %(default)s)"
    )
    density.add_argument(
        "--exhaustive", dest="step", action="store_const", const=1, help="try all 2^32 of them"
    )
    parser.add_argument(
        "--range", nargs=2, type=float, metavar=("LOW", "HIGH"), help="only f32 of these magnitudes"
    )
    parser.add_argument(
        "--vector-bytes",
        type=int,
        choices=range(16, 257, 16),
        default=256,
        metavar="BYTES",
        help="SVE's length under QEMU (default %(default)s); silu_f32 divides at 32 or 224",
    )
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="default: one per core")
    options = parser.parse_args(words)
    if options.step < 1 or options.jobs < 1:
        parser.error("--step and --jobs must be at least 1")
    if options.range and not 0 <= options.range[0] <= options.range[1]:
        parser.error("--range takes two magnitudes, the smaller first; both signs are tried")
    return options


def inputs_of(kernel: Kernel, options: argparse.Namespace) -> tuple[list[range], str]:
    """The bit patterns to try, and their description."""
    if kernel.is_softmax:
        return SOFTMAX_SEEDS, "seeded rows"
    step = options.step if kernel.input_bits == 32 else 1
    coverage = "all" if step == 1 else f"1 in {step}"
    if kernel.input_bits != 32 or not options.range:
        return [range(0, 1 << kernel.input_bits, step)], coverage
    low, high = struct.unpack("2I", struct.pack("2f", *options.range))
    signed = [range(sign + low, sign + high + 1, step) for sign in (0, 1 << 31)]
    return signed, "{} of {:g} <= |x| <= {:g}".format(coverage, *options.range)


def choose(kernels: list[Kernel], patterns: list[str]) -> list[Kernel]:
    chosen: list[Kernel] = []
    for pattern in patterns:
        prefix = pattern.lower().removeprefix("a64k_") + "_*"
        matches = [kernel for kernel in kernels if fnmatch(kernel.name + "_", prefix)]
        if not matches:
            sys.exit(f"scripts/ulp: no unary function, conversion or softmax matches {pattern}")
        chosen += matches
    return list(dict.fromkeys(chosen))


def main(program: str, checker: str, *words: str) -> int:
    options = parse_arguments(list(words))
    kernels = choose(list_kernels([*emulator(sve=True), program]), options.kernels)
    native = list_kernels([program]) if platform.machine() == "aarch64" else []

    print(ROW.format("kernel", "worst", "bound", "share", "input", "inputs tried"))
    exceeded = False
    with ThreadPoolExecutor(options.jobs) as pool:
        for kernel in kernels:
            emulated = [*emulator("_sve" in kernel.name, options.vector_bytes), program]
            runner = [program] if kernel in native else emulated
            inputs, coverage = inputs_of(kernel, options)
            for worst in sweep_kernel(pool, runner, checker, kernel, inputs):
                print(describe(kernel, worst, coverage), flush=True)
                exceeded |= worst.share > 1
    return int(exceeded)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
