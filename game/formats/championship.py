"""Reads the Chinese computer-games championship's records: JSON, with pieces such as `r(a1,h)`."""

import re
from typing import Any

from game.formats.errors import InvalidRecordError, at_line, on_line
from game.formats.json_text import read_object
from game.formats.movetext import check_score
from game.formats.tokens import Token
from game.i18n.messages import _
from game.rules.board import dot_name
from game.rules.errors import quote
from game.rules.game import Game
from game.rules.record import LONGEST_NAME, Record, Seat

SIZE, COLOURS = "5x5", "RB"
FLAT = r'[^{}"\\]|"(?:[^"\\\n]|\\.)*+"'
OBJECT = rf"\{{(?:{FLAT}|\{{(?:{FLAT})*+\}})*+\}}"  # with its pieces inside it
MOVES = r'"game"\s*+:\s*+\['
PIECE = r"(?i)([rb])\(([a-z])([0-9]),([hv])\)"


def split_games(lines: list[str]) -> list[tuple[int, str]]:
    """Each game's JSON, with the number of its first line."""
    text = "\n".join(lines)
    if not re.search(r'"(?:piece|[RB]|[RB]Score)"\s*+:', text):
        return []
    games, number, at = [], 1, 0
    for found in re.finditer(OBJECT, text):
        if re.search(MOVES, found[0]):
            number, at = number + text.count("\n", at, found.start()), found.start()
            games.append((number, found[0]))
    if len(games) < len(re.findall(MOVES, text)):
        raise at_line(text.rstrip().count("\n") + 1, _("This record is cut short."))
    return games


def read_game(line: int, text: str) -> Record:
    with on_line(line):
        data = read_object(text, len(text))
    seats = tuple(Seat.checked(str(data.get(colour) or "")[:LONGEST_NAME]) for colour in COLOURS)
    game, moves = Game(SIZE), data.get("game")
    for number, move in enumerate(moves if isinstance(moves, list) else [moves], 1):
        try:
            game = _played(game, move.get("piece") if isinstance(move, dict) else move)
        except ValueError as error:
            raise InvalidRecordError(_("Move {number}: {cause}", number=number, cause=error)) from None
    claimed = "-".join(str(data.get(f"{colour}Score") or 0) for colour in COLOURS)
    if claimed != "0-0":
        check_score(Token("score", line, claimed), game)
    return Record(game, seats)


def _played(game: Game, piece: Any) -> Game:
    found = isinstance(piece, str) and re.fullmatch(PIECE, "".join(piece.split()))
    if not found:
        raise ValueError(_("{value} is not a piece, such as r(a1,h).", value=quote(piece)))
    if COLOURS.index(found[1].upper()) != game.turn:
        turn = 1 + sum(not ply.boxes for ply in game.plies)
        raise ValueError(
            _("A turn or a line is missing: in turn {number}, the wrong player moves.", number=turn)
        )
    x, y = ord(found[2].lower()) - ord("a"), int(found[3]) - 1
    end = (x + 1, y) if found[4] in "hH" else (x, y + 1)
    if ((x, y), end) not in game.board.dots:
        raise ValueError(_("{value} is not a line of the {size} board.", value=quote(piece), size=SIZE))
    return game.play(f"{dot_name((x, y))}-{dot_name(end)}")
