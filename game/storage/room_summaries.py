"""A few stored facts about each game by correspondence, so that they can be listed without loading Online."""

from typing import NamedTuple

from game import migrations
from game.i18n.messages import N_
from game.rules.errors import whole_number
from game.storage.documents import Documents
from game.storage.kind import Data, Kind
from game.storage.rooms import SEAT


class RoomSummary(NamedTuple):
    code: str
    time: int = 0  # of the last change, in milliseconds since 1970
    size: str = ""
    names: tuple[str, ...] = ()  # by seat; "" for one who has given none
    scores: tuple[int, ...] = ()  # none until the game starts
    seat: int = 0  # ours
    game: int = 0  # its number in the room
    length: int = 0  # of the room's history
    page: int = 0  # where that ends on the relays
    my_turn: bool = False
    is_over: bool = False
    is_sent: bool = False  # whether a relay has all that we wrote
    is_kept: bool = True  # whether the room's finished games have been added to the saved ones

    @property
    def needs_me(self) -> bool:
        return self.my_turn or not self.is_sent


def _read(data: Data) -> tuple[int, RoomSummary]:
    """With its revision."""
    values: Data = {}
    for name, blank in RoomSummary._field_defaults.items():
        value = data.get(name)
        values[name] = tuple(value) if isinstance(value, list) else value
        if type(values[name]) is not type(blank):
            raise ValueError(f"Its {name} is missing.")
    summary = RoomSummary("", **values)
    kinds = {*map(type, summary.names)} | {str}, {*map(type, summary.scores)} | {int}
    if kinds != ({str}, {int}) or not 0 <= summary.seat < len(summary.names) <= 4:
        raise ValueError("Its seats are wrong.")
    return whole_number("Its revision", data.get("revision"), 0, 2**53), summary


SUMMARY = Kind(
    "room-summary",
    2,
    _read,
    lambda pair: {"revision": pair[0], **dict(zip(RoomSummary._fields[1:], pair[1][1:], strict=True))},
    max,
    N_("An entry in the list of online games could not be read, and has been set aside. {cause}"),
    id_parts=1,
    migrations=migrations.ROOM_SUMMARY,
)


class RoomSummaries:
    def __init__(self, documents: Documents) -> None:
        self._documents = documents

    def load(self, code: str) -> RoomSummary | None:
        held = self._documents.get(SUMMARY, code)
        return held[1]._replace(code=code) if held else None

    def save(self, summary: RoomSummary) -> None:
        """Revisions follow the time, so that of two devices' the one with the later news wins."""
        held = self._documents.get(SUMMARY, summary.code)
        revision = max(summary.time, held[0] + 1 if held else 0)
        self._documents.put(SUMMARY, (revision, summary._replace(code="")), summary.code)

    def forget(self, code: str) -> None:
        self._documents.remove(SUMMARY, code)

    def may_change(self, summary: RoomSummary) -> bool:
        """Without this device's doing: by the others, or by another device that has our seat."""
        return not summary.my_turn or bool((self._documents.get(SEAT, summary.code) or {}).get("shared"))

    def by_correspondence(self, names: list[str] | None = None) -> list[RoomSummary]:
        """Those that wait for this player first, then the others under way, then the finished; newest first."""
        summaries = filter(None, map(self.load, self._documents.ids(SUMMARY, names)))
        return sorted(summaries, key=lambda each: (not each.my_turn, each.is_sent, each.is_over, -each.time))
