"""A position, and the rule by which a line changes it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from types import EllipsisType
from typing import Any

from game.i18n.messages import N_, _, ngettext
from game.rules.board import Board, board_of, each_line
from game.rules.errors import (
    IllegalMoveError,
    InvalidMoveError,
    InvalidSettingError,
    in_range,
    quote,
    whole_number,
)

FEWEST_PLAYERS, MOST_PLAYERS = 2, 4
BAD_SCORE = N_("A score must be a whole number from {low} to {high}, not {value}.")
BAD_TURN = N_("The player to move must be a whole number from {low} to {high}, not {value}.")
BAD_OWNERS = N_("The owners must give a seat for each closed box, and agree with the scores.")

Owned = tuple[tuple[int, int], ...]  # each box that counts, with its player


def player_count(value: object) -> int:
    message = N_("The number of players must be a whole number from {low} to {high}, not {value}.")
    return in_range(value, FEWEST_PLAYERS, MOST_PLAYERS, message)


def list_of_lines(lines: object) -> Iterable[object]:
    if isinstance(lines, str | dict) or not isinstance(lines, Iterable):
        raise InvalidMoveError(_("The lines must come as a list, not as {value}.", value=quote(lines)))
    return lines


class Position:
    """The lines drawn, who owns each closed box, and the player to move. Never changes.

    Without `owners`, the closed boxes are dealt out by the scores, from the lower left, and any that are
    left count for nobody. Owners have no bearing on play, so two positions are equal if their scores are.
    """

    __slots__ = ("_board", "_free", "_owned", "_scores", "_turn")

    def __init__(
        self,
        size: str = "4x4",
        lines: Iterable[str] = (),
        scores: Sequence[int] | EllipsisType = ...,
        turn: int = 0,
        owners: Mapping[str, int] | None = None,
    ) -> None:
        self._board = board = board_of(size)
        self._free = board.all_lines
        for line in map(board.line, list_of_lines(lines)):
            if not self._free >> line & 1:
                raise IllegalMoveError(_("{line} is listed twice.", line=board.line_names[line]))
            self._free ^= 1 << line
        owned = None if owners is None else self._checked(owners)
        taken = [player for _box, player in owned or ()]
        if scores is ...:
            scores = [taken.count(player) for player in range(max([1, *taken]) + 1)]
        if not isinstance(scores, list | tuple):
            raise InvalidSettingError(
                _("The scores must come as a list, not as {value}.", value=quote(scores))
            )
        self._turn = in_range(turn, 0, player_count(len(scores)) - 1, BAD_TURN)
        self._scores = tuple(in_range(score, 0, len(board.sides), BAD_SCORE) for score in scores)
        self._owned: Owned = self._dealt() if owned is None else owned
        if sorted(player for _box, player in self._owned) != self._points():
            raise InvalidSettingError(_(BAD_OWNERS))

    def _checked(self, owners: object) -> Owned:
        closed = {self._board.box_names[box]: box for box in self.closed_boxes}
        if not isinstance(owners, Mapping) or not owners.keys() <= closed.keys():
            raise InvalidSettingError("The owners must map closed boxes to players, such as {'a1': 0}.")
        return tuple(
            (closed[name], whole_number("An owner", player, 0, MOST_PLAYERS - 1))
            for name, player in owners.items()
        )

    def _points(self) -> list[int]:
        return [player for player, score in enumerate(self._scores) for _each in range(score)]

    def _dealt(self) -> Owned:
        points = self._points()
        closed = self.closed_boxes if points else []
        if len(points) > len(closed):
            raise InvalidSettingError(
                ngettext(
                    "The scores add up to {total}, but {count} box is closed.",
                    "The scores add up to {total}, but {count} boxes are closed.",
                    len(closed),
                    total=len(points),
                )
            )
        return tuple(zip(closed, points, strict=False))

    def draw(self, line: int) -> tuple[Position, list[int]]:
        """The position after the player to move draws this line, and the boxes that it closes."""
        if not self._free >> line & 1:
            name = self._board.line_names[line]
            raise IllegalMoveError(
                _("{line} is already drawn.", line=name)
                if self._free
                else _("{line} is already drawn, and the game is over.", line=name)
            )
        boxes, turn = self._board.closes(self._free, line), self._turn
        scores, owned = self._scores, self._owned
        if boxes:  # a box earns another line, so the turn stays
            scores = (*scores[:turn], scores[turn] + len(boxes), *scores[turn + 1 :])
            owned += tuple([(box, turn) for box in boxes])
        else:
            turn = (turn + 1) % len(scores)
        after = object.__new__(Position)
        after._board, after._free = self._board, self._free ^ 1 << line
        after._scores, after._owned, after._turn = scores, owned, turn
        return after, boxes

    def rotated(self, seats: int) -> Position:
        """The same lines, with the turn and every box passed on by this many seats."""
        owners = {name: (player + seats) % self.players for name, player in self.owners.items()}
        return Position.owned(
            self.size, self.lines, owners, self.players, (self._turn + seats) % self.players
        )

    @classmethod
    def owned(
        cls, size: str, lines: Iterable[str], owners: Mapping[str, int], players: int, turn: int
    ) -> Position:
        """With the scores that follow from the owners."""
        taken = list(owners.values())
        return cls(size, lines, [taken.count(player) for player in range(players)], turn, owners)

    @property
    def owners_text(self) -> str:
        """A seat's number, or 0, for each closed box. Empty where the scores alone would say the same."""
        seats = {box: player + 1 for box, player in self._owned}
        is_dealt = tuple(sorted(self._owned)) == self._dealt()
        return "" if is_dealt else "".join(str(seats.get(box, 0)) for box in self.closed_boxes)

    def with_owners_text(self, text: object) -> Position:
        """If it has scores already, they must agree."""
        if text == "":
            return self
        closed, seats = self.closed_boxes, "01234"[: self.players + 1]
        if not isinstance(text, str) or len(text) != len(closed) or text.strip(seats):
            raise InvalidSettingError(_(BAD_OWNERS))
        names = self._board.box_names
        owners = {names[box]: int(seat) - 1 for box, seat in zip(closed, text, strict=True) if seat != "0"}
        if any(self._scores):
            return Position(self.size, self.lines, self._scores, self._turn, owners)
        return Position.owned(self.size, self.lines, owners, self.players, self._turn)

    def to_data(self) -> dict[str, Any]:
        """What it adds to a record's data, which has the size, the seats and the first to move."""
        data = {"setup": self.lines, "scores": self._scores, "owners": self.owners_text}
        return {} if self.is_empty else {name: value for name, value in data.items() if value}

    @classmethod
    def from_data(cls, data: Mapping[str, Any], players: int, turn: int) -> Position:
        start = cls(data.get("size", ""), data.get("setup", ()), data.get("scores", [0] * players), turn)
        return start.with_owners_text(data.get("owners", ""))

    @property
    def size(self) -> str:
        return self._board.size

    @property
    def players(self) -> int:
        return len(self._scores)

    @property
    def lines(self) -> tuple[str, ...]:
        return tuple(self._board.line_names[line] for line in each_line(self._board.all_lines ^ self._free))

    @property
    def scores(self) -> tuple[int, ...]:
        return self._scores

    @property
    def owners(self) -> dict[str, int]:
        """The player of each box that counts, by the box's name."""
        return {self._board.box_names[box]: player for box, player in sorted(self._owned)}

    @property
    def turn(self) -> int:
        return self._turn

    @property
    def board(self) -> Board:
        return self._board

    @property
    def free(self) -> int:
        """The undrawn lines, as a bit mask over the board's line numbers."""
        return self._free

    @property
    def is_empty(self) -> bool:
        return self._free == self._board.all_lines

    @property
    def closed_boxes(self) -> list[int]:
        return [box for box, sides in enumerate(self._board.sides) if not sides & self._free]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def _identity(self) -> tuple[str, int, tuple[int, ...], int]:
        return self._board.size, self._free, self._scores, self._turn

    def __repr__(self) -> str:
        parts = f"{self.size!r}, lines={list(self.lines)}, scores={self.scores}, turn={self.turn}"
        return f"Position({parts}, owners={self.owners})" if self.owners_text else f"Position({parts})"
