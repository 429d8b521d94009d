"""The in-memory fake of each port, and a browser tab made of them."""

import json
import re
from functools import cache
from urllib.parse import parse_qsl, urlencode, urlsplit

from game.app.router import Router
from game.app.routes import FORM_PARAMETERS, HOME, SCREEN_PARAMETERS
from game.build.bot_page import tutorial_bot
from game.build.markup import with_markup
from game.sandbox.function import Function
from game.storage.store import MemoryStore
from game.view.elements import CHILDREN, TEXT, Element
from tests.support import ROOT, FakeClock, FakeEngine

SITE = "https://example.org/dots/"
FORM = {"mode": "single", "players": "2", "size": "4x4", "level": "medium", "first": "1", "name": ""}


def address_of(url):
    parts = urlsplit(url)
    return dict(parse_qsl(parts.query)) | {f"#{name}": value for name, value in parse_qsl(parts.fragment)}


def text_of(node):
    return node if isinstance(node, str) else " ".join(map(text_of, node.children))


def descendants(nodes):
    for node in nodes:
        if isinstance(node, Element):
            yield node
            yield from descendants(node.children)


@cache
def assert_in_markup(selector):
    page = with_markup(ROOT / "index.html")
    for id in re.findall(r"#([\w-]+)", selector):
        assert f'id="{id}"' in page, selector


class MemoryDisplay:
    can_download = promises_storage = True

    def __init__(self):
        self.values = {}  # by selector and attribute; what is unset is left out
        self.section = self.alert = self.dialog = None
        self.is_storage_kept = False
        self.hidden = self.is_loading = self.can_retry = False
        self.forms = {"form": dict(FORM)}
        self.said, self.sounds, self.unpainted, self.focuses = [], [], [], 0

    def apply(self, edits):
        json.dumps(edits)
        for selector, name, value in edits:
            assert_in_markup(selector)
            if value is None or value is False or (name, value) == (TEXT, ""):
                self.values.pop((selector, name), None)
            else:
                self.values[selector, name] = value

    def show_section(self, id):
        assert_in_markup(f"#{id}")
        self.section, self.is_loading = id, False

    def show_loading(self):
        self.is_loading = True

    def warn(self, message, can_retry=False):
        self.alert, self.can_retry = message, can_retry

    def withdraw(self, message):
        if message in (None, self.alert):
            self.alert = None

    def open_dialog(self, title, parts, close):
        self.dialog = title, parts

    def fields(self, form):
        return self.forms[form]

    def is_hidden(self):
        return self.hidden

    def open_builder(self, link):
        self.in_builder = link

    def download(self, name, text):
        self.downloaded = name, text

    def keep_storage(self, done=lambda is_promised: None):
        self.is_storage_kept = True
        self.after_paint(lambda: done(self.promises_storage))

    def suggest_opponent(self, step):
        self.suggested = step

    def reload_settings(self):
        self.has_reloaded_settings = True

    def after_paint(self, action):
        self.unpainted.append(action)

    def paint(self):
        while self.unpainted:
            self.unpainted.pop(0)()

    def focus(self):
        self.focuses += 1

    def say(self, sentence):
        self.said.append(sentence)

    def sound(self, notes):
        self.sounds.append(notes)


class MemoryBoardRoot:
    def __init__(self, display, selector="#board"):
        self.display, self.selector, self.focused = display, selector, None

    def lay_out(self, size, svg):
        assert f'data-size="{size}"' in svg()
        inside = f"{self.selector} "
        self.display.values = {
            key: v for key, v in self.display.values.items() if not key[0].startswith(inside)
        }

    def focus(self, line):
        self.focused = line


class MemoryHistory:
    def __init__(self, address):
        self.entries, self.at = [address], 0

    def push(self, address):
        if not {*SCREEN_PARAMETERS, *FORM_PARAMETERS} & set(self.entries[self.at]):
            self.replace(HOME)
        self.entries[self.at + 1 :] = [dict(address)]
        self.at += 1

    def replace(self, address):
        self.entries[self.at] = dict(address)

    def link(self, address):
        query = urlencode({name: value for name, value in address.items() if name[0] != "#"}, safe=",")
        fragment = urlencode({name[1:]: value for name, value in address.items() if name[0] == "#"})
        return SITE + (query and f"?{query}") + (fragment and f"#{fragment}")


