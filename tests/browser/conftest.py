import os
import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.harness import CHROMIUM_FLAGS, system_chromium
from game.build.options import Options
from game.build.site import build
from tests.browser.hosting import Host
from tests.browser.playing import ready
from tests.prepare import HEADLESS_SHELL

TIMEOUT = 45_000
# No test's page lives long enough to repay optimising its WebAssembly, which would double the cost of each.
QUICK_COMPILER = "--js-flags=--liftoff --no-wasm-tier-up --no-wasm-dynamic-tiering"
# Installing it costs a third as much as starting Python, so only tests of offline play, and whole journeys, ask for it.
NO_SERVICE_WORKER = (
    "if (window.ServiceWorkerContainer) ServiceWorkerContainer.prototype.register = async () => {}"
)
expect.set_options(timeout=TIMEOUT)


@pytest.fixture(scope="session")
def dist(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    build(folder, Options(relays=["ws://127.0.0.1:9"], ice=[]))  # never the public servers
    return folder


@pytest.fixture
def host(dist):
    with Host(dist) as host:
        yield host


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


def launch(playwright, *flags, whole=False):
    """The headless shell opens a page in two thirds of the time, but cannot install one."""
    shell = None if whole or "CHROMIUM" in os.environ else shutil.which(HEADLESS_SHELL)
    args = [*CHROMIUM_FLAGS, QUICK_COMPILER, *flags]
    return playwright.chromium.launch(executable_path=shell or system_chromium(), args=args)


@pytest.fixture(scope="session")
def browser(playwright):
    return launch(playwright)


class Visitors:
    """Opens pages, and notes every console error and every request that leaves this machine."""

    def __init__(self, browser, host):
        self.browser, self.host = browser, host
        self.contexts, self.errors, self.outside = [], [], []
        self.errors_expected = False

    def context(self, size=(1000, 700), script=None, installs=False, **options):
        context = self.browser.new_context(viewport={"width": size[0], "height": size[1]}, **options)
        context.set_default_timeout(TIMEOUT)
        context.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        context.on("weberror", lambda error: self.errors.append(str(error.error)))
        context.on("request", lambda request: self._check(request.url))
        context.on("page", lambda page: page.on("websocket", lambda socket: self._check(socket.url)))
        if not installs:
            context.add_init_script(NO_SERVICE_WORKER)
        if script:
            context.add_init_script(script)
        self.contexts.append(context)
        return context

    def _check(self, url):
        if urlsplit(url).hostname not in (None, "127.0.0.1", "localhost"):
            self.outside.append(url)

    def __call__(self, address="", context=None, wait=True, **options):
        page = (context or self.context(**options)).new_page()
        page.goto(address if "://" in address[:8] else self.host.url + address, wait_until="domcontentloaded")
        return ready(page) if wait else page


@pytest.fixture
def visit(browser, host):
    visitors = Visitors(browser, host)
    yield visitors
    errors = list(visitors.errors)
    for context in visitors.contexts:
        context.close()
    assert visitors.outside == []
    assert visitors.errors_expected or errors == []
