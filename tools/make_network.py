"""Rebuilds the weights of Hard's network: from proven positions, then by self-play. python -m tools.make_network

It needs a C++20 compiler, 9 GB of memory, and about 45 minutes on two cores. A run that was stopped skips the stages
that it had finished. The positions are seeded, but rounding differs between processors, so another machine gives other
weights.
"""

import shutil
from pathlib import Path

from game.bots.network import FILE
from game.build.sources import PACKAGE
from tools.native import Program

TABLE_BITS, STEPS, SELF_PLAY_STEPS = 30, 32_000, 2_500
# Columns, rows, the depth from which positions are solved, games, and ways on from there in each.
GAMES = [
    *[(4, 4, 10, 10_000, 2), (5, 5, 10, 10_000, 2), (6, 6, 10, 5_000, 2)],
    *[(4, 4, 12, 3_000, 3), (5, 5, 12, 2_000, 3), (6, 6, 12, 800, 3)],
    *[(4, 4, 14, 1_000, 4), (5, 5, 14, 300, 4), (4, 4, 16, 300, 6)],
    *[(4, 4, 11, 12_000, 2), (5, 5, 9, 30_000, 1), (5, 5, 11, 12_000, 2)],
    *[(6, 6, 11, 8_000, 2), (5, 5, 13, 1_200, 3)],
]


def make_network(
    program: Program,
    games: list[tuple[int, int, int, int, int]],
    steps: int,
    self_play_steps: int,
    table_bits: int,
) -> bytes:
    program.make("labels", "label", "unfinished", table_bits, *[count for batch in games for count in batch])
    program.make("fitted", "train", "unfinished", steps, "labels")
    return program.make("weights", "self-play", "fitted", "unfinished", self_play_steps).read_bytes()


if __name__ == "__main__":
    work = Program(Path("build/network"))
    (PACKAGE / FILE).write_bytes(make_network(work, GAMES, STEPS, SELF_PLAY_STEPS, TABLE_BITS))
    shutil.rmtree(work.folder)
