"""Two strangers, with real sockets and cryptography on loopback. The logic is tested in tests/seeks."""

from playwright.sync_api import expect

from tests.browser.playing import PHONE, assert_accessible, assert_fits, button
from tests.browser.test_online import dist, finish, play, ports, relay  # noqa: F401

SEEK = "?mode=online&seek=1&size=2x2"
WATCH = 'window.RTCPeerConnection = function () { console.error("A direct link was asked for."); }'


def test_two_strangers_meet_play_through_a_reload_and_have_a_rematch(visit, relay):  # noqa: F811
    first, second = visit(SEEK, script=WATCH, **PHONE), visit("", script=WATCH)
    expect(first.get_by_role("status")).to_contain_text("Nobody else is waiting")
    assert_fits(first)
    assert_accessible(first)
    first.get_by_role("link", name="Play a bot").click()
    expect(first.locator("#warning")).to_contain_text("Looking for someone")
    second.get_by_role("radio", name="Online").check()
    second.locator("#form").get_by_label("Your name").fill("Ann Lee")
    second.locator("#form").get_by_label("Your name").blur()
    second.goto(second.url + SEEK)
    pages = [first, second]
    assert {page.wait_for_selector("html[data-seat]").get_attribute("data-seat") for page in pages} == {*"12"}
    play(pages, 2)
    second.reload()
    second.wait_for_selector("html[data-seat]")
    finish(pages)
    for page in pages:
        expect(page.locator("#seats")).not_to_contain_text("Ann")
        expect(page.get_by_role("textbox")).to_have_count(0)
        button(page, "Rematch").click()
    for page in pages:
        expect(page.locator("[data-line][data-by]")).to_have_count(0)
