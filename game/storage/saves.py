"""Saved games. Each has a key of its own, so no tab or link can write over another game."""

import os
from collections.abc import Callable

from game.play.table import Table
from game.ports import Store
from game.rules.record import Record
from game.storage.documents import Documents
from game.storage.revisions import GAME, Revisions
from game.storage.revisions import Save as Save
from game.storage.save_index import Listing, SaveIndex, listing_of, state_of, unfinished_in

# These keys only point at a game or a room.
CURRENT = "home"  # the game that the plain address resumes
LINK = "link:"  # the game that a link last started
LAST_ROOM = "last-room"  # the online room to offer a way back to


class Saves:
    def __init__(self, store: Store, warn: Callable[[str], None]) -> None:
        self.store, self.documents, self.index = store, Documents(store, warn), SaveIndex(store)
        self.deleted: dict[str, Save] = {}  # each can be brought back while the page lasts
        self._last_made: dict[str, Revisions] = {}

    def load(self, id: str | None) -> Save | None:
        save = self.documents.get(GAME, id) if id else None
        return save._replace(id=id) if id and save else None

    def save(self, save: Save) -> Save:
        """Gives what has its place now: a later revision if there is one, and for a fork another id."""
        id = self.documents.put(GAME, save._replace(id=""), save.id)
        save = self.load(id) or save
        if self.is_stored(id):
            self.index.note(id, state_of(save))
        return save

    def revise(self, save: Save, table: Table, now: float) -> Save:
        """Saves a change to this very copy."""
        if save.table.mode == "online":  # a game played with others never changes
            return save
        *runs, (run, count) = save.revisions or [("", 0)]
        if self._last_made.pop(save.id, None) == save.revisions:
            revisions = (*runs, (run, count + 1))
        else:
            revisions = (*save.revisions, (os.urandom(4).hex(), 1))
        revised = self.save(Save(save.id, table, int(now * 1000), revisions))
        self._last_made[revised.id] = revisions
        return revised

    def keep_online_game(self, code: str, number: int, record: Record, now: float) -> str:
        """Once, however often its room is opened."""
        id = f"{code}-{number}"
        if (kept := self.load(id)) and kept.table.mode == "online":
            return id
        return self.save(Save(id, Table.new("online", record), int(now * 1000), (("room", 0),))).id

    def is_stored(self, id: str) -> bool:
        return self.documents.is_saved(GAME, id)

    def is_newer(self, id: str) -> bool:
        """Whether loading it failed only because a newer version wrote it."""
        return GAME.key(id) in self.documents.newer

    def add(self, mode: str, record: Record, now: float) -> Save:
        return self.add_table(Table.new(mode, record), now)

    def add_table(self, table: Table, now: float) -> Save:
        return self.revise(Save(os.urandom(6).hex(), table, 0), table, now)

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

    def entries(self, names: list[str] | None = None) -> list[Listing]:
        """Of every save, the newest first."""
        ids, get = self.documents.ids(GAME, names), self.store.get
        texts = (
            (self.documents.text(GAME, id) for id in ids)
            if self.documents.unsaved
            else (get(f"game:{id}") for id in ids)
        )
        entries = [listing_of(id, text or "") for id, text in zip(ids, texts, strict=True)]
        entries.sort(key=lambda entry: (-entry.time, entry.id))
        if entries and not self.documents.unsaved:  # which no other tab can see
            self.index.write(unfinished_in(entries))
        return entries

    def unfinished(self) -> list[str]:
        indexed = None if self.documents.unsaved else self.index.unfinished()
        return unfinished_in(self.entries()) if indexed is None else indexed

    def delete(self, id: str) -> None:
        if save := self.load(id):
            self.deleted[id] = save
            self.documents.remove(GAME, id)
            for key in self.store.names():
                if (key == CURRENT or key.startswith(LINK)) and self.store.get(key) == id:
                    self.store.remove(key)
            self.documents.retry()

    def undelete(self, id: str) -> None:
        if save := self.deleted.pop(id, None):
            self.documents.take_in(GAME, id, save._replace(id=""))
