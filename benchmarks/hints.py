"""The share of hints that give a true reason, on solved positions. python -m benchmarks.hints --help

Each line of the file is JSON: a "size", the "moves" so far, the mover's final lead after each line in "margins",
and, if you like, a "band" to group by.
"""

import argparse
import json
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from game.app.coach.hints import HINT_LIMIT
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


def sign(lead: int) -> int:
    return (lead > 0) - (lead < 0)


def grade(reason: dict[str, Any], margins: dict[str, int]) -> str:
    """A reason is untrue if its line spoils the result, or if the line that it warns of is no worse."""
    if reason["kind"] in NO_IDEA:
        return "none"
    margin = margins[reason["line"]]
    if sign(margin) < sign(max(margins.values())):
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
        bands[row.get("band", row["size"])][grade(reason, row["margins"])] += 1
        kinds[reason["kind"]] += 1
    total = sum(bands.values(), Counter[str]())
    print(f"{'':16}", *(f"{column:>10}" for column in COLUMNS))
    for band, counts in [*bands.items(), ("all", total)]:
        print(f"{band:16}", *(f"{counts[column]:10}" for column in COLUMNS))
    print(", ".join(f"{kind} {count}" for kind, count in kinds.most_common()))
    print(f"A true reason in {(total['proven'] + total['estimated']) / len(rows):.0%} of {len(rows)} hints")
    print(f"The median hint took {sorted(times)[len(times) // 2]:.2f} s, and the slowest {max(times):.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("positions", type=Path)
    parser.add_argument("--sizes", nargs="+", default=["4x4", "5x5"])
    parser.add_argument("--every", type=int, default=1, help="take only every Nth position")
    parser.add_argument("--seconds", type=float, default=HINT_LIMIT.seconds)
    parser.add_argument("--nodes", type=int, default=HINT_LIMIT.nodes)
    parser.add_argument("--native", action="store_true", help="run in this Python, not in Pyodide")
    chosen = parser.parse_args()
    rows = [json.loads(line) for line in chosen.positions.read_text(encoding="utf-8").splitlines()]
    with nullcontext(answer) if chosen.native else pyodide_engine() as ask:
        ask('{"coach":"chains","size":"2x2"}')  # loading the coach is no part of a hint's time
        limit = {"nodes": chosen.nodes, "seconds": chosen.seconds}
        measure(ask, [row for row in rows if row["size"] in chosen.sizes][:: chosen.every], limit)


if __name__ == "__main__":
    main()
