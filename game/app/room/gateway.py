"""What the online screens need from the browser, beyond what a room does."""

from collections.abc import Callable
from typing import Protocol

from game.online.ports import Ports
from game.ports import Cancel


class Gateway(Protocol):
    def identify(self, secret: str, done: Callable[[str, str], None]) -> None:
        """`done` hears a public key and its private one: new ones if given "", and "" for a damaged one."""

    def unlock(self, code: str, key: str, secret: str, done: Callable[[Ports | None], None]) -> None:
        """`done` hears None if the key is damaged. The clock that it gets outlives any screen."""

    def watch(self, on_reconnect: Callable[[], None]) -> Cancel:
        """Tells each time that the device gets a network back."""

    def may_notify(self) -> bool: ...
    def ask_to_notify(self, done: Callable[[bool], None]) -> None: ...
    def mark_turn(self, is_mine: bool, notification: str) -> None:
        """On the page's icon, and with a notification unless that is ""."""

    def qr_code(self, text: str) -> tuple[int, str]:
        """Its side, and the SVG path of its squares."""
