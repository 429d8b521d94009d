"""site.toml: what is read from it, what is refused, and what it changes in a build."""

import ast
import html
import json
import re

import pytest

from game.build import colours, icons
from game.build.config import read_config
from game.build.languages import LANGUAGES
from game.build.options import Options
from game.build.site import make_site
from game.cli import main as cli
from game.errors import CommandError
from game.i18n.messages import English
from game.storage.saves import Saves
from game.view.picture import picture
from game.view.site import Site, adopt
from tests.app.fakes import Tab
from tests.support import ROOT

NAME = '<b>É’s</b> "&" {screen} \\1 <!--</script>'
DISC = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/>%s</svg>'


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "site.toml").write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_config(tmp_path / "site.toml")

    return read


@pytest.fixture
def restoring(monkeypatch):
    """Undoes `adopt`."""
    monkeypatch.setattr(English, "wording", {})
    for name in ("has_online", "has_strangers", "is_renamed", "palette"):
        monkeypatch.setattr(Site, name, getattr(Site, name))


def test_this_sites_own_file_is_valid(monkeypatch):
    """The only test that reads it, so that a fork may change it."""
    monkeypatch.chdir(ROOT)
    assert isinstance(read_config(None), Options)


def test_the_usual_values_change_nothing_however_the_file_was_saved(read):
    text = 'name = "Dots & Boxes"\nonline = true\n[colours]\nfirst = { name = "Blue", light = "#0067A3" }\n'
    text += 'second = "#b04600"\naccent = { light = "#0067a3", dark = "#66b8f2" }\npaper = "#f7f2e6"\n'
    assert read("") == read(text) == read("\ufeff" + text.replace("\n", "\r\n")) == Options()


def test_the_example_in_the_docs_is_valid(read, tmp_path):
    (tmp_path / "crest.svg").write_text(DISC % "")
    chosen = read(re.search(r"(?s)```toml\n(.*?)```", (ROOT / "docs/publishing.md").read_text("utf-8"))[1])
    assert chosen.names["Blue"] == {"en": "Crimson", "de": "Karmesin"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('nmae = "A"', "nmae: there is no such key. Did you mean name?"),
        ("[colors]", "Did you mean colours?"),
        ('colours.first.ligth = "#123"', "colours.first.ligth: there is no such key. Did you mean light?"),
        ('colours.blue = "#123"', "Choose from first, second"),
        ("[colours]\nonline = false", "Move it above the first [table]"),
        ('online = "no"', 'online: this must be true or false, not "no"'),
        ("name = 2026-01-01", "name: this must be text"),
        ('name = " \\u200b"', "must not be empty"),
        (f'name = "{"x" * 41}"', "may have 40 characters"),
        ('name = "a\\u0000"', "control character"),
        ('name = { de = "A" }', "add en"),
        ('languages = ["pt"]', "Did you mean pt-BR?"),
        ('relays = "wss://a.example"', "must be a list"),
        ('relays = ["https://a.example"]', "such as wss://"),
        ("relays = []", "online = false"),
        ('ice = [{ urls = "turn:a.example" }]', "credential"),
        ('source = "javascript:alert(1)"', "source: 'javascript:alert(1)' is not an address"),
        ('icon = "lost.png"', "lost.png cannot be read"),
        ('icon = "site.toml"', "not an SVG, PNG or JPEG"),
        ('colours.accent = "red"', 'colours.accent.light: write a colour such as "#a51c30", not "red"'),
        ('colours.accent = "#ffd700"', "colours.accent.light: #ffd700 has too little contrast"),
        ('colours.accent.dark = "#a51c30"', "colours.accent.dark: #a51c30 has too little contrast"),
        ('colours.paper = "#aaa"', "colours.paper.light: #aaaaaa has too little contrast"),
        ('colours.first = "#a51c30"', "would still be called Blue"),
        ('colours.first = { name = "Rust", light = "#b04605" }', "nobody could tell apart"),
        ('colours.first.name = "green"', "two players are called Green"),
        ("colours.accent = #a51c30", "line 1"),
        ("name = “Club”", "straight quotes"),
        ('name = "A"\nname = "B"\n', "only once"),
        ('colours.first = {\nname = "Red"\n}', "on one line"),
        ('icon = "C:\\Users\\crest.png"', "a path with /"),
        ('colours.accent = { name = "Red" }', "Only a player's colour has a name"),
        ('relays = ["wss://a.example:port"]', "such as wss://"),
        ('source = "https://["', "such as https://"),
        ('name = "Käse"'.encode("cp1252"), "not in UTF-8"),
    ],
)
def test_a_mistake_is_named(read, text, cause):
    with pytest.raises(CommandError, match=f"(?s)site.toml.*{re.escape(cause)}"):
        read(text)


def test_an_icon_in_an_unknown_encoding_is_named(read, tmp_path):
    (tmp_path / "crest.svg").write_text('<?xml version="1.0" encoding="ansi"?>' + DISC % "")
    with pytest.raises(CommandError, match="is not an SVG"):
        read('icon = "crest.svg"')


