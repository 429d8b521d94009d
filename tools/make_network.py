"""Rebuilds the weights of Hard's network, from proofs and self-play. python -m tools.make_network

It needs a C++20 compiler, 4 GB of memory, and about 45 minutes on two cores with AVX-512 BF16; longer without. A run
that was stopped skips the stages that it had finished. The positions are seeded, but rounding differs between
processors, so another machine gives other weights.
"""

import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from game.bots.network import FILE, SIZE
from game.build.sources import PACKAGE
from tools.native import Program


class Generation(NamedTuple):
    """The last one's network labels new positions, while it also learns from the old ones."""

    proofs: dict[int, int]  # how many positions of each depth
    games: int
    steps: int
    rates: tuple[float, float]


GENERATIONS = [
    Generation({8: 100_000, 10: 30_000}, 0, 0, (0, 0)),
    Generation({10: 120_000, 11: 120_000, 12: 8_000}, 0, 3_000, (0.012, 0.003)),
    Generation({11: 30_000, 12: 25_000}, 15_000, 10_000, (0.005, 0.003)),
    Generation({11: 40_000, 12: 25_000, 13: 4_000}, 24_000, 19_000, (0.003, 0.0025)),
    Generation({11: 40_000, 12: 25_000, 13: 6_000}, 30_000, 23_000, (0.0025, 0.002)),
    Generation({11: 40_000, 12: 25_000, 13: 6_000}, 30_000, 23_000, (0.002, 0.0012)),
    Generation({}, 0, 26_000, (0.0012, 0.00001)),
]
TABLE_BITS = 27
RECENT = 3  # generations whose self-play is still worth learning from. A proof always is.


def make_network(program: Program, generations: list[Generation], table_bits: int) -> bytes:
    weights, proven, played = "-", list[str](), list[str]()
    with ThreadPoolExecutor() as pool:
        for number, (proofs, games, steps, rates) in enumerate(generations):
            words = weights, steps, *rates, *proven, *played[-RECENT:]
            training = pool.submit(program.make, f"weights-{number}", "train", *words) if steps else None
            if proofs:
                counts = [each for pair in proofs.items() for each in pair]
                proven.append(
                    program.make(f"proven-{number}", "prove", weights, number, table_bits, *counts).name
                )
            if games:
                played.append(program.make(f"played-{number}", "self-play", weights, number, games).name)
            weights = training.result().name if training else weights
    return (program.folder / weights).read_bytes()[:SIZE]


if __name__ == "__main__":
    work = Program(Path("build/network"))
    (PACKAGE / FILE).write_bytes(make_network(work, GENERATIONS, TABLE_BITS))
    shutil.rmtree(work.folder)
