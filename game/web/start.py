"""Starts the application. Only this file knows every adapter."""

from __future__ import annotations

import json
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from pyscript import document

from game.app.router import Router
from game.engine.client import WorkerEngine
from game.i18n.messages import _, install
from game.web.adapters import BrowserBoardRoot, BrowserClock, BrowserHistory, BrowserLoader, BrowserStore
from game.web.callbacks import callback, shell
from game.web.display import BrowserDisplay

if TYPE_CHECKING:
    from game.app.room.gateway import Gateway


def _start() -> None:
    install(shell.translations())
    clock, loader, board = BrowserClock(), BrowserLoader(), document.getElementById("board")

    @cache
    def network() -> Gateway:
        from game.web.network import BrowserNetwork

        return BrowserNetwork(loader.scripts["room"])

    engine = WorkerEngine(clock, lambda tell: shell.connectEngine(callback(tell)))
    router = Router(
        BrowserDisplay(),
        BrowserBoardRoot(board),
        BrowserHistory(),
        clock,
        engine,
        loader,
        BrowserStore(),
        network,
        lambda: import_module("game.web.bot_page").BrowserBotPage(loader.scripts["bot"]),
    )

    def change_language() -> None:
        install(shell.translations())
        router.language_changed()

    events = {
        "act": router.act,
        "key": router.key,
        "play": router.play,
        "box": router.tap_box,
        "line-key": router.board.key,
        "follow": lambda address: router.follow(json.loads(address)),
        "arrive": lambda address: router.arrive(json.loads(address)),
        "storage": router.storage_changed,
        "language": change_language,
        "picture": router.picture,
    }
    early = json.loads(shell.handOver(callback(lambda event, *details: events[event](*details))))  # type: ignore[operator]
    router.start(early["address"], early["theme"])
    if early["tap"]:
        router.play_early_tap(early["size"], early["lines"], early["tap"])
    shell.ready()


def main() -> None:
    try:
        _start()
    except Exception:
        shell.fail(_("The game could not start. Try again; your saved games are untouched."))
        raise
