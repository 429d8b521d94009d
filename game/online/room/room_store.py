"""What a player stores of a room: their key, their word so far, and the history in pages."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from game import migrations
from game.i18n.messages import N_
from game.online.log.history import Wire
from game.online.log.replica import Replica
from game.online.log.state import State
from game.online.log.status import Signed, Status
from game.ports import Store
from game.rules.errors import whole_number
from game.storage.room_summaries import RoomSummaries
from game.storage.store import ROOM, VersionedStore

VERSION, PAGES_VERSION = 2, 1
PAGE = 32  # a move rewrites one page, however long the room has been open
MOST_LIVE_ROOMS = 5
MOST_CORRESPONDENCE_ROOMS = 60  # beyond which finished ones go; an unfinished one never does
DAMAGED = N_("A saved online game could not be read, and has been set aside. {cause}")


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


def _saved_room(data: dict[str, Any]) -> SavedRoom:
    secret, heard, proof = data.get("secret"), data.get("heard", []), data.get("evidence", [])
    if not isinstance(secret, str) or not isinstance(heard, list) or not isinstance(proof, list):
        raise ValueError("Its key is missing.")
    consent = None
    match data.get("consent"):
        case [int(length), str(head), str(recorder)]:
            consent = Consent(length, head, recorder)
    return SavedRoom(
        secret,
        Status.from_data(data.get("status")),
        whole_number("Its time", data.get("time"), 0, 2**53),
        tuple(map(Signed.from_wire, heard)),
        consent,
        data.get("shared") is True,
        tuple(proof),
    )


class RoomStore:
    def __init__(self, store: Store, code: str, warn: Callable[[str], None]) -> None:
        self.store, self.code, self.key = store, code, ROOM + code
        self.rooms = VersionedStore(store, DAMAGED, VERSION, warn, migrations.ROOM)
        self.pages = VersionedStore(store, DAMAGED, PAGES_VERSION, warn)
        self.summaries = RoomSummaries(store, warn)
        self._failed: set[str] = set()
        self._own_text: str | None = None
        self._rivals: list[Wire] = []
        self._length = 0  # of the history as stored

    @property
    def is_failing(self) -> bool:
        return bool(self._failed)

    def _write(self, versioned: VersionedStore, key: str, data: dict[str, Any]) -> None:
        (self._failed.discard if versioned.write(key, data) else self._failed.add)(key)

    def load(self) -> SavedRoom | None:
        return self.rooms.read(self.key, _saved_room)

    def session_of_another_tab(self) -> int:
        saved = None if self.store.get(self.key) == self._own_text else self.load()
        return saved.status.session if saved else 0

    def save(self, saved: SavedRoom) -> None:
        data = {
            "secret": saved.secret,
            "status": saved.status._asdict(),
            "time": saved.time,
            "heard": [each.wire for each in saved.heard],
            "consent": saved.consent,
            "shared": saved.is_shared,
        }
        self._write(self.rooms, self.key, data)
        self._own_text = self.store.get(self.key)

    def load_entries(self, replica: Replica) -> None:
        """Stops at the first page that is missing or damaged; the other players and the relays have the rest."""

        def read_page(data: dict[str, Any]) -> bool:
            replica.restore(data.get("entries"))
            return len(data["entries"]) == PAGE

        page = 0
        while self.pages.read(f"{self.key}:{page}", read_page):
            page += 1
        self._length = len(replica.history)
        if self._length:
            self.pages.read(f"{self.key}:rivals", read_page)
        for wire in saved.evidence if (saved := self.load()) else ():
            with suppress(ValueError):
                replica.restore([wire])

    def save_entries(self, replica: Replica, changed_from: int) -> None:
        entries = replica.history.entries
        if (rivals := replica.rivals_to_keep()) != self._rivals:
            self._rivals = rivals
            self._save_page("rivals", rivals)
        start = 0 if self._failed else min(changed_from, self._length)
        if start < len(entries):
            for page in range(start // PAGE, (max(len(entries), self._length) - 1) // PAGE + 1):
                self._save_page(str(page), [entry.wire for entry in entries[page * PAGE : (page + 1) * PAGE]])
        self._length = len(entries)

    def _save_page(self, name: str, wires: list[Wire]) -> None:
        if wires:
            self._write(self.pages, f"{self.key}:{name}", {"entries": wires})
        else:
            self.store.remove(f"{self.key}:{name}")

    def table_with_our_seat(self) -> State | None:
        """Goes by the history itself, as a summary may have been lost."""
        saved, replica = self.load(), Replica(self.code)
        self.load_entries(replica)
        state = replica.history.state
        return state if saved and state and state.seat_of(saved.status.key) is not None else None

    def forget(self) -> None:
        self.summaries.forget(self.code)
        for key in self.store.names():
            if key == self.key or key.startswith(f"{self.key}:"):
                self.store.remove(key)


def forget_old_rooms(store: Store, warn: Callable[[str], None]) -> None:
    codes = [key.removeprefix(ROOM) for key in store.names() if key.count(":") == 1 and key.startswith(ROOM)]
    if len(codes) <= MOST_LIVE_ROOMS:
        return
    games = RoomSummaries(store, warn).by_correspondence()
    finished = sorted((each for each in games if each.is_over and each.is_sent), key=lambda each: each.time)
    for summary in finished[: max(0, len(games) - MOST_CORRESPONDENCE_ROOMS)]:
        RoomStore(store, summary.code, warn).forget()
    rooms = [RoomStore(store, code, warn) for code in set(codes) - {each.code for each in games}]
    dated = [(saved.time, room) for room in rooms if (saved := room.load())]
    for _, room in sorted(dated, key=lambda pair: pair[0])[:-MOST_LIVE_ROOMS]:
        if not (table := room.table_with_our_seat()) or not table.by_correspondence:
            room.forget()
