"""Reads a variation as a player would: which chains form, who gets control, and what that is worth."""

from typing import NamedTuple

from game.rules.board import Board, MarkedChain
from game.rules.chains import LONG, Chain, boxes_left, find_chains, find_offers, take_all
from game.rules.position import Position


class Ending(NamedTuple):
    """For the player who draws the first line. `took - gave + control * worth` is all that they net."""

    control: int  # 1 if the opponent opens the first long chain or loop, -1 if they do, 0 if none is opened
    worth: int  # what the player with control nets from then on
    took: int  # the boxes that each side takes before that
    gave: int
    short: list[Chain]  # the chains that those boxes lie in
    long: list[Chain]
    loops: list[Chain]
    follows_count: bool  # control goes where the long chain rule says

    @property
    def net(self) -> int:
        return self.took - self.gave + self.control * self.worth


def wants_odd(board: Board, free: int) -> bool:
    """The long chain rule, for the player to move once any boxes on offer are taken.

    Each long chain takes one turn from those that pass before the first is opened. A loop takes none.
    """
    rest = take_all(board, free)
    return (rest.bit_count() - boxes_left(board, rest)) % 2 == 0


def can_be_declined(board: Board, free: int) -> bool:
    return any(offer.boxes >= offer.price for offer in find_offers(board, free))


def chain_through(board: Board, free: int, line: int) -> Chain:
    return next(chain for chain in find_chains(board, free) if line in chain.lines)


def drawn(chains: list[Chain]) -> list[MarkedChain]:
    """Chains as the page needs them to mark them."""
    return [{"lines": chain.lines, "boxes": chain.boxes} for chain in chains]


def ending_of(start: Position, lines: list[int]) -> Ending:
    """`start` has no box on offer."""
    board, position, control = start.board, start, 0
    before, after = [0, 0], [0, 0]  # the boxes of the first player and the other, either side of control
    short: list[Chain] = []
    opened: list[Chain] = []
    for line in lines:
        is_other, free = position.turn != start.turn, position.free
        position, boxes = position.draw(line)
        (after if control else before)[is_other] += len(boxes)
        if boxes or find_offers(board, free) or not find_offers(board, position.free):
            continue
        if not control and can_be_declined(board, position.free):
            control = 1 if is_other else -1
        (opened if control else short).append(chain_through(board, free, line))
    long = [chain for chain in opened if len(chain.boxes) >= LONG and not chain.is_loop]
    favours_first = wants_odd(board, start.free) == (len(long) % 2 == 1)
    return Ending(
        control,
        control * (after[0] - after[1]),
        before[0],
        before[1],
        short,
        long,
        [chain for chain in opened if chain.is_loop],
        bool(long) and favours_first == (control == 1),
    )
