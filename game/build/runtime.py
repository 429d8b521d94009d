"""Node, and the pinned npm packages, which are fetched once into the user's cache."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from game.build.sources import digest, source
from game.errors import CommandError

OLDEST_NODE = 20


def cache_folder() -> Path:
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or Path.home() / ".cache"
    return Path(os.environ.get("DOTS_AND_BOXES_CACHE") or Path(base) / "dots-and-boxes").resolve()


def cached(name: str, make: Callable[[Path], None]) -> Path:
    """A folder in the cache. It appears whole or not at all, so two commands can race for it."""
    folder = cache_folder() / name
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            draft = Path(scratch, name)
            draft.mkdir()
            make(draft)
            try:
                draft.rename(folder)
            except OSError:
                if not folder.is_dir():
                    raise
    return folder


def _tool(name: str) -> str:
    path = shutil.which(name)
    if not path:
        raise CommandError(
            f"{name} is missing. Install Node.js {OLDEST_NODE} or newer, with npm, and try again."
        )
    return path


@cache
def node() -> str:
    version = subprocess.run([_tool("node"), "--version"], capture_output=True, text=True).stdout.strip()
    major = version.lstrip("v").partition(".")[0]
    if not major.isdigit() or int(major) < OLDEST_NODE:
        raise CommandError(f"Node.js {OLDEST_NODE} or newer is needed, and this is {version or 'unknown'}.")
    return _tool("node")


def _install(folder: Path) -> None:
    print("Fetching the pinned Pyodide and PyScript. This happens once.", file=sys.stderr)
    for name in ("package.json", "package-lock.json"):
        shutil.copy(source(name), folder)
    command = [_tool("npm"), "ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund"]
    done = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if done.returncode:
        raise CommandError(f"npm could not fetch the runtime. Check the connection. It said:\n{done.stderr}")


def packages() -> Path:
    """The node_modules folder for this lock file."""
    node()
    return cached(f"runtime-{digest([source('package-lock.json').read_bytes()])}", _install) / "node_modules"


def node_command(script: str, *arguments: str) -> list[str]:
    return [node(), str(Path(__file__).with_name("node") / script), str(packages()), *arguments]


def output_of(command: list[str], text: str, step: str, environment: dict[str, str] | None = None) -> str:
    done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", env=environment)
    if done.returncode:
        raise CommandError(f"The build's step {step} failed:\n{done.stderr[-4000:]}")
    return done.stdout


def run_node(script: str, job: object) -> Any:
    """Runs one of our Node scripts: JSON in, JSON out."""
    return json.loads(output_of(node_command(script), json.dumps(job), script))
