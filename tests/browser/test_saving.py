"""Nothing is lost to a reload, a link, a second tab or a bad store."""

import json

import pytest
from playwright.sync_api import expect

from benchmarks.harness import NO_PAUSES
from tests.browser.playing import button, click, drawn, go_to, line, play_to_the_end, press, ready, setting
from tests.support import SAMPLES

BLOCKED = """for (const name of ["localStorage", "sessionStorage", "indexedDB"])
    Object.defineProperty(window, name, {
        configurable: true, get() { throw new DOMException("", "SecurityError"); } })"""
FULL = 'Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError"); }'
NO_MORE_TIMERS = "() => { window.setTimeout = () => 0; }"


def holding(items):
    return f"""if (origin !== "null" && !localStorage.length)
        for (const [key, text] of Object.entries({json.dumps(items)}))
        localStorage.setItem("dots-and-boxes:" + key, text)"""


def test_a_move_is_saved_though_the_page_closes_before_painting_it(visit):
    page = visit("?mode=local")
    page.evaluate(NO_MORE_TIMERS)
    click(page, "a1-b1")
    expect(line(page, "a1-b1")).to_have_attribute("data-by", "1")
    assert "a1-b1" not in page.evaluate("JSON.stringify(localStorage)")
    page.reload()
    assert drawn(ready(page)) == {"a1-b1": 1}


def test_two_tabs_on_one_game_keep_in_step(visit):
    one = visit("?mode=local", installs=True)
    click(one, "a1-b1")
    other = visit(context=one.context)
    click(other, "b1-c1")
    expect(line(one, "b1-c1")).to_have_attribute("data-by", "2")
    go_to(other, "Play")
    button(other, "Play").click()
    click(one, "c1-d1")
    one.reload()
    assert drawn(ready(one)) == {"a1-b1": 1, "b1-c1": 2, "c1-d1": 1}
    assert drawn(other) == {}


def test_version_1_of_each_stored_format_opens(visit):
    game, settings = (
        (SAMPLES / f"{name}-1.json").read_text(encoding="utf-8") for name in ("saved-game", "settings")
    )
    page = visit(script=holding({"home": "g", "game:g": game, "settings": settings}))
    assert drawn(page) == {"a1-b1": 2, "a1-a2": 3, "b1-b2": 1, "a2-b2": 2}
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(setting(page, "Mute")).to_have_attribute("aria-pressed", "true")
    as_steps = json.loads(settings)["form"] | {"seat2": "2", "bot": "10"}
    assert as_steps.pop("level") == "hard"
    assert json.loads(page.evaluate("dotsAndBoxes.fields('form')")).items() >= as_steps.items()


def test_what_cannot_be_read_is_set_aside(visit):
    page = visit(script=holding({"home": "g", "game:g": '{"version":1,"rec', "settings": "[oops"}))
    expect(page.get_by_role("alert")).to_contain_text("set aside")
    setting(page, "Mute").click()
    button(page, "Play").click()
    click(page, "a1-b1")
    assert {'{"version":1,"rec', "[oops"} <= set(page.evaluate("Object.values(localStorage)"))


@pytest.mark.parametrize("script", [BLOCKED, FULL], ids=["blocked", "full"])
def test_the_game_plays_without_storage(visit, script):
    page = visit("?mode=single&size=2x2", script=f"{script};{NO_PAUSES}")
    expect(page.locator("#warning")).to_contain_text("Not saved")
    click(page, "a1-b1")
    go_to(page, "Play")
    page.get_by_role("button", name="Continue").click()
    play_to_the_end(page)


def test_a_reload_keeps_the_builders_question(visit):
    page = visit("?mode=analysis&size=2x2&moves=a1-b1,a1-a2,b1-b2")
    page.get_by_label("Comment on this position").focus()
    page.keyboard.insert_text("ж" * 4_490)
    expect(page.locator("#move-list")).to_contain_text("ж" * 4_490)
    page.get_by_label("Comment on this position").fill("First")
    press(page, "Embed as a puzzle")
    expect(page.get_by_label("Your question")).to_have_value("First")
    page.get_by_label("Your question").fill("Edited")
    page.reload()
    expect(page.get_by_label("Your question")).to_have_value("Edited")


def test_a_reload_in_a_game_of_the_ladder_leaves_the_form_alone(visit):
    page = visit("?new=1")
    form = page.evaluate("dotsAndBoxes.fields('form')")
    page.goto(page.url.replace("new=1", "mode=single&bot=4&size=3x3"))
    click(ready(page), "a1-b1")
    page.reload()
    ready(page)
    assert page.evaluate("dotsAndBoxes.fields('form')") == form
