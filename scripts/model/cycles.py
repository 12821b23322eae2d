"""Replays instructions on llvm-mca's model of a core."""

from __future__ import annotations

import hashlib
import re
import subprocess
import tempfile
from functools import cache
from pathlib import Path

from model import ModelError
from model.cores import Core
from model.corrections import corrected, divider_cycles, vector_pipe_cycles

LLVM_MC, LLVM_MCA = "llvm-mc-22", "llvm-mca-22"
FEATURES = "-mattr=+sve2,+sha3,+bf16,+fullfp16,+fp16fml,+mops,+lse,+rcpc,+dotprod,+i8mm"


def _output_of(command: list[str], text: str = "") -> str:
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    if done.returncode:
        raise ModelError(f"{command[0]} failed:\n{done.stderr[:2000]}")
    return done.stdout


def disassemble(words: list[int]) -> str:
    unique = sorted(set(words))
    source = "\n".join(" ".join(map(hex, word.to_bytes(4, "little"))) for word in unique)
    output = _output_of([LLVM_MC, "-triple=aarch64", FEATURES, "--disassemble"], source)
    lines = (line.strip() for line in output.splitlines())
    listing = [line for line in lines if not line.startswith(".")]
    if len(listing) != len(unique):
        raise ModelError(f"the call ran an instruction that {LLVM_MC} {FEATURES} does not decode")
    text = dict(zip(unique, listing))
    return "".join(text[word] + "\n" for word in words)


def mca_command(core: Core) -> list[str]:
    target = ["-mtriple=aarch64", f"-mcpu={core.llvm}", FEATURES, f"-dispatch={core.dispatch}"]
    return [LLVM_MCA, *target, "-iterations=1", "-call-latency=1"]


@cache
def _mca_version() -> str:
    return _output_of([LLVM_MCA, "--version"])


def _replay(assembly: str, core: Core) -> int:
    report = _output_of([*mca_command(core), "-all-views=false", "-summary-view"], assembly)
    return int(re.findall(r"Total Cycles:\s+(\d+)", report)[0])


def _replay_once(assembly: str, core: Core, cache_directory: Path) -> int:
    # Addresses move with every link and have no effect on timing, so the key leaves them out.
    timeless = re.sub(r"#-?\d{3,}", "#", assembly)
    key = hashlib.sha256(f"{_mca_version()}{mca_command(core)}{timeless}".encode()).hexdigest()
    entry = cache_directory / key
    if not entry.exists():
        total = _replay(assembly, core)
        cache_directory.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile("w", dir=cache_directory, delete=False) as draft:
            draft.write(str(total))
        Path(draft.name).replace(entry)
    return int(entry.read_text())


def replayable(assembly: str, core: Core) -> str:
    """What llvm-mca is given, with each instruction that was replaced in a comment."""
    pairs = ((corrected(line, core), line) for line in assembly.splitlines())
    return "".join(f"{new}\n" if new == old else f"{new}\t// for {old}\n" for new, old in pairs)


def cycles(assembly: str, core: Core, cache_directory: Path | None = None) -> float:
    """The cycles that one pass through `assembly`, as disassemble() writes it, takes."""
    replayed = replayable(assembly, core)
    return max(
        _replay_once(replayed, core, cache_directory)
        if cache_directory
        else _replay(replayed, core),
        assembly.count("\n") / core.decode,
        vector_pipe_cycles(replayed, core),
        divider_cycles(assembly, core),
    )
