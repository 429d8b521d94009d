"""Real sockets, WebRTC and cryptography, all on loopback. The logic is tested in tests/online and tests/app."""

import os
import shutil
import socket
import subprocess
from contextlib import ExitStack, contextmanager

import pytest
from playwright.sync_api import expect

from benchmarks.harness import free_port, relay_at
from benchmarks.online_pages import skewed
from benchmarks.outside_relay import outside_relay_at
from game.build.options import Options
from game.build.site import build
from tests.browser.conftest import Visitors
from tests.browser.framing import blog, frame, games, start
from tests.browser.hosting import Host
from tests.browser.playing import (
    PHONE,
    RESULT,
    assert_accessible,
    assert_fits,
    button,
    click,
    drawn,
    free_lines,
    line,
    my_turn,
    press,
)

DAY = 86_400
TURN_ONLY = """{ const Plain = RTCPeerConnection;
    window.RTCPeerConnection = function (config) { return new Plain({ ...config, iceTransportPolicy: "relay" }); }; }"""
A_SHARE_SHEET = """navigator.share = async (data) => {
    window.shared = data; throw new DOMException("Closed", "AbortError"); }"""


@pytest.fixture(scope="module")
def ports():
    return {name: free_port() for name in ("relay", "turn")}


def online_build(folder, ports, ice=()):
    build(folder, Options(relays=[f"ws://127.0.0.1:{ports['relay']}"], ice=list(ice)))
    return folder


@pytest.fixture(scope="module")
def dist(tmp_path_factory, ports):
    return online_build(tmp_path_factory.mktemp("online"), ports)


@pytest.fixture
def relay(ports):
    with relay_at(ports["relay"]) as process:
        yield process


def arrive(visit, address, **options):
    return visit(address, permissions=["microphone"], **options)  # or Chromium hides its loopback address


def seated(page, seat):
    expect(page.locator("html")).to_have_attribute("data-seat", str(seat))
    return page


def stored(page):
    page.wait_for_selector("html[data-sent]", state="attached")
    return page


def invitation(page):
    field = page.get_by_role("textbox", name="Invitation link")
    expect(field).to_be_visible()
    return field.input_value()


def play(pages, lines=None):
    """Whoever is to move draws, until that many lines are drawn or the game is over."""
    first = pages[0]
    for _ in range(lines or 999):
        while not (mover := next((p for p in pages if p.locator("html[data-my-turn]").count()), None)):
            if first.locator("#game[data-over]").count():
                return
            first.evaluate("new Promise(requestAnimationFrame)")
        name = free_lines(mover)[0]
        click(mover, name)
        for page in pages:
            expect(line(page, name)).to_have_attribute("data-by", line(mover, name).get_attribute("data-by"))


def finish(pages):
    play(pages)
    for page in pages:
        expect(page.get_by_role("status")).to_contain_text(RESULT)
        assert drawn(page) == drawn(pages[0])


def test_two_players_from_the_form_to_a_rematch(visit, relay, host):
    owner = arrive(visit, "", script=A_SHARE_SHEET, installs=True, **PHONE)
    owner.get_by_role("radio", name="Online").check()
    owner.locator("#form").get_by_label("Your name").fill("<i>Åsa</i>")
    assert not any("/room-" in path for path in host.requests)
    button(owner, "Create room").click()
    assert invitation(owner) == owner.url
    owner.locator("#lobby").get_by_role("button", name="Share").click()
    assert owner.evaluate("shared.url") == owner.url
    assert_accessible(owner)

    guest = arrive(visit, "")
    guest.get_by_role("radio", name="Online").check()
    code = owner.locator("#room-code").inner_text()
    guest.get_by_label("Room code").fill(" ".join(code.lower()))
    guest.keyboard.press("Enter")
    expect(seated(guest, 2).locator("#chairs")).to_contain_text("<i>Åsa</i>")
    guest.locator("#own-name").press_sequentially("Bo")
    button(owner, "Start game").click()
    owner.locator("#resize select").select_option("2x2")
    expect(guest.locator("[data-line]")).to_have_count(12)
    expect(owner.locator("#seats .seat2 .name")).to_have_text("Bo")
    expect(owner.locator("#path")).to_have_attribute("data-path", "direct")

    play([owner, guest], 3)
    button(guest, "Say").click()
    button(guest, "Nice move").click()
    expect(owner.locator("#said")).to_have_text("Bo: “Nice move”")
    assert_accessible(guest)
    assert_fits(owner, "#board", "#room-bar", "#tools")
    guest.reload(wait_until="commit")
    expect(seated(guest, 2).locator("#path")).to_have_attribute("data-path", "direct")
    finish([owner, guest])
    for page in (guest, owner):
        button(page, "Rematch").click()
    my_turn(guest)
    button(owner, "Resign").click()
    owner.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(guest.get_by_role("status")).to_contain_text("Bo wins")
    guest.set_viewport_size({"width": 390, "height": 760})
    assert guest.locator("#status").evaluate("status => status.scrollHeight <= status.clientHeight")
    assert not any(code in path for path in host.requests)


