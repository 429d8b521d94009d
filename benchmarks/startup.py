"""Loads our site and a stock PyScript page of the same versions in turn. python -m benchmarks.startup"""

import argparse
import shutil
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, BrowserContext, ViewportSize

from benchmarks.harness import (
    CHROMIUM_FLAGS,
    Host,
    add_against,
    chromium,
    hosted_build,
    sites,
    system_chromium,
)
from game.build.runtime import packages

STOCK = """<!doctype html><html><head><link rel="icon" href="data:,"><link rel="stylesheet" href="pyscript/core.css">
<script type="module" src="pyscript/core.js"></script></head><body>
<script type="py" config='{"interpreter": "./pyodide/pyodide.mjs"}'>
from pyscript import document
document.documentElement.setAttribute("data-ready", "")
</script></body></html>"""
PLAIN = """<!doctype html><link rel="icon" href="data:,"><h1>Plain</h1>
<form><label><input type="radio">Mode</label><button class="primary">Play</button></form>"""
# A form can be used once its Play button is on the screen and the whole page has been read.
WATCH = """window.shift = 0;
new PerformanceObserver((list) => list.getEntries().forEach((entry) => (shift += entry.value)))
  .observe({ type: "layout-shift", buffered: true });
window.readyAt = new Promise((done) => new MutationObserver(() => done(performance.now()))
  .observe(document, { subtree: true, attributeFilter: ["data-ready"] }));
const marker = new MutationObserver(() => {
  const play = document.querySelector("form button.primary");
  play?.setAttribute("elementtiming", "play");
  if (play) marker.disconnect();
});
marker.observe(document, { subtree: true, childList: true });
window.usableAt = new Promise((done) => new PerformanceObserver((list) => {
  const shown = list.getEntries()[0].renderTime;
  const parsed = () => done(Math.max(shown, performance.getEntriesByType("navigation")[0].domInteractive));
  document.readyState === "loading" ? addEventListener("DOMContentLoaded", parsed) : parsed();
}).observe({ type: "element", buffered: true }));"""
# Element Timing does not see SVG, so a full stop joins the page in the same frame as the first drawn line.
WATCH_BOARD = """window.boardAt = new Promise((done) => {
  const watcher = new MutationObserver(() => {
    if (!document.querySelector("#board [data-by]")) return;
    watcher.disconnect();
    document.body.insertAdjacentHTML("afterbegin", '<p elementtiming="board" style="position: fixed">.</p>');
  });
  watcher.observe(document, { subtree: true, attributeFilter: ["data-by"] });
  const note = (entry) => entry.identifier === "board" && done(entry.renderTime);
  new PerformanceObserver((list) => list.getEntries().forEach(note)).observe({ type: "element" });
});"""
A_GAME = "?mode=local&size=4x4&moves=a1-b1,c2-c3,d4-e4,a3-a4,b5-c5,e1-e2"
PHONE: ViewportSize = {"width": 390, "height": 760}
PARTS = ["python", "form", "slow", "returning"]
VISITS_BEFORE = 2  # a browser keeps the machine code only of what it has met before
FORMS_A_ROUND = 5  # a first paint is quick to time, and varies by half
SETTLE_SECONDS = 0.3  # so that no page pays for closing the one before it

Samples = dict[tuple[str, str], list[float]]


def _add_yardsticks(host: Host) -> None:
    shutil.copytree(packages() / "pyodide", host.folder / "stock" / "pyodide")
    shutil.copytree(packages() / "@pyscript" / "core" / "dist", host.folder / "stock" / "pyscript")
    (host.folder / "stock" / "index.html").write_text(STOCK)
    (host.folder / "plain.html").write_text(PLAIN)


def _load(context: BrowserContext, host: Host, path: str, *moments: str) -> list[float]:
    """The moments asked for, in milliseconds, then the layout shift and the megabytes fetched."""
    page = context.new_page()
    time.sleep(SETTLE_SECONDS)
    host.sent = 0
    page.goto(host.url + path, wait_until="commit")
    figures = [*map(page.evaluate, (*moments, "shift")), host.sent / 1e6]
    page.goto("about:blank")
    page.close()
    return figures


def _visitor(browser: Browser) -> BrowserContext:
    context = browser.new_context(viewport=PHONE)
    context.add_init_script(WATCH)
    return context


