"""The solver and the trainer, in C++20. Only what they work out ships."""

import os
import subprocess
from pathlib import Path

FAST = ("-O3", "-march=native", "-ffast-math")


class Program:
    def __init__(self, folder: Path, flags: tuple[str, ...] = FAST) -> None:
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)
        source, compiler = Path(__file__).with_name("main.cpp"), os.environ.get("CXX", "c++")
        self.path = (folder / "native").resolve()
        subprocess.run(
            [compiler, *flags, "-std=c++20", "-Wno-psabi", "-pthread", source, "-o", self.path], check=True
        )

    def run(self, *words: object) -> None:
        subprocess.run([self.path, *map(str, words)], cwd=self.folder, check=True)

    def make(self, result: str, command: str, *words: object) -> Path:
        """Runs a command whose first argument is the file that it writes, unless an earlier run left that."""
        path = self.folder / result
        if not path.exists():
            self.run(command, f"{result}.unfinished", *words)
            (self.folder / f"{result}.unfinished").rename(path)
        return path
