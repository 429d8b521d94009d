"""Solved positions for the benchmarks: made from a seed, or read from a file."""

import argparse
import json
from itertools import product
from pathlib import Path
from random import Random
from typing import Any

from game import Game, analyse
from game.bots.budget import Budget
from game.bots.options import Option, lead_of, solver_for
from game.bots.simple import medium_line
from game.bots.two_player import depth_of
from game.rules.board import each_line

Row = dict[str, Any]


def solved_position(size: str, depth: int, rng: Random) -> tuple[Game, set[str]]:
    """A quiet position, and the moves that keep its result: some, but no more than a third."""
    while True:
        game = Game(size)
        while depth_of(game) > depth or game.run:
            game = game.play(game.board.line_names[medium_line(game.board, game.free, rng)])
        solver, lead = solver_for(Budget(3600, 10**8)), lead_of(game.position)
        solver.search.is_capped = False
        options = [Option(solver, game.board, game.free, line) for line in each_line(game.free)]
        keeping = [each for each in options if each.reaches(1 - lead)]
        keeping = keeping or [each for each in options if each.reaches(-lead)]
        if 0 < 3 * len(keeping) <= len(options):
            return game, {game.board.line_names[option.line] for option in keeping}


def _solved(size: str, depth: int, rng: Random) -> Row:
    game, _keeping = solved_position(size, depth, rng)
    margins = analyse(game, seconds=60, nodes=10**8).margins
    assert len(margins) == len(game.legal_moves), "too deep to prove every line"
    return {"size": size, "moves": game.moves, "margins": margins, "band": f"{size}, depth {depth}"}


def add_positions(parser: argparse.ArgumentParser, depths: list[int]) -> None:
    parser.add_argument("--sizes", nargs="+", default=["4x4", "5x5"])
    parser.add_argument("--depths", nargs="+", type=int, default=depths, help="free lines less boxes")
    parser.add_argument("--positions", type=int, default=25, help="of each size and depth")
    does = "solved positions to use instead: JSON lines with a band, size, moves, and margins for every line"
    parser.add_argument("--file", type=Path, help=does)


def positions(chosen: argparse.Namespace) -> list[Row]:
    if chosen.file:
        return [json.loads(line) for line in chosen.file.read_bytes().splitlines() if line.strip()]
    rng, wanted = Random(1), product(chosen.sizes, chosen.depths, range(chosen.positions))
    return [_solved(size, depth, rng) for size, depth, _n in wanted]
