"""The bots that the player has written or opened, one document a file."""

from game.i18n.messages import N_
from game.rules.errors import whole_number
from game.storage.kind import Data, Kind
from game.storage.tournaments import is_fork, later


def _read(data: Data) -> Data:
    name, code, revisions = map(data.get, ("name", "code", "revisions"))
    if not isinstance(name, str) or not isinstance(code, str):
        raise ValueError("Its name and its code must be text.")
    if not isinstance(revisions, dict) or {*map(type, revisions.values())} - {int}:
        raise ValueError("Its revisions must be an object.")
    time = whole_number("Its time", data.get("time"), 0, 2**33)
    return {"name": name, "code": code, "time": time, "revisions": revisions}


BOT = Kind(
    "bot",
    1,
    _read,
    dict,
    later,
    N_("A bot’s code could not be read, and has been set aside. {cause}"),
    id_parts=1,
    is_fork=lambda one, other: one["code"] != other["code"] and is_fork(one, other),
)
