"""The envelope of every message between players. Readers skip the fields that they do not know."""

from typing import Any

from game.formats.json_text import read_object, write_object
from game.rules.errors import whole_number

Message = dict[str, Any]
VERSION = 2
LONGEST_MESSAGE = 16_000
PADDING = 1_000


class OtherVersionError(ValueError):
    def __init__(self, version: int) -> None:
        super().__init__(f"That is version {version} of the protocol.")
        self.version = version


def write_message(message: Message) -> str:
    return write_object({"v": VERSION} | message)


def padded(text: str) -> str:
    """For a relay, which sees how long a message is."""
    return text + " " * (-len(text) % PADDING)


def read_message(text: str) -> Message:
    message = read_object(text, LONGEST_MESSAGE)
    if (version := whole_number("The version", message.get("v"), 1, 999)) != VERSION:
        raise OtherVersionError(version)
    return message
