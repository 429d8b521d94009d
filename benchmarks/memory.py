"""The memory of the page and its worker over many games against Hard, on Linux. python -m benchmarks.memory"""

import argparse

from playwright.sync_api import CDPSession

from benchmarks.harness import NO_PAUSES, chromium, hosted_build, megabytes

RELEASE_MS = 2_000  # for the browser to hand freed memory back
# Plays any free line at once, and skips the pauses that are there for people.
PLAY_ONE_GAME = """async () => {
  const pause = () => new Promise((done) => setTimeout(done));
  const click = (element) => element.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  while (!document.querySelector("#game[data-over]")) {
    const free = document.querySelectorAll("html[data-my-turn] [data-line]:not([data-by])");
    if (free.length) click(free[Math.floor(Math.random() * free.length)]);
    await pause();
  }
  click(document.querySelector("[data-action=rematch]"));
}"""


def memory(system: CDPSession) -> str:
    processes = system.send("SystemInfo.getProcessInfo")["processInfo"]
    renderers = [each["id"] for each in processes if each["type"] == "renderer"]
    pid = max(renderers, key=lambda pid: megabytes(pid, "Pss"))
    own, share = megabytes(pid, "RssAnon"), megabytes(pid, "Pss")
    return f"{own:.0f} MB of its own, {share:.0f} MB with its share of the browser"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--size", default="4x4")
    chosen = parser.parse_args()
    with hosted_build() as host, chromium() as browser:
        page = browser.new_page(viewport={"width": 390, "height": 760})
        page.add_init_script(NO_PAUSES)
        page.goto(f"{host.url}?mode=single&level=hard&size={chosen.size}")
        system = browser.new_browser_cdp_session()
        for game in range(1, chosen.games + 1):
            page.evaluate(PLAY_ONE_GAME)
            if game in (1, 5) or game % 10 == 0:
                print(f"After game {game}: {memory(system)}", flush=True)
            if game in (10, chosen.games):
                page.request_gc()
                page.wait_for_timeout(RELEASE_MS)
                print(f"  and once the page's garbage is collected: {memory(system)}", flush=True)


if __name__ == "__main__":
    main()
