import json
import sqlite3
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

import nostr_sdk
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect
from websockets.sync.server import serve

from benchmarks.harness import free_port
from benchmarks.outside_relay import outside_relay_at
from game.cli.main import main
from game.errors import CommandError
from game.relay import check as check_online
from game.relay import server as relay
from game.relay import store as relay_store
from game.relay.nostr import Event, Filter
from game.relay.store import EventStore, RefusedError
from tests.support import SAMPLES

ANN, BOB = b"a" * 32, b"b" * 32
NOW = int(time.time())


@contextmanager
def running(*flags):
    command = [Path(sys.executable).with_name("dots-and-boxes"), "relay", "--port", "0", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().split()[4]
        finally:
            process.kill()


@pytest.fixture(scope="module")
def url():
    with running() as url:
        yield url


@pytest.fixture
def client(url):
    with ExitStack() as stack:
        yield lambda: stack.enter_context(connect(url, proxy=None, close_timeout=0.1))


def call(socket, *message):
    socket.send(json.dumps(message))
    return json.loads(socket.recv(30))


def query(socket, *filters):
    reply, found = call(socket, "REQ", "q", *filters), []
    while reply[0] == "EVENT":
        found.append(reply[2]["content"])
        reply = json.loads(socket.recv(30))
    assert reply == ["EOSE", "q"]
    socket.send('["CLOSE","q"]')
    return found


def event(topic, content="hello", kind=1, at=NOW, secret=ANN, **tags):
    return Event.signed(secret, at, kind, [["x", topic], *map(list, tags.items())], content)


def send(socket, event):
    reply = call(socket, "EVENT", event._asdict())
    assert reply[:2] == ["OK", event.id]
    return reply[2], reply[3].partition(":")[0]


def test_live_events_reach_only_the_filters_that_they_match(client):
    sender, listener = client(), client()
    assert call(listener, "REQ", "s", {"#x": ["live"], "since": NOW, "limit": 0}) == ["EOSE", "s"]
    wanted = event("live", kind=20_001)
    for each in (event("other"), event("live", at=NOW - 45), wanted):
        assert send(sender, each) == (True, "")
    assert json.loads(listener.recv(30)) == ["EVENT", "s", wanted._asdict()]
    listener.send('["CLOSE","s"]')
    assert send(listener, event("live", "after")) == (True, "")
    assert query(listener, {"kinds": [20_001]}) == []


STORED = [event("a", "0", at=10), event("b", "1", 7, at=20, secret=BOB), event("a", "2", 7, at=30, t="z")]


@pytest.mark.parametrize(
    ("filters", "found"),
    [
        ([{}], "210"),
        ([{"ids": [STORED[1].id]}], "1"),
        ([{"authors": [STORED[0].pubkey]}], "20"),
        ([{"kinds": [7], "#x": ["a", "c"]}], "2"),
        ([{"#x": ["a"], "#t": ["y"]}], ""),
        ([{"#t": ["a"]}, {"kinds": []}], ""),
        ([{"since": 20, "until": 20}], "1"),
        ([{"kinds": [1]}, {"#x": ["a"]}], "20"),
    ],
)
def test_a_filter_finds_the_same_stored_as_live(filters, found):
    store, filters = EventStore(None), [*map(Filter.checked, filters)]
    for each in STORED:
        store.add(each, NOW)
    assert store.find(filters, NOW) == [STORED[int(number)].id for number in found]
    live = [each.content for each in STORED if any(f.matches(each, each.indexed_tags) for f in filters)]
    assert "".join(reversed(live)) == found


def test_only_the_newest_event_at_an_address_is_kept(client):
    socket = client()
    events = [
        event("slots", f"{d}{age}", 30_078, NOW - age, d=d) for d, age in (("a", 9), ("a", 5), ("b", 3))
    ]
    theirs = event("slots", "bob", 30_078, NOW - 1, BOB, d="a")
    assert [send(socket, each) for each in (*events, theirs)] == [(True, "")] * 4
    assert [send(socket, each) for each in events[:2]] == [(False, "replaced"), (True, "duplicate")]
    assert query(socket, {"#x": ["slots"]}) == ["bob", "b3", "a5"]
    assert query(socket, {"#x": ["slots"], "limit": 2}) == ["bob", "b3"]
    ties = sorted(event("tie", str(number), 10_001) for number in range(3))
    assert [send(socket, ties[number])[0] for number in (1, 2, 0)] == [True, False, True]


@pytest.mark.parametrize(
    "bad",
    [
        event("bad")._replace(content="changed"),
        event("bad")._replace(sig=event("bad", "other").sig),
        event("bad")._replace(tags=[["x", 1]]),
        event("bad")._replace(content="\ud800"),
        event("bad")._replace(created_at=1e400),
        event("bad", at=NOW + 86_400),
        event("bad", expiration=str(NOW - 1)),
    ],
)
def test_a_bad_event_is_refused(client, bad):
    socket = client()
    assert send(socket, bad) == (False, "invalid")
    assert query(socket, {"#x": ["bad"]}) == []


def test_signatures_agree_with_rust_nostr():
    awkward = 'Å "\\ \n\t \u2028 🎲'
    assert nostr_sdk.Event.from_json(event("t", awkward).json).verify()
    theirs = nostr_sdk.EventBuilder(nostr_sdk.Kind(1), awkward).finalize(nostr_sdk.Keys.generate())
    assert Event.checked(json.loads(theirs.as_json())).content == awkward


def test_nonsense_is_answered_and_the_connection_lives(client):
    socket = client()
    for text in ["", "{", "[" * 9000, b"\x00", '["REQ",[],{}]', '["EVENT",{"id":1}]']:
        socket.send(text)
        assert json.loads(socket.recv(30))[0] == "NOTICE"
    for filters in [[], [1], [{"kinds": ["1"]}], [{"#x": [{}]}], [{"since": 10**30}], [{}] * 11]:
        assert call(socket, "REQ", "s", *filters)[:2] == ["CLOSED", "s"]
    replies = [call(socket, "REQ", str(name), {"ids": []})[0] for name in range(relay.MOST_SUBSCRIPTIONS + 1)]
    assert replies[-2:] == ["EOSE", "CLOSED"]


def test_too_many_events_are_refused_with_the_reason(client):
    socket, repeated = client(), event("flood", kind=20_000)
    assert (False, "rate-limited") in [send(socket, repeated) for _ in range(2 * relay.EVENT_BURST)]


@pytest.mark.parametrize(
    ("text", "count", "code"), [("x" * 66_000, 1, 1009), ('["CLOSE","s"]', 2000, 1008)], ids="ab"
)
def test_too_much_closes_the_connection(client, text, count, code):
    socket = client()
    with pytest.raises(ConnectionClosed) as closed:
        for _ in range(count):
            socket.send(text)
        socket.recv(30)
    assert closed.value.rcvd.code == code


def test_connections_are_limited_in_all_and_for_each_address():
    server = relay.Relay(EventStore(None))
    server.addresses.update({"192.0.2.1": relay.MOST_FROM_ONE_ADDRESS, "": 500})
    assert [*map(server.has_room_for, ("192.0.2.1", "192.0.2.2", ""))] == [False, True, True]
    server.subscriptions = dict.fromkeys(range(relay.MOST_CONNECTIONS))
    assert not server.has_room_for("")


@pytest.mark.parametrize(
    ("peer", "forwarded", "address"),
    [
        ("127.0.0.1", [], ""),
        ("::1", ["192.0.2.9", "192.0.2.8, 192.0.2.1"], "192.0.2.1"),
        ("192.0.2.1", ["192.0.2.2"], "192.0.2.1"),
        ("::ffff:192.0.2.1", [], "192.0.2.1"),
        ("127.0.0.1", ["2001:db8::5"], "2001:db8::/64"),
        ("127.0.0.1", ["nonsense"], "unknown"),
    ],
)
def test_only_a_proxy_on_this_machine_is_believed(peer, forwarded, address):
    assert relay.address_of(peer, forwarded) == address


def test_the_limit_for_each_address_holds_behind_a_proxy(url):
    with ExitStack() as stack:
        *_, refused, other = (
            stack.enter_context(
                connect(url, proxy=None, close_timeout=0, additional_headers={"X-Forwarded-For": address})
            )
            for address in ["192.0.2.1"] * (relay.MOST_FROM_ONE_ADDRESS + 1) + ["192.0.2.2"]
        )
        assert query(other, {"ids": []}) == []
        with pytest.raises(ConnectionClosed, match="too many connections"):
            refused.recv(30)


def test_a_quota_refuses_until_events_expire(monkeypatch):
    monkeypatch.setattr(relay_store, "MOST_BYTES_OF_AN_AUTHOR", 5_000)
    store = EventStore(None)
    store.most_bytes = 8_000
    store.add(event("q", "x" * 3_500, expiration=str(NOW + 10)), NOW)
    with pytest.raises(RefusedError, match="this key"):
        store.add(event("q", "y" * 3_500), NOW)
    with pytest.raises(RefusedError, match="full"):
        store.add(event("q", "y" * 3_500, secret=BOB), NOW)
    assert store.find([Filter.checked({})], NOW + 10) == []
    assert store.add(event("q", "y" * 3_500), NOW + 10)


def test_what_was_acknowledged_survives_a_kill(tmp_path):
    events = [event("kept", f"{number} {'x' * 8000}", at=NOW - number) for number in range(100)]
    with running("--store", tmp_path / "events") as url, connect(url, proxy=None, close_timeout=0) as socket:
        assert all(send(socket, each)[0] for each in events)
    with running("--store", tmp_path / "events") as url, connect(url, proxy=None, close_timeout=0) as socket:
        assert query(socket, {"#x": ["kept"]}) == [each.content for each in events]
        with pytest.raises(CommandError, match="locked"):
            EventStore(tmp_path / "events")


def test_version_1_of_the_store_opens_and_another_file_is_left_alone(tmp_path):
    sqlite3.connect(tmp_path / "ours").executescript(
        (SAMPLES / "relay-store-1.sql").read_text()
    ).connection.close()
    store = EventStore(tmp_path / "ours")
    [id] = store.find([Filter.checked({"#x": ["sample"]})], 1_800_000_000)
    assert Event.checked(json.loads(store.json(id))).content == "hello"
    (tmp_path / "notes").write_text("Not a database. " * 20)
    sqlite3.connect(tmp_path / "theirs").execute("CREATE TABLE t (a)").connection.close()
    for name, cause in (
        ("notes", "not a database"),
        ("theirs", "another program"),
        ("no/file", "unable to open"),
    ):
        with pytest.raises(CommandError, match=cause):
            EventStore(tmp_path / name)


@contextmanager
def pretending(answer):
    """A relay that answers every event in this way, and neither forwards nor stores."""

    def attend(socket):
        for kind, first, *_ in map(json.loads, socket):
            if answer:
                socket.send(json.dumps(["OK", first["id"], *answer] if kind == "EVENT" else ["EOSE", first]))

    with serve(attend, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"ws://127.0.0.1:{server.socket.getsockname()[1]}"


def in_a_thread(arguments):
    """Playwright may have left its event loop running in this one."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(main, arguments).result()


def test_check_online_tells_each_relay_apart(url, capsys, monkeypatch):
    monkeypatch.setattr(check_online, "SECONDS", 4)
    monkeypatch.setattr(check_online, "FORWARD_SECONDS", 0.5)
    with ExitStack() as stack:
        stack.enter_context(outside_relay_at(port := free_port()))
        bad = [
            stack.enter_context(pretending(each)) for each in ([True, ""], [False, "blocked: \x1bpay"], None)
        ]
        urls = [url, f"ws://127.0.0.1:{port}", *bad, f"ws://127.0.0.1:{free_port()}"]
        assert in_a_thread(["check-online", *(f"--relay={each}" for each in urls)]) == 0
    lines = capsys.readouterr().out.splitlines()
    expected = ["finds by #d yes, takes a burst yes"] * 2 + [
        "accepts yes, forwards NO, stores NO",
        "blocked: pay",
        "no answer",
    ]
    for line, text in zip(lines, [*expected, "connection failed", "2 of 6"], strict=True):
        assert text in line
    assert in_a_thread(["check-online", "--relay", urls[-1]]) == 1


@pytest.mark.parametrize(
    ("policy", "says"), [("private", "accepts NO"), ("ten", "finds by #d yes, takes a burst NO")]
)
def test_check_online_fails_a_relay_that_the_page_could_not_use(policy, says, capsys):
    with outside_relay_at(port := free_port(), policy=policy):
        assert in_a_thread(["check-online", f"--relay=ws://127.0.0.1:{port}"]) == 1
    assert says in capsys.readouterr().out


@pytest.mark.parametrize(
    ("flag", "value", "cause"),
    [
        ("--relay", "https://example.org", "wss://"),
        ("--ice", "stun:example.org", "not JSON"),
        ("--ice", '[{"urls":"example.org"}]', "must begin"),
        ("--ice", '[{"urls":"turn:example.org"}]', "credential"),
        ("--base-url", "example.org/game", "https://"),
    ],
)
def test_a_wrong_build_flag_names_its_cause(flag, value, cause, tmp_path, capsys):
    with pytest.raises(SystemExit):
        main(["build", "--out", str(tmp_path), flag, value])
    assert cause in capsys.readouterr().err
