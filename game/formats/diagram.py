"""Reads a position drawn in characters, as in PRsBoxes' `.box` files, forum posts, OpenSpiel and `show`."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from game.formats.captions import footer_of, mover_named
from game.formats.errors import InvalidRecordError, at_line, on_line
from game.formats.movetext import check_score
from game.i18n.messages import _
from game.rules.board import DASHES, SHORTEST_SIDE, Board, Dot, board_of, dot_name
from game.rules.errors import quote
from game.rules.game import Game
from game.rules.position import Position, player_count
from game.rules.record import COLOURS, Record, Seat
from game.rules.variations import MoveTree

DOT, WALLS = "[+.•·]", "|I/│"
ACROSS = rf"[{DASHES}=_─ ]{{1,9}}+"
# Two dots are a row only if nothing else is on it.
DOTS = re.compile(rf"{DOT}(?:{ACROSS}{DOT}){{2,}}+|(?<!\S)(?<![^\s0-9] )\+{ACROSS}\+$")
PLAIN = str.maketrans("┌┬┐├┼┤└┴┘╴╶\xa0", "+++++++++   ")
KNOWN_INITIALS = ("HC", "1234", "AB", "BO")  # each in seat order; the last is Blue and Orange
UNNAMED = ("HC", "1234")
TALLEST_BOX = 4

Rows = list[int]  # where a diagram's rows of dots are, among the lines


def _drawing(line: str) -> str:
    return line.partition("#")[0].translate(PLAIN).expandtabs().rstrip()


def split_diagrams(lines: list[str]) -> Iterator[Rows]:
    """Two diagrams are told apart by words or a comment between them, or by a taller gap than a box's."""
    rows: Rows = []
    for index, line in enumerate(map(_drawing, lines)):
        dots = DOTS.search(line)
        if not dots or (set(dots[0]) == set(". ") and re.search(r"[^\W\d]", line)):  # an ellipsis
            continue
        if rows and _are_apart(lines[rows[-1] + 1 : index], rows, dots.end() - 1):
            yield rows
            rows = []
        rows.append(index)
    if rows:
        yield rows


def _are_apart(between: list[str], rows: Rows, width: int) -> bool:
    if any(re.search(r"[|│]|^\W*+[I/](?![a-z' ][a-z])", _drawing(line)) for line in between):
        return False
    height = rows[1] - rows[0] if len(rows) > 1 else TALLEST_BOX
    if len(between) >= height or any(re.search("[a-z]{2}|```", _drawing(line)) for line in between):
        return True
    # A comment to the right of the dots stands on an empty row of boxes, and so does any after one row of dots.
    return len(rows) > 1 and any(0 <= line.expandtabs().find("#") < width for line in between)


class Diagram:
    def __init__(self, lines: list[str], rows: Rows) -> None:
        self.lines, self.rows = lines, rows
        self.columns = self._dots_in(rows[0])
        size = f"{len(self.columns) - 1}x{len(rows) - 1}"
        with on_line(rows[0] + 1):
            if min(len(self.columns), len(rows)) <= SHORTEST_SIDE:
                raise ValueError(_("{size} is too small: a board has at least 2x2 boxes.", size=size))
            self.board: Board = board_of(size)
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

    def record(self, mover: str) -> Record:
        """`mover` is the word that a caption has for the player to move."""
        board, footer = self.board, footer_of(self.lines, self.rows[-1])
        order = self._seat_order(mover)
        lines = [board.line_names[board.dots.index(dots)] for dots in self.strokes]
        closed = {board.corners[box] for box in Position(board.size, lines).closed_boxes}
        for corner, (initial, index) in self.initials.items():
            if corner not in closed:
                raise at_line(index + 1, _("{value} marks a box that is not closed.", value=quote(initial)))
        owners = {dot_name(corner): order.index(mark) for corner, (mark, _index) in self.initials.items()}
        with on_line(self.rows[0] + 1):
            players = player_count(max(2, len(footer.seats), *(seat + 1 for seat in owners.values())))
            names = [*([] if "".join(order) in UNNAMED else order), *[""] * players][:players]
            seats = footer.seats if len(footer.seats) == players else tuple(map(Seat.checked, names))
        told = self._seat_called(mover, order, players) if footer.turn is None else footer.turn
        scores = Position.owned(board.size, lines, owners, players, 0).scores
        turn = self._likely_turn(len(closed), scores) if told is None else told % players
        game = Game.from_position(Position(board.size, lines, scores, turn, owners))
        if footer.score:
            check_score(footer.score, game)
        if told is not None or game.is_over or not lines:
            return Record(game, seats)
        note = _("The diagram does not say whose turn it is, so that was worked out from the count of lines.")
        return Record(game, seats).with_tree(MoveTree(note))

    def _seat_order(self, mover: str) -> list[str]:
        marks = {initial for initial, _index in self.initials.values()}
        orders = ("BO", *KNOWN_INITIALS) if marks and mover in COLOURS else KNOWN_INITIALS
        return next((list(order) for order in orders if marks <= set(order)), sorted(marks))

    def _seat_called(self, mover: str, order: list[str], players: int) -> int | None:
        """By an initial that the boxes use, by a seat's number or by its colour."""
        by_initial = (order, mover[:1]) if self.initials else (["A", "B"], mover)
        for names, name in (by_initial, (list("1234"), mover), (list(COLOURS), mover)):
            if name in names[:players]:
                return names.index(name)
        return None

    def _likely_turn(self, closed: int, scores: Sequence[int]) -> int:
        """Every line that closes no box passes the turn on. A double-cross leaves no trace, so none is assumed."""
        strokes = list(self.strokes.values())
        second = sum(stroke in "=|" for stroke in strokes)
        lead = (len(strokes) - second - scores[0]) - (second - scores[1])  # in turns
        # Each seat may have its own characters. They say who drew what only if the seats took turns with them.
        took_turns = 0 < second < len(strokes) and abs(lead) <= 1 + closed // 2
        if len(scores) == 2 and set(strokes) & set("=I/") and took_turns:
            return int(lead > 0)
        return (len(strokes) - closed) % len(scores)


def read_diagram(lines: list[str], rows: Rows, first_row: int) -> Record:
    """`first_row` is the top of the text's first diagram."""
    return Diagram(lines, rows).record(mover_named(lines, rows, first_row))
