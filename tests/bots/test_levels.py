from random import Random

import pytest

from game import Game, Position
from game.bots.budget import Budget
from game.bots.levels import step_move
from game.rules.board import each_line
from game.rules.chains import captures, gives_away, safe_lines
from game.rules.ladder import LEVEL_STEPS
from tests.bots.retrograde import minimax
from tests.support import position

LEVELS = ["easy", "medium", "hard"]
# Two chains of four, and the upper one is down to its last two boxes.
TWO_LEFT = "a1-b1 b1-c1 c1-d1 d1-e1 a2-b2 b2-c2 c2-d2 d2-e2 a3-b3 b3-c3 c3-d3 d3-e3 a2-a3 b2-b3 c2-c3"


def move(game, level, seed, nodes=500):
    return step_move(game, LEVEL_STEPS[level], Random(seed), Budget(60, nodes))


def play_out(game, level, seed):
    while not game.is_over:
        game = game.play(move(game, level, seed * 1000 + len(game.plies)))
    return game


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("size", ["2x2", "3x3", "4x4", "2x9", "6x5", "9x9"])
def test_every_level_finishes_every_table(level, players, size):
    assert play_out(Game(size, players), level, 1).winners


@pytest.mark.parametrize("level", LEVELS)
def test_games_vary_with_the_seed_and_repeat_with_it(level):
    played = [play_out(Game("3x3"), level, seed) for seed in (1, 2, 3, 1)]
    assert played[0] == played[3]
    assert len(set(played)) == 3


@pytest.mark.parametrize("step", range(1, 11))
def test_every_step_finishes_a_game_from_any_start(step):
    for players in (2, 3, 4):
        start = Position("4x3", position("4x3", 24, step).moves, [0] * players, players - 1)
        game, rng = Game.from_position(start), Random(step)
        while not game.is_over:
            game = game.play(step_move(game, step, rng, Budget(60, 200)))
        assert sum(game.scores) == 12 - len(start.closed_boxes)


def test_step_5_leaves_the_last_two_of_a_chain_but_never_a_loop():
    chain = Game("5x2", 2, [*TWO_LEFT.split(), "e1-f1", "e2-f2", "e3-f3", "d2-d3"])
    ring = "a1-b1 b1-c1 a1-a2 a2-a3 a3-b3 b3-c3 c1-c2 c2-c3"
    loop = Game("4x3", 2, f"{ring} a4-b4 b4-c4 c4-d4 d4-e4 e3-e4 e2-e3 e1-e2 d2-e2 c3-d3 c1-d1 b1-b2".split())
    declines = [
        not game.play(step_move(game, step, Random(1), Budget(60))).run
        for game in (chain, loop)
        for step in (4, 5, 6)
    ]
    assert declines == [False, True, True, False, False, True]


def test_hard_thinks_about_its_first_line_and_varies_it():
    budgets = [Budget(60, 1_000) for _ in range(8)]
    lines = {step_move(Game("5x5"), 10, Random(seed), budget) for seed, budget in enumerate(budgets)}
    assert all(budget.spent >= 1_000 for budget in budgets)
    assert len(lines) > 4


def test_medium_takes_then_plays_safe_then_gives_least():
    for seed in range(200):
        game = position("4x4", 8 + seed % 20, seed)
        board, free = game.board, game.free
        line = board.line(move(game, "medium", seed))
        if wanted := captures(board, free) or safe_lines(board, free):
            assert line in wanted
        else:
            assert gives_away(board, free, line) == min(gives_away(board, free, n) for n in each_line(free))


def test_easy_usually_takes_a_box_but_not_always():
    game = Game("4x4", 2, ["a1-b1", "a1-a2", "b1-b2"])
    assert 160 < sum(move(game, "easy", seed) == "a2-b2" for seed in range(200)) < 200


def test_only_hard_leaves_the_last_two():
    game = Game("4x2", 2, [*TWO_LEFT.split()])
    assert move(game, "medium", 0) == "d2-d3"
    assert minimax(game)[move(game, "hard", 0)] == max(minimax(game).values())
    longer = Game("5x2", 2, [*TWO_LEFT.split(), "e1-f1", "e2-f2", "e3-f3", "d2-d3"])
    assert move(longer, "hard", 0) == "f2-f3"


@pytest.mark.parametrize("size", ["3x3", "4x3", "4x4"])
def test_hard_plays_endgames_perfectly(size):
    for seed in range(60):
        game = position(size, 6 + seed % 8, seed)
        margins = minimax(game)
        assert margins[move(game, "hard", seed, 10**6)] == max(margins.values()), game
