import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game import Game
from game.engine.protocol import answer
from tests.support import ask, json_values, position

FIELDS = [
    "size",
    "players",
    "moves",
    "level",
    "bot",
    "seconds",
    "seed",
    "nodes",
    "id",
    "strength",
    "analyse",
    "setup",
]


def test_only_the_size_is_needed_and_the_id_comes_back():
    reply = ask(size="2x2", id={"any": [1]}, unknown=True)
    assert reply["move"] in Game("2x2").legal_moves
    assert reply["id"] == {"any": [1]}


def test_moves_follow_a_setup():
    lines = sorted(set(Game("2x2").legal_moves) - {"a1-b1", "c2-c3"})
    setup = {"lines": lines, "scores": [2, 0], "turn": 1}
    assert ask(size="2x2", setup=setup, moves=["a1-b1"], analyse=True)["margins"] == {"c2-c3": 0}


def test_each_level_is_a_step_and_a_step_wins_over_a_level():
    def moves(**who):
        return [ask(position("4x4", 20, seed), seed=seed, nodes=300, **who) for seed in range(12)]

    assert moves(level="easy") == moves(bot=2, level="medium") != moves(level="medium") == moves(bot=4)
    assert moves(level="hard") == moves(bot=10, level="easy", strength=1)


def test_nodes_and_a_seed_repeat_a_reply():
    game = position("5x5", 38, 1, care=1)
    first = [ask(game, seed=seed, nodes=3000) for seed in range(5)]
    ask(game, nodes=30_000)  # whatever this one learns must not help the next
    assert [ask(game, seed=seed, nodes=3000) for seed in range(5)] == first


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ({}, "needs a size"),
        ({"size": "12x12"}, "2x2 to 9x9"),
        ({"size": "3x3", "players": 5}, "players"),
        ({"size": "3x3", "level": "expert"}, "easy, medium or hard"),
        ({"size": "3x3", "moves": ["a1-b1", "a1-b1"]}, "Move 2: a1-b1 is already drawn"),
        ({"size": "3x3", "moves": "a1-b1"}, "list"),
        ({"size": "3x3", "seconds": 1e9}, "at most 60"),
        ({"size": "3x3", "seconds": float("nan")}, "seconds"),
        ({"size": "3x3", "bot": 11}, "bot must be a step from 1 to 10"),
        ({"size": "3x3", "bot": "7"}, "bot must be"),
        ({"size": "3x3", "nodes": 0}, "nodes"),
        ({"size": "3x3", "seed": "x"}, "seed"),
        ({"size": "2x2", "moves": Game("2x2").legal_moves}, "over"),
    ],
)
def test_a_wrong_request_names_its_cause(request_, cause):
    reply = ask(**request_, id=3)
    assert cause in reply["error"]
    assert reply["id"] == 3


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "not JSON"),
        ("[]", "object"),
        ("[" * 50_000, "nests"),
        ('{"a":"\\\\","b":' + "[" * 999, "nests"),
        ("x" * 70_000, "too long"),
        ('{"seed":' + "9" * 9000 + "}", "digits"),
        ('{"size":"3x3","id":NaN}', "NaN"),
    ],
    ids=range(7),
)
def test_an_unreadable_line_names_its_cause(line, cause):
    assert cause in json.loads(answer(line))["error"]


@given(st.text() | st.dictionaries(st.sampled_from(FIELDS), json_values, max_size=2))
def test_any_line_gets_one_line_back(line):
    if isinstance(line, dict):
        line = json.dumps({"size": "2x2", "nodes": 50} | line)
    reply = answer(line)
    assert reply.isascii()
    assert "\n" not in reply
    assert len({"move", "error", "margins"} & set(json.loads(reply))) == 1
