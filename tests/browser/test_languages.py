"""Choosing and changing the language, with made-up ones; and the player's own browser and keyboard."""

import gzip
import re

import pytest
from playwright.sync_api import expect

from game.build import site as build
from game.build.options import Options
from tests.browser.hosting import Host
from tests.browser.playing import (
    PHONE,
    assert_fits,
    centre,
    click,
    drawn,
    go_to,
    line,
    my_turn,
    ready,
)
from tests.i18n.pseudo import english_in, pseudo, pseudo_catalogue

# All that a player can see or hear, hidden screens included.
TEXTS = """() => [...document.querySelectorAll("*")].flatMap((each) =>
    each.closest("script, style, noscript, textarea, code, mpy-config, #language, h3[translate], optgroup[translate]")
        ? [] : [...["aria-label", "title", "placeholder", "label"].map((name) => each.getAttribute(name) ?? ""),
                ...[...each.childNodes].map((node) => node instanceof Text ? node.data : "")])"""
FIRST_FRAME = """new PerformanceObserver((list) => {
    if (list.getEntriesByName("first-contentful-paint").length)
        window.atFirst = document.querySelector("main").innerText;
}).observe({ type: "paint" });"""
# As Chrome's page translation does: each text goes into elements of its own, and inline elements are copied.
PAGE_TRANSLATION = """() => {
    const path = "//main//text()[not(ancestor::svg|ancestor::script|ancestor::select)]";
    const texts = document.evaluate(path, document, null, 7);
    for (let at = 0; at < texts.snapshotLength; at++) {
        const text = texts.snapshotItem(at), font = document.createElement("font");
        if (text.data.trim() && text.parentElement.translate) text.replaceWith((font.append(`«${text.data}»`), font));
    }
    for (const each of document.querySelectorAll("#sheet a")) each.replaceWith(each.cloneNode(true));
}"""
IS_KEPT = """async (pattern) => {
    const kept = async () => (await caches.open((await caches.keys())[0])).keys();
    while (!(await kept()).some(({ url }) => url.match(pattern))) await new Promise(requestAnimationFrame);
}"""


@pytest.fixture(scope="session")
def translated_dist(tmp_path_factory):
    folder = tmp_path_factory.mktemp("translated")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(build, "catalogues", lambda: [*map(pseudo_catalogue, ("de", "en", "pt-BR", "ar"))])
        build.build(folder, Options(relays=["ws://127.0.0.1:9"], ice=[]))
    return folder


@pytest.fixture
def host(translated_dist):
    with Host(translated_dist) as host:
        yield host


def choose_language(page, tag):
    if not page.locator("#language").is_visible():
        page.locator("#open-settings").click()
    page.locator("#language").select_option(tag)


def languages_fetched(host):
    return {found[1] for path in host.requests if (found := re.search(r"/(de|pt-BR|ar)[-.]", path))}


def test_the_browsers_language_comes_first_and_the_menu_changes_it_in_place_and_offline(visit, host):
    page = visit(locale="de-AT", script=FIRST_FRAME, installs=True, **PHONE)
    assert pseudo("Singleplayer") in page.evaluate("atFirst") and not english_in([page.evaluate("atFirst")])
    assert english_in(page.evaluate(TEXTS)) == []
    assert languages_fetched(host) == {"de"}
    page.locator("[name=mode][value=local]").check()
    page.locator("[name=name1]").fill("علي")
    page.locator("#start").click()
    click(page, "a1-b1", "a1-a2")

    page.evaluate("window.isSamePage = true")
    choose_language(page, "ar")
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
    turn = pseudo("{name}’s turn", "rtl").format(name="\u2068\u2068علي\u2069\u2069")
    expect(page.get_by_role("status")).to_have_text(turn)
    in_use = page.evaluate(TEXTS.replace("script,", "script, #log, #seats .seat3, #seats .seat4,"))
    assert [text for text in in_use if re.search("(?i)[а-я]", text)] == []
    assert centre(page, "a1-b1") < centre(page, "b1-c1")
    assert_fits(page, "#board", "#tools", "#open-settings", "nav")
    choose_language(page, "en")
    expect(line(page, "b1-c1")).to_have_attribute("aria-label", "b1 to c1")
    expect(page.locator("#guide p:has(kbd)").first).to_contain_text("Tab to the board")
    choose_language(page, "ar")
    assert page.evaluate("isSamePage") and drawn(page) == {"a1-b1": 1, "a1-a2": 2}

    page.wait_for_function("navigator.serviceWorker.controller")
    page.evaluate(IS_KEPT, r"/ar-\w+\.json")
    assert languages_fetched(host) == {"de", "ar"}
    host.server.shutdown()
    host.server.server_close()
    page.reload()
    expect(ready(page).get_by_role("status")).to_have_text(turn)


