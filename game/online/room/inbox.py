"""Learns in which games by correspondence the turn has come to us, with one subscription for them all.

It only reads, and changes nothing but the summaries and the saved games: a room may be open in another tab.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from game.online.log.code import is_long
from game.online.log.history import check_wires
from game.online.log.replica import Replica
from game.online.log.status import Signed
from game.online.ports import Ports
from game.online.room.presence import Presence
from game.online.room.room_store import RoomStore, SavedRoom
from game.online.room.summary import has_ended_since, keep_finished_games, summarise
from game.online.transport.query import Stored
from game.online.transport.relay_client import RelayClient
from game.online.transport.relays import FORMER_KIND, KIND, as_json, read_event
from game.online.transport.token_bucket import TokenBucket
from game.online.wire import read_message
from game.storage.room_summaries import RoomSummary

MOST_ROOMS, ROOMS_A_FILTER = 100, 20
PAGES_AHEAD = 4  # more than the others can write between two turns of ours
EVENTS_A_SECOND, BURST = 5, 1_000
TICK_SECONDS = 2


class WatchedRoom:
    def __init__(self, summary: RoomSummary, saved: SavedRoom, store: RoomStore, ports: Ports) -> None:
        self.summary, self.saved, self.store, self.ports = summary, saved, store, ports
        self.changed: Callable[[], None] = lambda: None
        self.presence = Presence(ports.clock, saved.status.key)
        self.presence.statuses = {each.status.key: each for each in saved.heard}
        self._replica: Replica | None = None

    @property
    def slots(self) -> list[str]:
        pages = range(self.summary.page, self.summary.page + PAGES_AHEAD)
        return [f"{self.ports.cipher.topic}:{slot}" for slot in (*pages, "status")]

    @property
    def replica(self) -> Replica:
        """Read only once there is news, as that replays the whole game."""
        if not self._replica:
            self._replica = Replica(self.store.code, self.ports.signer)
            self.store.load_entries(self._replica)
            self._replica.changed = lambda at: self._update()
        return self._replica

    def read(self, text: str) -> None:
        with suppress(ValueError):
            message = read_message(text)
            if "status" in message:
                self._on_status(Signed.from_wire(message["status"]))
            elif type(message.get("at")) is int:
                wires = check_wires(message.get("entries"))
                if message["at"] + len(wires) > self.summary.length:
                    self.replica.offer(wires)
                    self.changed()  # a room that was just left may have stored this first

    def _on_status(self, signed: Signed) -> None:
        status, known = signed.status, self.presence.of(signed.status.key)

        def verified(is_true: bool) -> None:
            if is_true and self.presence.is_news(status, self.replica.history.state):
                self.presence.statuses[status.key] = signed
                self._update()

        if (status.resign, status.rematch) != (known.resign, known.rematch):
            self.ports.signer.verify([signed.claim], verified)

    def _update(self) -> None:
        before, now = self.store.summaries.load(self.store.code), int(self.ports.clock.now() * 1000)
        here = (self.store.load() or self.saved).status
        me = max(here, self.presence.of(here.key), key=lambda status: status.session)  # or on another device
        after = summarise(self.replica, me, self.presence)
        if before and after and after.length >= before.length:
            after = after._replace(
                time=before.time, length=before.length, page=before.page, is_sent=before.is_sent
            )
            if after != before:
                if has_ended_since(before, after):
                    keep_finished_games(self.store.saves, self.replica, me, self.presence, now / 1000)
                self.store.summaries.save(after._replace(time=now))
                self.changed()


class Inbox:
    """For rooms that have the same relays."""

    def __init__(self, rooms: list[WatchedRoom], changed: Callable[[], None]) -> None:
        self.rooms, ports = rooms, rooms[0].ports
        for room in rooms:
            room.changed = changed
        self.clock = ports.clock
        self.clients = [
            RelayClient(url, ports.network, self.clock, ports.random, self) for url in ports.network.relays
        ]
        self._buckets = {
            client: TokenBucket(EVENTS_A_SECOND, BURST, self.clock.now()) for client in self.clients
        }
        self._seen: set[int] = set()
        self._tick()

    def _tick(self) -> None:
        self._stop = self.clock.after(TICK_SECONDS, self._tick)
        for client in self.clients:
            client.check()

    def close(self) -> None:
        self._stop()
        for client in self.clients:
            client.close()

    def filters(self) -> list[dict[str, Any]]:
        def slots_of(rooms: list[WatchedRoom]) -> list[dict[str, Any]]:
            groups = (rooms[at : at + ROOMS_A_FILTER] for at in range(0, len(rooms), ROOMS_A_FILTER))
            return [
                {"kinds": [KIND], "#d": [slot for room in group for slot in room.slots]} for group in groups
            ]

        former = slots_of([room for room in self.rooms if not is_long(room.store.code)])
        return [*slots_of(self.rooms), *(Stored(each, kinds=[FORMER_KIND]) for each in former)]

    def has_relay(self) -> bool:
        return any(client.is_working for client in self.clients)

    def on_event(self, relay: RelayClient, event: dict[str, Any]) -> None:
        for room in self.rooms:
            cipher = room.ports.cipher
            read = read_event(event, cipher.topic)
            if read and (read.author != cipher.author or room.saved.is_shared):
                text = as_json(event)
                if hash(text) not in self._seen and self._buckets[relay].take(1, self.clock.now()):
                    self._seen.add(hash(text))
                    cipher.open(text, room.read)

    def on_request(self, relay: RelayClient) -> None:
        pass

    def on_loaded(self, relay: RelayClient) -> None:
        pass

    def on_answer(self, relay: RelayClient, id: str, refusal: str | None) -> None:
        pass