def test_all_mistakes_come_at_once_and_the_colour_that_is_offered_passes(read):
    with pytest.raises(CommandError, match=r"(?s)nmae.*Try #\w{6}") as refusal:
        read('nmae = "A"\ncolours.accent = "#ffd700"')
    offered = re.search(r"Try (#\w{6})", str(refusal.value))[1]
    palettes = read(f'colours.accent = "{offered}"').palettes
    assert 4.5 <= colours.contrast(offered, "#f7f2e6") < 4.8
    assert colours.contrast(palettes["dark"]["accent"], "#24272d") >= 4.5
    assert round(colours.contrast("#767676", "#ffffff"), 2) == 4.54  # WCAG's well-known grey


def test_an_icon_that_would_come_out_wrong_is_refused(read, tmp_path):
    [png] = icons.rasterised([(DISC % "", 40)])
    for content, cause in {png[:60]: "damaged", (DISC % "<text>A</text>").encode(): "has text"}.items():
        (tmp_path / "icon").write_bytes(content)
        with pytest.raises(CommandError, match=cause):
            read('icon = "icon"')
    (tmp_path / "icon").write_bytes(png)
    assert read('icon = "icon"').icon == png


def test_flags_win_over_the_working_folders_file(read, tmp_path, monkeypatch, capsys):
    built = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(cli, "build", lambda out, options: built.append(options))
    read('online = false\nrelays = ["ws://127.0.0.1:1"]\nice = [{ urls = "stun:127.0.0.1" }]')
    for flags in ([], ["--online", "--relay=ws://127.0.0.1:2", "--ice=[]"]):
        assert cli.main(["build", "--out=out", *flags]) == 0
    assert built == [
        Options(online=False, relays=["ws://127.0.0.1:1"], ice=[{"urls": "stun:127.0.0.1"}]),
        Options(relays=["ws://127.0.0.1:2"], ice=[]),
    ]
    assert cli.main(["serve", "--config=other.toml"]) == 1
    assert "other.toml cannot be read" in capsys.readouterr().err


def test_the_names_reach_every_page_as_text(read, restoring):
    text = f"name = '{NAME}'\nbase_url = 'https://example.org/'\nsource = 'https://example.org/?a&b'\n"
    text += (
        "strangers = false\ncolours.first = { name = { en = 'Crimson', de = 'Karmesin' }, light = '#a51c30' }"
    )
    files = {
        path: content.decode("utf-8", "replace") for path, content in make_site(read(text)).files.items()
    }
    for language in LANGUAGES:
        page = files[language.page or "index.html"]
        manifest = files[f"manifest-{language.tag}.json" if language.page else "manifest.json"]
        places = r"<title>([^<]*)</title>", r"</svg>([^<]*)</h1>", r'"og:title" content="([^"]*)"'
        assert [html.unescape(re.search(place, page)[1]) for place in places] == [NAME] * 3
        for sentence in re.findall(r'(?:name="description"|"og:image:alt") content="([^"]*)"', page):
            assert NAME in html.unescape(sentence), language
        assert "seek=1" not in page and "?view=tournament" in page
        assert json.loads(manifest)["name"] == NAME
        assert f'class="name">{"Karmesin" if language.tag == "de" else "Crimson"}<' in page
        assert 'href="https://example.org/?a&amp;b"' in page
    assert json.loads(files["oembed.json"])["title"] == NAME
    for path in ("index.html", "embed/index.html", "embed/example.html"):
        assert not re.search(r"Dots &amp; Boxes|>Blue\b|<b>É", files[path]), path

    call = ast.parse(re.search(r"(?m)^adopt\([^<]*$", files["index.html"])[0], mode="exec").body[0].value
    adopt(ast.literal_eval(call.args[0]), **ast.literal_eval(call.keywords[0].value))
    assert Tab("?view=learn").text("title") == f"Lessons and puzzles – {NAME}"
    tab = Tab("?mode=local")
    assert tab.text("#status") == "Crimson’s turn"
    drawn = picture(tab.router.presenter.game.record)
    assert ".seat1{fill:#a51c30" in drawn
    assert html.unescape(re.findall(r">([^<]*)</text>", drawn)[-1]) == NAME


def test_without_strangers_or_online_their_ways_in_are_gone(restoring):
    adopt({}, has_strangers=False)
    assert "does not offer games with strangers" in Tab("?mode=online&seek=1").page.alert
    assert "Online" in Tab("?view=tournament").text("#sheet")
    tab = Tab("?new=1")
    Saves(tab.store, print).note_room("ABCDE-FGHJK")
    assert "Rejoin" in tab.reload().text("#saves")
    adopt({}, has_online=False)
    assert "Rejoin" not in tab.reload().text("#saves")
    assert "Online" not in Tab("?view=tournament").text("#sheet")
