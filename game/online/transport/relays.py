"""A room's relays, as one more peer that stores and forwards: what comes from them, and what each one holds.

A player's events are addressable, so a relay keeps only the newest in each of their slots: one for each page of
the history, `status`, `signal` for WebRTC, and `proof0` onward for a split. What is of use only at once is ephemeral.
"""

from collections.abc import Callable
from typing import Any, Protocol

from game.formats.json_text import write_object
from game.online.log.history import check_wires, digest
from game.online.ports import Ports
from game.online.transport.query import Stored
from game.online.transport.relay_client import RelayClient
from game.online.transport.site_clock import SiteClock
from game.online.transport.token_bucket import TokenBucket
from game.online.wire import Message, OtherVersionError, read_message

KIND, EPHEMERAL_KIND = 36224, 26224  # neither is assigned to anything else
FORMER_KIND = 30078  # games that were stored under it are still read, though some relays now keep it private
EVENT_TYPES = {
    "id": str,
    "pubkey": str,
    "sig": str,
    "content": str,
    "created_at": int,
    "kind": int,
    "tags": list,
}
MOST_EVENTS = 2_000  # remembered, in all and for each relay
# That we will read from one relay: of the players', and again of anyone else's.
EVENTS_A_SECOND, BURST = 10, 600
STRAGGLER_SECONDS = 1.5  # how long we wait for the other relays, once one has sent all that it holds


class Event:
    """What we remember of an event."""

    def __init__(self, author: str, slot: str, time: int, kind: int = KIND) -> None:
        self.author, self.slot, self.time, self.kind = author, slot, time, kind
        self.is_genuine: bool | None = None  # None while it is being opened
        self.end, self.head = 0, ""  # of a page: the history that it completes
        self.serial = 0  # of any other post from this page


class Relay:
    def __init__(self, client: RelayClient, now: float) -> None:
        self.client = client
        self.buckets = {is_player: TokenBucket(EVENTS_A_SECOND, BURST, now) for is_player in (True, False)}
        self.held: dict[str, dict[str, Event]] = {}  # by slot, then by author
        self.arriving: dict[str, dict[str, Event]] | None = None  # the same, while it is being loaded afresh
        self.asked_at = self.loaded_at = 0.0
        self.losses = 0  # goes up whenever it may hold less than we thought
        self.sent: dict[str, Event] = {}  # ours, by id, until it answers
        self.told = ""  # which of our last entries it has been sent in an ephemeral event

    @property
    def is_ready(self) -> bool:
        return self.client.is_subscribed and self.arriving is None

    def note(self, event: Event) -> None:
        for slots in (self.held, self.arriving):
            if slots is not None and event.kind == KIND and sum(map(len, slots.values())) < MOST_EVENTS:
                authors = slots.setdefault(event.slot, {})
                if event.time >= authors.get(event.author, event).time:
                    self.losses += authors.get(event.author, event).end > event.end
                    authors[event.author] = event


class Reader(Protocol):
    def players_authors(self) -> list[str]: ...
    def may_have_former_events(self) -> bool: ...
    def on_relay_message(self, event: Event, message: Message, is_live: bool) -> None: ...
    def on_other_version(self, author: str, version: int) -> None: ...


def read_event(data: dict[str, Any], topic: str) -> Event | None:
    """None unless it has the shape of one of this room's events."""
    if all(type(data.get(name)) is kind for name, kind in EVENT_TYPES.items()):
        for tag in data["tags"] if data["kind"] in (KIND, EPHEMERAL_KIND, FORMER_KIND) else ():
            match tag:
                case ["d", str(name), *_]:
                    start, _, slot = name.partition(":")
                    event = Event(data["pubkey"], slot, data["created_at"], data["kind"])
                    return event if start == topic else None
    return None


def as_json(data: dict[str, Any]) -> str:
    """Tags go as text, since a number such as NaN could not be written. If that changes one, the id will not fit."""
    tags = [[*map(str, tag)] for tag in data["tags"] if isinstance(tag, list)]
    return write_object({name: data[name] for name in EVENT_TYPES} | {"tags": tags})


