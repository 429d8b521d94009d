"""Nimstring, called from Python."""

from game.bots import nimstring as solver
from game.bots.budget import checked_budget
from game.bots.nimstring import Nimstring
from game.rules.game import Game

__all__ = ["Nimstring", "nimstring"]


def nimstring(game: Game, seconds: float | None = None, *, nodes: int | None = None) -> Nimstring:
    """What the time, by default a second, shows of a two-player game. Asked again, it goes on from there."""
    if not isinstance(game, Game):
        raise TypeError(f"This needs a Game, not a {type(game).__name__}.")
    return solver.nimstring(game, checked_budget(seconds, nodes))
