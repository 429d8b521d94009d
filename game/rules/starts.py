"""Boards that do not start empty: the Swedish and the Icelandic, and a head start for the weaker player."""

from functools import reduce
from itertools import combinations
from operator import or_
from typing import NamedTuple

from game.i18n.messages import N_
from game.rules.board import Board, board_of, each_line
from game.rules.errors import among, in_range
from game.rules.position import Position

VARIANTS = ("american", "swedish", "icelandic")  # no line drawn; the whole border; its left and bottom sides
MOST_AHEAD = 6


class Start(NamedTuple):
    """How a game begins on a board of any size."""

    variant: str = VARIANTS[0]
    ahead: int = 0  # the seat with a head start
    boxes: int = 0  # that it has from the start

    @classmethod
    def checked(cls, players: int, variant: object, ahead: object, boxes: object) -> "Start":
        """`ahead` counts from 1 here."""
        number = N_("{value} is not a whole number from {low} to {high}.")
        return cls(
            among(variant, VARIANTS, N_("The variant must be swedish or icelandic, not {value}.")),
            in_range(ahead, 1, players, number) - 1,
            in_range(boxes, 0, MOST_AHEAD, number),
        )

    def position(self, size: str, players: int, first: int) -> Position:
        """A head start is real boxes, from the lower left, and always fewer than would decide the game."""
        board = board_of(size)
        drawn = _border(board, self.variant)
        for count in range(min(self.boxes, (len(board.sides) - 1) // 2), -1, -1):
            for boxes in combinations(board.sides, count):
                closed = reduce(or_, boxes, drawn)
                if (
                    sum((sides & closed).bit_count() > 2 for sides in board.sides) == count
                ):  # none is left on offer
                    lines = [board.line_names[line] for line in each_line(closed)]
                    return Position(
                        size, lines, [count * (seat == self.ahead) for seat in range(players)], first
                    )
        raise AssertionError("a border alone offers no box")


def _border(board: Board, variant: str) -> int:
    border = [line for line, boxes in enumerate(board.beside) if len(boxes) == 1 and variant != "american"]
    return sum(1 << line for line in border if variant == "swedish" or 0 in board.dots[line][1])


def start_of(position: Position) -> Start | None:
    """None for a position that was set up in any other way."""
    ahead = position.scores.index(max(position.scores))
    starts = (Start(variant, ahead, position.scores[ahead]) for variant in VARIANTS)
    wanted = position.free, position.scores
    for start in starts:
        made = start.position(position.size, position.players, position.turn)
        if (made.free, made.scores) == wanted:
            return start
    return None