class MemoryLoader:
    def __init__(self, clock):
        self.clock, self.failures, self.refused, self.loaded = clock, {}, set(), set()

    def refuses(self, bundle):
        return bundle in self.refused

    def load(self, bundle, done):
        def arrive():
            if bundle not in self.failures:
                self.loaded.add(bundle)
            done(self.failures.get(bundle, ""))

        if bundle not in self.loaded:
            return self.clock.after(0, arrive)
        done("")
        return lambda: None


class MemorySandbox:
    """The real game/sandbox/, answering after a moment, and with no barrier round it."""

    def __init__(self, page, listener):
        self.page, self.tell, self.function, self.is_open = page, listener, Function(), True
        self._later(lambda: listener("starting", ""))
        self._later(lambda: listener(*page.first_event))

    def _later(self, action):
        self.page.clock.after(0.01, lambda: self.is_open and action())

    def send(self, request):
        self.page.requests.append(request)
        self._later(lambda: self.page.respond(self, request))

    def close(self):
        self.is_open = False


class MemoryBotPage:
    first_event, file_name = ("reply", "{}"), "mine.py"

    def __init__(self, clock):
        self.clock, self.sandboxes, self.requests = clock, [], []

    @property
    def example(self):
        return tutorial_bot()

    def chosen_file(self):
        return self.file_name

    def open_sandbox(self, listener):
        self.sandboxes.append(MemorySandbox(self, listener))
        return self.sandboxes[-1]

    def respond(self, sandbox, request):
        sandbox.tell("reply", sandbox.function.answer(request))


class Tab:
    """Each of its acts lets the page paint and its parts load. Timers and the engine wait for `settle`."""

    def __init__(self, url="", store=None, network=None, clock=None, engine=FakeEngine):
        self.store, self.network, self.clock = store or MemoryStore(), network, clock or FakeClock()
        self.history, self.make_engine = MemoryHistory(address_of(url)), engine
        self._load()

    def _load(self):
        self.page, self.loader, self.engine = (
            MemoryDisplay(),
            MemoryLoader(self.clock),
            self.make_engine(self.clock),
        )
        self.root, self.bot_page = MemoryBoardRoot(self.page), MemoryBotPage(self.clock)
        self.router = Router(
            self.page,
            self.root,
            self.history,
            self.clock,
            self.engine,
            self.loader,
            self.store,
            lambda: self.network,
            lambda: self.bot_page,
        )
        self.router.start(self.address)
        return self.wait(0)

    def reload(self):
        self.clock.timers.clear()
        return self._load()

    def wait(self, seconds):
        self.page.paint()
        self.clock.run(seconds)
        self.page.paint()
        return self

    def settle(self):
        return self.wait(3600)

    def go(self, steps):
        self.history.at += steps
        self.router.arrive(self.address)
        return self.wait(0)

    def follow(self, url):
        self.page.dialog = None
        self.router.follow(address_of(url))
        return self.wait(0)

    def start(self, **fields):
        """Presses Play on the form."""
        self.router.follow({"#start": json.dumps(self.page.forms["form"] | fields)})
        return self.wait(0)

    def act(self, action, value=""):
        self.page.dialog = None
        if action == "new":
            return self.follow("?new=1")
        self.router.act(action, value)
        return self.wait(0)

    def press(self, label):
        """The button or link, of those that a screen or dialog made, whose text begins so. It may be under More."""
        more = self.game.toolbar.more if self.game and not self.page.dialog else ()
        [control, *_] = (
            each
            for each in (*self.elements, *more)
            if each.tag in ("a", "button") and text_of(each).lstrip().startswith(label)
        )
        named = control.attributes
        return (
            self.follow(named["href"]) if "href" in named else self.act(named["data-action"], named["value"])
        )

    def draw(self, *names):
        for name in names:
            self.router.play(name)
            self.wait(0)
        return self

    def finish(self):
        while not self.settle().record.is_over:
            self.draw(self.record.game.legal_moves[0])
        return self

    @property
    def address(self):
        return self.history.entries[self.history.at]

    @property
    def game(self):
        return self.router.presenter.game

    @property
    def record(self):
        return self.game.record

    @property
    def drawn(self):
        found = (
            (re.search('data-line="(.*)"', where), name, v) for (where, name), v in self.page.values.items()
        )
        return {line[1]: value for line, name, value in found if name == "data-by"}

    @property
    def elements(self):
        lists = (
            [self.page.dialog[1]]
            if self.page.dialog
            else [v for k, v in self.page.values.items() if k[1] == CHILDREN]
        )
        return [each for nodes in lists for each in descendants(nodes)]

    def text(self, selector):
        children = self.page.values.get((selector, CHILDREN), ())
        return self.page.values.get((selector, TEXT), " ".join(map(text_of, children)))
