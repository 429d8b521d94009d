"""A few stored facts about each game by correspondence, so that they can be listed without loading Online."""

from collections.abc import Callable
from typing import Any, NamedTuple

from game.i18n.messages import N_
from game.ports import Store
from game.storage.store import VersionedStore

VERSION = 1
SUMMARY = "room-summary:"
DAMAGED = N_("An entry in the list of online games could not be read, and has been set aside. {cause}")


class RoomSummary(NamedTuple):
    code: str
    time: int = 0  # of the last change, in milliseconds since 1970
    size: str = ""
    names: tuple[str, ...] = ()  # by seat; "" for one who has given none
    scores: tuple[int, ...] = ()  # none until the game starts
    seat: int = 0  # ours
    length: int = 0  # of the room's history
    page: int = 0  # where that ends on the relays
    my_turn: bool = False
    is_over: bool = False
    is_sent: bool = False  # whether a relay has all that we wrote

    @property
    def needs_me(self) -> bool:
        return self.my_turn or not self.is_sent


def _summary(code: str, data: dict[str, Any]) -> RoomSummary:
    values: dict[str, Any] = {}
    for name, blank in RoomSummary._field_defaults.items():
        value = data.get(name)
        values[name] = tuple(value) if isinstance(value, list) else value
        if type(values[name]) is not type(blank):
            raise ValueError(f"Its {name} is missing.")
    summary = RoomSummary(code, **values)
    kinds = {*map(type, summary.names)} | {str}, {*map(type, summary.scores)} | {int}
    if kinds != ({str}, {int}) or not 0 <= summary.seat < len(summary.names) <= 4:
        raise ValueError("Its seats are wrong.")
    return summary


class RoomSummaries:
    def __init__(self, store: Store, warn: Callable[[str], None]) -> None:
        self.store, self.versioned = store, VersionedStore(store, DAMAGED, VERSION, warn)

    def load(self, code: str) -> RoomSummary | None:
        return self.versioned.read(SUMMARY + code, lambda data: _summary(code, data))

    def save(self, summary: RoomSummary) -> None:
        self.versioned.write(SUMMARY + summary.code, summary._asdict())

    def forget(self, code: str) -> None:
        self.store.remove(SUMMARY + code)

    def by_correspondence(self) -> list[RoomSummary]:
        """Those that wait for this player first, then the others under way, then the finished; newest first."""
        codes = [key.removeprefix(SUMMARY) for key in self.store.names() if key.startswith(SUMMARY)]
        summaries = filter(None, map(self.load, codes))
        return sorted(summaries, key=lambda each: (not each.my_turn, each.is_sent, each.is_over, -each.time))
