"""What bad input raises, and the checks that every reader of input shares."""

from collections.abc import Sequence

from game.i18n.messages import _

LONGEST_QUOTE = 40


class InvalidSettingError(ValueError):
    """A size, player count, level, seat or name that the game does not have."""


class InvalidSizeError(InvalidSettingError):
    """Not the size of a board."""


class InvalidMoveError(ValueError):
    """Not the name of a line on this board."""


class IllegalMoveError(ValueError):
    """A real line that cannot be drawn now."""


def quote(value: object) -> str:
    """Any value, made short and printable enough to stand in a message."""
    if isinstance(value, list | tuple | dict):
        return "{…}" if isinstance(value, dict) else "[…]"
    if isinstance(value, int) and abs(value) > 10**LONGEST_QUOTE:
        return f"±10^{LONGEST_QUOTE}…"
    if isinstance(value, str):
        return repr(value if len(value) <= LONGEST_QUOTE else value[:LONGEST_QUOTE] + "…")
    return repr(value)[:LONGEST_QUOTE]


def parse_int(text: str) -> int | str:
    """The number that was typed, or else the text, for an error to quote."""
    text = text.strip()
    return int(text) if text.isascii() and text.isdigit() and len(text) < LONGEST_QUOTE else text


def in_range(value: object, low: int, high: int, message: str) -> int:
    """`message` is a message of the catalogue, and may use `{low}`, `{high}` and `{value}`."""
    if type(value) is not int or not low <= value <= high:
        raise InvalidSettingError(_(message, low=low, high=high, value=quote(value)))
    return value


def among(value: object, choices: Sequence[str], message: str) -> str:
    """`message` is a message of the catalogue, and may use `{value}`."""
    if not isinstance(value, str) or value not in choices:
        raise InvalidSettingError(_(message, value=quote(value)))
    return value


def whole_number(what: str, value: object, low: int, high: int) -> int:
    """For what programs write, such as a request or a peer's message. Its message stays English."""
    return in_range(value, low, high, what + " must be a whole number from {low} to {high}, not {value}.")


def one_of(what: str, value: object, choices: Sequence[str]) -> str:
    """Likewise."""
    return among(value, choices, f"{what} must be {', '.join(choices[:-1])} or {choices[-1]}, not {{value}}.")
