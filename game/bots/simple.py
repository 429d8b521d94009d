"""The lowest five steps of the ladder, which play by rules of thumb and do not search."""

from random import Random

from game.rules.board import Board, each_line
from game.rules.chains import LONG, captures, find_chains, find_offers, gives_away, safe_lines, take_all

EASY_SEES_A_BOX = 0.9
EASY_LOOKS_FIRST = 0.6
BEGINNER_SEES_A_BOX = 0.77
BEGINNER_LOOKS_FIRST = 0.45
CAREFUL_SEES_AN_EARLY_BOX = 0.55


def _hasty_line(board: Board, free: int, rng: Random, sees_a_box: float, looks_first: float) -> int:
    if (lines := captures(board, free)) and rng.random() < sees_a_box:
        return rng.choice(lines)
    if (lines := safe_lines(board, free)) and rng.random() < looks_first:
        return rng.choice(lines)
    return rng.choice(list(each_line(free)))


def beginner_line(board: Board, free: int, rng: Random) -> int:
    return _hasty_line(board, free, rng, BEGINNER_SEES_A_BOX, BEGINNER_LOOKS_FIRST)


def easy_line(board: Board, free: int, rng: Random) -> int:
    """Usually takes a box, and often draws a line without looking at what it gives away."""
    return _hasty_line(board, free, rng, EASY_SEES_A_BOX, EASY_LOOKS_FIRST)


def careful_line(board: Board, free: int, rng: Random) -> int:
    """Avoids third sides, but does not expect a box while safe lines remain, and opens a chain uncounted."""
    boxes, safe = captures(board, free), safe_lines(board, free)
    if safe and not (boxes and rng.random() < CAREFUL_SEES_AN_EARLY_BOX):
        return rng.choice(safe)
    return rng.choice(boxes or [chain.opening for chain in find_chains(board, free)])


def medium_line(board: Board, free: int, rng: Random) -> int:
    """Takes every box, avoids third sides, and gives the shortest chain."""
    return rng.choice(captures(board, free) or safe_lines(board, free) or cheapest_openings(board, free))


def double_dealing_line(board: Board, free: int, rng: Random) -> int:
    """As Medium, but leaves the last two of a chain when only long chains remain. It never leaves four."""
    offers = find_offers(board, free)
    if len(offers) == 1 and offers[0].boxes == offers[0].price == 2:
        rest = take_all(board, free)
        if rest and not safe_lines(board, rest):
            shortest = gives_away(board, rest, cheapest_openings(board, rest)[0])
            if shortest >= LONG:
                return offers[0].lines[1]
    return medium_line(board, free, rng)


def cheapest_openings(board: Board, free: int) -> list[int]:
    costs = {chain.opening: gives_away(board, free, chain.opening) for chain in find_chains(board, free)}
    least = min(costs.values())
    return [line for line, cost in costs.items() if cost == least]
