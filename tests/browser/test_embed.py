"""The game inside somebody else's page."""

import gzip
import html
import json
import re

import pytest
from playwright.sync_api import expect

from benchmarks.harness import NO_PAUSES
from game.build.options import Options
from game.build.site import build
from game.coach.course import LESSONS
from game.coach.puzzles import puzzle_of_the_day, puzzles
from tests.app.fakes import Tab
from tests.app.test_coaching import LINES
from tests.app.test_studies import STUDY
from tests.browser.conftest import Visitors, launch
from tests.browser.framing import blog, frame, games, start
from tests.browser.playing import (
    assert_accessible,
    assert_fits,
    button,
    click,
    drawn,
    go_to,
    line,
    my_turn,
    play_to_the_end,
    press,
)
from tests.support import SAMPLES

SANDBOX, CLIPBOARD = 'sandbox="allow-scripts"', ["clipboard-read", "clipboard-write"]
CLIPPED = """(menus) => menus.filter((menu) => {
    const given = menu.offsetWidth;
    menu.style.width = "max-content";
    return menu.offsetWidth > given;
}).map((menu) => menu.name)"""
OVERFLOW = (
    "[document.documentElement.scrollWidth - innerWidth, document.documentElement.scrollHeight - innerHeight]"
)


def test_until_play_it_is_small_and_still(visit, host, dist):
    page = blog(visit, frame(host))
    [game] = games(page)
    expect(game.locator("[data-line]")).to_have_count(40)
    page.mouse.move(300, 300)
    # The browser drops a turn of the wheel that comes before it has composited a new frame's process.
    for _ in range(300):
        page.mouse.wheel(0, 20)
        if page.evaluate("new Promise((done) => requestAnimationFrame(() => done(scrollY)))"):
            break
    assert page.evaluate("scrollY") > 0
    assert game.evaluate("scrollY") == 0
    assert set(host.requests) == {"/blog", "/some/where/"}
    assert len(gzip.compress((dist / "index.html").read_bytes())) < 60_000
    assert page.evaluate("document.activeElement.tagName") == "INPUT"
    assert page.context.cookies() == []


def covers(game, lines):
    expect(game.locator("[data-by]")).to_have_count(len(lines))
    assert set(drawn(game)) == set(lines)


