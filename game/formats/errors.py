"""What a bad record raises."""

from collections.abc import Iterator
from contextlib import contextmanager

from game.i18n.messages import _


class InvalidRecordError(ValueError):
    """Not a record of a game."""


class NoRecordError(InvalidRecordError):
    """The text is in none of the formats."""


def at_line(number: int, cause: object) -> InvalidRecordError:
    return InvalidRecordError(_("Line {number}: {cause}", number=number, cause=cause))


@contextmanager
def on_line(number: int) -> Iterator[None]:
    try:
        yield
    except InvalidRecordError:
        raise
    except ValueError as error:
        raise at_line(number, error) from None
