"""scripts/llama test: ggml's test-backend-ops and the glue's own tests, against stock ggml."""

from __future__ import annotations

import os
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from model import ModelError
from model.cores import Core

from llamacpp.builds import Machine, Workshop, execute, machines

OPERATIONS = """
    FLASH_ATTN_EXT SOFT_MAX NORM RMS_NORM RMS_NORM+MUL GROUP_NORM REGLU SWIGLU GEGLU GEGLU_ERF
    ADD SUB MUL DIV SQR SQRT LOG SIN COS SCALE CLAMP LEAKY_RELU CPY CONT DUP
    ABS SGN NEG STEP RELU FLOOR CEIL ROUND TRUNC HARDSIGMOID HARDSWISH EXP EXPM1 SOFTPLUS TANH
    SIGMOID ELU SILU GELU GELU_ERF GELU_QUICK
""".split()  # noqa: SIM905
NODES = {"RMS_NORM+MUL": "RMS_NORM MUL ADD"}  # in ggml's test of it
THREADS = (1, 5)
LARGEST_UNDER_QEMU = 130_000  # test/ggml/limits.c gives the unit
RESULT = re.compile(r"\w+\(.*\): (?:\x1b\[[\d;]+m)?(OK|FAIL|not supported)")


class Job(NamedTuple):
    title: str
    machine: Machine
    command: list[str]


class Tally(NamedTuple):
    cases: Counter[str]
    taken: set[str]
    failures: list[str]


def _summary(cases: Counter[str]) -> str:
    kinds = ("passed", "failed", "declined", "skipped for size")
    return ", ".join(f"{cases[kind]} {kind}" for kind in kinds)


def _run_job(job: Job) -> Tally:
    """A case has passed only if a64k took one of its nodes."""
    done = execute(job.machine.core, job.command)
    tally = Tally(Counter(), set(), [])
    lines: list[str] = []
    for line in done.stdout.splitlines():
        lines.append(line)
        if not (result := RESULT.search(line)):
            continue
        taken = set(re.findall(r"a64k took (\S+)", "\n".join(lines)))
        tally.taken.update(taken)
        if result[1] == "FAIL":
            tally.failures.append("\n".join(lines[-10:]))
        elif "not wanted" not in lines:
            skipped = "too large" in lines
            tally.cases["skipped for size" if skipped else "passed" if taken else "declined"] += 1
        lines = []
    if done.returncode and not tally.failures:
        tally.failures.append("\n".join([*lines[-10:], f"stopped with status {done.returncode}"]))
    tally.cases["failed"] = len(tally.failures)
    print(*tally.failures, f"{job.title}: {_summary(tally.cases)}", sep="\n", flush=True)
    return tally


def run(workshop: Workshop, cores: list[Core], operations: list[str]) -> int:
    if unknown := set(operations) - set(OPERATIONS):
        raise ModelError(f"a64k takes no {', '.join(unknown)}, only {' '.join(OPERATIONS)}")
    names = " ".join(NODES.get(operation, operation) for operation in operations)
    jobs = []
    for machine in machines(cores):
        for threads in THREADS:
            command = workshop.command(
                "test-backend-ops",
                machine.variant,
                A64K_GGML="log",
                A64K_TEST_OPERATIONS=f" {names} ",
                A64K_TEST_THREADS=threads,
                A64K_TEST_LARGEST=LARGEST_UNDER_QEMU if machine.core else 0,
            )
            title = f"test-backend-ops on {machine.name}, threads: {threads}"
            jobs.append(Job(title, machine, [*command, "test", "-b", "CPU"]))
        command = workshop.command("test-glue", machine.variant, A64K_GGML="log")
        jobs.append(Job(f"the glue's tests on {machine.name}", machine, command))

    with ThreadPoolExecutor(os.cpu_count() if jobs[0].machine.core else 1) as pool:
        tallies = list(pool.map(_run_job, jobs))
    untaken = [name for name in operations if not any(name in tally.taken for tally in tallies)]
    if untaken:
        print("Never taken:", *untaken)
    cases = sum((tally.cases for tally in tallies), Counter[str]())
    print(_summary(cases))
    return 1 if untaken or cases["failed"] else 0
