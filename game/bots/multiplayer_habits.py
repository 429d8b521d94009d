"""What the moves so far say about each seat at a table of three or four.

Most people play *plainly*: they take every box, draw a safe line, or else give the shortest chain. A double-deal or a
well-timed sacrifice shows a player who plans. A missed box, a careless gift or a half-hearted handout (a chain of two
given by its end, so that it can be declined) shows one who does not.
"""

from typing import NamedTuple

from game.bots.simple import cheapest_openings
from game.rules.board import Board
from game.rules.chains import Chain, find_chains, find_offers, free_capture, safe_lines
from game.rules.game import Game

SAFE_ONLY = 18  # with more safe lines than this, nobody can judge a sacrifice
MOST_GIVEN = 2  # in a sacrifice
MOST_EXTRA = 4  # boxes that an opening may give beyond the cheapest
PLANNER, STRANGER = 0.8, 0.1  # how often each is expected to find something better than the plain move
HALF_HEARTED = 0.4  # how often a stranger is expected to hand out half-heartedly


class Habits(NamedTuple):
    plans: float  # the chance of a better move than the plain one, where there is one
    half_hearted: float  # the chance that its next handout is so


def habits_of(game: Game) -> list[Habits]:
    """By seat. One that has shown nothing yet is taken to be like the rest of the mover's opponents."""
    board, free = game.board, game.start.free
    signs, handouts = [0] * game.players, [[HALF_HEARTED] for _ in range(game.players)]
    for line, seat, boxes in game.plies:
        if not boxes and seat != game.turn:
            if offers := find_offers(board, free):
                is_double_deal = free_capture(board, free) is None and line == offers[0].lines[1]
                signs[seat] += 1 if is_double_deal else -1
            elif line not in safe_lines(board, free):
                chain = next(chain for chain in find_chains(board, free) if line in chain.lines)
                is_half_hearted = len(chain.boxes) == 2 and line != chain.opening
                signs[seat] += -1 if is_half_hearted else _sign_of_a_plan(board, free, chain)
                if len(chain.boxes) == 2:
                    handouts[seat].append(is_half_hearted)
        free ^= 1 << line
    shown = [sign or sum(signs) for sign in signs]
    return [
        Habits(PLANNER if sign > 0 else 0 if sign else STRANGER, sum(given) / len(given) * (sign <= 0))
        for sign, given in zip(shown, handouts, strict=True)
    ]


def _sign_of_a_plan(board: Board, free: int, chain: Chain) -> int:
    """Of opening this chain: 1 if only a plan explains it, -1 if none does, and 0 if it is plain."""
    length = len(chain.boxes)
    if safe := safe_lines(board, free):
        return 1 if length <= MOST_GIVEN and len(safe) <= SAFE_ONLY else -1
    extra = length - min(len(each.boxes) for each in find_chains(board, free))
    if not extra or chain.opening in cheapest_openings(board, free):
        return 0
    return 1 if extra <= MOST_EXTRA else -1
