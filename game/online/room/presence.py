"""Who is here, and the newest status that each has signed."""

from game.online.log.state import State
from game.online.log.status import BLANK, Signed, Status
from game.ports import Clock

# How long a sign of life lasts, by each path.
DIRECT_SECONDS, RELAY_SECONDS = 3.5, 60
FALTERING_SECONDS = 2.2  # a direct link that is this quiet is no longer relied on
ANSWER_SECONDS = 5  # time enough for those who are here to answer a hello
MOST_STATUSES = 16


class Presence:
    def __init__(self, clock: Clock, own_key: str) -> None:
        self.clock, self.own_key = clock, own_key
        self.statuses: dict[str, Signed] = {}
        self.listening_since = clock.now()
        self._heard: dict[str, tuple[float, bool]] = {}  # when, and whether directly

    def of(self, key: str | None) -> Status:
        signed = self.statuses.get(key or "")
        return signed.status if signed else BLANK

    def is_news(self, status: Status, state: State | None) -> bool:
        if status.key in self.statuses:
            return status.stamp > self.of(status.key).stamp
        if len(self.statuses) < MOST_STATUSES or (state and state.seat_of(status.key) is not None):
            return True
        for key in self.visitors(state):
            if not self.is_here(key):
                del self.statuses[key]
                self._heard.pop(key, None)
        return len(self.statuses) < MOST_STATUSES

    def visitors(self, state: State | None) -> list[str]:
        """Everyone else who has no seat."""
        return [k for k in self.statuses if k != self.own_key and (not state or state.seat_of(k) is None)]

    def hear(self, key: str, directly: bool) -> None:
        if key in self.statuses and (directly or not self.is_direct(key)):
            self._heard[key] = self.clock.now(), directly

    def is_direct(self, key: str) -> bool:
        time, directly = self._heard.get(key, (0, False))
        return directly and self.clock.now() - time < FALTERING_SECONDS

    def is_here(self, key: str | None) -> bool:
        if key == self.own_key:
            return True
        if key not in self._heard or self.of(key).gone:
            return False
        time, directly = self._heard[key]
        return self.clock.now() - time < (DIRECT_SECONDS if directly else RELAY_SECONDS)

    def is_away(self, key: str | None, seconds: float = 0) -> bool:
        """Not just unheard: we have been listening for long enough to tell, and to this many silent seconds."""
        if self.is_here(key):
            return False
        now, heard = self.clock.now(), self._heard.get(key or "", (self.listening_since,))[0]
        has_listened = now - self.listening_since >= max(seconds, ANSWER_SECONDS)
        return self.of(key).gone or (has_listened and now - heard >= seconds)
