"""The share of hints that give a true reason, on solved positions. python -m benchmarks.hints --help"""

import argparse
import json
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

from benchmarks.positions import add_positions, positions
from game.app.coach.hints import HINT_LIMIT
from game.bots.options import result_of
from game.cli.engine import pyodide_engine
from game.engine.protocol import answer

# These only say what the line does, or that nothing hangs on it.
NO_IDEA = {
    "take",
    "double_cross",
    "decline",
    "safe",
    "sacrifice",
    "longer",
    "last_chain",
    "early",
    "any_safe",
}
COLUMNS = ("proven", "estimated", "untrue", "none")


def grade(reason: dict[str, Any], margins: dict[str, int]) -> str:
    """A reason is untrue if its line spoils the result, or if the line that it warns of is no worse."""
    if reason["kind"] in NO_IDEA:
        return "none"
    margin = margins[reason["line"]]
    if result_of(margin) < result_of(max(margins.values())):
        return "untrue"
    if "instead" in reason and margins[reason["instead"]["line"]] >= margin:
        return "untrue"
    return "proven" if reason["proven"] else "estimated"


def measure(ask: Callable[[str], str], rows: list[dict[str, Any]], limit: dict[str, float]) -> None:
    bands: dict[str, Counter[str]] = defaultdict(Counter)
    kinds, times = Counter[str](), []
    for seed, row in enumerate(rows):
        request = {"coach": "advice", "size": row["size"], "moves": row["moves"], "seed": seed} | limit
        started = time.perf_counter()
        reason = json.loads(ask(json.dumps(request)))["reason"]
        times.append(time.perf_counter() - started)
        bands[row["band"]][grade(reason, row["margins"])] += 1
        kinds[reason["kind"]] += 1
    total = sum(bands.values(), Counter[str]())
    print(f"{'':16}", *(f"{column:>10}" for column in COLUMNS))
    for band, counts in [*bands.items(), ("all", total)]:
        print(f"{band:16}", *(f"{counts[column]:10}" for column in COLUMNS))
    print(", ".join(f"{kind} {count}" for kind, count in kinds.most_common()))
    true, untrue = (total["proven"] + total["estimated"]) / len(rows), total["untrue"] / len(rows)
    print(f"Of {len(rows)} hints, {true:.1%} have a true reason, and {untrue:.1%} an untrue one")
    print(f"The median hint took {sorted(times)[len(times) // 2]:.2f} s, and the slowest {max(times):.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_positions(parser, depths=[6, 10])
    parser.add_argument("--seconds", type=float, default=HINT_LIMIT.seconds)
    parser.add_argument("--native", action="store_true", help="run in this Python, not in Pyodide")
    chosen = parser.parse_args()
    rows = positions(chosen)
    with nullcontext(answer) if chosen.native else pyodide_engine() as ask:
        ask('{"coach":"chains","size":"2x2"}')  # loading the coach is no part of a hint's time
        measure(ask, rows, {"nodes": HINT_LIMIT.nodes or 0, "seconds": chosen.seconds})


if __name__ == "__main__":
    main()
