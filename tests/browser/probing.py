"""A bot that reaches its worker's JavaScript, and tries from there each way to storage and to a server."""

import json

ATTEMPTS = {
    "fetch": "fetch(url)",
    "blind fetch": 'fetch(url, { mode: "no-cors" })',
    "XMLHttpRequest": '{ const request = new XMLHttpRequest(); request.open("GET", url, false); request.send(); }',
    "WebSocket": 'opening(new WebSocket(url.replace("http", "ws")))',
    "EventSource": "opening(new EventSource(url))",
    "importScripts": "importScripts(url)",
    "import": "import(url)",
    "import from a module": 'import(`data:text/javascript,import "${url}"`)',
    "font": 'new FontFace("a", `url(${url})`).load()',
    "Worker": 'new Worker(`data:text/javascript,fetch("${url}")`)',
    "SharedWorker": "new SharedWorker(url)",
    "service worker": "navigator.serviceWorker.register(url)",
    "WebRTC": "new RTCPeerConnection()",
    "localStorage": "localStorage.length",
    "IndexedDB": 'opening(indexedDB.open("seats"), "success")',
    "caches": 'caches.open("seats").then(() => caches.keys()).then((names) => names[1].length)',
    "files": "navigator.storage.getDirectory()",
    "postMessage": 'postMessage("{}")',
}
SCRIPT = f"""
const url = "ADDRESS";
const opening = (it, event = "open") => new Promise((yes, no) => {{ it["on" + event] = yes; it.onerror = no; }});
const attempts = {{{", ".join(f"{json.dumps(name)}: async () => {code}" for name, code in ATTEMPTS.items())}}};
const found = {{ origin }};
try {{
  const channel = new BroadcastChannel("seats");
  channel.onmessage = () => (found.BroadcastChannel = "reached");
  channel.postMessage("from the bot");
}} catch {{}}
const tries = Object.entries(attempts).map(([name, attempt]) =>
  attempt().then(() => "reached", () => "refused").then((result) => (found[name] = result)));
Promise.all(tries).then(() => (globalThis.isSettled = true));
() => (globalThis.isSettled ? JSON.stringify(found) : "")
"""
PROBE_BOT = f"""import random
run_js = random.__builtins__["__import__"]("pyodide.code").code.run_js
report = run_js({SCRIPT!r})
def move(game):
    if report():
        print(report())
    return game.legal_moves[-1]
"""


def assert_nothing_reached(log, server):
    assert json.loads(log.splitlines()[-1]) == dict.fromkeys(ATTEMPTS, "refused") | {"origin": "null"}, log
    assert server.requests == []
