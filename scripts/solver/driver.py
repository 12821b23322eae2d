"""SLOTHY 0.2.2 and its Cortex-A55 model, on the body of a loop."""

from __future__ import annotations

import logging

from ortools.sat.python import cp_model  # type: ignore[import-not-found]
from slothy import Slothy
from slothy.core.core import SlothyBase
from slothy.helper import SourceLine
from slothy.targets.aarch64 import aarch64_neon as arch
from slothy.targets.aarch64 import cortex_a55 as a55

# Room for a first, poor schedule, which the solver then improves until its time is up.
STALLS = 48


def limit_threads(workers: int) -> None:
    """SLOTHY has no setting for this."""
    make_solver = cp_model.CpSolver

    def make_limited_solver() -> object:
        solver = make_solver()
        solver.parameters.num_workers = workers
        solver.parameters.cp_model_probing_level = 0
        solver.parameters.linearization_level = 0
        solver.parameters.symmetry_level = 0
        return solver

    cp_model.CpSolver = make_limited_solver


def schedule(body: str, seconds: int) -> str:
    logger = logging.getLogger("slothy")
    logger.setLevel(logging.CRITICAL)
    config = Slothy(arch, a55, logger).config
    config.selftest = False  # it needs real addresses; the data flow is still checked
    config.inputs_are_outputs = True
    config.allow_useless_instructions = True  # the comparison, whose branch it does not see
    config.variable_size = True
    config.timeout = seconds
    config.do_address_fixup = config.unsafe_address_offset_fixup = False
    config.constraints.allow_renaming = False  # so that the result keeps the source's names
    config.constraints.stalls_allowed = STALLS
    # Latencies count from one iteration into the next, but no instruction crosses over: that would
    # need a second copy of the round, to start and end the loop.
    config.sw_pipelining.enabled = True
    config.sw_pipelining.allow_pre = config.sw_pipelining.allow_post = False
    config.sw_pipelining.minimize_overlapping = False
    solver = SlothyBase(arch, a55, logger=logger, config=config)
    if not solver.optimize(SourceLine.read_multiline(body)):
        raise SystemExit(f"SLOTHY found no schedule in {seconds} s")
    lines = (line.text.strip() for line in solver.result.code)
    return "".join(line + "\n" for line in lines if line)


def a55_cycles(body: str, iterations: int) -> int:
    """Issues the loop in order, by the model's latencies, units and width, since the solver takes
    minutes to time a fixed order. The model has no branch, so an ADD stands in for the loop's."""
    lines = SourceLine.read_multiline(body.replace("\t", " ") + "add x18, x18, #0")
    loop = [arch.Instruction.parser(line)[0] for line in lines]
    writers: dict[str, tuple[arch.Instruction, int]] = {}
    busy_units: list[a55.ExecutionUnit] = []
    cycle = 0
    for instruction in loop * iterations:
        inputs = (writers[name] for name in instruction.args_in if name in writers)
        ready = max((at + a55.get_latency(by, 0, instruction) for by, at in inputs), default=0)
        units = a55.get_units(instruction)
        if ready > cycle or len(busy_units) == a55.issue_rate or set(units) <= set(busy_units):
            cycle, busy_units = max(cycle + 1, ready), []
        busy_units.append(next(unit for unit in units if unit not in busy_units))
        writers.update(dict.fromkeys(instruction.args_out, (instruction, cycle)))
    return cycle
