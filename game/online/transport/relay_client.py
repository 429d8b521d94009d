"""Our connection to one relay, in NIP-01: it stays subscribed, pages, reads refusals, and backs off."""

from random import Random
from typing import Any, Protocol

from game.formats.json_text import read_object, write_object
from game.online.ports import Socket, Sockets
from game.online.transport.budget import Budget
from game.online.transport.query import LIMIT, Query
from game.ports import Clock

LONGEST_FRAME = 24_000
TIMEOUT_SECONDS = 10  # for any answer
QUIET_SECONDS = 45  # after which we check that the socket is still alive
STABLE_SECONDS = 60
STORED_SECONDS = 3  # for an answer that a relay may prefer not to give
MOST_SUBSCRIPTIONS = 8
# The longest wait before trying again: while nothing else works, and while another relay does.
LONGEST_NEEDED_WAIT, LONGEST_WAIT = 6, 120
LASTING_REFUSALS = ("blocked:", "restricted:", "auth-required:", "pow:", "mute:")
LASTING_PAUSE, RATE_LIMITED_PAUSE, OTHER_PAUSE, LONGEST_PAUSE = 300, 4, 1, 60
PING = write_object(["REQ", "ping", {"ids": ["0" * 64], "limit": 1}])


class Subscriber(Protocol):
    def filters(self) -> list[dict[str, Any]]:
        """Each is a subscription of its own. All but the `Stored` ones stay open, so keep those to a few."""

    def has_relay(self) -> bool: ...
    def on_request(self, relay: "RelayClient") -> None:
        """The relay has been asked for all that it holds."""

    def on_event(self, relay: "RelayClient", event: dict[str, Any]) -> None: ...
    def on_loaded(self, relay: "RelayClient") -> None: ...
    def on_answer(self, relay: "RelayClient", id: str, refusal: str | None) -> None: ...


