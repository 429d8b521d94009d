"""The search and a stranger's game, as the players see them."""

import pytest

from game.online.log.state import Occupant
from game.online.ports import Ports
from game.online.room.room import Room
from game.rules.record import Seat
from game.storage.store import MemoryStore
from game.view.elements import VALUE
from tests.app.fakes import Tab
from tests.app.test_room import Clock, finish
from tests.app.test_room import Page as RoomPage
from tests.online.fakes import signature
from tests.online.world import Device
from tests.seeks.soak import Cipher, new_world

SEEK = "?mode=online&seek=1"
SMALL = f"{SEEK}&size=2x2"


class Keys:
    def __init__(self, page, key):
        self.key, self.world, self.later, self.verify = key, page.world, page.later, page.verify

    def sign(self, text, done):
        self.later(done, signature(self.key, text))


class Page(RoomPage):
    """With a new key each time that it is asked."""

    def identify(self, secret, done):
        key = f"key{next(self.world.order)}"
        self.later(lambda key: done(key, f"secret{key}"), key)

    def unlock(self, code, key, secret, done):
        keys = Keys(self, key)
        self.later(done, Ports(keys, Cipher(keys, code.replace(":", "")), self, self, self.world.rng))


class Visitor(Tab):
    def __init__(self, world, url=SMALL, store=None):
        self.device = Device(world, "visitor")
        page = Page(self.device)
        super().__init__("?new=1", store or MemoryStore(), page, Clock(page))
        self.remember()
        self.follow(url).wait(1)

    def remember(self):
        self.page.forms["form"] |= {"name": "Ann Lee", "animal": "7", "colour": "3"}
        self.page.forms["lobby-name"] = self.page.forms["new-name"] = {"name": "Ann Lee"}

    def reload(self):
        self.network.die()
        self.network = Page(self.device)
        self.clock = Clock(self.network)
        self._load()
        self.remember()
        return self.wait(2)

    @property
    def player(self):
        return self.router.screen._player

    @property
    def everything(self):
        """That is on show, or stored."""
        stored = [self.store.get(name) for name in self.store.names()]
        return str([self.page.values, self.page.said, self.page.alert, self.page.dialog, stored])

    def move(self):
        return self.draw(self.record.game.legal_moves[0]).wait(0.5)


@pytest.fixture
def world():
    return new_world()


def pair(world, lines=0):
    """The host first."""
    both = [Visitor(world), Visitor(world).wait(1)]
    for _ in range(lines):
        mover(both).move()
    return sorted(both, key=lambda each: each.game.you)


def mover(both):
    [found] = [each for each in both if each.game.my_turn]
    return found


def test_one_tap_leads_to_a_game_on_4x4_with_a_clock(world):
    first = Visitor(world, SEEK)
    assert "Nobody else is waiting" in first.text("#sheet")
    second = Visitor(world, SEEK).wait(1)
    assert first.record == second.record and (first.record.game.size, first.record.control) == (
        "4x4",
        (180, 2),
    )
    assert {each.page.values["html", "data-seat"] for each in (first, second)} == {1, 2}
    one, other = first.record.seats
    assert one.animal != other.animal and one.name[-2:].isdigit() and not one.bot and not other.bot
    assert "within" in mover([first, second]).game.footnote and first.page.sounds
    assert first.go(-1).address == {"new": "1"}  # and not another search


def test_other_boards_do_not_meet_and_a_bad_link_says_why(world):
    assert not Visitor(world, SEEK).game and not Visitor(world, SMALL).wait(5).game
    assert "A clock is minutes" in Visitor(world, f"{SEEK}&clock=days").page.alert


def test_nothing_of_the_players_own_is_sent_through_reloads_a_rejoin_and_a_rematch(world):
    both = host, guest = pair(world, lines=2)
    seats, code = host.record.seats, host.player.room.store.code
    host.reload().act("rename", "Ann Lee").act("save-name").act("move-seat")
    assert not host.page.dialog
    guest.act("new").act("leave").wait(5).press("Rejoin").wait(2)
    finish(both)
    assert "time" not in host.game.status
    host.press("Review").wait(1)
    guest.act("rematch").wait(1)
    host.go(-1).act("rematch").wait(2)
    assert [(each.player.state.number, each.record.seats) for each in both] == [(2, seats)] * 2
    sent = str(world.plaintexts)
    assert not any(word in sent for word in ("Ann", "animal", "colour", "signals")) and not world.links
    for each in both:
        assert code not in str([each.act("options").page.dialog, each.page.values, each.address])
        assert not any(name == VALUE for _, name in each.page.values)
    assert seats[0].name in host.act("new").act("leave").follow("?view=games").text("#sheet")


def test_each_search_and_room_has_new_keys(world):
    both, used = pair(world, lines=2), set()
    for _ in range(2):
        keys = {each.key for each in both[0].player.state.seats}
        authors = {event["pubkey"] for event, _ in world.relay.events.values()}
        assert len(authors - used) == 4 and not keys & used
        used |= keys | authors
        for each in both:
            each.follow(SMALL).act("leave").wait(2)


def test_the_address_opens_nothing_on_another_device(world):
    host, _ = pair(world)
    sockets = len(world.relay.sockets)
    other = Visitor(world, f"#room={host.address['#room']}")
    assert "not saved on this device" in other.page.alert and len(world.relay.sockets) == sockets


def test_phrases_arrive_and_can_be_muted(world):
    host, guest = pair(world, lines=2)
    guest.act("phrase", "luck").wait(2)
    assert host.text("#said") == f"{host.record.seats[1].name}: “Good luck”"
    assert not host.act("options").press("Mute").text("#said")


