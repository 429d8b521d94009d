"""Time that does not depend on the device's clock being right."""

from collections.abc import Callable

from game.online.ports import Sockets
from game.ports import Cancel, Clock

TOLERANCE_SECONDS = 2
TIMEOUT_SECONDS = 2  # after which the device's own clock must do for now
REREAD_SECONDS = 10


class SiteClock:
    def __init__(self, clock: Clock, network: Sockets, changed: Callable[[], None]) -> None:
        self.clock, self.network, self.changed = clock, network, changed
        self.is_set = False
        self._latest = clock.now()
        self._set_back = self._offset = 0.0
        self._read_at = float("-inf")

    def now(self) -> float:
        """For measuring waits. It never runs backward."""
        now = self.clock.now() + self._set_back
        if now < self._latest:
            self._set_back += self._latest - now
        else:
            self._latest = now
        return self._latest

    def after(self, seconds: float, action: Callable[[], None]) -> Cancel:
        return self.clock.after(seconds, action)

    def true_time(self) -> int:
        """For dating events, which relays refuse if they seem old or ahead."""
        return int(self.now() + self._offset)

    def read_site(self) -> None:
        def done(date: float, age: float) -> None:
            # Caches disagree on whether `Date` is when they fetched or when they served, so both ends are possible.
            now = self.now()
            if date:
                is_right = date - TOLERANCE_SECONDS <= now <= date + age + TOLERANCE_SECONDS
                self._offset = 0 if is_right else date + age - now
            self.is_set = True
            self.changed()

        if self.now() - self._read_at >= REREAD_SECONDS:
            self._read_at = self.now()
            self.network.site_time(done)
            self.after(TIMEOUT_SECONDS, lambda: None if self.is_set else done(0, 0))
