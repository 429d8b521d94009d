"""How often the Nimstring value is found in time, after random safe lines. python -m benchmarks.nimstring --help"""

import argparse
import json
from contextlib import nullcontext
from random import Random

from game import Game
from game.cli.engine import pyodide_engine
from game.engine import requests
from game.engine.protocol import answer
from game.rules.chains import safe_lines


def after_safe_lines(size: str, count: int, rng: Random) -> Game:
    """Starts again if the safe lines run out first."""
    game = Game(size)
    while len(game.moves) < count:
        safe = safe_lines(game.board, game.free)
        game = Game(size, moves=[*game.moves, game.board.line_names[rng.choice(safe)]] if safe else [])
    return game


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", default="5x5")
    parser.add_argument("--lines", nargs="+", type=int, default=[24, 22, 20, 18, 16], help="safe lines drawn")
    parser.add_argument("--positions", type=int, default=50, help="for each number of lines")
    parser.add_argument("--seconds", type=float, default=1)
    parser.add_argument("--native", action="store_true", help="run in this Python, not in Pyodide")
    chosen = parser.parse_args()
    with nullcontext(answer) if chosen.native else pyodide_engine() as ask:
        ask('{"coach":"chains","size":"2x2"}')  # loading the coach is no part of the time
        for count in chosen.lines:
            rng, found, complete = Random(count), 0, 0
            for _ in range(chosen.positions):
                request = requests.nimstring(after_safe_lines(chosen.size, count, rng), chosen.seconds)
                # A limit on work makes it start with nothing remembered.
                reply = json.loads(ask(json.dumps({**request, "nodes": 10**8})))
                found += reply["value"] is not None
                complete += reply["complete"]
            print(
                f"After {count} lines: {found} values of {chosen.positions}, {complete} with every move to zero"
            )


if __name__ == "__main__":
    main()
