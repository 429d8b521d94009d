"""The seeks on the relays. Each is one addressable event, under a key that is used for nothing else."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from game.online.log.state import EDITION
from game.online.ports import Ports
from game.online.seeks.seeker import LIFETIME, Match, Seek, Seeker
from game.online.transport.relay_client import RelayClient
from game.online.transport.relays import KIND, MOST_EVENTS, Event, as_json, read_event
from game.online.transport.site_clock import TOLERANCE_SECONDS, SiteClock
from game.online.transport.token_bucket import TokenBucket
from game.online.wire import VERSION, read_message, write_message
from game.rules.clock import TimeControl

SEEK, OVER = "seek", ["over", "1"]
TICK_SECONDS, GATHER_SECONDS, RENEW_SECONDS, GOODBYE_SECONDS = 1, 0.02, 25, 3
OLDEST = LIFETIME + 2 * TOLERANCE_SECONDS  # by its date, since not every relay drops what has expired
PAGE = 100
# That we check from one relay: of those that name us, and again of the rest.
EVENTS_A_SECOND, BURST = 5, 50
AUTHOR, KEY = re.compile("[0-9a-f]{64}"), re.compile("[A-Za-z0-9+/=]{1,128}")


def pool_code(size: str, control: TimeControl) -> str:
    """In place of a room's code. It is the same in every copy of the site, and long enough not to be stretched."""
    return f"dots-and-boxes seeks, version {VERSION}.{EDITION}: {size} {control}"


