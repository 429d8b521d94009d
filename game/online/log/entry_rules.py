"""The kinds of entry in a room's history, and how each changes its state. Who signed one is checked apart."""

from collections.abc import Callable
from typing import Any

from game.online.log.state import EDITION, Occupant, State
from game.online.log.status import Signed, token
from game.online.log.takeback import deciders, last_line_of, request_of
from game.online.wire import VERSION, OtherVersionError
from game.rules.board import board_of
from game.rules.clock import LONGEST_TIME, TimeControl
from game.rules.errors import whole_number
from game.rules.game import Game
from game.rules.ladder import step_of
from game.rules.outcome import Reason, Tally
from game.rules.position import FEWEST_PLAYERS, MOST_PLAYERS
from game.rules.record import Record, Seat, clean_name
from game.rules.starts import VARIANTS, Start

Body = dict[str, Any]
MOST_REMOVED = 8


def table_body(table: State) -> Body:
    """The entry that sets the table as this lobby has it."""
    return {
        "kind": "table",
        "size": table.size,
        "picked": table.picked,
        "chairs": table.seats,
        "days": table.by_correspondence,
        "first": table.first,
        "removed": table.removed[-MOST_REMOVED:],
        "edition": EDITION,
        "clock": str(table.control or ""),
        "variant": table.start.variant,
        "ahead": table.start.ahead + 1,
        "boxes": table.start.boxes,
    }


def requests_in(body: Body) -> list[Signed]:
    """The players' signed requests that an entry rests on."""
    if body["kind"] in ("stand-in", "timeout", "takeback"):
        return [*map(Signed.from_wire, body["requests"])]
    return [Signed.from_wire(body.get("wish"))] if body["kind"] in ("resign", "resize") else []


def _require(condition: object, cause: str) -> None:
    if not condition:
        raise ValueError(cause)


def _occupant(data: object) -> Occupant:
    if not isinstance(data, list) or len(data) < 3 or (data[0] and data[2]):
        raise ValueError("An occupant is a key or a bot, and a name.")
    # A signed entry cannot be migrated, and rooms that are under way name their bots by level.
    seat = Seat.checked(data[1], step_of(data[2]) if isinstance(data[2], str) else data[2])
    return Occupant(None if data[0] is None else token(data[0]), seat.name, seat.bot)


def open_table(body: Body) -> State:
    listed, removed = body.get("chairs"), body.get("removed", [])
    if body.get("kind") != "table" or not isinstance(listed, list) or not isinstance(removed, list):
        raise ValueError("A table lists its seats.")
    whole_number("The number of players", len(listed), FEWEST_PLAYERS, MOST_PLAYERS)
    seats, by_correspondence = tuple(map(_occupant, listed)), body.get("days") is True
    keys = [occupant.key for occupant in seats if occupant.key]
    _require(seats[0].key and len(set(keys)) == len(keys), "The host sits first, and nobody sits twice.")
    _require(
        not by_correspondence or not all(each.bot for each in seats[1:]), "Correspondence needs two people."
    )
    first = whole_number("The first seat", body.get("first", 0), 0, len(seats) - 1)
    size, picked = board_of(body.get("size")).size, body.get("picked") is True
    edition = EDITION if "edition" in body else 2 if "days" in body else 1
    control = TimeControl.read(body["clock"]) if body.get("clock") else None
    _require(not (control and by_correspondence), "A game by correspondence has no clock.")
    start = Start.checked(
        len(seats), body.get("variant", VARIANTS[0]), body.get("ahead", 1), body.get("boxes", 0)
    )
    table = State(size, picked, seats, by_correspondence, first, tuple(map(token, removed)))
    return table._replace(edition=edition, control=control, start=start)


def _started_if_due(state: State) -> State:
    return _start(state, {}) if state.by_correspondence and state.is_full else state


def _table(state: State, body: Body) -> State:
    after = open_table(body)._replace(edition=state.edition)
    _require(not state.number, "The table is settled.")
    _require(
        (after.key_of(0), after.by_correspondence) == (state.key_of(0), state.by_correspondence),
        "That is another room's table.",
    )
    return _started_if_due(after)


def _join(state: State, body: Body) -> State:
    key = token(body.get("key"))
    _require(state.by_correspondence and not state.is_full, "There is no seat to take.")
    _require(state.seat_of(key) is None and key not in state.removed, "That guest may not sit down.")
    seats = list(state.seats)
    seats[next(seat for seat, each in enumerate(seats) if each.is_empty)] = Occupant(
        key, clean_name(body.get("name"))
    )
    return _started_if_due(state._replace(seats=tuple(seats)))


def _new_game(state: State, size: str, first: int) -> Game:
    return Game.from_position(state.start.position(size, len(state.seats), first))


def _start(state: State, body: Body) -> State:
    _require(not state.number and state.is_full, "The game cannot start.")
    seats = tuple(Seat(occupant.name, occupant.bot) for occupant in state.seats)
    record = Record(_new_game(state, state.size, state.first), seats, control=state.control)
    return state._replace(number=1, record=record, earlier=Tally((0,) * len(seats)))


