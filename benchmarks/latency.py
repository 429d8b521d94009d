"""From a tap to the drawn line, with the CPU slowed four times. python -m benchmarks.latency"""

import argparse
import time
from itertools import product
from random import Random

from playwright.sync_api import Page

from benchmarks.harness import add_against, chromium, hosted_build, percentile, sites
from game import Game

# The browser's own Event Timing goes on until the frame is on the screen. It omits what took under 16 ms.
WATCH = """window.taps = [];
addEventListener("pointerup", ({ timeStamp }) =>
  requestAnimationFrame(() => taps.push(performance.now() - timeStamp)), true);
window.shown = [];
new PerformanceObserver((list) => shown.push(...list.getEntriesByName("pointerup").map((tap) => tap.duration)))
  .observe({ type: "event", durationThreshold: 16 });"""
PLAIN = """<meta name="viewport" content="width=device-width">
<body style="height: 700px" onpointerup="this.textContent = event.timeStamp">"""
CENTRES = """(names) => names.map((name) => document.querySelector(`[data-line="${name}"]`).getBoundingClientRect())
  .map((box) => [box.x + box.width / 2, box.y + box.height / 2])"""
SECONDS_BETWEEN, SECONDS_HELD = 0.25, 0.06


def report(label: str, page: Page, spots: list[list[float]]) -> None:
    browser = page.context.new_cdp_session(page)
    browser.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    for x, y in spots:
        time.sleep(SECONDS_BETWEEN)
        browser.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
        time.sleep(SECONDS_HELD)
        browser.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_function(f"taps.length === {len(spots)}")
    assert page.locator("[data-line]:not([data-by])").count() == 0
    time.sleep(SECONDS_BETWEEN)
    shown = page.evaluate("shown")
    columns = [page.evaluate("taps"), shown + [16] * (len(spots) - len(shown))]
    print(
        f"{label:26}",
        *(f"{percentile(times, 0.5):13.0f} /{percentile(times, 0.95):4.0f}" for times in columns),
    )
    page.context.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_against(parser)
    against = parser.parse_args().against
    print(f"{'Median / 95th, ms':26}{'to its frame':>20}{'to the screen':>20}")
    with hosted_build() as host, chromium() as browser:

        def visit(path: str) -> Page:
            page = browser.new_page(viewport={"width": 390, "height": 760}, has_touch=True, is_mobile=True)
            page.add_init_script(WATCH)
            page.goto(host.url + path)
            return page

        boards = (("6x6, whole game", "6x6", 0), ("9x9, last 60 lines", "9x9", 120))
        for (label, size, skipped), (who, path) in product(boards, sites(host, against).items()):
            moves = Random(1).sample(Game(size).legal_moves, len(Game(size).legal_moves))
            page = visit(f"{path}?mode=local&size={size}&moves={','.join(moves[:skipped])}")
            page.wait_for_function("navigator.serviceWorker.controller")
            report(f"{label}, {who}", page, page.evaluate(CENTRES, moves[skipped:]))
        (host.folder / "plain.html").write_text(PLAIN)
        report("A plain page", visit("plain.html"), [[200, 200]] * 40)


if __name__ == "__main__":
    main()
