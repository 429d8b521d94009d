"""A returning player's home, the ladder, My games and a backup."""

import json

from playwright.sync_api import expect

from tests.browser.playing import (
    PHONE,
    assert_accessible,
    assert_fits,
    button,
    centre,
    drawn,
    go_to,
    my_turn,
    ready,
    setting,
)
from tests.browser.test_saving import holding
from tests.support import SAMPLES

ITEMS = json.loads((SAMPLES / "backup-1.json").read_bytes())["items"]
SHIFTS = """() => {
  const observer = new PerformanceObserver(() => {});
  observer.observe({ type: "layout-shift", buffered: true });
  return observer.takeRecords().map((shift) => shift.value);
}"""


def link(page, name):
    return page.get_by_role("link", name=name).first


def test_a_returning_player_finds_everything_in_place_and_takes_it_to_another_device(visit):
    page = visit(script=holding(ITEMS), size=(320, 568))
    expect(page.get_by_role("button", name="Continue")).to_have_count(2)
    assert page.evaluate(SHIFTS) == []
    expect(page.locator("[name=players][value='3']")).to_be_checked()
    expect(page.locator("#options > summary")).to_contain_text("Starts: Green")
    assert_accessible(page)
    page.get_by_role("radio", name="Singleplayer").check()
    expect(page.locator("#options > summary")).to_contain_text("Players: 3")
    page.get_by_text("Your opponent", exact=True).click()
    link(page, "The ladder").click()
    expect(page.get_by_text("Up next")).to_be_visible()
    assert_accessible(page)
    go_to(page, "My games")
    button(page, "Delete").first.press("Enter")
    expect(button(page, "Deleted. Undo")).to_be_focused()
    assert_accessible(page)
    page.keyboard.press("Enter")
    link(page, "Backup").click()
    with page.expect_download() as download:
        button(page, "Save a backup").click()

    page.evaluate("localStorage.clear()")
    setting(page, "Dark theme").click()
    page.get_by_label("Choose a file").set_input_files(download.value.path())
    expect(page.get_by_role("status")).to_contain_text("It brought 2 games")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    assert_accessible(page)
    page.add_style_tag(content="html { font-size: 200% }")
    for name in ("My games", "Learn", "Play"):
        go_to(page, name)
        assert_fits(page)
    page.get_by_role("radio", name="Singleplayer").check()
    button(page, "Play").click()
    my_turn(page)
    expect(page.locator("#seats .face svg").first).to_be_visible()
    assert_fits(page)


def test_a_double_tap_acts_once(visit):
    page = ready(visit("?size=6x6", **PHONE | {"size": (320, 760)}))
    page.get_by_role("radio", name="Local").check()
    touch = page.context.new_cdp_session(page)

    def taps(*points, start):
        """Each has a time of its own, so a slow machine changes nothing."""
        for number, (x, y) in enumerate(points):
            for kind, touches in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
                event = {"type": kind, "touchPoints": touches, "timestamp": start + 0.15 * number}
                touch.send("Input.dispatchTouchEvent", event)
            my_turn(page)

    now, box = page.evaluate("Date.now() / 1000"), page.locator("#preview").bounding_box()
    taps(*[(box["x"] + box["width"] / 2 + 5, box["y"] + box["height"] - 20)] * 2, start=now)
    assert drawn(page) == {}
    x, y = centre(page, "c4-d4")
    taps((x + 4, y + 13), (x + 5, y + 13), start=now + 1)
    assert len(drawn(page)) == 1
    taps(*(centre(page, name) for name in ("a1-a2", "b1-b2", "b2-c2")), start=now + 2)
    assert len(drawn(page)) == 4


def test_home_shows_whom_play_will_pit_you_against_and_remembers_the_choices(visit):
    page = visit(**PHONE)
    opponent = page.locator("#opponent > summary")
    expect(opponent).to_contain_text("Chick")
    opponent.tap()
    page.get_by_role("radio", name="Rabbit Medium").check()
    button(page, "Your animal and colour").tap()
    page.get_by_role("dialog").get_by_role("radio", name="Fox").check()
    page.get_by_role("dialog").get_by_role("radio", name="Green").check()
    assert_accessible(page)
    button(page, "OK").tap()
    page.get_by_text("More options").tap()
    page.locator("#form [name=variant]").select_option("icelandic")
    page.locator("#form [name=boxes]").select_option("2")
    page.reload()
    expect(opponent).to_contain_text("Rabbit")
    button(ready(page), "Play").tap()
    expect(page.locator("#seats > .seat2")).to_contain_text("Rabbit")
    expect(page.locator('[data-box][data-owner="1"] use')).to_have_count(2)
    expect(page.locator('[data-box="a1"] use')).to_have_attribute("href", "#face-8")
    assert len(drawn(page)) == 12
    go_to(page, "Play")
    page.get_by_text("More options").tap()
    button(page, "Reset the options").tap()
    expect(page.locator("#form [name=variant]")).to_have_value("")


def test_nothing_moves_under_the_pointer_when_a_warning_goes(visit):
    page = visit("?new=1", size=(390, 760))
    page.get_by_role("radio", name="Online").check()
    code = page.get_by_label("Room code")
    for typed in ("ABC", "ABCD"):
        code.fill(typed)
        button(page, "Join").click(delay=100)
        expect(page.get_by_role("alert")).to_contain_text(typed)
