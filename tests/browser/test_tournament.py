"""Real sockets, WebRTC and cryptography, all on loopback. The logic is tested in tests/tournament."""

import pytest
from playwright.sync_api import expect

from benchmarks.harness import free_port, relay_at
from benchmarks.tournament import check_results, move_if_due, saved
from game.build.options import Options
from game.build.site import build
from tests.browser.conftest import Visitors
from tests.browser.hosting import Host
from tests.browser.playing import PHONE, assert_accessible, assert_fits, button
from tests.browser.test_online import TURN_ONLY, arrive

PORT = free_port()


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    build(folder := tmp_path_factory.mktemp("tournament"), Options(relays=[f"ws://127.0.0.1:{PORT}"], ice=[]))
    return folder


def test_an_arena_with_a_direct_and_a_relayed_player_outlasts_a_reload_of_the_organiser(visit):
    with relay_at(PORT):
        organiser = arrive(visit, "?mode=tournament&size=2x2&clock=3+2")
        invitation = organiser.get_by_role("textbox", name="Invitation link").input_value()
        players = [arrive(visit, invitation, **PHONE), arrive(visit, invitation, script=TURN_ONLY)]
        for page, name in zip(players, ("Ann", "<b>Bo"), strict=True):
            page.get_by_role("textbox", name="Your name").fill(name)
            button(page, "Join").click()
        rows = organiser.get_by_role("table", name="Standings").get_by_role("row")
        expect(rows).to_have_count(2)
        button(organiser, "Start tournament").click()
        for page in players:
            page.wait_for_selector("html[data-seat]")
        assert_accessible(organiser)
        organiser.reload()
        expect(rows).to_have_count(2)
        for _ in range(2000):
            if organiser.locator(".standings td:last-child", has_not_text="0").count():
                break
            for page in players:
                move_if_due(page)
            organiser.wait_for_timeout(30)
        button(organiser, "End tournament").click()
        button(organiser, "OK").click()
        for page in players:
            expect(page.get_by_role("status")).to_have_text("The tournament is over.")
        assert_fits(players[0], ".podium")
        assert check_results(organiser) == 1


def test_on_paper_works_offline_in_a_site_without_online(browser, tmp_path):
    build(tmp_path, Options(online=False))
    with Host(tmp_path) as host:
        visit = Visitors(browser, host)
        page = visit(installs=True, script="window.print = () => (window.hasPrinted = true)", **PHONE)
        page.wait_for_function("navigator.serviceWorker.controller")
        page.context.set_offline(True)
    page.goto(host.url + "?view=tournament")
    page.get_by_role("link", name="On paper").wait_for()
    expect(page.get_by_role("link", name="Online")).to_have_count(0)
    page.get_by_role("link", name="On paper").click()
    page.get_by_role("textbox").fill("1. Ann\n2. Bo")
    button(page, "Add players").click()
    expect(page.get_by_role("textbox")).to_have_value("")
    button(page, "Start tournament").click()
    button(page, "Print").click()
    button(page, "Draw").click()
    assert_accessible(page)
    assert_fits(page, ".pairings")
    button(page, "Show the podium").click()
    assert page.evaluate("hasPrinted") and '1,"Bo",0.5' in saved(page, "Save results")
    page.context.close()
    assert visit.errors == visit.outside == []
