"""Measures tournaments. All traffic stays on loopback, or in network namespaces of this program's own.

class     32 simulated pupils behind one address, on relays with the public ones' limits
soak      simulated tournaments with every fault and a cheat
browsers  six browsers, each on its own network and half with no direct link, through a reload of the organiser
speed     how long the organiser's page takes to pass a move on, with 32 games under way and its CPU slowed
"""

import argparse
import csv
import io
import tempfile
import threading
import time
from collections import Counter
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks import namespaces
from benchmarks.harness import chromium, free_port, hosted_build, percentile, relay_at
from benchmarks.online_pages import device, wait_for
from benchmarks.outside_relay import outside_relay_at
from game import read_records
from game.build.bundling import bundled
from game.build.options import Options
from game.build.site import build
from game.cli.serve import Handler, Server
from game.online.transport.relays import KIND
from game.online.wire import VERSION
from game.rules.record import Record

MOVES, SLOWDOWN = 1_000, 4


def measure_class(runs: int) -> None:
    classroom = import_module("tests.tournament.classroom")
    for relays in (classroom.PUBLIC_RELAYS, classroom.NONE_UNLIMITED):
        results = [classroom.class_arrives(seed, relays) for seed in range(runs)]
        events = max(room.events_from(pupil) for room, _seconds in results for pupil in room.pupils)
        slowest = max(seconds for _room, seconds in results)
        print(
            f"{', '.join(relays)}: all in within {slowest:.1f} s, at most {events} events a pupil, in {runs} runs"
        )


def measure_soak(runs: int) -> None:
    soak, faults, games = import_module("tests.tournament.soak"), Counter[str](), 0
    for seed in range(runs):
        try:
            done = soak.Soak(seed).run()
        except AssertionError as error:
            raise SystemExit(f"Seed {seed}: {error}") from error
        faults, games = faults + done.faults, games + done.games
    print(
        f"{runs} tournaments, {games} games: all standings equal those worked out from the games\n{dict(faults)}"
    )


def join(page: Page, invitation: str, name: str) -> Page:
    page.goto(invitation)
    page.get_by_role("textbox", name="Your name").fill(name)
    page.get_by_role("button", name="Join").click()
    page.get_by_text("You are in").wait_for()
    return page


def move_if_due(page: Page) -> None:
    free = page.locator("html[data-my-turn] [data-line]:not([data-by], [data-pending])")
    if (name := free.evaluate_all("(lines) => lines[0]?.dataset.line")) and (
        box := page.locator(f'[data-line="{name}"]').bounding_box()
    ):
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def saved(page: Page, button: str) -> str:
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    return Path(download.value.path()).read_text("utf-8-sig")


def check_results(organiser: Page) -> int:
    """Gives the number of games."""
    points: dict[str, float] = {}
    records = read_records(saved(organiser, "Save all games"))
    for record in records:
        assert isinstance(record, Record)
        for seat in record.winners:
            points[record.name(seat)] = points.get(record.name(seat), 0) + 1 / len(record.winners)
    rows = csv.DictReader(io.StringIO(saved(organiser, "Save results")))
    assert points == {row["name"]: float(row["points"]) for row in rows if float(row["points"])}
    return len(records)


def measure_browsers() -> None:
    namespaces.enter_the_middle()
    site = f"http://{namespaces.SERVERS}:8000"
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        build(folder / "site", Options(relays=[f"ws://{namespaces.SERVERS}:8801"], ice=[]))
        server = Server(
            namespaces.SERVERS, 8000, lambda *given: Handler(*given, directory=str(folder / "site"))
        )
        threading.Thread(target=server.serve_forever, daemon=True).start()
        stack.enter_context(outside_relay_at(8801, namespaces.SERVERS))
        playwright = stack.enter_context(sync_playwright())
        networks = (namespaces.browser_on_network(playwright, n, folder, [site]) for n in range(1, 7))
        organiser, *players = [device(stack.enter_context(each)).new_page() for each in networks]
        namespaces.route_between_players(True)
        for number in (4, 5, 6):
            Path(f"/proc/sys/net/ipv4/conf/player{number}/forwarding").write_text("0")
        organiser.goto(f"{site}/?mode=tournament&size=2x2&clock=3+2")
        invitation = organiser.get_by_role("textbox", name="Invitation link").input_value()
        for number, page in enumerate(players, 2):
            join(page, invitation, f"Player {number}")
        by_relay = organiser.get_by_role("row").filter(has_text="By relay")
        by_relay.nth(2).wait_for()
        print("By relay:", by_relay.locator("bdi").all_text_contents())
        organiser.get_by_label("Length").select_option("2")
        organiser.get_by_role("button", name="Start tournament").click()
        began, has_reloaded = time.monotonic(), False
        while not all(page.locator(".podium").count() for page in (organiser, *players)):
            assert time.monotonic() - began < 600, "the arena did not finish"
            for page in players:
                move_if_due(page)
            if not has_reloaded and time.monotonic() - began > 40:
                organiser.reload()
                has_reloaded = True
        games = check_results(organiser)
        kept = [
            page.evaluate("Object.keys(localStorage).filter((key) => key.includes(':game:')).length")
            for page in players
        ]
        assert sum(kept) == 2 * games and all(kept)
        print(
            f"The arena finished in {time.monotonic() - began:.0f} s with {games} games; the players kept {kept}"
        )


def measure_speed() -> None:
    """The players are a script in a page of their own, since 64 Pythons would take the CPU that is being measured."""
    port = free_port()
    with relay_at(port), hosted_build(port) as host, chromium() as browser:
        context = device(browser)
        organiser = context.new_page()
        organiser.set_viewport_size({"width": 1920, "height": 1080})
        organiser.goto(f"{host.url}?mode=tournament&size=4x4&clock=10+5")
        code = organiser.get_by_role("textbox", name="Invitation link").input_value().rpartition("=")[2]
        crowd = device(browser).new_page()
        crowd.goto(f"{host.url}licences.txt")
        crowd.evaluate(bundled(str(Path(__file__).with_name("tournament_crowd.js")), "--format=iife"))
        options = {
            "code": code,
            "relay": f"ws://127.0.0.1:{port}",
            "kind": KIND,
            "version": VERSION,
            "count": 64,
        }
        crowd.evaluate("(options) => gather(options)", options)
        organiser.get_by_role("button", name="Start tournament").click()
        wait_for(organiser, ".wall > :nth-child(32)")
        context.new_cdp_session(organiser).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        times = crowd.evaluate("(moves) => timeMoves(moves)", MOVES)
    figures = ", ".join(
        f"{share:.0%} within {percentile(times, share):.0f} ms" for share in (0.5, 0.95, 0.99)
    )
    print(f"{len(times)} moves, from one player through the organiser to the other: {figures}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("measure", choices=["class", "soak", "browsers", "speed"])
    parser.add_argument("--runs", type=int, help="20 for class, and 2,000 for soak")
    given = parser.parse_args()
    {
        "class": lambda: measure_class(given.runs or 20),
        "soak": lambda: measure_soak(given.runs or 2_000),
        "browsers": measure_browsers,
        "speed": measure_speed,
    }[given.measure]()


if __name__ == "__main__":
    main()
