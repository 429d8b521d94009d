"""Time that does not depend on the device's clock being right, or staying as it is."""

from collections.abc import Callable

from game.online.ports import Sockets
from game.ports import Cancel, Clock

TOLERANCE_SECONDS = 120  # by which the device may differ from the site, and still be believed
JUMP_SECONDS = 3
TIMEOUT_SECONDS = 2  # after which the device's own clock must do for now
REREAD_SECONDS = 10
DOUBT_SECONDS = 1.5  # for another relay to take what one has refused


class SiteClock:
    def __init__(self, clock: Clock, network: Sockets, changed: Callable[[], None]) -> None:
        self.clock, self.network, self._changed = clock, network, changed
        self.is_set, self.jumps = False, 0
        self._origin = clock.now() - clock.monotonic()
        self._device = 0.0  # how far the device's clock is ahead of `now`, when last seen
        self._jump = 0.0  # of the device's clock, which may be a sleep that the monotonic clock missed
        self._guesses = [0.0]  # how far the true time is ahead of `now`, the likeliest first
        self._read_at = self._taken_at = self._doubted_at = float("-inf")

    def now(self) -> float:
        """For measuring waits. Setting the device's clock does not move it."""
        return self._origin + self.clock.monotonic()

    monotonic = now

    def after(self, seconds: float, action: Callable[[], None]) -> Cancel:
        return self.clock.after(seconds, action)

    def exact_time(self) -> float:
        return self.now() + self._guesses[0]

    def true_time(self) -> int:
        """For dating events, which relays refuse if they seem old or ahead."""
        return int(self.exact_time())

    def check_for_a_jump(self) -> None:
        """Of the device's clock. Only the site can tell whether that was a sleep."""
        jump = self.clock.now() - self.now() - self._device
        if abs(jump) >= JUMP_SECONDS:
            self._device, self._jump, self._read_at = self._device + jump, self._jump + jump, float("-inf")
            self.is_set, self.jumps = False, self.jumps + 1
            self.read_site()

    def read_site(self) -> None:
        def done(date: float, age: float) -> None:
            self._set(date, age)
            self._changed()

        if self.now() - self._read_at >= REREAD_SECONDS:
            self._read_at = self.now()
            self.network.site_time(done)
            self.after(TIMEOUT_SECONDS, lambda: None if self.is_set else done(0, 0))

    def _set(self, date: float, age: float) -> None:
        """Caches disagree on whether `Date` is when they fetched or when they served, so both ends are possible."""
        self.is_set, slept = True, self._jump
        if not date:
            self._guesses = list(dict.fromkeys([self._guesses[0], self._device]))
            return
        date += 0.5  # it is rounded down
        self._jump, awake = 0, self.now() + self._guesses[0]
        if slept > 0 and any(abs(each - awake - slept) < slept / 2 for each in (date, date + age)):
            self._origin, self._device = self._origin + slept, self._device - slept
        site = [date - self.now(), date + age - self.now()][: 1 + (age > TOLERANCE_SECONDS)]
        is_right = site[0] - TOLERANCE_SECONDS <= self._device <= site[-1] + TOLERANCE_SECONDS
        self._guesses = [self._device, *site] if is_right else [*site, self._device]

    def on_answer(self, refusal: str | None) -> None:
        """To be told how each event fares. Relays word a bad date in many ways."""
        now = self.now()

        def try_another() -> None:
            if self._taken_at < now - DOUBT_SECONDS:
                self._guesses = [*self._guesses[1:], self._guesses[0]]
                if len(self._guesses) == 1:
                    self.read_site()

        if not refusal:
            self._taken_at = now
        elif now - self._doubted_at > DOUBT_SECONDS and not refusal.startswith(
            ("rate-limited:", "auth-required:", "pow:", "restricted:")
        ):
            self._doubted_at = now
            self.after(DOUBT_SECONDS, try_another)
