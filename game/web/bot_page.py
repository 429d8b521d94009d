"""The sandbox, and the rest of what writing a bot needs of the browser."""

from collections.abc import Callable
from typing import Any

from game.web.callbacks import answer, forget, listen


class BrowserSandbox:
    def __init__(self, script: Any, listener: Callable[[str, str], None]) -> None:
        self._job = listen(listener, once=False)
        self._sandbox = script.openSandbox(answer, self._job)
        self.send = self._sandbox.send

    def close(self) -> None:
        forget(self._job)
        self._sandbox.close()


class BrowserBotPage:
    def __init__(self, script: Any) -> None:
        self._script, self.example, self.chosen_file = script, script.example, script.chosenFile

    def open_sandbox(self, listener: Callable[[str, str], None]) -> BrowserSandbox:
        return BrowserSandbox(self._script, listener)
