"""Clocks and takebacks on the screens, and what a room says of its players."""

import pytest

from tests.app.fakes import Tab
from tests.app.test_room import BY_POST, INVITATION, Friend, table
from tests.online.world import World


@pytest.fixture
def world():
    return World()


def spoken(tab):
    return [each for each in tab.page.said if "left" in each]


def faces(tab):
    return [(round(each.seconds), each.is_running) for each in tab.game.clocks]


def later(tab, seconds):
    """The fake clock stops at its last timer."""
    tab.clock.after(seconds, tab.router.refresh)
    return tab.wait(seconds)


def test_a_local_clock_starts_after_the_first_turns_is_spoken_twice_and_ends_the_game():
    assert Tab("?mode=local").game.clocks == ()
    tab = later(Tab("?mode=local&clock=1+2").draw("a1-b1"), 100)
    assert faces(tab) == [(60, False)] * 2
    later(tab.draw("a2-b2"), 5).draw("a3-b3")
    assert faces(tab) == [(57, False), (60, True)]
    later(tab, 59.9)
    assert spoken(tab) == ["Orange has 30 seconds left.", "Orange has 10 seconds left."]
    later(tab, 0.2)
    assert (tab.game.status, tab.game.captions[1]) == ("Blue wins on time", "Out of time")
    assert (tab.reload().record.times, tab.game.status) == ((None, None, 5000), "Blue wins on time")
    assert faces(tab.act("rematch")) == [(60, False)] * 2


def test_a_local_clock_stops_while_the_page_is_hidden_or_closed_or_shows_something_else():
    tab = later(Tab("?mode=local&clock=1+0").draw("a1-b1", "a2-b2"), 10)
    assert faces(later(tab.act("hidden"), 1000).act("shown")) == [(50, True), (60, False)]
    assert faces(later(later(tab, 10).act("hidden"), 1000).reload()) == [(40, True), (60, False)]
    assert faces(later(later(tab, 10).act("new"), 1000).go(-1)) == [(30, True), (60, False)]


def test_at_a_larger_table_a_bot_plays_out_a_seat_whose_time_ran_out():
    tab = Tab("?mode=local&players=3&size=2x2&clock=0.25+0").draw("a1-b1", "a2-b2", "a3-b3")
    later(tab, 17)
    assert (tab.record.flagged, tab.record.turn, tab.record.is_over) == ([0], 1, False)


def test_against_a_bot_only_the_person_can_run_out():
    tab = Tab("?mode=single&level=easy&clock=0.25+0").draw("a1-b1").settle()
    assert (tab.record.outcome, faces(tab)) == (((1,), "time"), [(0, False), (15, False)])


def test_an_online_flag_is_shown_to_both_and_saved(world):
    host, guest = table(world, query="&clock=0.25+1", begin=False)
    assert "0.25+1" in guest.text("#lobby-news")
    host.act("begin").draw("a1-b1").wait(0.2)
    guest.draw("a2-b2").wait(5)
    for friend in (host, guest):
        assert friend.game.clocks == ((pytest.approx(10.5, abs=0.5), True), (15, False))
    host.wait(10.2)
    assert (host.game.status, guest.game.status) == ("Bo wins on time", "Well played! Bo wins on time")
    assert (spoken(host), spoken(guest)) == (["Ann has 10 seconds left."], [])
    assert guest.act("review").record.game.moves[0] == "a1-b1"


def test_a_false_claim_is_shown_as_disputed(world):
    host, cheat = table(world, query="&clock=1+0")
    host.draw("a1-b1").wait(0.2)
    cheat.draw("a2-b2").wait(1)
    cheat.router.screen._player.room.writer.intents.append(
        lambda _: {"kind": "timeout", "seat": 0, "requests": []}
    )
    assert (host.wait(3).game.status, host.game.my_turn) == ("The result is disputed", False)
    assert "no loss" in host.game.warning and cheat.game.warning == "Ann disputes running out of time."
    for friend in (host, cheat):
        friend.act("rematch")
    assert host.game.footnote == "" and cheat.game.footnote.startswith("Games won")


