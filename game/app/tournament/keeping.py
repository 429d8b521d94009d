"""A tournament that this device organises, and its place in storage."""

from __future__ import annotations

import os

from game.i18n.messages import _
from game.storage.documents import Documents
from game.storage.kind import Data
from game.storage.tournaments import TICKET, TOURNAMENT
from game.tournament.tournament import Tournament

FORGET_SECONDS = 30 * 86_400


class Kept:
    def __init__(self, documents: Documents, id: str, tournament: Tournament, secret: str = "") -> None:
        self.documents, self.id, self.tournament, self.secret = documents, id, tournament, secret
        self.session = 0
        self._run, self._revisions = os.urandom(4).hex(), dict[str, int]()
        self._written: Data = {}

    @classmethod
    def load(cls, documents: Documents, id: str) -> Kept | None:
        if not (data := documents.get(TOURNAMENT, id)):
            return None
        try:
            kept = cls(documents, id, Tournament.from_data(data), data["secret"])
        except ValueError as error:
            raise ValueError(
                _("That tournament is damaged, and has been left as it is. {cause}", cause=error)
            ) from None
        kept.session, kept._revisions = data["session"], data["revisions"]
        return kept

    def take_over(self, now: float) -> None:
        """From any page that had it open before."""
        self.session = max(self.session + 1, int(now))
        self.save(now)

    @property
    def is_outdated(self) -> bool:
        """Whether another tab has changed it."""
        stored = self.documents.get(TOURNAMENT, self.id)
        return bool(stored and stored["revisions"] != self._revisions)

    @property
    def is_saved(self) -> bool:
        return self.documents.is_saved(TOURNAMENT, self.id)

    def save(self, now: float) -> None:
        data = self.tournament.to_data() | {"secret": self.secret, "session": self.session}
        if data != self._written and not self.is_outdated:
            self._written = data
            self._revisions = self._revisions | {self._run: self._revisions.get(self._run, 0) + 1}
            self.documents.put(TOURNAMENT, data | {"time": int(now), "revisions": self._revisions}, self.id)


def stored_tournaments(documents: Documents) -> dict[str, Data]:
    """Those that have players, the latest first."""
    found = {id: documents.get(TOURNAMENT, id) or {} for id in documents.ids(TOURNAMENT)}
    listed = [id for id, data in found.items() if data.get("players") and isinstance(data["players"], list)]
    return {id: found[id] for id in sorted(listed, key=lambda id: -found[id]["time"])}


def forget_unused(documents: Documents, now: float) -> None:
    """Old lobbies that nobody came to, and old places in others' tournaments. Their games are stored apart."""
    for kind in (TOURNAMENT, TICKET):
        for id in documents.ids(kind):
            data = documents.get(kind, id)
            if data and not data.get("players") and now - data.get("time", data["session"]) > FORGET_SECONDS:
                documents.remove(kind, id)
