"""The entries that the writer's device writes by itself, because of what the players ask for."""

from collections.abc import Iterator

from game.online.log.entry_rules import Body, table_body
from game.online.log.replica import Replica
from game.online.log.state import Occupant, State
from game.online.log.status import Status
from game.online.log.takeback import deciders, request_of
from game.online.room.presence import Presence

LOBBY_GRACE_SECONDS = 10  # long enough for a reload


def requested_entries(
    state: State, replica: Replica, presence: Presence, me: Status, may_rematch: bool
) -> Iterator[Body]:
    """The rules refuse any that is stale."""
    if not state.number:
        if not state.by_correspondence and (seats := _seating(state, presence)) != state.seats:
            yield table_body(state._replace(seats=seats))
        return
    for seat in state.people:
        key = state.key_of(seat)
        status = presence.of(key)
        if status.resign == state.number and state.in_play and seat not in state.resigned:
            yield {"kind": "resign", "wish": presence.statuses[key].wire}
        if status.resize == state.number and status.size != state.size:
            yield {"kind": "resize", "wish": presence.statuses[key].wire}
        if seat in state.covered and presence.is_here(key):
            yield {"kind": "back", "seat": seat}
        if status.takeback and status.takeback == request_of(state, seat):
            keys = [state.key_of(each) for each in deciders(state)]
            if all(presence.of(each).takeback == status.takeback for each in keys):
                requests = [presence.statuses[each].wire for each in keys if each != me.key]
                yield {"kind": "takeback", "seat": seat, "requests": requests}
    if may_rematch and not state.in_play and not rematch_awaits(state, presence, presence.of(me.key)):
        # Each must have seen the ending that we saw, and not that of a rival branch.
        asking = [presence.of(state.key_of(seat)) for seat in state.people]
        if all(replica.place_of(each.head) >= 0 for each in asking if each.rematch == state.number):
            yield {"kind": "rematch"}


def rematch_awaits(state: State, presence: Presence, me: Status) -> list[int]:
    """Those who have yet to agree. Live, a seat that a bot took over counts only while its owner is here."""
    stood_in = frozenset() if state.by_correspondence else (state.covered | state.resigned) - {state.host}
    asked = [seat for seat in state.people if seat not in stood_in or presence.is_here(state.key_of(seat))]
    statuses = {seat: me if (key := state.key_of(seat)) == me.key else presence.of(key) for seat in asked}
    return [
        seat
        for seat, each in statuses.items()
        if each.rematch != state.number or (each.gone and not state.by_correspondence)
    ]


def _seating(state: State, presence: Presence) -> tuple[Occupant, ...]:
    seats = list(state.seats)
    for seat in state.people:
        key = state.key_of(seat)
        if presence.is_away(key, LOBBY_GRACE_SECONDS):
            seats[seat] = Occupant()
        elif key in presence.statuses:
            seats[seat] = Occupant(key, presence.of(key).name)
    for key in presence.visitors(state):
        if presence.is_here(key) and key not in state.removed and Occupant() in seats:
            seats[seats.index(Occupant())] = Occupant(key, presence.of(key).name)
    return tuple(seats)
