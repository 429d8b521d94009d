"""Serves a built site, for trying it out."""

import errno
import socket
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from game.build.options import Options
from game.build.runtime import cached
from game.build.site import build, build_id
from game.errors import CommandError

USUAL_PORT = 8000


class Handler(SimpleHTTPRequestHandler):
    # The system's own table of types is wrong about these on some machines.
    extensions_map = {".js": "text/javascript", ".wasm": "application/wasm"}  # noqa: RUF012

    def end_headers(self) -> None:
        self.send_header("Access-Control-Allow-Origin", "*")  # a sandboxed embed has no origin of its own
        self.send_header(
            "Cache-Control", "max-age=31536000, immutable" if "/assets/" in self.path else "no-cache"
        )
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, host: str, port: int, handler: Any) -> None:
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        super().__init__((host, port), handler)

    def handle_error(self, request: Any, client_address: Any) -> None:
        pass  # a browser that leaves mid-download is no error


def _listen(site: Path, host: str, port: int | None) -> Server:
    try:
        return Server(host, USUAL_PORT if port is None else port, partial(Handler, directory=site))
    except OSError as error:
        if port is None and error.errno == errno.EADDRINUSE:
            return _listen(site, host, 0)
        raise CommandError(f"Cannot listen on {host}, port {port or USUAL_PORT}: {error.strerror}.") from None


def serve(host: str, port: int | None, options: Options) -> None:
    site = cached(f"site-{build_id(options)}", partial(build, options=options))
    with _listen(site, host, port) as server:
        shown = f"[{host}]" if ":" in host else host
        print(f"Dots & Boxes is at http://{shown}:{server.server_port}/ (Ctrl+C stops it)", flush=True)
        server.serve_forever()
