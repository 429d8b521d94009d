"""Pages that play Online and time themselves, for the measures in online.py."""

import time
from collections.abc import Iterator, Sequence
from random import Random

from playwright.sync_api import Browser, BrowserContext, Page

from game import Game

TIMEOUT = 120_000
# All pages read one machine's clock, which `skewed` leaves alone.
WATCH = """{ const now = () => performance.timeOrigin + performance.now(), send = WebSocket.prototype.send;
  window.seen = { events: [], refused: 0 };
  WebSocket.prototype.send = function (text) {
    this.counter ??= ({ data }) => (seen.refused += /^\\["OK","\\w+",false/.test(data));
    this.addEventListener("message", this.counter);
    if (text.startsWith('["EVENT"')) seen.events.push([this.url, now() / 1000]);
    send.call(this, text); };
  addEventListener("pointerup", ({ timeStamp }) => (seen.tap = performance.timeOrigin + timeStamp), true);
  new MutationObserver((changes) => changes.forEach(({ attributeName }) => (seen[attributeName] = now())))
    .observe(document, { subtree: true, attributeFilter: ["data-by", "data-ready", "data-seat", "data-my-turn"] }); }"""


def skewed(seconds: float) -> str:
    """A script that sets a page's clock wrong."""
    return f"""{{ const Plain = Date, now = () => Plain.now() + {seconds * 1000};
        window.Date = class extends Plain {{
            constructor(...parts) {{ super(...(parts.length ? parts : [now()])); }}
            static now = now;
        }}; }}"""


def running_at(speed: float) -> str:
    """A script that makes both of a page's clocks run fast or slow, as a cheat's would."""
    return f"""{{ const plain = performance.now.bind(performance), origin = Date.now() - plain();
        performance.now = () => plain() * {speed};
        Date.now = () => origin + performance.now(); }}"""


def delayed(seconds: float) -> str:
    """A script that holds up all that a page sends to a relay, and all that it hears."""
    return f"""{{ const Plain = WebSocket, later = (action) => setTimeout(action, {seconds * 1000});
        window.WebSocket = class extends Plain {{
            send(text) {{ later(() => this.readyState === Plain.OPEN && super.send(text)); }}
            set onmessage(listener) {{ super.onmessage = (event) => later(() => listener(event)); }}
        }}; }}"""


def device(browser: Browser, skew: float = 0) -> BrowserContext:
    # Without leave to use the microphone, Chromium hides its address behind a name that does not cross networks.
    context = browser.new_context(
        permissions=["microphone"], viewport={"width": 390, "height": 760}, service_workers="block"
    )
    context.set_default_timeout(TIMEOUT)
    context.add_init_script(WATCH + (skewed(skew) if skew else ""))
    return context


def wait_for(page: Page, selector: str) -> Page:
    page.wait_for_selector(selector, state="attached")
    return page


def seated(context: BrowserContext, address: str) -> Page:
    page = context.new_page()
    page.goto(address)
    return wait_for(page, "html[data-seat]")


def live_game(devices: Sequence[BrowserContext], site: str, size: str, clock: str = "") -> list[Page]:
    host = seated(devices[0], f"{site}?mode=online&size={size}&clock={clock}")
    pages = [host, seated(devices[1], host.url)]
    host.click("#start-game")
    return pages


def lines_of(size: str) -> Iterator[tuple[int, str]]:
    """A seeded game, as each mover and line. Both take what boxes they can, and give none away until they must."""
    game, rng = Game(size), Random(1)

    def rank(line: str) -> tuple[bool, bool, float]:
        after = game.play(line)
        gives = any((sides & after.free).bit_count() == 1 for sides in game.board.sides)
        return after.scores == game.scores, gives, rng.random()

    while not game.is_over:
        yield game.turn, (line := min(game.legal_moves, key=rank))
        game = game.play(line)


def tap(page: Page, line: str) -> None:
    page.click(f'html[data-my-turn] [data-line="{line}"]')


def timed_tap(pages: list[Page], mover: int, line: str) -> float:
    """Milliseconds until the line is in the other player's page."""
    tap(pages[mover], line)
    time.sleep(0.3)  # the browser's driver must not compete with what is being timed
    other = wait_for(pages[1 - mover], f'[data-line="{line}"][data-by]')
    return float(other.evaluate("seen['data-by']") - pages[mover].evaluate("seen.tap"))


def assert_finished(pages: list[Page]) -> None:
    script = "[...document.querySelectorAll('[data-line]')].map((line) => line.dataset.by ?? '?').join('')"
    boards = {wait_for(page, "#game[data-over]").evaluate(script) for page in pages}
    assert len(boards) == 1 and "?" not in boards.pop()


def busiest_minute(pages: list[Page], since: float = 0) -> int:
    """The most events that one page sent to one relay in any 60 seconds."""
    counts = [0]
    for events in (page.evaluate("seen.events") for page in pages):
        for relay, start in events:
            counts.append(sum(url == relay and since <= start <= at <= start + 60 for url, at in events))
    return max(counts)
