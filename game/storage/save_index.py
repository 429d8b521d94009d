"""Finds games among thousands without replaying any of them."""

from functools import lru_cache
from typing import NamedTuple

from game.formats.json_text import read_object, write_object
from game.migrations import is_game_over
from game.ports import Store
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
    if is_game_over(data):
        return FINISHED
    return UNFINISHED if drawn or data["undone"] or data["draws"] or any(data["wins"]) else BLANK


@lru_cache(maxsize=10_000)  # so that turning a page of the list parses nothing again
def listing_of(id: str, text: str) -> Listing:
    try:
        data = read_object(text, LONGEST_ITEM)
        if data["version"] <= GAME.version and type(data["time"]) is int:
            return Listing(id, data["time"], _state_in(data))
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
