"""Takes each journey of journeys.py in Chromium, Firefox and WebKitGTK: make browsers"""

import os
import shutil
import sys
import tempfile
from pathlib import Path

from selenium import webdriver

from benchmarks.harness import CHROMIUM_FLAGS, free_port, relay_at
from game.build.options import Options
from game.build.site import build
from tests.browser.hosting import Host
from tests.browser.journeys import JOURNEYS, Window, online, stranger, tournament

os.environ |= {"SE_OFFLINE": "true", "SE_AVOID_STATS": "true"}


def program(name, package):
    return shutil.which(name) or sys.exit(f"{name} is missing. Install {package}.")


def chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = program("chromium", "Debian's chromium")
    for flag in [*CHROMIUM_FLAGS, "--headless", *["--no-sandbox"] * (os.geteuid() == 0)]:
        options.add_argument(flag)
    return webdriver.Chrome(
        options, webdriver.ChromeService(program("chromedriver", "Debian's chromium-driver"))
    )


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "Debian's firefox-esr")
    options.add_argument("-headless")
    return webdriver.Firefox(
        options, webdriver.FirefoxService(program("geckodriver", "conda-forge's geckodriver"))
    )


def webkit():
    service = webdriver.WebKitGTKService(program("WebKitWebDriver", "Debian's webkit2gtk-driver"))
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options=options, service=service)


def try_browser(window, friend, other):
    driver = window.driver
    print(driver.name, driver.capabilities["browserVersion"])
    driver.set_window_size(1000, 800)
    company = {online: [friend], stranger: [friend], tournament: [friend, other]}
    for journey in [*JOURNEYS, *company]:
        try:
            result = journey(window, *company.get(journey, ()))
            assert not window.text("[role=alert]")
        finally:
            driver.execute_script("for (const animation of document.getAnimations()) animation.cancel()")
            driver.switch_to.default_content()
            if pictures := os.environ.get("PICTURES"):
                driver.save_screenshot(f"{pictures}/{driver.name}-{journey.__name__}.png")
        print(f"  {journey.__name__}: {result}", flush=True)


if __name__ == "__main__":
    browsers, port = {"chromium": chromium, "firefox": firefox, "webkit": webkit}, free_port()
    with tempfile.TemporaryDirectory() as folder, Host(folder) as host, relay_at(port):
        build(Path(folder), Options(relays=[f"ws://127.0.0.1:{port}"], ice=[]))
        for name in sys.argv[1:] or browsers:
            with browsers[name]() as driver, chromium() as friend, chromium() as other:
                try_browser(*(Window(each, host) for each in (driver, friend, other)))
