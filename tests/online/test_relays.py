"""Relays as they really are: they keep some kinds private, cap answers, throttle, and see sizes."""

import json

import pytest

from game.app.room.phrases import PHRASES
from game.online.log import entry_rules
from game.online.ports import Ports
from game.online.room.inbox import Inbox, WatchedRoom
from game.online.transport import publisher
from game.online.transport.relays import FORMER_KIND, KIND
from tests.online.fakes import Cipher
from tests.online.world import DAY, Tab, World, lobby, under_way


@pytest.mark.parametrize("former_kind", ["refused", "ignored"])
def test_a_relay_that_keeps_the_former_kind_private_seats_a_guest(former_kind):
    world = World(has_direct_links=False)
    world.relay.former_kind = former_kind
    world.found()
    guest = world.arrive()
    world.until(lambda: guest.room.seat, 1 if former_kind == "refused" else 6)
    world.start().finish()
    assert {kind for _, _, kind in world.relay.events} == {KIND}


def test_moves_that_were_left_under_the_former_kind_arrive_and_are_stored_anew(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(publisher, "KIND", FORMER_KIND)
        written = entry_rules.table_body
        patch.setattr(
            "game.online.room.room.table_body",
            lambda table: {k: v for k, v in written(table).items() if k != "edition"},
        )
        world = World()
        host = world.found(by_correspondence=True, first=1)
        world.run(0.5)
        host.close()
        guest = world.seat()
        world.until(guest.move)
        world.run(3)
        guest.close()
    assert {kind for _, _, kind in world.relay.events} == {FORMER_KIND} and not host.moves
    world.run(DAY)
    tab, store = Tab(host), host.room.store
    ports = Ports(tab, Cipher(tab, world.code), tab, tab, world.rng)
    Inbox([WatchedRoom(store.summaries.load(world.code), store.load(), store, ports)], lambda: None)
    world.until(lambda: store.summaries.load(world.code).my_turn, 1)
    host.open()
    world.until(lambda: host.moves == guest.moves and host.room.is_sent, 3)
    world.relay.former_kind = "refused"
    watcher = world.arrive()
    world.until(lambda: watcher.moves == guest.moves, 3)


@pytest.mark.parametrize("cap", [5, 100])
def test_a_history_is_found_behind_more_events_than_a_relay_sends_at_once(cap):
    world = under_way(has_direct_links=False)
    world.relay.cap = cap
    world.run(10)
    for device in world.devices:
        device.close()
    for _ in range(3 * cap):
        world.run(0.4)
        world.host.shout({}, [world.relay])
    watcher = world.arrive()
    world.until(lambda: watcher.moves == world.host.moves, 3)


def test_a_fast_game_is_never_refused_by_a_relay_with_nostreams_limits():
    world = World(has_direct_links=False)
    world.relay.limit_as_nostream()
    world.found(size="6x6")
    world.seat()
    world.start().finish()
    assert world.relay.refused == 0


def test_a_page_slows_down_for_a_stricter_relay():
    world = World(has_direct_links=False)
    world.found(size="9x9")
    world.seat()
    world.relay.limits = [(range(65_536), 10, 60)]
    world.start().finish(seconds=1200)
    assert 0 < world.relay.refused < sum(map(len, world.relay.received.values())) / 5


@pytest.mark.parametrize("skew", [-3, 3, -100, 3600, DAY // 2, -DAY, 2 * DAY])
@pytest.mark.parametrize("stale", [0, DAY], ids=["today's date", "the cached date"])
def test_any_clock_works_behind_a_cache_that_is_a_day_old(skew, stale):
    world = World(has_direct_links=False)
    world.site_headers = lambda: (int(world.time) - stale, DAY)
    world.found()
    world.seat(skew)
    world.start().finish()
    assert world.relay.refused == 0 or abs(skew) > 3


def test_one_relay_that_refuses_everything_does_not_unsettle_the_date():
    world = World(relays=2, has_direct_links=False)
    world.site_headers = lambda: (int(world.time), DAY)
    world.relays["relay1"].refusal = "blocked: pay first"
    world.found(size="4x4")
    world.seat()
    world.start().until(lambda: len(world.host.moves) == 40, 400, world.move, step=5)
    assert world.relay.refused == 0


def test_only_its_recipient_can_read_an_offer():
    world = lobby(3)
    signals = [json.loads(text)["signals"] for text in world.plaintexts if '"signals"' in text]
    tabs = {str(device.room.me.tab): device.cipher.author for device in world.devices}
    recipients = [(tabs[tab], each["sdp"].split(">")[1]) for some in signals for tab, each in some.items()]
    assert len(recipients) >= 6 and all(meant == able for meant, able in recipients)


@pytest.mark.parametrize("who", [0, 1])
def test_a_player_who_goes_by_relay_only_makes_and_answers_no_offer(who):
    world = World()
    for device in (world.found(), world.arrive())[who : who + 1]:
        device.room.request(relay_only=True)
    world.until(lambda: world.devices[1].room.seat)
    world.start().devices[who].reload()
    world.finish()
    assert world.links == []


def test_every_phrase_is_of_one_size():
    me = under_way().host.room.me
    assert len({len(me._replace(phrase=name).text()) for name in PHRASES}) == 1
    assert {len(text) % 1000 for text in under_way().plaintexts} == {0}


def test_by_relay_a_closed_tab_is_missed_at_once_and_a_dead_one_in_half_a_minute():
    world = under_way(3, has_direct_links=False)
    host, polite, dead = world.devices
    world.run(100)
    polite.close_the_tab()
    dead.close()
    world.until(lambda: host.player.missed == [1], 0.5)
    world.until(lambda: host.player.missed == [1, 2], 32)
    polite.open()
    world.until(lambda: host.player.missed == [2], 1)
