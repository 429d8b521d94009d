"""The words beside a diagram: "B to move", or all that `show` prints under its board."""

import re
from typing import NamedTuple

from game.formats.tokens import Token
from game.rules.record import COLOURS, LONGEST_NAME, Seat

TO_MOVE = re.compile(r"(?i)\b(\w++) to (?:move|play)\b")
BOT = r"(?: \((?:\w+ bot|Bot [0-9]+)\))?"


class Footer(NamedTuple):
    seats: tuple[Seat, ...]
    turn: int | None
    score: Token | None


def footer_of(lines: list[str], last_row: int) -> Footer:
    """It has no seats unless `show` printed the diagram."""
    names: list[str] = []
    turn = score = None
    for number, line in enumerate(lines[last_row + 1 : last_row + 16], last_row + 2):
        row = " ".join(line[:200].split())
        if seat := re.fullmatch(rf"Seat {len(names) + 1}: (.+?){BOT}", row):
            names.append(seat[1])
        elif (mover := re.fullmatch("(.+)[’']s turn(?: again)?", row)) and mover[1] in names:
            turn = names.index(mover[1])
        elif names and row.startswith("Score: "):
            score = Token("score", number, row.removeprefix("Score: "))
            break
        elif "+" in row and not names:  # the next diagram
            break
    if len(names) < 2:
        return Footer((), None, None)
    return Footer(tuple(_seat(*pair) for pair in enumerate(names[: len(COLOURS)])), turn, score)


def _seat(seat: int, shown: str) -> Seat:
    name = shown.strip("\u2068\u2069").removesuffix(f" ({seat + 1})")  # as seats that share a name have
    return Seat.checked("" if name == COLOURS[seat] else name[:LONGEST_NAME])


def mover_named(lines: list[str], rows: list[int], first_row: int) -> str:
    """The B of "B to move". Of several diagrams, all have their captions on the side that the first has."""
    on, below = lines[rows[0] : rows[-1] + 1], lines[rows[-1] + 1 : rows[-1] + 3]
    has_heading = any(map(TO_MOVE.search, lines[max(first_row - 2, 0) : first_row]))
    beside = lines[max(rows[0] - 2, 0) : rows[0]][::-1] if has_heading else below
    return next((found[1].title() for line in on + beside if (found := TO_MOVE.search(line))), "")
