"""Reads the command line that scripts/llama hands on, once it has installed what is needed."""

from __future__ import annotations

import argparse
import os
from pathlib import Path

from model import ModelError, run_command
from model.cores import CORES

from llamacpp import bench, logits, models, suites
from llamacpp.builds import NATIVE, Workshop


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def core_names(text: str) -> list[str]:
    names = text.lower().replace(",", " ").split()
    if not names or not set(names) <= set(CORES):
        raise argparse.ArgumentTypeError(f"choose among {', '.join(CORES)}")
    return names


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/llama", usage=argparse.SUPPRESS)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("work", type=Path)
    commands = parser.add_subparsers(dest="command", prog="scripts/llama")
    test, run, timing = map(commands.add_parser, ("test", "run", "bench"))
    test.add_argument("operations", nargs="*", type=str.upper, help="ggml's names; default: all")
    for command in run, timing:
        command.add_argument("model", nargs="?", type=Path, help="a GGUF file; default: SmolLM2")
        command.add_argument("--threads", type=positive, default=os.cpu_count() if NATIVE else 1)
    for command, default in (test, "n1,v1"), (run, "n1"), (timing, "n1,v1,v2"):
        command.add_argument(
            "--cores", type=core_names, default=default, help=f"under QEMU; default: {default}"
        )
    timing.add_argument("--modelled", action="store_true", help="on AArch64 too")
    timing.add_argument("--8b", dest="large", action="store_true", help="model Llama 3 8B's shapes")
    timing.add_argument("--nodes", action="store_true", help="list each node's modelled cycles")
    return parser.parse_args()


def main() -> int:
    options = parse()
    workshop = Workshop(options.checkout, options.work)
    cores = [CORES[name] for name in options.cores]
    if options.command == "test":
        return suites.run(workshop, cores, options.operations or suites.OPERATIONS)

    if options.model and not options.model.is_file():
        raise ModelError(f"there is no file {options.model}")
    if options.command == "run":
        path = options.model or models.default(options.work)
        return logits.compare(workshop, cores, path, options.threads)

    modelled = options.modelled or not NATIVE
    if options.large and options.model:
        raise ModelError("give either --8b or a model")
    if (options.large or options.nodes) and not modelled:
        raise ModelError("--8b and --nodes need --modelled")
    if options.large:
        with models.llama_8b_shapes(options.work) as (path, more_layers):
            return bench.modelled(workshop, cores, path, more_layers, options.nodes)
    path = options.model or models.default(options.work)
    if modelled:
        return bench.modelled(workshop, cores, path, 0, options.nodes)
    return bench.timed(workshop, path, options.threads)


run_command("scripts/llama", main)
