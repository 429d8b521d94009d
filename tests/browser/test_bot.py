"""A bot written in the page: the editor's keys, the cut-down Python, the sandbox's walls, and working offline."""

import doctest

from playwright.sync_api import expect

from game.build.bot_page import tutorial_bot
from game.sandbox.limits import MODULES
from tests.browser.hosting import Host
from tests.browser.playing import assert_accessible, button, click, free_lines, my_turn, ready
from tests.browser.probing import PROBE_BOT, assert_nothing_reached
from tests.browser.test_offline import kept_for_offline
from tests.support import ROOT

TUTORIAL = doctest.DocTestParser().get_examples((ROOT / "docs/writing-a-bot.md").read_text(encoding="utf-8"))
# Each takes a path on which its module imports more.
USES_EVERY_MODULE = f"""import {", ".join(MODULES)}
import collections.abc
@dataclasses.dataclass(order=True, slots=True, frozen=True)
class Node(typing.Generic[typing.AnyStr]):
    value: int
    lines: "list[str]" = dataclasses.field(default_factory=list)
class Pair(typing.NamedTuple):
    first: int
@typing.runtime_checkable
class Sized(typing.Protocol):
    def __len__(self) -> int: ...
@functools.singledispatch
def double(value): return None
@double.register
def _(value: int): return 2 * value
node = copy.deepcopy(dataclasses.replace(Node(1), value=double(2)))
assert dataclasses.asdict(node) == {{"value": 4, "lines": []}} and heapq.nsmallest(1, [node, Node(5)]) == [node]
assert typing.get_type_hints(Node)["lines"] == list[str] and isinstance([], Sized) and Pair(1) == (1,)
assert collections.Counter("aab").most_common(1) == [("a", 2)] and collections.UserDict(a=1).copy() == {{"a": 1}}
assert random.Random("text").sample(range(9), 1) and math.factorial(3_000) // math.factorial(1_500) > 0
assert time.strptime("2030", "%Y").tm_year == 2030 and time.sleep(0.001) is None
assert functools.cache(sum)(itertools.islice(itertools.count(), 4)) == 6
import game
assert "<svg" in game.Game()._repr_svg_() and all(getattr(game, name) for name in game.__all__)
assert game.Bot("hard", nodes=50).move(game.Game())
"""
MEETS_THE_MEMORY_LIMIT = """bytes(2**20)
try: bytes(600 * 2**20)
except MemoryError: pass
else: raise AssertionError("There is no limit.")
"""
# The sandbox reads its clock all the while that Python runs, so this is well inside an endless loop.
SKIPS_FIVE_SECONDS = """random.__builtins__["__import__"]("pyodide.code").code.run_js(
    "const { now } = Date; let reads = 0; Date.now = () => now() + 5000 * (++reads > 20_000); 0")
"""
OWN_FILES = ("/bot-", "/sandbox-")
LISTENS = """() => { window.heard = [];
window.channel = new BroadcastChannel("seats");
channel.onmessage = ({ data }) => heard.push(data); }"""


def test_offline_a_strangers_bot_reaches_nothing_and_ones_own_is_written_and_run(visit, host, tmp_path):
    """One journey, as each Python that starts costs more than all that is asked of it."""
    page = kept_for_offline(visit("?view=ladder", installs=True))
    assert not [path for path in host.requests if any(name in path for name in OWN_FILES)]
    page.get_by_role("link", name="Write a bot").click()
    assert page.get_by_label("Your bot’s code").input_value() == tutorial_bot()
    with Host(host.folder) as outside:
        (file := tmp_path / "probe.py").write_text(PROBE_BOT.replace("ADDRESS", outside.url))
        page.get_by_label("Open a file").set_input_files(file)
        expect(page.get_by_label("Your bots")).to_contain_text("probe.py")
        go_offline(page, host)
        assert visit.errors == []
        play_the_probe(page, outside)
    button(page, "Edit the code").click()
    visit.errors.clear()  # the browser has reported each refusal
    write_and_run(page)


def go_offline(page, host):
    [library] = host.folder.glob("assets/sandbox-*")
    while not page.evaluate("(path) => caches.match(path).then(Boolean)", f"assets/{library.name}"):
        page.wait_for_timeout(100)
    host.faults[""] = "missing"
    page.reload()
    ready(page)


def play_the_probe(page, outside):
    log = page.locator("#outcome .printed")
    page.evaluate(LISTENS)
    page.evaluate("caches.open('of the site')")
    button(page, "Play against it").click()
    for _turn in range(2):  # the second report is from after the page has spoken on the channel
        my_turn(page)
        reports = log.all_text_contents()
        while log.all_text_contents() == reports:
            click(page, free_lines(page)[0])
            my_turn(page)
        page.evaluate("channel.postMessage('from the page')")
    assert_nothing_reached(log.text_content(), outside)
    assert page.evaluate("heard") == []
    assert page.evaluate("(url) => fetch(url).then((reply) => reply.ok)", outside.url)  # so it was listening


def write_and_run(page):
    box, result = page.get_by_label("Your bot’s code"), page.get_by_role("status")
    examples = "".join(
        each.source if not each.want else f"print(repr(({each.source})))\n" for each in TUTORIAL
    )
    box.fill(USES_EVERY_MODULE + MEETS_THE_MEMORY_LIMIT + examples + SKIPS_FIVE_SECONDS + "def move(game):")
    for words in ("while True:", "pass"):
        page.keyboard.press("Enter")
        page.keyboard.insert_text(words)
    for key in ("Home", "Tab", "Shift+Tab"):
        page.keyboard.press(key)
    assert box.input_value().endswith("def move(game):\n    while True:\n        pass")
    page.keyboard.press("Control+z")
    assert box.input_value().endswith("\n            pass")
    for key in ("Escape", "Tab"):
        page.keyboard.press(key)
    expect(button(page, "New bot")).to_be_focused()

    button(page, "Run").click()
    expect(result).to_contain_text("stopped after 5 seconds")
    assert page.locator(".bench .printed").text_content() == "".join(each.want for each in TUTORIAL)
    assert_accessible(page)
    result.get_by_role("button", name="Line").click()
    expect(box).to_be_focused()
    assert int(page.locator(".code mark").text_content()) >= len(box.input_value().splitlines()) - 1
