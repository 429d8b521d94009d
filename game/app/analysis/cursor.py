"""A record with its variations, and the place in it that is on the board."""

from collections.abc import Callable
from itertools import accumulate

from game.app.analysis.move_list import ListedMove, entries_of
from game.formats.links import Fields
from game.rules.game import Game
from game.rules.record import Record
from game.rules.variations import MoveTree

KEYS = {"ArrowLeft": "previous", "ArrowRight": "next", "ArrowUp": "above", "ArrowDown": "below"}
KEYS |= {"Home": "first", "End": "last"}


class Cursor:
    def __init__(self, record: Record) -> None:
        self.record, self.path = record, record.game.moves
        self._main: list[Game] = []
        self._read(record.tree)

    def _read(self, tree: MoveTree) -> None:
        self.tree, game = tree, self.record.game
        self.entries: list[ListedMove | str] = entries_of(tree, game.start)
        if not self._main or self._main[-1] != game:
            self._main = list(accumulate(game.moves, Game.play, initial=game.rewound(0)))
        self.go(self.path)

    def _edit(self, tree: MoveTree) -> None:
        self.record = self.record.with_tree(tree)
        self._read(tree)

    def go(self, path: tuple[str, ...]) -> None:
        self.path, main = path, self.record.game.moves
        # How many of the path's moves are the main line's.
        self.shared = next((at for at, move in enumerate(path) if main[at : at + 1] != (move,)), len(path))
        self.before, self.game = self._main[max(0, self.shared - 1)], self._main[self.shared]
        for move in path[self.shared :]:
            self.before, self.game = self.game, self.game.play(move)

    @property
    def main_line(self) -> list[Game]:
        """The game before each of its moves, and after the last."""
        return self._main

    @property
    def is_on_main_line(self) -> bool:
        return self.shared == len(self.path)

    @property
    def shown(self) -> Record:
        forfeits = self.record.forfeits if self.game == self.record.game else ()
        return Record(self.game, self.record.seats, forfeits)

    @property
    def following(self) -> tuple[str, ...]:
        return self.tree.continuation(self.path)

    @property
    def place(self) -> int:
        """For the address: where the move list has the current move, counted from 1, or 0 at the start."""
        paths = (isinstance(entry, ListedMove) and entry.path for entry in self.entries)
        return next((at for at, path in enumerate(paths, 1) if path == self.path), 0)

    def placed(self, address: Fields) -> Fields:
        """With this place in it, and the moves that lead here."""
        here = {"at": str(self.place), "moves": ",".join(self.path)}
        return {name: value for name, value in address.items() if name not in here} | (
            here if self.path else {}
        )

    def path_at(self, place: object) -> tuple[str, ...] | None:
        if not isinstance(place, int) or not 0 <= place <= len(self.entries):
            return None
        entry = self.entries[place - 1] if place else ListedMove((), 0, "")
        return entry.path if isinstance(entry, ListedMove) else None

    def motions(self) -> dict[str, Callable[[], None]]:
        """The actions that only move it. `KEYS` has a key for each."""
        return {
            "previous": lambda: self.go(self.path[:-1]),
            "next": lambda: self.go(self.path + self.following[:1]),
            "first": lambda: self.go(()),
            "last": lambda: self.go(self.path + self.following),
            "above": lambda: self.switch_variation(-1),
            "below": lambda: self.switch_variation(1),
        }

    def switch_variation(self, by: int) -> None:
        """To the next or the previous of the moves tried in place of the last one."""
        if self.path:
            moves = list(self.tree.at(self.path[:-1]).branches)
            self.go((*self.path[:-1], moves[(moves.index(self.path[-1]) + by) % len(moves)]))

    def play(self, move: str) -> None:
        self.path += (move,)
        if self.path in self.tree:
            self.go(self.path)
        else:
            self._edit(self.tree.add(self.path))

    def promote(self) -> None:
        self._edit(self.tree.promote(self.path))

    def delete(self) -> None:
        deleted, self.path = self.path, self.path[:-1]
        self._edit(self.tree.delete(deleted))

    def comment(self, text: str) -> None:
        self._edit(self.tree.with_comment(self.path, text))

    def restore(self, record: Record, path: tuple[str, ...]) -> None:
        self.record, self.path = record, path
        self._read(record.tree)
