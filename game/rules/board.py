"""The geometry of a board, and the names of its dots, lines and boxes."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TypedDict

from game.i18n.messages import _
from game.rules.errors import InvalidMoveError, InvalidSizeError, quote

SHORTEST_SIDE, LONGEST_SIDE = 2, 9
STANDARD_SIZES = ("3x3", "4x4", "5x5", "6x6")
DEFAULT_SIZES = {2: "4x4", 3: "5x5", 4: "6x6"}

DASHES = "-\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe58\ufe63\uff0d"
# Patterns stay as text: only unusual spellings pay for compiling them.
SIZE = r"\s*([0-9]{1,9})\s*[xX×✕*]\s*([0-9]{1,9})\s*"
LINE = rf"([a-zA-Z])([0-9]{{1,2}})\s*[{DASHES}]*\s*([a-zA-Z])([0-9]{{1,2}})"

Dot = tuple[int, int]


class MarkedChain(TypedDict):
    """A chain's lines and boxes by number, and in order: enough to draw it."""

    lines: Sequence[int]
    boxes: Sequence[int]


def dot_name(dot: Dot) -> str:
    return f"{chr(ord('a') + dot[0])}{dot[1] + 1}"


def each_line(lines: int) -> Iterator[int]:
    """The numbers of the lines in a bit mask."""
    while lines:
        lowest = lines & -lines
        yield lowest.bit_length() - 1
        lines ^= lowest


class Board:
    """Lines and boxes are numbered from the lower left; a set of lines is a bit mask."""

    def __init__(self, columns: int, rows: int) -> None:
        self.columns, self.rows = columns, rows
        self.size = f"{columns}x{rows}"
        self.corners = [(x, y) for y in range(rows) for x in range(columns)]
        self.box_names = [dot_name(corner) for corner in self.corners]
        self.dots: list[tuple[Dot, Dot]] = []
        for y in range(rows + 1):
            self.dots += [((x, y), (x + 1, y)) for x in range(columns)]
            self.dots += [((x, y), (x, y + 1)) for x in range(columns + 1) if y < rows]
        self.line_names = [f"{dot_name(start)}-{dot_name(end)}" for start, end in self.dots]
        self.line_numbers = {name: line for line, name in enumerate(self.line_names)}
        self.all_lines = (1 << len(self.dots)) - 1
        self.beside = [self._boxes_beside(start, end) for start, end in self.dots]
        self.sides = [0] * len(self.corners)
        for line, boxes in enumerate(self.beside):
            for box in boxes:
                self.sides[box] |= 1 << line

    def _boxes_beside(self, start: Dot, end: Dot) -> tuple[int, ...]:
        x, y = start
        other = (x, y - 1) if end[1] == y else (x - 1, y)
        return tuple(
            row * self.columns + column
            for column, row in (other, start)
            if 0 <= column < self.columns and 0 <= row < self.rows
        )

    def closes(self, free: int, line: int) -> list[int]:
        """The boxes whose last free side is this line."""
        return [box for box in self.beside[line] if self.sides[box] & free == 1 << line]

    def line(self, name: object) -> int:
        """The number of a named line. Case, the dash and the order of the dots are forgiven."""
        if isinstance(name, str) and name in self.line_numbers:
            return self.line_numbers[name]
        found = isinstance(name, str) and len(name) < 40 and re.fullmatch(LINE, name.strip())
        if not found:
            raise InvalidMoveError(
                _("{value} is not a line: write two dots, such as a1-b1.", value=quote(name))
            )
        start, end = sorted((ord(found[i].lower()) - ord("a"), int(found[i + 1]) - 1) for i in (1, 3))
        for x, y in (start, end):
            if x > self.columns or not 0 <= y <= self.rows:
                raise InvalidMoveError(
                    _(
                        "{value} is off the {size} board, whose dots run from a1 to {last}.",
                        value=quote(name),
                        size=self.size,
                        last=dot_name((self.columns, self.rows)),
                    )
                )
        line = self.line_numbers.get(f"{dot_name(start)}-{dot_name(end)}")
        if line is None:
            raise InvalidMoveError(
                _("{value} does not join two neighbouring dots, across or down.", value=quote(name))
            )
        return line


_board = cache(Board)


def board_of(size: object) -> Board:
    """The one board of a size such as "4x4", counted in boxes."""
    found = isinstance(size, str) and len(size) < 40 and re.fullmatch(SIZE, size)
    if not found:
        raise InvalidSizeError(
            _("The size must be columns x rows, such as 4x4, not {value}.", value=quote(size))
        )
    columns, rows = int(found[1]), int(found[2])
    if not (SHORTEST_SIDE <= columns <= LONGEST_SIDE and SHORTEST_SIDE <= rows <= LONGEST_SIDE):
        raise InvalidSizeError(
            _(
                "The size must be from {low}x{low} to {high}x{high} boxes, not {value}.",
                low=SHORTEST_SIDE,
                high=LONGEST_SIDE,
                value=quote(size),
            )
        )
    return _board(columns, rows)
