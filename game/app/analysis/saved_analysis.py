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
            work = saves.load(fields.get("work"))
            self.id = work.id if work and work.table.mode == "analysis" else _id_beside(self.reviewed)
            self._saved = (saves.load(self.id) or self.reviewed).table.record
        elif save:
            self.id, self._saved = save.id, save.table.record
        elif fields.get("mode", "").lower() == "analysis":
            self.id, self._saved = os.urandom(6).hex(), record_of(link_fields(fields) | {"mode": "local"})
            if self.address.pop("game", None):  # its place is among variations that are on another device
                self.address.pop("at", None)
        else:
            raise ValueError(
                _("That game is not saved on this device. To send a game to another, use Share.")
            )
        self.cursor = Cursor(self._saved)
        if (path := self.cursor.path_at(parse_int(self.address.get("at", "")))) is not None:
            self.cursor.go(path)

    @property
    def is_stored(self) -> bool:
        return self._saves.is_stored(self.id)

    def note(self, must_save: bool = False) -> None:
        cursor, address, played = self.cursor, self.address, self.reviewed and self.reviewed.table.record
        if played and played.game == cursor.record.game:  # a line tried after a resignation has gone again
            cursor.record = cursor.record._replace(forfeits=played.forfeits)
        if must_save or cursor.record != self._saved:
            self._saved, address["work" if played else "game"] = cursor.record, self.id
            self._saves.save(Save(self.id, Table.new("analysis", self._saved), int(self._clock.now() * 1000)))
        if "game" in address and "mode" in address:  # all that another device can open
            address["moves"] = ",".join(cursor.path)
        address["at"] = str(cursor.place)
        self._navigator.replace({name: value for name, value in address.items() if value})

    def changed_elsewhere(self) -> Record | None:
        """What another tab has made of it, if anything."""
        if (save := self._saves.load(self.id)) and save.table.record != self._saved:
            self._saved = save.table.record
            return self._saved
        return None


def _id_beside(game: Save) -> str:
    return f"{game.id}-{checksum(game.table.record)}"
