"""Presses whatever each screen offers, in a made-up language, and looks for text that bypasses the catalogue."""

import re
from collections import deque
from html import unescape

from game import Game
from game.app.bot.files import EXAMPLE_NAME
from game.app.routes import SCREENS, VIEWS
from game.formats.studies import study_address
from game.rules.record import Record
from game.storage.store import MemoryStore
from game.view.elements import CHILDREN, SVG, TEXT
from tests.app.fakes import Tab, descendants
from tests.app.test_room import INVITATION, Friend
from tests.i18n.pseudo import english_in, pseudo_catalogue
from tests.online.world import World
from tests.support import FakeEngine

SPOKEN = (TEXT, "aria-label", "aria-valuetext", "title", "placeholder", "alt", "label")
STARTS = [
    "?new=1",
    "?mode=single&size=2x2&level=easy",
    "?mode=local&size=2x2&players=3",
    "?lesson=1",
    "?puzzle=1",
]
STARTS += ["?mode=analysis&size=2x2&moves=a1-b1", *(f"?view={view}" for view in VIEWS)]
STARTS += ["?puzzle=own&size=2x2&moves=a1-b1,a1-a2,b1-c1&goal=best", "?view=print&topic=boards"]
STARTS += ["?view=study#study=" + study_address(Record.of_people(Game("2x2", moves=["a1-b1"])))["#study"]]
STARTS += ["?view=review&game=FINISHED", "?view=mistakes&game=FINISHED&list=1-best"]
MISTAKES = [
    "?mode=x",
    "?size=1x1",
    "?players=9",
    "?level=x",
    "?bot=99",
    "?first=7",
    "?lesson=999",
    "?puzzle=x",
]
MISTAKES += [
    "#saves=x",
    "?view=diagram&marks=x",
    "?view=print&topic=x",
    "?puzzle=own&goal=x",
    "?mode=single&you=x",
]
MISTAKES += ["?moves=a1-b1,a1-b1", "?moves=z9", "?setup=a1", "?setup=a1-b1&scores=5-0", "?game=x"]
# These need friends, and have tests of their own. The last shows nothing.
ELSEWHERE = {"room", "seek", "stranger", "organiser", "player", "transfer"}


class SlowEngine(FakeEngine):
    """The analysis board asks for as long as time passes."""

    seconds, nodes = 0.5, 100


def texts_of(tab):
    page = tab.page
    trees = [value for (_, name), value in page.values.items() if name == CHILDREN] + [
        *(page.dialog or ())[1:]
    ]
    elements = [each for nodes in trees for each in descendants(nodes)]
    named = [(name, value) for (_, name), value in page.values.items()]
    named += [pair for each in elements for pair in each.attributes.items()]
    texts = [value for name, value in named if name in SPOKEN] + [page.alert, *(page.dialog or ())[:1]]
    texts += [child for nodes in trees for child in nodes]
    texts += [child for each in elements if each.tag not in ("textarea", "code") for child in each.children]
    for svg in (value for name, value in named if name == SVG and value):
        texts += map(unescape, re.findall('(?:aria-label="|>)([^<>"]+)', svg))
    return {text for text in texts if isinstance(text, str)}


def steps_from(tab):
    """Each is a method of the tab, with its arguments."""
    for each in tab.elements:
        if re.match(r"\?(?!mode=tournament)", str(each.attributes.get("href"))):
            yield "follow", each.attributes["href"]
        elif action := each.attributes.get("data-action"):
            yield "act", action, each.attributes.get("value", "")
    if tab.game:
        yield from (("act", action, "") for action, is_enabled in tab.game.actions.items() if is_enabled)
        if tab.game.my_turn and not tab.record.is_over:
            yield from (("draw", tab.record.game.legal_moves[at]) for at in (0, -1))
            if screen_of(tab) == "play" and tab.record.game.size == "2x2":
                yield ("finish",)


