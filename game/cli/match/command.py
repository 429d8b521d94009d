"""The `match` command: its arguments, and what it prints and saves."""

import argparse
import sys
from contextlib import closing, nullcontext
from pathlib import Path

from game.cli.match.games import Match, in_order, results_of, summary
from game.cli.match.options import add_options, empty_game
from game.cli.match.players import KINDS, player_named
from game.cli.match.saving import RecordFiles, has_content, record_of
from game.cli.match.terminal import clear_progress, say, show_progress


def add_arguments(command: argparse.ArgumentParser) -> None:
    command.description = f"Plays A against B, rotating the seats, and prints A's score. A player is {KINDS}."
    add = command.add_argument
    add("player", metavar="A")
    add("opponent", metavar="B")
    add("--players", type=int, default=2, metavar="N", help="B takes every seat but A's (default: 2)")
    add_options(command, 100, "in all")
    command.set_defaults(run=_run)


def _run(chosen: argparse.Namespace) -> None:
    size = empty_game(chosen, chosen.players).size
    player, opponent = (player_named(name, chosen.pyodide) for name in (chosen.player, chosen.opponent))
    match = Match(
        player, opponent, size, chosen.players, chosen.games, chosen.seconds, chosen.seed, chosen.jobs
    )
    run_match(match, chosen.save)


def run_match(match: Match, save: Path | None = None) -> None:
    """Each game is saved as it ends, and a match that is interrupted still prints its score."""
    opponents = match.opponent.name if match.players == 2 else f"{match.players - 1} of {match.opponent.name}"
    say(f"{match.player.name} against {opponents} on {match.size}, seed {match.seed}")
    if save and has_content(save):
        print(f"These games will replace what is in {save}.", file=sys.stderr)
    points: list[float] = []
    try:
        with (
            closing(RecordFiles(save)) if save else nullcontext() as files,
            closing(results_of(match)) as games,
        ):
            show_progress(0, match.games)
            for result in in_order(games):
                points.append(result.points)
                names = [match.opponent.name] * match.players
                names[result.seat] = match.player.name
                if files:
                    files.add(record_of(result, names))
                if result.forfeit:
                    say(f"Game {result.number + 1}: {result.loss(names)}")
                show_progress(len(points), match.games, f", {sum(points) / len(points):.0%} so far")
    finally:
        clear_progress()
        if points:
            say(summary(points))
