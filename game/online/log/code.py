"""A room's code: nine characters from the hash of its first host's key, and one that checks them."""

from hashlib import sha256

from game.i18n.messages import _
from game.rules.board import DASHES
from game.rules.errors import quote

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # no I, L, O or U, which are misread
LOOKALIKES = str.maketrans("OIL", "011", DASHES)
LENGTH = 10


class InvalidCodeError(ValueError):
    """Not a room's code."""


def _checksum(characters: str) -> int:
    """A polynomial over GF(32), so that any one wrong character, or any two swapped, changes it."""
    total = 0
    for character in characters:
        total ^= ALPHABET.index(character)
        total = total << 1 ^ (0b100101 if total & 0b10000 else 0)
    return total


def _grouped(code: str) -> str:
    return f"{code[:5]}-{code[5:]}"


def code_of(key: str) -> str:
    body = "".join(ALPHABET[byte % 32] for byte in sha256(key.encode()).digest()[: LENGTH - 1])
    return _grouped(body + ALPHABET[_checksum(body)])


def read_code(typed: str) -> str:
    """Takes a code however it was typed, or a whole invitation link."""
    bare = "".join(typed.rpartition("room=")[2].partition("&")[0].split()).upper().translate(LOOKALIKES)
    if len(bare) != LENGTH:
        raise InvalidCodeError(
            _(
                "A room code has {limit} letters and digits, and {value} has {length}. Check it with the host.",
                limit=LENGTH,
                value=quote(bare),
                length=len(bare),
            )
        )
    if not set(bare) <= set(ALPHABET) or ALPHABET[_checksum(bare[:-1])] != bare[-1]:
        raise InvalidCodeError(
            _("The code {code} is mistyped. Check each character with the host.", code=_grouped(bare))
        )
    return _grouped(bare)
