"""Tells a screen reader how much time is left, at two moments of a game and no more."""

from collections.abc import Callable

from game.i18n.messages import ngettext
from game.ports import Cancel, Clock
from game.view.scene import GameScene
from game.view.words import who

WARNINGS = (30, 10)  # seconds


class Countdown:
    def __init__(self, clock: Clock, say: Callable[[str], None]) -> None:
        self._clock, self._say = clock, say
        self._said: set[tuple[int, int]] = set()  # each seat and warning
        self._cancel: Cancel = lambda: None

    def follow(self, game: GameScene) -> None:
        """Only the clock of somebody at this device is spoken."""
        self._cancel()
        record, seat = game.record, game.record.turn
        if not record.game.plies:
            self._said.clear()
        if game.my_turn and game.clocks and game.clocks[seat].is_running:
            left = game.clocks[seat].seconds
            due = [each for each in WARNINGS if each < left + 1 and (seat, each) not in self._said]
            if due and record.control and due[0] >= record.control.seconds:
                del due[0]
            if due:
                self._cancel = self._clock.after(max(0, left - due[0]), lambda: self._warn(game, due[0]))

    def _warn(self, game: GameScene, seconds: int) -> None:
        self._said.add((game.record.turn, seconds))
        name = who(game.record, game.record.turn)
        self._say(
            ngettext(
                "{name} has {count} second left.", "{name} has {count} seconds left.", seconds, name=name
            )
        )
