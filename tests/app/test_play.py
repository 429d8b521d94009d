"""Singleplayer and Local, from a tap to the page."""

import json
from random import Random

import pytest

from game import Game, Position
from game.app.board_view import BoardView
from game.app.play.scene import table_scene
from game.app.presenter import Presenter
from game.engine import requests
from game.engine.client import WorkerEngine
from game.play.table import Table
from game.rules.outcome import Forfeit
from game.rules.record import Record, Seat
from game.view.scene import Scene
from tests.app.fakes import MemoryBoardRoot, MemoryDisplay, Tab
from tests.support import FakeClock


@pytest.mark.parametrize(("players", "level"), [(2, "hard"), (3, "easy"), (4, "hard")])
def test_a_whole_game_is_announced_and_ends_in_a_rematch(players, level):
    tab = Tab(f"?mode=single&size=3x3&players={players}&level={level}").finish()
    assert set(tab.drawn.values()) == set(range(1, players + 1))
    assert (len(tab.page.said), len(tab.page.sounds), tab.page.said[0]) == (24, 24, "You drew a1 to b1.")
    assert list(tab.act("rematch").settle().drawn.values()) == list(range(2, players + 1))
    assert tab.text("#footnote").startswith("Games won")


def test_a_late_reply_and_a_tap_in_the_bots_turn_draw_nothing():
    tab = Tab("?mode=single").draw("a1-b1", "c3-d3")
    assert tab.drawn == {"a1-b1": 1}
    played = tab.act("undo").draw("b2-c2").settle().drawn
    assert sorted(played.values()) == [1, 2]
    assert tab.router.key("U")
    assert (tab.wait(0).drawn, tab.page.said[-1]) == ({}, "Took back 2 lines. It is your turn.")
    assert tab.act("redo").drawn == played


def test_an_early_tap_counts_only_on_the_empty_board_that_it_was_meant_for():
    tabs = [
        Tab(url)
        for url in ("?mode=local", "?mode=local&size=5x5", "?moves=c1-d1", "?mode=single&first=2", "")
    ]
    for tab in tabs:
        tab.router.play_early_tap("4x4", 0, "a1-b1")
    assert ["a1-b1" in tab.drawn for tab in tabs] == [True, False, False, False, False]


def test_the_picture_of_a_saved_game_has_its_lines_and_no_controls():
    tab = Tab("?mode=local&size=3x2").draw("a1-b1")
    picture = json.loads(tab.router.picture())
    assert (picture["size"], picture["seat"], picture["svg"][:4]) == ("3x2", 2, "<svg")
    assert ['#board [data-line="a1-b1"]', "data-by", 1] in picture["edits"]
    assert not [edit for edit in picture["edits"] if edit[0].startswith(("#tools", "html")) and edit[2]]
    assert tab.follow("?mode=analysis").router.picture() == ""


def test_two_tabs_on_one_game_keep_in_step():
    one = Tab("?mode=local").draw("a1-b1")
    other = Tab("", one.store).draw("b1-c1")
    one.router.storage_changed()
    assert one.drawn == other.drawn == {"a1-b1": 1, "b1-c1": 2}


def test_with_storage_full_a_game_lasts_while_the_page_does_and_always_says_so():
    tab = Tab("?mode=local&size=2x2").draw("a1-b1")
    tab.store.set = lambda key, text: False
    assert tab.draw("b1-c1").text("#warning").startswith("Not saved")
    assert len(tab.act("new").press("Continue").drawn) == 2
    assert tab.finish().act("rematch").text("#footnote").startswith("Games won")
    assert tab.act("hint").settle().text("#warning").startswith("Not saved")


def test_a_bots_failure_can_be_retried_and_goes_when_its_cause_does():
    tab = Tab("?mode=single")
    ask = tab.engine.ask
    tab.engine.ask = lambda request, on_reply, on_error: tab.clock.after(0, lambda: on_error("No bots."))
    assert (tab.draw("a1-b1").page.alert, tab.page.can_retry) == ("No bots.", True)
    assert tab.act("undo").page.alert is None
    tab.draw("a1-b1").engine.ask = ask
    assert (len(tab.act("retry").settle().drawn), tab.page.alert) == (2, None)


def test_a_silent_worker_is_restarted_and_in_the_end_reported():
    clock, sent, replies = FakeClock(), [], []

    class SilentWorker:
        def __init__(self, tell):
            self.send = lambda request, bundles: (sent.append(bundles), tell("sent", "running"))
            self.stop = lambda: sent.append("stop")

    WorkerEngine(clock, SilentWorker).ask(requests.move(Game("2x2"), 2), pytest.fail, replies.append)
    clock.run()
    assert sent == ["bots", "stop"] * 3
    assert "keeps stopping" in replies[0]


def presenter_on(display):
    return Presenter(display, BoardView(MemoryBoardRoot(display), pytest.fail))


def scene_of(record):
    return Scene("game", table_scene(Table.new("local", record)))


def test_any_path_to_a_position_leaves_the_same_page():
    def visible(display):
        shown = display.values.items()
        return {key: v for key, v in shown if key[1] != "hidden" and (key[1] != "aria-label" or "drawn" in v)}

    rng, display, finished = Random(4), MemoryDisplay(), 0
    presenter, record = presenter_on(display), Record.of_people(Game("2x2"))
    for _ in range(800):
        shuffled = Game("2x2", 2, rng.sample(Game("2x2").legal_moves, rng.randint(0, 12)))
        others = [
            record.rewound(rng.randint(0, len(record.game.plies))),
            record._replace(game=shuffled),
            record._replace(game=Game.from_position(shuffled.position)),
            record._replace(game=Game.from_position(Position("2x2", shuffled.moves))),
            record._replace(seats=(Seat(rng.choice(["Ann", "Otto"])), Seat())),
            record._replace(forfeits=(Forfeit(0),)),
            record.rematch(),
        ]
        plays_on = not record.is_over and rng.random() < 0.8
        record = record.play(rng.choice(record.game.legal_moves)) if plays_on else rng.choice(others)
        presenter.show(scene_of(record))
        presenter_on(fresh := MemoryDisplay()).show(scene_of(record))
        assert visible(display) == visible(fresh)
        finished += record.game.is_over
    assert finished > 20


def test_a_move_touches_only_what_it_changes():
    moves = Game("9x9").legal_moves
    tab = Tab(f"?size=9x9&moves={','.join(moves[:40])}")
    before = dict(tab.page.values)
    after = tab.draw(moves[-1]).page.values
    touched = {key[0] for key in before | after if before.get(key) != after.get(key)}
    lines = {f'#board [data-line="{name}"]' for name in (moves[39], moves[-1])}
    seats = {"#seats > .seat2 > .score", "#seats > .seat1", "#seats > .seat2"}
    assert touched == lines | seats | {"#board", "#status", "#moves p:nth-child(3)"}


def test_a_page_can_hold_two_boards():
    display, drawn = MemoryDisplay(), []
    views = [BoardView(MemoryBoardRoot(display, id), drawn.append) for id in ("#board", "#sheet")]
    for view, game in zip(views, (Game("2x2", 2, ["a1-b1"]), Game("3x3", 2, ["c1-d1"])), strict=True):
        display.apply(view.show(Record.of_people(game)))
    views[1].key("a2-b2", "Enter")
    assert drawn == ["a2-b2"]
    marked = {selector for selector, name in display.values if name == "data-by"}
    assert marked == {'#board [data-line="a1-b1"]', '#sheet [data-line="c1-d1"]'}
