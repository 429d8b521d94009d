"""The shell, which is the script that runs before Python does, and functions for it to call."""

from collections.abc import Callable
from itertools import count
from typing import Any

from pyscript import window
from pyscript.ffi import create_proxy

from game.i18n.messages import _

shell = window.dotsAndBoxes


def callback(action: Callable[..., object]) -> Any:
    """A function that JavaScript may keep. A bug in it reaches both the player and the console."""

    def run(*arguments: object) -> object:
        try:
            return action(*arguments)
        except Exception as error:
            shell.fail(
                _("Something went wrong ({error}). Reload the page to go on.", error=type(error).__name__)
            )
            raise

    return create_proxy(run)


_listeners: dict[int, tuple[Callable[..., object], bool]] = {}
_numbers = count()


@callback
def answer(number: int, *results: object) -> None:
    """One proxy serves every timer, load, job and socket, so that none leaks."""
    if number in _listeners:
        action, is_once = _listeners[number]
        if is_once:
            forget(number)
        action(*results)


def listen(action: Callable[..., object], once: bool = True) -> int:
    """The number for JavaScript to give to `answer`."""
    _listeners[number := next(_numbers)] = action, once
    return number


def forget(number: int) -> None:
    _listeners.pop(number, None)
