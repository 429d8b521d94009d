"""Nimstring, called from Python."""

from game.api.bots import checked_game
from game.bots import nimstring as solver
from game.bots.budget import checked_budget
from game.bots.nimstring import Nimstring
from game.rules.game import Game

__all__ = ["Nimstring", "nimstring"]


def nimstring(game: Game, seconds: float | None = None, *, nodes: int | None = None) -> Nimstring:
    """What the time, by default a second, shows of a two-player game. Asked again, it goes on from there."""
    return solver.nimstring(checked_game(game), checked_budget(seconds, nodes))
