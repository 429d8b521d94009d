"""Games of the player's bot on the board, against the player or the ladder. They are never saved or rated."""

from game.app.bot.turns import Turns
from game.i18n.messages import _
from game.play.bot_turns import pause_before
from game.ports import Cancel, Clock
from game.rules.game import Game
from game.rules.record import Record, Seat
from game.view import words
from game.view.names import bot_label
from game.view.scene import GameScene

OWN_BOT = 1  # its seat


class BotGame:
    def __init__(self, turns: Turns, clock: Clock, name: str, size: str, step: int | None) -> None:
        """With no step, the player takes the other seat."""
        self._turns, self._clock, self._you = turns, clock, None if step else 1 - OWN_BOT
        self.record = Record(Game(size), (Seat(bot=step), Seat(name)))
        self._cancel: Cancel = lambda: None

    def go_on(self, record: Record) -> None:
        self.record, due = record, self._clock.now() + pause_before(record)

        def wait(move: str) -> None:
            delay = max(0, due - self._clock.now())
            self._cancel = self._clock.after(delay, lambda: self.go_on(record.play(move)))

        if not record.is_over and record.turn != self._you:
            self._turns.ask(record, wait)

    def stop(self) -> None:
        self._cancel()

    def undo(self) -> None:
        """Takes back the player's last line, so that the bot can be tried on another."""
        if own := self._own_lines():
            self.go_on(self.record.rewound(own[-1]))

    def _own_lines(self) -> list[int]:
        """None while the bot is to move, as it cannot be called back."""
        may_undo = self.record.is_over or self.record.turn == self._you
        return [at for at, ply in enumerate(self.record.game.plies) if may_undo and ply.player == self._you]

    def scene(self) -> GameScene:
        record, you = self.record, self._you
        captions = (bot_label(record.seats[1 - OWN_BOT].bot), _("Your bot"))
        actions = {"review": record.is_over} | ({"rematch": True} if record.is_over else {})
        if you is not None and not record.is_over:
            actions = {"undo": bool(self._own_lines())}
        my_turn = record.turn == you and not record.is_over
        return GameScene(
            record, my_turn, words.status(record, you), captions, actions, you=you, coordinates=True
        )