class RelayPool:
    def __init__(
        self, ports: Ports, keys: Match, found: Callable[[Match], None], changed: Callable[[], None]
    ) -> None:
        self._cipher, self.author, self.changed = ports.cipher, ports.cipher.author, changed
        self._clock = clock = SiteClock(ports.clock, ports.network, self._settle_soon)
        self.seeker = Seeker(self, clock, ports.random, keys, found)
        self.clients = [
            RelayClient(url, ports.network, clock, ports.random, self) for url in ports.network.relays
        ]
        self._buckets = {
            (client, names_us): TokenBucket(EVENTS_A_SECOND, BURST, clock.now())
            for client in self.clients
            for names_us in (True, False)
        }
        self._seen: set[int] = set()
        self._authors: set[str] = set()
        self._unsealed: Seek | None = None
        self._sealed: tuple[str, str] | None = None  # its id, and the event
        self._sent: dict[RelayClient, str] = {}
        self._time, self._sealed_at, self.had_relay_at = 0, 0.0, clock.now()
        self._is_sealing = self._is_due = self._is_closed = False
        self.is_posted = False  # whether a relay has taken our seek
        clock.read_site()
        self._tick()

    @property
    def relay_seconds(self) -> float:
        return min((each.answer_seconds for each in self.clients if each.is_working), default=0)

    @property
    def seconds_without_relay(self) -> float:
        return self._clock.now() - self.had_relay_at

    def _tick(self) -> None:
        if self._is_closed:
            return
        self._clock.after(TICK_SECONDS, self._tick)
        self._clock.check_for_a_jump()
        for client in self.clients:
            client.check()
        if self.has_relay():
            self.had_relay_at = self._clock.now()
        if self._sealed and self._clock.now() - self._sealed_at > RENEW_SECONDS:
            self._unsealed = self.seeker.me
        self._settle()  # at once, since in a hidden tab a timer that a tick sets may take a minute

    def wake(self) -> None:
        for client in self.clients:
            client.wake()

    def leave(self) -> None:
        """It stays a moment, to send the end of our seek."""
        self.changed = lambda: None
        self.seeker.stop()
        self._clock.after(GOODBYE_SECONDS + 2 * self.relay_seconds, self._close)

    def _close(self) -> None:
        self._is_closed = True
        for client in self.clients:
            client.close()

    def _settle_soon(self) -> None:
        """Once for all the events that come together."""
        if not self._is_due:
            self._is_due = True
            self._clock.after(GATHER_SECONDS, self._settle)

    def _settle(self) -> None:
        self._is_due = False
        self.seeker.settle()
        self._flush()
        self.changed()

    def post(self, seek: Seek) -> None:
        self._unsealed = seek
        self._flush()

    def _flush(self) -> None:
        now = self._clock.now()
        ready = [each for each in self.clients if each.is_subscribed and each.next_time(now, True) <= now]
        if self._is_sealing or not ready or not self._clock.is_set:
            return
        if seek := self._unsealed:
            self._unsealed, self._is_sealing = None, True
            if seek.secret:
                self._cipher.encrypt_for(seek.partner, seek.secret, lambda made: self._seal(seek, made))
            else:
                self._seal(seek, "")
        elif self._sealed:
            for client in ready:
                if self._sent.get(client) != self._sealed[0]:
                    self._sent[client] = self._sealed[0]
                    client.publish(*self._sealed)

    def _seal(self, seek: Seek, secret: str) -> None:
        def done(event: str) -> None:
            self._sealed, self._is_sealing = (json.loads(event)["id"], event), False
            self._flush()

        self._time = max(self._clock.true_time(), self._time + 1)  # only a later event replaces one
        self._sealed_at, topic = self._clock.now(), self._cipher.topic
        tags = [["d", f"{topic}:{SEEK}"], ["x", topic], ["expiration", str(self._time + LIFETIME)]]
        tags += [["named", each] for each in seek.named] + [OVER] * seek.is_over
        text = write_message({"partner": seek.partner, "key": seek.key, "secret": secret})
        self._cipher.seal(KIND, self._time, tags, text, done)

    def filters(self) -> list[dict[str, Any]]:
        return [{"kinds": [KIND], "#x": [self._cipher.topic], "limit": PAGE}]

    def has_relay(self) -> bool:
        return any(client.is_working for client in self.clients)

    def on_request(self, relay: RelayClient) -> None:
        self._sent.pop(relay, None)

    def on_loaded(self, relay: RelayClient) -> None:
        self._settle_soon()

    def on_answer(self, relay: RelayClient, id: str, refusal: str | None) -> None:
        self._clock.on_answer(refusal)
        self.is_posted |= not refusal
        if refusal and not self.has_relay():
            self._unsealed = self.seeker.me
            self._time *= self.is_posted  # a date that no relay took may have come from a wrong clock
        self._settle_soon()

    def on_event(self, relay: RelayClient, data: dict[str, Any]) -> None:
        event = read_event(data, self._cipher.topic)
        if not event or event.slot != SEEK or not AUTHOR.fullmatch(event.author) or self.seeker.me.is_over:
            return
        names_us, is_over = ["named", self.author] in data["tags"], OVER in data["tags"]
        is_of_use = names_us or event.author in self._authors
        is_old = self._clock.is_set and self._clock.true_time() - event.time > OLDEST
        if is_old or event.author == self.author or (is_over and not is_of_use):
            return
        if len(self._seen) > MOST_EVENTS:
            self._seen.clear()
            self._authors = {self.seeker.me.partner}
        if hash(text := as_json(data)) in self._seen:
            return
        if self._buckets[relay, names_us].take(1, self._clock.now()):
            self._seen.add(hash(text))
            self._authors.add(event.author)
            self._cipher.open(text, lambda plain: self._opened(event, names_us, is_over, plain))
        elif not is_over:  # in a flood we answer unchecked, and check whoever then names us
            self._hear(Seek(event.author))

    def _opened(self, event: Event, names_us: bool, is_over: bool, text: str) -> None:
        def decrypted(secret: str) -> None:
            self._hear(seek._replace(secret=secret if KEY.fullmatch(secret) else ""))

        with suppress(ValueError):  # junk is dropped
            match read_message(text):
                case {"partner": str(partner), "key": str(key), "secret": str(secret)}:
                    seek = Seek(event.author, event.time, (self.author,) * names_us, partner, key, is_over)
                    if secret and is_over and partner == self.author:
                        self._cipher.decrypt_from(event.author, secret, decrypted)
                    elif is_over or KEY.fullmatch(key):
                        self._hear(seek)

    def _hear(self, seek: Seek) -> None:
        self.seeker.hear(seek)
        self._settle_soon()
