"""A position, and the rule by which a line changes it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from game.i18n.messages import N_, _, ngettext
from game.rules.board import Board, board_of, each_line
from game.rules.errors import IllegalMoveError, InvalidMoveError, InvalidSettingError, in_range, quote

FEWEST_PLAYERS, MOST_PLAYERS = 2, 4
BAD_SCORE = N_("A score must be a whole number from {low} to {high}, not {value}.")
BAD_TURN = N_("The player to move must be a whole number from {low} to {high}, not {value}.")


def player_count(value: object) -> int:
    message = N_("The number of players must be a whole number from {low} to {high}, not {value}.")
    return in_range(value, FEWEST_PLAYERS, MOST_PLAYERS, message)


def list_of_lines(lines: object) -> Iterable[object]:
    if isinstance(lines, str | dict) or not isinstance(lines, Iterable):
        raise InvalidMoveError(_("The lines must come as a list, not as {value}.", value=quote(lines)))
    return lines


class Position:
    """The lines drawn, each player's score, and the player to move. Never changes.

    Closed boxes that the scores leave out count for nobody.
    """

    __slots__ = ("_board", "_free", "_scores", "_turn")

    def __init__(
        self, size: str = "4x4", lines: Iterable[str] = (), scores: Sequence[int] = (0, 0), turn: int = 0
    ) -> None:
        self._board = board = board_of(size)
        self._free = board.all_lines
        for line in map(board.line, list_of_lines(lines)):
            if not self._free >> line & 1:
                raise IllegalMoveError(_("{line} is listed twice.", line=board.line_names[line]))
            self._free ^= 1 << line
        if not isinstance(scores, list | tuple):
            raise InvalidSettingError(
                _("The scores must come as a list, not as {value}.", value=quote(scores))
            )
        self._turn = in_range(turn, 0, player_count(len(scores)) - 1, BAD_TURN)
        self._scores = tuple(in_range(score, 0, len(board.sides), BAD_SCORE) for score in scores)
        if (total := sum(self._scores)) and total > (closed := len(self.closed_boxes)):
            raise InvalidSettingError(
                ngettext(
                    "The scores add up to {total}, but {count} box is closed.",
                    "The scores add up to {total}, but {count} boxes are closed.",
                    closed,
                    total=total,
                )
            )

    def draw(self, line: int) -> tuple[Position, list[int]]:
        """The position after the player to move draws this line, and the boxes that it closes."""
        if not self._free >> line & 1:
            name = self._board.line_names[line]
            raise IllegalMoveError(
                _("{line} is already drawn.", line=name)
                if self._free
                else _("{line} is already drawn, and the game is over.", line=name)
            )
        boxes, scores, turn = self._board.closes(self._free, line), self._scores, self._turn
        if boxes:  # a box earns another line, so the turn stays
            scores = (*scores[:turn], scores[turn] + len(boxes), *scores[turn + 1 :])
        else:
            turn = (turn + 1) % len(scores)
        after = object.__new__(Position)
        after._board, after._free, after._scores, after._turn = (
            self._board,
            self._free ^ 1 << line,
            scores,
            turn,
        )
        return after, boxes

    def rotated(self, seats: int) -> Position:
        """The same lines, with the turn and every score passed on by this many seats."""
        scores = [self._scores[(seat - seats) % self.players] for seat in range(self.players)]
        return Position(self.size, self.lines, scores, (self._turn + seats) % self.players)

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
        return f"Position({self.size!r}, lines={list(self.lines)}, scores={self.scores}, turn={self.turn})"
