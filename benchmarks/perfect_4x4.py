"""How often a step throws away a draw or a win on 4x4, against perfect play. python -m benchmarks.perfect_4x4

The first run solves the board, as tools/make_book_4x4.py does.
"""

import argparse
import json
from collections.abc import Callable
from random import Random
from subprocess import PIPE, Popen

from game import Game
from game.bots.budget import Budget
from game.bots.options import Option, lead_of, solver_for
from game.cli.engine import pyodide_engine
from game.rules.board import each_line
from game.rules.ladder import TOP_STEP
from tools.make_book_4x4 import solved_4x4

KEPT_LINES = 15  # the native solution reaches this far, and from there the search is quick


def results(game: Game, native: Popen[str]) -> dict[str, int]:
    """What each line leads to for the mover: 1, 0 or -1."""
    board, lead = game.board, lead_of(game.position)
    drawn, solver = board.all_lines ^ game.free, solver_for(Budget(3600))
    solver.search.is_capped = False

    def result(line: int) -> int:
        if drawn.bit_count() >= KEPT_LINES:
            option = Option(solver, board, game.free, line)
            return option.reaches(1 - lead) + option.reaches(-lead) - 1
        assert native.stdout
        print(drawn | 1 << line, file=native.stdin, flush=True)
        value, closed = int(native.stdout.readline()), len(board.closes(game.free, line))
        margin = lead + (closed + value if closed else -value)
        return (margin > 0) - (margin < 0)

    return {board.line_names[line]: result(line) for line in each_line(game.free)}


def first_mistake(number: int, step: int, ask: Callable[[str], str], native: Popen[str]) -> str | None:
    """Plays one game. The opponent picks at random among the lines that keep its result."""
    game, rng = Game("4x4"), Random(number)
    while not game.is_over:
        after = results(game, native)
        keeping = [line for line in after if after[line] == max(after.values())]
        move = rng.choice(keeping)
        if game.turn == number % 2:
            request = {"size": game.size, "moves": game.moves, "bot": step, "seed": rng.getrandbits(30)}
            move = json.loads(ask(json.dumps(request)))["move"]
            if move not in keeping:
                return " ".join([*game.moves, move])
        game = game.play(move)
    return None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--step", type=int, default=TOP_STEP)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--first", type=int, default=0, help="the first game's number, which is its seed")
    chosen, program, thrown = parser.parse_args(), solved_4x4(), 0
    command = [str(program.path), "look-up-4x4", str(program.folder / "values")]
    with Popen(command, stdin=PIPE, stdout=PIPE, text=True) as native, pyodide_engine() as ask:
        for number in range(chosen.first, chosen.first + chosen.games):
            if moves := first_mistake(number, chosen.step, ask, native):
                thrown += 1
                print(f"Game {number} was thrown away by the last of {moves}", flush=True)
    print(f"Step {chosen.step} threw away {thrown} of {chosen.games} games")


if __name__ == "__main__":
    main()
