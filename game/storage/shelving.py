"""Adds games from a file to the saved ones: each once, unrated, and only while there is room."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from game.play.table import Table
from game.rules.record import Record
from game.storage.kind import COPY
from game.storage.revisions import GAME, Save
from game.storage.save_index import BLANK, fingerprint_of
from game.storage.saves import Saves
from game.storage.store import PROBE

KEPT_FREE = 100_000  # characters, for the player's own next 150 games


class Shelved(NamedTuple):
    id: str
    is_new: bool


def table_of(record: Record) -> Table:
    """For a game that is only to be looked at. None is offered on home, and no bot moves in one."""
    if record.annotations or not record.game.start.is_empty or not record.is_over:
        return Table.new("analysis", record)
    return Table.new("single" if len(record.people) == 1 else "local", record)


class Shelf:
    def __init__(self, saves: Saves) -> None:
        self._saves, self._has_room = saves, True
        self._alike: dict[str, list[str]] = {}
        for each in saves.entries():
            if each.state != BLANK:
                self._alike.setdefault(each.fingerprint, []).append(each.id)

    @contextmanager
    def leaving_room(self) -> Iterator[None]:
        """No browser says how much is free, so what must stay free is taken up meanwhile."""
        self._has_room = self._saves.store.set(PROBE, "." * KEPT_FREE)
        try:
            yield
        finally:
            self._saves.store.remove(PROBE)

    def add(self, record: Record, time: int) -> Shelved | None:
        """None if it does not fit. Its id comes from the game, so two devices that import it agree."""
        saves, documents = self._saves, self._saves.documents
        id = fingerprint = fingerprint_of(record.to_data())
        for other in self._alike.get(id, ()):
            if not record.annotations or (
                (held := saves.load(other)) and held.table.record.tree == record.tree
            ):
                return Shelved(other, is_new=False)
        save = Save("", table_of(record), time, ((os.urandom(4).hex(), 0),))
        while documents.text(GAME, id) is not None:
            # One that has only been added to since it was imported still holds it.
            if (held := saves.load(id)) and GAME.merge(held, save) == held and not GAME.is_fork(held, save):
                return Shelved(id, is_new=False)
            id += COPY
        if self._has_room:
            documents.put(GAME, save, id)
            if not documents.unsaved.pop(GAME.key(id), None):  # it is safe in its file, so it need not wait
                self._alike.setdefault(fingerprint, []).append(id)
                return Shelved(id, is_new=True)
        return None
