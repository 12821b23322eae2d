"""Models the benchmark's cases. scripts/bench builds what this needs and then runs it."""

import argparse
import json
import os
import re
import sys
from pathlib import Path

from model import ModelError, baseline, run_command
from model.benchmark import Benchmark, model_cases
from model.cores import CORES, Core
from model.results import Report
from model.tables import terminal_table

DESCRIPTION = """\
Builds and runs the benchmark. On AArch64 it measures real time; elsewhere, or with any option of
the model, it models cycles. Lists are separated by commas. docs/benchmark.md has the rest.

  scripts/bench                                   the default cases, beside their peers
  scripts/bench softmax_f32/32x1000 'gelu*'       chosen cases
  scripts/bench --sizes sweep 'add_f32*'          many sizes of each"""


def core_list(text: str) -> list[Core]:
    known = {name: core for core in CORES.values() for name in (core.name, *core.aliases)}
    words = re.sub(r"neoverse[-_ ]?|(?<=graviton)[-_ ]", "", text.lower())
    names = words.replace("all", " ".join(CORES)).replace(",", " ").split()
    if not names or not set(names) <= known.keys():
        raise argparse.ArgumentTypeError(f"choose from {', '.join(CORES)}, not '{text}'")
    return list(dict.fromkeys(known[name] for name in names))


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"expected a whole number from 1 up, not '{text}'")
    return int(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "scripts/bench",
        usage="%(prog)s [OPTION...] [KERNEL[/SHAPE[/VALUES]]...]",
        description=DESCRIPTION,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("cases", nargs="*", help=argparse.SUPPRESS)
    add("--build", type=Path, help=argparse.SUPPRESS)
    for short, name, text in (
        ("-k", "--kernel", "names, globs or functions: exp_f32, 'add_*.row', softmax, '*'"),
        ("-s", "--shape", "N or ROWSxCOLS, as in 32x4k; attention: GROUPxQUERIESxKEYSxDEPTH"),
        ("-v", "--values", "uniform (default), masked, far, huge, wide or angles"),
        ("-f", "--features", "native (default), portable, or sets such as asimd or sve+bf16"),
        ("-p", "--peers", "all, libraries, none, or names such as portable or xnnpack"),
        ("-t", "--threads", "thread counts, in real time only"),
    ):
        add(short, name, action="append", default=[], metavar="LIST", help=text)
    add("--sizes", metavar="SET", help="the shapes to use without --shape: large, small or sweep")
    add("--time", metavar="MS", help="how long to time each result for, in real time only")
    add("-i", "--input", metavar="FILE", help="in place of --values: raw f32, or any file to hash")
    add("-j", "--json", action="store_true", help="print JSON instead of a table")
    add("-l", "--list", action="store_true", help="print the selected cases and stop")
    add("--onnxruntime", action="store_true", help="fetch ONNX Runtime and add it to the peers")

    model = parser.add_argument_group("options of the model")
    add = model.add_argument
    add("--model", action="store_true", help="model cycles on AArch64 too")
    add("--cores", type=core_list, default=list(CORES.values()), metavar="LIST", help="n1, v1, v2")
    add("--dump", type=Path, metavar="DIR", help="write each call's instructions, for llvm-mca")
    add("--jobs", type=positive, default=os.cpu_count() or 1, metavar="N", help="runs at once")
    add("--baseline", type=Path, default=baseline.BASELINE, metavar="FILE", help="stored figures")
    add = model.add_mutually_exclusive_group().add_argument
    add("--check", action="store_true", help="fail on a loss of over 3%% on the stored figures")
    add("--update-baseline", action="store_true", help="store this build's figures")

    arguments = parser.parse_intermixed_args()
    if set(arguments.threads) - {"1"} or arguments.time:
        parser.error("this needs AArch64 hardware: the model has no --threads or --time")
    if (arguments.check or arguments.update_baseline) and (
        arguments.features or arguments.input or arguments.json
    ):
        parser.error("the stored figures take no --features, --input or --json")
    return arguments


def selection_of(arguments: argparse.Namespace) -> list[str]:
    return [
        f"--sizes={arguments.sizes or 'small'}",
        *(f"--kernel={kernel}" for kernel in arguments.kernel + arguments.cases),
        *(f"--shape={shape}" for shape in arguments.shape),
        *(f"--values={values}" for values in arguments.values),
    ]


def conclude(arguments: argparse.Namespace, report: Report) -> bool:
    """Prints or stores the report, and says whether all is well."""
    results = report["results"]
    passed = all(result["correct"] for result in results)
    if arguments.check:
        passed, text = baseline.check(results, arguments.baseline)
        print(text)
    elif arguments.update_baseline:
        if not passed:
            raise ModelError("a result is wrong, so the stored figures stay as they were")
        chosen = len(selection_of(arguments)) > 1 or len(arguments.cores) < len(CORES)
        baseline.update(results, arguments.baseline, keep_others=chosen or bool(arguments.sizes))
        print(f"Stored {len(results)} figures in {arguments.baseline}")
    elif arguments.json:
        print(json.dumps(report, indent=1))
    else:
        print(terminal_table(results, with_features=bool(arguments.features)))
    return passed


def main() -> int:
    arguments = parse_arguments()
    alone = arguments.check or arguments.update_baseline
    benchmark = Benchmark(
        arguments.build,
        peers=",".join(arguments.peers) or ("none" if alone else "libraries"),
        features=",".join(arguments.features) or "native",
        input_file=arguments.input,
        dump=arguments.dump,
    )
    cases = benchmark.list_cases(selection_of(arguments))
    if arguments.list:
        print("\n".join(cases))
        return 0
    if arguments.check:
        baseline.read(arguments.baseline)  # fail now rather than after the work
    if arguments.dump:
        arguments.dump.mkdir(parents=True, exist_ok=True)
    cores = ", ".join(core.name for core in arguments.cores)
    print(f"Cases to check and model on {cores}: {len(cases)}", file=sys.stderr)
    report = model_cases(benchmark, arguments.cores, cases, arguments.jobs)
    return 0 if conclude(arguments, report) else 1


if __name__ == "__main__":
    run_command("scripts/bench", main)
