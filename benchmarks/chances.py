"""How the lines that were given each chance really score, on solved positions. python -m benchmarks.chances --help"""

import argparse
import json
from collections import defaultdict
from statistics import mean

from benchmarks.positions import add_positions, positions
from game.bots.options import result_of
from game.cli.engine import pyodide_engine


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_positions(parser, depths=[11])
    parser.add_argument("--seconds", type=float, default=1)
    chosen = parser.parse_args()
    results = defaultdict[int, list[float]](list)
    with pyodide_engine() as ask:
        for row in positions(chosen):
            request = {"size": row["size"], "moves": row["moves"], "analyse": True, "seconds": chosen.seconds}
            reply = json.loads(ask(json.dumps(request)))
            for line in reply["estimates"]:
                if 0 < (chance := reply["chances"][line]) < 1:
                    results[int(10 * chance)].append(result_of(row["margins"][line]))
    for tenth, scores in sorted(results.items()):
        print(
            f"Given {10 * tenth} to {10 * tenth + 10}%: {len(scores)} lines, which score {mean(scores):.0%}"
        )


if __name__ == "__main__":
    main()
