"""Where things lie on the drawn board, and which line an arrow key leads to."""

from game.rules.board import Board, Dot

CELL = 100
MARGIN = 28  # round the outer dots: room for a finger beside a border line

ARROWS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, 1), "ArrowDown": (0, -1)}


def point(board: Board, dot: Dot) -> tuple[int, int]:
    return dot[0] * CELL, (board.rows - dot[1]) * CELL


def box_centre(board: Board, box: int) -> tuple[int, int]:
    x, y = point(board, board.corners[box])
    return x + CELL // 2, y - CELL // 2


def line_centre(board: Board, line: int) -> tuple[int, int]:
    (x1, y1), (x2, y2) = (point(board, dot) for dot in board.dots[line])
    return (x1 + x2) // 2, (y1 + y2) // 2


def line_beyond(board: Board, line: int, key: str) -> int:
    """Left and right keep to a row of lines; up and down alternate between across and down lines."""
    (x, y), (_, end_y) = board.dots[line]
    dx, dy = ARROWS[key]
    half_row = min(max(y + end_y + dy, 0), 2 * board.rows)
    y, upright = divmod(half_row, 2)
    x = min(max(x + dx, 0), board.columns - 1 + upright)
    return board.dots.index(((x, y), (x + 1 - upright, y + upright)))
