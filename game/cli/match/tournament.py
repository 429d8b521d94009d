"""The `tournament` command: its arguments, and what it prints and saves."""

import argparse
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing
from math import comb
from pathlib import Path
from typing import BinaryIO, TypeVar

from game.cli.match.entrants import entrants, seat_names
from game.cli.match.games import in_order
from game.cli.match.league import League
from game.cli.match.options import MOST_GAMES, add_options, empty_game
from game.cli.match.players import KINDS
from game.cli.match.saving import RecordFiles, copy_aside, has_content, record_of, to_append
from game.cli.match.table import Table
from game.cli.match.terminal import clear_progress, say, show_progress
from game.errors import CommandError

MOST_PLAYERS = 200

T = TypeVar("T")


def add_arguments(command: argparse.ArgumentParser) -> None:
    command.description = (
        f"Plays a round robin, and prints standings with ratings. A player is {KINDS}; "
        "or a .py file that defines move, or a folder of them."
    )
    command.add_argument("players", nargs="+", metavar="PLAYER")
    add_options(command, 10, "for each pair")
    command.add_argument("--csv", type=Path, metavar="FILE", help="write the standings there")
    command.set_defaults(run=_run)


def _run(chosen: argparse.Namespace) -> None:
    empty = empty_game(chosen)
    players, skipped = entrants(chosen.players, chosen.pyodide, chosen.seconds)
    if not 2 <= len(players) <= MOST_PLAYERS:
        cause = f"A tournament takes 2 to {MOST_PLAYERS} players, and this has {len(players)}."
        raise CommandError("\n  ".join([cause, *skipped]))
    if (total := comb(len(players), 2) * chosen.games) > MOST_GAMES:
        raise CommandError(
            f"That makes {total} games, and the limit is {MOST_GAMES}. --games is for each pair."
        )
    league = League(players, empty, chosen.games, chosen.seconds, chosen.seed, chosen.jobs)
    with ExitStack() as stack:
        stack.callback(clear_progress)
        sheet, files = _open(chosen.csv, chosen.save, stack)
        say(f"{len(players)} players on {empty.size}, {total} game{'s' * (total > 1)}, seed {chosen.seed}")
        for sentence in skipped:
            say(sentence)
        list(_counted(stack.enter_context(closing(league.try_out())), len(players), " players tried"))
        for player, reason in sorted(league.broken.items()):
            say(f"{players[player].name} loses every game, as {reason}")
        for path in (chosen.csv, chosen.save):
            if path and has_content(path):
                say(f"What was in {path} is kept in {copy_aside(path)}")
        try:
            _play(league, total, files)
        finally:
            if league.pairings:
                _report(Table(league), sheet, chosen.csv)


def _open(
    csv: Path | None, save: Path | None, stack: ExitStack
) -> tuple[BinaryIO | None, RecordFiles | None]:
    """Before any game, and changing nothing in them yet."""
    if csv and save and csv.resolve() == save.resolve():
        raise CommandError("--csv and --save need a file each.")
    return (
        stack.enter_context(to_append(csv)) if csv else None,
        stack.enter_context(closing(RecordFiles(save))) if save else None,
    )


def _counted(things: Generator[T], total: int, note: str) -> Iterator[T]:
    show_progress(0, total, note)
    for done, each in enumerate(things, 1):
        show_progress(done, total, note)
        yield each


def _play(league: League, total: int, files: RecordFiles | None) -> None:
    names, done = seat_names(league.players), 0
    try:
        with closing(league.play()) as results:
            for result in in_order(_counted(results, total, " games")):
                league.note(result)
                done += 1
                if files and not league.is_void(result):
                    files.add(record_of(result, [names[player] for player in league.seats(result)]))
    except KeyboardInterrupt:
        say(f"Stopped after {done} of {total} games, so some may have played more than others.")
        raise


def _report(table: Table, sheet: BinaryIO | None, path: Path | None) -> None:
    """A full disk does not lose the table, nor a closed terminal the file."""
    try:
        if sheet and path:
            if path.is_file():  # and not a pipe
                sheet.truncate(0)
            sheet.write(table.csv().encode())
            sheet.flush()
    finally:
        say("\n".join([*table.forfeits(), "", table.text()]))
