"""Rebuilds Hard's 4x4 opening book from a full solution of the board. python -m tools.make_book_4x4

It needs a C++20 compiler, 14 GB of memory and about 5 minutes. The solution, of 3.7 GB, stays in build/4x4.
"""

from itertools import pairwise
from pathlib import Path

from game.bots.book_4x4 import FILE, KEY_BYTES, canonical, key_of
from game.build.sources import PACKAGE
from tools.native import Program

LEAST_GAIN = 1.5e-5  # of a position that is worth its bytes; see tools/native/book_4x4.hpp


def solved_4x4() -> Program:
    """The native program, with the file "values" in its folder."""
    program = Program(Path("build/4x4"), ("-O3", "-march=native"))
    program.make("values", "solve-4x4")
    return program


def packed(rows: str) -> bytes:
    positions = (map(int, row.split()) for row in rows.splitlines())
    keys = sorted({key_of(canonical(drawn), lead, bool(wins)) for drawn, lead, wins in positions})
    gaps = b"".join((key - last).to_bytes(KEY_BYTES, "little") for last, key in pairwise([0, *keys]))
    return b"".join(gaps[at::KEY_BYTES] for at in range(KEY_BYTES))


if __name__ == "__main__":
    work = solved_4x4()
    work.run("book-4x4", "values", "chosen", LEAST_GAIN)
    (PACKAGE / FILE).write_bytes(packed((work.folder / "chosen").read_text()))
