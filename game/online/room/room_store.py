"""What a player stores of a room: their key, their word so far, and the history in pages."""

from contextlib import suppress
from typing import Any, NamedTuple

from game.online.log.history import Wire
from game.online.log.replica import Replica
from game.online.log.state import State
from game.online.log.status import Signed, Status
from game.online.room.timekeeper import Timing
from game.storage.kind import COPY, original_of
from game.storage.room_summaries import RoomSummaries
from game.storage.rooms import PAGE, SEAT, Page
from game.storage.saves import Saves

PAGE_LENGTH = 32  # a move rewrites one page, however long the room has been open
# Beyond these, the oldest rooms go in which nothing is left to play. Their games stay among the saved ones.
MOST_LIVE_ROOMS, MOST_CORRESPONDENCE_ROOMS = 5, 60


class Consent(NamedTuple):
    """That we agreed to a bot when the history stood here, and who is to write it."""

    length: int
    head: str
    recorder: str


class SavedRoom(NamedTuple):
    secret: str  # the private key
    status: Status
    time: int = 0
    heard: tuple[Signed, ...] = ()  # the other players' statuses
    consent: Consent | None = None
    is_shared: bool = False  # with another device, by a private link
    evidence: tuple[Wire, ...] = ()  # of a split, until it is stored with the rivals
    relays: tuple[str, ...] = ()  # that hold its moves; another copy of the site may list others
    timing: Timing | None = None


def _saved_room(data: dict[str, Any]) -> SavedRoom:
    heard, evidence = data.get("heard", []), data.get("evidence", [])
    if not isinstance(heard, list) or not isinstance(evidence, list):
        raise ValueError("What it has heard must be a list.")
    consent = None
    match data.get("consent"):
        case [int(length), str(head), str(recorder)]:
            consent = Consent(length, head, recorder)
    timing = None
    match data.get("timing"):
        case [str(head), *times] if len(times) == 7 and {*map(type, times)} <= {int, float}:
            timing = Timing(head, times[0], times[1], times[2], tuple(times[3:]))
    return SavedRoom(
        data["secret"],
        Status.from_data(data["status"]),
        data["time"],
        tuple(map(Signed.from_wire, heard)),
        consent,
        data["shared"],
        tuple(evidence),
        tuple(data.get("relays", ())),
        timing,
    )


