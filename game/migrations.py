"""Brings what an earlier release stored up to today's formats. Nothing else knows an earlier format.

Each function takes a document of the version before the one in its name. The reader checks its result.
"""

from collections.abc import Callable, Mapping
from typing import Any

from game.rules.board import board_of
from game.rules.ladder import step_of

Data = dict[str, Any]
Migrations = Mapping[int, Callable[[Data], Data]]  # by the version that each makes


def migrated(data: Data, migrations: Migrations) -> Data:
    """A ValueError if it is too damaged to migrate."""
    try:
        for version, migrate in sorted(migrations.items()):
            if data["version"] < version:
                data = migrate(data) | {"version": version}
    except (LookupError, TypeError, AttributeError):
        raise ValueError("It does not have the shape of its version.") from None
    return data


def _record_with_steps(data: Data) -> Data:
    """A seat had a level and a strength, and only one player could resign."""

    def seat_of(seat: Data) -> Data:
        step = seat.get("bot") or (seat.get("level") and step_of(seat["level"], seat.get("strength", 4)))
        return {"name": seat.get("name", ""), "bot": step}

    record = dict(data["record"])
    resigned = record.pop("resigned", None)
    record["forfeits"] = [] if resigned is None else [[resigned, "resignation"]]
    return data | {"record": record | {"seats": [*map(seat_of, record["seats"])]}}


def _game_3(data: Data) -> Data:
    data = _record_with_steps(data)
    record = data["record"]
    drawn = len(record["moves"]) + len(record.get("setup", ()))
    return data | {"over": bool(record["forfeits"]) or drawn == len(board_of(record["size"]).dots)}


def _room_2(data: Data) -> Data:
    proof = data.get("proof") or {}
    return data | {"evidence": [proof[name] for name in ("entry", "rival") if name in proof]}


ROOM: Migrations = {2: _room_2}
GAME: Migrations = {3: _game_3}
STUDY: Migrations = {2: _record_with_steps}
