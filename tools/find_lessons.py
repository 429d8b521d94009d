"""Prints positions that teach one idea cleanly, to choose a lesson's from. python -m tools.find_lessons --help"""

import argparse
from collections.abc import Callable, Iterator
from random import Random

from game.bots.budget import Budget
from game.bots.options import Solver, lead_of, solver_for
from game.coach.findings import Reason
from game.coach.puzzles import code_of
from game.rules.chains import find_chains, find_offers, safe_lines, take_all
from game.rules.position import Position
from tools.make_puzzles import is_puzzle, likeness
from tools.nimstring_ideas import NIMSTRING_IDEAS
from tools.themes import (
    casual_positions,
    depth_of,
    is_settled,
    narrowly_won,
    reason_of,
    theme_of,
    winning_lines,
)


def _long_chains_after(position: Position) -> int:
    chains = find_chains(position.board, take_all(position.board, position.free))
    return sum(len(chain.boxes) > 2 and not chain.is_loop for chain in chains)


def _makes_a_loop(reason: Reason) -> bool:
    return any(len(chain["lines"]) == len(chain["boxes"]) for chain in reason.get("chains", ()))


def _is_plain_count(_: Position, reason: Reason) -> bool:
    return bool(reason["kind"] == "count" and reason["instead"]["kind"] == "lost_count")


# For each idea: the theme of every winning line, and what else must hold of the position and the first one's reason.
IDEAS: dict[str, tuple[str, Callable[[Position, Reason], bool]]] = {
    "capture": ("capture", lambda position, reason: True),
    "safe": ("safe", lambda position, reason: True),
    "shortest": ("shortest", lambda position, reason: is_settled(position)),
    "hard-hearted": ("hard-hearted", lambda position, reason: is_settled(position)),
    "double-deal": ("double-deal", lambda position, reason: reason["kind"] == "take_then_deal"),
    "double-cross": ("double-deal", lambda position, reason: _long_chains_after(position) > 1),
    "half-hearted": ("double-deal", lambda position, reason: reason["kind"] == "double_deal"),
    "loop": ("loop", lambda position, reason: True),
    "take-all": ("take-all", lambda position, reason: (reason["worth"] or 0) > 0),
    "count": ("count", lambda p, reason: _is_plain_count(p, reason) and not _makes_a_loop(reason)),
    "count-by-loop": ("count", lambda p, reason: _is_plain_count(p, reason) and _makes_a_loop(reason)),
    "sacrifice": ("sacrifice", lambda position, reason: reason["instead"]["kind"] == "lost_count"),
    "order": ("order", lambda position, reason: is_settled(position)),
    "grow": ("price", lambda position, reason: reason["kind"] == "grow"),
    "spoil": ("price", lambda position, reason: reason["kind"] == "spoil_by_loop"),
    "preemptive": ("preemptive", lambda position, reason: True),
    "short-chains": ("short-chains", lambda position, reason: True),
}
NEEDS_NO_TRAP = ("capture", "safe", "shortest")  # in these the natural line is the lesson


def teaches(position: Position, idea: str, solver: Solver) -> bool:
    """Few lines win, and every one of them does so by this idea."""
    if idea in NIMSTRING_IDEAS:
        return NIMSTRING_IDEAS[idea](position, solver) and is_puzzle(solver, position, odds=2)
    theme, is_clear = IDEAS[idea]
    if not solver.reduced(position.board, position.free).reaches(1 - lead_of(position)):
        return False
    if idea not in NEEDS_NO_TRAP and not is_puzzle(solver, position, odds=2):
        return False
    winning = winning_lines(solver, position)
    return (
        2 * len(winning) <= position.free.bit_count()
        and all(theme_of(position, line) == theme for line in winning)
        and any(is_clear(position, reason_of(position, line)) for line in winning)
    )


def candidates(size: str, deepest: int, rng: Random, solver: Solver) -> Iterator[Position]:
    """The start of each turn of a game, and each half-hearted handout that could have been made in it."""
    for position in casual_positions(size, rng):
        board, free = position.board, position.free
        starts = [position] if depth_of(position) <= deepest else []
        if starts and not safe_lines(board, free) and not find_offers(board, free):
            pairs = [chain for chain in find_chains(board, free) if len(chain.boxes) == 2]
            starts += [position.draw(chain.lines[0])[0] for chain in pairs[:1]]
        yield from filter(None, (narrowly_won(solver, start) for start in starts))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("idea", choices=[*IDEAS, *NIMSTRING_IDEAS])
    parser.add_argument("--size", default="4x3")
    parser.add_argument("--depth", type=int, default=5, help="the most free lines less boxes left")
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    chosen = parser.parse_args()
    rng, seen = Random(chosen.seed), set()
    for _ in range(chosen.games):
        solver = solver_for(Budget(3600, 10**9))
        for position in candidates(chosen.size, chosen.depth, rng, solver):
            if likeness(position) not in seen and teaches(position, chosen.idea, solver):
                seen.add(likeness(position))
                print(code_of(position), position)


if __name__ == "__main__":
    main()
