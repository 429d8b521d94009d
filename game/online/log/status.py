"""What each player signs about themselves. Only one seat writes next, so all that is asked out of turn goes here."""

from functools import lru_cache
from typing import NamedTuple

from game.formats.json_text import read_object, write_object
from game.online.ports import Claim
from game.rules.record import Seat

LONGEST_STATUS = 2_000
LONGEST_PHRASE = 12
LONGEST_TOKEN = 128  # a key or a signature


class Status(NamedTuple):
    key: str = ""
    beat: int = 0  # goes up with each status of a session
    head: str = ""  # of the signer's history
    session: int = 0  # goes up with each page that opens the room
    tab: int = 0  # that page's own random number
    author: str = ""  # the key that signs this player's events on relays
    hello: int = 0  # goes up to ask the others for their statuses
    name: str = ""
    gone: bool = False
    resign: int = 0  # these three name the game that they are meant for
    rematch: int = 0
    resize: int = 0
    size: str = ""
    cover: int = -1  # the seat that a bot may take over, or whose time has run out, at `head`
    seating: str = ""  # the host's word on who got a seat: the hash of the last join that it holds
    phrase: str = ""
    said: int = 0  # phrases so far
    relay_only: bool = False  # makes and answers no offers, so that no other player learns its address
    animal: int = 0
    colour: int = 0
    out_of_time: bool = False  # which is why it resigns
    disputed: int = 0  # a bit for each game in which its flag was claimed while it had time
    takeback: str = ""  # the line that it asks for or agrees to, as takeback.py names it

    @property
    def stamp(self) -> tuple[int, int]:
        return self.session, self.beat

    @property
    def content(self) -> tuple[object, ...]:
        """All that the others must be told when it changes."""
        return self[3:] if self.cover < 0 else self[2:]

    def text(self) -> str:
        fields = zip(self._fields, self, BLANK, strict=True)
        text = write_object({"status": {name: value for name, value, blank in fields if value != blank}})
        return text + " " * (LONGEST_PHRASE - len(self.phrase) if self.phrase else 0)  # all are of one length

    @classmethod
    def from_data(cls, data: object) -> "Status":
        if not isinstance(data, dict):
            raise ValueError("A status is an object.")
        values = [data.get(name, blank) for name, blank in cls._field_defaults.items()]
        if [*map(type, values)] != TYPES:
            raise ValueError("A status has a field of the wrong kind.")
        status = cls._make(values)
        token(status.key)
        return status._replace(name=Seat.checked(status.name, None, status.animal, status.colour).name)


BLANK = Status()
TYPES = [*map(type, BLANK)]


class Signed(NamedTuple):
    status: Status
    claim: Claim

    @property
    def wire(self) -> list[str]:
        return [self.claim.text, self.claim.signature]

    @classmethod
    def from_wire(cls, wire: object) -> "Signed":
        match wire:
            case [str(text), signature] if text.isascii():
                status = _read_status(text)
                return cls(status, Claim(status.key, text, token(signature)))
        raise ValueError("A status is a text and a signature.")


@lru_cache(32)  # the same status comes by several paths
def _read_status(text: str) -> Status:
    return Status.from_data(read_object(text, LONGEST_STATUS).get("status"))


def token(value: object) -> str:
    if not isinstance(value, str) or not 0 < len(value) <= LONGEST_TOKEN or not value.isascii():
        raise ValueError("That is not a key or a signature.")
    return value
