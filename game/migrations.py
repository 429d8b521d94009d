"""Brings what an earlier release stored up to today's formats.

Settings and an embed's place are read before Python starts, so web/js/page/form.js and embed/place.js mend those.

Each function takes a document of the version before the one in its name. One from storage comes with its `id`.
The reader checks the result.
"""

import re
from binascii import crc32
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


def is_game_over(data: Data) -> bool:
    """Of a saved game of any version, so that thousands can be listed without migrating them."""
    if data["version"] >= 3:
        return bool(data["over"])
    record = data["record"]
    drawn = len(record["moves"]) + len(record.get("setup", ()))
    return record.get("resigned") is not None or drawn == len(board_of(record["size"]).dots)


def _game_3(data: Data) -> Data:
    """An online game was saved as a Local one, and a Local one could be rated. Nothing counted revisions."""
    is_over, data = is_game_over(data), _record_with_steps(data)
    record = data["record"]
    if data["mode"] == "local":
        data["counts_for"] = ""
        if is_over and re.fullmatch(r"[0-9A-Z]{5}-[0-9A-Z]{5}-\d+(-copy)*", data["id"]):
            data["mode"] = "online"
    # All that comes of this very copy will have its name among their revisions.
    name = crc32(
        repr((data["time"], record["moves"], record.get("tree"))).encode("ascii", "backslashreplace")
    )
    return data | {"over": is_over, "revisions": {f"{name:x}": 0}}


def _room_3(data: Data) -> Data:
    """Version 1 kept the proof of a split here. Neither it nor 2 counted revisions, or noted its relays."""
    proof = data.pop("proof", None) or {}
    return data | {"revision": 0, "evidence": [proof[name] for name in ("entry", "rival") if name in proof]}


def _attempts_2(data: Data) -> Data:
    """They had an order, but no times."""
    return {"attempts": [[place, *attempt] for place, attempt in enumerate(data["attempts"])]}


def _results_3(data: Data) -> Data:
    """They did not note the bot's rating, which had always been this."""
    steps = enumerate((100, 320, 480, 700, 900, 1170, 1440, 1710, 1990, 2200), 1)
    ratings = {str(step): str(rating) for step, rating in steps}
    games = {id: text.split() for id, text in data["games"].items()}
    return {"games": {id: " ".join([*each[:4], ratings[each[1]], *each[4:]]) for id, each in games.items()}}


GAME: Migrations = {3: _game_3}
STUDY: Migrations = {2: _record_with_steps}
ROOM: Migrations = {3: _room_3}
ROOM_SUMMARY: Migrations = {2: lambda data: data | {"revision": data["time"], "game": 0, "is_kept": False}}
ATTEMPTS: Migrations = {2: _attempts_2}
RESULTS: Migrations = {3: _results_3}
PHRASES: Migrations = {2: lambda data: {"switches": int(bool(data.get("muted")))}}
