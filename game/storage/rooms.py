"""What is stored of online rooms, as far as it can be read and merged without loading Online.

game/online/room/room_store.py checks the statuses and entries in them, by the protocol's own rules.
"""

from typing import NamedTuple

from game import migrations
from game.i18n.messages import N_
from game.rules.errors import whole_number
from game.storage.kind import Data, Kind, as_text

DAMAGED = N_("A saved online game could not be read, and has been set aside. {cause}")
STRANGER = "_"  # in an address, what leads to a room with a stranger begins so
FROM_A_LINK, TO_A_LINK = str.maketrans("-_", "+/"), str.maketrans("+/", "-_", "=")  # for a seat's secret


def _read_seat(data: Data) -> Data:
    status, relays = data.get("status"), data.get("relays", [])
    if not isinstance(data.get("secret"), str) or not isinstance(status, dict):
        raise ValueError("Its key is missing.")
    if not isinstance(relays, list) or {*map(type, relays)} - {str}:
        raise ValueError("Its relays must be a list of addresses.")
    whole_number("Its session", status.get("session", 0), 0, 2**53)
    whole_number("Its time", data.get("time"), 0, 2**53)
    whole_number("Its revision", data.get("revision"), 0, 2**53)
    seat = {name: value for name, value in data.items() if name not in ("version", "id")}
    return seat | {"shared": data.get("shared") is True}


def _merge_seats(one: Data, other: Data) -> Data:
    """The page that opened the room last has the last word. A seat that was once shared stays so."""
    orders = [(each["status"].get("session", 0), each["revision"], each["time"]) for each in (one, other)]
    shared = {"shared": one["shared"] or other["shared"]}
    if orders[0] == orders[1]:
        return max(one | shared, other | shared, key=as_text)
    return (one if orders[0] > orders[1] else other) | shared


SEAT = Kind(
    "room",
    3,
    _read_seat,
    dict,
    _merge_seats,
    DAMAGED,
    id_parts=1,
    migrations=migrations.ROOM,
    is_fork=lambda one, other: bool(one["secret"] != other["secret"]),
)


class Page(NamedTuple):
    """Of a room's history."""

    entries: list[list[str]]
    rewrites: int = 0  # how often it has changed other than by growing


def _read_page(data: Data) -> Page:
    entries = data.get("entries")
    if not isinstance(entries, list) or not all(isinstance(each, list) for each in entries):
        raise ValueError("It must list entries.")
    return Page(entries, whole_number("Its count of rewrites", data.get("rewrites", 0), 0, 2**53))


def _merge_pages(one: Page, other: Page) -> Page:
    orders = [(each.rewrites, len(each.entries)) for each in (one, other)]
    return max(one, other, key=as_text) if orders[0] == orders[1] else one if orders[0] > orders[1] else other


PAGE = Kind("room", 1, _read_page, Page._asdict, _merge_pages, DAMAGED, id_parts=2)

# How often the player has muted or unmuted the others' phrases. An odd count is muted.
MUTING = Kind(
    "phrases",
    2,
    lambda data: whole_number("Its count", data.get("switches"), 0, 2**53),
    lambda switches: {"switches": switches},
    max,
    N_("Your choice about phrases could not be read, and has been set aside. {cause}"),
    migrations=migrations.PHRASES,
)
