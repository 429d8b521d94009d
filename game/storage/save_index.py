"""Finds games among thousands without replaying any of them."""

from binascii import crc32
from functools import lru_cache
from typing import NamedTuple

from game.formats.json_text import read_object, write_object
from game.ports import Store
from game.rules.record import Seat
from game.storage.kind import LONGEST_ITEM, Data
from game.storage.revisions import GAME, Save

VERSION, INDEX = 1, GAME.index
# An empty board is saved so that Back and reload find it, but is never listed.
BLANK, UNFINISHED, FINISHED, ANALYSIS, UNREADABLE = (
    "blank",
    "unfinished",
    "finished",
    "analysis",
    "unreadable",
)


class Listing(NamedTuple):
    id: str
    time: int
    state: str
    seats: tuple[Seat, ...] = ()
    fingerprint: str = ""
    is_over: bool = False


def fingerprint_of(record: Data) -> str:
    """Equal for two copies of a game, whatever their comments. It leaves out the looks, as a record's text does."""
    seats = [(seat.get("name", ""), seat.get("bot")) for seat in record["seats"]]
    play = [record.get(name) or 0 for name in ("size", "first", "setup", "scores", "moves", "forfeits")]
    text = write_object([seats, play]).encode()
    return f"{crc32(text):08x}{crc32(text[::-1]):08x}"


def state_of(save: Save) -> str:
    if save.table.mode == "analysis":
        return ANALYSIS
    return FINISHED if save.table.record.is_over else UNFINISHED if save.under_way else BLANK


def _state_in(data: Data) -> str:
    """The same, from a save's data, which is taken on trust."""
    record = data["record"]
    drawn = len(record["moves"]) + len(record.get("setup", ()))
    if data["mode"] == "analysis":
        return ANALYSIS
    if data["over"]:
        return FINISHED
    return UNFINISHED if drawn or data["undone"] or data["draws"] or any(data["wins"]) else BLANK


_seat = lru_cache(maxsize=1_000)(Seat.checked)


@lru_cache(maxsize=10_000)  # so that turning a page of the list parses nothing again
def listing_of(id: str, text: str) -> Listing:
    try:
        data = GAME.data(text, id)
        record = data["record"]
        seats = tuple(_seat(*map(seat.get, Seat._fields, Seat())) for seat in record["seats"])
        if type(data["time"]) is int:
            return Listing(id, data["time"], _state_in(data), seats, fingerprint_of(record), data["over"])
    except (ValueError, LookupError, TypeError, AttributeError):
        pass  # loading it names the cause
    return Listing(id, 0, UNREADABLE)


def unfinished_in(entries: list[Listing]) -> list[str]:
    return [each.id for each in entries if each.state == UNFINISHED]


class SaveIndex:
    """The games that home lists. It is only a cache, and is made again whenever it is in doubt."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def unfinished(self) -> list[str] | None:
        """Ids, the newest first."""
        try:
            data = read_object(self._store.get(INDEX) or "", LONGEST_ITEM)
        except ValueError:
            return None
        ids = data.get("unfinished")
        return [*map(str, ids)] if data.get("version") == VERSION and isinstance(ids, list) else None

    def write(self, unfinished: list[str]) -> None:
        text = write_object({"version": VERSION, "unfinished": unfinished})
        if text != self._store.get(INDEX) and not self._store.set(INDEX, text):
            self._store.remove(INDEX)

    def note(self, id: str, state: str) -> None:
        if (ids := self.unfinished()) is not None:
            self.write([id] * (state == UNFINISHED) + [each for each in ids if each != id])
