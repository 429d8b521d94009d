"""The options that `match` and `tournament` share."""

import argparse
import os
from collections.abc import Callable
from pathlib import Path
from random import Random

from game.bots.budget import checked_budget
from game.errors import CommandError
from game.rules.errors import parse_int, whole_number
from game.rules.game import Game

MOST_GAMES, MOST_JOBS, USUAL_JOBS = 100_000, 64, 4


def _count(most: int) -> Callable[[str], int]:
    def checked(text: str) -> int:
        try:
            return whole_number("it", parse_int(text), 1, most)
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return checked


def add_options(command: argparse.ArgumentParser, games: int, counted: str) -> None:
    add = command.add_argument
    add("--size", default="4x4", metavar="S", help="columns x rows of boxes (default: 4x4)")
    add("--games", type=_count(MOST_GAMES), default=games, metavar="N", help=f"{counted} (default: {games})")
    thinking = "to think; after 2T+1 a player loses (default: 1)"
    add("--seconds", type=float, default=1, metavar="T", help=thinking)
    seed = "repeats the games, unless a player stops by the clock"
    add("--seed", type=int, default=Random().randrange(10**6), metavar="N", help=seed)
    jobs, at_once = min(os.cpu_count() or 1, USUAL_JOBS), "games at once (default: one a core, up to 4)"
    add("--jobs", type=_count(MOST_JOBS), default=jobs, metavar="N", help=at_once)
    add("--save", type=Path, metavar="FILE", help="write the games there, as records")
    add("--pyodide", action="store_true", help="run the built-in bots in Pyodide, at a browser's speed")


def empty_game(chosen: argparse.Namespace, players: int = 2) -> Game:
    """Checks the options that argparse cannot."""
    try:
        checked_budget(chosen.seconds, None)
        return Game(chosen.size, players)
    except ValueError as error:
        raise CommandError(str(error)) from None
