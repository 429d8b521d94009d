"""Runs one table: takes people's moves, has the bots reply, and keeps the save up to date."""

from collections.abc import Callable

from game.play.bot_turns import BotTurns
from game.play.table import Table
from game.ports import Cancel, Clock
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
        self.is_paused = False
        self._began: float | None = None  # when the mover's clock was started, while it runs
        self._stop_clock: Cancel = lambda: None

    @property
    def id(self) -> str:
        return self._save.id

    @property
    def is_saved(self) -> bool:
        return self.saves.is_stored(self.id)

    @property
    def is_clock_running(self) -> bool:
        return self._began is not None

    @property
    def _used(self) -> int:
        return self.table.thinking + (
            0 if self._began is None else round(1000 * (self.clock.monotonic() - self._began))
        )

    def time_left(self, seat: int) -> float:
        record = self.table.record
        return max(0, record.time_left(seat) - (self._used if seat == record.turn else 0)) / 1000

    def pause(self, is_paused: bool) -> None:
        """The clock stops while nobody can see the board."""
        if is_paused != self.is_paused:
            self.is_paused = is_paused
            if not self.follow() and self.is_clock_running:
                self.table = self.table._replace(thinking=self._used)
                self._keep()
            self._start_clock()

    def _start_clock(self) -> None:
        self._stop_clock()
        self._began = self.clock.monotonic() if self.table.record.is_timed and not self.is_paused else None
        self._watch_clock()

    def _watch_clock(self) -> None:
        seat = self.table.record.turn
        if self.is_clock_running:
            self._stop_clock = self.clock.after(self.time_left(seat), lambda: self._check_flag(seat))

    def _check_flag(self, seat: int) -> None:
        if self.time_left(seat):
            self._watch_clock()
        else:
            self._change(self.table.resign(seat, "time"))

    def resume(self, delay: float = 0) -> None:
        self._start_clock()
        self.bots.stop()
        if self.table.bot_to_move:
            self.bots.think(self.table.record, lambda move: self._change(self.table.play(move)), delay)

    def play(self, move: str) -> None:
        record, used = self.table.record, self._used
        if record.is_timed and used >= record.time_left(record.turn):
            self._change(self.table.resign(record.turn, "time"))
        elif self.table.person_to_move:
            self._change(self.table.play(move, used))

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
