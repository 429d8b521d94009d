"""A position knows who owns each closed box."""

import pytest
from hypothesis import given

from game import Game, InvalidSettingError, Position
from tests.support import games

TWO_CLOSED = [line for line in Game("2x2").legal_moves if "3" not in line]


@given(games())
def test_a_box_belongs_to_whoever_closed_it(game):
    position, names = game.position, game.board.box_names
    assert position.owners == {names[box]: ply.player for ply in game.plies for box in ply.boxes}
    assert eval(repr(position)).owners == position.owners
    assert position.rotated(1).owners == {
        box: (seat + 1) % game.players for box, seat in position.owners.items()
    }
    assert position == Position(game.size, position.lines, game.scores, game.turn)


def test_scores_deal_out_the_boxes_and_owners_give_the_scores():
    assert Position("2x2", TWO_CLOSED, (0, 1)).owners == {"a1": 1}
    assert Position("2x2", TWO_CLOSED, owners={"b1": 2}).scores == (0, 0, 1)


@pytest.mark.parametrize("owners", [{"a2": 0}, {"a1": 1}, {"a1": 0, "b1": 0}, {"a1": "0"}, {}, ["a1"]])
def test_owners_must_fit_the_boxes_and_the_scores(owners):
    with pytest.raises(InvalidSettingError, match="owner"):
        Position("2x2", TWO_CLOSED, (1, 0), owners=owners)
