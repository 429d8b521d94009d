import json
from functools import cache, reduce
from itertools import count
from operator import xor
from random import Random

import pytest

from benchmarks.nimstring import after_safe_lines
from game import Game, Position, nimstring
from game.bots import nimbers
from game.bots import nimstring as solver
from game.bots.budget import Budget
from game.engine import requests
from game.engine.protocol import answer
from game.rules.board import Board, board_of, each_line
from game.rules.chains import take_all

# From Berlekamp's The Dots and Boxes Game: figure 24 twice, page 50, problems 6.2 and 7.2, and figure 25.
PUBLISHED = [
    ("2x2", "a1-a2 a1-b1 a2-a3 a3-b3 b1-c1 b3-c3 c1-c2 c2-c3", 0, ""),
    ("2x2", "a1-a2 a1-b1 a2-a3 b1-c1 b3-c3 c1-c2 c2-c3", 1, "a3-b3"),
    ("2x2", "a1-a2 a2-a3 a3-b3 b3-c3", 2, "b1-c1 c1-c2"),
    ("3x2", "a3-b3 b2-c2 b3-c3 c3-d3 d1-d2 d2-d3", 4, "c2-c3"),
    (
        "5x5",
        "a3-b3 a4-a5 b3-b4 b4-b5 b4-c4 b5-b6 c1-c2 c2-c3 c3-d3 c4-d4 c5-c6 d1-d2 d2-e2 d4-e4 e2-e3 e3-e4 e4-e5 "
        "e5-e6 f3-f4",
        6,
        "f2-f3 f4-f5",
    ),
    (
        "5x4",
        "a3-a4 a3-b3 a4-a5 a5-b5 b2-c2 b3-c3 b4-c4 b5-c5 c3-d3 c4-d4 d1-d2 d2-d3 d3-e3 d4-e4 e3-f3 e4-e5",
        7,
        "a1-a2 a1-b1 b1-b2",
    ),
]


@cache
def wins(board, free, heap):
    """By the rules alone: the mover wins Nimstring beside a heap of Nim."""
    return any(not wins(board, free, less) for less in range(heap)) or any(
        wins(board, free ^ 1 << line, heap) == bool(board.closes(free, line)) for line in each_line(free)
    )


def by_the_rules(board: Board, free: int):
    """The heap beside which the mover loses. There is none in a loony position."""
    return next((heap for heap in range(9) if not wins(board, free, heap)), "loony")


def game_with(board: Board, free: int) -> Game:
    lines = [board.line_names[line] for line in each_line(board.all_lines ^ free)]
    return Game.from_position(Position(board.size, lines))


def check(board: Board, free: int):
    found, rest = nimstring(game_with(board, free)), take_all(board, free)
    after = {board.line_names[line]: by_the_rules(board, rest ^ 1 << line) for line in each_line(rest)}
    assert found.value == by_the_rules(board, free) and found.is_complete
    assert found.loony_moves == tuple(line for line in after if after[line] == "loony")
    assert found.moves_to_zero == tuple(line for line in after if after[line] == 0)
    assert reduce(xor, [region.nimber for region in found.regions], 0) == by_the_rules(board, rest)
    for boxes, nimber in found.regions:
        sides = reduce(int.__or__, [board.sides[board.box_names.index(box)] for box in boxes])
        assert nimber == by_the_rules(board, sides & rest)
    return found.value


@pytest.mark.parametrize(("size", "lines", "value", "to_zero"), PUBLISHED)
def test_published_values(size, lines, value, to_zero):
    found = nimstring(Game.from_position(Position(size, lines.split())), nodes=10**6)
    assert (found.value, sorted(found.moves_to_zero)) == (value, to_zero.split())


def test_every_position_of_the_smallest_board():
    board = board_of("2x2")
    assert {check(board, free) for free in range(board.all_lines + 1)} >= {0, 1, 2, 3, "loony"}


@pytest.mark.parametrize("size", ["3x3", "4x2", "4x3"])
def test_parts_of_larger_boards(size):
    """Half the lines left at the edge, so that loops and joints between long chains are common."""
    board, rng, values = board_of(size), Random(1), set()
    for _ in range(3):
        lines = sorted(
            each_line(board.all_lines), key=lambda line: rng.random() - len(board.beside[line]) / 2
        )
        for _ in range(60):
            values.add(check(board, sum(1 << line for line in lines[:13] if rng.random() < 0.9)))
    wins.cache_clear()
    assert values >= {0, 1, "loony"}


def test_larger_positions_have_the_least_value_that_no_move_leads_to():
    for seed in range(5):
        game = after_safe_lines("5x5", 24, Random(seed))
        after = {
            nimstring(game_with(game.board, game.free ^ 1 << line), 60).value for line in each_line(game.free)
        }
        assert nimstring(game, 60).value == next(value for value in count() if value not in after)


def test_out_of_time_it_gives_what_it_has():
    found = nimstring(Game("9x9", moves=["a2-b2", "b1-b2"]), nodes=300)
    assert (found.value, found.moves_to_zero, found.is_complete) == (None, (), False)
    assert [(len(boxes), nimber) for boxes, nimber in found.regions] == [(1, 1), (80, None)]


@pytest.mark.parametrize("most", [nimbers.MOST_PARTS, 1000])
def test_short_searches_add_up_within_the_cap(monkeypatch, most):
    game, shared = after_safe_lines("5x5", 24, Random(5)), nimbers.Nimbers()
    whole = nimstring(game, nodes=10**6)

    def remembering(budget):
        shared.budget = budget
        return shared

    monkeypatch.setattr(solver, "nimbers_for", remembering)
    monkeypatch.setattr(nimbers, "MOST_PARTS", most)
    asked = 0
    while not (found := solver.nimstring(game, Budget(60, 200))).is_complete:
        asked += 1
        assert len(shared.parts) < most + 100 and asked < 500
    assert found == whole and asked > 3


def test_the_worker_answers_with_boxes_by_number():
    game = Game("2x2", moves=["a2-b2", "b1-b2"])
    reply = json.loads(answer(json.dumps(requests.nimstring(game, 1))))
    found = nimstring(game)
    assert reply == {
        "value": found.value,
        "regions": [{"boxes": [0], "nimber": 1}, {"boxes": [1, 2, 3], "nimber": found.value ^ 1}],
        "loony": [*found.loony_moves],
        "to_zero": [*found.moves_to_zero],
        "complete": True,
    }


def test_what_it_refuses():
    with pytest.raises(ValueError, match="two players"):
        nimstring(Game("3x3", 3))
    with pytest.raises(ValueError, match="seconds"):
        nimstring(Game(), 0)
    with pytest.raises(TypeError, match="needs a Game"):
        nimstring("4x4")
