"""Marks laid over a board to explain it."""

from collections.abc import Sequence

from game.rules.board import Board
from game.view.layout import box_centre, line_centre
from game.view.svg import stroke

TICK, CROSS = "m-7 0 5 5 9-10", "m-6 -6 12 12m0-12-12 12"


def verdict(board: Board, line: int, good: bool = True) -> str:
    """A dotted line with a tick or a cross on it."""
    dotted = stroke(board, line, f'class="mark {"good" if good else "bad"}"')
    return dotted + badge(*line_centre(board, line), good)


def badge(x: int, y: int, good: bool) -> str:
    return (
        f'<g class="badge {"good" if good else "bad"}"><circle cx="{x}" cy="{y}" r="16"/>'
        f'<path d="M{x} {y}{TICK if good else CROSS}"/></g>'
    )


def chain_trail(board: Board, lines: Sequence[int], boxes: Sequence[int]) -> str:
    """A band through a chain's boxes, with its length. A loop has as many lines as boxes."""
    centres = [box_centre(board, box) for box in boxes]
    is_loop = len(lines) == len(boxes)
    stops = centres if is_loop else [line_centre(board, lines[0]), *centres, line_centre(board, lines[-1])]
    route = "M" + "L".join(f"{x} {y}" for x, y in stops) + "z" * is_loop
    x, y = centres[len(centres) // 2]
    return (
        f'<path class="chain{" long" * (len(boxes) > 2)}" d="{route}"/>'
        f'<g class="length"><circle cx="{x}" cy="{y}" r="20"/>'
        f'<text x="{x}" y="{y}" dy=".35em">{len(boxes)}</text></g>'
    )


def warning(board: Board, line: int) -> str:
    return stroke(board, line, 'class="warning"')


def highlight(board: Board, box: int) -> str:
    """A box that the coach speaks of."""
    x, y = box_centre(board, box)
    return f'<rect class="highlight" x="{x - 36}" y="{y - 36}" width="72" height="72" rx="12"/>'
