"""How often we may send an event to one relay."""

from collections import deque

WINDOW_SECONDS = 60.5  # a little over, since the relay's minute is not ours
MOST_EVENTS = 40
RESERVE = 8  # the last few are spread out, so that a very fast game slows down and never halts
# What can wait, such as the middle of a run of captures, keeps this gap while fewer than this many were sent.
PATIENT_GAPS = ((12, 1.0), (24, 3.0))


class Budget:
    def __init__(self) -> None:
        self._sent: deque[float] = deque()

    def spend(self, now: float) -> None:
        self._sent.append(now)

    def next_time(self, now: float, is_urgent: bool) -> float:
        sent = self._sent
        while sent and sent[0] <= now - WINDOW_SECONDS:
            sent.popleft()
        if not sent:
            return now
        frees_at, left = sent[0] + WINDOW_SECONDS, MOST_EVENTS - len(sent)
        if is_urgent:
            return now if left > RESERVE else sent[-1] + (frees_at - sent[-1]) / (left + 1)
        return next((sent[-1] + gap for most, gap in PATIENT_GAPS if len(sent) < most), frees_at)