def fill_in_forms(tab):
    """With each menu's first choice, and every text box empty."""
    for form in (each for each in tab.elements if each.tag == "form"):
        tab.page.forms[form.attributes["id"]] = {
            each.attributes["name"]: each.children[0].attributes["value"] if each.tag == "select" else ""
            for each in descendants(form.children)
            if "name" in each.attributes
        }


def screen_of(tab):
    return next(
        name for name, path in SCREENS.items() if path.endswith(f".{type(tab.router.screen).__name__}")
    )


def kind_of(tab, method, target="", *_):
    """Two steps of one kind would show the same sentences."""
    what = (
        target == tab.record.game.legal_moves[0]
        if method == "draw"
        else re.sub(r"(?<!view)=[^&]*", "", target)
    )
    return type(tab.router.screen), bool(tab.game and tab.record.is_over), method, what


def explore(starts):
    """Gives a tab after each kind of step that each kind of screen offers, once."""
    earlier = Tab("?mode=single&size=2x2&level=easy").finish()
    starts = [start.replace("FINISHED", earlier.address["game"]) for start in starts]
    used = earlier.start(mode="local", size="2x2").draw("a1-b1").store
    paths, seen = deque([start] for start in starts), set()
    while paths:
        start, *steps = path = paths.popleft()
        store = MemoryStore()
        store.items |= used.items
        tab = Tab(start, store, engine=SlowEngine).wait(2)
        for method, *arguments in steps:
            fill_in_forms(tab)
            getattr(tab, method)(*arguments).wait(2)
        for step in steps_from(tab):
            kind = kind_of(tab, *step)
            if kind not in seen:
                seen.add(kind)
                paths.append([*path, step])
        yield path, tab


def stale_after_a_change_of_language(tab):
    """A warning or a dialog is the shell's to show, and keeps the language in which it was given."""
    tab.page.alert = tab.page.dialog = None
    with pseudo_catalogue("ar").installed():
        tab.router.language_changed()
        return sorted(text for text in texts_of(tab) if re.search("(?i)[а-я]", text))


def test_every_screen_speaks_through_the_catalogue_and_follows_a_change_of_language():
    english, stale, met = {}, {}, set()
    with pseudo_catalogue("de").installed():
        for path, tab in explore(STARTS + MISTAKES):
            met.add(screen_of(tab))
            english |= dict.fromkeys(
                english_in(each.replace(EXAMPLE_NAME, "") for each in texts_of(tab) | set(tab.page.said)),
                path,
            )
            assert tab.page.alert or path[0] not in MISTAKES[:-1] or path[1:], path
            stale |= dict.fromkeys(stale_after_a_change_of_language(tab), path)
    assert not english, "\n".join(f"{text}: {path}" for text, path in english.items())
    assert not stale, "\n".join(f"{text}: {path}" for text, path in stale.items())
    assert SCREENS.keys() - ELSEWHERE <= met, "Add the new screen's address to STARTS."


def test_in_a_room_each_screen_and_refusal_speaks_through_the_catalogue():
    world, texts = World(), set()

    def look(*tabs):
        for tab in tabs:
            texts.update(texts_of(tab.wait(2)), tab.page.said)
            assert stale_after_a_change_of_language(tab) == [], (tab.address, tab.router.presenter.scene)
            tab.router.language_changed()

    with pseudo_catalogue("de").installed():
        look(host := Friend(world, "?mode=online&size=2x2"))
        look(guest := Friend(world, INVITATION), host)
        look(host.act("begin"), guest)
        look(host.draw("a1-b1"), guest.act("resign"))
        look(
            *(
                Friend(world, link)
                for link in (INVITATION, "#room=ABC", "#room=AAAAA-AAAAB", f"{INVITATION}&seat=x")
            )
        )
        assert guest.record.game.moves == ("a1-b1",)
        guest.vanish()
        look(host.wait(120))
    assert english_in(texts) == []
