"""The bot protocol on standard input and output."""

import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import BinaryIO

from game.build.runtime import node_command
from game.engine.protocol import LONGEST_REQUEST, answer
from game.errors import CommandError

LONGEST_READ = 4 * (LONGEST_REQUEST + 2)  # enough bytes for too many characters, however wide they are


def read_lines(stream: BinaryIO) -> Iterator[str]:
    """Yields only the start of an overlong line, and never holds the rest."""
    while line := stream.readline(LONGEST_READ):
        yield line.decode("utf-8-sig", errors="replace").rstrip("\r\n")
        while line and not line.endswith(b"\n"):
            line = stream.readline(LONGEST_READ)


@contextmanager
def pyodide_engine() -> Iterator[Callable[[str], str]]:
    command = node_command("engine.mjs")
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    ) as process:

        def read() -> str:
            assert process.stdout
            if line := process.stdout.readline():
                return line.rstrip("\n")
            raise CommandError("Pyodide stopped. Its own message is above.")

        def ask(line: str) -> str:
            print(json.dumps(line), file=process.stdin, flush=True)
            return read()

        read()
        yield ask


def run_engine(in_pyodide: bool) -> None:
    with pyodide_engine() if in_pyodide else nullcontext(answer) as ask:
        for line in read_lines(sys.stdin.buffer):
            print(ask(line), flush=True)


if __name__ == "__main__":  # how a match starts a built-in player
    run_engine("--pyodide" in sys.argv)
