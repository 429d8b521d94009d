"""Does long work on the page a slice at a time, so that it still paints and answers."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext

from game.app.ports import Ports
from game.ports import Cancel

SLICE_SECONDS = 0.04
HIDDEN_SLICE_SECONDS = 0.9  # a hidden tab is given one timer a second


class Work:
    def __init__(
        self,
        ports: Ports,
        steps: Iterator[object],
        around: Callable[[], AbstractContextManager[None]] = nullcontext,
    ) -> None:
        """Each slice runs inside `around`."""
        self._ports, self._steps, self._around, self.is_done = ports, steps, around, False
        self.cancel: Cancel = ports.clock.after(0, self._slice)

    def _slice(self) -> None:
        clock = self._ports.clock
        end = clock.monotonic() + (HIDDEN_SLICE_SECONDS if self._ports.page.is_hidden() else SLICE_SECONDS)
        with self._around():
            self.is_done = all(clock.monotonic() < end for _step in self._steps)
        if not self.is_done:
            self.cancel = clock.after(0, self._slice)
