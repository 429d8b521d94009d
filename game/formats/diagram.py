"""Reads a position that is drawn in characters, as in PRsBoxes' `.box` files, forum posts and `show`."""

import re
from collections.abc import Iterator
from itertools import pairwise

from game.formats.errors import InvalidRecordError, at_line, on_line
from game.i18n.messages import _
from game.rules.board import DASHES, Board, Dot, board_of
from game.rules.errors import quote
from game.rules.game import Game
from game.rules.position import Position, player_count
from game.rules.record import Record, Seat
from game.rules.variations import MoveTree

DOT, WALLS = "[+.•·]", "|I/│"
DOTS = re.compile(rf"{DOT}(?:[{DASHES}=_─ ]{{1,9}}+{DOT}){{2,}}+")
TO_MOVE = re.compile(r"(?i)\b(\w)\w*+ to (?:move|play)\b")
KNOWN_INITIALS = ("HC", "1234", "AB", "BO")  # each in seat order; the last is Blue and Orange
TALLEST_BOX = 4

Rows = list[int]  # where a diagram's rows of dots are, among the lines


def _drawing(line: str) -> str:
    return line.partition("#")[0].replace("\xa0", " ").expandtabs().rstrip()


def split_diagrams(lines: list[str]) -> Iterator[Rows]:
    """Two diagrams are told apart by words or a comment between them, or by a taller gap than a box's."""
    rows: Rows = []
    for index, line in enumerate(map(_drawing, lines)):
        dots = DOTS.search(line)
        if not dots or (set(dots[0]) == set(". ") and re.search(r"[^\W\d]", line)):  # an ellipsis
            continue
        if rows and _are_apart(lines[rows[-1] + 1 : index], rows):
            yield rows
            rows = []
        rows.append(index)
    if rows:
        yield rows


def _are_apart(between: list[str], rows: Rows) -> bool:
    if any(re.search(r"[|│]|^\W*+[I/](?![a-z' ][a-z])", _drawing(line)) for line in between):
        return False
    height = rows[1] - rows[0] if len(rows) > 1 else TALLEST_BOX
    return len(between) >= height or any(re.search(r"^\s*+#|[a-z]{2}|```", line) for line in between)


class Diagram:
    def __init__(self, lines: list[str], rows: Rows) -> None:
        self.lines, self.rows = lines, rows
        self.columns = self._dots_in(rows[0])
        with on_line(rows[0] + 1):
            self.board: Board = board_of(f"{len(self.columns) - 1}x{len(rows) - 1}")
        self.strokes: dict[tuple[Dot, Dot], str] = {}  # the character that draws each line
        self.initials: dict[Dot, tuple[str, int]] = {}  # each with the index of its line of text
        for y, index in enumerate(reversed(rows)):
            self._read_dots(index, y)
        for y, (below, above) in enumerate(pairwise(reversed(rows))):
            if below == above + 1:
                raise at_line(below + 1, _("The diagram lacks a row between two rows of dots."))
            for index in range(above + 1, below):
                self._read_walls(index, y)
        self._check_edges()

    def _dots_in(self, index: int) -> list[int]:
        row = _drawing(self.lines[index])
        dots = DOTS.search(row)
        assert dots
        if re.search(rf"{DOT}|[-=]$", row[: dots.start()]) or re.match(r"\S| [-=]|.*\+", row[dots.end() :]):
            raise self._out_of_line(index)
        return [dots.start() + dot.start() for dot in re.finditer(DOT, dots[0])]

    def _out_of_line(self, index: int) -> InvalidRecordError:
        return at_line(index + 1, _("This row does not line up with the dots of the diagram."))

    def _read_dots(self, index: int, y: int) -> None:
        if self._dots_in(index) != self.columns:
            raise self._out_of_line(index)
        row = _drawing(self.lines[index])
        for x, (left, right) in enumerate(pairwise(self.columns)):
            if stroke := row[left + 1 : right].strip():
                self.strokes[(x, y), (x + 1, y)] = stroke[0]

    def _read_walls(self, index: int, y: int) -> None:
        row, first, last = _drawing(self.lines[index]), self.columns[0], self.columns[-1]
        if row[:first].strip(" 0123456789") or re.match(r"\S|.*\|", row[last + 1 :]):
            raise self._out_of_line(index)
        for x, column in enumerate(self.columns):
            if wall := row[column : column + 1].strip():
                if wall not in WALLS:
                    raise self._out_of_line(index)
                self.strokes[(x, y), (x, y + 1)] = wall
        for x, (left, right) in enumerate(pairwise(self.columns)):
            if initial := row[left + 1 : right].strip():
                if not initial.isalnum():
                    raise self._out_of_line(index)
                self.initials[x, y] = initial.upper(), index

    def _check_edges(self) -> None:
        """A damaged first or last row must not pass for a smaller board."""
        top, bottom, height = self.rows[0], self.rows[-1], self.rows[1] - self.rows[0]
        for outside in (range(top - 1, top - height - 1, -1), range(bottom + 1, bottom + height + 1)):
            for index in outside:
                row = _drawing(self.lines[index]) if 0 <= index < len(self.lines) else ""
                if DOTS.search(row) or re.search("[a-z]{2}", row):
                    break
                if any(row[column : column + 1] in ("+", *WALLS) for column in self.columns):
                    raise self._out_of_line(index)

    def record(self) -> Record:
        board, marks = self.board, {initial for initial, index in self.initials.values()}
        known = next((list(order) for order in KNOWN_INITIALS if marks <= set(order)), None)
        order = known or sorted(marks)
        with on_line(self.rows[0] + 1):
            players = player_count(max([2, *(order.index(mark) + 1 for mark in marks)]))
        lines = [board.line_names[board.dots.index(dots)] for dots in self.strokes]
        closed = {board.corners[box] for box in Position(board.size, lines).closed_boxes}
        scores = [0] * players
        for corner, (initial, index) in self.initials.items():
            if corner not in closed:
                raise at_line(index + 1, _("{value} marks a box that is not closed.", value=quote(initial)))
            scores[order.index(initial)] += 1
        names = [*([] if known and order[0] in "H1" else order), *[""] * players][:players]
        told = self._told_turn(order[:players] if marks else ["A", "B"])
        turn = self._likely_turn(len(closed), scores) if told is None else told
        game = Game.from_position(Position(board.size, lines, scores, turn))
        record = Record(game, tuple(Seat.checked(name) for name in names))
        if told is not None or game.is_over or not lines:
            return record
        note = _("The diagram does not say whose turn it is, so that was worked out from the count of lines.")
        return record.with_tree(MoveTree(note))

    def _told_turn(self, initials: list[str]) -> int | None:
        """From a caption such as "B to move", on the diagram or just beside it."""
        caption = TO_MOVE.search("\n".join(self.lines[max(self.rows[0] - 2, 0) : self.rows[-1] + 3]))
        initial = caption[1].upper() if caption else ""
        return initials.index(initial) if initial in initials else None

    def _likely_turn(self, closed: int, scores: list[int]) -> int:
        """Every line that closes no box passes the turn on. A double-cross leaves no trace, so none is assumed."""
        strokes = list(self.strokes.values())
        if len(scores) == 2 and set(strokes) & set("=I/"):  # each seat has its own characters
            second = sum(stroke in "=|" for stroke in strokes)
            return int(len(strokes) - second - scores[0] > second - scores[1])
        return (len(strokes) - closed) % len(scores)


def read_diagram(lines: list[str], rows: Rows) -> Record:
    return Diagram(lines, rows).record()
