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
        self._save, self.table = save, save.table  # the table is ahead until a move has been saved
        self.saves, self.bots, self.clock, self.changed = saves, bots, clock, changed

    @property
    def id(self) -> str:
        return self._save.id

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
            self._keep()
            self._save = self.saves.add_table(self.table.rematch(), self.clock.now())
            self.table = self._save.table
            self.resume()

    def resign(self, seat: int) -> None:
        if not self.table.record.is_over:
            self._change(self.table.resign(seat))

    def note_help(self, by: str) -> None:
        if not self.follow() and (table := self.table.helped(by)) is not self.table:
            self.table = table
            self._keep()

    def follow(self) -> bool:
        """Takes up what another tab has stored for this game, if anything."""
        save = self.saves.load(self.id)
        if save is None or save == self._save:
            return False
        self._save, self.table = save, save.table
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
        if is_new := self.table != self._save.table:
            self._save = self.saves.revise(self._save, self.table, self.clock.now())
        if has_ended := self.table.record.is_over and is_new:
            self.finished()
        if has_ended or is_outrun or was_saved != self.is_saved:
            self.changed()
