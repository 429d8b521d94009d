"""Reads a game from Little Golem: tags, then turns such as `;b[hcc];r[vbd]`."""

import re

from game.formats.errors import on_line
from game.formats.movetext import check_score
from game.formats.prose import without_prose
from game.formats.tags import ABSENT, Tags, scores_in
from game.formats.tokens import Token
from game.i18n.messages import _
from game.rules.errors import parse_int, quote
from game.rules.game import Game
from game.rules.outcome import Forfeit
from game.rules.record import LONGEST_NAME, Record, Seat

COLOURS = "br"
MATCH_POINTS = ([1, 0], [0, 1], [2, 0], [0, 2], [1, 1])


def is_little_golem(tags: Tags, tokens: list[Token]) -> bool:
    has_players = "yellow" in tags and isinstance(parse_int(tags["size"].text), int)
    return has_players or any(token.kind == "turn" for token in tokens)


def read_game(tags: Tags, tokens: list[Token]) -> Record:
    side = parse_int(tags["size"].text)
    with on_line(tags["size"].line):
        game = Game(f"{side}x{side}" if isinstance(side, int) else side)
    seats = tuple(Seat.checked(tags.get(tag, ABSENT).text[:LONGEST_NAME]) for tag in ("yellow", "red"))
    record, number = Record(game, seats), 0
    letters = sum(len(token.text) for token in tokens if token.kind == "turn")
    for token in without_prose(tokens, letters == 3 * len(game.legal_moves), has_resigned=True):
        with on_line(token.line):
            if token.kind == "turn":
                number += 1
                record = _play_turn(record, token, number)
            elif token.kind == "score" and scores_in(token.text) not in MATCH_POINTS:
                check_score(token, record.game)
            elif token.kind == "move":
                raise _not_a_turn(token.text)
    return record


def _not_a_turn(text: str) -> ValueError:
    return ValueError(_("{value} is not a Little Golem turn, such as ;b[hcc].", value=quote(text)))


def _play_turn(record: Record, turn: Token, number: int) -> Record:
    seat, board = COLOURS.index(turn.name), record.game.board
    if turn.text == "resign":
        return record._replace(forfeits=(Forfeit(seat),))
    if not re.fullmatch("(?:[hv][a-z]{2})++", turn.text):
        raise _not_a_turn(turn.text)
    for direction, row, column in re.findall("(.)(.)(.)", turn.text):
        if record.turn != seat:
            raise ValueError(
                _("A turn or a line is missing: in turn {number}, the wrong player moves.", number=number)
            )
        x, y = ord(column) - ord("a"), board.rows - (ord(row) - ord("a"))
        dots = ((x, y), (x + 1, y)) if direction == "h" else ((x, y - 1), (x, y))
        if dots not in board.dots:
            value = quote(direction + row + column)
            raise ValueError(_("{value} is not a line of the {size} board.", value=value, size=board.size))
        record = record.play(board.line_names[board.dots.index(dots)])
    return record
