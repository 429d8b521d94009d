"""A run of games between the same seats, with undo, redo and a tally."""

from __future__ import annotations

from typing import Any, NamedTuple

from game.rules.clock import LONGEST_TIME
from game.rules.errors import InvalidSettingError, one_of, whole_number
from game.rules.game import Game
from game.rules.outcome import Reason, Tally
from game.rules.record import Record

MODES = ("single", "local", "analysis", "online")  # the last is a finished game that was played with others
MOST_GAMES = 1_000_000
RATED, HELPED = (
    "rating",
    "ladder",
)  # what a game counts for; one that counts for the rating marks the ladder too


class Table(NamedTuple):
    mode: str
    record: Record
    earlier: Tally  # leaves out the game on the board, which undo can reopen
    undone: tuple[str, ...] = ()
    counts_for: str = ""
    was_coached: bool = False  # it was Chains or Review that unrated it, and not a hint or undo
    thinking: int = 0  # the milliseconds that the mover had used when the clock was last stopped

    @classmethod
    def new(cls, mode: str, record: Record) -> Table:
        return cls(mode, record, Tally((0,) * len(record.seats)))

    def counting(self) -> Table:
        """Makes it count, if it is the owner's game against the ladder and the board is empty."""
        is_fair = self.record.game.position.is_empty and not self.record.is_over and self.record.opponent
        return self._replace(counts_for=RATED) if is_fair and self.mode == "single" else self

    def helped(self, by: str = "hint") -> Table:
        if not self.is_rated:
            return self
        return self._replace(counts_for=HELPED, was_coached=by in ("chains", "review"))

    @property
    def is_rated(self) -> bool:
        return self.counts_for == RATED

    @property
    def has_begun(self) -> bool:
        """Whether a person has drawn a line."""
        return bool(self.undone) or any(
            not self.record.seats[ply.player].bot for ply in self.record.game.plies
        )

    @property
    def is_at_stake(self) -> bool:
        return self.is_rated and self.has_begun and not self.record.is_over

    @property
    def tally(self) -> Tally:
        return self.earlier.counting(self.record.outcome)

    @property
    def person_to_move(self) -> bool:
        return not self.record.is_over and not self.record.bot_in(self.record.turn)

    @property
    def bot_to_move(self) -> bool:
        return not self.record.is_over and not self.person_to_move

    @property
    def can_undo(self) -> bool:
        return self.mode == "online" or self._last_move_by_a_person() is not None

    def _last_move_by_a_person(self) -> int | None:
        record = self.record
        if record.forfeits and record.is_over:  # redo could not bring a forfeit back
            return None
        for index in reversed(range(len(record.game.plies))):
            if not record.bot_in(record.game.plies[index].player):
                return index
        return None

    def play(self, move: str, used: int | None = None) -> Table:
        return self._replace(record=self.record.play(move, used), undone=(), thinking=0)

    def undo(self) -> Table:
        """Takes back a person's last line, and the bots' replies to it."""
        index = self._last_move_by_a_person()
        if index is None or self.mode == "online":
            return self
        undone = self.record.game.moves[index:] + self.undone
        return self.helped()._replace(record=self.record.rewound(index), undone=undone, thinking=0)

    def redo(self) -> Table:
        table = self
        while table.undone and (table is self or table.bot_to_move):
            table = table._replace(
                record=table.record.play(table.undone[0]), undone=table.undone[1:], thinking=0
            )
        return table

    def rematch(self) -> Table:
        mode = "local" if self.mode == "online" else self.mode
        return Table(mode, self.record.rematch(), self.tally).counting()

    @property
    def resigner(self) -> int | None:
        """The person whose turn it is, or else the only one."""
        people = [seat for seat in self.record.people if not self.record.has_forfeited(seat)]
        if self.person_to_move:
            return self.record.turn
        return people[0] if len(people) == 1 and not self.record.is_over else None

    def resign(self, seat: int, reason: Reason = "resignation") -> Table:
        return self._replace(record=self.record.forfeit(seat, reason), undone=(), thinking=0)

    def to_data(self) -> dict[str, Any]:
        return {
            "mode": self.mode,
            "record": self.record.to_data(),
            "undone": self.undone,
            "wins": self.earlier.wins,
            "draws": self.earlier.draws,
        } | {
            name: value
            for name in ("counts_for", "was_coached", "thinking")
            if (value := getattr(self, name))
        }

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Table:
        record = Record.from_data(data.get("record"))
        wins, undone = data.get("wins"), data.get("undone")
        if not isinstance(wins, list) or len(wins) != len(record.seats):
            raise InvalidSettingError("The tally must have one number for each seat.")
        if not isinstance(undone, list) or (undone and record.is_over):
            raise InvalidSettingError("The moves to redo must be a list of free lines.")
        Game.from_position(record.game.start, [*record.game.moves, *undone])
        tally = Tally(
            tuple(whole_number("A count of wins", won, 0, MOST_GAMES) for won in wins),
            whole_number("The count of draws", data.get("draws"), 0, MOST_GAMES),
        )
        counts_for = data["counts_for"] if data.get("counts_for") in (RATED, HELPED) else ""
        mode = one_of("The mode", data.get("mode"), MODES)
        thinking = whole_number("The time used", data.get("thinking", 0), 0, LONGEST_TIME)
        return cls(mode, record, tally, tuple(undone), counts_for, data.get("was_coached") is True, thinking)
