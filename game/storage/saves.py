"""Saved games. Each has a key of its own, so no tab or link can write over another game."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import Any, NamedTuple

from game import migrations
from game.formats.json_text import write_object
from game.i18n.messages import N_
from game.play.table import Table
from game.ports import Store
from game.rules.errors import whole_number
from game.rules.record import Record
from game.storage.save_index import UNFINISHED, Latest, Listing, SaveIndex, latest_of, listing_of, state_of
from game.storage.store import SET_ASIDE, VersionedStore

VERSION = 3
DAMAGED = N_("A saved game could not be read, and has been set aside. {cause}")
GAME = "game:"
CURRENT = "home"  # the game that the plain address resumes
LINK = "link:"  # the game that a link last started
LAST_ROOM = "last-room"  # the online room to offer a way back to


class Save(NamedTuple):
    id: str
    table: Table
    time: int  # milliseconds since 1970

    @property
    def under_way(self) -> bool:
        """An unfinished game that has begun, or that follows others in a series."""
        return state_of(self.to_data()) == UNFINISHED

    def to_data(self) -> dict[str, Any]:
        """`over` is for those who read it without the rules: the lists of games, and the page before Python."""
        return {
            "version": VERSION,
            "time": self.time,
            "over": self.table.record.is_over,
        } | self.table.to_data()


class Saves:
    def __init__(self, store: Store, warn: Callable[[str], None]) -> None:
        self.store = store
        self.versioned = VersionedStore(store, DAMAGED, VERSION, warn, migrations.GAME)
        self.index = SaveIndex(store)
        self._unstored: dict[str, Save] = {}  # what a full or blocked store refused lasts while the page does

    def load(self, id: str | None) -> Save | None:
        if not id:
            return None
        if id in self._unstored:
            return self._unstored[id]

        def parse(data: dict[str, Any]) -> Save:
            return Save(id, Table.from_data(data), whole_number("Its time", data.get("time"), 0, 2**53))

        return self.versioned.read(GAME + id, parse)

    def text(self, id: str) -> str | None:
        return self.store.get(GAME + id)

    def text_to_keep(self, id: str) -> str | None:
        """As it is stored, or would be if there were room."""
        return write_object(self._unstored[id].to_data()) if id in self._unstored else self.text(id)

    def save(self, save: Save) -> bool:
        data = save.to_data()
        if self.versioned.write(GAME + save.id, data):
            self._unstored.pop(save.id, None)
            self.index.note(save.id, state_of(data))
        else:
            self._unstored[save.id] = save
        return self.is_stored(save.id)

    def is_stored(self, id: str) -> bool:
        return id not in self._unstored

    def is_newer(self, id: str) -> bool:
        """Whether loading it failed only because a newer version wrote it."""
        return GAME + id in self.versioned.newer

    def add(self, mode: str, record: Record, now: float) -> Save:
        return self.add_table(Table.new(mode, record), now)

    def add_table(self, table: Table, now: float) -> Save:
        save = Save(os.urandom(6).hex(), table, int(now * 1000))
        self.save(save)
        return save

    def start(self, mode: str, record: Record, now: float) -> Save:
        """Adds a game that the player chose on this page, which the plain address then resumes."""
        save = self.add(mode, record, now)
        self.make_current(save.id)
        return save

    def current_game(self) -> Save | None:
        return self.load(self.store.get(CURRENT))

    def make_current(self, id: str) -> None:
        self.store.set(CURRENT, id)

    def from_link(self, link: str) -> Save | None:
        return self.load(self.store.get(LINK + link))

    def note_link(self, link: str, id: str) -> None:
        self.store.set(LINK + link, id)
        self.offer_current(id)

    def offer_current(self, id: str) -> None:
        """A link's game takes over the plain address only if no game is under way there."""
        current = self.current_game()
        if current is None or not current.under_way:
            self.make_current(id)

    def last_room(self) -> str | None:
        return self.store.get(LAST_ROOM)

    def note_room(self, code: str | None) -> None:
        """While a room is open, the plain address shows the list of unfinished games, with the room first."""
        if code:
            self.store.set(LAST_ROOM, code)
            self.store.remove(CURRENT)
        else:
            self.store.remove(LAST_ROOM)

    def ids(self) -> list[str]:
        names = self.store.names()
        for key in names:
            if key.startswith(SET_ASIDE) and f":{GAME}" in key:
                id = key.partition(f":{GAME}")[2]
                if self.text(id) is None and self.load(id):  # which brings it back
                    names.append(GAME + id)
        stored = (key.removeprefix(GAME) for key in names if key.startswith(GAME))
        return list(dict.fromkeys([*self._unstored, *stored]))

    def entries(self) -> list[Listing]:
        """Of every save, the newest first."""
        entries = [listing_of(id, self.text_to_keep(id) or "", VERSION) for id in self.ids()]
        entries.sort(key=lambda entry: (-entry.time, entry.id))
        if not self._unstored:  # which no other tab can see
            self.index.write(latest_of(entries))
        return entries

    def latest(self) -> Latest:
        indexed = None if self._unstored else self.index.latest()
        return indexed or latest_of(self.entries())

    def forget(self, id: str) -> None:
        self.store.remove(GAME + id)
        self._unstored.pop(id, None)
        self.index.drop()
        for key in self.store.names():
            if (key == CURRENT or key.startswith(LINK)) and self.store.get(key) == id:
                self.store.remove(key)
