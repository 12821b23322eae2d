"""scripts/llama bench: a model's speed with and without a64k, timed or in modelled cycles."""

from __future__ import annotations

import os
import statistics
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from model import emulator
from model.cores import Core
from model.cycles import cycles, disassemble

from llamacpp.builds import Workshop, output_of, variants_for


class Batch(NamedTuple):
    keys: int  # in the cache afterwards
    tokens: int

    @property
    def title(self) -> str:
        return (
            f"decode, {self.keys:,} keys" if self.tokens == 1 else f"prefill, {self.tokens} tokens"
        )


BATCHES = (Batch(128, 128), Batch(512, 1), Batch(4096, 1))
SAMPLE = 100_000  # instructions of one region that llvm-mca is given, at most
WINDOW = 2503  # prime, so that the windows fall all over any loop
LONGEST_REGION = 200_000_000


def timed(workshop: Workshop, model: Path, threads: int) -> int:
    """Alternates the two sides, so that a change in the machine's load falls on both."""
    rounds = 3
    batches = [batch for batch in BATCHES for _ in range(32 if batch.tokens == 1 else 4)]
    arguments = ["time", str(model), str(threads), *(str(n) for batch in batches for n in batch)]
    commands = [workshop.command("drive", "native", A64K_GGML=on) + arguments for on in (0, 1)]
    seconds: dict[tuple[Batch, int], list[float]] = {}
    print(f"{model.name}, threads: {threads}; median tokens a second", flush=True)
    for on in (0, 1) * rounds:
        for batch, time in zip(batches, output_of(None, commands[on]).split()):
            seconds.setdefault((batch, on), []).append(float(time))
    print(f"{'':<22}{'stock':>10}{'a64k':>10}{'gain':>8}")
    for batch in BATCHES:
        stock, ours = (batch.tokens / statistics.median(seconds[batch, on]) for on in (0, 1))
        print(f"{batch.title:<22}{stock:10.1f}{ours:10.1f}{ours / stock:7.2f}x")
    return 0


def _sampled_cycles(words: list[int], core: Core, cache: Path) -> float:
    """Windows count from the end, so both sides replay the same ones of a node that we decline."""
    sample = words
    if len(words) > SAMPLE:
        stride = WINDOW * -(-len(words) // SAMPLE)
        ends = reversed(range(len(words), WINDOW, -stride))
        sample = [word for end in ends for word in words[end - WINDOW : end]]
    return cycles(disassemble(sample), core, cache) * len(words) / len(sample)


class Node(NamedTuple):
    batch: Batch
    name: str
    repeats: int


def _replay(core: Core, command: list[str], cache: Path) -> dict[Node, float]:
    regions, output = emulator.trace(core, command, LONGEST_REGION)
    empty, *measured = (_sampled_cycles(words, core, cache) for words in regions)
    nodes: dict[Node, float] = defaultdict(float)
    for line, region in zip(output.splitlines(), measured):
        batch, name, repeats, weight = line.split("\t")
        nodes[Node(BATCHES[int(batch)], name, int(repeats))] += float(weight) * (region - empty)
    return nodes


def _total(nodes: dict[Node, float], batch: Batch) -> float:
    return sum(node.repeats * each for node, each in nodes.items() if node.batch == batch)


def modelled(
    workshop: Workshop, cores: list[Core], model: Path, more_layers: int, list_nodes: bool
) -> int:
    capture = [*workshop.command("drive", "neon"), "capture", str(model), str(more_layers)]
    replays = {
        (core, variant, on): workshop.command(
            "replay", variant, A64K_GGML=on, CORE_LACKS=core.lacks
        )
        for core in cores
        for variant in variants_for(core)
        for on in (0, 1)
    }
    print(f"Tracing {len(replays)} runs of the graphs, of about a minute each", file=sys.stderr)
    with tempfile.TemporaryDirectory() as directory, ThreadPoolExecutor(os.cpu_count()) as pool:
        files = [str(Path(directory, batch.title)) for batch in BATCHES]
        commands = ([*capture, *map(str, batch), file] for batch, file in zip(BATCHES, files))
        list(pool.map(lambda command: output_of(cores[0], command), commands))
        cache = workshop.work / "model-cache"
        traced = pool.map(lambda key: _replay(key[0], replays[key] + files, cache), replays)
        results = dict(zip(replays, traced))

    if list_nodes:
        for core, variant in dict.fromkeys(key[:2] for key in results):
            print(f"{core.name}, ggml's {variant} build: count, stock and a64k cycles, gain")
            for node, stock in results[core, variant, 0].items():
                ours = results[core, variant, 1][node]
                figures = f"{node.repeats:4}{stock:12.0f}{ours:12.0f}{stock / ours:7.2f}x"
                print(f"  {node.batch.title:<20}{node.name:<62}{figures}")

    print(f"{model.name}: millions of modelled cycles on one thread")
    print(f"{'':<26}{'faster build':>14}{'stock':>10}{'a64k':>10}{'gain':>8}")
    for batch in BATCHES:
        for core in cores:
            stock, ours, build = min(
                (_total(results[core, v, 0], batch), _total(results[core, v, 1], batch), v)
                for v in variants_for(core)
            )
            figures = f"{stock / 1e6:10.2f}{ours / 1e6:10.2f}{stock / ours:7.2f}x"
            print(f"{batch.title:<22}{core.name:<4}{build:>14}{figures}")
    return 0
