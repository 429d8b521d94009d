"""Whole games of Online in Chromium, through rust-nostr's relay, between network namespaces. Linux only.

python -m benchmarks.online [MEASURE]...
"""

import argparse
import os
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import cache, partial
from itertools import islice
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, BrowserContext, Page, sync_playwright
from websockets.sync.client import connect

from benchmarks.harness import percentile
from benchmarks.namespaces import SERVERS, browser_on_network, enter_the_middle, route_between_players
from benchmarks.online_pages import (
    assert_finished,
    busiest_minute,
    delayed,
    device,
    lines_of,
    live_game,
    running_at,
    seated,
    tap,
    timed_tap,
    wait_for,
)
from benchmarks.outside_relay import outside_relay_at
from game.build.runtime import packages
from game.cli.serve import Handler, Server
from game.online.transport.relays import KIND
from game.relay.nostr import Event

DAY = 86_400
RELAYS = range(8801, 8806)
ORIGIN = f"http://{SERVERS}:8000"


class Lab:
    """Two browsers and the sites. What one measure starts ends with it."""

    def __init__(self, folder: Path, browsers: list[Browser]) -> None:
        self.folder, self.browsers = folder, browsers
        self.stack = ExitStack()
        self.site = cache(self._build)

    def _build(self, name: str, relays: int = 1) -> str:
        command = str(Path(sys.executable).with_name("dots-and-boxes"))
        flags = [f"--relay=ws://{SERVERS}:{port}" for port in RELAYS[:relays]]
        subprocess.run(
            [command, "build", "--out", self.folder / name, "--ice=[]", *flags],
            cwd=self.folder,  # away from a fork's site.toml
            check=True,
            capture_output=True,
        )
        return f"{ORIGIN}/{name}/"

    def relay(self, number: int = 0, policy: str = "") -> None:
        self.stack.enter_context(outside_relay_at(RELAYS[number], SERVERS, policy))

    def devices(self, *skews: float) -> list[BrowserContext]:
        pairs = zip(self.browsers, skews or (0, 0), strict=True)
        return [self.stack.enter_context(device(browser, skew)) for browser, skew in pairs]


def _spread(times: list[float]) -> str:
    return f"median {median(times):.0f} ms, 95th percentile {percentile(times, 0.95):.0f} ms, of {len(times)}"


def _play_out(lab: Lab, site: str, *skews: float) -> None:
    pages = live_game(lab.devices(*skews), site, "2x2")
    for mover, line in lines_of("2x2"):
        tap(pages[mover], line)
    assert_finished(pages)


def wrong_dates(lab: Lab) -> None:
    lab.relay(policy="dates")
    _play_out(lab, lab.site("one"), DAY, -DAY)
    print("Clocks a day ahead and a day behind, on a relay that refuses wrong dates: finished")


def bad_relays(lab: Lab) -> None:
    lab.relay(4)
    lab.relay(0, policy="refuse")
    lab.stack.enter_context(socket.create_server((SERVERS, RELAYS[1])))  # it never answers
    _play_out(lab, lab.site("five", relays=5))
    print("One relay refusing, one silent and two dead, of five: finished")


def never_together(lab: Lab) -> None:
    lab.relay()
    devices = lab.devices()
    with seated(devices[0], f"{lab.site('one')}?mode=online&clock=days&size=2x2&players=3") as page:
        page.locator("#chairs").get_by_label("Seat 2").select_option("2")
        link = wait_for(page, "html[data-sent]").url
    for visits in range(1, 20):
        with seated(devices[visits % 2], link) as page:
            while visits > 1 and not wait_for(page, "html[data-my-turn], #game[data-over]").is_visible(
                "[data-over]"
            ):
                tap(page, page.locator("[data-line]:not([data-by])").first.get_attribute("data-line") or "")
                if not wait_for(page, "html[data-sent]").is_visible("html[data-my-turn]"):
                    break
            if wait_for(page, "html[data-sent]").is_visible("[data-over]"):
                return print(f"Two people who never meet, and a bot: finished in {visits} visits")
    raise AssertionError("The game did not finish.")


def _round_trip() -> float:
    """Of an event through the relay, from one bare socket to another."""
    times, url = [], f"ws://{SERVERS}:{RELAYS[0]}"
    with connect(url, proxy=None) as sender, connect(url, proxy=None) as listener:
        listener.send('["REQ","bare",{"#d":["bare"]}]')
        listener.recv()
        for number in range(20):
            event = Event.signed(
                os.urandom(32), int(time.time()), KIND, [["d", "bare"]], str(number) * 2000
            ).json
            start = time.perf_counter()
            sender.send(f'["EVENT",{event}]')
            listener.recv(timeout=5)
            times.append(1000 * (time.perf_counter() - start))
            sender.recv()
    return median(times)


def by_relay(lab: Lab) -> None:
    lab.relay()
    pages = live_game(lab.devices(), lab.site("one"), "5x5")
    times = [timed_tap(pages, mover, line) for mover, line in lines_of("5x5")]
    assert_finished(pages)
    assert pages[0].get_attribute("#path", "data-path") == "relay"
    print(f"No direct link: finished. Tap to the other screen: {_spread(times)}")
    print(f"The relay's own round trip: median {_round_trip():.1f} ms")


