"""The scripts that need no page, under Node: damaged links, keyboard layouts, and a language's formats."""

from urllib.parse import quote

from game.app.routes import FORM_PARAMETERS, SCREEN_PARAMETERS, route_of
from game.formats.importing import import_games
from game.formats.links import record_of
from game.formats.mending import may_be_cut_short, parameters_of
from game.storage.saves import Saves
from tests.app.fakes import Tab
from tests.web.scripts import run

GAME = {"mode": "local", "size": "3x3", "moves": "a1-b1,b1-c1"}
LINK = "?mode=local&size=3x3&moves=a1-b1,b1-c1"
ROOM = {"#room": "3DABC-DEFGH", "#seat": "0_a1b-"}
INVITATION = "#room=3DABC-DEFGH&seat=0_a1b-"
ENDINGS = [
    *".,;:!?)]}>'\"»”’。、！？）،؟।*~`/",
    ").",
    "%29%2E",
    "%2529",
    "\u200b",
    "%E2%80%8E",
    "%20",
    "&gt;",
    "&quot;>",
]
ENDINGS += [
    "|Play>",
    "](https://example.org/)",
    ".&fbclid=x",
    "?utm_source=chat",
    "&ref=%3Fsize%3D9x9%26room%3DX",
]
AMPERSANDS = [
    "&amp;",
    "&AMP;",
    "&amp;amp;",
    "&amp%3B",
    "&#038;",
    "&#x26;",
    "%26",
    "%26amp%3B",
    "\\u0026",
    "\\&",
    "%0D%0A%3E%20&",
]


def read(links, name="parametersOf"):
    found = run("page/links.js", f"(link) => script.{name}(new URL(link, 'https://example.org/'))", links)
    return dict(zip(links, found, strict=True))


def damaged(link):
    yield from (link + ending for ending in ["", *ENDINGS])
    yield from (link.replace("&", ampersand) for ampersand in AMPERSANDS)
    yield from (link[:at] + gap + link[at:] for at in range(1, len(link)) for gap in ("%0A", "%20", "%C2%AD"))
    yield link.replace("=", "%3D").replace("&", "%26").replace(",", "%252C")
    yield link.replace("=", "=3D")
    yield link.replace("=", "=3D").replace("&", "=%0D%0A&")
    yield "?utm_source=mail" + link.replace("?", "&")


def test_a_link_survives_chat_and_mail():
    meant = dict.fromkeys(damaged(LINK), GAME) | dict.fromkeys([*damaged(INVITATION)], ROOM)
    meant |= {"?%23room=3DABC-DEFGH%26seat=0_a1b-": ROOM, LINK.replace("mode", "Mode") + "#guide": GAME}
    meant |= {f"{LINK}_": GAME, "#room=3DABC-DEFGH_": {"#room": "3DABC-DEFGH"}}
    for link, found in read(list(meant)).items():
        ours = {
            name: value
            for name, value in found.items()
            if name.lstrip("#") not in ("fbclid", "utm_source", "ref")
        }
        assert meant[link].items() <= ours.items(), link
        assert not {*SCREEN_PARAMETERS, *FORM_PARAMETERS} & ours.keys() - meant[link].keys(), link


def test_the_page_and_import_mend_a_link_alike():
    meant = dict.fromkeys(damaged(LINK), GAME)
    for clock in ("3+2", "0.25+1", "10+15"):
        link, whole = f"?clock={clock}&size=3x3", {"clock": clock, "size": "3x3"}
        meant |= dict.fromkeys([*damaged(link), *damaged(f"?size=3x3&clock={clock}")], whole)
        meant |= {link.replace("+", plus): whole for plus in (" ", "%20", "%2B", "%252B", "%20+%20")}
    meant |= {"?size=3+x+3&resigned=1,3&clock=days+": {"size": "3x3", "resigned": "1,3", "clock": "days"}}
    for link, found in read(list(meant)).items():
        ours = {name: value for name, value in found.items() if name in SCREEN_PARAMETERS + FORM_PARAMETERS}
        assert ours == parameters_of(link) == meant[link], link
    for link in damaged(LINK):
        assert import_games(f"See https://example.org/{link} now") == [record_of(GAME)], link


