"""What the list of games shows of a room."""

from game.online.log.replica import Replica
from game.online.log.state import State
from game.online.log.status import Status
from game.online.room.presence import Presence
from game.online.room.requests import rematch_awaits
from game.online.room.room_store import RoomStore, SavedRoom
from game.rules.record import Record, Seat
from game.storage.room_summaries import RoomSummary
from game.storage.saves import Saves


def status_of(seat: int, state: State, me: Status, presence: Presence) -> Status:
    key = state.key_of(seat)
    return me if key == me.key else presence.of(key)


def name_of(seat: int, state: State, me: Status, presence: Presence) -> str:
    """Players may change their names at any time, so their own latest word counts."""
    status = status_of(seat, state, me, presence)
    return status.name if status.key else state.seats[seat].name


def seats_as_shown(state: State, me: Status, presence: Presence) -> tuple[Seat, ...]:
    statuses = [status_of(seat, state, me, presence) for seat in range(len(state.seats))]
    return tuple(
        Seat(name_of(seat, state, me, presence), state.bot_in(seat), status.animal, status.colour)
        for seat, status in enumerate(statuses)
    )


def as_shown(record: Record, state: State, me: Status, presence: Presence) -> Record:
    """With today's names and bots, and a resignation that is still to be written. A flag that we dispute is no loss."""
    for seat in state.people if len(record.seats) == 2 else ():
        if (status := status_of(seat, state, me, presence)).resign == state.number:
            record = record.forfeit(seat, "time" if status.out_of_time and record.control else "resignation")
    if me.disputed >> state.number & 1:
        record = record._replace(
            forfeits=tuple(each for each in record.forfeits if state.key_of(each.player) != me.key)
        )
    return record._replace(seats=seats_as_shown(state, me, presence))


def keep_finished_games(saves: Saves, replica: Replica, me: Status, presence: Presence, now: float) -> None:
    """Adds them to the saved games, whoever drew the last line and whether or not a rematch has begun."""
    for state in {entry.state.number: entry.state for entry in replica.history.entries}.values():
        record = state.record and as_shown(state.record, state, me, presence)
        if record and record.is_over and state.seat_of(me.key) is not None:
            saves.keep_online_game(replica.history.code, state.number, record, now)


def summarise(replica: Replica, me: Status, presence: Presence) -> RoomSummary | None:
    """None unless we have a seat in a game by correspondence. It is not dated, nor marked as sent."""
    history, state = replica.history, replica.history.state
    if not state or not state.by_correspondence or (seat := state.seat_of(me.key)) is None:
        return None
    record = state.record and as_shown(state.record, state, me, presence)
    is_over = bool(replica.split or (record and record.is_over))
    if record and record.is_over:
        awaited = rematch_awaits(state, presence, me)
        my_turn = awaited == [seat] or (not awaited and state.writer == seat)
        if not awaited and not replica.split:  # all have agreed, though the next game is still to be written
            record, is_over = record.rematch(), False
    else:
        my_turn = bool(record) and state.writer == seat
    return RoomSummary(
        history.code,
        size=state.size,
        names=tuple(name_of(each, state, me, presence) for each in range(len(state.seats))),
        scores=record.scores if record else (),
        seat=seat,
        game=state.number,
        length=len(history),
        page=len(history.page_ends) - 1,
        my_turn=my_turn and not replica.split,
        is_over=is_over,
    )


def has_ended_since(before: RoomSummary | None, after: RoomSummary) -> bool:
    """Whether a game may have. Only then is it kept, so that one which the player has deleted stays deleted."""
    if not before or not before.is_kept:
        return True
    return (
        after.is_over and (not before.is_over or after.scores != before.scores)
    ) or after.game > before.game


class Summariser:
    """Keeps an open room's summary true."""

    def __init__(self, store: RoomStore, replica: Replica, presence: Presence, me: Status) -> None:
        self.saves, self.summaries, self.replica, self.presence = (
            store.saves,
            store.summaries,
            replica,
            presence,
        )
        self._stored = store.summaries.load(replica.history.code)
        self._basis: object = None
        # A mere visit, cut short or offline, leaves a game as sent as it was.
        self._sent = self._written(me) if self._stored and self._stored.is_sent else None

    @property
    def is_sent(self) -> bool:
        return bool(self._stored and self._stored.is_sent)

    def _written(self, me: Status) -> object:
        own = (entry.hash for entry in reversed(self.replica.history.entries) if me.key in entry.signers)
        return next(own, ""), me.resign, me.rematch

    def _basis_of(self, saved: SavedRoom) -> object:
        own = self.presence.of(saved.status.key)
        return self.replica.history.head, bool(self.replica.split), saved, own.rematch

    def is_stale(self, saved: SavedRoom) -> bool:
        return self._basis != self._basis_of(saved) or bool(self._stored and not self._stored.is_sent)

    def save(self, saved: SavedRoom, is_sent: bool, now: int) -> None:
        before, basis, written = self._stored, self._basis_of(saved), self._written(saved.status)
        summary = before if basis == self._basis else summarise(self.replica, saved.status, self.presence)
        self._basis, self._sent = basis, written if is_sent else self._sent
        if summary:
            time = before.time if before and before.length == summary.length else now * 1000
            summary = summary._replace(time=time, is_sent=written == self._sent)
            if summary != before:
                if has_ended_since(before, summary):
                    keep_finished_games(self.saves, self.replica, saved.status, self.presence, now)
                self.summaries.save(summary)
        elif before:
            self.summaries.forget(before.code)
        self._stored = summary
