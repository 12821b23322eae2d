"""Runs a program under QEMU, and reads from its log what each marked region executed."""

from __future__ import annotations

import os
import struct
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from model import ModelError
from model.cores import Core

QEMU = "qemu-aarch64"
BEGIN, END = 0xD294C97F, 0xD294C9DF  # the marks of test/bench/marks.h
LONGEST_REGION = 4_000_000  # llvm-mca needs about 1 KiB for each instruction


@cache
def _cpu_for(core: Core) -> str:
    listed = subprocess.run([QEMU, "-cpu", "help"], stdout=subprocess.PIPE, text=True, check=False)
    for cpu in core.qemu:
        if cpu.split(",")[0] in listed.stdout.split():
            return cpu
    raise ModelError(f"this {QEMU} cannot stand in for {core.title}; the model needs 7.2 or later")


def _overlay(root: Path, sysroot: Path) -> None:
    """QEMU takes one directory to look in first, so ours passes on what the user's has."""
    for entry in sysroot.iterdir():
        if not (root / entry.name).exists():
            (root / entry.name).symlink_to(entry.resolve())


@contextmanager
def _qemu(core: Core) -> Iterator[list[str]]:
    """Peers choose their kernels from /proc/cpuinfo, and ONNX Runtime crashes on an x86 one."""
    identity = (
        "CPU implementer\t: 0x41\nCPU architecture: 8\nCPU variant\t: 0x1\n"
        f"CPU part\t: {core.part:#x}\nCPU revision\t: 1\n"
    )
    with tempfile.TemporaryDirectory() as root:
        Path(root, "proc").mkdir()
        Path(root, "proc/cpuinfo").write_text(
            "".join(f"processor\t: {cpu}\n{identity}\n" for cpu in range(os.cpu_count() or 1))
        )
        if sysroot := os.environ.get("QEMU_LD_PREFIX"):
            _overlay(Path(root), Path(sysroot))
        yield [QEMU, "-cpu", _cpu_for(core), "-L", root]


def run(core: Core, command: list[str]) -> subprocess.CompletedProcess[str]:
    with _qemu(core) as qemu:
        return subprocess.run([*qemu, *command], stdout=subprocess.PIPE, text=True, check=False)


def regions(log: Iterable[bytes], longest: int = LONGEST_REGION) -> Iterator[list[int]]:
    """The instruction words executed in each marked region.

    QEMU lists a block's words when it translates it, then logs one same line each time it runs.
    """
    blocks: dict[bytes, list[int]] = {}
    openers: set[bytes] = set()
    translated: list[int] = []
    region: list[int] | None = None
    for line in log:
        if line.startswith(b"Trace"):
            if translated:
                (openers.add if BEGIN in translated else openers.discard)(line)
                blocks[line], translated = translated, []
            if region is not None:
                block = blocks[line]
                if block[0] == END:
                    yield region
                    region = None
                elif len(region) > longest:
                    raise ModelError(
                        f"one call runs over {longest:,} instructions; "
                        "choose a narrower shape, or --peers none"
                    )
                else:
                    region += block
            if line in openers:
                region = []
        elif line.startswith(b"0x"):
            translated += (int(word, 16) for word in line.split()[1:2])
        elif line.startswith(b"OBJD-T:"):  # from a QEMU that was built without a disassembler
            code = bytes.fromhex(line.split()[1].decode())
            translated += (word for (word,) in struct.iter_unpack("<I", code))


def trace(
    core: Core, command: list[str], longest: int = LONGEST_REGION
) -> tuple[list[list[int]], str]:
    """The program's regions, and its standard output."""
    read, write = os.pipe()
    logging = ["-d", "in_asm,exec,nochain", "-D", f"/dev/fd/{write}"]
    with _qemu(core) as qemu, tempfile.TemporaryFile("w+") as output, open(read, "rb") as log:
        process = subprocess.Popen([*qemu, *logging, *command], stdout=output, pass_fds=[write])
        os.close(write)
        try:
            executed = list(regions(log, longest))
        except BaseException:
            process.kill()
            raise
        finally:
            process.wait()
        if process.returncode:
            raise ModelError(f"{command[0]} exited with {process.returncode} on {core.name}")
        if not executed:
            raise ModelError(f"found no call in the log of this {QEMU}, whose format may be new")
        output.seek(0)
        return executed, output.read()