class RelayClient:
    def __init__(
        self, url: str, network: Sockets, clock: Clock, random: Random, subscriber: Subscriber
    ) -> None:
        self.url, self.network, self.clock, self.random = url, network, clock, random
        self.subscriber = subscriber
        self.is_subscribed = self.is_loading = self.is_in_doubt = False
        self.is_live = False  # whether the event now being told is new, rather than stored
        self.budget = Budget()
        self.refusal = ""  # its last word, until it takes an event again
        self.paused_until = 0.0
        self.answer_seconds = 0.0  # the longest that it has lately taken to answer
        self.unanswered: dict[str, float] = {}  # events, by id, with when they were sent
        self._socket: Socket | None = None
        self._queries: dict[str, Query] = {}  # by name
        self._unasked: list[Query] = []
        self._is_open = self._was_opened = self._was_closed = False
        self._requests = self._failures = self._refusals = 0
        self._retry_at = self._heard_at = self._opened_at = self._failed_at = 0.0
        self._asked_at: float | None = None  # since when we have been waiting for any word

    @property
    def is_working(self) -> bool:
        return self.is_subscribed and not self.refusal and not self.is_in_doubt

    def next_time(self, now: float, is_urgent: bool, is_stored: bool = True) -> float:
        """When the next event may be sent."""
        return max(self.paused_until, self.budget.next_time(now, is_urgent, is_stored))

    def check(self) -> None:
        """Connects, retries and times out, as each falls due."""
        now = self.clock.now()
        if self.refusal and self.is_subscribed and now > self.paused_until + TIMEOUT_SECONDS:
            self.refusal = ""  # we had nothing to try it with
        if self.is_loading and self._asked_at and now - self._asked_at > STORED_SECONDS:
            for query in self._queries.values():
                query.is_awaited &= query.is_live or query.pages > 1
            self._ask_more()
        if self._socket is None:
            # A relay that lets us in and then drops us is the kind that counts connections.
            is_needed = not self._was_opened and not self.subscriber.has_relay()
            if now >= self._retry_at or (is_needed and now - self._failed_at > LONGEST_NEEDED_WAIT):
                self._asked_at, self._was_opened = now, False
                self._socket = self.network.socket(self.url, self._on_socket)
        elif now - min((self._asked_at or now, *self.unanswered.values())) > TIMEOUT_SECONDS:
            self._fail()
        elif self._is_open and not (self.is_subscribed or self.is_loading):
            if now >= self.paused_until:
                self.subscribe()
        elif self._is_open and self._asked_at is None and now - self._heard_at > QUIET_SECONDS:
            self._asked_at = now
            self._socket.send(PING)

    def wake(self) -> None:
        """After sleep or a change of network, a socket may be dead without knowing it."""
        if self._socket and self._is_open:
            self.is_in_doubt, self._asked_at = True, self.clock.now() - TIMEOUT_SECONDS * 2 / 3
            self._socket.send(PING)
        else:
            self._retry_at = 0
            self.check()

    def subscribe(self) -> None:
        if self._socket and self._is_open and self.clock.now() >= self.paused_until:
            self._unsubscribe()
            self.is_loading, self._asked_at = True, self.clock.now()
            self.subscriber.on_request(self)
            self._unasked = [*map(Query, self.subscriber.filters())]
            self._ask_more()

    def _send(self, *frame: object) -> None:
        if self._socket:
            self._socket.send(write_object(frame))

    def _unsubscribe(self) -> None:
        for name in self._queries:
            self._send("CLOSE", name)
        self._queries, self._unasked = {}, []

    def _ask_more(self) -> None:
        while self._unasked and len(self._queries) < MOST_SUBSCRIPTIONS:
            self._requests += 1
            query = self._queries[name := f"q{self._requests}"] = self._unasked.pop(0)
            self._send("REQ", name, {"limit": LIMIT} | query.filter)
        if self.is_loading and not any(query.is_awaited for query in self._queries.values()):
            self.is_subscribed, self.is_loading, self._asked_at = True, False, None
            self.refusal = "" if self._was_closed else self.refusal
            self._was_closed = False
            self.subscriber.on_loaded(self)

    def publish(self, id: str, event: str, is_stored: bool = True) -> None:
        """An ephemeral event is not awaited, since some relays refuse all such, and some do not answer."""
        if self._socket and self._is_open:
            self.budget.spend(now := self.clock.now(), is_stored)
            if is_stored:
                self.unanswered[id] = now
            self._socket.send(f'["EVENT",{event}]')

    def close(self) -> None:
        if self._socket:
            self._socket.close()
        self._socket, self._asked_at = None, None
        self._is_open = self.is_subscribed = self.is_loading = self.is_in_doubt = False
        self.unanswered.clear()
        self._unsubscribe()

    def _jittered(self, seconds: float) -> float:
        """So that all who lost a relay together do not return together."""
        return seconds * (0.5 + self.random.random() / 2)

    def _fail(self) -> None:
        now = self.clock.now()
        was_stable = self._is_open and now - self._opened_at > STABLE_SECONDS
        self._failures = 0 if was_stable else min(self._failures + 1, 10)
        self.close()
        self._retry_at = now + self._jittered(min(2**self._failures, LONGEST_WAIT))
        self._failed_at = now - self._jittered(LONGEST_NEEDED_WAIT / 3)

    def _pause(self, refusal: str) -> None:
        first = RATE_LIMITED_PAUSE if refusal.startswith("rate-limited:") else OTHER_PAUSE
        if self.clock.now() >= self.paused_until:  # events that were sent together are refused together
            self._refusals = min(self._refusals + 1, 10)
            if first == RATE_LIMITED_PAUSE and self._refusals == 1:
                self.budget.slow_down(self.clock.now())
        is_lasting = (
            refusal.startswith(LASTING_REFUSALS) and self.subscriber.has_relay() and self._refusals > 1
        )
        pause = LASTING_PAUSE if is_lasting else min(first * 2**self._refusals, LONGEST_PAUSE)
        self.refusal = refusal or "error:"
        self.paused_until = self.clock.now() + self._jittered(pause)

    def _on_socket(self, kind: str, text: str) -> None:
        if kind == "open":
            self._is_open = self._was_opened = True
            self._opened_at, self._asked_at = self.clock.now(), None
            self.subscribe()
        elif kind == "close":
            self._fail()
        else:
            try:
                frame = read_object(f'{{"frame":{text}}}', LONGEST_FRAME).get("frame")
            except ValueError:
                return
            self._heard_at = self.clock.now()
            self._on_frame(frame)

    def _on_page(self, name: str) -> None:
        query = self._queries[name]
        if not query.is_live:
            del self._queries[name]
            self._send("CLOSE", name)
        elif not query.is_awaited:
            return
        query.is_awaited = False
        self._unasked += filter(None, [query.next_page()])
        if self.is_loading:
            self._asked_at = self._heard_at
        self._ask_more()

    def _on_frame(self, frame: object) -> None:
        match frame:
            case ["EVENT", str(name), dict(event)] if name in self._queries:
                query = self._queries[name]
                self.is_live = query.is_live and not query.is_awaited
                if query.is_awaited:
                    self._asked_at = self._heard_at
                query.note(event)
                self.subscriber.on_event(self, event)
            case ["OK", str(id), bool(is_taken), *rest] if id in self.unanswered:
                self.answer_seconds = max(self._heard_at - self.unanswered.pop(id), 0.9 * self.answer_seconds)
                reason = str(rest[0]) if rest else ""
                if is_taken or reason.startswith("duplicate:"):
                    self.refusal, self._refusals, self._failures = "", 0, 0
                else:
                    self._pause(reason)
                self.subscriber.on_answer(self, id, self.refusal or None)
            case ["OK", _, False, str(reason), *_] if reason.startswith("rate-limited:"):
                self._pause(reason)
            case ["EOSE", str(name)] if name in self._queries:
                self._on_page(name)
            case ["CLOSED", str(name), *rest] if name in self._queries:
                if self._queries.pop(name).is_live:
                    self._unsubscribe()
                    self.is_subscribed = self.is_loading = False
                    self._asked_at, self._was_closed = None, True
                    self._pause(str(rest[0]) if rest else "")
                self._ask_more()
            case ["EOSE" | "CLOSED" as kind, "ping", *_] if self._socket:
                self.is_in_doubt, self._asked_at = False, self._heard_at if self.is_loading else None
                if kind == "EOSE":
                    self._socket.send('["CLOSE","ping"]')
