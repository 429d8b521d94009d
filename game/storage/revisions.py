"""A saved game, and how two copies of it are related.

Each run of changes by one page is counted under a random name, as in a version vector. So a copy in which lines were
undone is known to be the later one, and two copies are a fork only if each has something that the other lacks.
"""

from __future__ import annotations

from typing import NamedTuple

from game import migrations
from game.i18n.messages import N_
from game.play.table import Table
from game.rules.errors import whole_number
from game.rules.variations import MoveTree
from game.storage.kind import Data, Kind, as_text

Revisions = tuple[tuple[str, int], ...]


class Save(NamedTuple):
    id: str
    table: Table
    time: int  # milliseconds since 1970
    revisions: Revisions = ()

    @property
    def under_way(self) -> bool:
        """An unfinished game that has begun, or that follows others in a series."""
        table, game = self.table, self.table.record.game
        has_begun = (
            not game.position.is_empty or table.undone or table.earlier.draws or any(table.earlier.wins)
        )
        return table.mode != "analysis" and not table.record.is_over and bool(has_begun)


def _read(data: Data) -> Save:
    """Its id is where it is stored, and no part of the document."""
    runs = data.get("revisions", {})
    if not isinstance(runs, dict):
        raise ValueError("Its revisions must be an object.")
    revisions = tuple((run, whole_number("A revision", runs[run], 0, 2**40)) for run in runs)
    return Save("", Table.from_data(data), whole_number("Its time", data.get("time"), 0, 2**53), revisions)


def _write(save: Save) -> Data:
    """`over` is for those who read it without the rules: the lists of games, and the page before Python."""
    facts = {"time": save.time, "over": save.table.record.is_over, "revisions": dict(save.revisions)}
    return facts | save.table.to_data()


def _size(table: Table) -> int:
    record = table.record
    notes = (
        sum(1 + len(node.comment) for _depth, _move, node in record.tree.walk()) if record.annotations else 0
    )
    return len(record.game.moves) + len(table.undone) + len(record.forfeits) + notes


def _in_order(one: Save, other: Save) -> list[Save]:
    """A total order, in which a revision comes after all that it came from."""
    counts = [sum(count for _run, count in each.revisions) for each in (one, other)]
    if counts[0] != counts[1]:
        return [one, other] if counts[0] < counts[1] else [other, one]
    return sorted((one, other), key=lambda each: (_size(each.table), each.time, as_text(_write(each))))


def _is_fork(one: Save, other: Save) -> bool:
    earlier, later = _in_order(one, other)
    runs = dict(later.revisions)
    is_revision = all(runs.get(run, -1) >= count for run, count in earlier.revisions)
    return not (is_revision or _holds(later.table, earlier.table))


def _holds(whole: Table, part: Table) -> bool:
    """Whether nothing would be lost if one took the other's place."""
    facts = [(each.mode, each.earlier, each.record.game.start, each.record.seats) for each in (whole, part)]
    lines = part.record.game.moves + part.undone
    if facts[0] != facts[1] or (part.record.forfeits and part.record.forfeits != whole.record.forfeits):
        return False
    if whole.mode == "analysis":
        return _has_all_of(whole.record.tree, part.record.tree)
    return (whole.record.game.moves + whole.undone)[: len(lines)] == lines


def _has_all_of(whole: MoveTree, part: MoveTree) -> bool:
    pairs = [(whole, part)]
    for more, less in pairs:
        if less.comment not in more.comment or less.branches.keys() - more.branches.keys():
            return False
        pairs += [(more.branches[move], after) for move, after in less.branches.items()]
    return True


GAME = Kind(
    "game",
    3,
    _read,
    _write,
    lambda one, other: _in_order(one, other)[1],
    N_("A saved game could not be read, and has been set aside. {cause}"),
    id_parts=1,
    migrations=migrations.GAME,
    is_fork=_is_fork,
    index="index",
)