def seat(lab: Lab) -> None:
    lab.relay()
    host, times = seated(lab.devices()[0], f"{lab.site('one')}?mode=online"), []
    for _ in range(5):
        with device(lab.browsers[1]) as guest:
            page = seated(guest, host.url)
            times.append(page.evaluate("seen['data-seat'] - seen['data-ready']"))
            host.get_by_role("button", name="Remove").click()
    print(
        f"From Python being ready to a seat, with no direct link: median {median(times):.0f} ms, worst {max(times):.0f}"
    )


def fast(lab: Lab) -> None:
    lab.relay()
    pages, lines = live_game(lab.devices(), lab.site("one"), "9x9"), list(lines_of("9x9"))
    start = time.time()
    for mover, line in lines:
        tap(pages[mover], line)
    assert_finished(pages)
    print(f"9x9 by relay, in {time.time() - start:.0f} s: at most {busiest_minute(pages)} events a minute")


def idle(lab: Lab) -> None:
    lab.relay()
    pages = live_game(lab.devices(), lab.site("one"), "2x2")
    lines = lines_of("2x2")
    timed_tap(pages, *next(lines))
    start = time.time()
    pages[0].wait_for_timeout(150_000)
    print(f"Idle for 150 s with no direct link: at most {busiest_minute(pages, since=start)} events a minute")
    assert pages[0].get_attribute("#path", "data-path") == "relay"
    start = time.time()
    route_between_players(True)
    wait_for(pages[0], "#path[data-path=direct]")
    print(f"A direct link was taken mid-game, {time.time() - start:.0f} s after the network allowed one")
    for mover, line in lines:
        tap(pages[mover], line)
    assert_finished(pages)


def direct(lab: Lab) -> None:
    lab.relay()
    route_between_players(True)
    pages = live_game(lab.devices(), lab.site("one"), "6x6")
    wait_for(pages[0], "#path[data-path=direct]")
    print(f"By WebRTC: {_spread([timed_tap(pages, *move) for move in islice(lines_of('6x6'), 60)])}")


def blitz(lab: Lab) -> None:
    lab.relay(policy="nostream")
    pages = live_game(lab.devices(), lab.site("one"), "4x4", "1+1")
    for mover, line in lines_of("4x4"):
        tap(pages[mover], line)
        time.sleep(0.3)
    assert_finished(pages)
    refused = sum(page.evaluate("seen.refused") for page in pages)
    print(f"1+1 on 4x4 with nostream's limits: {pages[0].inner_text('#status')}; {refused} events refused")


def _on_the_clock(lab: Lab, clock: str, *scripts: str) -> tuple[list[Page], Iterator[tuple[int, str]]]:
    """Once each has had a turn. Gives the lines that are still to come."""
    lab.relay()
    devices, lines = lab.devices(), lines_of("2x2")
    for each, script in zip(devices, scripts, strict=True):
        each.add_init_script(script)
    pages = live_game(devices, lab.site("one"), "2x2", clock)
    for mover, line in islice(lines, 2):
        tap(pages[mover], line)
    return pages, lines


def lag(lab: Lab) -> None:
    pages, lines = _on_the_clock(lab, "0.25+3", delayed(1), delayed(1))
    for mover, line in islice(lines, 2):
        page = wait_for(pages[mover], "html[data-my-turn]")
        box = page.locator(f'[data-line="{line}"]').bounding_box()
        assert box
        page.wait_for_function("performance.timeOrigin + performance.now() > seen['data-my-turn'] + 14_400")
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    for mover, line in lines:
        tap(pages[mover], line)
    assert_finished(pages)
    print(f"2 s of delay, and each left about half a second: {pages[0].inner_text('#status')}")


def slow_cheat(lab: Lab) -> None:
    (cheat, honest), _ = _on_the_clock(lab, "0.25+0", running_at(0.1), "")
    start = time.time()
    status = wait_for(honest, "#game[data-over]").inner_text("#status")
    print(f"A cheat with 15 s on a clock that runs slow: “{status}” after {time.time() - start:.1f} s")
    cheat.close()


def early_claim(lab: Lab) -> None:
    (honest, cheat), _ = _on_the_clock(lab, "1+0", "", running_at(2.5))
    start = time.time()
    wait_for(cheat, "#game[data-over]")
    wait_for(honest, "html:not([data-my-turn]) #warning:not(:empty)")
    assert not honest.is_visible("#game[data-over]")
    print(
        f"A claim after {time.time() - start:.0f} s of 60, on the other's page: {honest.inner_text('#status')}"
    )


MEASURES: dict[str, Callable[[Lab], None]] = {
    each.__name__.replace("_", "-"): each
    for each in (
        *(wrong_dates, bad_relays, never_together, by_relay, seat, fast, idle, direct),
        *(blitz, lag, slow_cheat, early_claim),
    )
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="*", metavar="MEASURE", help=", ".join(MEASURES))
    chosen = parser.parse_args()
    names = chosen.measures or list(MEASURES)
    packages()  # while there is still a network to fetch them from
    enter_the_middle()
    with ExitStack() as stack:
        folder, playwright = (
            Path(stack.enter_context(tempfile.TemporaryDirectory())),
            stack.enter_context(sync_playwright()),
        )
        server = Server(SERVERS, 8000, partial(Handler, directory=folder))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browsers = [stack.enter_context(browser_on_network(playwright, n, folder, [ORIGIN])) for n in (1, 2)]
        lab = Lab(folder, browsers)
        for name in names:
            route_between_players(False)
            with lab.stack:
                MEASURES[name](lab)
            print(f"  (load average {os.getloadavg()[0]:.1f})", flush=True)


if __name__ == "__main__":
    main()
