import subprocess
import sys
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings

import game as package
from game import Bot, Game, InvalidSettingError, Position, analyse
from game.rules.chains import free_sides
from tests.support import ROOT, ask, games, minimax, position


def test_importing_the_package_loads_only_the_rules_and_every_public_name_is_there():
    code = "import game, sys; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert {name.split(".")[1] for name in loaded if name.startswith("game.")} == {"rules", "i18n"}
    assert "game.formats.records" not in loaded
    assert [getattr(package, name).__name__ for name in package.__all__] == package.__all__
    assert not hasattr(package, "Bots")
    assert (ROOT / "game" / "py.typed").exists()


@pytest.mark.parametrize("step", range(1, 11))
def test_a_bot_plays_as_the_protocol_does(step):
    game = position("4x4", 24, step)
    assert Bot(step, seed=3, nodes=500).move(game) == ask(game, bot=step, seed=3, nodes=500)["move"]


def test_a_seed_repeats_a_run_of_moves_that_vary():
    one, other = ([bot.move(Game()) for _ in range(6)] for bot in (Bot("medium", seed=1), Bot(4, seed=1)))
    assert one == other
    assert len(set(one)) > 1


@pytest.mark.parametrize(
    "wrong", [{"step": 0}, {"step": 11}, {"step": "expert"}, {"step": True}, {"seconds": 0}]
)
def test_a_wrong_bot_is_refused_at_once(wrong):
    with pytest.raises(InvalidSettingError, match=r"1 to 10|seconds"):
        Bot(**wrong)


def test_a_game_that_cannot_be_played_or_analysed_says_why():
    for call in (Bot(1).move, analyse):
        with pytest.raises(ValueError, match="over"):
            call(Game("2x2", 2, Game("2x2").legal_moves))
        with pytest.raises(TypeError, match="needs a Game, not a Position"):
            call(Position())
    with pytest.raises(ValueError, match="two players"):
        analyse(Game("3x3", 3))


def test_the_analysis_counts_the_scores_of_a_setup():
    lines = [*position("3x3", 12, 2).moves]
    start = Position("3x3", lines, scores=(len(Position("3x3", lines).closed_boxes), 0), turn=1)
    game = Game("3x3", start=start)
    assert analyse(game, seconds=60)[:2] == (minimax(game), {})


@settings(max_examples=60)
@given(games())
def test_each_box_with_two_sides_drawn_is_in_one_chain_and_an_open_chain_falls_in_order(game):
    sides = free_sides(game.board, game.free)
    wanted = [name for name, count in zip(game.board.box_names, sides, strict=True) if count in (1, 2)]
    assert sorted(box for chain in game.chains for box in chain.boxes) == sorted(wanted)
    for chain in game.chains:
        after = Game.from_position(game.position, chain.lines)
        assert bool(after.plies[0].boxes) == chain.is_open
        if chain.is_open:
            taken = {game.board.box_names[box] for step in after.plies for box in step.boxes}
            assert after.turn == game.turn
            assert taken >= set(chain.boxes)


def test_a_ring_of_boxes_is_a_loop():
    [ring] = Game("2x2", 2, ["a1-b1", "b1-c1", "a3-b3", "b3-c3", "a1-a2", "a2-a3", "c1-c2", "c2-c3"]).chains
    assert (sorted(ring.boxes), ring.is_loop, ring.is_open) == (["a1", "a2", "b1", "b2"], True, False)


def test_a_game_draws_itself():
    drawings = [Game("3x2", 3, moves)._repr_svg_() for moves in ([], ["a1-b1"])]
    assert {ElementTree.fromstring(each).tag for each in drawings} == {"{http://www.w3.org/2000/svg}svg"}
    assert drawings[0] != drawings[1]
