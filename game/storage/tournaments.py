"""What is stored of tournaments, as far as it can be read and merged without loading them.

game/tournament/tournament.py checks the players and games in one.
"""

from game.i18n.messages import N_
from game.rules.errors import whole_number
from game.storage.kind import Data, Kind, as_text

DAMAGED = N_("A tournament could not be read, and has been set aside. {cause}")


def _checked(data: Data, texts: tuple[str, ...], numbers: tuple[str, ...]) -> Data:
    for name in texts:
        if not isinstance(data.get(name), str):
            raise ValueError(f"Its {name} is missing.")
    for name in numbers:
        whole_number(f"Its field {name}", data.get(name), 0, 2**33)
    return {name: value for name, value in data.items() if name != "version"}


def _read(data: Data) -> Data:
    revisions = data.get("revisions")
    if not isinstance(revisions, dict) or {*map(type, revisions.values())} - {int}:
        raise ValueError("Its revisions must be an object.")
    return _checked(data, ("secret",), ("session", "time"))


def later(one: Data, other: Data) -> Data:
    counts = [sum(each["revisions"].values()) for each in (one, other)]
    return max(one, other, key=as_text) if counts[0] == counts[1] else one if counts[0] > counts[1] else other


def is_fork(one: Data, other: Data) -> bool:
    """As for a game, each page counts its changes under a name of its own."""
    last = later(one, other)
    runs = (other if last is one else one)["revisions"]
    return any(last["revisions"].get(run, 0) < count for run, count in runs.items())


# One that this device organises. On paper it has no secret.
TOURNAMENT = Kind("tournament", 1, _read, dict, later, DAMAGED, id_parts=1, is_fork=is_fork)

# A player's place in somebody else's.
TICKET = Kind(
    "ticket",
    1,
    lambda data: _checked(data, ("secret", "name"), ("session", "kept")),
    dict,
    lambda one, other: max(one, other, key=lambda each: (each["session"], as_text(each))),
    DAMAGED,
    id_parts=1,
)
