"""Each step of the ladder against the one below, the steps at larger tables, and a grade on solved positions.

python -m benchmarks.strength --help. For other games, use `dots-and-boxes match` or `tournament`.
"""

import argparse
import json
from contextlib import closing
from itertools import pairwise
from pathlib import Path
from random import Random

from benchmarks.positions import solved_position
from game.cli.engine import pyodide_engine
from game.cli.match.games import Match, in_order, interval, results_of
from game.cli.match.players import player_named
from game.rules.board import DEFAULT_SIZES
from game.rules.ladder import BOOK_SIZE, TOP_STEP
from game.tournament.ratings import Scores, fit

RESULTS = Path(__file__).with_name("ladder.json")
SIZES = ("4x4", "5x5")
NEIGHBOURS_GAMES = {6: 300, 7: 200, 8: 200, 9: 100, TOP_STEP: 40}
LOWEST = 100  # the rating of step 1
Results = dict[str, tuple[float, int]]  # "SIZE PLAYERS STEP OPPONENT": the step's points, and the games
# At a larger table, the steps between these are not measurably different from a neighbour.
STEPS_FOR_MORE_PLAYERS = (1, 2, 4, 10)


def games_wanted(step: int, size: str) -> int:
    if (step, size) == (TOP_STEP, BOOK_SIZE):
        return 100  # the book makes these quick
    return NEIGHBOURS_GAMES.get(step, 300)


def saved_results() -> Results:
    return json.loads(RESULTS.read_text()) if RESULTS.exists() else {}


def played(size: str, players: int, step: int, opponent: int, games: int, chosen: argparse.Namespace) -> str:
    """Saves each game as it ends. Only the top step depends on speed, so it alone runs in Pyodide."""
    key = f"{size} {players} {step} {opponent}"
    points, done = (0, 0) if chosen.again else saved_results().get(key, (0, 0))
    one, other = (player_named(f"bot:{each}", in_pyodide=each == TOP_STEP) for each in (step, opponent))
    match = Match(one, other, size, players, chosen.games or games, jobs=chosen.jobs, played=done)
    with closing(results_of(match)) as results:
        for result in in_order(results, done):
            if result.number != done:  # after Ctrl-C; the next run plays it again
                continue
            if result.forfeit:
                raise SystemExit(f"{key}: game {done + 1} measures nothing, as {result.forfeit}")
            points, done = round(points + result.points, 4), done + 1
            rows = sorted((saved_results() | {key: (points, done)}).items())
            lines = (f"{json.dumps(name)}: {json.dumps(each)}" for name, each in rows)
            RESULTS.write_text("{\n" + ",\n".join(lines) + "\n}\n")
    low, high = interval(points, done)
    return f"{size}, step {step} against {opponent}: {points / done:.0%} ({low:.0%} to {high:.0%}) in {done} games"


def ladder_ratings(results: Results) -> tuple[int, ...]:
    """To the nearest ten, from both boards together."""
    scores: Scores = {}
    for key, (points, games) in results.items():
        players, step, opponent = map(int, key.split()[1:])
        if players == 2:
            earlier = scores.get((step, opponent), (0, 0))
            scores[step, opponent] = earlier[0] + points, earlier[1] + games
    fitted = fit(scores, draws=0.01)  # a whole one would shorten each step a little, and that adds up
    if 1 not in fitted:
        return ()
    return tuple(LOWEST + 10 * round((each.value - fitted[1].value) / 10) for each in fitted.values())


def ladder(chosen: argparse.Namespace) -> None:
    for step in chosen.steps:
        for size in chosen.sizes:
            print(played(size, 2, step, step - 1, games_wanted(step, size), chosen), flush=True)
    print("Ratings:", ladder_ratings(saved_results()) or "none, until games link each step to step 1")


def tables(chosen: argparse.Namespace) -> None:
    for players in (3, 4):
        print(f"At a table of {players}, where par is {1 / players:.0%}")
        for lower, higher in pairwise(STEPS_FOR_MORE_PLAYERS):
            if higher in chosen.steps:
                games = 60 if higher == TOP_STEP else 120
                print(played(DEFAULT_SIZES[players], players, higher, lower, games, chosen), flush=True)


def grade(chosen: argparse.Namespace) -> None:
    rng, kept = Random(chosen.seed), 0
    with pyodide_engine() as ask:
        for seed in range(chosen.positions):
            game, keeping = solved_position(chosen.size, chosen.depth, rng)
            request = {"size": game.size, "moves": game.moves, "bot": chosen.step, "seed": seed}
            kept += json.loads(ask(json.dumps(request)))["move"] in keeping
    print(
        f"Step {chosen.step} keeps the result in {kept} of {chosen.positions} positions of depth {chosen.depth}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    for run, does in (
        (ladder, "each step against the one below, and the ratings"),
        (tables, "the steps offered to three and four"),
    ):
        command = commands.add_parser(run.__name__, help=f"{does}; plays what {RESULTS.name} lacks")
        steps = range(2, TOP_STEP + 1)
        command.add_argument("--steps", type=int, nargs="+", choices=steps, default=steps, metavar="STEP")
        command.add_argument(
            "--games", type=int, help="of each step on each board, instead of the usual number"
        )
        command.add_argument("--again", action="store_true", help="forget these steps' saved games")
        if run is ladder:
            command.add_argument("--sizes", nargs="+", choices=SIZES, default=SIZES)
        command.add_argument("--jobs", type=int, default=1, help="games at once")
        command.set_defaults(run=run)
    command = commands.add_parser("grade", help="how often a step keeps the result, in Pyodide")
    command.add_argument("--step", type=int, default=TOP_STEP)
    command.add_argument("--size", default="4x4")
    command.add_argument("--positions", type=int, default=60)
    command.add_argument("--depth", type=int, default=11, help="of a position: its free lines less its boxes")
    command.add_argument("--seed", type=int, default=1)
    command.set_defaults(run=grade)
    chosen = parser.parse_args()
    chosen.run(chosen)


if __name__ == "__main__":
    main()
