"""How each step of the ladder chooses its line."""

from random import Random

from game.bots.budget import Budget, Effort
from game.bots.simple import beginner_line, careful_line, double_dealing_line, easy_line, medium_line
from game.rules.game import Game
from game.rules.ladder import TOP_STEP

RULES_OF_THUMB = {1: beginner_line, 2: easy_line, 3: careful_line, 4: medium_line, 5: double_dealing_line}
STEP_EFFORTS = {
    6: Effort(44, False, 16),
    7: Effort(1_600, False, 16),
    8: Effort(1_100, True, 25),
    9: Effort(9_000, True, 36),
    10: Effort(None, True, 36, has_book=True),
}
# The network alone is nearly perfect on a small board, so these steps do less there.
SMALL_BOARD, SMALL_BOARD_EFFORTS = (
    16,
    STEP_EFFORTS
    | {
        7: Effort(500, False, 16),
        8: Effort(120, True, 16),
        9: Effort(500, True, 36),
    },
)


def default_seconds(step: int) -> float:
    """Below the top the clock is only a backstop, which a slow phone should not reach."""
    return 1 if step == TOP_STEP else 3


def step_move(game: Game, step: int, rng: Random, budget: Budget) -> str:
    if step in RULES_OF_THUMB:
        return game.board.line_names[RULES_OF_THUMB[step](game.board, game.free, rng)]
    from game.bots.hard import hard_line  # the search loads only for the steps that use it

    efforts = SMALL_BOARD_EFFORTS if len(game.board.sides) <= SMALL_BOARD else STEP_EFFORTS
    return game.board.line_names[hard_line(game, rng, budget, efforts[step])]
