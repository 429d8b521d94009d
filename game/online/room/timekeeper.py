"""Our own measure of everyone's time. No page can prove that another was late, so each keeps its own.

A move says how long it took. What we measure beyond that is lag, up to an allowance, and the rest comes off that
player's clock on this page alone. A page concedes its own flag, and claims another's only after a silence.
"""

from typing import NamedTuple

from game.online.log.history import Entry
from game.online.log.replica import Replica
from game.online.log.state import State
from game.online.room.presence import Presence
from game.online.transport.site_clock import SiteClock
from game.rules.clock import FIRST_GAINS, MOST_GAINS, gain_of

SILENCE_SECONDS = 5  # past the end of a player's time and allowance, before we claim the flag
LONGEST_ROUND_TRIP = 4  # that we allow a turn on its player's word, beyond what our own relay takes
BOT_SECONDS = 10  # on top of their own time, for the player whose device moves a bot
ASLEEP_SECONDS = 4  # with no call, after which the page must have slept
RETURN_SECONDS = 10  # for which what arrives may be old, after a sleep, a reload or a lost connection
SAVING_SECONDS = 2


class Timing(NamedTuple):
    """What outlasts a reload."""

    head: str
    began: float  # the present line, and
    seen: float  # when the page last ran, in true time
    lag: float
    lost: tuple[float, ...]


def _used(entry: Entry) -> float:
    return float(entry.body.get("used", 0) / 1000) if entry.body["kind"] == "move" else 0


