"""The bots that search: Hard, and the steps below it that may do less work."""

from random import Random

from game.bots.book_4x4 import book_lines
from game.bots.budget import Budget, Effort
from game.bots.multiplayer import MultiplayerSearch
from game.bots.options import sensible_lines
from game.bots.two_player import TwoPlayerSearch
from game.rules.game import Game


def hard_line(game: Game, rng: Random, budget: Budget, effort: Effort) -> int:
    lines = sensible_lines(game.board, game.free)
    if len(lines) == 1:
        return lines[0]
    if effort.has_book and (known := book_lines(game)):
        return rng.choice(known)
    if effort.nodes is not None:
        budget.nodes = min(effort.nodes, budget.nodes or effort.nodes)
    if game.players > 2:
        return MultiplayerSearch(game, rng, budget).choose(lines)
    return TwoPlayerSearch(game, rng, budget, effort.has_network, deepest=effort.deepest).choose(lines)
