"""Builds llama.cpp with a64k, and runs its programs: natively on AArch64, and else under QEMU."""

from __future__ import annotations

import platform
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from model import ModelError, emulator
from model.cores import Core

NATIVE = platform.machine() in ("aarch64", "arm64")

# ggml picks its kernels when it is compiled. libllama and the programs do not depend on that, so
# they are built once, and each further variant is only ggml's libraries.
ARCHITECTURES = {"neon": "armv8.2-a+fp16+dotprod", "sve": "armv8.4-a+fp16+dotprod+i8mm+sve"}
CROSS_OPTIONS = [
    "-DCMAKE_SYSTEM_NAME=Linux",
    "-DCMAKE_SYSTEM_PROCESSOR=aarch64",
    "-DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc",
    "-DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++",
]


class Machine(NamedTuple):
    name: str
    core: Core | None  # that QEMU stands in for
    variant: str


def variants_for(core: Core) -> list[str]:
    return ["neon", "sve"] if core.sve_pipes else ["neon"]


def _run_quietly(command: list[str]) -> None:
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if done.returncode:
        raise ModelError(f"{' '.join(command)} failed:\n{done.stdout[-6000:]}")


class Workshop:
    def __init__(self, checkout: Path, work: Path) -> None:
        self.checkout = checkout
        self.work = work
        self._configured: set[str] = set()

    def _build(self, variant: str, target: str) -> Path:
        directory = self.work / variant
        if variant not in self._configured:
            options = ["-GNinja", "-DCMAKE_BUILD_TYPE=Release", f"-DLLAMA_CPP={self.checkout}"]
            if variant != "native":
                options += ["-DGGML_NATIVE=OFF", f"-DGGML_CPU_ARM_ARCH={ARCHITECTURES[variant]}"]
            options += [] if NATIVE else CROSS_OPTIONS
            _run_quietly(["cmake", f"-S{Path(__file__).parent}", f"-B{directory}", *options])
            self._configured.add(variant)
        if not any((directory / "bin").glob(f"*{target}*")):
            print(f"Building {target} in {directory}, which takes some minutes", file=sys.stderr)
        _run_quietly(["cmake", "--build", str(directory), "--target", target])
        return directory / "bin"

    def command(self, program: str, variant: str, **environment: object) -> list[str]:
        """Builds a program. For a variant other than "native", this is what follows QEMU."""
        if variant == "native":
            settings = [f"{name}={value}" for name, value in environment.items()]
            return ["env", *settings, str(self._build(variant, program) / program)]
        path = self._build("neon", program) / program
        # Threads that spin would starve each other, and lazy binding would be modelled.
        environment.update(
            LD_LIBRARY_PATH=self._build(variant, "ggml"), OMP_WAIT_POLICY="passive", LD_BIND_NOW=1
        )
        return ["-E", ",".join(f"{name}={value}" for name, value in environment.items()), str(path)]


def machines(cores: list[Core]) -> list[Machine]:
    """This one if it is AArch64, and else each core with the most specialised build it can run."""
    if NATIVE:
        return [Machine("this machine", None, "native")]
    return [Machine(core.name, core, variants_for(core)[-1]) for core in cores]


def execute(core: Core | None, command: list[str]) -> subprocess.CompletedProcess[str]:
    if core:
        return emulator.run(core, command)
    return subprocess.run(command, stdout=subprocess.PIPE, text=True)


def output_of(core: Core | None, command: list[str]) -> str:
    done = execute(core, command)
    if done.returncode:
        raise ModelError(f"llama.cpp stopped with status {done.returncode}")
    return done.stdout
