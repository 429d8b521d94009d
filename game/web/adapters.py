"""The clock, the store, the history, the loader and a board's root, on the browser."""

import json
import time
from collections.abc import Callable
from typing import Any

from pyscript import window

from game.formats.links import Fields
from game.ports import Cancel
from game.web.callbacks import answer, forget, listen, shell


class BrowserClock:
    def now(self) -> float:
        return time.time()

    def monotonic(self) -> float:
        return time.monotonic()

    def after(self, seconds: float, action: Callable[[], None]) -> Cancel:
        number = listen(action)
        window.setTimeout(answer, seconds * 1000, number)
        return lambda: forget(number)


class BrowserStore:
    """Local storage, through the shell, which absorbs a full or blocked one."""

    def __init__(self) -> None:
        self._store = shell.store

    def get(self, key: str) -> str | None:
        text = self._store.get(key)
        return text if isinstance(text, str) else None

    def set(self, key: str, text: str) -> bool:
        return bool(self._store.set(key, text))

    def remove(self, key: str) -> None:
        self._store.remove(key)

    def names(self) -> list[str]:
        return list(self._store.names())


class BrowserHistory:
    def push(self, address: Fields) -> None:
        shell.pushAddress(json.dumps(address))

    def replace(self, address: Fields) -> None:
        shell.replaceAddress(json.dumps(address))

    def link(self, address: Fields) -> str:
        return str(shell.linkTo(json.dumps(address)))


class BrowserLoader:
    def __init__(self) -> None:
        self.scripts: dict[str, Any] = {}  # each loaded bundle, with its script if it has one

    def refuses(self, bundle: str) -> bool:
        return bool(shell.refusesBundle(bundle))

    def load(self, bundle: str, done: Callable[[str], None]) -> Cancel:
        if bundle in self.scripts:
            done("")
            return lambda: None

        def loaded(failure: str, script: Any) -> None:
            if not failure:
                self.scripts[bundle] = script
            done(failure)

        number = listen(loaded)
        shell.loadBundle(bundle, answer, number)
        return lambda: forget(number)


class BrowserBoardRoot:
    def __init__(self, root: Any) -> None:
        self._root, self.selector = root, f"#{root.id}"

    def lay_out(self, size: str, svg: Callable[[], str]) -> None:
        # The shell may have put this very board up already, with the keyboard's focus on it.
        is_there = self._root.querySelector(f'[data-size="{size}"]')
        shell.layOutBoard(size, None if is_there else svg())

    def focus(self, line: str) -> None:
        shell.focusLine(line)
