"""A small Nostr relay (NIP-01 and NIP-40), for a site that wants its own."""

import asyncio
import sqlite3
import time
from collections import Counter
from contextlib import suppress
from ipaddress import IPv6Address, IPv6Network, ip_address
from pathlib import Path
from typing import Any

from websockets.asyncio.server import Server, ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed

from game.formats.json_text import write_object
from game.online.transport.token_bucket import TokenBucket
from game.relay.nostr import EPHEMERAL, LONGEST_FRAME, Event, Filter, read_frame
from game.relay.store import EventStore, RefusedError

USUAL_PORT = 8765
# For each connection. Too many events are refused, and too many messages close it.
EVENTS_A_SECOND, EVENT_BURST = 5, 200
MESSAGES_A_SECOND, BURST = 30, 600
MOST_CONNECTIONS = 1_000
MOST_FROM_ONE_ADDRESS = 100
MOST_SUBSCRIPTIONS, MOST_FILTERS, LONGEST_NAME = 20, 10, 64
AHEAD_SECONDS = 900
LONGEST_BACKLOG = 512_000
TRY_AGAIN_LATER, POLICY_VIOLATION = 1013, 1008


def address_of(peer: str, forwarded: list[str]) -> str:
    """Whose limit a connection counts toward; "" for this machine's own.

    Only a proxy on this machine is believed, and only the last address in `X-Forwarded-For`, which it wrote.
    """
    address = ip_address(peer)
    if forwarded and address.is_loopback:
        try:
            address = ip_address(forwarded[-1].rpartition(",")[2].strip())
        except ValueError:
            return "unknown"
    if isinstance(address, IPv6Address):
        if not address.ipv4_mapped and not address.is_loopback:  # one household has a whole /64
            return str(IPv6Network((int(address), 64), strict=False))
        address = address.ipv4_mapped or address
    return "" if address.is_loopback else str(address)


class Relay:
    def __init__(self, store: EventStore) -> None:
        self.store = store
        self.subscriptions: dict[ServerConnection, dict[str, list[Filter]]] = {}
        self.addresses: Counter[str] = Counter()

    def has_room_for(self, address: str) -> bool:
        is_crowded = address and self.addresses[address] >= MOST_FROM_ONE_ADDRESS
        return len(self.subscriptions) < MOST_CONNECTIONS and not is_crowded

    async def attend(self, client: ServerConnection) -> None:
        forwarded = client.request.headers.get_all("X-Forwarded-For") if client.request else []
        address = address_of(client.remote_address[0], forwarded)
        if not self.has_room_for(address):
            return await client.close(TRY_AGAIN_LATER, "too many connections")
        self.subscriptions[client] = {}
        self.addresses[address] += 1
        messages = TokenBucket(MESSAGES_A_SECOND, BURST, time.monotonic())
        events = TokenBucket(EVENTS_A_SECOND, EVENT_BURST, time.monotonic())
        try:
            with suppress(ConnectionClosed):
                async for text in client:
                    if not messages.take(1, time.monotonic()):
                        return await client.close(POLICY_VIOLATION, "too many messages")
                    try:
                        await self._obey(client, read_frame(text), events)
                    except ValueError as error:
                        await client.send(write_object(["NOTICE", f"invalid: {error}"]))
        finally:
            del self.subscriptions[client]
            self.addresses -= Counter([address])
        return None

    async def _obey(self, client: ServerConnection, frame: object, events: TokenBucket) -> None:
        match frame:
            case ["EVENT", dict(data)] if isinstance(data.get("id"), str):
                is_allowed = events.take(1, time.monotonic())
                answer = self._take(data) if is_allowed else (False, "rate-limited: too many events")
                await client.send(write_object(["OK", data["id"], *answer]))
            case ["REQ", str(name), *filters]:
                self.subscriptions[client].pop(name, None)
                try:
                    await self._subscribe(client, name, [*map(Filter.checked, filters)])
                except (ValueError, RefusedError, sqlite3.Error) as error:
                    self.subscriptions[client].pop(name, None)
                    await client.send(write_object(["CLOSED", name, _reason(error)]))
            case ["CLOSE", str(name)]:
                self.subscriptions[client].pop(name, None)
            case _:
                raise ValueError("this relay takes EVENT, REQ and CLOSE, as NIP-01 has them")

    def _take(self, data: dict[str, Any]) -> tuple[bool, str]:
        now = int(time.time())
        try:
            event = Event.checked(data)
            if event.created_at > now + AHEAD_SECONDS:
                raise ValueError("the event is dated in the future")
            if event.expires_at <= now:
                raise ValueError("the event has expired")
            if event.kind not in EPHEMERAL and not self.store.add(event, now):
                return True, "duplicate: this event is here already"
        except (ValueError, RefusedError, sqlite3.Error) as error:
            return False, _reason(error)
        text, tags = event.json, event.indexed_tags
        for listener, subscriptions in self.subscriptions.items():
            for name, filters in subscriptions.items():
                if any(each.matches(event, tags) for each in filters):
                    _forward(listener, _event_frame(name, text))
        return True, ""

    async def _subscribe(self, client: ServerConnection, name: str, filters: list[Filter]) -> None:
        if not 0 < len(name) <= LONGEST_NAME or not 0 < len(filters) <= MOST_FILTERS:
            raise ValueError(
                f"a REQ has an id of up to {LONGEST_NAME} characters, and 1 to {MOST_FILTERS} filters"
            )
        if len(self.subscriptions[client]) >= MOST_SUBSCRIPTIONS:
            raise RefusedError(f"rate-limited: a connection may have {MOST_SUBSCRIPTIONS} subscriptions")
        self.subscriptions[client][name] = filters
        for id in self.store.find(filters, int(time.time())):
            if text := self.store.json(id):  # one at a time, so that a slow reader costs no memory
                await client.send(_event_frame(name, text))
        await client.send(write_object(["EOSE", name]))


def _reason(error: Exception) -> str:
    if isinstance(error, RefusedError):
        return str(error)
    return f"{'invalid' if isinstance(error, ValueError) else 'error'}: {error}"


def _event_frame(name: str, event: str) -> str:
    return f'["EVENT",{write_object(name)},{event}]'


def _forward(client: ServerConnection, frame: str) -> None:
    """Never waits for a slow reader, and drops one that has stopped reading."""
    if client.transport.get_write_buffer_size() > LONGEST_BACKLOG:
        client.transport.abort()
    else:
        broadcast([client], frame)


async def start(host: str, port: int, store: EventStore) -> Server:
    # Compression would cost far more memory for each connection than all else together.
    return await serve(Relay(store).attend, host, port, max_size=LONGEST_FRAME, max_queue=4, compression=None)


def run_relay(host: str, port: int | None, file: Path | None) -> None:
    async def forever() -> None:
        server = await start(host, USUAL_PORT if port is None else port, EventStore(file))
        shown = f"[{host}]" if ":" in host else host
        address = f"ws://{shown}:{next(iter(server.sockets)).getsockname()[1]}"
        print(f"The relay is at {address} (Ctrl+C stops it)", flush=True)
        if not file:
            print(
                "It forgets everything when it stops. For games by correspondence, add --store FILE.",
                flush=True,
            )
        await server.serve_forever()

    asyncio.run(forever())
