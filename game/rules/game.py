"""A game: a starting position, and the moves since."""

from __future__ import annotations

from collections.abc import Iterable
from types import EllipsisType
from typing import TYPE_CHECKING, NamedTuple

from game.i18n.messages import _
from game.rules.board import Board, board_of, each_line
from game.rules.errors import IllegalMoveError, InvalidMoveError, InvalidSettingError, quote
from game.rules.outcome import Outcome, outcome_of
from game.rules.position import Position, list_of_lines, player_count

if TYPE_CHECKING:
    from game.rules.named_chains import Chain


class Ply(NamedTuple):
    """One drawn line, who drew it and the boxes that it closed."""

    line: int
    player: int
    boxes: tuple[int, ...]


class Game:
    """Without a start, the board is empty, there are two players and player 0 moves first. Never changes."""

    __slots__ = ("_plies", "_position", "_start")

    def __init__(
        self,
        size: str = "4x4",
        players: int | EllipsisType = ...,
        moves: Iterable[str] = (),
        start: Position | None = None,
    ) -> None:
        size = board_of(size).size
        if start is None:
            start = Position(size, scores=[0] * player_count(2 if players is ... else players))
        elif not isinstance(start, Position):
            raise InvalidSettingError(f"The start must be a Position, not {quote(start)}.")
        elif (size, start.players if players is ... else players) != (start.size, start.players):
            raise InvalidSettingError(
                _(
                    "The starting position does not fit this game: it is {size}, with scores for {players} players.",
                    size=start.size,
                    players=start.players,
                )
            )
        self._start = self._position = start
        self._plies: tuple[Ply, ...] = ()
        for number, move in enumerate(list_of_lines(moves), 1):
            try:
                self._draw(move)
            except (InvalidMoveError, IllegalMoveError) as error:
                raise type(error)(_("Move {number}: {cause}", number=number, cause=error)) from None

    @classmethod
    def from_position(cls, start: Position, moves: Iterable[str] = ()) -> Game:
        return cls(start.size, moves=moves, start=start)

    def play(self, move: str) -> Game:
        """The game after the player to move draws this line."""
        after = object.__new__(Game)
        after._start, after._position, after._plies = self._start, self._position, self._plies
        after._draw(move)
        return after

    def _draw(self, move: object) -> None:
        line, player = self.board.line(move), self.turn
        self._position, boxes = self._position.draw(line)
        self._plies += (Ply(line, player, tuple(boxes)),)

    def rewound(self, count: int) -> Game:
        """The game as it stood after its first `count` moves."""
        return Game.from_position(self._start, self.moves[:count])

    @property
    def start(self) -> Position:
        return self._start

    @property
    def position(self) -> Position:
        return self._position

    @property
    def size(self) -> str:
        return self._position.size

    @property
    def players(self) -> int:
        return self._position.players

    @property
    def turn(self) -> int:
        return self._position.turn

    @property
    def scores(self) -> tuple[int, ...]:
        return self._position.scores

    @property
    def moves(self) -> tuple[str, ...]:
        names = self.board.line_names
        return tuple([names[ply.line] for ply in self._plies])

    @property
    def legal_moves(self) -> tuple[str, ...]:
        names = self.board.line_names
        return tuple(names[line] for line in each_line(self.free))

    @property
    def is_over(self) -> bool:
        return not self._position.free

    @property
    def outcome(self) -> Outcome | None:
        """None until the last line."""
        return outcome_of(self.scores, self.is_over)

    @property
    def winners(self) -> tuple[int, ...]:
        return outcome.winners if (outcome := self.outcome) else ()

    @property
    def run(self) -> int:
        """How many scoring lines in a row have just been drawn."""
        plies = self._plies
        return next((count for count, ply in enumerate(reversed(plies)) if not ply.boxes), len(plies))

    @property
    def board(self) -> Board:
        return self._position.board

    @property
    def free(self) -> int:
        """The undrawn lines, as a bit mask over the board's line numbers."""
        return self._position.free

    @property
    def plies(self) -> tuple[Ply, ...]:
        return self._plies

    @property
    def chains(self) -> tuple[Chain, ...]:
        """The chains and loops on the board, the shortest first."""
        from game.rules.named_chains import chains_of  # the page never asks, so it need not load this

        return chains_of(self._position)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._plies == other._plies and self.starts_as(other)

    def starts_as(self, other: Game) -> bool:
        """With the same owners too, which a position's equality leaves out."""
        mine, theirs = self._start, other._start
        return mine is theirs or (mine == theirs and mine.owners == theirs.owners)

    def __hash__(self) -> int:
        return hash((self._plies, self._start))

    def __repr__(self) -> str:
        start = "" if self._start.is_empty and not self._start.turn else f", start={self._start!r}"
        return f"Game({self.size!r}, players={self.players}, moves={list(self.moves)}{start})"