@pytest.mark.parametrize("field", ["name", "phrase", "size", "seating", "takeback", "author"])
def test_text_in_a_strangers_status_is_neither_shown_nor_stored(world, field):
    host, guest = pair(world, lines=2)
    guest.player.room.request(**{field: "callme"}, said=1)
    assert "callme" not in host.wait(3).everything and "callme" in str(world.plaintexts)
    assert "callme" not in host.reload().everything


def test_nor_is_text_in_a_move_or_from_a_watcher(world):
    both = pair(world, lines=2)
    cheat, [honest] = mover(both), [each for each in both if not each.game.my_turn]
    room, game = cheat.player.room, cheat.record.game
    watcher = Visitor(world, "?new=1")
    watcher.page.forms["form"]["name"] = "callme"
    watcher.follow(f"#room={room.store.code}").wait(3)
    room.writer.moves.append((game.position, {"move": game.legal_moves[0], "callme": 1}))
    assert "callme" not in honest.wait(3).everything and len(honest.record.game.moves) == 2
    assert watcher.game and len(cheat.record.game.moves) == 3


def test_a_stranger_who_offers_a_direct_link_gets_none(world):
    both = pair(world, lines=2)
    cheat, honest = sorted(both, key=lambda each: each.player.room.me.key)
    room = cheat.player.room
    room.request(relay_only=False)
    ours, theirs = honest.wait(2).player.room.me, room.me
    offer = {"id": f"{theirs.tab}.1", "tries": 0, "sdp": f"{theirs.author}>{ours.author}>0"}
    room.connection.publisher.post(
        "signal", {"signals": {ours.tab: offer}}, is_required=False, is_urgent=True
    )
    assert not honest.wait(30).reload().wait(30).page.alert and "sdp" in str(world.plaintexts)
    assert not world.links


@pytest.mark.parametrize(
    "change",
    [
        lambda table: {"seats": (table.seats[0]._replace(name="callme"), table.seats[1])},
        lambda table: {"seats": (table.seats[0], Occupant(bot=3))},
        lambda table: {"control": None},
        lambda table: {"size": "9x9"},
    ],
)
def test_a_host_who_lays_another_table_is_left_for_the_search(world, monkeypatch, change):
    def found(room, table, plain=Room.found):
        plain(room, table._replace(**change(table)))

    monkeypatch.setattr(Room, "found", found)
    both = [Visitor(world), Visitor(world)]
    [guest] = [each for each in both if not each.player.room.history.state]
    [each.network.die() for each in both if each is not guest]
    for _ in range(7):
        assert not guest.wait(1).game and "callme" not in guest.everything
        assert guest.address == {"mode": "online", "seek": "1", "size": "2x2"}
    assert "Looking for" in guest.text("#sheet") and "chairs" in str(world.plaintexts)


@pytest.mark.parametrize("lines", [0, 1])
def test_a_stranger_who_never_moves_is_dropped_and_only_the_other_searches_on(world, lines):
    both = pair(world, lines)
    idle, [keen] = mover(both), [each for each in both if not each.game.my_turn]
    keen.wait(14)
    assert "Looking for" in keen.text("#sheet") and "You drew no line" in idle.text("#sheet")
    assert not [
        name for each in both for name in each.wait(3).store.names() if "room" in name or "game" in name
    ]
    assert idle.press("Play someone now").wait(2).game and keen.game


def test_so_is_one_who_vanishes_or_leaves(world):
    both = pair(world)
    gone, [keen] = mover(both), [each for each in both if not each.game.my_turn]
    gone.network.die()
    assert "Looking for" in keen.wait(15).text("#sheet")
    Visitor(world).wait(1).act("new").act("leave")
    assert "Looking for" in keen.wait(3).text("#sheet")


def test_a_player_is_called_from_a_bot_game_which_is_kept(world):
    first = Visitor(world).press("Play a bot").move().wait(3)
    game = first.record
    assert len(game.game.moves) > 1 and first.game.warning == "Looking for someone to play…"
    second = Visitor(world).wait(1)
    assert first.record == second.record
    assert first.go(-1).record == game and not first.game.warning


def test_and_from_a_puzzle(world):
    first = Visitor(world).press("Puzzle of the day").wait(1)
    puzzle = first.record
    assert Visitor(world).wait(1).record == first.record != puzzle
    assert first.go(-1).wait(1).record == puzzle


def test_back_returns_to_the_same_search_and_home_ends_it(world):
    first = Visitor(world)
    search = first.router.screen
    assert first.press("Play a bot").go(-1).router.screen is search
    first.press("Stop looking").wait(5)
    assert "Nobody else" in Visitor(world).text("#sheet") and first.page.section == "setup"


def test_two_tabs_of_one_browser_do_not_meet(world):
    first = Visitor(world)
    second = Visitor(world, "?new=1", first.store).follow(SMALL)
    first.router.storage_changed()
    assert "another tab" in first.wait(5).text("#sheet") and "Nobody else" in second.text("#sheet")


def test_with_no_relay_it_does_not_say_that_nobody_is_waiting(world):
    world.relay.go_down()
    first = Visitor(world)
    assert "Connecting" in first.text("#sheet")
    assert "No relay" in first.wait(8).text("#sheet") and "No relay" in first.press("Play a bot").game.warning


def test_a_bot_that_finishes_the_game_does_not_take_the_strangers_name(world):
    host, guest = pair(world, lines=2)
    guest.act("new").act("leave").wait(2)
    assert host.act("alone").act("leave").record.seats[1]._replace(bot=None) == Seat()
