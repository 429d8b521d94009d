"""What an embed keeps across a reload, and carries to the full page."""

import json
from urllib.parse import quote

import pytest

from game.storage.saves import Saves
from game.view.elements import VALUE
from tests.app.fakes import Tab
from tests.app.test_coaching import LINES, attempts, slip, solve, visit
from tests.app.test_languages import SlowEngine

GAME = "?embed=1&mode=single&size=2x2&level=easy"


def saves_of(tab):
    return Saves(tab.store, print)


def link_with_saves(embed):
    """As game/web/js/embed/place.js writes it."""
    saves = {id: json.loads(embed.store.get(f"game:{id}")) for id, *_ in saves_of(embed).entries()}
    return embed.history.link(embed.address | {"#saves": json.dumps(saves)})


def test_a_finished_game_and_its_tally_outlast_the_blogs_reload():
    tab = Tab(GAME).finish().act("rematch").finish()
    again = Tab(f"?game={tab.address['game']}", tab.store)  # as the frame's stored place has it
    assert again.record == tab.record and again.game.captions == tab.game.captions
    tally = saves_of(again).load(again.act("rematch").address["game"]).table.tally
    assert sum(tally.wins) + tally.draws == 2


@pytest.mark.parametrize("link", ["?puzzle=1", "?puzzle=daily", "?puzzle=next"])
def test_a_puzzle_keeps_its_verdict_and_counts_once(link):
    tab = slip(visit(link))
    before = tab.record, tab.text("#footnote")
    assert (tab.reload().settle().record, tab.text("#footnote")) == before
    assert tab.text("#status") == "Not that one"
    assert tab.act("again").reload().settle().record.game.moves == ()
    assert solve(tab).reload().settle().text("#status") == "Right!"
    assert [is_clean for _, is_clean in attempts(tab)] == [False]


def test_a_lesson_keeps_its_step_and_a_turn_that_is_half_played():
    tab = visit("?lesson=3").draw("b1-b2").settle().reload().settle()
    assert tab.game.my_turn and tab.record.game.moves == ("b1-b2",)
    solve(tab).act("onward").reload().settle()
    assert ", 2 of " in tab.text("#status") and tab.record.game.moves == ()


def test_yesterdays_lines_are_not_played_in_todays_puzzle():
    tab = solve(visit("?puzzle=daily"))
    tab.clock.time += 86_400
    assert tab.reload().settle().game.my_turn and "played" not in tab.address


def test_lines_that_are_not_free_are_not_played():
    tab = visit("?lesson=3&played=b1-b2,b1-b2,z9")
    assert (tab.record.game.moves, tab.game.my_turn, tab.page.alert) == (("b1-b2",), True, None)


def test_the_full_page_takes_the_game_its_bot_and_its_tally_and_loses_none_of_its_own():
    embed = Tab(GAME).finish().act("rematch").settle()
    embed.draw(embed.record.game.legal_moves[0]).settle()
    own = Tab("?mode=local").draw("a1-b1")
    page = Tab(link := link_with_saves(embed), own.store)
    assert (page.record, page.game.captions) == (embed.record, embed.game.captions)
    assert "#saves" not in page.address and len(page.history.entries) == 1
    assert saves_of(page).load(page.address["game"]).table.counts_for == ""
    page.draw(page.record.game.legal_moves[0]).settle()
    assert Tab(link, own.store).record == page.record != embed.record
    assert Tab("", own.store).drawn == {"a1-b1": 1}


def test_the_full_page_takes_a_review_with_its_comments():
    embed = Tab(GAME, engine=SlowEngine).finish().act("review").act("first").act("comment", "Mine")
    page = Tab(link_with_saves(embed), engine=SlowEngine)
    assert page.page.values["#comment", VALUE] == embed.page.values["#comment", VALUE] == "Mine"


@pytest.mark.parametrize("saves", ['{"g":{"version":1', '{"g":{"version":1}}', '{"g":7}', "[]"])
def test_a_damaged_game_in_a_link_is_named_and_not_stored(saves):
    tab = Tab(f"?game=g#saves={quote(saves)}")
    assert "damaged or cut short" in tab.page.alert and saves_of(tab).entries() == []


@pytest.mark.parametrize(("table", "seat"), [("moves=a1-b1", 1), ("players=3&first=3&setup=a1-b1", 2)])
def test_the_reader_can_take_the_side_that_is_to_move(table, seat):
    tab = Tab(f"?embed=1&mode=single&you=turn&{table}").settle()
    assert (len(tab.drawn), tab.game.my_turn, tab.record.turn) == (1, True, seat)
    assert [at for at, each in enumerate(tab.record.seats) if not each.bot] == [seat]


def test_in_an_older_snippet_the_bot_waits_until_the_position_has_been_seen():
    tab = Tab(f"?embed=1&mode=single&size=3x3&first=2&moves={LINES}")
    assert len(tab.wait(1.9).drawn) == 14 and not tab.game.my_turn
    assert len(tab.settle().drawn) > 14
