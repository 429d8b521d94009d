"""Keeps an analysis in its save, and the place in it in the address."""

import os

from game.app.analysis.checksum import checksum
from game.app.analysis.cursor import Cursor
from game.app.ports import Navigator
from game.formats.links import Fields, link_fields, record_of
from game.i18n.messages import _
from game.play.table import Table
from game.ports import Clock
from game.rules.errors import parse_int
from game.rules.record import Record
from game.storage.saves import Save, Saves


class SavedAnalysis:
    """Nothing is saved until something changes. A review's work is kept beside its game, which stays as it was."""

    def __init__(self, fields: Fields, saves: Saves, navigator: Navigator, clock: Clock) -> None:
        self.address, self._saves, self._navigator, self._clock = dict(fields), saves, navigator, clock
        save = saves.load(fields.get("game"))
        self.reviewed = save if save and save.table.mode != "analysis" else None
        if self.reviewed:
            played = self.reviewed.table
            if played.is_rated and not played.record.is_over:  # the coach shows the best line
                saves.revise(self.reviewed, played.helped("review"), clock.now())
            work, id = saves.load(fields.get("work")), _id_beside(self.reviewed)
            work = work if work and work.table.mode == "analysis" else saves.load(id)
            self._save = work or Save(id, Table.new("analysis", played.record), 0)
        elif save:
            self._save = save
        elif fields.get("mode", "").lower() == "analysis":
            record = record_of(link_fields(fields) | {"mode": "local"})
            self._save = Save(os.urandom(6).hex(), Table.new("analysis", record), 0)
            if self.address.pop("game", None):  # its place is among variations that are on another device
                self.address.pop("at", None)
        else:
            raise ValueError(
                _("That game is not saved on this device. To send a game to another, use Share.")
            )
        self.cursor = Cursor(self._save.table.record)
        if (path := self.cursor.path_at(parse_int(self.address.get("at", "")))) is not None:
            self.cursor.go(path)

    @property
    def id(self) -> str:
        return self._save.id

    @property
    def is_stored(self) -> bool:
        return self._saves.is_stored(self.id)

    def note(self, must_save: bool = False) -> None:
        cursor, address, played = self.cursor, self.address, self.reviewed and self.reviewed.table.record
        if played and played.game == cursor.record.game:  # a line tried after a resignation has gone again
            cursor.record = cursor.record._replace(forfeits=played.forfeits)
        if must_save or cursor.record != self._save.table.record:
            # If another tab has changed it meanwhile, this one goes on in a copy.
            self._save = self._saves.revise(
                self._save, Table.new("analysis", cursor.record), self._clock.now()
            )
            address["work" if played else "game"] = self.id
        if "game" in address and "mode" in address:  # all that another device can open
            address["moves"] = ",".join(cursor.path)
        address["at"] = str(cursor.place)
        self._navigator.replace({name: value for name, value in address.items() if value})

    def changed_elsewhere(self) -> Record | None:
        """What another tab has made of it, if anything."""
        if (save := self._saves.load(self.id)) and save != self._save:
            self._save = save
            return save.table.record
        return None


def _id_beside(game: Save) -> str:
    return f"{game.id}-{checksum(game.table.record)}"