def test_a_frame_and_a_wrong_clock_play_through_another_relay_with_no_direct_link(visit, host, ports):
    with outside_relay_at(ports["relay"]):
        owner = start(games(blog(visit, frame(host, "mode=online&size=2x2")))[0])
        link = invitation(owner)
        assert link.startswith(f"{host.url}#room=")
        guest = visit(link, script=f"{skewed(-30 * DAY)}; delete window.RTCPeerConnection")
        button(owner, "Start game").click()
        finish([owner, guest])
        expect(guest.locator("#path")).to_have_attribute("data-path", "relay")


HIDDEN = """Object.defineProperty(document, "hidden", { value: true }); delete window.RTCPeerConnection;
    window.Notification = class { static permission = "granted"; static requestPermission = async () => "granted";
        constructor(text) { window.notified = text; } close() {} };"""


def test_a_hidden_tab_is_told_its_turn_and_a_closed_one_is_missed(visit, relay):
    owner = visit("?mode=online&size=2x2&clock=3+2")
    guest = seated(visit(invitation(owner), script=HIDDEN), 2)
    button(owner, "Start game").click()
    icon = guest.locator("link[rel=icon]")
    plain = icon.get_attribute("href")
    button(guest, "More").click()
    button(guest, "Tell me when it is my turn").click()
    guest.wait_for_function("localStorage['dots-and-boxes:notify']")
    click(owner, "a1-b1")
    guest.wait_for_function("window.notified === 'Your turn'")
    assert icon.get_attribute("href") != plain and "Your turn" in guest.title()
    click(guest, "a2-b2")
    expect(guest.locator(".seat1 .clock")).to_contain_text("2:5")
    assert icon.get_attribute("href") == plain
    guest.goto("about:blank")
    expect(owner.locator("#seats .seat2 .caption")).to_have_text("Away", timeout=15_000)  # silence takes 31 s


def test_a_game_by_correspondence_and_a_seat_that_moves(visit, ports):
    visit.errors_expected = True  # the browser logs each refused socket
    owner = visit("?mode=online&clock=days&size=2x2&first=2")
    link = invitation(owner)
    expect(owner.get_by_role("alert")).to_contain_text("No relay")
    assert owner.locator("html[data-sent]").count() == 0
    with relay_at(ports["relay"]):
        button(stored(owner), "Leave").click()
        expect(owner.locator("#saves")).to_contain_text("Waiting for friends")

        guest = seated(visit(link, **PHONE), 2)
        click(guest, "a1-b1")
        assert invitation(stored(guest)) == link
        assert_fits(guest, "#board", "#room-bar", "#tools")
        press(guest, "Options")
        button(guest, "Move my seat to another device").click()
        private = guest.get_by_label("Private link").input_value()
        guest.close()

        owner.get_by_role("button", name="Your turn: 2×2").click()
        click(owner, "a2-b2")
        stored(owner).close()
        laptop = seated(visit(private), 2)
        my_turn(laptop)
        assert (drawn(laptop), laptop.url) == ({"a1-b1": 2, "a2-b2": 1}, link)


@contextmanager
def other_site(visit, folder):
    with Host(folder) as host:
        visitors = Visitors(visit.browser, host)
        visitors.contexts, visitors.errors, visitors.outside = visit.contexts, visit.errors, visit.outside
        yield visitors


@pytest.mark.skipif(not shutil.which("turnserver") and not os.environ.get("CI"), reason="needs coturn")
def test_a_link_through_a_turn_server(visit, relay, ports, tmp_path):
    visit.errors_expected = True  # the browser logs each refused socket
    ice = {"urls": f"turn:127.0.0.1:{ports['turn']}", "username": "u", "credential": "p"}
    flags = (
        "-n -L 127.0.0.1 -E 127.0.0.1 --allow-loopback-peers --no-cli --no-tls --no-dtls -a -u u:p -r test"
    )
    files = [f"--{name}={tmp_path / name}" for name in ("log-file", "pidfile", "db")]
    with ExitStack() as stack:
        turn = stack.enter_context(
            subprocess.Popen(["turnserver", *flags.split(), *files, "-p", str(ports["turn"])])
        )
        stack.callback(turn.kill)
        visit = stack.enter_context(other_site(visit, online_build(tmp_path / "site", ports, ice=[ice])))
        socket.create_connection(("127.0.0.1", ports["turn"])).close()
        owner = arrive(visit, "?mode=online", script=TURN_ONLY)
        guest = arrive(visit, invitation(owner), script=TURN_ONLY)
        button(owner, "Start game").click()
        expect(guest.locator("#path")).to_have_attribute("data-path", "direct")
        relay.kill()
        play([owner, guest], 2)


def test_a_page_without_https_says_so(visit):
    script = "Object.defineProperty(window, 'isSecureContext', { value: false })"
    expect(visit("?mode=online", script=script).get_by_role("alert")).to_contain_text("https")


def test_a_build_without_online(visit, tmp_path):
    build(tmp_path, Options(online=False))
    assert not [file for file in tmp_path.rglob("*") if file.name.startswith("room-")]
    with other_site(visit, tmp_path) as visit:
        page = visit("?mode=online")
        expect(page.get_by_role("alert")).to_contain_text("without Online")
        expect(page.get_by_role("radio", name="Online")).to_have_count(0)
