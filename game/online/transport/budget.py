"""How often we may send an event to one relay."""

from collections import deque

WINDOW_SECONDS = 60.5  # a little over, since the relay's minute is not ours
MOST_EVENTS, MOST_STORED = 40, 23  # nostream stores 24 a minute, and counts ephemeral events apart
# After "rate-limited:", events keep a gap. It doubles if that was not enough, and halves while all goes well.
FIRST_GAP, LONGEST_GAP, EASING_SECONDS = 2.7, 90, 120


class Window:
    def __init__(self, most: int, reserve: int, patient_gaps: tuple[tuple[int, float], ...]) -> None:
        """The reserve is spread out, so that a very fast game slows down and never halts.

        What can wait keeps one of the gaps, while fewer events were sent than the number beside it.
        """
        self.most, self.reserve, self.patient_gaps = most, reserve, patient_gaps
        self.sent: deque[float] = deque()

    def next_time(self, now: float, is_urgent: bool) -> float:
        sent = self.sent
        while sent and sent[0] <= now - WINDOW_SECONDS:
            sent.popleft()
        if not sent:
            return now
        frees_at, left = sent[0] + WINDOW_SECONDS, max(0, self.most - len(sent))
        if is_urgent:
            return now if left > self.reserve else sent[-1] + (frees_at - sent[-1]) / (left + 1)
        return next((sent[-1] + gap for most, gap in self.patient_gaps if len(sent) < most), frees_at)


class Budget:
    def __init__(self) -> None:
        self._all = Window(MOST_EVENTS, 6, ((20, 0.3), (28, 1.5)))
        self._stored = Window(MOST_STORED, 4, ((10, 1.0), (16, 3.0)))
        self._gap, self._slowed_at, self._sent_at = 0.0, 0.0, float("-inf")

    def spend(self, now: float, is_stored: bool = True) -> None:
        self._sent_at = now
        for window in (self._all, self._stored)[: 1 + is_stored]:
            window.sent.append(now)

    def slow_down(self, now: float) -> None:
        self._gap, self._slowed_at = min(max(FIRST_GAP, 2 * self._gap), LONGEST_GAP), now

    def next_time(self, now: float, is_urgent: bool, is_stored: bool = True) -> float:
        if self._gap and now - self._slowed_at > EASING_SECONDS + 4 * self._gap:
            self._gap, self._slowed_at = self._gap / 2 if self._gap > FIRST_GAP else 0, now
        times = [window.next_time(now, is_urgent) for window in (self._all, self._stored)[: 1 + is_stored]]
        return max(*times, self._sent_at + self._gap * (1 if is_urgent else 3))
