"""Whole games, and what a tap, a key and each button do."""

import pytest
from playwright.sync_api import expect

from benchmarks.harness import NO_PAUSES
from game import Game
from game.rules.board import DEFAULT_SIZES
from tests.browser.playing import (
    BLUE,
    PHONE,
    assert_accessible,
    assert_fits,
    button,
    by_keys,
    centre,
    click,
    drawn,
    go_to,
    line,
    my_turn,
    play_to_the_end,
    ready,
    setting,
    tap,
)


def test_one_click_starts_a_game_that_ends_in_a_rematch(visit):
    page = visit(script=NO_PAUSES, installs=True, **PHONE)
    button(page, "Play").tap()
    play_to_the_end(page, tap)
    owners = page.eval_on_selector_all("[data-box]", "all => all.map(box => box.dataset.owner)")
    assert len(owners) == 16
    assert page.locator(".score:visible").all_inner_texts() == [str(owners.count(seat)) for seat in "12"]
    button(page, "Rematch").click()
    my_turn(page)
    assert list(drawn(page).values()) == [2]
    expect(page.locator("#footnote")).to_contain_text("Games won")


def test_back_forward_and_reload_go_between_the_form_the_guide_a_game_and_a_puzzle(visit):
    page = visit("?theme=dark", installs=True)
    page.get_by_role("radio", name="Local").check()
    button(page, "Play").click()
    click(page, "a1-b1")
    page.go_back()
    page.reload()
    expect(ready(page).get_by_role("button", name="Continue")).to_be_visible()
    page.go_forward()
    expect(line(ready(page), "a1-b1")).to_have_attribute("data-by", "1")
    page.get_by_role("link", name="How to play").click()
    expect(page.get_by_role("dialog").get_by_role("heading", name="Avoid third sides")).to_be_visible()
    button(page, "Close").click()
    go_to(page, "Learn")
    page.get_by_role("link", name="Puzzle of the day").click()
    my_turn(page)
    assert page.url.endswith("?puzzle=daily&theme=dark")
    for _ in range(2):
        page.go_back()
    expect(page.locator("[data-by]")).to_have_count(1)


def test_a_whole_game_by_keyboard_is_announced(visit):
    page = visit("?size=2x3", script=NO_PAUSES)
    while page.evaluate("document.activeElement.id") != "start":
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    play_to_the_end(page, by_keys)
    expect(page.get_by_role("log").locator("p")).to_have_count(17)
    said = page.get_by_role("log").locator("p").all_text_contents()
    assert said[0] == "You drew a1 to b1."
    assert "took" in said[-1]


def test_a_tap_7_px_off_draws_every_line_of_6x6_on_a_small_phone(visit):
    page = visit("?mode=local&size=6x6", **PHONE)
    for number, name in enumerate(Game("6x6").legal_moves):
        (x, y), off = centre(page, name), 7 if number % 2 else -7
        page.touchscreen.tap(*((x + off, y) if name[0] == name[3] else (x, y + off)))
        assert name in drawn(page)


def test_stray_taps_and_a_swipe_draw_nothing(visit):
    page = visit("?mode=local&size=3x3&moves=a1-b1", size=(700, 500), has_touch=True)
    tap(page, "a1-b1")
    x, y = centre(page, "a2-a3")
    page.touchscreen.tap(max(x - 60, 1), y)
    x, y = centre(page, "b2-c2")
    touch = page.context.new_cdp_session(page)
    touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
    expect(line(page, "b2-c2")).to_have_attribute("data-aimed", "2")
    for step in range(1, 10):
        touch.send(
            "Input.dispatchTouchEvent", {"type": "touchMove", "touchPoints": [{"x": x, "y": y - 12 * step}]}
        )
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(line(page, "b2-c2")).not_to_have_attribute("data-aimed", "2")
    assert drawn(page) == {"a1-b1": 1}


def test_hovering_previews_and_release_draws(visit):
    page = visit("?mode=local")
    page.mouse.move(*centre(page, "b2-c2"))
    expect(line(page, "b2-c2")).to_have_css("fill", BLUE)
    page.mouse.down()
    assert drawn(page) == {}
    page.mouse.up()
    assert drawn(page) == {"b2-c2": 1}


