"""Shows a run of captures box by box, though a relay may bring it all at once."""

from game.ports import Clock
from game.rules.record import Record

LINE_SECONDS, LONGEST_RUN = 0.18, 90
RUN_SECONDS, TIMED_RUN_SECONDS = 2, 0.4  # for all of it; on the clock, the time may be the viewer's own


class Pacer:
    def __init__(self, clock: Clock) -> None:
        """The screen is shown afresh after each of this clock's timers."""
        self._clock = clock
        self._shown: Record | None = None
        self._is_waiting, self._seconds = False, LINE_SECONDS

    def paced(self, record: Record, own_seat: int | None, is_hidden: bool) -> Record:
        """As much of the game as is to be seen by now."""
        shown, plies = self._shown or record, record.game.plies
        seen = len(shown.game.plies)
        new = (
            plies[seen:] if (shown.game.start, shown.game.plies) == (record.game.start, plies[:seen]) else ()
        )
        is_a_run = any(ply.boxes for ply in new[:-1]) or (new and self._is_waiting)
        if not is_a_run or is_hidden or len(new) > LONGEST_RUN or new[-1].player == own_seat:
            self._shown, self._seconds = record, LINE_SECONDS
        elif not self._is_waiting:
            self._seconds = min(
                self._seconds, (TIMED_RUN_SECONDS if record.control else RUN_SECONDS) / len(new)
            )
            self._shown, self._is_waiting = record.rewound(seen + 1), True
            self._clock.after(self._seconds, self._go_on)
        return self._shown or record

    def _go_on(self) -> None:
        self._is_waiting = False
