"""What this screen needs of the browser. game/web/bot_page.py has the adapter."""

from collections.abc import Callable
from typing import Protocol


class Sandbox(Protocol):
    """A Python of its own, with game/sandbox/function.py in it."""

    def send(self, request: str) -> None: ...
    def close(self) -> None:
        """Ends it, whatever it is doing."""


class BotPage(Protocol):
    example: str  # the tutorial's bot

    def chosen_file(self) -> str:
        """The name of the file that the action "file" brought."""

    def open_sandbox(self, listener: Callable[[str, str], None]) -> Sandbox:
        """It reports "starting", a "reply" once it has started and one to each request, "unavailable" or "died"."""
