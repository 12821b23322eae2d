"""What the benchmark's tests share. Meson names the build directory and the emulator."""

from __future__ import annotations

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[3]
BUILD = Path(os.environ["A64K_BUILD"])
RUNNER = os.environ.get("A64K_RUNNER", "").split()

Json = dict[str, Any]


class CommandTest(unittest.TestCase):
    command: tuple[str | Path, ...]

    def setUp(self) -> None:
        directory = tempfile.TemporaryDirectory()
        self.addCleanup(directory.cleanup)
        self.directory = Path(directory.name)

    def run_with(self, *arguments: str | Path, status: int = 0) -> subprocess.CompletedProcess[str]:
        done = subprocess.run([*self.command, *arguments], capture_output=True, text=True)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def results(self, *arguments: str | Path, status: int = 0) -> list[Json]:
        return json.loads(self.run_with("--json", *arguments, status=status).stdout)["results"]

    def expect_refusal(self, message: str, *arguments: str | Path) -> None:
        with self.subTest(arguments=arguments):
            done = self.run_with(*arguments, status=2)
            self.assertIn(message, done.stderr)
            self.assertNotIn("Traceback", done.stderr)
            self.assertEqual(done.stdout, "")

    def file_with(self, name: str, contents: bytes) -> Path:
        path = self.directory / name
        path.write_bytes(contents)
        return path
