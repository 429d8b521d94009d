"""Finds the step that a bot equals. Each pair of games is against the step that seems nearest so far."""

from collections.abc import Callable

from game.app.bot.estimate import Estimate, nearest_step
from game.app.bot.turns import Turns
from game.ports import Clock
from game.rules.game import Game
from game.rules.record import Record, Seat

SIZE = "4x4"
MOST_GAMES = 100
SECONDS = 75  # after which no game begins


class Trial:
    def __init__(self, turns: Turns, clock: Clock, finished: Callable[[], None]) -> None:
        self._turns, self._clock, self._finished = turns, clock, finished
        self.estimate, self._began, self._step = Estimate(), clock.monotonic(), 0
        self.is_finished = False

    @property
    def progress(self) -> float:
        """From 0 to 1."""
        return min(
            1, max(self.estimate.games / MOST_GAMES, (self._clock.monotonic() - self._began) / SECONDS)
        )

    def next_game(self) -> None:
        if self.progress == 1:
            self.is_finished = True
            return self._finished()
        if not (own := self.estimate.games % 2):
            self._step = nearest_step(self.estimate.interval().middle)
        seats = tuple(Seat() if seat == own else Seat(bot=self._step) for seat in range(2))
        return self._go_on(Record(Game(SIZE), seats))

    def _go_on(self, record: Record) -> None:
        if record.is_over:
            self.estimate.note(self._step, (record.people[0] in record.winners) / len(record.winners))
            self.next_game()
        else:
            self._turns.ask(record, lambda move: self._go_on(record.play(move)))