def test_what_cannot_be_mended_is_left_for_the_rules_to_name():
    meant = {
        "?moves=a1-b1,b1-": {"moves": "a1-b1,b1"},
        "?size=3x3.Then": {"size": "3x3.Then"},
        "?size=-3x3&mode=!": {"size": "-3x3", "mode": "!"},
        "?mode=<b&size=": {"mode": "<b"},
        "?note=Hi, you!": {"note": "Hi, you!"},
        '#start={"name1":"Al %26size=2x2!"}': {"#start": '{"name1":"Al &size=2x2!"}'},
    }
    assert read(list(meant)) == meant
    doubtful = {LINK + "…": True, LINK + "...)": True, LINK + ".": False, INVITATION + "...": False}
    assert read(list(doubtful), "mayBeCutShort") == doubtful
    assert {link: may_be_cut_short(link) for link in doubtful} == doubtful


def test_a_pasted_invitation_is_found_inside_a_mail_filters_link():
    link = f"https://example.org/{INVITATION}"
    pasted = [
        f"Join me: <{link}>.",
        f"https://filter.example/?url={quote(link, safe='')}&data=5",
        "3dabc defgh",
    ]
    assert run("page/links.js", "script.invitationIn", pasted) == [ROOM, ROOM, {"#room": "3dabc defgh"}]


def test_shortcuts_go_by_the_letter_on_a_latin_keyboard_and_by_the_place_on_any_other():
    presses = [
        *[(key, "KeyU", "u") for key in ("u", "г", "Г", "ع", "ह", "ㅕ", "な", "θ", "Process")],
        ("ी", "KeyR", "r"),
        ("u", "KeyF", "u"),  # Dvorak
        ("g", "KeyU", "g"),
        ("ı", "KeyR", "ı"),  # Turkish F
        ("ArrowLeft", "ArrowLeft", "ArrowLeft"),
        ("?", "Slash", "?"),
    ]
    assert run("page/keys.js", "([key, code]) => script.shortcutOf({ key, code })", presses) == [
        meant for *_, meant in presses
    ]


def test_plurals_numbers_dates_and_lists_follow_the_language():
    def language(tag, plurals):
        return {"tag": tag, "plurals": plurals.split(), "messages": {"box": plurals.split()}}

    russian, french, arabic = run(
        "i18n/catalogue.js",
        """(data) => { const { gettext, ngettext, number, date, list } = script.catalogue(data);
            return [[0, 2, 21, 1e6].map((count) => ngettext("box", "boxes", count)).join(" "), number(12345.5, 1),
                number(1500, 0), date(1781524800), list("A", "B", "C"),
                gettext("constructor"), ngettext("a", "b", 2)]; }""",
        [
            language("ru", "one few many"),
            language("fr", "one other"),
            language("ar", "zero one two few many other"),
        ],
    )
    assert russian[:3] == ["many few one many", "12\xa0345,5", "1500"] and "июн" in russian[3]
    assert russian[4:] == ["A, B и C", "constructor", "b"]
    assert (french[0], arabic[0], arabic[2]) == ("one other other other", "zero two many other", "1500")


def test_the_first_frame_takes_for_home_what_python_does():
    names = [*SCREEN_PARAMETERS, *FORM_PARAMETERS, "lang", "theme"]
    values = {"mode": "local", "view": "learn", "#start": "{}"}
    stores = [
        Tab().store,
        Tab().start(mode="local").draw("a1-b1").store,
        Tab().start(mode="local", size="2x2").finish().store,
    ]
    cases = [
        (address, store)
        for store in stores
        for address in [{}, *({name: values.get(name, "1")} for name in names)]
    ]
    is_home = "([names, items]) => script.isHome(names, { get: (key) => items[key] ?? null })"
    said = run("boot/returning.js", is_home, [[list(address), store.items] for address, store in cases])
    assert said == [route_of(address, Saves(store, print)).screen == "home" for address, store in cases]
    assert set(said) == {True, False}
