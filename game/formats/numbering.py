"""Checks the numbers between the moves, which are the only sign that a turn was lost."""

from itertools import pairwise
from typing import NamedTuple

from game.formats.errors import NumberingError, at_line
from game.i18n.messages import _


class Numbered(NamedTuple):
    """A move that has a number before it, and how many turns and moves lead up to it."""

    number: int
    line: int
    turns: int
    moves: int
    in_variation: bool


def check_numbers(numbered: list[Numbered], players: int, length: int) -> None:
    """People number turns, rounds or lines. Any of these will do, if the whole game keeps to it."""
    if len(numbered) > 2 and all(each.number == 1 and not each.in_variation for each in numbered):
        numbered = [each._replace(number=count) for count, each in enumerate(numbered, 1)]  # as in Markdown
    elif numbered and numbered[0].number == 0:
        numbered = [each._replace(number=each.number + 1) for each in numbered]
    wrong = next((each for each in numbered if each.number != each.turns + 1), None)
    if not wrong or all(each.number == each.turns // players + 1 for each in numbered):
        return
    main = [each for each in numbered if not each.in_variation]
    steps = pairwise([Numbered(0, 0, 0, 0, False), *main])
    jumps = [(before.number + 1, each) for before, each in steps if each.number > before.number + 1]
    # Numbered by lines, a turn with a capture skips a number. One alone looks just like a lost turn.
    width = next((each.moves for each in main if each.number == 2), 1) or 1
    skipped = sum(after.number - missing for missing, after in jumps)
    is_steady = skipped > 1 or (main and not skipped and main[-1].moves + width >= length)
    if is_steady and all(each.number == each.moves // width + 1 for each in numbered):
        return
    for missing, after in jumps:
        if after.number != after.turns + 1:
            raise at_line(after.line, _("This record lacks turn {number}.", number=missing), NumberingError)
    raise at_line(
        wrong.line,
        _(
            "This is numbered {number}, but by the rules it is turn {turn}. "
            "Look for a lost or extra line above it, or for a second game without its own Size.",
            number=wrong.number,
            turn=wrong.turns + 1,
        ),
        NumberingError,
    )
