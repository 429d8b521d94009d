"""One end's relays. Each post holds all that this end has to say now, so a lost one is made good by the next."""

import json
from collections.abc import Callable, Iterable
from typing import Any, Protocol

from game.online.ports import Ports
from game.online.transport.relay_client import RelayClient
from game.online.transport.relays import EPHEMERAL_KIND, KIND, as_json, read_event
from game.online.transport.site_clock import SiteClock
from game.online.transport.token_bucket import TokenBucket
from game.online.wire import Message, OtherVersionError, read_message, write_message

BULLETINS, REQUESTS = "", "-in"  # added to the topic, so that players are not sent each other's requests
LIFETIME = 86_400
STORED_SECONDS = 3  # between stored posts, which relays limit most. Any in between are ephemeral.
THROTTLED_SECONDS = 10
MOST_REMEMBERED = 2_000
# Events that we open from one relay: from each author whom we know, and from all others together.
EVENTS_A_SECOND, BURST, STRANGERS_BURST = 3, 12, 100
SLEEP_SECONDS = 3  # a tick this late means that the device slept


class Owner(Protocol):
    def knows(self, author: str) -> bool: ...
    def wants(self, author: str) -> bool: ...
    def on_mail(self, author: str, message: Message, age: float) -> None:
        """The age is 0 unless the relay had it in store. A ValueError drops the message."""


class Mailbox:
    def __init__(self, ports: Ports, reads: str, owner: Owner, changed: Callable[[], None]) -> None:
        self.cipher, self.owner, self.changed = ports.cipher, owner, changed
        self._reads, self._writes = reads, REQUESTS if reads == BULLETINS else BULLETINS
        self.clock = clock = SiteClock(ports.clock, ports.network, changed)
        self.relays = [
            RelayClient(url, ports.network, clock, ports.random, self) for url in ports.network.relays
        ]
        ports.random.shuffle(self.relays)  # so that a class spreads itself over them
        self.carriers: set[RelayClient] = set()  # those on which the other end has been seen
        self.holding: dict[RelayClient, object] = {}  # the label of our last event that each took or was sent
        self.accepted_at = self._throttled_at = self.posted_at = self.stored_at = float("-inf")
        self.had_relay_at = self._ticked_at = clock.now()
        self.other_version: int | None = None
        self.is_sealing = False
        self._jumps = 0
        self._seen: dict[int, None] = {}
        self._buckets: dict[tuple[RelayClient, str], TokenBucket] = {}
        clock.read_site()

    def tick(self) -> bool:
        """Whether the device has been asleep."""
        self.clock.check_for_a_jump()
        now = self.clock.now()
        has_slept = self.clock.jumps > self._jumps or now - self._ticked_at > SLEEP_SECONDS
        self._jumps, self._ticked_at = self.clock.jumps, now
        if has_slept:
            self.wake()
        for relay in self.relays:
            relay.check()
        if has_slept or any(relay.is_subscribed for relay in self.relays):
            self.had_relay_at = now
        return has_slept

    def wake(self) -> None:
        for relay in self.relays:
            relay.wake()

    def close(self) -> None:
        for relay in self.relays:
            relay.close()

    def ready(self) -> list[RelayClient]:
        """Those that may be sent an event now."""
        now, can_seal = self.clock.now(), self.clock.is_set and not self.is_sealing
        return [each for each in self.relays if can_seal and each.is_subscribed and now >= each.paused_until]

    @property
    def was_throttled(self) -> bool:
        """Whether every relay that we reach has been refusing us at once, just now or lately."""
        now, reached = self.clock.now(), [each for each in self.relays if each.is_subscribed]
        is_held = bool(reached) and all(each.paused_until > now for each in reached)
        return is_held or now - self._throttled_at < THROTTLED_SECONDS

    def can_store(self) -> bool:
        return self.clock.now() - self.stored_at >= STORED_SECONDS

    def post(self, message: Message, relays: Iterable[RelayClient], label: object) -> None:
        def sealed(event: str) -> None:
            self.is_sealing, id = False, json.loads(event)["id"]
            for relay in relays:
                relay.publish(id, event, is_stored)
                self.holding[relay] = label

        date, topic, is_stored = self.clock.true_time(), self.cipher.topic, self.can_store()
        self.is_sealing, self.posted_at = True, self.clock.now()
        self.stored_at = self.posted_at if is_stored else self.stored_at
        tags = [["d", f"{topic}:post"], ["x", topic + self._writes], ["expiration", str(date + LIFETIME)]]
        self.cipher.seal(KIND if is_stored else EPHEMERAL_KIND, date, tags, write_message(message), sealed)

    def filters(self) -> list[dict[str, Any]]:
        return [{"kinds": [KIND, EPHEMERAL_KIND], "#x": [self.cipher.topic + self._reads]}]

    def has_relay(self) -> bool:
        return any(relay.is_working for relay in self.relays)

    def on_request(self, relay: RelayClient) -> None:
        self.holding.pop(relay, None)

    def on_loaded(self, relay: RelayClient) -> None:
        self.changed()

    def on_answer(self, relay: RelayClient, id: str, refusal: str | None) -> None:
        self.clock.on_answer(refusal)
        if refusal:
            self.holding.pop(relay, None)
            if all(each.refusal or not each.is_subscribed for each in self.relays):
                self._throttled_at = self.clock.now()
        else:
            self.accepted_at = self.clock.now()
        self.changed()

    def on_event(self, relay: RelayClient, data: dict[str, Any]) -> None:
        event, now = read_event(data, self.cipher.topic), self.clock.now()
        if not event:
            return
        author, age = event.author, 0 if relay.is_live else max(1, self.clock.true_time() - event.time)
        self.carriers.add(relay)
        fingerprint = hash((data["id"], data["sig"], data["content"], author, event.time, str(data["tags"])))
        if fingerprint in self._seen or not self.owner.wants(author):
            return
        known = author if self.owner.knows(author) else ""
        fresh = TokenBucket(EVENTS_A_SECOND, BURST if known else STRANGERS_BURST, now)
        if self._buckets.setdefault((relay, known), fresh).take(1, now):
            if len(self._seen) >= MOST_REMEMBERED:
                del self._seen[next(iter(self._seen))]
            self._seen[fingerprint] = None
            self.cipher.open(as_json(data), lambda text: self._opened(author, text, age))

    def _opened(self, author: str, text: str, age: float) -> None:
        try:
            self.owner.on_mail(author, read_message(text), age)
        except OtherVersionError as error:
            self.other_version = error.version
        except ValueError:
            pass  # a bad message is dropped, and the tournament goes on
