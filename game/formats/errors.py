"""What a bad record raises."""

from collections.abc import Iterator
from contextlib import contextmanager

from game.i18n.messages import _


class InvalidRecordError(ValueError):
    """Not a record of a game."""

    line = 0  # of the text, where one is to blame


class NoRecordError(InvalidRecordError):
    """The text is in none of the formats."""


class NumberingError(InvalidRecordError):
    """The numbers between the moves show that something is lost."""


def at_line(
    number: int, cause: object, kind: type[InvalidRecordError] = InvalidRecordError
) -> InvalidRecordError:
    error = kind(_("Line {number}: {cause}", number=number, cause=cause))
    error.line = number
    return error


@contextmanager
def on_line(number: int) -> Iterator[None]:
    try:
        yield
    except InvalidRecordError:
        raise
    except ValueError as error:
        raise at_line(number, error) from None
