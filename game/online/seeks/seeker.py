"""One player's search. Each seeker says all that they have to say in one seek, which replaces their last.

Of any two, the one with the lower Nostr key is the guest, so that nobody waits for another in a ring:

1. The host answers, by naming the guest. That binds nobody, so it answers many at once, and a stale seek costs nothing.
2. The guest makes one who answered its partner, and waits for that one alone.
3. The host ends its seek, with the room's secret, which only that guest can read.
"""

from collections.abc import Callable
from random import Random
from typing import NamedTuple, Protocol

from game.online.transport.token_bucket import TokenBucket
from game.ports import Clock

LIFETIME = 90  # of a seek, which outlasts the minute that a hidden tab's timers may take
PARTNER_SECONDS = 2.5  # for a host to end its seek, on top of what the relay takes
CROWD_SECONDS = 2  # over which a crowd spreads its choices, or all would wait for one another
MOST_SEEKS, MOST_ANSWERED = 500, 50
ANSWERS_A_SECOND, BURST = 1 / 6, 6  # nostream takes 720 events an hour


class Seek(NamedTuple):
    author: str = ""
    time: int = 0  # 0 if there was no time to check it
    named: tuple[str, ...] = ()  # the guests that it answers, and its partner
    partner: str = ""
    key: str = ""  # for a guest's seat
    is_over: bool = False
    secret: str = ""  # the key of the host's seat, from which the room's code follows


class Pool(Protocol):
    author: str

    @property
    def relay_seconds(self) -> float: ...
    def post(self, seek: Seek) -> None: ...


class Match(NamedTuple):
    host: str  # the keys of the two seats
    guest: str


class Other:
    def __init__(self, seek: Seek, now: float) -> None:
        self.seek, self.came_at, self.heard_at = seek, now, now
        self.failures, self.paused_until, self.answered_at = 0, 0.0, 0.0


class Seeker:
    def __init__(
        self, pool: Pool, clock: Clock, random: Random, keys: Match, found: Callable[[Match], None]
    ) -> None:
        """`keys` are ours, one for each role: a guest's is public, and a host's is the room's secret."""
        self._pool, self._clock, self._random, self._keys, self._found = pool, clock, random, keys, found
        self.me = Seek(pool.author, key=keys.guest)
        self._others: dict[str, Other] = {}
        self._deadline = self._choose_at = 0.0  # for our partner, and for choosing the next
        self._answers = TokenBucket(ANSWERS_A_SECOND, BURST, clock.now())
        self._posted: Seek | None = None

    @property
    def waiting(self) -> int:
        """How many others may be. Whoever is really there speaks to us within moments."""
        since = self._clock.now() - self._patience
        return sum(
            not each.failures and (each.came_at > since or self.me.author in each.seek.named)
            for each in self._others.values()
            if not each.seek.is_over
        )

    @property
    def _patience(self) -> float:
        return PARTNER_SECONDS + 2 * self._pool.relay_seconds

    def hear(self, seek: Seek) -> None:
        others, now = self._others, self._clock.now()
        if known := others.get(seek.author):
            if seek.time > known.seek.time or not known.seek.time:
                known.seek, known.heard_at = seek, now
                known.paused_until = min(known.paused_until, now + known.failures / 2)
        elif seek.author != self.me.author:
            if len(others) >= MOST_SEEKS:  # by lot, so that no flood can keep a real one out every time
                del others[self._random.choice([*others])]
            others[seek.author] = Other(seek, now)

    def settle(self) -> None:
        """Does whatever the seeks call for, and posts ours if that has changed."""
        me, now = self.me, self._clock.now()
        if me.is_over:
            return
        self._others = {key: each for key, each in self._others.items() if now - each.heard_at < LIFETIME}
        partner = self._partner(now)
        for other in self._others.values():
            if (seek := other.seek).partner != me.author:
                continue
            if seek.author > me.author and seek.secret:
                self.stop()
                self._found(Match(seek.secret, self._keys.guest))
                return
            is_still_waiting = not seek.is_over and now - other.heard_at < PARTNER_SECONDS
            if seek.author < me.author and is_still_waiting and not partner:
                self.stop(guest=seek.author)
                self._found(Match(self._keys.host, seek.key))
                return
        partner = partner or self._choose(now)
        self.me = me._replace(partner=partner, named=tuple(sorted({*self._answered(now), partner} - {""})))
        if self.me != self._posted:
            self._posted = self.me
            self._pool.post(self.me)

    def _partner(self, now: float) -> str:
        """The host that we wait for, unless it has gone or its time is up."""
        partner = self._others.get(self.me.partner)
        if not partner or partner.seek.is_over:
            return ""
        if now < self._deadline:
            return self.me.partner
        partner.failures += 1
        is_silent = partner.heard_at <= self._deadline - self._patience  # if so, until it speaks again
        partner.paused_until = now + (LIFETIME if is_silent else partner.failures / 2)
        return ""

    def _choose(self, now: float) -> str:
        """Whoever spoke just now is the likeliest to be there."""
        author = self.me.author
        hosts = [each for key, each in self._others.items() if key > author and author in each.seek.named]
        hosts = [each for each in hosts if not each.seek.is_over and each.paused_until <= now]
        latest = max((each.heard_at for each in hosts), default=0)
        hosts = [each for each in hosts if latest - each.heard_at < self._patience]
        if len(hosts) > 1:
            self._choose_at = self._choose_at or now + CROWD_SECONDS * self._random.random()
        if not hosts or now < self._choose_at:
            return ""
        self._choose_at, self._deadline = 0, now + self._patience
        free = [each for each in hosts if not each.seek.partner]
        return self._random.choice(free or hosts).seek.author

    def _answered(self, now: float) -> list[str]:
        """If there are too many guests to name, they take turns."""
        me = self.me
        guests = [each for key, each in self._others.items() if key < me.author and not each.seek.is_over]
        named = [each for each in guests if each.seek.author in me.named]
        is_too_soon = len(guests) > MOST_ANSWERED and any(
            now - each.answered_at < self._patience for each in named
        )
        if len(named) == len(guests) or is_too_soon or not self._answers.take(1, now):
            return [key for key in me.named if key < me.author]
        self._random.shuffle(guests)
        guests = sorted(guests, key=lambda each: each.answered_at)[:MOST_ANSWERED]
        for each in guests:
            each.answered_at = now
        return [each.seek.author for each in guests]

    def stop(self, guest: str = "") -> None:
        if not self.me.is_over:
            self.me = Seek(self.me.author, is_over=True)
            if guest:
                self.me = self.me._replace(named=(guest,), partner=guest, secret=self._keys.host)
            self._pool.post(self.me)