class Timekeeper:
    def __init__(self, clock: SiteClock, replica: Replica, presence: Presence, timing: Timing | None) -> None:
        self.clock, self.replica, self.history, self.presence = clock, replica, replica.history, presence
        self.timing = self._restored = timing
        self.lag = 0.0  # the longest round trip that we have measured in this game
        self.disputed: list[int] = []  # games in which our flag was claimed while we had time
        self._lost = [0.0] * 4  # by seat
        self._saved = [0.0] * 4  # of the allowance, beyond what it starts with
        self._head, self._is_measured = "", bool(timing)
        self._is_behind = True  # perhaps: we have not written since we came back
        self.is_unsent = False  # our move, which began another's turn
        self._held_up = 0.0  # for so long, while we were cut off
        self._began = self._seen = self._away_since = self._back_at = clock.now()
        self._resume()

    def _resume(self) -> None:
        if timing := self._restored:
            self._away_since = self.clock.now() - max(0, self.clock.exact_time() - timing.seen)
            self._began = self._away_since - (timing.seen - timing.began)
            self._head, self.lag, self._lost = timing.head, timing.lag, [*timing.lost]

    @property
    def is_current(self) -> bool:
        return self._head == self.history.head and self.clock.is_set

    @property
    def elapsed(self) -> float:
        """Since the last line."""
        return self.clock.now() - self._began - self._held_up

    def left(self, state: State, seat: int) -> float:
        """As of that player's last line."""
        return state.record.time_left(seat) / 1000 - self._lost[seat] if state.record else 0

    def _time_to_write(self, state: State) -> float:
        is_bots_turn = state.record and state.bot_in(state.record.turn)
        return self.left(state, state.writer) + (BOT_SECONDS if is_bots_turn else 0)

    def _allowance(self, state: State, seat: int, relay_seconds: float) -> tuple[float, float]:
        """For one turn: the round trip that its player reports, and what is in their bank."""
        assert state.control
        key, entries = state.key_of(seat), reversed(self.history.entries)
        moves = (each.body for each in entries if each.signers == (key,) and each.body["kind"] == "move")
        reported = next(moves, {}).get("lag", 0) / 1000
        gain = gain_of(state.control)
        return min(reported, LONGEST_ROUND_TRIP + 2 * relay_seconds), gain * FIRST_GAINS + self._saved[seat]

    def is_overdue(self, relay_seconds: float) -> bool:
        """Whether the player whom we wait for has run out, by our measure, and been silent since."""
        state, now = self.history.state, self.clock.now()
        if not state or not self.is_current or not state.control or not state.voters(state.writer):
            return False
        if now - max(self._back_at, self.presence.listening_since) < RETURN_SECONDS:
            return False
        beyond = self.elapsed - self._time_to_write(state) - SILENCE_SECONDS
        return beyond > 0 and beyond > sum(self._allowance(state, state.writer, relay_seconds))

    def measure(self, relay_seconds: float) -> None:
        """To be called whenever anything happens. `relay_seconds` is how long our best relay takes to answer."""
        clock, history = self.clock, self.history
        clock.check_for_a_jump()
        if not clock.is_set or not history.state or not history.state.control:
            return
        self._resume()  # again, now that the site has told the time
        self._restored, now = None, clock.now()
        if now - self._seen > ASLEEP_SECONDS:
            self._away_since, self._back_at, self._is_behind = self._seen, now, True
        self._seen = now
        if self._head != history.head:
            self._catch_up(relay_seconds)
        if self.is_unsent:  # nobody's time runs while we cannot tell them that it is their turn
            self._held_up = max(0, self.presence.listening_since - self._began)
        timing, time = self.timing, clock.exact_time()
        is_stale = timing and history.state.in_play and abs(time - timing.seen) >= SAVING_SECONDS
        if not timing or timing.head != self._head or is_stale:
            self.timing = Timing(self._head, time - (now - self._began), time, self.lag, tuple(self._lost))

    def _catch_up(self, relay_seconds: float) -> None:
        entries, now, last = self.history.entries, self._seen, self.replica.known.get(self._head)
        while last and self.replica.place_of(last.hash) < 0:  # our branch has given way to another
            last = self.replica.known.get(last.parent)
        if not last:
            self._start_afresh(entries[-1].state, now)
        new = entries[last.at + 1 :] if last else []
        was_away, later = self._is_behind and now - self._back_at < RETURN_SECONDS, sum(map(_used, new))
        for entry in new:
            later -= _used(entry)
            self._note(entries[entry.at - 1].state, entry, now - later, was_away, relay_seconds)
        self._is_behind &= not (new and new[-1].signers == (self.presence.own_key,))
        self._head, self._is_measured = self.history.head, self._is_measured or not was_away

    def _start_afresh(self, state: State, now: float) -> None:
        self._began, self.lag, self._lost, self._saved = now, 0, [0.0] * 4, [0.0] * 4
        self._is_measured |= not state.record or not state.record.game.plies

    def _note(
        self, before: State, entry: Entry, arrived: float, was_away: bool, relay_seconds: float
    ) -> None:
        after, kind, now = entry.state, entry.body["kind"], self._seen
        is_ours = before.key_of(before.writer) == self.presence.own_key
        if kind == "timeout" and is_ours and self._has_time(before, entry):
            self.disputed.append(before.number)
        if after.writer != before.writer or kind != "move":
            self.is_unsent, self._held_up = is_ours and after.writer != before.writer and not was_away, 0
        drawn = min(now, self._began + _used(entry))  # by its player's account
        if after.number != before.number:
            self._start_afresh(after, now)
        elif kind == "takeback":
            self._began = now
        elif after.writer == before.writer:
            self._began = drawn
        elif was_away:  # the clock ran for all the time that we were not there to see
            self._began = min(now, max(drawn, self._away_since))
        else:
            if kind == "move" and not is_ours and self.presence.listening_since < self._began:
                self._charge(before, max(0, arrived - drawn), relay_seconds)
            self._began = min(now, max(drawn, arrived))

    def _has_time(self, state: State, claim: Entry) -> bool:
        rivals = [each for each in self.replica.known.values() if each.parent == claim.parent]
        has_moved = any(each.body["kind"] == "move" for each in rivals)
        return has_moved or (self._is_measured and self.elapsed < self._time_to_write(state))

    def _charge(self, state: State, late: float, relay_seconds: float) -> None:
        assert state.control and state.record
        seat, self.lag = state.writer, max(self.lag, late)
        if state.record.is_timed:
            reported, bank = self._allowance(state, seat, relay_seconds)
            late = max(0, late - reported)
            self._lost[seat] += max(0, late - bank)
            gain = gain_of(state.control)
            self._saved[seat] = min(
                self._saved[seat] - min(late, bank) + gain, gain * (MOST_GAINS - FIRST_GAINS)
            )
