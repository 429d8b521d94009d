"""The `match` command: its arguments, its progress bar and what it prints and saves."""

import argparse
import os
import sys
from collections.abc import Callable
from contextlib import closing, nullcontext
from pathlib import Path
from random import Random

from game.bots.budget import checked_budget
from game.cli.match.games import Match, Result, results_of, summary
from game.cli.match.players import KINDS, player_named
from game.cli.match.saving import RecordFiles
from game.errors import CommandError
from game.rules.errors import parse_int, whole_number
from game.rules.game import Game
from game.rules.record import LONGEST_NAME, Record, Seat

MOST_GAMES, MOST_JOBS, USUAL_JOBS = 100_000, 64, 4
BAR = 30


def _count(what: str, most: int) -> Callable[[str], int]:
    def checked(text: str) -> int:
        try:
            return whole_number(what, parse_int(text), 1, most)
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return checked


def add_arguments(command: argparse.ArgumentParser) -> None:
    command.description = f"Plays A against B, rotating the seats, and prints A's score. A player is {KINDS}."
    add = command.add_argument
    add("player", metavar="A")
    add("opponent", metavar="B")
    add("--size", default="4x4", metavar="S", help="columns x rows of boxes (default: 4x4)")
    add("--games", type=_count("it", MOST_GAMES), default=100, metavar="N", help="(default: 100)")
    add(
        "--seconds",
        type=float,
        default=1,
        metavar="T",
        help="to think; after 2T+1 a player loses (default: 1)",
    )
    add("--seed", type=int, metavar="N", help="repeats a match, unless a player stops by the clock")
    add("--players", type=int, default=2, metavar="N", help="B takes every seat but A's (default: 2)")
    add(
        "--jobs",
        type=_count("it", MOST_JOBS),
        metavar="N",
        help="games at once (default: one a core, up to 4)",
    )
    add("--save", type=Path, metavar="FILE", help="write the games there, as records")
    add("--pyodide", action="store_true", help="run the built-in bots in Pyodide, at a browser's speed")
    command.set_defaults(run=_run)


def _run(chosen: argparse.Namespace) -> None:
    try:
        size = Game(chosen.size, chosen.players).size
        checked_budget(chosen.seconds, None)
    except ValueError as error:
        raise CommandError(str(error)) from None
    player, opponent = (player_named(name, chosen.pyodide) for name in (chosen.player, chosen.opponent))
    seed = Random().randrange(10**6) if chosen.seed is None else chosen.seed
    jobs = chosen.jobs or min(os.cpu_count() or 1, USUAL_JOBS)
    run_match(
        Match(player, opponent, size, chosen.players, chosen.games, chosen.seconds, seed, jobs), chosen.save
    )


def run_match(match: Match, save: Path | None = None) -> None:
    """Each game is saved as it ends, and a match that is interrupted still prints its score."""
    opponents = match.opponent.name if match.players == 2 else f"{match.players - 1} of {match.opponent.name}"
    print(f"{match.player.name} against {opponents} on {match.size}, seed {match.seed}", flush=True)
    results: list[Result] = []
    points = 0.0
    with closing(RecordFiles(save)) if save else nullcontext() as files, closing(results_of(match)) as games:
        try:
            _show_progress(match, 0, 0)
            for result in games:
                results.append(result)
                points += result.points
                if result.forfeit:
                    _clear_progress()
                    print(f"Game {len(results)}: {_forfeit(match, result)}", flush=True)
                if files:
                    files.add(_record(match, result))
                _show_progress(match, len(results), points)
        finally:
            _clear_progress()
            if files and files.paths[1:]:
                print(
                    f"The games are too many for one file, so they are in {', '.join(map(str, files.paths))}"
                )
            if results:
                print(summary(results))


def _name(match: Match, result: Result, seat: int) -> str:
    return (match.player if seat == result.seat else match.opponent).name


def _forfeit(match: Match, result: Result) -> str:
    name = _name(match, result, result.game.turn)
    return f"{name} loses at move {len(result.game.moves) + 1}, as {result.forfeit}"


def _record(match: Match, result: Result) -> Record:
    game = result.game
    seats = [Seat.checked(_name(match, result, seat)[-LONGEST_NAME:]) for seat in range(game.players)]
    record = Record(game, tuple(seats))
    if not result.forfeit:
        return record
    record = record.with_tree(record.tree.with_comment(game.moves, _forfeit(match, result)))
    return record.forfeit(game.turn)


def _show_progress(match: Match, done: int, points: float) -> None:
    if sys.stderr.isatty():
        bar = "#" * (BAR * done // match.games)
        score = f", {points / done:.0%} so far" if done else ""
        print(f"\r[{bar:-<{BAR}}] {done}/{match.games}{score} ", end="", file=sys.stderr, flush=True)


def _clear_progress() -> None:
    if sys.stderr.isatty():
        print(f"\r{' ' * (BAR + 32)}\r", end="", file=sys.stderr, flush=True)
