"""Speaks the bot protocol to the worker, one request at a time, and restarts it when it dies."""

import json
from collections.abc import Callable, Mapping
from itertools import count
from typing import Any, NamedTuple, Protocol

from game.formats.json_text import write_object
from game.i18n.messages import _
from game.ports import Cancel, Clock, Reply, Request
from game.rules.ladder import BOOK_SIZE, FIRST_TO_SEARCH, TOP_STEP

START_SECONDS = 25
GRACE_SECONDS = 4
MOST_RESTARTS = 2


class Worker(Protocol):
    """`bundles` names the bundles that it must have, with spaces between."""

    def prepare(self, bundles: str) -> None: ...
    def send(self, request: str, bundles: str) -> None: ...
    def stop(self) -> None: ...


def bundles_for(request: Mapping[str, object]) -> str:
    """So that no game waits for code that it will not run."""
    if "coach" in request:
        return "bots hard coach"
    if (request.get("bot"), request["size"], request["players"]) == (TOP_STEP, BOOK_SIZE, 2):
        return "bots hard book"
    return "bots" if request.get("bot") in range(FIRST_TO_SEARCH) else "bots hard"


class Asked(NamedTuple):
    request: Mapping[str, Any]
    on_reply: Callable[[Any], None]
    on_error: Callable[[str], None]


class WorkerEngine:
    def __init__(self, clock: Clock, connect: Callable[[Callable[[str, str], None]], Worker]) -> None:
        """The worker reports "sent" (to one that is "running" or "starting"), "reply", "unavailable" or "died"."""
        self._clock = clock
        self._ids = count(1)
        self._waiting: dict[int, Asked] = {}
        self._in_hand: int | None = None
        self._allowed_seconds = 0.0
        self._restarts = 0
        self._stop_watching: Cancel = lambda: None
        self._worker = connect(self._on_event)

    def warm_up(self, request: Request[Reply]) -> None:
        self._worker.prepare(bundles_for(request))

    def ask(
        self, request: Request[Reply], on_reply: Callable[[Reply], None], on_error: Callable[[str], None]
    ) -> Cancel:
        id = next(self._ids)
        self._waiting[id] = Asked(request, on_reply, on_error)
        self._send_next()

        def cancel() -> None:
            self._waiting.pop(id, None)

        return cancel

    def _send_next(self) -> None:
        if self._in_hand is None and self._waiting:
            self._in_hand = id = min(self._waiting)
            request = self._waiting[id].request
            self._allowed_seconds = request.get("seconds", 1) + GRACE_SECONDS
            self._worker.send(write_object({**request, "id": id}), bundles_for(request))

    def _watch(self, seconds: float) -> None:
        """A worker that is killed says nothing, so silence counts as death."""
        self._stop_watching()
        self._stop_watching = self._clock.after(seconds, self._restart)

    def _on_event(self, kind: str, text: str) -> None:
        if kind == "sent":
            self._watch(self._allowed_seconds if text == "running" else START_SECONDS)
        elif kind == "reply":
            self._restarts = 0
            self._deliver(json.loads(text))
        elif kind == "unavailable":
            self._deliver({"error": text})
        else:
            self._restart()

    def _restart(self) -> None:
        self._stop_watching()
        self._worker.stop()
        self._restarts += 1
        if self._restarts > MOST_RESTARTS:
            self._restarts = 0
            self._deliver(
                {"error": _("The bot keeps stopping. Close other tabs to free some memory, then try again.")}
            )
        else:
            self._in_hand = None
            self._send_next()

    def _deliver(self, reply: Mapping[str, Any]) -> None:
        self._stop_watching()
        asked = self._waiting.pop(self._in_hand or 0, None)
        self._in_hand = None
        if asked and "error" in reply:
            asked.on_error(reply["error"])
        elif asked:
            asked.on_reply(reply)
        self._send_next()