def test_before_play_it_shows_its_position_and_a_sandbox_names_a_missing_header(visit, host):
    now, lines = 1_800_000_000, LINES.split(",")
    expected = {
        "size=7x2&setup=H1–h2&moves=b1-a1": ["a1-b1", "h1-h2"],
        "puzzle=300": puzzles()[299].position.lines,
        "puzzle=daily": puzzles()[puzzle_of_the_day(now // 86_400) - 1].position.lines,
        "lesson=18&step=2": LESSONS[18][1].position.lines,
        STUDY[1:]: lines[:-1],
        # What earlier releases stored for the sixth and seventh frames of a page:
        "mode=local": ["a1-b1", "a1-a2", "b1-b2", "a2-b2"],
        "lesson=1": LESSONS[3][1].position.lines,
    }
    stored = {
        "dots-and-boxes-embed:5-95md8p:home": "g",
        "dots-and-boxes-embed:5-95md8p:game:g": (SAMPLES / "saved-game-1.json").read_text("utf-8"),
        "dots-and-boxes-embed:6-svliuc:place": (SAMPLES / "place-1.json").read_text("utf-8"),
    }
    script = f"Date.now = () => {now}_000; Object.assign(localStorage, {json.dumps(stored)})"
    page = blog(visit, "".join(frame(host, query) for query in expected), same_site=True, script=script)
    for game, lines in zip(games(page), expected.values(), strict=True):
        covers(game, lines)
    assert not [path for path in host.requests if re.search("pyodide|python|core", path)]

    host.sends_cors, visit.errors_expected = False, True
    [game] = games(blog(visit, frame(host, "puzzle=7", SANDBOX)))
    button(game, "Play").click()
    expect(game.get_by_role("alert")).to_contain_text("does not send the header Access-Control-Allow-Origin")
    expect(game.get_by_label("The full page’s address")).to_have_value(f"{host.url}?puzzle=7")
    expect(game.locator("#board")).to_be_hidden()


def test_a_finished_game_outlasts_a_reload_and_goes_along_to_the_full_page(visit, host):
    page = blog(visit, frame(host, "mode=single&size=2x2&level=hard&snippet=a"), script=NO_PAUSES)
    game = start(games(page)[0])
    play_to_the_end(game)
    lines, tally = drawn(game), game.locator("#seats").inner_text()
    expect(game.locator("#full-page")).to_have_attribute("href", re.compile(r"(\w\d-\w\d.*){12}"))
    page.reload()
    covers(game := games(page)[0], lines)
    with page.context.expect_page() as opened:
        game.get_by_role("link", name="Open the full page").click()
    expect(button(opened.value, "Rematch")).to_be_visible()
    assert (drawn(opened.value), opened.value.locator("#seats").inner_text()) == (lines, tally)
    assert "saves" not in opened.value.url


def test_a_sandbox_plays_without_storage_and_offers_the_full_page_for_online(visit, host):
    no_copying = "document.execCommand = () => false"
    page = blog(
        visit, frame(host, "mode=online&size=2x2&level=hard", SANDBOX), script=f"{NO_PAUSES};{no_copying}"
    )
    entries = page.evaluate("history.length")
    game = start(games(page)[0])
    expect(game.get_by_role("alert")).to_contain_text("cannot work in this frame")
    expect(game.get_by_label("The full page’s address")).to_have_value(f"{host.url}?mode=online")
    game.evaluate("void (navigator.clipboard.writeText = () => Promise.reject())")
    button(game, "Copy").click()
    expect(game.get_by_role("button", name="copy it yourself")).to_be_visible()
    button(game, "OK").click()
    game.get_by_role("radio", name="Singleplayer").check()
    button(game, "Play").click()
    expect(game.locator("#warning")).to_contain_text("Not saved")
    play_to_the_end(game)
    assert page.evaluate("history.length") == entries


@pytest.mark.parametrize("same_site", [True, False])
def test_each_embed_keeps_its_own_game(playwright, host, same_site):
    # Any such flag of ours replaces Playwright's, which turns partitioned storage off.
    with launch(playwright, "--disable-features=Translate", whole=not same_site) as browser:
        visit = Visitors(browser, host)
        host.pages["/own"] = '<link rel="icon" href="data:,">'
        own = visit(f"http://127.0.0.1:{host.server.server_port}/own", wait=False, installs=True)
        own.evaluate("localStorage['dots-and-boxes:home'] = 'mine'")
        old, new, other = (frame(host, f"mode=local{id}") for id in ("", "&snippet=a", "&snippet=b"))
        page = blog(visit, old * 2 + new, same_site, context=own.context)
        for game, name in zip(games(page)[1:], ("a1-b1", "c1-d1"), strict=True):
            click(start(game), name)
        page.goto("about:blank")
        page = blog(visit, new + old + other + old, same_site, context=own.context)
        for game, lines in zip(games(page), (["c1-d1"], ["a1-b1"], [], []), strict=True):
            covers(game, lines)
            assert game.evaluate("dotsAndBoxes.store.names().length > 0") == bool(lines)
        if not same_site:
            assert drawn(start(games(page)[0])) == {"c1-d1": 1}
        kept = own.evaluate("Object.entries(localStorage).filter(([key]) => !key.includes('-embed:'))")
        assert kept == [["dots-and-boxes:home", "mine"]]
        assert visit.errors == visit.outside == []


def test_it_fits_every_column(visit, host):
    page = blog(visit, frame(host, "mode=local&players=4&size=6x6"))
    entries = page.evaluate("history.length")
    game = start(games(page)[0])
    for screen in ("#board .sheet", "#start"):
        for width in (280, 360, 500, 640, 900):
            page.set_viewport_size({"width": width, "height": 700})
            game.wait_for_function(f"innerWidth === {width}")
            assert game.evaluate(OVERFLOW) == [0, 0], (screen, width)
            assert_fits(game, screen)
        if screen != "#start":
            press(game, "New game")
    button(game, "Play").click()
    click(game, "a1-b1")
    assert page.evaluate("history.length") == entries


def test_the_height_script_trusts_only_its_own_frame(visit, host):
    lie = "parent.postMessage({ type: 'dots-and-boxes:height', height: 999 }, '*'); parent.postMessage('said', '*')"
    script = f'<script async src="{host.url}embed/fit.js"></script>'
    page = blog(visit, f'{frame(host)}<iframe height="50" srcdoc=""></iframe>{script}', size=(400, 700))
    ours, other = page.locator("iframe").all()
    expect(ours).to_have_css("height", "644px")
    page.evaluate("addEventListener('message', ({ data }) => data === 'said' && (window.said = true))")
    games(page)[1].evaluate(lie)
    page.wait_for_function("window.said")
    assert (ours.bounding_box()["height"], other.bounding_box()["height"]) == (644, 50)
    page.set_viewport_size({"width": 300, "height": 700})
    expect(ours).to_have_css("height", "544px")


def copied(builder):
    builder.locator("#copy").click()
    expect(button(builder, "Copied")).to_be_visible()
    return builder.evaluate("navigator.clipboard.readText()")


def test_the_builder_copies_only_what_works_and_what_its_preview_shows(visit, host):
    def refuses(cause):
        expect(page.get_by_role("alert")).to_contain_text(cause)
        expect(page.locator("#copy")).to_be_disabled()
        expect(page.get_by_label("Snippet")).to_have_value("")

    page = visit("embed/", wait=False, permissions=CLIPBOARD)
    show, position = page.locator("[name=show]"), page.get_by_label("Starting position")
    expect(show.locator("[value^=lesson]")).to_have_count(len(LESSONS))
    assert_accessible(page)
    first, second = (re.search(r"snippet=(\w+)", copied(page))[1] for _ in range(2))
    assert first != second
    position.fill(f"{host.url}?puzzle=9999")
    position.press("Tab")
    refuses(f"from 1 to {len(puzzles())}")
    show.select_option("")
    page.get_by_label("Who starts").select_option("3")
    refuses("The first seat")
    page.get_by_label("Who starts").select_option("1")
    page.get_by_label("Board size").select_option("3x3")
    page.get_by_label("Theme").select_option("dark")
    page.get_by_label("Accent colour").fill("red")
    refuses("hex digits")
    page.get_by_label("Accent colour").fill("#A51C30")
    page.get_by_label("Transparent background").check()
    page.get_by_label("No header").check()
    for text, cause in {'a1-b1 "><b>': "Move 2", "a1-b1 c1-c2 a1-b1": "Move 3"}.items():
        position.fill(text)
        position.press("Tab")
        refuses(cause)
    position.fill("A1–B1; c1-c2 a3-b3")
    position.press("Tab")
    snippet, lines = copied(page), {"a1-b1": 1, "c1-c2": 2, "a3-b3": 1}
    my_turn(preview := games(page)[0])
    assert drawn(preview) == lines
    assert re.fullmatch(r'<iframe [^>]*title="[^>]*loading="lazy"[^>]*></iframe>\n<p><a href=[^\n]*', snippet)

    assert re.search(
        "accent=a51c30&amp;background=transparent&amp;header=0.*color-scheme:light dark", snippet
    )

    pasted = blog(visit, snippet)
    covers(game := games(pasted)[0], lines)
    expect(game.locator("html")).to_have_attribute("data-theme", "dark")
    page.set_viewport_size({"width": 320, "height": 700})
    page.goto(f"{host.url}embed/?lang=de")
    expect(page.locator("#copy")).to_have_text("Snippet kopieren")
    assert page.locator("form select:visible:not([name=show])").evaluate_all(CLIPPED) == []
    link = pasted.get_by_role("link", name="Play Dots & Boxes").get_attribute("href")
    assert Tab(link).settle().drawn == Tab(game.url).settle().drawn == lines


def test_an_authors_puzzle_goes_from_the_analysis_board_to_a_post_with_a_study(visit, host):
    words = 'Take <b>all</b>? "Yes" & #1 &size=9x9'
    page = visit(f"?mode=analysis&size=3x3&moves={LINES}", permissions=CLIPBOARD)
    page.get_by_label("Comment on this position").fill(words)
    press(page, "Embed as a puzzle")
    expect(page.locator("#verdict")).to_contain_text("One right turn: b1-b2, d1-d2.")
    post = blog(visit, copied(page) + frame(host, STUDY[1:]), size=(320, 700))
    page.close()
    puzzle, study = games(post)
    expect(start(puzzle).locator("#footnote")).to_have_text(words)
    click(puzzle, "b1-b2")
    start(study).add_style_tag(content="#footnote { padding-bottom: 500px }")
    study.locator("#under").evaluate("(comment) => comment.scrollTo(0, 99)")
    button(study, "Next").click()
    expect(study.locator("#under")).to_have_js_property("scrollTop", 0)
    expect(study.locator("#footnote")).to_have_text("Orange opens the shorter.")
    assert study.evaluate(OVERFLOW) == [0, 0]
    assert_accessible(study)
    post.reload()
    puzzle, study = games(post)
    covers(study, LINES.split(","))
    click(start(puzzle), "d1-d2")
    expect(puzzle.get_by_role("status")).to_have_text("Right!")
    assert drawn(puzzle)["b1-b2"] == 1
    button(puzzle, "Start again").click()
    expect(puzzle.locator("#footnote")).to_have_text(words)
    button(study, "Start again").click()
    covers(study, LINES.split(",")[:-1])


def test_a_diagram_is_saved_and_a_sheet_is_printed(visit):
    page = visit(f"?view=diagram&size=3x3&moves={LINES}", color_scheme="dark")
    line(page, "d1-d2").click()
    expect(page.get_by_label("Alt text")).to_have_value(re.compile(r"Ticked: d1-d2\.$"))
    assert_accessible(page)
    for label, part in {"Save SVG": b"Ticked: d1-d2.</title>", "Save PNG": b"\x89PNG"}.items():
        with page.expect_download() as download:
            button(page, label).click()
        assert part in download.value.path().read_bytes()
    go_to(page, "Learn")
    page.get_by_role("link", name="Sheets to print").click()
    page.evaluate("void (window.print = () => (window.printed = true))")
    button(page, "Print").click()
    assert page.evaluate("window.printed")
    page.emulate_media(media="print")
    expect(page.locator("html")).to_have_css(
        "color-scheme", re.compile("light")
    )  # or the margins print black
    expect(page.locator(".page .box text").first).to_have_css("fill", "rgb(0, 0, 0)")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 2


def test_a_base_url_adds_link_previews_and_oembed(tmp_path, dist):
    build(tmp_path, Options(base_url="https://example.org/a&b/"))
    page = html.unescape((tmp_path / "index.html").read_text(encoding="utf-8"))
    assert '"og:image" content="https://example.org/a&b/preview.png"' in page
    assert 'type="application/json+oembed" href="https://example.org/a&b/oembed.json?' in page
    assert (tmp_path / "preview.png").read_bytes()[16:24] == (1200).to_bytes(4) + (630).to_bytes(4)
    assert (
        'src="https://example.org/a&amp;b/?embed=1'
        in json.loads((tmp_path / "oembed.json").read_text())["html"]
    )
    assert "og:image" not in (dist / "index.html").read_text(encoding="utf-8")
