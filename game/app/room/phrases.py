"""The few things that players can say. Only a phrase's name travels, so each reads it in their own language."""

from collections.abc import Callable

from game.app.room.names import names_of
from game.i18n.messages import N_, _
from game.online.room.player import Player
from game.ports import Store
from game.storage.store import VersionedStore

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
KEY, VERSION = "phrases", 1
DAMAGED = N_("Your choice about phrases could not be read, and has been set aside. {cause}")
LIVE_SECONDS, CORRESPONDENCE_SECONDS = 8, 60


class Phrases:
    def __init__(self, player: Player, store: Store, warn: Callable[[str], None]) -> None:
        self._player, self._store = player, VersionedStore(store, DAMAGED, VERSION, warn)
        self.is_muted = bool(self._store.read(KEY, lambda data: data.get("muted")))
        room = player.room
        self._heard = {key: each.status.said for key, each in room.presence.statuses.items()}
        self._heard[room.me.key] = room.me.said
        self._shown: dict[int, tuple[float, str]] = {}  # by seat, with until when

    def toggle_mute(self) -> None:
        self.is_muted = not self.is_muted
        self._store.write(KEY, {"muted": self.is_muted})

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
