"""Who is here, and the newest status that each has signed."""

from game.online.log.state import State
from game.online.log.status import BLANK, Signed, Status
from game.ports import Clock

# How long a sign of life lasts, by each path.
DIRECT_SECONDS, RELAY_SECONDS = 3.5, 31
OVERDUE_SECONDS = 25  # after which a player whom we hear by relay is asked whether they are still there
FALTERING_SECONDS = 2.2  # a direct link that is this quiet is no longer relied on
ANSWER_SECONDS = 5  # time enough for those who are here to answer a hello
MOST_STATUSES = 16


class Presence:
    def __init__(self, clock: Clock, own_key: str) -> None:
        self.clock, self.own_key = clock, own_key
        self.statuses: dict[str, Signed] = {}
        self.listening_since = clock.now()
        self._heard: dict[
            str, tuple[float, bool, bool]
        ] = {}  # when, whether directly, and whether as a goodbye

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
            self._heard[key] = self.clock.now(), directly, False

    def miss(self, key: str) -> None:
        """Their tab has closed, or is reloading."""
        if key in self._heard:
            self._heard[key] = self.clock.now(), False, True

    def overdue_since(self, key: str) -> float:
        """When a player was last heard, if their next word is late but they still count as here. Otherwise 0."""
        time = self._heard[key][0] if self.is_here(key) else 0
        return time if self.clock.now() - time > OVERDUE_SECONDS else 0

    def is_direct(self, key: str) -> bool:
        time, directly, _ = self._heard.get(key, (0, False, False))
        return directly and self.clock.now() - time < FALTERING_SECONDS

    def is_here(self, key: str | None) -> bool:
        if key == self.own_key:
            return True
        if key not in self._heard or self.of(key).gone:
            return False
        time, directly, has_closed = self._heard[key]
        return not has_closed and self.clock.now() - time < (DIRECT_SECONDS if directly else RELAY_SECONDS)

    def is_away(self, key: str | None, seconds: float = 0) -> bool:
        """Not just unheard: we have been listening for long enough to tell, and to this many silent seconds."""
        if self.is_here(key):
            return False
        now, heard = self.clock.now(), self._heard.get(key or "", (self.listening_since,))[0]
        has_listened = now - self.listening_since >= max(seconds, ANSWER_SECONDS)
        return self.of(key).gone or (has_listened and now - heard >= seconds)