def _time_forms(browser: Browser, host: Host, pages: dict[str, str], samples: Samples, suffix: str) -> None:
    for who, path in [*pages.items(), ("stock", "plain.html")] * FORMS_A_ROUND:
        with _visitor(browser) as context:
            usable = _load(context, host, path, "usableAt")[0]
        samples[f"Form usable{suffix}, ms (against plain HTML)", who].append(usable)


def _time_python(browser: Browser, host: Host, pages: dict[str, str], samples: Samples, suffix: str) -> None:
    for who, path in [*pages.items(), ("stock", "stock/")]:
        with _visitor(browser) as context:
            ready, shift, fetched = _load(context, host, path, "readyAt")
            samples[f"Python ready, cold{suffix}, ms", who].append(ready)
            if not path:
                samples["Layout shift", who].append(shift)
            if not host.bits_a_second:
                samples["Fetched by then, MB", who].append(fetched)
                samples["Python ready, warm, ms", who].append(_load(context, host, path, "readyAt")[0])


def _returning_player(browser: Browser, folder: Path, host: Host, path: str) -> BrowserContext:
    """A profile on disk, as only that keeps compiled code, which has been here before and left a game unfinished."""
    context = browser.browser_type.launch_persistent_context(
        folder, executable_path=system_chromium(), args=CHROMIUM_FLAGS, viewport=PHONE
    )
    context.add_init_script(WATCH + WATCH_BOARD)
    for _ in range(VISITS_BEFORE):
        page = context.new_page()
        page.goto(host.url + path + A_GAME)
        page.evaluate("readyAt")
        if path != "stock/":
            page.wait_for_function("navigator.serviceWorker.controller")
        time.sleep(SETTLE_SECONDS * 10)
        page.goto("about:blank")
        page.close()
    return context


def _time_returns(browser: Browser, host: Host, pages: dict[str, str], samples: Samples, rounds: int) -> None:
    host.bits_a_second, pages = None, pages | {"stock": "stock/"}
    with tempfile.TemporaryDirectory() as folder:
        players = {who: _returning_player(browser, Path(folder, who), host, pages[who]) for who in pages}
        for who, path in [*pages.items()] * rounds:
            is_stock, player = who == "stock", players[who]
            samples["Python ready, returning, ms", who].append(_load(player, host, path, "readyAt")[0])
            for measure, address, moment in [
                ("Form usable, returning, ms (against plain HTML)", f"{path}?new=1", "usableAt"),
                ("Saved board shown, ms (against plain HTML)", path, "boardAt"),
            ] * FORMS_A_ROUND:
                wanted = ("plain.html", "usableAt") if is_stock else (address, moment)
                samples[measure, who].append(_load(player, host, *wanted)[0])
        for player in players.values():
            player.close()


def _round(browser: Browser, host: Host, pages: dict[str, str], samples: Samples, parts: list[str]) -> None:
    for speed, suffix in ((None, ""), (10e6, " at 10 Mbit/s"))[: 1 + ("slow" in parts)]:
        host.bits_a_second = speed
        if "python" in parts:
            _time_python(browser, host, pages, samples, suffix)
        if "form" in parts:
            _time_forms(browser, host, pages, samples, suffix)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="slow adds 10 Mbit/s")
    add_against(parser)
    chosen = parser.parse_args()
    samples: Samples = defaultdict(list)
    with hosted_build() as host, chromium() as browser:
        _add_yardsticks(host)
        pages = sites(host, chosen.against)
        with _visitor(browser) as context:  # so that no round pays for compressing a file
            for path in (*pages.values(), "stock/"):
                _load(context, host, path, "readyAt")
        for _ in range(chosen.rounds):
            _round(browser, host, pages, samples, chosen.only)
        if "returning" in chosen.only:
            _time_returns(browser, host, pages, samples, chosen.rounds)
    if shifts := samples.pop(("Layout shift", "ours"), None):
        print(f"Layout shift, worst: {max(shifts)}")
    print(f"{f'Medians of {chosen.rounds}':52}{'stock':>9}", *(f"{who[:9]:>9}{'ratio':>7}" for who in pages))
    for measure in sorted({measure for measure, _ in samples}):
        stock, figures = median(samples[measure, "stock"]), [median(samples[measure, who]) for who in pages]
        print(f"{measure:52}{stock:9.2f}", *(f"{figure:9.3f}{figure / stock:7.2f}" for figure in figures))


if __name__ == "__main__":
    main()
