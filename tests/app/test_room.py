"""What the room's screen says, with friends on the in-memory network."""

import pytest

from game.online.log.code import code_of
from game.online.ports import Ports
from game.rules.record import Seat
from game.storage.store import MemoryStore
from game.view.elements import VALUE
from tests.app.fakes import Tab, text_of
from tests.online import world as online
from tests.online.fakes import Cipher
from tests.support import SAMPLES


class Page(online.Tab):
    """One page load's clock and network, as the application wants them."""

    def identify(self, secret, done):
        key = secret.rstrip("=").removeprefix("secret") or self.device.key
        self.later(lambda key: done(key, f"secret{key}"), key if key.startswith("key") else "")

    def unlock(self, code, key, secret, done):
        self.key = key
        self.later(done, Ports(self, Cipher(self, code), self, self, self.world.rng))

    def watch(self, on_reconnect):
        return lambda: None

    def may_notify(self):
        return True

    def ask_to_notify(self, done):
        self.later(done, self.allows_notifications)

    def mark_turn(self, is_mine, notification):
        self.mark = is_mine, notification

    allows_notifications, mark = True, None

    def qr_code(self, text):
        return 21, "M0 0"


class Clock:
    def __init__(self, page):
        self.now, self.after, self.run = page.now, page.after, page.world.run
        self.monotonic = page.monotonic


class Friend(Tab):
    def __init__(self, world, url, store=None):
        self.device = online.Device(world, f"key{len(world.devices)}")
        world.devices.append(self.device)
        page = Page(self.device)
        super().__init__(url, store or MemoryStore(), page, Clock(page))
        self.page.forms["lobby-name"] = {"name": ""}
        self.wait(1)

    def act(self, action, value=""):
        return super().act(action, value).wait(0.3)

    def name(self, name):
        self.page.forms["lobby-name"] = {"name": name}
        return self.act("rename", name)

    def vanish(self):
        self.network.die()

    def has(self, attribute):
        return self.page.values.get(("html", attribute))

    def caption(self, seat):
        return self.text(f"#chairs > .seat{seat} > .caption") or self.text(f"#seats > .seat{seat} > .caption")


@pytest.fixture
def world():
    return online.World()


INVITATION = f"#room={code_of('key0')}"
BY_POST = f"#room={code_of('key0', long=True)}"


def table(world, people=2, query="", begin=True):
    host = Friend(world, f"?mode=online&size=2x2&players={people}{query}").name("Ann")
    friends = [host, *(Friend(world, INVITATION).name(name) for name in ("Bo", "Cy", "Di")[: people - 1])]
    host.wait(1)
    if begin:
        host.act("begin")
    return friends


def finish(friends):
    while not all(friend.record.is_over for friend in friends):
        for friend in friends:
            if friend.game.my_turn:
                friend.draw(friend.record.game.legal_moves[0])
            friend.wait(0.2)


def test_the_sign_shows_the_path_in_use(world):
    world.has_direct_links = False
    host, _ = table(world)
    assert (
        host.page.values["#path", "hidden"] and text_of(host.act("options").page.dialog[1][-1]) == "By relay"
    )
    world.has_direct_links = True
    assert host.wait(45).text("#path") == "Direct"
    world.relay.go_down()
    assert (host.wait(20).text("#path"), host.page.alert) == ("Direct", None)
    world.has_direct_links = False
    assert host.wait(10).text("#path") == "No connection"
    assert ("#path", "hidden") not in host.page.values
    assert "No relay" in host.page.alert and host.caption(2) != "Away"


@pytest.mark.parametrize(
    ("fault", "says"),
    [
        ({"is_up": False}, "No relay can be reached"),
        ({"is_mute": True}, "No relay can be reached"),
        ({"refusal": "blocked: pay"}, "are refusing"),
        ({"refusal": "auth-required: who"}, "are refusing"),
    ],
)
def test_a_guest_whose_own_connection_is_at_fault_is_told_so_within_ten_seconds(world, fault, says):
    Friend(world, "?mode=online")
    healthy = {name: getattr(world.relay, name) for name in fault}
    vars(world.relay).update(fault)
    guest = Friend(world, INVITATION)
    assert says in guest.wait(8).page.alert
    vars(world.relay).update(healthy)
    assert (guest.wait(20).has("data-seat"), guest.page.alert) == (2, None)


@pytest.mark.parametrize(("out_of_reach", "says"), [(0, "Nobody is in this room"), (1, "only 1 of the 2")])
def test_a_room_is_called_empty_only_if_every_relay_says_so(out_of_reach, says):
    world = online.World(relays=2)
    world.relay.is_up = not out_of_reach
    assert says in Friend(world, INVITATION).wait(10).page.alert


def test_a_host_who_leaves_has_left_and_one_who_vanishes_is_away(world):
    host, guest = table(world, begin=False)
    host.act("new")
    assert (guest.caption(1), guest.text("#lobby-news")[:17]) == ("Left", "The host has left")
    assert Friend(world, INVITATION).text("#lobby-news").startswith("The host has left")
    host.follow(INVITATION).wait(2).vanish()
    assert (guest.wait(6).caption(1), guest.text("#lobby-news")[:16]) == ("Away, host", "The host is away")


