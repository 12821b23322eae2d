"""Drives a64k-bench: one untraced run per core checks the results, then traced runs model them."""

from __future__ import annotations

import json
import sys
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from model import ModelError, emulator
from model.cores import CORES, Core
from model.cycles import cycles, disassemble, mca_command, replayable
from model.progress import Progress
from model.results import Figures, Report, Result, case_name, recorded_cycles

# A larger shape is cut to about this many elements. Scalar code for the costly functions runs some
# fifty instructions an element, at a cost that does not depend on the length.
SAMPLE, PEER_SAMPLE, SCALAR_SAMPLE = 131072, 8192, 512
CASES_PER_RUN = 12
EXIT_LACKS_FEATURES = 4  # from test/bench/exit.h


class Batch(NamedTuple):
    """What the cases of one traced run share."""

    core: str
    implementation: str
    features: str
    sample: int


@dataclass(frozen=True)
class Benchmark:
    build: Path
    peers: str
    features: str
    input_file: str | None
    dump: Path | None

    def command(self, core: Core, with_peers: bool) -> list[str]:
        """Loading the peers' libraries would take most of the time of a short traced run."""
        program = "a64k-bench" if with_peers else "a64k-bench-no-peers"
        command = [str(self.build / "test/bench" / program), "--threads=1"]
        command += [f"--without={core.lacks}"] if core.lacks else []
        return command + ([f"--input={self.input_file}"] if self.input_file else [])

    def list_cases(self, selection: list[str]) -> list[str]:
        core = CORES["v2"]
        done = emulator.run(core, [*self.command(core, with_peers=False), "--list", *selection])
        if done.returncode:
            sys.exit(done.returncode)
        return list(dict.fromkeys(done.stdout.split()))

    def check(self, core: Core, cases: list[str]) -> Report | None:
        """None if the core has none of the feature sets."""
        options = [f"--peers={self.peers}", f"--features={self.features}", f"--sample={SAMPLE}"]
        command = self.command(core, with_peers=self.peers != "none")
        done = emulator.run(core, [*command, "--untimed", "--json", *options, *cases])
        if done.returncode == EXIT_LACKS_FEATURES:
            return None
        if done.returncode not in (0, 1) or not done.stdout:
            raise ModelError(f"a64k-bench exited with {done.returncode} on {core.name}")
        report: Report = json.loads(done.stdout)
        feature_sets = len(report["results"]) // len(cases)
        for index, result in enumerate(report["results"]):
            result["core"] = core.name
            result["shape"] = cases[index // feature_sets].split("/")[1]
        return report

    def model(self, batch: Batch, cases: list[str]) -> list[Figures]:
        core = CORES[batch.core]
        options = [f"--mark={batch.implementation}", f"--features={batch.features}"]
        command = self.command(core, batch.implementation not in ("a64k", "portable", "libm"))
        regions, output = emulator.trace(
            core, [*command, *options, f"--sample={batch.sample}", *cases]
        )
        listings = map(disassemble, regions)
        return [
            self._figures(batch, case, line.split(), listings)
            for case, line in zip(cases, output.splitlines())
        ]

    def _figures(
        self, batch: Batch, case: str, marks: list[str], listings: Iterator[str]
    ) -> Figures:
        """`marks` holds a call's shape and size, then those of a smaller call to subtract."""
        core = CORES[batch.core]
        total = instructions = items = 0.0
        for sign, size in zip((1, -1), marks[1::2]):
            listing = next(listings)
            total += sign * cycles(listing, core, self.build / "model-cache")
            instructions += sign * listing.count("\n")
            items += sign * int(size)
            if self.dump and sign > 0:
                who = batch.implementation if batch.implementation != "a64k" else batch.features
                path = self.dump / f"{core.name}-{case.replace('/', '-')}-{who}.s"
                command = " ".join([*mca_command(core), path.name])
                path.write_text(f"// {command}\n{replayable(listing, core)}")
        figures = Figures(
            cycles=round(total / items, 4), instructions=round(instructions / items, 4)
        )
        if marks[0] != case.split("/")[1]:
            figures["modelled_shape"] = marks[0]
        return figures


def _full_name(result: Result) -> str:
    return f"{result['kernel']}/{result['shape']}/{result['values']}"


def _sample_for(peer: str, result: Result) -> int:
    if result["family"] == "hash":
        # Peers take a batch one message at a time, so a few of its messages will do.
        return PEER_SAMPLE // 2 if result["function"] == "blake2b_many" else SAMPLE
    is_cheap = result["function"] in ("add", "sub", "mul", "div") and result["type"] == "f32"
    return SCALAR_SAMPLE if peer in ("portable", "libm") and not is_cheap else PEER_SAMPLE


def _plan(results: list[Result]) -> Iterator[tuple[Batch, list[tuple[str, Figures]]]]:
    """Each traced run, with its cases and where their figures go."""
    batches: dict[Batch, list[tuple[str, Figures]]] = defaultdict(list)
    for result in (result for result in results if result["correct"]):
        core, case = result["core"], case_name(result)
        batches[Batch(core, "a64k", result["features"], SAMPLE)].append((case, result))
        for name, peer in result["peers"].items():
            if peer["correct"]:
                batches[Batch(core, name, "native", _sample_for(name, result))].append((case, peer))
    for batch, calls in batches.items():
        for start in range(0, len(calls), CASES_PER_RUN):
            yield batch, calls[start : start + CASES_PER_RUN]


def _compare(result: Result) -> None:
    ours = result["cycles"]
    for peer in result["peers"].values():
        if "cycles" in peer:
            peer["ratio"] = round(peer["cycles"] / ours, 3)
    if recorded := recorded_cycles(result):
        name, theirs = min(recorded.items(), key=lambda item: item[1])
        result["recorded_peer"] = {"name": name, "cycles": theirs, "ratio": round(theirs / ours, 3)}


def model_cases(benchmark: Benchmark, cores: list[Core], cases: list[str], jobs: int) -> Report:
    pool = ProcessPoolExecutor(jobs)
    try:
        reports = list(filter(None, pool.map(benchmark.check, cores, [cases] * len(cores))))
        if not reports:
            raise ModelError("none of the chosen cores has these features")
        results = [result for report in reports for result in report["results"]]
        results.sort(key=lambda result: cases.index(_full_name(result)))
        runs = {
            pool.submit(benchmark.model, batch, [case for case, _ in calls]): calls
            for batch, calls in _plan(results)
        }
        progress = Progress(sum(map(len, runs.values())))
        for run in as_completed(runs):
            for (_, destination), figures in zip(runs[run], run.result()):
                destination.update(figures)
            progress.advance(len(runs[run]))
    finally:
        pool.shutdown(cancel_futures=True)

    for result in results:
        if result["correct"]:
            _compare(result)
    return {"version": reports[0]["version"], "method": "modelled", "results": results}