def _record(state: State) -> Record:
    if state.record is None:
        raise ValueError("The game has not started.")
    return state.record


def _move(state: State, body: Body) -> State:
    used, _ = (whole_number("A time", body.get(name, 0), 0, LONGEST_TIME) for name in ("used", "lag"))
    return state._replace(record=_record(state).play(body.get("move", ""), used))


def _resize(state: State, body: Body) -> State:
    request, record = requests_in(body)[0].status, _record(state)
    size = board_of(request.size).size
    _require(state.seat_of(request.key) == state.host, "Only the host resizes.")
    _require(state.in_play and not record.game.plies, "The first line is drawn.")
    is_fresh = request.resize == state.number and request.stamp > state.resized
    _require(size != state.size and is_fresh, "That request is spent.")
    game = _new_game(state, size, record.first)
    return state._replace(size=size, resized=request.stamp, record=record._replace(game=game))


def _resign(state: State, body: Body) -> State:
    request = requests_in(body)[0].status
    seat = state.seat_of(request.key)
    if seat is None or request.resign != state.number or not state.in_play or seat in state.resigned:
        raise ValueError("Only a player resigns, and only once.")
    return _forfeited(state, seat, "time" if request.out_of_time and state.control else "resignation")


def _forfeited(state: State, seat: int, reason: Reason) -> State:
    after = state._replace(record=_record(state).forfeit(seat, reason))
    heirs = [each for each in state.people if each not in after.resigned | state.covered]
    return _handed_on(after, seat, heirs) if after.in_play else after


def _seat(state: State, body: Body) -> int:
    return whole_number("The seat", body.get("seat"), 0, len(state.seats) - 1)


def _cover(state: State, body: Body) -> State:
    """The first edition's form of `stand-in`, which every voter signed. Only its stored rooms can hold one."""
    _require(state.edition == 1, "That kind of entry is no longer written.")
    return _covered(state, body)


def _covered(state: State, body: Body) -> State:
    seat = _seat(state, body)
    voters = state.voters(seat)
    _require(voters and not state.control, "That seat cannot be handed to a bot.")
    return _handed_on(state._replace(covered=frozenset({seat})), seat, voters)  # every voter is plainly here


def _require_votes(state: State, body: Body) -> None:
    seat = _seat(state, body)
    _require(state.voters(seat) and isinstance(body.get("requests"), list), "It must list who asked for it.")
    asked = [(each.status.key, each.status.cover, each.status.head) for each in requests_in(body)]
    others = [voter for voter in state.voters(seat) if voter != state.recorder(seat)]
    _require(asked == [(state.key_of(voter), seat, body["after"]) for voter in others], "All must agree.")


def _stand_in(state: State, body: Body) -> State:
    _require_votes(state, body)
    return _covered(state, body)


def _timeout(state: State, body: Body) -> State:
    _require(state.control, "There is no clock.")
    _require_votes(state, body)
    return _forfeited(state, body["seat"], "time")


def _takeback(state: State, body: Body) -> State:
    seat = _seat(state, body)
    request, line = request_of(state, seat), last_line_of(state, seat)
    if not request or line is None or not isinstance(body.get("requests"), list):
        raise ValueError("There is no line to take back.")
    agreed = [(each.status.key, each.status.takeback) for each in requests_in(body)]
    others = [state.key_of(each) for each in deciders(state) if each != state.writer]
    _require(agreed == [(key, request) for key in others], "All must agree.")
    return state._replace(record=_record(state).rewound(line), takebacks=state.takebacks + 1)


def _handed_on(state: State, leaver: int, heirs: list[int]) -> State:
    return state._replace(host=heirs[0], resized=(0, 0)) if heirs and leaver == state.host else state


def _back(state: State, body: Body) -> State:
    seat = _seat(state, body)
    _require(seat in state.covered, "No bot has that seat.")
    return state._replace(covered=state.covered - {seat})


def _rematch(state: State, body: Body) -> State:
    record = _record(state)
    _require(record.is_over, "The game is not over.")
    return state._replace(
        number=state.number + 1,
        record=record.rematch(),
        earlier=state.earlier.counting(record.outcome),
        covered=frozenset() if state.by_correspondence else (state.covered | state.resigned) - {state.host},
    )


RULES: dict[str, Callable[[State, Body], State]] = {
    "table": _table,
    "join": _join,
    "start": _start,
    "move": _move,
    "resize": _resize,
    "resign": _resign,
    "cover": _cover,
    "stand-in": _stand_in,
    "timeout": _timeout,
    "takeback": _takeback,
    "back": _back,
    "rematch": _rematch,
}


def advance(state: State, body: Body) -> State:
    """The state after an entry, or a ValueError if it breaks a rule."""
    kind = token(body.get("kind"))
    if kind not in RULES:
        raise OtherVersionError(VERSION + 1)
    return RULES[kind](state, body)