def test_everyone_is_not_here_while_a_guest_is_away(world):
    host, guest = table(world, begin=False)
    assert host.wait(5).text("#lobby-news") == "Everyone is here."
    guest.vanish()
    assert (host.wait(5).caption(2), host.text("#lobby-news")) == ("Away", "Waiting for Bo to come back.")
    assert host.page.values["#start-game", "disabled"]


def test_the_host_hears_of_a_friend_who_was_turned_away_and_makes_room(world):
    host, unwanted = table(world, begin=False)
    late = Friend(world, INVITATION).name("Cy")
    assert "watching" in late.wait(1).text("#lobby-news") and "full for Cy" in host.text("#turned-away")
    host.act("remove", "2").act("first", "2").act("begin")
    assert (late.has("data-seat"), late.has("data-my-turn"), host.text("#turned-away")) == (2, True, "")
    assert (unwanted.has("data-seat"), unwanted.game.actions) == (None, {"new": True, "options": True})


def test_a_removed_guest_is_told(world):
    host, guest = table(world, begin=False)
    host.act("remove", "2")
    assert "removed you" in guest.text("#lobby-news")


def test_a_name_still_being_typed_is_kept_and_can_be_changed_later(world):
    host, guest = table(world, begin=False)
    guest.page.forms["lobby-name"] = {"name": "Bodil"}
    assert host.act("begin").record.name(1) == "Bodil"
    guest.page.forms["new-name"] = {"name": "Bodil <b>"}
    guest.act("options").act("save-name")
    assert host.record.name(1) == "Bodil <b>"


def test_leaving_a_game_asks_first_and_the_other_is_told(world):
    host, guest = table(world)
    assert host.act("new").page.dialog[0] == "Leave this room?" and host.page.section == "game"
    host.press("Leave")
    assert (host.page.section, guest.game.status, guest.caption(1)) == (
        "setup",
        "Ann has left the game",
        "Left",
    )
    assert guest.act("new").page.section == "setup"
    assert host.press("Rejoin").wait(1).has("data-seat") == 1


def test_one_who_has_left_owes_no_rematch(world):
    host, guest = friends = table(world)
    finish(friends)
    guest.act("rematch")
    assert guest.game.footnote == "Rematch: waiting for Ann"
    host.act("new").press("Leave")
    assert (guest.game.footnote, "rematch" in guest.game.actions) == ("Ann has left.", False)


def test_review_shows_a_request_for_a_rematch_and_asks_before_it_leaves_the_room(world):
    host, guest = friends = table(world)
    finish(friends)
    guest.act("review")
    host.act("rematch")
    assert guest.game.warning == "Ann asked for a rematch"
    guest.act("previous").act("try")
    assert guest.page.dialog[0] == "Leave this room?" and host.caption(2) == "Connected"
    guest.press("Leave")
    assert (list(guest.address), host.caption(2)) == (["game"], "Left")


def test_a_finished_game_is_saved_once(world):
    host, _ = friends = table(world)
    finish(friends)
    host.act("review").act("back")
    again = Friend(world, INVITATION, host.store)
    assert len([key for key in again.store.names() if key.startswith("game:")]) == 1


def test_a_returning_player_is_told_that_a_bot_moved_for_them(world):
    host, *guests = table(world, 3)
    host.vanish()
    guests[0].wait(6)
    assert guests[0].game.status == "Waiting for Ann, who is away"
    for guest in guests:
        guest.act("cover")
    guests[0].wait(2)
    back = Friend(world, INVITATION, host.store).wait(2)
    assert back.game.warning == "While you were away, a bot drew 1 line for you."
    finish([back, *guests])
    assert back.game.warning == ""


def test_phrases_are_fixed_and_can_be_muted_and_a_watcher_has_none(world):
    host, guest = table(world)
    watcher = Friend(world, INVITATION)
    assert "Watching: a visitor" in host.wait(2).game.footnote and "watching" in watcher.game.footnote
    guest.act("say").press("Good luck").wait(2)
    assert host.text("#said") == watcher.text("#said") == "Bo: “Good luck”"
    host.wait(8)
    guest.act("phrase", "any free text")
    watcher.act("phrase", "hello").act("resigned").draw("a1-b1")
    assert (host.wait(3).text("#said"), host.record.game.moves, host.record.is_over) == ("", (), False)
    host.act("say").press("Mute")
    guest.act("phrase", "hello")
    assert (host.text("#said"), guest.text("#said")) == ("", "Bo: “Hello”")
    assert host.store.get("phrases") == (SAMPLES / "phrases-2.json").read_text().strip()
    assert "Show the others" in text_of(Friend(world, INVITATION, host.store).act("say").page.dialog[1][-1])


def test_a_split_names_the_cheat_to_everyone(world):
    host, guest = table(world)
    room = guest.router.screen._player.room
    host.draw("a1-b1").wait(1)
    guest.device.room = room
    rivals = [guest.device.forged({"kind": "move", "move": line})["entries"] for line in ("a2-b2", "a3-b3")]
    for entries in rivals:
        room.replica.offer(entries)
    assert host.wait(2).page.alert.startswith("Bo signed two different versions")
    assert (host.has("data-my-turn"), host.game.actions) == (None, {"new": True, "alone": True})