def test_a_languages_own_page_translates_the_workers_errors_and_shares_plain_links(visit, host):
    page = visit("de.html?lesson=999", locale="pt-BR")
    expect(page.locator("#alert")).to_contain_text("999")
    assert english_in([page.locator("#alert").text_content()]) == []
    assert page.evaluate('dotsAndBoxes.linkTo(\'{"#room": "X"}\')') == f"{host.url}#room=X"
    page.locator("#start").click()
    expect(page).to_have_url(re.compile(r"/\?.*lang=de"))


def test_each_language_has_a_static_page_that_names_the_others(translated_dist):
    for name, start in {
        "index": '"en" dir="ltr"',
        "pt-BR": '"pt-BR" dir="ltr"',
        "ar": '"ar" dir="rtl"',
    }.items():
        page = (translated_dist / f"{name}.html").read_text("utf-8")
        assert f"<html lang={start}" in page and (">How to play<" in page) == (name == "index")
        links = {"de": "de.html", "en": "", "pt-BR": "pt-BR.html", "ar": "ar.html", "x-default": ""}
        assert dict(re.findall(r'hreflang="(.+?)" href="\./(.*?)"', page)) == links


def test_lang_sets_an_embed_or_the_builder_and_falls_back(visit, host, translated_dist):
    page = visit("?embed=1&lang=AR_eg", wait=False, locale="de")
    expect(page.locator("#play")).to_have_text(pseudo("Play", "rtl"))
    files = [translated_dist / (path.removeprefix("/some/where/") or "index.html") for path in host.requests]
    assert len(files) == 2 and sum(len(gzip.compress(file.read_bytes())) for file in files) < 60_000
    for asked, tag in {"pt-PT": "pt-BR", "gsw": "de", "tlh": "en", "%3C!": "en"}.items():
        page.goto(f"{host.url}?embed=1&lang={asked}")
        expect(page.locator("#play")).to_be_visible()
        expect(page.locator("html")).to_have_attribute("lang", tag)
    page.goto(f"{host.url}embed/")
    page.locator("[name=lang]").select_option("ar")
    assert english_in(page.evaluate(TEXTS)) == []
    assert "&amp;lang=ar" in page.locator("#snippet").input_value()


def test_a_damaged_link_page_translation_and_a_russian_keyboard_stop_nothing(visit, host):
    page = visit("?mode=local&amp;size=3x3&amp;moves=a1-b1%252Cb1-c1).")
    expect(line(page, "b1-c1")).to_have_attribute("data-by", "2")
    click(page, "c1-d1")
    page.evaluate("dispatchEvent(new KeyboardEvent('keydown', { key: 'г', code: 'KeyU' }))")
    expect(line(page, "c1-d1")).not_to_have_attribute("data-by", "1")
    assert languages_fetched(host) == set()

    go_to(page, "Learn")
    first_lesson = page.locator('a[href="?lesson=1"]').first
    expect(first_lesson).to_be_visible()
    page.evaluate(PAGE_TRANSLATION)
    first_lesson.click()
    onward = page.locator('[data-action="onward"]')
    my_turn(page)
    task = page.locator("#footnote").inner_text()
    page.evaluate(PAGE_TRANSLATION)
    click(page, "a1-b1")
    expect(onward).to_be_visible()
    page.evaluate(PAGE_TRANSLATION)
    onward.click()
    my_turn(page)
    assert re.fullmatch("[^«]+", next_task := page.locator("#footnote").inner_text()) and next_task != task
