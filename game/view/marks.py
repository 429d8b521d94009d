"""An author's marks on a diagram, written as `a1-b1:good, a1-a2:bad, b2:A, c3`."""

import re
from collections.abc import Mapping

from game.i18n.messages import _, format_list
from game.rules.board import DASHES, LINE, Board
from game.rules.errors import quote
from game.view.layout import box_centre, line_centre
from game.view.notes import badge, highlight, verdict
from game.view.svg import escape, stroke

GOOD, BAD, HIGHLIGHT = "good", "bad", ""  # any other sign is a label
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
LONGEST_LABEL, LONGEST_MARKS = 3, 4_000

Signs = Mapping[str, str]  # by the name of a line or a box


def read_marks(board: Board, text: str) -> dict[str, str]:
    if len(text) > LONGEST_MARKS:
        raise ValueError(_("That text is too long: the limit is {limit} characters.", limit=LONGEST_MARKS))
    text = re.sub(rf"(?<=[0-9]) ?[{DASHES}] ?(?=[a-zA-Z][0-9])", "-", " ".join(text.split()))
    marks: dict[str, str] = {}
    for item in filter(None, re.split("[,; ]", re.sub(" ?: ?", ":", text))):
        place, _colon, sign = item.partition(":")
        place = board.line_names[board.line(place)] if re.fullmatch(LINE, place) else place.lower()
        sign = sign.lower() if sign.lower() in (GOOD, BAD) else sign
        is_a_place = place in board.line_numbers or place in board.box_names
        if not is_a_place or not sign.isprintable() or (sign != GOOD and len(sign) > LONGEST_LABEL):
            raise ValueError(
                _(
                    "{value} is not a mark. Write a line or a box, then good, bad or "
                    "up to three characters, as in a1-b1:good or b2:A.",
                    value=quote(item),
                )
            )
        if place in marks:
            raise ValueError(_("{line} is listed twice.", line=place))
        marks[place] = sign
    return marks


def write_marks(marks: Signs) -> str:
    return ",".join(f"{place}:{sign}" if sign else place for place, sign in marks.items())


def _label(x: int, y: int, text: str) -> str:
    half = 10 + 8 * sum(1 if character.isascii() else 2 for character in text)
    return (
        f'<g class="label"><rect x="{x - half}" y="{y - 18}" width="{2 * half}" height="36" rx="18"/>'
        f'<text x="{x}" y="{y}" dy=".35em">{escape(text)}</text></g>'
    )


def _on_line(board: Board, line: int, sign: str) -> str:
    if sign == HIGHLIGHT:
        return stroke(board, line, 'class="highlighted"')
    if sign in (GOOD, BAD):
        return verdict(board, line, sign == GOOD)
    return stroke(board, line, 'class="mark plain"') + _label(*line_centre(board, line), sign)


def _on_box(board: Board, box: int, sign: str) -> str:
    if sign == HIGHLIGHT:
        return highlight(board, box)
    x, y = box_centre(board, box)
    return badge(x, y, sign == GOOD) if sign in (GOOD, BAD) else _label(x, y, sign)


def draw_marks(board: Board, marks: Signs) -> str:
    return "".join(
        _on_line(board, board.line(place), sign)
        if place in board.line_numbers
        else _on_box(board, board.box_names.index(place), sign)
        for place, sign in marks.items()
    )


def describe_marks(marks: Signs) -> list[str]:
    ticked, crossed = ([place for place in marks if marks[place] == sign] for sign in (GOOD, BAD))
    others = [
        f"{place} ({sign})" if sign else place for place, sign in marks.items() if sign not in (GOOD, BAD)
    ]
    said = [
        (ticked, _("Ticked: {places}.", places=format_list(ticked))),
        (crossed, _("Crossed: {places}.", places=format_list(crossed))),
        (others, _("Marked: {places}.", places=format_list(others))),
    ]
    return [sentence for places, sentence in said if places]