@pytest.mark.parametrize(("version", "says"), [(1, "Ask them"), (99, "Reload this")])
def test_a_peer_on_another_version_is_not_ignored(world, version, says):
    guest = Friend(world, INVITATION).wait(5)
    guest.router.screen._player.room.connection.on_other_version("somebody", version)
    assert says in guest.wait(1).page.alert


def test_correspondence_from_the_form_to_the_list_of_games(world):
    host = Friend(world, "").start(mode="online", clock="days", name="Ann", first="2").wait(1)
    assert host.has("data-sent") and host.text("#lobby-news").startswith("Stored.")
    assert host.page.values.get(("#start-game", "hidden"))
    host.vanish()
    guest = Friend(world, BY_POST)
    assert guest.has("data-my-turn") and guest.page.values["#game-invitation", VALUE].endswith(BY_POST)
    world.relay.is_mute = True
    guest.draw("a1-b1")
    assert (guest.has("data-sent"), guest.text("#path")) == (None, "Not stored yet")
    assert "not stored yet" in text_of(guest.act("new").page.dialog[1][0])
    world.relay.is_mute = False
    assert guest.wait(15).has("data-sent") and guest.game.footnote.startswith("Everything is stored")
    assert guest.act("new").text("#saves") == "Waiting: 4×4 with Ann, 0–0"
    home = Friend(world, "", host.store)
    assert home.text("#saves") == "Your turn: 4×4 with Orange, 0–0"
    assert home.press("Your turn").wait(1).has("data-my-turn")


def test_a_private_link_moves_the_seat_and_a_bad_one_is_refused(world):
    host = Friend(world, "?mode=online&clock=days")
    guest = Friend(world, BY_POST)
    guest.act("options").press("Move my seat")
    [link] = [each.attributes[VALUE] for each in guest.elements if each.tag == "input"]
    for address in (link, {"#room": link}):
        phone = Friend(world, link if address is link else "")
        if address is not link:
            phone.router.follow(address)
        assert (phone.wait(1).has("data-seat"), phone.address) == (2, {"#room": code_of("key0", long=True)})
    assert "another device" in guest.page.alert
    assert "already has another seat" in Friend(world, link, host.store).page.alert
    assert "incomplete" in Friend(world, f"{INVITATION}&seat=cut").page.alert


def test_an_embed_hands_its_seat_to_the_full_page_only_when_asked(world):
    _, guest = table(world)
    assert ("#full-page", "data-seat-key") not in guest.page.values
    key = guest.act("carry-seat").page.values["#full-page", "data-seat-key"]
    assert Friend(world, f"{INVITATION}&seat={key}").wait(2).has("data-seat") == 2


def test_a_device_that_cannot_save_a_seat_says_so(world):
    store = MemoryStore()
    store.set = lambda key, text: False
    assert "storage is full or blocked" in Friend(world, "?mode=online&clock=days", store).page.alert


@pytest.mark.parametrize(
    ("url", "cause"), [("?mode=online&clock=weeks", "as in 3+2"), (INVITATION[:-1] + "U", "mistyped")]
)
def test_a_bad_link_names_its_mistake(world, url, cause):
    assert cause in Friend(world, url).page.alert


@pytest.mark.parametrize(("joins", "moves"), [(0, 0), (0, 4), (4, 0)])
def test_home_hears_of_a_reply_however_soon_it_comes(world, joins, moves):
    host = Friend(world, "?mode=online&clock=days&first=2").act("new").wait(joins)
    Friend(world, BY_POST).wait(moves).draw("a1-b1")
    assert host.wait(3).text("#saves").startswith("Your turn")


def test_an_animal_chosen_in_the_lobby_reaches_the_others(world):
    host, guest = table(world, begin=False)
    guest.page.forms["form"] |= {"animal": "7", "colour": "4"}
    guest.act("form")
    assert "purple" in host.wait(2).page.values["#chairs > .seat2", "style"]
    assert host.act("begin").record.seats[1] == Seat("Bo", None, 7, 4)


def test_home_leaves_a_finished_game_out_until_a_rematch_is_asked(world):
    host = Friend(world, "?mode=online&clock=days&size=2x2")
    guest = Friend(world, BY_POST)
    finish([host, guest])
    assert host.wait(5).act("new").wait(5).text("#saves") == ""
    host.vanish()
    guest.act("rematch").wait(5)
    assert Friend(world, "?new=1", host.store).wait(5).text("#saves").startswith("Rematch?")


def test_home_says_how_a_game_ended_while_the_player_was_away(world):
    host = Friend(world, "?mode=online&clock=days&size=2x2&first=2").wait(2)
    host.vanish()
    Friend(world, BY_POST).draw("a1-b1").wait(3).act("resigned").wait(5)
    home = Friend(world, "?new=1", host.store).wait(5)
    assert "Blue wins: Orange resigned" in home.text("#saves")
    assert Friend(world, "?new=1", host.store).wait(5).text("#saves") == ""
