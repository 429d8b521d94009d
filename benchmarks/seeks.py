"""Two seekers in Chromium, on rust-nostr's relay: from the second one's tap until the first line is on both boards.

python -m benchmarks.seeks [RUNS]
"""

import os
import sys
import tempfile
import threading
from functools import partial
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser

from benchmarks.harness import chromium, free_port
from benchmarks.online_pages import device, wait_for
from benchmarks.outside_relay import outside_relay_at
from game.build.options import Options
from game.build.site import build
from game.cli.serve import Handler, Server

SEEK = "?mode=online&seek=1"


def meeting(browser: Browser, site: str) -> float:
    with device(browser) as one, device(browser) as other:
        pages = first, second = one.new_page(), other.new_page()
        first.goto(site + SEEK)
        first.get_by_text("Nobody else is waiting").wait_for()
        second.goto(site)
        wait_for(second, "html[data-ready]").get_by_role("radio", name="Online").check()
        second.get_by_role("link", name="Play someone now").click()
        tapped = second.evaluate("seen.tap")
        while not (movers := [page for page in pages if page.locator("html[data-my-turn]").count()]):
            first.wait_for_timeout(20)
        movers[0].locator("[data-line]").first.click()
        drawn = max(wait_for(page, "[data-line][data-by]").evaluate("seen['data-by']") for page in pages)
        return float(drawn - tapped) / 1000


def main() -> None:
    runs, port = int(sys.argv[1]) if sys.argv[1:] else 10, free_port()
    with tempfile.TemporaryDirectory() as folder, outside_relay_at(port), chromium() as browser:
        build(site := Path(folder, "site"), Options(relays=[f"ws://127.0.0.1:{port}"], ice=[]))
        server = Server("127.0.0.1", 0, partial(Handler, directory=site))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        times = [meeting(browser, f"http://127.0.0.1:{server.server_port}/") for _ in range(runs)]
    print(
        f"From the tap to the first line: median {median(times):.2f} s, at most {max(times):.2f} s, of {runs}"
    )
    print(f"  (load average {os.getloadavg()[0]:.1f})")


if __name__ == "__main__":
    main()
