"""Hard at a table of three or four reads the habits of the others, and plays against them."""

from random import Random

import pytest

from game import Game, Position
from game.bots.budget import Budget
from game.bots.levels import step_move
from game.bots.multiplayer_endgame import EndgameSearch
from game.bots.multiplayer_habits import HALF_HEARTED, PLANNER, STRANGER, Habits, habits_of
from game.rules.chains import safe_lines

PLAIN = Habits(0, 0)


def rows(size, *moves):
    """Three players on a board whose every row is one chain."""
    walls = [name for name in Game(size).legal_moves if name[0] != name[3]]
    return Game.from_position(Position(size, walls, [0, 0, 0]), moves)


def plans(game):
    return [habits.plans for seat, habits in enumerate(habits_of(game)) if seat != game.turn]


def test_plain_moves_say_nothing():
    game, rng = Game("5x5", 3), Random(1)
    while not game.is_over:
        assert plans(game) == [STRANGER, STRANGER]
        game = game.play(step_move(game, 4, rng, Budget(1)))


def test_a_double_deal_shows_a_planner_and_a_missed_box_does_not():
    assert plans(rows("3x3", "a1-a2", "b1-b2", "d1-d2")) == [PLANNER, PLANNER]
    assert plans(rows("3x3", "a1-a2", "b1-b2", "a2-a3")) == [0, 0]


def test_each_seat_is_judged_by_its_own_moves_first():
    game = rows("2x3", "a1-a2", "c1-c2")  # a half-hearted handout, and it is declined
    assert plans(game) == [0, PLANNER]
    assert habits_of(game)[0].half_hearted > HALF_HEARTED > habits_of(rows("2x3", "b1-b2"))[0].half_hearted


def test_a_gift_is_a_plan_only_among_the_last_safe_lines():
    assert plans(Game("2x2", 3, ["a1-b1", "a1-a2", "b1-b2"])) == [PLANNER, PLANNER]
    assert plans(Game("5x5", 3, ["a1-b1", "a1-a2", "b1-b2"])) == [0, 0]


@pytest.mark.parametrize("chance", [0, 0.25, 1])
def test_a_double_deal_is_expected_only_as_often_as_its_player_plans(chance):
    """Seat 1 has a chain of five. If it takes all, seat 2 and then we get the last two. If not, we and then it do."""
    search = EndgameSearch(0, [PLAIN, Habits(chance, 0), PLAIN], Budget(60, 10_000))
    payoffs = search.after_taking(search.ending(b"", (5, 6)), 2, 1, (0, 5, 0), 2)
    assert payoffs[:2] == pytest.approx([1 - chance, chance], abs=0.02)


def test_thought_ends_once_the_last_safe_lines_are_solved():
    game, rng, budget = Game("4x4", 3), Random(3), Budget(60, 10**6)
    while len(safe_lines(game.board, game.free)) > 4:
        game = game.play(step_move(game, 4, rng, Budget(1)))
    assert safe_lines(game.board, game.free)
    step_move(game, 10, rng, budget)
    assert 0 < budget.spent < 20_000


@pytest.mark.parametrize(("size", "players", "least"), [("5x5", 3, 18), ("6x6", 4, 15)])
def test_hard_wins_most_of_24_games_against_plain_players(size, players, least):
    points = 0
    for seed in range(24):
        game, rng, seat = Game(size, players), Random(seed), seed % players
        while not game.is_over:
            is_thinking = game.turn == seat and len(safe_lines(game.board, game.free)) < 12
            game = game.play(step_move(game, 10 if is_thinking else 4, rng, Budget(60, 4_000)))
        points += (seat in game.winners) / len(game.winners)
    assert points >= least
