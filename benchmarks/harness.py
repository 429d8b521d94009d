"""A browser, a compressing host and a relay, all on loopback. The tests use some of these too."""

import argparse
import gzip
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, sync_playwright

from game.build.options import Options
from game.build.site import build
from game.cli.serve import Handler, Server

CHROMIUM_FLAGS = [
    "--disable-background-networking",  # without these three, Chromium calls home
    "--disable-component-update",
    "--disable-quic",
    "--allow-loopback-in-peer-connection",
]
CHUNK = 16_384
# The bots' pauses are for people to follow. Timers of a second or more, the watchdogs, are left alone.
NO_PAUSES = (
    "{ const wait = setTimeout; window.setTimeout = (f, ms, ...r) => wait(f, ms < 900 ? 0 : ms, ...r); }"
)


def system_chromium() -> str | None:
    names = [os.environ.get("CHROMIUM", ""), "chromium", "google-chrome"]
    return next(filter(None, map(shutil.which, filter(None, names))), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=system_chromium(), args=CHROMIUM_FLAGS)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


@contextmanager
def relay_at(port: int) -> Iterator[subprocess.Popen[bytes]]:
    command = [str(Path(sys.executable).with_name("dots-and-boxes")), "relay", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout and f"ws://127.0.0.1:{port}".encode() in process.stdout.readline()
            yield process
        finally:
            process.kill()


@cache
def _gzipped(file: Path) -> bytes:
    return gzip.compress(file.read_bytes(), 6)


class Host:
    """Serves a folder gzipped, with the caching of GitHub Pages, down one line whose speed can be set."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.bits_a_second: float | None = None
        self.sent = 0
        self._line = threading.Lock()
        self._free_at = 0.0
        host = self

        class Compressing(Handler):
            protocol_version = "HTTP/1.1"
            disable_nagle_algorithm = True

            def do_GET(self) -> None:
                host._respond(self)

        self.server = Server("127.0.0.1", 0, Compressing)
        self.url = f"http://127.0.0.1:{self.server.server_port}/"

    def _respond(self, request: Handler) -> None:
        file = self.folder / request.path.partition("?")[0].lstrip("/")
        file = file / "index.html" if file.is_dir() else file
        if not file.is_file():
            return request.send_error(404)
        body = _gzipped(file)
        kind = "text/javascript" if file.suffix == ".mjs" else request.guess_type(file)
        headers = {"Content-Type": kind, "Content-Encoding": "gzip", "Cache-Control": "max-age=600"}
        head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        request.wfile.write(f"HTTP/1.1 200 OK\r\n{head}Content-Length: {len(body)}\r\n\r\n".encode())
        self.sent += len(body)
        for start in range(0, len(body), CHUNK):
            chunk = body[start : start + CHUNK]
            if self.bits_a_second:
                with self._line:
                    due = self._free_at = (
                        max(self._free_at, time.monotonic() - 0.02) + 8 * len(chunk) / self.bits_a_second
                    )
                time.sleep(max(0, due - time.monotonic()))
            request.wfile.write(chunk)
        return None


@contextmanager
def hosted_build(relay_port: int = 9) -> Iterator[Host]:
    with tempfile.TemporaryDirectory() as folder:
        build(Path(folder), Options(relays=[f"ws://127.0.0.1:{relay_port}"], ice=[]))
        host = Host(Path(folder))
        threading.Thread(target=host.server.serve_forever, daemon=True).start()
        yield host
        host.server.shutdown()


def add_against(parser: argparse.ArgumentParser) -> None:
    does = "other builds, to time in the same run"
    parser.add_argument("--against", type=Path, nargs="+", default=[], metavar="DIR", help=does)


def sites(host: Host, against: Sequence[Path]) -> dict[str, str]:
    """Our build and the folders of others: each one's label, and its path on the host."""
    paths = {"ours": ""}
    for number, folder in enumerate(against, 1):
        paths[f"{number}:{folder.name}"] = f"against-{number}/"
        shutil.copytree(folder, host.folder / f"against-{number}")
    return paths


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


def megabytes(pid: Any, field: str) -> float:
    """A figure from Linux's account of a process's memory."""
    text = "".join(Path(f"/proc/{pid}/{name}").read_text() for name in ("status", "smaps_rollup"))
    return (
        next(int(line.split()[1]) for line in text.splitlines() if line.startswith(f"{field}:")) * 1024 / 1e6
    )
