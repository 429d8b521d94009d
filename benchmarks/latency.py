"""From a tap to the drawn line, with the CPU slowed four times. python -m benchmarks.latency"""

import argparse
import time
from collections import defaultdict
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
BOARDS = (("6x6, whole game", "6x6", 0), ("9x9, last 60 lines", "9x9", 120))
SECONDS_BETWEEN, SECONDS_HELD = 0.25, 0.06


def time_taps(page: Page, spots: list[list[float]]) -> list[tuple[float, float]]:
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
    times = list(zip(page.evaluate("taps"), shown + [16] * (len(spots) - len(shown)), strict=True))
    page.context.close()
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3, help="games on each board, the builds taking turns")
    add_against(parser)
    chosen = parser.parse_args()
    samples: dict[str, list[tuple[float, float]]] = defaultdict(list)
    with hosted_build() as host, chromium() as browser:

        def visit(path: str) -> Page:
            page = browser.new_page(viewport={"width": 390, "height": 760}, has_touch=True, is_mobile=True)
            page.add_init_script(WATCH)
            page.goto(host.url + path)
            return page

        (host.folder / "plain.html").write_text(PLAIN)
        pages = sites(host, chosen.against)
        for _ in range(chosen.rounds):
            for (label, size, skipped), (who, path) in product(BOARDS, pages.items()):
                moves = Random(1).sample(Game(size).legal_moves, len(Game(size).legal_moves))
                page = visit(f"{path}?mode=local&size={size}&moves={','.join(moves[:skipped])}")
                page.wait_for_function("navigator.serviceWorker.controller")
                samples[f"{label}, {who}"] += time_taps(page, page.evaluate(CENTRES, moves[skipped:]))
            samples["A plain page"] += time_taps(visit("plain.html"), [[200, 200]] * 40)
    print(f"{'Median / 95th, ms':32}{'to its frame':>20}{'to the screen':>20}")
    for label, taps in samples.items():
        columns = zip(*taps, strict=True)
        print(
            f"{label:32}",
            *(f"{percentile(each, 0.5):13.0f} /{percentile(each, 0.95):4.0f}" for each in columns),
        )


if __name__ == "__main__":
    main()
