"""Asks whichever bot is to move: the player's own, or a step of the ladder."""

from collections.abc import Callable

from game.app.bot.runner import Failure, Runner
from game.engine import requests
from game.ports import Cancel, Engine
from game.rules.record import Record


class Turns:
    def __init__(self, runner: Runner, engine: Engine, fail: Callable[[Failure], None]) -> None:
        self.runner, self._engine, self._fail = runner, engine, fail
        self._cancel: Cancel = lambda: None

    def ask(self, record: Record, play: Callable[[str], None]) -> None:
        if step := record.bot_in(record.turn):
            self._cancel = self._engine.ask(
                requests.move(record.game, step),
                lambda reply: play(reply["move"]),
                lambda cause: self._fail(Failure("unavailable", cause)),
            )
        else:
            self.runner.ask(record.game, play)

    def stop(self) -> None:
        self._cancel()
        self.runner.stop()
