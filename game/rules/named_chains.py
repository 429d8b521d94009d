"""A position's chains and loops, by name."""

from typing import NamedTuple

from game.rules.chains import EDGE, find_chains, free_sides
from game.rules.position import Position


class Chain(NamedTuple):
    """Boxes that fall one after another, and the free lines through them, both in order."""

    boxes: tuple[str, ...]
    lines: tuple[str, ...]
    is_loop: bool
    is_open: bool  # its first box can be taken now, by its first line


def chains_of(position: Position) -> tuple[Chain, ...]:
    """The shortest first. Every box with one or two free sides is in exactly one."""
    board, chains = position.board, []
    sides = free_sides(board, position.free)
    for chain in find_chains(board, position.free):
        head, tail = ([end] if end != EDGE and sides[end] == 1 else [] for end in chain.ends or (EDGE, EDGE))
        boxes = tuple(board.box_names[box] for box in [*head, *chain.boxes, *tail])
        lines = tuple(board.line_names[line] for line in chain.lines)
        if tail and not head:
            boxes, lines = boxes[::-1], lines[::-1]
        if boxes:
            chains.append(Chain(boxes, lines, chain.is_loop, bool(head or tail)))
    return tuple(sorted(chains, key=lambda chain: len(chain.boxes)))
