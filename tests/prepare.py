"""Fetches what the tests need, before they lose the network."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.harness import system_chromium
from game.build.bundling import python_bundles
from game.build.interpreter import interpreter_folder
from game.errors import CommandError

HEADLESS_SHELL = "chromium-headless-shell"  # only for speed
PACKAGES = {HEADLESS_SHELL: HEADLESS_SHELL, "ip": "iproute2", "turnserver": "coturn"}


def apt_install(*names):
    if not shutil.which("apt-get") or os.geteuid() != 0:
        return False
    quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    commands = [
        ["apt-get", "update", "-qq"],
        ["apt-get", "install", "-qq", "-y", "--no-install-recommends", *names],
    ]
    return all(
        subprocess.run(command, env=quiet, stdout=subprocess.DEVNULL).returncode == 0 for command in commands
    )


def has_browser():
    if system_chromium():
        return True
    with sync_playwright() as playwright:
        return Path(playwright.chromium.executable_path).exists()


def install_programs():
    missing = [package for program, package in PACKAGES.items() if not shutil.which(program)]
    if not has_browser():
        missing.append("chromium")
    # One package that this system lacks fails them all.
    if missing and not apt_install(*missing):
        for package in missing:
            apt_install(package)
    if (
        not has_browser()
        and subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"]).returncode
    ):
        sys.exit("Chromium is missing. Install it, or set CHROMIUM to its path.")
    if not shutil.which("turnserver"):
        print("coturn is missing, so the game through TURN is skipped. Install it to run that test.")


if __name__ == "__main__":
    with ThreadPoolExecutor() as pool:
        installing = pool.submit(install_programs)
        try:  # once, or each worker would make them
            interpreter_folder()
            python_bundles()
        except CommandError as error:
            sys.exit(str(error))
        installing.result()
