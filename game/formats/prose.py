"""Drops the greetings and signatures around a game's moves, unless they might hide a move."""

import re
from collections.abc import Iterator

from game.formats.errors import InvalidRecordError, at_line
from game.formats.pasted import CLOCK
from game.formats.tokens import OPENS_TAG, Token
from game.i18n.messages import _
from game.rules.board import DASHES
from game.rules.errors import quote

DOT = "[a-j](?:10|[1-9])"
NAMES_A_MOVE = re.compile(rf"\b{DOT}\s?[{DASHES}]{{0,3}}\s?{DOT}\b|;[br]\[", re.IGNORECASE)
ADDRESS = r"://\S++"
DAMAGED_MOVE = re.compile(
    r"[^\w{}]*+(?:[0-9]{1,3}[.)](?![0-9])|[a-zA-Z][0-9]{1,2}(?![0-9])|\w\w-\w\w?\b(?!-)|[{}])"
)


def is_damaged_tag(token: Token) -> bool:
    return token.kind == "prose" and bool(OPENS_TAG.search(token.name))


def not_understood(prose: Token) -> InvalidRecordError:
    if prose.name.startswith("{"):
        cause = _("This comment is not closed: end it with }}.")
    elif prose.name.startswith("["):
        cause = _('{value} is not a tag: write one as [Size "4x4"].', value=quote(prose.name))
    else:
        cause = _(
            "{value} is not a line: write two dots, such as a1-b1. A remark goes in {{braces}}.",
            value=quote(prose.name.split()[0]),
        )
    return at_line(prose.line, cause)


def without_prose(tokens: list[Token], is_finished: bool, has_resigned: bool) -> Iterator[Token]:
    """`is_finished` says that every line gets drawn, so that nothing after the last move can be one."""
    last_move = max((at for at, token in enumerate(tokens) if token.kind in ("move", "turn")), default=-1)
    remark: Token | None = None  # the first prose since the last move
    numbers: list[Token] = []
    move_line, in_signature = 0, False
    for at, token in enumerate(tokens):
        if token.kind == "signature":
            in_signature = True
        elif token.kind == "prose":
            if not ((is_finished and at > last_move) or in_signature):
                is_damaged = token.line == move_line or (not remark and DAMAGED_MOVE.match(token.text))
                if is_damaged or NAMES_A_MOVE.search(re.sub(ADDRESS, "", token.text)):
                    raise not_understood(token)
                if not has_resigned and re.search(r"(?i)\bresign", token.text):
                    raise at_line(token.line, _('Write a resignation as a tag, such as [Resigned "1"].'))
            if not re.search(CLOCK, token.text):  # with a time, it is only a chat's heading
                remark = remark or token
        elif token.kind == "number":
            numbers.append(token)
        elif token.kind in ("move", "turn"):
            # Only a turn's number, or its colour, can show that the remark did not stand for a move.
            if remark and move_line and not numbers and token.kind == "move":
                raise not_understood(remark)
            yield from (*(numbers[-1:] if remark else numbers), token)
            remark, numbers, move_line, in_signature = None, [], token.line, False
        else:
            yield token
    if not (is_finished or in_signature):
        yield from (number for number in numbers if not remark or number.line <= remark.line)
        if remark and last_move < 0 and not any(token.name.lower() == "setup" for token in tokens):
            raise not_understood(remark)
