"""Writes a record in our own format."""

from collections.abc import Mapping
from typing import NamedTuple

from game.formats.comments import in_braces
from game.rules.ladder import level_of
from game.rules.position import Position
from game.rules.record import COLOURS, Record
from game.rules.variations import MoveTree

VERSION = 2


class Choice(NamedTuple):
    """The moves from a position that are still to be written, and what goes before the first."""

    lead: str
    branches: Mapping[str, MoveTree]
    position: Position
    turn: int


def write_record(record: Record) -> str:
    escapes = str.maketrans({"\\": "\\\\", '"': '\\"'})
    tree = record.tree
    head = [f'[{name} "{str(value).translate(escapes)}"]' for name, value in _tags(record).items()]
    return "\n".join([*head, "", *_rows(tree, record.game.start)]) + "\n"


def _tags(record: Record) -> dict[str, object]:
    start = record.game.start
    tags: dict[str, object] = {
        "Size": start.size,
        "RecordLength": _length(record.tree),
        "Players": start.players,
    }
    tags |= {f"Seat{index + 1}": seat.name or COLOURS[index] for index, seat in enumerate(record.seats)}
    tags["First"] = record.first + 1
    for number, seat in enumerate(record.seats, 1):
        if level := level_of(seat.bot):
            tags[f"Level{number}"] = level
        elif seat.bot:
            tags[f"Step{number}"] = seat.bot
    tags |= {} if start.is_empty else {"Setup": " ".join(start.lines)}
    tags |= {"Scores": "-".join(map(str, start.scores))} if any(start.scores) else {}
    tags |= {"Owners": start.owners_text} if start.owners_text else {}
    tags |= (
        {"Resigned": " ".join(str(each.player + 1) for each in record.forfeits)} if record.forfeits else {}
    )
    tags |= {"OutOfTime": " ".join(str(seat + 1) for seat in record.flagged)} if record.flagged else {}
    if record.control:
        times = (
            "-" if used is None else f"{used / 1000:.3f}" for used in record.times[: len(record.game.plies)]
        )
        tags |= {"GameClock": record.control} | ({"LineTimes": " ".join(times)} if record.times else {})
    return tags | {"RecordVersion": VERSION}


def _length(tree: MoveTree) -> int:
    """Its moves and its pairs of braces, by which a reader can tell that the text was cut short."""
    nodes = [tree]
    for node in nodes:  # the list grows as it is read
        nodes += node.branches.values()
    return len(nodes) - 1 + sum(node.comment.count("\n") + 1 for node in nodes if node.comment)


def _rows(node: MoveTree, position: Position) -> list[str]:
    """A row for each turn, and for each variation. A comment ends its row."""
    rows = [in_braces(node.comment)] if node.comment else []
    turn, row = 1, ["1."]
    while node.branches:
        (move, after), *others = node.branches.items()
        variations = [f"   {_variation(*other, position, turn)}" for other in others]
        node, (position, boxes) = after, position.draw(position.board.line(move))
        row += [move, in_braces(node.comment)] if node.comment else [move]
        turn += not boxes
        if not boxes or node.comment or variations or not node.branches:
            rows += [" ".join(row), *variations]
            row = ["  "] if boxes else [f"{turn}."]
    return rows


def _variation(move: str, node: MoveTree, position: Position, turn: int) -> str:
    """With all the variations inside it. What is still to write waits on a stack, to spare Python's own."""
    text: list[str] = []
    waiting: list[Choice | None] = [None, Choice(f"({turn}. ", {move: node}, position, turn)]
    while waiting:
        if not (choice := waiting.pop()):
            text.append(")")
            continue
        lead, branches, position, turn = choice
        (move, node), *others = branches.items()
        after, boxes = position.draw(position.board.line(move))
        text.append(f"{lead}{move} {in_braces(node.comment)}" if node.comment else lead + move)
        if node.branches:
            waiting.append(
                Choice(" " if boxes else f" {turn + 1}. ", node.branches, after, turn + (not boxes))
            )
        for other in reversed(others):
            waiting += [None, Choice(f" ({turn}. ", dict([other]), position, turn)]
    return "".join(text)
