"""Runs one table: takes people's moves, has the bots reply, and keeps the save up to date."""

from collections.abc import Callable

from game.play.bot_turns import BotTurns
from game.play.table import Table
from game.ports import Clock
from game.storage.saves import Save, Saves

# A tab that only follows another leaves the bots' turns to it, unless that tab has gone.
FOLLOWER_DELAY = 3.0


class LocalMatch:
    def __init__(
        self,
        save: Save,
        saves: Saves,
        bots: BotTurns,
        clock: Clock,
        changed: Callable[[], None],
        soon: Callable[[Callable[[], None]], None] = lambda action: action(),
        finished: Callable[[], None] = lambda: None,
    ) -> None:
        """`soon` chooses the moment to save a move, and `changed` hears if saving it changes what is shown."""
        self.soon, self.finished = soon, finished
        self.id, self.table = save.id, save.table
        self.saves, self.bots, self.clock, self.changed = saves, bots, clock, changed
        self._stored = self.saves.text(self.id)

    @property
    def is_saved(self) -> bool:
        return self.saves.is_stored(self.id)

    def resume(self, delay: float = 0) -> None:
        self.bots.stop()
        if self.table.bot_to_move:
            self.bots.think(self.table.record, lambda move: self._change(self.table.play(move)), delay)

    def play(self, move: str) -> None:
        if self.table.person_to_move:
            self._change(self.table.play(move))

    def undo(self) -> None:
        self._change(self.table.undo())

    def redo(self) -> None:
        self._change(self.table.redo())

    def rematch(self) -> None:
        """It is a game of its own, so the finished one stays saved."""
        if self.table.record.is_over:
            save = self.saves.add_table(self.table.rematch(), self.clock.now())
            self.id, self.table, self._stored = save.id, save.table, self.saves.text(save.id)
            self.resume()

    def resign(self, seat: int) -> None:
        if not self.table.record.is_over:
            self._change(self.table.resign(seat))

    def note_help(self) -> None:
        if not self.follow() and (table := self.table.helped()) is not self.table:
            self.table = table
            self._keep()

    def follow(self) -> bool:
        """Takes up what another tab has stored for this game, if anything."""
        stored = self.saves.text(self.id)
        if stored == self._stored:
            return False
        self._stored = stored
        save = self.saves.load(self.id)
        if save is None:
            return False
        self.table = save.table
        self.resume(FOLLOWER_DELAY)
        return True

    def _change(self, table: Table) -> None:
        if table is self.table or self.follow():  # a move made on a stale board is dropped
            return
        self.table = table
        self.soon(self._keep)
        self.resume()

    def _keep(self) -> None:
        was_saved, is_outrun = self.is_saved, self.follow()  # another tab may have got its move in first
        if not is_outrun:
            self.saves.save(Save(self.id, self.table, int(self.clock.now() * 1000)))
            self._stored = self.saves.text(self.id)
        if has_ended := self.table.record.is_over and not is_outrun:
            self.finished()
        if has_ended or is_outrun or was_saved != self.is_saved:
            self.changed()
