"""Reads a position as a player does: safe lines, chains, loops and boxes on offer."""

from typing import NamedTuple

from game.rules.board import Board, each_line

EDGE = -1  # where a chain runs off the board
LONG = 3


class Chain(NamedTuple):
    """Boxes with two free sides each, and the lines through them, in order. It may have no boxes."""

    lines: tuple[int, ...]
    boxes: tuple[int, ...]
    ends: tuple[int, ...]  # the two boxes, or EDGE, at which it stops; none for a loop

    @property
    def is_loop(self) -> bool:
        return not self.ends

    @property
    def opening(self) -> int:
        """The best line to give it away by: a two-box chain is split, so that it cannot be declined."""
        return self.lines[len(self.boxes) == 2]


class Offer(NamedTuple):
    """An opened chain: the lines that take its boxes, one after another."""

    lines: tuple[int, ...]
    boxes: int
    end: int | None  # where it stops; None if it is shut at both ends, like an opened loop

    @property
    def price(self) -> int:
        """The boxes that a double-deal here leaves behind."""
        return 4 if self.end is None else 2


def free_sides(board: Board, free: int) -> list[int]:
    return [(sides & free).bit_count() for sides in board.sides]


def boxes_left(board: Board, free: int) -> int:
    return sum([sides & free != 0 for sides in board.sides])


def captures(board: Board, free: int) -> list[int]:
    last_sides = {last for sides in board.sides if (last := sides & free).bit_count() == 1}
    return sorted(last.bit_length() - 1 for last in last_sides)


def safe_lines(board: Board, free: int) -> list[int]:
    """The lines that neither close a box nor give one its third side."""
    safe = free
    for sides in board.sides:
        if (sides & free).bit_count() <= 2:
            safe &= ~sides
    return list(each_line(safe))


def take_all(board: Board, free: int) -> int:
    """The free lines once every box that can be taken has been."""
    for box in range(len(board.sides)):
        while box != EDGE and (last := board.sides[box] & free).bit_count() == 1:
            free ^= last
            box = _across(board, last.bit_length() - 1, box)
    return free


def gives_away(board: Board, free: int, line: int) -> int:
    """How many boxes can be taken in a row after this line."""
    free ^= 1 << line
    return boxes_left(board, free) - boxes_left(board, take_all(board, free))


def _across(board: Board, line: int, box: int) -> int:
    beside = board.beside[line]
    return sum(beside) - box if len(beside) == 2 else EDGE


def _follow(board: Board, free: int, start: int, box: int) -> tuple[list[int], list[int], int | None]:
    """The lines and boxes past `start`, going into `box`, and where they stop: None if back at `start`."""
    lines: list[int] = []
    boxes: list[int] = []
    line = start
    while box != EDGE and (sides := board.sides[box] & free).bit_count() == 2:
        boxes.append(box)
        line = (sides ^ 1 << line).bit_length() - 1
        if line == start:
            return lines, boxes, None
        lines.append(line)
        box = _across(board, line, box)
    return lines, boxes, box


def find_chains(board: Board, free: int) -> list[Chain]:
    """Every free line belongs to exactly one of these."""
    chains, seen = [], set[int]()
    for line in each_line(free):
        if line in seen:
            continue
        box = board.beside[line][0]
        lines, boxes, end = _follow(board, free, line, box)
        if end is None:
            chain = Chain((line, *lines), tuple(boxes), ())
        else:
            back_lines, back_boxes, start = _follow(board, free, line, _across(board, line, box))
            assert start is not None
            chain = Chain((*back_lines[::-1], line, *lines), (*back_boxes[::-1], *boxes), (start, end))
        seen.update(chain.lines)
        chains.append(chain)
    return chains


def find_offers(board: Board, free: int) -> list[Offer]:
    offers, far_ends = [], set()
    for box, sides in enumerate(board.sides):
        if (sides & free).bit_count() == 1 and box not in far_ends:
            first = (sides & free).bit_length() - 1
            lines, boxes, end = _follow(board, free, first, _across(board, first, box))
            shut = end is not None and end != EDGE and (board.sides[end] & free).bit_count() == 1
            far_ends.add(end)
            offers.append(Offer((first, *lines), len(boxes) + 1 + shut, None if shut else end))
    return offers


def free_capture(board: Board, free: int) -> int | None:
    """A capture that costs nothing, because the cheapest double-deal is still there after it.

    None means that no box is on offer, or that only the boxes of that double-deal are.
    """
    offers = find_offers(board, free)
    if len(offers) > 1:
        rest = take_all(board, free)
        # Offers that meet at a joint join up, so the shortest goes first.
        meeting = [o for o in offers if o.end is not None and o.end != EDGE and not board.sides[o.end] & rest]
        if meeting:
            return min(meeting, key=lambda offer: offer.boxes).lines[0]
        return max(offers, key=lambda offer: (offer.boxes < offer.price, offer.price)).lines[0]
    if offers and offers[0].boxes != offers[0].price:
        return offers[0].lines[0]
    return None


def settle_captures(board: Board, free: int) -> tuple[int, int, int]:
    """Makes every free capture: the free lines then, the boxes taken, and the price of the double-deal that is left."""
    taken = 0
    while (line := free_capture(board, free)) is not None:
        taken += len(board.closes(free, line))
        free ^= 1 << line
    return free, taken, sum(offer.price for offer in find_offers(board, free))
