"""The browser's sockets, WebRTC and cryptography, in the shapes that a room expects."""

from collections.abc import Callable
from random import Random
from typing import Any

from game.formats.json_text import write_object
from game.online.ports import Claim, Listener, Ports
from game.ports import Cancel
from game.web.adapters import BrowserClock
from game.web.callbacks import answer, forget, listen


class Channel:
    def __init__(self, script: Any, listener: Listener, open: Any, *details: str) -> None:
        self._script, self._job, self._send = script, listen(listener, once=False), script.send
        open(self._job, *details)

    def send(self, text: str) -> None:
        self._send(self._job, text)

    def accept(self, answer: str) -> None:
        self._script.accept(self._job, answer)

    def close(self) -> None:
        forget(self._job)
        self._script.close(self._job)


class RoomKeys:
    """A room's signer and its cipher."""

    def __init__(self, script: Any, room: int, key: str, names: str) -> None:
        self._room, self._use, self.key = room, script.use, key
        self.author, self.topic = names.split()

    def _ask(self, action: str, text: str, done: Callable[[str], None]) -> None:
        self._use(listen(done), self._room, action, text)

    def sign(self, text: str, done: Callable[[str], None]) -> None:
        self._ask("sign", text, done)

    def verify(self, claims: list[Claim], done: Callable[[bool], None]) -> None:
        self._ask("verify", write_object(claims), lambda result: done(bool(result)))

    def seal(
        self, kind: int, time: int, tags: list[list[str]], text: str, done: Callable[[str], None]
    ) -> None:
        self._ask("seal", write_object({"kind": kind, "created_at": time, "tags": tags, "text": text}), done)

    def open(self, event: str, done: Callable[[str], None]) -> None:
        self._ask("open", event, done)

    def encrypt_for(self, author: str, text: str, done: Callable[[str], None]) -> None:
        self._ask("encrypt", write_object([author, text]), done)

    def decrypt_from(self, author: str, text: str, done: Callable[[str], None]) -> None:
        self._ask("decrypt", write_object([author, text]), done)


class BrowserNetwork:
    def __init__(self, script: Any) -> None:
        self._qr_code, self._script = script.qrCode, script.connect(answer)
        self.relays: list[str] = self._script.relays.split()

    def identify(self, secret: str, done: Callable[[str, str], None]) -> None:
        self._script.identify(listen(lambda keys: done(*keys.partition(" ")[::2])), secret)

    def unlock(self, code: str, key: str, secret: str, done: Callable[[Ports | None], None]) -> None:
        def unlocked(names: str) -> None:
            keys = RoomKeys(self._script, job, key, names) if names else None
            done(Ports(keys, keys, self, BrowserClock(), Random()) if keys else None)

        self._script.unlock(job := listen(unlocked), code, secret)

    def watch(self, on_reconnect: Callable[[], None]) -> Cancel:
        return Channel(self._script, lambda kind, text: on_reconnect(), self._script.watch, "online").close

    def before_exit(self, action: Callable[[], None]) -> Cancel:
        return Channel(self._script, lambda kind, text: action(), self._script.watch, "pagehide").close

    def may_notify(self) -> bool:
        return bool(self._script.mayNotify())

    def ask_to_notify(self, done: Callable[[bool], None]) -> None:
        self._script.askToNotify(listen(lambda result: done(bool(result))))

    def mark_turn(self, is_mine: bool, notification: str) -> None:
        self._script.markTurn(is_mine, notification)

    def qr_code(self, text: str) -> tuple[int, str]:
        side, squares = self._qr_code(text)
        return side, squares

    def socket(self, url: str, listener: Listener) -> Channel:
        return Channel(self._script, listener, self._script.socket, url)

    def link(self, offer: str, listener: Listener) -> Channel:
        return Channel(self._script, listener, self._script.link, offer)

    def site_time(self, done: Callable[[float, float], None]) -> None:
        self._script.siteTime(listen(lambda times: done(*map(float, (times or "0 0").split()))))