def test_a_takeback_is_asked_for_and_granted(world):
    host, guest = table(world)
    assert host.game.actions["takeback"] is False
    host.draw("a1-b1").wait(0.2).act("takeback")
    assert guest.text("#outcome").startswith("Ann asks to take back a line")
    guest.press("Allow")
    assert (host.record.game.moves, host.game.my_turn, guest.text("#outcome")) == ((), True, "")
    host.draw("a2-b2").wait(0.2).act("takeback")
    guest.press("Decline")
    assert (host.game.footnote, host.record.game.moves) == ("The takeback was declined", ("a2-b2",))


@pytest.mark.parametrize("is_allowed", [True, False])
def test_a_hidden_tab_shows_its_turn_and_notifies_only_on_request(world, is_allowed):
    host, guest = table(world)
    guest.page.hidden, guest.network.allows_notifications = True, is_allowed
    host.draw("a1-b1").wait(0.2)
    assert (guest.network.mark, guest.text("title")[:11]) == ((True, ""), "● Your turn")
    assert ("blocks notifications" in (guest.act("notify").page.alert or "")) != is_allowed
    assert guest.draw("a2-b2").wait(0.2).network.mark == (False, "")
    host.draw("a3-b3").wait(0.2)
    assert guest.network.mark == (True, "Your turn" if is_allowed else "")


def test_a_run_that_arrives_at_once_is_shown_box_by_box(world):
    world.has_direct_links = world.relay.takes_ephemeral = False
    host, guest = table(world)
    for line in ("a1-b1", "b1-c1", "a2-b2", "b2-c2", "a3-b3", "b3-c3", "a1-a2"):
        (host if host.game.my_turn else guest).draw(line).wait(1)
    for line in ("b1-b2", "c1-c2", "a2-a3"):
        guest.draw(line).wait(0.02)
    seen = [(len(host.wait(0.05).record.game.plies), host.game.my_turn) for _ in range(40)]
    assert list(dict.fromkeys(seen))[-3:] == [(8, False), (9, False), (10, True)]


def test_a_second_phrase_waits_its_turn(world):
    host, guest = table(world)
    guest.act("phrase", "hello").act("phrase", "luck")
    assert (host.text("#said"), host.wait(3).text("#said")) == ("Bo: “Hello”", "Bo: “Good luck”")


def test_one_who_resigns_and_goes_is_shown_as_both(world):
    host, guest = table(world)
    guest.act("resigned")
    assert host.caption(2) == "Resigned"
    guest.act("new").press("Leave")
    assert host.caption(2) == "Resigned · Left"


def test_a_watcher_does_not_hide_the_tally(world):
    host, guest = table(world)
    guest.act("resigned").act("rematch")
    host.act("rematch")
    Friend(world, INVITATION).wait(1)
    assert host.game.footnote.startswith("Games won") and host.game.footnote.endswith("Watching: a visitor")


def test_the_forms_start_and_looks_reach_the_room(world):
    host = Friend(world, "").start(mode="online", variant="swedish", boxes="2", ahead="2", animal="3").wait(1)
    guest = Friend(world, "")
    guest.page.forms["form"] |= {"animal": "5", "colour": "3"}
    assert "Green has a head start." in guest.follow(INVITATION).wait(1).text("#lobby-news")
    record = host.act("begin").record
    assert (record.scores, [seat[2:] for seat in record.seats]) == ((0, 2), [(3, 0), (5, 3)])


def test_by_correspondence_the_form_says_who_starts_and_a_guest_is_asked_for_a_name(world):
    host = Friend(world, "").start(mode="online", clock="days").wait(1)
    guest = Friend(world, BY_POST)
    asked = [
        [each.attributes["aria-label"] for each in tab.elements if each.tag == "input"]
        for tab in (host, guest)
    ]
    assert (host.game.my_turn, asked) == (True, [[], ["Your name"]])
    guest.act("rename", "Bo")
    assert host.record.name(1) == "Bo"
