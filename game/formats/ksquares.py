"""Reads KSquares' `.dbl` files: `W,H`, then one line a row, as `(0, 0) - (1, 0)`."""

import re
from collections.abc import Iterator

from game.formats.errors import at_line, on_line
from game.i18n.messages import _
from game.rules.board import DASHES
from game.rules.errors import quote
from game.rules.game import Game
from game.rules.record import Record

PAIR = "([0-9]{1,2}),([0-9]{1,2})"
SIZE = re.compile(rf"\W*+{PAIR}\W*+")
MOVE = re.compile(rf"\W*+{PAIR}\)?[{DASHES}]\(?{PAIR}\W*+")
PART_OF_A_MOVE = re.compile(rf"^\W*+\([0-9]{{1,2}}(?![0-9])|{PAIR}[{DASHES})]")

Rows = list[tuple[int, str]]  # each with its number in the file


def split_games(lines: list[str]) -> Iterator[Rows]:
    """Each size begins a game. There is none unless the text holds a move, or nothing but a size."""
    packed = ((number, "".join(line.partition("#")[0].split())) for number, line in enumerate(lines, 1))
    rows = [(number, row) for number, row in packed if row]
    if any(MOVE.fullmatch(row) for _number, row in rows) or (len(rows) == 1 and _size(rows[0][1])):
        game: Rows = []
        for number, row in rows:
            if game and _size(row):
                yield game
                game = []
            if game or _size(row) or MOVE.fullmatch(row):
                game.append((number, row))
        yield game


def _size(row: str) -> str:
    found = "(" not in row and SIZE.fullmatch(row)
    return f"{found[1]}x{found[2]}" if found else ""


def read_game(rows: Rows) -> Record:
    (first, size), *moves = rows
    if not _size(size):
        raise at_line(first, _("A KSquares game begins with its size in boxes, such as 5,5."))
    with on_line(first):
        game = Game(_size(size))
    while moves and not PART_OF_A_MOVE.search(moves[-1][1]):  # a signature
        moves.pop()
    for number, row in moves:
        with on_line(number):
            game = game.play(_line_name(game, row))
    return Record.of_people(game)


def _line_name(game: Game, row: str) -> str:
    board = game.board
    if not (found := MOVE.fullmatch(row)):
        raise ValueError(_("{value} is not a KSquares line, such as (0, 0) - (1, 0).", value=quote(row)))
    start, end = sorted((int(found[at]), int(found[at + 1])) for at in (1, 3))
    if (start, end) not in board.dots:
        raise ValueError(_("{value} is not a line of the {size} board.", value=quote(row), size=board.size))
    return board.line_names[board.dots.index((start, end))]
