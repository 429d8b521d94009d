"""Plays the bots' turns at a pace that a person can follow."""

from collections.abc import Callable

from game.engine import requests
from game.ports import Cancel, Clock, Engine
from game.rules.record import Record

FIRST_LINE_SECONDS = 0.5
FIRST_CAPTURE_SECONDS = 0.36
FASTEST_CAPTURE_SECONDS = 0.09
QUICKENING = 0.8


def pause_before(record: Record) -> float:
    """Each box in a run comes sooner than the last, so a long chain is not tedious."""
    run = record.game.run
    if not run:
        return FIRST_LINE_SECONDS
    return max(FIRST_CAPTURE_SECONDS * QUICKENING ** (run - 1), FASTEST_CAPTURE_SECONDS)


class BotTurns:
    def __init__(self, engine: Engine, clock: Clock, fail: Callable[[str], None]) -> None:
        self.engine, self.clock, self.fail = engine, clock, fail
        self._cancel: Cancel | None = None

    def think(self, record: Record, play: Callable[[str], None], delay: float = 0) -> None:
        """Has the bot whose turn it is play one line. Thinking counts toward the pause."""
        self.stop()
        step, due = record.bot_in(record.turn), self.clock.now() + pause_before(record) + delay
        assert step, "ask only in a bot's turn"

        def wait(move: str) -> None:
            self._cancel = self.clock.after(max(0, due - self.clock.now()), lambda: play(move))

        self._cancel = self.engine.ask(
            requests.move(record.game, step), lambda reply: wait(reply["move"]), self.fail
        )

    def stop(self) -> None:
        if self._cancel:
            self._cancel()
            self._cancel = None
