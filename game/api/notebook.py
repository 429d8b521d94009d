"""A game as a notebook shows it."""

from game.rules.game import Game
from game.rules.record import Record
from game.view.picture import picture


def svg_of(game: Game) -> str:
    return picture(Record.of_people(game))
