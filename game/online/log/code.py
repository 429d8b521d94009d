"""A room's code: characters from the hash of its first host's key, and one more that checks them.

A short one can be read out. A long one, for a room that only a link leads to, cannot be guessed.
"""

from hashlib import sha256

from game.i18n.messages import _
from game.online.log.keyboards import readings
from game.rules.errors import quote

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # no I, L, O or U, which are misread
LOOKALIKES = str.maketrans("OIL", "011")
LENGTH, LONG_LENGTH = 10, 27  # 45 and 130 bits
LONGEST_TYPED = 200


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
    size = 5 if len(code) == LENGTH else 9
    return "-".join(code[at : at + size] for at in range(0, len(code), size))


def is_long(code: str) -> bool:
    return len(code) >= LONG_LENGTH


def code_of(key: str, long: bool = False) -> str:
    length = LONG_LENGTH if long else LENGTH
    body = "".join(ALPHABET[byte % 32] for byte in sha256(key.encode()).digest()[: length - 1])
    return _grouped(body + ALPHABET[_checksum(body)])


def _is_code(bare: str) -> bool:
    is_shaped = len(bare) in (LENGTH, LONG_LENGTH) and set(bare) <= set(ALPHABET)
    return is_shaped and ALPHABET[_checksum(bare[:-1])] == bare[-1]


def read_code(typed: str) -> str:
    """Takes a code however it was typed, or a whole invitation link."""
    if "room=" in typed:
        typed = typed.rpartition("room=")[2].partition("&")[0]
    meant = [each.translate(LOOKALIKES) for each in readings(typed[:LONGEST_TYPED])]
    if len(codes := {each for each in meant if _is_code(each)}) == 1:
        return _grouped(codes.pop())
    bare = meant[0]
    if len(bare) not in (LENGTH, LONG_LENGTH):
        raise InvalidCodeError(
            _(
                "A room code has {limit} letters and digits, and {value} has {length}. Check it with the host.",
                limit=LENGTH if len(bare) < (LENGTH + LONG_LENGTH) / 2 else LONG_LENGTH,
                value=quote(bare),
                length=len(bare),
            )
        )
    raise InvalidCodeError(
        _("The code {code} is mistyped. Check each character with the host.", code=_grouped(bare))
    )
