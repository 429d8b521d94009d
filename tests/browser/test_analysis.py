"""Review by keyboard, the editor by touch, and records out of the page and into it."""

from playwright.sync_api import expect

from benchmarks.harness import NO_PAUSES
from game import read_record
from tests.browser.playing import (
    PHONE,
    assert_accessible,
    assert_fits,
    button,
    by_keys,
    drawn,
    go_to,
    line,
    my_turn,
    play_to_the_end,
    press,
    tap,
)
from tests.support import SAMPLES

TWO_CHAINS = "a1-b1,b1-c1,c1-d1,a2-b2,b2-c2,c2-d2,a4-b4,b4-c4,c4-d4,d3-d4,d2-d3,b3-c3,a3-b3,a1-a2"


def by_tab(page, name):
    target = button(page, name)
    expect(target).to_be_enabled()
    while not target.evaluate("button => button === document.activeElement"):
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")


def draw_by_keys(page, name):
    while not page.evaluate("document.activeElement.dataset.line"):
        page.keyboard.press("Shift+Tab")
    by_keys(page, name)


def test_lose_find_the_losing_move_study_it_and_try_it_again_by_keyboard(visit):
    page = visit(f"?mode=single&level=hard&size=3x3&setup={TWO_CHAINS}", script=NO_PAUSES, **PHONE)
    for name in ("b1-b2", "c1-c2", "d1-d2"):
        tap(page, name)
    play_to_the_end(page, tap)
    by_tab(page, "Review")
    expect(page.locator("#footnote")).to_contain_text("Proven: you lost the game with c1-c2. d1-d2 wins.")
    expect(page.locator('[data-line="d1-d2"][data-proven]')).to_have_attribute("data-value", "5")
    assert_fits(page, "#board .sheet", "#tools")
    assert_accessible(page)
    page.set_viewport_size({"width": 800, "height": 600})
    # By its box, since a font's glyphs may reach a pixel past their line.
    reach = """(text) => {
      text.style.width = "9em";
      const words = new Range();
      words.selectNodeContents(text);
      return [words.getBoundingClientRect().bottom, text.nextElementSibling.getBoundingClientRect().top];
    }"""
    bottom, next_top = page.locator("#summary").evaluate(reach)
    assert bottom < next_top
    page.keyboard.press("ArrowRight")
    expect(page.locator("#footnote")).to_contain_text("Proven: Lion wins by 3")
    page.keyboard.press("ArrowLeft")
    draw_by_keys(page, "d1-d2")
    page.get_by_label("Comment on this position").press_sequentially("Keep <b> control ")
    page.reload()
    expect(page.locator("#move-list")).to_contain_text("(d1-d2Keep <b> control)")
    by_tab(page, "Mistake")
    by_tab(page, "More")
    by_tab(page, "Try again from here")
    expect(page.get_by_role("status")).to_have_text("Your turn again")
    assert len(drawn(page)) == 15


def test_set_up_a_position_share_it_and_import_a_file(visit, tmp_path):
    page = visit("?view=editor&size=4x2&setup=a1-b1,c1-c2", color_scheme="dark", **PHONE)
    my_turn(page)
    for name in ("c1-c2", "d1-d2"):
        tap(page, name)
    expect(line(page, "d1-d2")).to_have_attribute("data-by", "0")
    button(page, "Clear").tap()
    button(page, "Undo").tap()
    page.get_by_label("To move").select_option("1")
    assert_accessible(page)
    button(page, "Analyse").tap()
    expect(page.get_by_role("status")).to_have_text("Orange to move")
    press(page, "Share")
    assert (
        page.get_by_label("Link", exact=True).input_value().endswith("first=2&setup=a1-b1,d1-d2&scores=0-0")
    )
    assert_accessible(page)
    page.get_by_text("The record, as text").tap()
    saved = {}
    for name in ("Save record", "Save picture"):
        with page.expect_download() as download:
            button(page, name).tap()
        saved[name] = download.value.path().read_bytes()
    assert read_record(saved["Save record"]).game.start.lines == ("a1-b1", "d1-d2")
    assert saved["Save picture"].startswith(b"\x89PNG")

    button(page, "Close").tap()
    go_to(page, "My games")
    page.get_by_role("link", name="Import a record").tap()
    file = tmp_path / "game.txt"
    file.write_bytes(bytes(5_000_000))
    page.get_by_label("Choose a file").set_input_files(file)
    expect(page.get_by_role("alert")).to_contain_text("too long")
    for encoding in ("utf-16", "cp1252"):
        file.write_text((SAMPLES / "record-1.txt").read_text(encoding="utf-8"), encoding=encoding)
        page.get_by_label("Choose a file").set_input_files(file)
        expect(page.locator("#game")).to_be_visible()
        assert (len(drawn(page)), page.locator("#seats .name").first.inner_text()) == (5, 'Zoë "Z"')
        page.go_back()
