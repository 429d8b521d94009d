"""The ladder's round robin, the steps at larger tables, and a grade on solved positions.

python -m benchmarks.strength --help. For a single match, use `dots-and-boxes match`.
"""

import argparse
import json
from collections.abc import Iterator
from itertools import combinations, pairwise
from pathlib import Path
from random import Random

from benchmarks.ratings import Pairing, ratings
from game import Game
from game.bots.budget import Budget
from game.bots.options import Option, solver_for
from game.bots.simple import medium_line
from game.bots.two_player import depth_of
from game.cli.engine import pyodide_engine
from game.cli.match.games import Match, interval, results_of
from game.cli.match.players import player_named
from game.rules.board import DEFAULT_SIZES, each_line
from game.rules.ladder import BOOK_SIZE, TOP_STEP

RESULTS = Path(__file__).with_name("ladder.json")
SIZES = ("4x4", "5x5")
NEIGHBOURS_GAMES = {6: 300, 7: 200, 8: 200, 9: 100, TOP_STEP: 40}
Results = dict[str, tuple[float, int]]  # "SIZE PLAYERS STEP OPPONENT": the step's points, and the games
# At a larger table, the steps between these are not measurably different from a neighbour.
STEPS_FOR_MORE_PLAYERS = (1, 2, 4, 10)


def games_wanted(higher: int, lower: int, size: str) -> int:
    """Most go to neighbours, whose games say most. Hard is slow to play, so it meets only its neighbour."""
    if (higher, lower, size) == (TOP_STEP, TOP_STEP - 1, BOOK_SIZE):
        return 100  # the book makes these quick
    if higher == lower + 1:
        return NEIGHBOURS_GAMES.get(higher, 300)
    return 0 if higher == TOP_STEP else 4


def saved_results() -> Results:
    return json.loads(RESULTS.read_text()) if RESULTS.exists() else {}


def played(size: str, players: int, step: int, opponent: int, games: int, jobs: int) -> str:
    """Plays the games that are not saved yet. Only the top step depends on speed, so it runs in Pyodide."""
    key = f"{size} {players} {step} {opponent}"
    points, done = saved_results().get(key, (0, 0))
    if done < games:
        sides = [player_named(f"bot:{each}", in_pyodide=each == TOP_STEP) for each in (step, opponent)]
        match = Match(sides[0], sides[1], size, players, games - done, seed=1 + done, jobs=jobs)
        result = round(points + sum(result.points for result in results_of(match)), 2), games
        rows = [
            f"{json.dumps(name)}: {json.dumps(each)}"
            for name, each in (saved_results() | {key: result}).items()
        ]
        RESULTS.write_text("{\n" + ",\n".join(sorted(rows)) + "\n}\n")
    points, games = saved_results()[key]
    low, high = interval(points, games)
    return f"{size}, step {step} against {opponent}: {points / games:.0%} ({low:.0%} to {high:.0%}) in {games} games"


def pairings(results: Results) -> Iterator[Pairing]:
    for key, (points, games) in results.items():
        players, step, opponent = map(int, key.split()[1:])
        if players == 2:
            yield step, opponent, points, games


def ladder(chosen: argparse.Namespace) -> None:
    for lower, higher in sorted(combinations(range(1, chosen.up_to + 1), 2), key=max):
        for size in SIZES:
            if games := games_wanted(higher, lower, size):
                result = played(size, 2, higher, lower, games, chosen.jobs)
                if higher == lower + 1:
                    print(result, flush=True)
    print("Ratings:", ratings(pairings(saved_results())))


def tables(chosen: argparse.Namespace) -> None:
    for players in (3, 4):
        print(f"At a table of {players}, where par is {1 / players:.0%}")
        for lower, higher in pairwise(step for step in STEPS_FOR_MORE_PLAYERS if step <= chosen.up_to):
            games = 60 if higher == TOP_STEP else 120
            print(played(DEFAULT_SIZES[players], players, higher, lower, games, chosen.jobs), flush=True)


def solved_position(size: str, depth: int, rng: Random) -> tuple[Game, set[str]]:
    """A quiet position, and the moves that keep its result: some, but no more than a third."""
    while True:
        game = Game(size)
        while depth_of(game) > depth or game.run:
            game = game.play(game.board.line_names[medium_line(game.board, game.free, rng)])
        solver, lead = solver_for(Budget(3600, 10**8)), game.scores[game.turn] - game.scores[1 - game.turn]
        solver.search.is_capped = False
        options = [Option(solver, game.board, game.free, line) for line in each_line(game.free)]
        keeping = [each for each in options if each.reaches(1 - lead)]
        keeping = keeping or [each for each in options if each.reaches(-lead)]
        if 0 < 3 * len(keeping) <= len(options):
            return game, {game.board.line_names[option.line] for option in keeping}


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
        (ladder, "every step against every other"),
        (tables, "the steps offered to three and four"),
    ):
        command = commands.add_parser(run.__name__, help=f"{does}; plays what {RESULTS.name} lacks")
        command.add_argument("--up-to", type=int, default=TOP_STEP, metavar="STEP")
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
