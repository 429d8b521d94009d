"""The state of a room, and who may write its next entry."""

from __future__ import annotations

from typing import NamedTuple

from game.rules.clock import TimeControl, have_clocks_started
from game.rules.ladder import STAND_IN
from game.rules.outcome import Tally
from game.rules.record import Record
from game.rules.starts import Start

FEWEST_FOR_A_STAND_IN = 3
EDITION = 3  # of the tables that we write


class Occupant(NamedTuple):
    """A person has a key, a bot has a step, and an empty seat has neither."""

    key: str | None = None
    name: str = ""
    bot: int | None = None

    @property
    def is_empty(self) -> bool:
        return self.key is None and self.bot is None


class State(NamedTuple):
    size: str
    picked: bool  # until the host picks a size, it follows the table
    seats: tuple[Occupant, ...]
    by_correspondence: bool = False
    first: int = 0
    removed: tuple[str, ...] = ()  # the keys of guests whom the host sent away
    host: int = 0
    number: int = 0  # of the game; 0 in the lobby
    record: Record | None = None
    earlier: Tally = Tally(())
    covered: frozenset[int] = frozenset()  # played by a bot until their owners return
    resized: tuple[int, int] = (0, 0)  # the stamp of the host's last granted request, so none is replayed
    edition: int = EDITION  # of the room's first entry
    control: TimeControl | None = None
    start: Start = Start()
    takebacks: int = 0

    @property
    def people(self) -> list[int]:
        return [seat for seat, occupant in enumerate(self.seats) if occupant.key]

    @property
    def resigned(self) -> frozenset[int]:
        """The seats that a bot plays out, which it never does in a game of two."""
        return (
            frozenset(each.player for each in self.record.forfeits if len(self.seats) > 2)
            if self.record
            else frozenset()
        )

    @property
    def is_full(self) -> bool:
        return not any(occupant.is_empty for occupant in self.seats)

    @property
    def in_play(self) -> bool:
        return self.record is not None and not self.record.is_over

    @property
    def writer(self) -> int:
        """The seat that writes the next entry.

        Live, the host writes all but people's own moves. By correspondence that would keep everyone waiting
        for the host, so it falls to the next person to play, who must come anyway.
        """
        record = self.record
        if record is None:
            return self.host
        if record.is_over:
            return self._next_of(self.people, record.first + 1) if self.by_correspondence else self.host
        if not self.bot_in(record.turn):
            return record.turn
        playing = [seat for seat in self.people if seat not in self.resigned]
        return self._next_of(playing, record.turn) if self.by_correspondence and playing else self.host

    def _next_of(self, seats: list[int], start: int) -> int:
        return min(seats, key=lambda seat: (seat - start) % len(self.seats))

    def key_of(self, seat: int) -> str:
        return self.seats[seat].key or ""

    def bot_in(self, seat: int) -> int | None:
        return STAND_IN if seat in self.covered or seat in self.resigned else self.seats[seat].bot

    def seat_of(self, key: str) -> int | None:
        for seat, occupant in enumerate(self.seats):
            if occupant.key == key:
                return seat
        return None

    def voters(self, absent: int) -> list[int]:
        """Those who must all agree before a bot takes this seat. One person may not decide that alone.

        With a clock, they agree instead that its time has run out, and a lone opponent does decide that.
        """
        people = self.people
        if self.control:
            is_awaited = self.in_play and absent == self.writer and absent not in self.resigned
            if not (is_awaited and self.record and have_clocks_started(self.record.game)):
                return []
            return [s for s in people if s != absent and (s not in self.resigned or s == self.host)]
        may_cover = (
            self.number and not self.by_correspondence and absent in people and absent not in self.covered
        )
        is_enough = len(people) >= FEWEST_FOR_A_STAND_IN
        return [seat for seat in people if seat != absent] if may_cover and is_enough else []

    def recorder(self, absent: int) -> int:
        """Who writes that a bot takes this seat: the writer, or if that is the absent one, the next person."""
        writer = self.writer
        return self._next_of(self.voters(absent), absent) if writer == absent else writer