def test_a_tap_is_shown_before_python_plays_it_and_is_never_lost(visit):
    page = visit("?mode=local&size=3x3&moves=a1-b1,a1-a2,b1-b2", **PHONE)
    spots = [centre(page, name) for name in ("a2-b2", "c3-d3")]
    page.evaluate("() => { requestAnimationFrame = setTimeout = () => {} }")
    page.touchscreen.tap(*spots[0])
    assert drawn(page)["a2-b2"] == 2
    assert page.get_by_role("log").inner_text() == ""
    page.touchscreen.tap(*spots[1])
    shown = drawn(page)
    assert shown["a2-b2"] == shown["c3-d3"] == 2
    page.reload()
    assert drawn(ready(page)) == shown


def test_focus_is_kept_when_the_last_tap_takes_its_button_away(visit):
    moves = "a1-b1,b1-c1,a2-b2,b2-c2,a3-b3,b3-c3,a1-a2,a2-a3,b1-b2,b2-b3,c1-c2"
    page = visit(f"?size=2x2&moves={moves}", **PHONE)
    button(page, "Hint").focus()
    tap(page, "c2-c3")
    expect(button(page, "Rematch")).to_be_visible()
    expect(page.locator("#game :focus")).to_have_count(1)


def test_a_dead_worker_is_restarted(visit):
    visit.errors_expected = True
    page = visit("?mode=single")
    click(page, "a1-b1")
    my_turn(page)
    [worker] = page.workers
    with page.expect_worker():
        worker.evaluate("void setTimeout(() => { onmessage = null; throw new Error() })")
        click(page, next(name for name in ("e4-e5", "a4-a5") if name not in drawn(page)))
    my_turn(page)
    assert len(drawn(page)) >= 4


def test_the_size_follows_the_table_until_one_is_picked(visit):
    page = visit(wait=False)
    page.get_by_text("More options").click()
    for players in (3, 4, 2):
        page.get_by_role("radio", name=str(players), exact=True).check()
        expect(page.locator("[name=size]:checked")).to_have_value(DEFAULT_SIZES[players])
    page.get_by_role("radio", name="4×4").click()
    page.get_by_role("radio", name="4", exact=True).check()
    expect(page.locator("[name=size]:checked")).to_have_value("4x4")


def test_odd_names_stay_text_and_the_game_fits_every_screen(visit):
    names = ["<img src=x onerror=alert(1)>", "محمد بن عبد الله الطويل", "👩‍👩‍👧‍👦🦊", "W" * 40]
    page = visit(**PHONE)
    assert_fits(page, "#start")
    page.get_by_role("radio", name="Local").check()
    page.get_by_text("More options").click()
    page.get_by_role("radio", name="4", exact=True).check()
    for seat, name in enumerate(names, 1):
        page.get_by_label(f"Name of player {seat}").fill(name)
    button(page, "Play").click()
    click(page, "a1-b1", "a1-a2", "b1-b2", "a2-b2")
    assert page.locator("#seats .name").all_text_contents() == names
    assert page.locator("#game img").count() == 0
    for width, height in [
        (320, 568),
        (568, 320),
        (390, 844),
        (844, 390),
        (768, 1024),
        (700, 600),
        (1920, 1080),
    ]:
        page.set_viewport_size({"width": width, "height": height})
        assert_fits(page, "#seats", "#status", "#board .sheet", "#tools")
        assert page.locator("#board .sheet").bounding_box()["width"] > 0.7 * min(width, height)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing(visit, scheme):
    page = visit("?size=2x2&players=4", color_scheme=scheme)
    assert_accessible(page)
    page.get_by_role("radio", name="Local").check()
    assert_accessible(page)
    button(page, "Play").click()
    click(page, "a1-b1", "a1-a2", "b1-b2", "a2-b2")
    assert_accessible(page)
    play_to_the_end(page)
    assert_accessible(page)


def test_mute_silences_and_is_remembered(visit):
    count = """{ const make = AudioContext.prototype.createOscillator; window.tones = 0;
        AudioContext.prototype.createOscillator = function () { tones++; return make.call(this); }; }"""
    page = visit("?mode=local", script=count)
    click(page, "a1-b1")
    page.wait_for_function("tones === 1")
    setting(page, "Mute").click()
    page.reload()
    expect(setting(page, "Mute")).to_have_attribute("aria-pressed", "true")
    click(page, "c1-d1")
    expect(page.get_by_role("log")).to_contain_text("c1 to d1")  # written in the same task as a tone would be
    assert page.evaluate("tones") == 0
