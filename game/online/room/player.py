"""A room as its player sees it, and what that player may do in it."""

from collections.abc import Callable

from game.online.log.entry_rules import table_body
from game.online.log.state import State
from game.online.log.status import Status
from game.online.room.requests import rematch_awaits
from game.online.room.room import Room
from game.online.room.summary import as_shown, name_of, status_of
from game.online.room.table_edits import with_bot, with_players, without_guest
from game.online.room.takebacks import Takebacks
from game.rules.ladder import STAND_IN
from game.rules.outcome import Tally
from game.rules.record import Record

HELPER_SECONDS = 5
PHRASE_SECONDS = 3  # between two, so that nobody is flooded


class Player:
    def __init__(self, room: Room) -> None:
        self.room = room
        self._said_at = room.clock.now() - PHRASE_SECONDS
        self._unsaid = ""
        self._shown: tuple[object, Record] | None = None

    @property
    def state(self) -> State:
        state = self.room.history.state
        assert state, "ask only once the room has a history"
        return state

    @property
    def is_host(self) -> bool:
        return self.room.seat == self.state.host

    @property
    def record(self) -> Record:
        """The game, with our moves that are still being signed and any resignation still to be written."""
        room, state = self.room, self.state
        basis = state, room.me, [*room.presence.statuses.values()], [*room.writer.moves]
        if not self._shown or self._shown[0] != basis:  # one scene asks for it dozens of times
            record = state.record
            assert record, "ask only once the game has started"
            for position, move in room.writer.moves:
                if not record.is_over and record.game.position == position:
                    record = record.play(move["move"], move.get("used"))
            self._shown = basis, as_shown(record, state, room.me, room.presence)
        return self._shown[1]

    @property
    def is_over(self) -> bool:
        """Also where we dispute how it ended, and so our record has no result."""
        return not self.state.in_play or self.record.is_over

    @property
    def disputers(self) -> list[int]:
        """Those who say that they had time left when their flag was claimed."""
        return [seat for seat in self.state.people if self.status(seat).disputed >> self.state.number & 1]

    @property
    def tally(self) -> Tally:
        """A game that we dispute counts for nobody."""
        room, tally = self.room, self.state.earlier
        if room.me.disputed:
            tally = Tally((0,) * len(self.state.seats))
            for number, state in {each.state.number: each.state for each in room.history.entries}.items():
                if state.record and number < self.state.number and not room.me.disputed >> number & 1:
                    tally = tally.counting(state.record.outcome)
        return tally.counting(self.record.outcome)

    def time_left(self, seat: int) -> float:
        """In seconds, by our own measure."""
        record = self.record
        left = self.room.timekeeper.left(self.state._replace(record=record), seat)
        return max(0, left - (self._thinking if seat == self.timed_seat else 0))

    @property
    def timed_seat(self) -> int | None:
        record, room = self.record, self.room
        return (
            record.turn
            if record.is_timed and self.state.in_play and not (room.closed or room.replica.split)
            else None
        )

    @property
    def _thinking(self) -> float:
        """Seconds since the last line, which may still be waiting to be signed."""
        return float(
            self.room.timekeeper.elapsed
            - sum(move.get("used", 0) for _, move in self.room.writer.moves) / 1000
        )

    def status(self, seat: int) -> Status:
        return status_of(seat, self.state, self.room.me, self.room.presence)

    def name(self, seat: int) -> str:
        return name_of(seat, self.state, self.room.me, self.room.presence)

    def _asked_to_resign(self, seat: int) -> bool:
        return self.status(seat).resign == self.state.number

    @property
    def my_turn(self) -> bool:
        record = self.record
        is_mine = record.turn == self.room.seat and not record.seats[record.turn].bot
        return is_mine and self.room.may_write and not self.is_over and not self._asked_to_resign(record.turn)

    @property
    def bots_turn(self) -> bool:
        """Whether this device is to move for a bot."""
        room, record = self.room, self.record
        if self.is_over or not record.seats[record.turn].bot or not room.may_write or room.seat is None:
            return False
        last = room.history.entries[-1]
        is_helper = last.state.by_correspondence and (bool(room.writer.moves) or last.helper == room.me.key)
        return is_helper or self.state._replace(record=record).writer == room.seat

    @property
    def bot_delay(self) -> float:
        """While the last player's device is here to move the bot, ours leaves that to it."""
        helper = self.room.history.entries[-1].helper
        return HELPER_SECONDS if helper != self.room.me.key and self.room.presence.is_here(helper) else 0

    @property
    def may_resign(self) -> bool:
        seat = self.room.seat
        return seat is not None and not (
            self.is_over or self._asked_to_resign(seat) or seat in self.state.resigned
        )

    @property
    def may_resize(self) -> bool:
        state = self.state
        is_early = not state.number or not (
            state.by_correspondence or self.record.game.plies or self.record.is_over
        )
        return self.is_host and is_early

    def is_here(self, seat: int) -> bool:
        return self.room.presence.is_here(self.state.key_of(seat))

    def has_left(self, seat: int) -> bool:
        """By correspondence everyone comes and goes, so nobody has left."""
        return not self.state.by_correspondence and self.status(seat).gone

    @property
    def missed(self) -> list[int]:
        """Those who are away, and whom a live game needs."""
        state = self.state
        needed = [s for s in state.people if s == state.host or s not in state.covered | state.resigned]
        return (
            []
            if state.by_correspondence
            else [seat for seat in needed if self.room.presence.is_away(state.key_of(seat))]
        )

    @property
    def coverable(self) -> int | None:
        """An absent seat that all the others are here to hand to a bot."""
        room, state = self.room, self.state
        voters = {
            seat: state.voters(seat) for seat in self.missed if room.seat is not None and not state.control
        }
        if room.consent:  # until that is decided, we can agree to nothing else
            voters = {
                seat: each for seat, each in voters.items() if state.key_of(seat) != room.consent.recorder
            }
        return next((seat for seat, each in voters.items() if each and all(map(self.is_here, each))), None)

    @property
    def rematch_awaits(self) -> list[int]:
        return rematch_awaits(self.state, self.room.presence, self.room.me)

    @property
    def takebacks(self) -> Takebacks:
        return Takebacks(self.room)

    @property
    def watchers(self) -> list[Status]:
        presence, state = self.room.presence, self.state
        keys = [key for key in presence.visitors(state) if key not in state.removed]
        return [presence.of(key) for key in keys if presence.is_here(key)]

    @property
    def lines_by_stand_in(self) -> int:
        """How many lines a bot has drawn for us in this game, since our own last one."""
        room, count = self.room, 0
        entries = room.history.entries
        for at in range(len(entries) - 1, 0, -1):
            before = entries[at - 1].state
            if before.number != self.state.number or not before.record:
                break
            if entries[at].body["kind"] == "move" and before.record.turn == room.seat:
                if room.seat not in before.covered:
                    break
                count += 1
        return count

    def against_bots(self) -> Record:
        """The game as it stands, to finish on this device alone."""
        record = self.record
        bots = [None if n == self.room.seat else s.bot or STAND_IN for n, s in enumerate(record.seats)]
        seats = tuple(seat._replace(bot=bot) for seat, bot in zip(record.seats, bots, strict=True))
        return record._replace(seats=seats, control=None, times=())

    def _move(self, move: str) -> None:
        room, record = self.room, self.record
        if move in record.game.legal_moves:
            used = max(0, round(self._thinking * 1000))
            times = {"used": used, "lag": round(room.timekeeper.lag * 1000)} if record.control else {}
            if not record.is_timed or used < record.time_left(record.turn):
                room.writer.moves.append((record.game.position, {"move": move} | times))
            room.settle()

    def play(self, move: str) -> None:
        if self.my_turn:
            takebacks = self.takebacks
            self._move(move)
            takebacks.answer(False)  # to play on is to say no

    def play_for_bot(self, move: str) -> None:
        if self.bots_turn:
            self._move(move)

    def _edit(self, change: Callable[[State], State]) -> None:
        if self.is_host and not self.state.number:
            self.room.writer.intents.append(lambda table: table_body(change(table)))
            self.room.settle()

    def set_players(self, players: int) -> None:
        self._edit(lambda table: with_players(table, players))

    def set_bot(self, seat: int, bot: int | None) -> None:
        self._edit(lambda table: with_bot(table, seat, bot))

    def set_first(self, seat: int) -> None:
        self._edit(lambda table: table._replace(first=seat))

    def remove(self, seat: int) -> None:
        if seat in self.state.people:
            key = self.state.key_of(seat)
            self._edit(lambda table: without_guest(table, key))

    def set_size(self, size: str) -> None:
        if not self.state.number:
            self._edit(lambda table: table._replace(size=size, picked=True))
        elif self.may_resize:
            self.room.request(resize=self.state.number, size=size)

    def start(self) -> None:
        if self.is_host:
            self.room.writer.intents.append(lambda table: {"kind": "start"})
            self.room.settle()

    def resign(self) -> None:
        if self.may_resign:
            self.room.request(resign=self.state.number, out_of_time=False)

    def rematch(self) -> None:
        if self.is_over and self.room.seat is not None:
            self.room.request(rematch=self.state.number)

    def cover(self) -> None:
        if (seat := self.coverable) is not None:
            self.room.request(cover=seat)

    def say(self, phrase: str) -> None:
        """One that comes too soon after another waits its turn, unless a third takes its place."""
        room, was_waiting, self._unsaid = self.room, bool(self._unsaid), phrase
        if (wait := self._said_at + PHRASE_SECONDS - room.clock.now()) <= 0:
            self._say()
        elif not was_waiting:
            room.clock.after(wait, self._say)

    def _say(self) -> None:
        room, phrase, self._unsaid = self.room, self._unsaid, ""
        if phrase and room.seat is not None:
            self._said_at = room.clock.now()
            room.request(phrase=phrase, said=room.me.said + 1)
