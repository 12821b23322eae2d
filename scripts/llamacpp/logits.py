"""scripts/llama run: generates text with and without a64k, and compares the logits."""

from __future__ import annotations

import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from model.cores import Core

from llamacpp import reference
from llamacpp.builds import Machine, Workshop, machines, output_of

# ggml's tiled attention starts at batches of 64.
PROMPT = (
    "A lighthouse is a tower that warns ships away from rocks and guides them into harbour. The "
    "earliest ones burned wood or coal in an open basket, and their keepers climbed the stairs all "
    "night to feed the fire. Later came oil lamps, polished mirrors and great glass lenses, which "
    "gathered the light into a beam that sailors could see from twenty miles away. Each lighthouse "
    "flashes in its own rhythm, so that a captain can tell one from another. Today most of them are"
)
SINGLES, GENERATED = 16, 16  # tokens of the prompt that go in one at a time, and new ones
CHANCE = 1.05  # by which builds of stock ggml differ among themselves: see docs/llama.md


class Run(NamedTuple):
    tokens: list[int]
    logits: np.ndarray
    text: str


def _generate(machine: Machine, command: list[str]) -> Run:
    with tempfile.TemporaryDirectory() as directory:
        logits, text = Path(directory, "logits"), Path(directory, "text")
        tokens = output_of(machine.core, [*command, str(logits), str(text)]).split()
        return Run(
            list(map(int, tokens)),
            np.fromfile(logits, np.float32).reshape(len(tokens), -1),
            text.read_text("utf-8", "replace"),
        )


def _distance(a: np.ndarray, b: np.ndarray) -> float:
    """The root mean square difference, less any shift of all of a token's logits alike."""
    return float(np.sqrt(np.var(a - b, axis=1, dtype=np.float64).mean()))


def _report(model: Path, stock: Run, ours: Run) -> bool:
    print(f"  stock: ...{stock.text!r}\n  a64k:  ...{ours.text!r}")
    # Once the texts part, their logits answer different questions.
    tokens = stock.tokens[: np.cumprod(np.equal(stock.tokens, ours.tokens)).sum()]
    stock_logits, our_logits = stock.logits[: len(tokens)], ours.logits[: len(tokens)]
    between = _distance(stock_logits, our_logits)
    print(f"  RMS difference of the logits, over {len(tokens)} tokens: {between:.5f}")
    if between == 0:
        print("  FAILED: a64k took no part")
        return False
    exact = reference.logits(model, tokens)
    if exact is None:
        print("  There is no float64 run to compare with: the model is not a plain Llama")
        return bool(np.isfinite(between))

    batch = len(stock.tokens) - SINGLES - GENERATED
    print(f"  {'RMS error against float64':<30}{'stock':>9}{'a64k':>9}")
    for title, span in (
        (f"{batch} tokens in a batch", slice(batch)),
        (f"{len(tokens) - batch} one at a time", slice(batch, None)),
        ("all", slice(None)),
    ):
        theirs, mine = (_distance(each[span], exact[span]) for each in (stock_logits, our_logits))
        print(f"  {title:<30}{theirs:9.5f}{mine:9.5f}")
    close = mine <= theirs * CHANCE
    print(f"  {'OK' if close else 'FAILED'}: a64k's error is {mine / theirs:.3f} times stock's")
    return close


def compare(workshop: Workshop, cores: list[Core], model: Path, threads: int) -> int:
    arguments = ["generate", str(model), str(threads), PROMPT, str(SINGLES), str(GENERATED)]
    verdicts = []
    for machine in machines(cores):
        commands = [
            workshop.command("drive", machine.variant, A64K_GGML=on) + arguments for on in (0, 1)
        ]
        print(f"{model.name} on {machine.name}", flush=True)
        with ThreadPoolExecutor(os.cpu_count() if machine.core else 1) as pool:
            stock, ours = pool.map(partial(_generate, machine), commands)
        verdicts.append(_report(model, stock, ours))
    return 0 if all(verdicts) else 1
