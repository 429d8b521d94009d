"""A site as its owner made it, and an embed as its host asked for it."""

from playwright.sync_api import expect

from game.build.config import read_config
from game.build.site import build
from tests.browser.framing import blog, frame, games, start
from tests.browser.playing import button, click
from tests.build.test_config import DISC, NAME

CLUB = f"""
name = '{NAME}'
icon = "crest.svg"
languages = ["de"]
online = false
colours.first = {{ name = {{ en = "Crimson", de = "Karmesin" }}, light = "#a51c30" }}
colours.second = {{ name = "Blue", light = "#0067a3" }}
"""


def test_a_clubs_own_site(visit, host, tmp_path):
    (tmp_path / "site.toml").write_text(CLUB, encoding="utf-8")
    (tmp_path / "crest.svg").write_text(DISC % "")
    host.folder = tmp_path / "site"
    build(host.folder, read_config(tmp_path / "site.toml"))
    page = visit("#room=T-00000-00000", size=(920, 700))
    expect(page.get_by_role("alert")).to_contain_text("without Online")
    page.get_by_role("link", name="Play", exact=True).click()
    assert page.locator("#language option").all_text_contents() == ["Deutsch", "English"]
    assert page.locator("nav").evaluate("(nav) => nav.scrollWidth <= nav.clientWidth")
    page.get_by_role("radio", name="Local").check()
    button(page, "Play").click()
    click(page, "a1-b1")
    expect(page.locator("[data-by]")).to_have_css("fill", "rgb(165, 28, 48)")
    for language, names in {"de": ["Karmesin", "Blau"], "en": ["Crimson", "Blue"]}.items():
        page.locator("#language").select_option(language)
        expect(page.locator("#seats .name:visible")).to_have_text(names)
        assert page.locator("#looks .inks label").all_text_contents()[:2] == names
        assert page.locator("h1").text_content() == NAME
        assert page.title().endswith(NAME)


def test_a_snippet_takes_its_blogs_looks(visit, host):
    own = "mode=local&snippet=a&accent=FD0&background=transparent&header=0"
    frames = frame(host, f"{own}&theme=dark") + frame(host, "accent=red") + frame(host, "accent=#a51c30")
    page = blog(visit, f"<style>body{{background:#304}}</style>{frames}")
    game, *wrong = games(page)
    expect(button(game, "Play")).to_have_css("background-color", "rgb(255, 221, 0)")
    expect(button(game, "Play")).to_have_css("color", "rgb(0, 0, 0)")
    expect(game.locator("header")).to_be_hidden()
    margin = {"x": 4, "y": 300, "width": 8, "height": 8}
    assert page.screenshot(clip=margin) == page.screenshot(clip=margin | {"y": 0, "x": 600})
    for each, value in zip(wrong, ("red", "#a51c30"), strict=True):
        expect(each.get_by_role("alert")).to_contain_text(f"accent={value}. Write it as in accent=a51c30")
    click(start(game), "a1-b1")
    button(game, "Mute").click()
    expect(button(game, "Mute")).to_have_attribute("aria-pressed", "true")
    assert "accent" not in game.get_by_role("link", name="Open the full page").get_attribute("href")
