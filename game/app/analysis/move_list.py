"""A game's moves as a list to press, with each variation in parentheses after the move that it replaces."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from game.coach.mistakes import Mistake
from game.i18n.messages import _
from game.rules.position import Position
from game.rules.variations import MoveTree
from game.view.elements import Children, Element, button, element

SIGNS = {"lost": "??", "drew": "??", "boxes": "?", "probably": "?!"}  # as in chess


class ListedMove(NamedTuple):
    path: tuple[str, ...]
    player: int
    comment: str


Branch = tuple[tuple[str, ...], MoveTree, Position]


def entries_of(tree: MoveTree, start: Position) -> list[ListedMove | str]:
    """Moves and parentheses, in reading order. It does not recurse, as Pyodide's stack is shallow."""
    entries: list[ListedMove | str] = []
    waiting: list[ListedMove | str | Branch] = [((), tree, start)]
    while waiting:
        if isinstance(item := waiting.pop(), ListedMove | str):
            entries.append(item)
            continue
        path, node, position = item
        lines: list[tuple[ListedMove, Branch]] = []
        for move, child in node.branches.items():
            after = position.draw(position.board.line(move))[0]
            lines.append(
                (ListedMove((*path, move), position.turn, child.comment), ((*path, move), child, after))
            )
        if lines:
            (main, rest), *others = lines
            waiting += [
                rest,
                *[part for first, more in others[::-1] for part in (")", more, first, "(")],
                main,
            ]
    return entries


def move_list(entries: list[ListedMove | str], current: int, mistakes: Mapping[int, Mistake]) -> Children:
    """A move's place in `entries`, counted from 1, is its button's value. Mistakes go by their move's index."""
    return tuple(_parts(entries, current, mistakes)) or (
        element("span", _("Draw any line, for either side.")),
    )


def _parts(
    entries: list[ListedMove | str], current: int, mistakes: Mapping[int, Mistake]
) -> Iterator[Element]:
    depth = 0
    for place, entry in enumerate(entries, 1):
        if isinstance(entry, str):
            depth += 1 if entry == "(" else -1
            yield element("span", entry)
            continue
        mistake = None if depth else mistakes.get(len(entry.path) - 1)
        yield button(
            entry.path[-1] + (SIGNS[mistake.kind] if mistake else ""),
            "goto",
            str(place),
            data_number=len(entry.path),
            class_=f"seat{entry.player + 1}" + " variation" * bool(depth),
            tabindex="-1",
            aria_current=place == current and "step",
            data_mistake=mistake and mistake.kind,
        )
        if entry.comment:
            yield element("bdi", entry.comment)
