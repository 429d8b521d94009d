"""Tries again to store what was refused. Room can be made without this page hearing of it."""

from collections.abc import Callable

from game.ports import Cancel, Clock
from game.storage.documents import Documents

WAITS = (2, 4, 8, 15, 30, 60, 120, 300)  # seconds after each refusal; later, only when something happens


class Retries:
    def __init__(self, documents: Documents, clock: Clock, stored: Callable[[], None]) -> None:
        self._documents, self._clock, self._stored = documents, clock, stored
        self._cancel: Cancel = lambda: None
        documents.on_refusal = self._wait

    def _wait(self, tries: int = 0) -> None:
        def retry() -> None:
            waiting = len(self._documents.unsaved)
            self._documents.retry()
            if len(self._documents.unsaved) < waiting:
                self._stored()
            self._wait(tries + 1)

        self._cancel()
        if self._documents.unsaved and tries < len(WAITS):
            self._cancel = self._clock.after(WAITS[tries], retry)
