"""Tries relays as the game uses them, with events that expire in minutes and a key that is thrown away."""

import asyncio
import base64
import os
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack
from typing import Any
from urllib.parse import urlsplit

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from game.errors import CommandError
from game.formats.json_text import write_object
from game.online.transport.query import LIMIT
from game.online.transport.relays import EPHEMERAL_KIND, KIND
from game.relay.nostr import Event, read_frame

SECONDS, FORWARD_SECONDS = 15, 2  # for all of one relay's checks, and for an accepted event to be passed on
PAGE_BYTES = 7_500  # about the most that one of a game's events holds
LIFETIME = 300
BURST = 15  # events at once, as in a lobby and the first moves
CHECKS = ("accepts", "forwards", "stores", "finds by #d", "takes a burst")


class _FailedError(Exception):
    pass


async def _frames(socket: ClientConnection) -> AsyncIterator[Any]:
    while True:
        match frame := read_frame(await socket.recv()):
            case ["CLOSED", "check", *reason]:
                raise _FailedError(
                    f"it refused the subscription: {reason[0] if reason else 'no reason given'}"
                )
        yield frame


async def _subscribe(socket: ClientConnection, tag: str, value: str) -> list[object]:
    wanted = {"kinds": [KIND, EPHEMERAL_KIND], tag: [value], "limit": LIMIT}
    await socket.send(write_object(["REQ", "check", wanted]))
    stored = []
    async for frame in _frames(socket):
        match frame:
            case ["EVENT", "check", event]:
                stored.append(event)
            case ["EOSE", "check"]:
                break
    return stored


async def _publish(socket: ClientConnection, event: Event) -> None:
    await socket.send(f'["EVENT",{event.json}]')
    async for frame in _frames(socket):
        match frame:
            case ["OK", event.id, True, *_]:
                return
            case ["OK", event.id, _, *reason]:
                raise _FailedError(f"it refused the event: {reason[0] if reason else 'no reason given'}")


async def _is_forwarded(socket: ClientConnection, event: Event) -> bool:
    try:
        async with asyncio.timeout(FORWARD_SECONDS):
            async for frame in _frames(socket):
                if frame == ["EVENT", "check", event._asdict()]:
                    return True
    except TimeoutError:
        pass
    return False


async def _try(url: str, passed: list[str]) -> None:
    secret, topic, now = os.urandom(32), os.urandom(32).hex(), int(time.time())
    tags = [["d", f"{topic}:0"], ["x", topic], ["expiration", str(now + LIFETIME)]]
    first, second, *burst = (
        Event.signed(secret, now + later, KIND, tags, base64.b64encode(os.urandom(PAGE_BYTES)).decode())
        for later in range(BURST)
    )
    is_local = urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1")
    async with AsyncExitStack() as stack:
        # The readers never name a key, so a relay that shows an event only to its author fails.
        sender, listener, reader, lister = [
            await stack.enter_async_context(connect(url, proxy=None if is_local else True, close_timeout=0.2))
            for _ in range(4)
        ]
        await _subscribe(listener, "#x", topic)
        await _publish(sender, first)
        await _publish(sender, second)  # each move replaces the event before it
        passed.append("accepts")
        if await _is_forwarded(listener, second):
            passed.append("forwards")
        if second._asdict() in await _subscribe(reader, "#x", topic):
            passed.append("stores")
        if second._asdict() in await _subscribe(lister, "#d", f"{topic}:0"):
            passed.append("finds by #d")
        await asyncio.gather(listener.close(), reader.close(), lister.close())
        for event in burst:
            await _publish(sender, event)
        passed.append("takes a burst")


async def _check(url: str) -> tuple[bool, str]:
    passed: list[str] = []
    cause, start = "", time.monotonic()
    try:
        async with asyncio.timeout(SECONDS):
            await _try(url, passed)
    except TimeoutError:
        cause = f"no answer in {SECONDS} seconds"
    except _FailedError as error:
        cause = str(error)
    except (OSError, WebSocketException, ImportError) as error:
        cause = f"the connection failed: {error}"
    except ValueError as error:
        cause = f"it does not speak Nostr: {error}"
    works = len(passed) == len(CHECKS)
    results = ", ".join(f"{check} {'yes' if check in passed else 'NO'}" for check in CHECKS)
    note = f"{time.monotonic() - start:.1f} s" if works else "".join(filter(str.isprintable, cause[:200]))
    return works, f"{url}: {results}" + (f" ({note})" if note else "")


def check_online(urls: list[str]) -> None:
    async def check_all() -> list[tuple[bool, str]]:
        return await asyncio.gather(*map(_check, dict.fromkeys(urls)))

    results = asyncio.run(check_all())
    print(*(line for _, line in results), sep="\n")
    working = sum(works for works, _ in results)
    if not working:
        raise CommandError(
            "No relay passes every check, so Online would not work. Build with another --relay."
        )
    print(f"Working relays: {working} of {len(results)}. One is enough for Online.")
