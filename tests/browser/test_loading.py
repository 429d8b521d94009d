"""Loading shows its progress, keeps early choices, and explains every failure."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import BLUE, PHONE, button, click, drawn, line, my_turn, ready
from tests.support import ROOT


@pytest.mark.parametrize(
    ("file", "fault", "cause"),
    [
        (".wasm", "missing", "error 404"),
        (".wasm", "cut", "failed"),
        ("python_stdlib", "short", "cut short"),
        ("pyscript-", "missing", "failed"),
        ("interpreter", "cut", "failed"),
        ("python_stdlib", "garbled", "could not start"),
        (".wasm", "garbled", "could not start"),
    ],
)
def test_a_bad_download_is_explained_and_a_retry_mends_it(visit, host, file, fault, cause):
    visit.errors_expected = True
    host.faults[file] = fault
    page = visit("?mode=local", wait=False)
    expect(page.get_by_role("alert")).to_contain_text(cause)
    host.faults.clear()
    button(page, "Try again").click()
    click(page, "a1-b1")


@pytest.mark.parametrize("file", [".wasm", "pyscript-"])
def test_a_stall_is_explained_within_30_seconds(visit, host, file):
    visit.errors_expected = True
    host.faults[file] = "held"
    context = visit.context()
    context.clock.install()
    page = visit(context=context, wait=False)
    page.wait_for_function(f"document.querySelector('progress').value >= {0.5 if file == '.wasm' else 0.9}")
    context.clock.pause_at(page.evaluate("Date.now()") / 1000 + 29)  # and no later timer can fire
    expect(page.get_by_role("alert")).to_contain_text("stalled")
    expect(button(page, "Try again")).to_be_visible()


def test_choices_and_a_first_tap_made_early_are_played(visit, host):
    host.faults[".wasm"] = "held"
    page = visit(wait=False)
    page.wait_for_function("document.querySelector('progress').value > 0.4")
    page.get_by_text("More options").click()
    page.get_by_role("radio", name="5×5").check()
    button(page, "Play").click()
    line(page, "e5-f5").click()
    expect(line(page, "e5-f5")).to_have_css("fill", BLUE)
    assert page.locator("html[data-ready]").count() == 0
    host.release.set()
    my_turn(ready(page))
    assert drawn(page)["e5-f5"] == 1
    assert len(drawn(page)) == 2


def test_a_saved_game_is_on_show_before_python_and_takes_a_tap(visit, host):
    first = visit("?mode=local&size=3x2&moves=a1-b1,a1-a2,b1-b2,a2-b2")
    click(first, "d2-d3")
    seats, lines = first.locator("#seats").inner_text(), drawn(first)
    first.goto("about:blank")
    host.faults["python_stdlib"] = "held"
    page = visit(context=first.context, wait=False)
    expect(page.locator("[data-box][data-owner]")).to_have_count(1)
    assert (page.locator("#seats").inner_text(), drawn(page)) == (seats, lines)
    line(page, "c1-d1").click()
    assert page.locator("html[data-ready]").count() == 0
    host.release.set()
    assert drawn(ready(page)) == lines | {"c1-d1": 1}

    # The game has gone on in a tab that is still open, so the picture is out of date.
    page.wait_for_function("Object.values(localStorage).some((text) => /^{.*c1-d1/.test(text))")
    host.release.clear()
    later = visit(context=first.context, wait=False)
    expect(later.locator("#waiting")).to_be_visible()
    assert drawn(later) == {}


def test_clicks_on_a_page_that_has_half_come_are_kept(visit, host):
    host.faults["/where/"], host.split_at = "held", b"<footer"
    page = visit.context().new_page()
    page.goto(host.url, wait_until="commit")
    page.get_by_role("radio", name="Local").click()
    button(page, "Play").click()
    assert page.evaluate("document.readyState") == "loading"
    host.faults.clear()
    host.release.set()
    my_turn(ready(page))
    expect(page.locator("#game")).not_to_contain_text("bot", use_inner_text=True)
    assert page.url.startswith(f"{host.url}?game=")


@pytest.mark.parametrize("split_at", [b"<main", b"<form", b'<div class="go"', b"</form", b"<footer"])
def test_nothing_shifts_wherever_the_page_pauses_on_its_way(visit, host, split_at):
    host.faults["/where/"], host.split_at = "held", split_at
    page = visit.context((390, 760)).new_page()
    page.goto(host.url, wait_until="commit")
    page.wait_for_function("performance.getEntriesByName('first-contentful-paint').length")
    host.faults.clear()
    host.release.set()
    shifts = """() => {
      const observer = new PerformanceObserver(() => {});
      observer.observe({ type: "layout-shift", buffered: true });
      return observer.takeRecords().map((shift) => shift.value);
    }"""
    assert ready(page).evaluate(shifts) == []


@pytest.mark.parametrize("size", [(290, 560), (390, 760), (740, 360), (1280, 800)])
def test_the_first_frame_has_the_form_where_it_stays(visit, size):
    unpainted = "window.PerformanceObserver = class { observe() {} }"
    context = visit.context(size, script=unpainted)
    context.clock.install()
    context.clock.pause_at(2**32)
    page = visit(context=context, wait=False)
    places = "[...document.querySelectorAll('#modes label, summary, nav > a, #start, h1, #help')]"
    places += ".map((each) => each.getBoundingClientRect().toJSON()).filter((box) => box.width)"
    first = page.evaluate(places)
    assert page.locator("select").count() == 0
    context.clock.resume()
    assert len(first) > 10
    assert ready(page).evaluate(places) == first


def test_a_reader_of_the_guide_comes_back_to_the_same_place(visit):
    page = visit(**PHONE)
    page.get_by_role("heading", name="Avoid third sides").scroll_into_view_if_needed()
    invitation = page.get_by_role("link", name="Embed this game on your own page")
    invitation.click()
    page.wait_for_url("**/embed/")
    for come_back in (page.go_back, page.reload):
        come_back()
        ready(page).wait_for_selector("html:not([data-whole])", state="attached")
        expect(invitation).to_be_in_viewport()


def test_a_bot_that_cannot_be_fetched_is_explained_and_the_game_goes_on(visit, host):
    visit.errors_expected = True
    host.faults["bots-"] = "missing"
    page = visit("?mode=single")
    click(page, "a1-b1")
    expect(page.get_by_role("alert")).to_contain_text("download failed")
    host.faults.clear()
    button(page, "Try again").click()
    my_turn(page)
    assert len(drawn(page)) == 2


def test_no_webassembly(visit):
    page = visit(wait=False, script="delete window.WebAssembly")
    expect(page.get_by_role("alert")).to_contain_text("needs WebAssembly")


def test_scripts_turned_off(visit):
    page = visit(wait=False, java_script_enabled=False)
    assert "Allow scripts" in page.locator("body").inner_text()
    expect(page.get_by_role("heading", name="Avoid third sides")).to_be_visible()


def test_opened_from_disk(visit, dist):
    expect(visit((ROOT / "index.html").as_uri(), wait=False).get_by_role("alert")).to_contain_text(
        "make serve"
    )
    expect(visit((dist / "index.html").as_uri(), wait=False).get_by_role("alert")).to_contain_text(
        "web server"
    )
