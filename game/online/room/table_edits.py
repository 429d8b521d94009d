"""The host's changes to the table in the lobby."""

from game.online.log.state import Occupant, State
from game.rules.board import DEFAULT_SIZES
from game.rules.starts import Start


def with_players(table: State, players: int) -> State:
    """A smaller table loses its empty seats first, then its bots, and never a person."""
    seats = [*table.seats, *[Occupant()] * (players - len(table.seats))]
    has_guest = len(table.people) > 1
    # By correspondence one seat must stay open for a friend, so there the bots go first.
    spare = [seat for seat, occupant in enumerate(seats) if not occupant.key]
    spare.sort(key=lambda seat: (seats[seat].is_empty == (table.by_correspondence and not has_guest), -seat))
    kept = [seat for seat in range(len(seats)) if seat not in spare[: len(seats) - players]]
    start = table.start
    return table._replace(
        seats=tuple(seats[seat] for seat in kept),
        size=table.size if table.picked else DEFAULT_SIZES[len(kept)],
        first=kept.index(table.first) if table.first in kept else 0,
        start=start._replace(ahead=kept.index(start.ahead)) if start.ahead in kept else Start(start.variant),
    )


def _with(table: State, seat: int, occupant: Occupant) -> State:
    return table._replace(seats=(*table.seats[:seat], occupant, *table.seats[seat + 1 :]))


def with_bot(table: State, seat: int, bot: int | None) -> State:
    is_spare = seat < len(table.seats) and not table.key_of(seat)
    return _with(table, seat, Occupant(bot=bot)) if is_spare else table


def without_guest(table: State, key: str) -> State:
    seat = table.seat_of(key)
    return _with(table, seat, Occupant())._replace(removed=(*table.removed, key)) if seat else table
