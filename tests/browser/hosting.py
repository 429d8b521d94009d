"""A plain static host that serves the site under a sub-path, and can be told to misbehave."""

import threading
from http.server import SimpleHTTPRequestHandler
from pathlib import Path

from game.cli.serve import Server

SUB_PATH = "/some/where"


class Host:
    def __init__(self, folder):
        self.folder = folder
        self.requests = []
        self.faults = {}  # part of a path -> "missing", "cut", "short", "garbled" or "held"
        self.split_at = None  # the bytes before which a file is held, if not its middle
        self.sends_cors = True
        self.release = threading.Event()
        self.pages = {}  # path -> HTML, for the blogs that embed the game
        host = self

        class Handler(SimpleHTTPRequestHandler):
            def log_message(self, *_):
                pass

            def do_GET(self):
                host.respond(self)

        self.server = Server("127.0.0.1", 0, Handler)
        self.url = f"http://127.0.0.1:{self.server.server_port}{SUB_PATH}/"

    def respond(self, request):
        path = request.path.partition("?")[0]
        self.requests.append(path)
        name = path.removeprefix(SUB_PATH + "/") + "index.html" * path.endswith("/")
        file = Path(self.folder, name.lstrip("/"))
        fault = next((fault for part, fault in self.faults.items() if part in path), None)
        if path in self.pages:
            body, kind = self.pages[path].encode(), "text/html; charset=utf-8"
        elif path.startswith(SUB_PATH) and file.is_file() and fault != "missing":
            body, kind = file.read_bytes(), request.guess_type(file)
        else:
            return request.send_error(404)
        half = body.index(self.split_at) if fault and self.split_at else len(body) // 2
        body = {"short": body[:half], "garbled": bytes(len(body))}.get(fault, body)
        request.send_response(200)
        request.send_header("Content-Type", kind)
        request.send_header("Content-Length", len(body))
        if self.sends_cors:
            request.send_header("Access-Control-Allow-Origin", "*")
        request.end_headers()
        request.wfile.write(body[:half])
        if fault == "held":
            self.release.wait()
        return fault == "cut" or request.wfile.write(body[half:])

    def __enter__(self):
        threading.Thread(target=self.server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.release.set()
        self.server.shutdown()
        self.server.server_close()
