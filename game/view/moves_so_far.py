"""The moves so far, beside the board."""

from functools import lru_cache

from game.rules.board import Board
from game.rules.game import Game, Ply
from game.view.elements import CHILDREN, Content, Element, element

MOVES_A_PART = 20  # a move rewrites only the last part, however long the game; the markup has nine


@lru_cache(maxsize=32)
def _part(board: Board, plies: tuple[Ply, ...]) -> tuple[Element, ...]:
    return tuple(
        element(
            "span",
            board.line_names[ply.line] + f" +{len(ply.boxes)}" * bool(ply.boxes),
            class_=f"seat{ply.player + 1}",
        )
        for ply in plies
    )


def moves_so_far(game: Game) -> Content:
    return {
        (f"#moves p:nth-child({number})", CHILDREN): _part(game.board, game.plies[at : at + MOVES_A_PART])
        for number, at in enumerate(range(0, len(game.plies), MOVES_A_PART), 1)
    }
