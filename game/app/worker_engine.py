"""Speaks the bot protocol to the worker, one request at a time, and restarts it when it dies."""

import json
from collections.abc import Callable
from itertools import count
from typing import Any, Protocol

from game.rules import ladder
from game.rules.data import write_object
from game.rules.ladder import LEVEL_STEPS
from game.rules.messages import _
from game.rules.record import TOP_STRENGTH
from game.table.bot_turns import Cancel, Clock, Reply

START_SECONDS = 25
GRACE_SECONDS = 4
MOST_RESTARTS = 2


class Worker(Protocol):
    """`bundles` names the zips that it must have, with spaces between."""

    def prepare(self, bundles: str) -> None: ...
    def send(self, request: str, bundles: str) -> None: ...
    def stop(self) -> None: ...


def bundles_for(request: dict[str, Any]) -> str:
    step = request.get("bot") or LEVEL_STEPS[request.get("level", "hard")]
    if "coach" in request or "analyse" in request or request.get("strength", TOP_STRENGTH) < TOP_STRENGTH:
        step = min(step, ladder.FIRST_TO_SEARCH)  # these search, but use no book
    bundles = ladder.bundles_for(step, request.get("size", ""), request.get("players", 2))
    return bundles + " coach" * ("coach" in request)


class WorkerEngine:
    def __init__(self, clock: Clock, connect: Callable[[Callable[[str, str], None]], Worker]) -> None:
        """The worker reports "sent" (to one that is "running" or "starting"), "reply", "unavailable" or "died"."""
        self._clock = clock
        self._ids = count(1)
        self._waiting: dict[int, tuple[dict[str, Any], Callable[[Reply], None]]] = {}
        self._in_hand: int | None = None
        self._allowed_seconds = 0.0
        self._restarts = 0
        self._stop_watching: Cancel = lambda: None
        self._worker = connect(self._on_event)

    def warm_up(self, request: dict[str, Any]) -> None:
        self._worker.prepare(bundles_for(request))

    def ask(self, request: dict[str, Any], on_reply: Callable[[Reply], None]) -> Cancel:
        id = next(self._ids)
        self._waiting[id] = request, on_reply
        self._send_next()

        def cancel() -> None:
            self._waiting.pop(id, None)

        return cancel

    def _send_next(self) -> None:
        if self._in_hand is None and self._waiting:
            self._in_hand = id = min(self._waiting)
            request = self._waiting[id][0]
            self._allowed_seconds = request.get("seconds", 1) + GRACE_SECONDS
            self._worker.send(write_object(request | {"id": id}), bundles_for(request))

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

    def _deliver(self, reply: Reply) -> None:
        self._stop_watching()
        asked = self._waiting.pop(self._in_hand or 0, None)
        self._in_hand = None
        if asked:
            asked[1](reply)
        self._send_next()