class Relays:
    def __init__(self, ports: Ports, clock: SiteClock, reader: Reader, changed: Callable[[], None]) -> None:
        self.cipher, self.clock, self.reader, self.changed = ports.cipher, clock, reader, changed
        clients = [RelayClient(url, ports.network, clock, ports.random, self) for url in ports.network.relays]
        self.all = {client: Relay(client, clock.now()) for client in clients}
        self._seen: dict[int, Event] = {}
        self._opening: dict[Event, list[Relay]] = {}
        self._first_loaded: float | None = None

    def has_relay(self) -> bool:
        return any(client.is_working for client in self.all)

    @property
    def is_refused(self) -> bool:
        return any(client.refusal for client in self.all)

    @property
    def has_loaded(self) -> bool:
        """Whether we have heard what the relays hold. One alone might be out of date."""
        if self._first_loaded is None:
            return False
        has_waited = self.clock.now() - self._first_loaded >= STRAGGLER_SECONDS
        return has_waited or all(relay.is_ready for relay in self.all.values())

    def reload(self) -> None:
        for client in self.all:
            client.subscribe()

    def wake(self) -> None:
        for client in self.all:
            client.wake()

    def filters(self) -> list[dict[str, Any]]:
        room = {"kinds": [KIND, EPHEMERAL_KIND], "#x": [self.cipher.topic]}
        # Paging has an end, so a visitor's flood must not crowd out the players' own events.
        players = [Stored(room, authors=authors)] if (authors := self.reader.players_authors()) else []
        former = [Stored(room, kinds=[FORMER_KIND])] if self.reader.may_have_former_events() else []
        return [room, *players, *former]

    def on_request(self, client: RelayClient) -> None:
        self.all[client].arriving, self.all[client].asked_at = {}, self.clock.now()

    def on_event(self, client: RelayClient, data: dict[str, Any]) -> None:
        relay, is_live = self.all[client], client.is_live
        event = read_event(data, self.cipher.topic)
        if event is None:
            return
        if seen := self._seen.get(self._fingerprint(data, event)):
            if seen.is_genuine:
                relay.note(seen)
            elif seen in self._opening and relay not in self._opening[seen]:
                self._opening[seen].append(relay)
        elif relay.buckets[event.author in self.reader.players_authors()].take(1, self.clock.now()):
            self.remember(data, event)
            self._opening[event] = [relay]
            self.cipher.open(as_json(data), lambda text: self._opened(event, text, is_live))

    @staticmethod
    def _fingerprint(data: dict[str, Any], event: Event) -> int:
        """More than the id, so that a forgery cannot pass for the real event, nor keep it out."""
        return hash(
            (
                data["id"],
                data["sig"],
                data["content"],
                event.author,
                event.time,
                event.kind,
                str(data["tags"]),
            )
        )

    def remember(self, data: dict[str, Any], event: Event) -> None:
        if len(self._seen) >= MOST_EVENTS:
            del self._seen[next(iter(self._seen))]
        self._seen[self._fingerprint(data, event)] = event

    def _opened(self, event: Event, text: str, is_live: bool) -> None:
        event.is_genuine = bool(text)
        for relay in self._opening.pop(event):
            if text:
                relay.note(event)
        try:
            message = read_message(text)
            if "entries" in message and type(message.get("at")) is int:
                wires = check_wires(message["entries"])
                event.end, event.head = message["at"] + len(wires), digest(wires[-1][0])
            self.reader.on_relay_message(event, message, is_live)
        except OtherVersionError as error:
            self.reader.on_other_version(event.author, error.version)
        except ValueError:
            pass  # a bad message is dropped, and the game goes on
        for relay in self.all.values():
            self._finish_loading(relay)

    def on_loaded(self, client: RelayClient) -> None:
        relay = self.all[client]
        relay.sent = {id: event for id, event in relay.sent.items() if id in client.unanswered}
        self._finish_loading(relay)

    def _finish_loading(self, relay: Relay) -> None:
        if relay.arriving is None or relay.client.is_loading or not relay.client.is_subscribed:
            return
        if not any(relay in waiting for waiting in self._opening.values()):
            relay.held, relay.arriving, relay.loaded_at = relay.arriving, None, self.clock.now()
            relay.losses += 1
            if self._first_loaded is None:
                self._first_loaded = relay.loaded_at
                self.clock.after(STRAGGLER_SECONDS, self.changed)
            self.changed()

    def on_answer(self, client: RelayClient, id: str, refusal: str | None) -> None:
        relay = self.all[client]
        event = relay.sent.pop(id, None)
        relay.losses += bool(refusal)
        if event and not refusal:
            relay.note(event)
        self.clock.on_answer(refusal)
        if refusal or not client.unanswered:
            self.changed()