class RoomStore:
    def __init__(self, saves: Saves, code: str) -> None:
        self.saves, self.documents, self.code = saves, saves.documents, code
        self.summaries = RoomSummaries(saves.documents)
        self._rivals: list[Wire] = []
        self._length = 0  # of the history as stored

    @property
    def is_failing(self) -> bool:
        key = SEAT.key(self.code)
        return any(each == key or each.startswith(f"{key}:") for each in self.documents.unsaved)

    def load(self, id: str = "") -> SavedRoom | None:
        """The seat in use, or with its id a spare one."""
        try:
            data = self.documents.get(SEAT, id or self.code)
            return _saved_room(data) if data else None
        except ValueError as error:
            self.documents.refuse(SEAT, id or self.code, error)
            return None

    def session_of_another_tab(self) -> int:
        data = self.documents.get(SEAT, self.code)
        return data["status"].get("session", 0) if data else 0

    def save(self, saved: SavedRoom) -> None:
        held = self.documents.get(SEAT, self.code)
        data = {
            "secret": saved.secret,
            "status": saved.status._asdict(),
            "time": saved.time,
            "revision": held["revision"] + 1 if held else 0,
            "heard": [each.wire for each in saved.heard],
            "consent": saved.consent and list(saved.consent),
            "shared": saved.is_shared,
            "relays": list(saved.relays),
        }
        if saved.timing:
            data["timing"] = [*saved.timing[:-1], *saved.timing.lost]
        self.documents.put(SEAT, data, self.code)

    def spare_seats(self) -> dict[str, SavedRoom]:
        """By id. A backup from another device may bring a second key for one room."""
        ids = [id for id in self.documents.ids(SEAT) if id != self.code == original_of(id)]
        return {id: saved for id in ids if (saved := self.load(id))}

    def use_seat(self, id: str) -> None:
        """Changes places with the one in use, which becomes a spare."""
        seats = [self.documents.get(SEAT, each) for each in (id, self.code)]
        for each in (id, self.code):
            self.documents.remove(SEAT, each)
        for seat, place in zip(seats, (self.code, self.code + COPY), strict=True):
            if seat:
                self.documents.put(SEAT, seat, place)

    def load_entries(self, replica: Replica) -> None:
        """Stops at the first page that is missing or damaged; the other players and the relays have the rest."""
        page = 0
        while self._load_page(str(page), replica) == PAGE_LENGTH:
            page += 1
        self._length = len(replica.history)
        if self._length:
            self._load_page("rivals", replica)
        for wire in saved.evidence if (saved := self.load()) else ():
            with suppress(ValueError):
                replica.restore([wire])

    def _load_page(self, name: str, replica: Replica) -> int:
        if page := self.documents.get(PAGE, f"{self.code}:{name}"):
            try:
                replica.restore(page.entries)
                return len(page.entries)
            except ValueError as error:
                self.documents.refuse(PAGE, f"{self.code}:{name}", error)
        return 0

    def save_entries(self, replica: Replica, changed_from: int) -> None:
        entries, size = replica.history.entries, PAGE_LENGTH
        if (rivals := replica.rivals_to_keep()) != self._rivals:
            self._rivals = rivals
            self._save_page("rivals", rivals)
        start = min(changed_from, self._length)
        if start < len(entries):
            for page in range(start // size, (max(len(entries), self._length) - 1) // size + 1):
                self._save_page(str(page), [entry.wire for entry in entries[page * size : (page + 1) * size]])
        self._length = len(entries)

    def _save_page(self, name: str, wires: list[Wire]) -> None:
        id, entries = f"{self.code}:{name}", [list(wire) for wire in wires]
        held = self.documents.get(PAGE, id) or Page([])
        if entries:
            is_rewritten = entries[: len(held.entries)] != held.entries
            self.documents.put(PAGE, Page(entries, held.rewrites + is_rewritten), id)
        else:
            self.documents.remove(PAGE, id)

    def table(self) -> State | None:
        """Goes by the history itself, as a summary may have been lost."""
        self.load_entries(replica := Replica(self.code))
        return replica.history.state

    def forget(self) -> None:
        self.summaries.forget(self.code)
        for kind in (SEAT, PAGE):
            for id in self.documents.ids(kind):
                if original_of(id.partition(":")[0]) == self.code:
                    self.documents.remove(kind, id)


def forget_old_rooms(saves: Saves) -> None:
    codes = {original_of(id) for id in saves.documents.ids(SEAT)}
    if len(codes) <= MOST_LIVE_ROOMS:
        return
    games = RoomSummaries(saves.documents).by_correspondence()
    spent = [each for each in games if each.is_over and each.is_kept and not each.needs_me]
    for summary in sorted(spent, key=lambda each: each.time)[:-MOST_CORRESPONDENCE_ROOMS]:
        RoomStore(saves, summary.code).forget()
    rooms = [RoomStore(saves, code) for code in codes - {each.code for each in games}]
    dated = [(saved.time, room.code, room) for room in rooms if (saved := room.load())]
    # Older ones than these were looked at before, and kept.
    for _time, _code, room in sorted(dated)[-2 * MOST_LIVE_ROOMS : -MOST_LIVE_ROOMS]:
        table, seats = room.table(), filter(None, (room.load(), *room.spare_seats().values()))
        is_seated = table and any(table.seat_of(each.status.key) is not None for each in seats)
        if not (table and is_seated and (table.by_correspondence or table.in_play)):
            room.forget()
