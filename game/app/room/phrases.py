"""The few things that players can say. Only a phrase's name travels, so each reads it in their own language."""

from game.app.room.names import names_of
from game.i18n.messages import N_, _
from game.online.room.player import Player
from game.storage.documents import Documents
from game.storage.rooms import MUTING

PHRASES = {
    "hello": N_("Hello"),
    "luck": N_("Good luck"),
    "nice": N_("Nice move"),
    "oops": N_("Oops"),
    "wait": N_("One moment"),
    "thanks": N_("Thanks"),
    "good-game": N_("Good game"),
    "bye": N_("I have to go"),
}
LIVE_SECONDS, CORRESPONDENCE_SECONDS = 8, 60


class Phrases:
    def __init__(self, player: Player, documents: Documents) -> None:
        self._player, self._documents = player, documents
        self.is_muted = bool((documents.get(MUTING) or 0) % 2)
        room = player.room
        self._heard = {key: each.status.said for key, each in room.presence.statuses.items()}
        self._heard[room.me.key] = room.me.said
        self._shown: dict[int, tuple[float, str]] = {}  # by seat, with until when

    def toggle_mute(self) -> None:
        self.is_muted = not self.is_muted
        switches = self._documents.get(MUTING) or 0
        self._documents.put(MUTING, switches + (switches % 2 != self.is_muted))

    def listen(self) -> None:
        """A phrase is shown once, when it is new to this device."""
        player, state, now = self._player, self._player.state, self._player.room.clock.now()
        for seat in state.people:
            status = player.status(seat)
            if status.said > self._heard.get(status.key, 0):
                self._heard[status.key] = status.said
                if status.phrase in PHRASES and (state.by_correspondence or player.is_here(seat)):
                    self._shown[seat] = (
                        now + (CORRESPONDENCE_SECONDS if state.by_correspondence else LIVE_SECONDS),
                        status.phrase,
                    )

    def latest(self) -> str:
        room = self._player.room
        audible = [
            (*each, seat) for seat, each in self._shown.items() if seat == room.seat or not self.is_muted
        ]
        until, phrase, seat = max(audible, default=(0, "", 0))
        if until <= room.clock.now():
            return ""
        return _("{name}: “{phrase}”", name=names_of(self._player, [seat]), phrase=_(PHRASES[phrase]))
