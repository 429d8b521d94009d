"""The built-in bots and the analysis, called from Python."""

from random import Random
from typing import NamedTuple

from game.bots.budget import checked_budget
from game.bots.levels import default_seconds, step_move
from game.rules.errors import InvalidSettingError, quote
from game.rules.game import Game
from game.rules.ladder import LEVEL_STEPS, TOP_STEP


class Analysis(NamedTuple):
    """What each line brings the mover. Its final lead is in one of the first two."""

    margins: dict[str, int]  # proven
    estimates: dict[str, int]
    chances: dict[str, float]  # the expected result, from 0 for a loss to 1 for a win


class Bot:
    """A step of the ladder, from 1 to 10, or "easy", "medium" or "hard".

    With a seed, a step below the top repeats its moves. So does Hard, if `nodes` limits its work.
    """

    def __init__(
        self,
        step: int | str = "hard",
        seed: int | None = None,
        *,
        seconds: float | None = None,
        nodes: int | None = None,
    ) -> None:
        number = LEVEL_STEPS.get(step) if isinstance(step, str) else step
        if type(number) is not int or not 1 <= number <= TOP_STEP:
            raise InvalidSettingError(
                f"A bot is a whole number from 1 to {TOP_STEP}, or easy, medium or hard, not {quote(step)}."
            )
        self.step = number
        self._rng, self._nodes = Random(seed), nodes
        self._seconds = checked_budget(seconds, nodes, default_seconds(number)).seconds

    def move(self, game: Game) -> str:
        """The name of the line that it draws."""
        return step_move(_unfinished(game), self.step, self._rng, checked_budget(self._seconds, self._nodes))

    def __repr__(self) -> str:
        return f"Bot({self.step})"


def analyse(game: Game, seconds: float | None = None, *, nodes: int | None = None) -> Analysis:
    """Proves what it can of a two-player game in the time, by default a second, and estimates the rest."""
    from game.bots.analysis import Analyser  # the search, which the lower steps never load

    found = Analyser(_unfinished(game), checked_budget(seconds, nodes))
    found.search()
    return Analysis(found.margins, found.estimates, found.chances)


def checked_game(game: object) -> Game:
    if not isinstance(game, Game):
        raise TypeError(f"This needs a Game, not a {type(game).__name__}.")
    return game


def _unfinished(game: Game) -> Game:
    if checked_game(game).is_over:
        raise ValueError("The game is over: every line is drawn.")
    return game
