"""Rooms in which nobody is ever there at the same time."""

from contextlib import contextmanager

import pytest

from game.online.log.code import code_of
from game.online.log.history import digest
from game.online.ports import Ports
from game.online.room.inbox import Inbox, WatchedRoom
from game.online.room.room_store import MOST_CORRESPONDENCE_ROOMS, RoomStore, forget_old_rooms
from game.storage.documents import Documents
from game.storage.room_summaries import RoomSummaries
from game.storage.saves import Saves
from tests.online.fakes import Cipher
from tests.online.world import DAY, Device, Tab, World


def invited(seats=2, size="3x3", relays=1, **table):
    world = World(relays=relays)
    world.found(seats, size, by_correspondence=True, **table)
    world.until(lambda: world.host.room.is_sent, 2)
    world.host.close()
    return world


@contextmanager
def visit(world, device=None):
    """Tomorrow, alone. With no device, a new one opens the invitation."""
    world.run(DAY)
    device = device.open() if device else world.arrive()
    world.run(2)
    yield device
    world.until(lambda: device.room.is_sent, 10)
    device.close()


def take_turn(world, device=None):
    with visit(world, device) as device:
        while device.move():
            world.run(0.1)
    return device


def play_out(world):
    for _ in range(30):
        for device in world.devices:
            take_turn(world, device)
        if world.agree() and not world.host.player.state.in_play:
            return
    pytest.fail("The game did not end.")


def summaries(device):
    return RoomSummaries(Documents(device.store, pytest.fail)).by_correspondence()


@pytest.mark.parametrize(("seats", "bots"), [(2, ()), (3, (1,)), (4, (2, 3)), (4, ())])
def test_a_whole_game_with_nobody_ever_together(seats, bots):
    world = invited(seats, bots=bots, first=seats - 1)
    for _ in range(seats - 1 - len(bots)):
        guest = take_turn(world)
    assert guest.moves  # the last to sit down started the game, and play began at once
    play_out(world)
    assert len(world.host.moves) == 24
    assert all(summary.is_over for device in world.devices for summary in summaries(device))


@pytest.mark.parametrize("stays", [True, False])
def test_a_bots_turn_waits_for_nobody(stays):
    world = invited(3, bots=(1,))
    guest = take_turn(world)
    with visit(world, world.host) as host:
        host.move()
        assert host.player.bots_turn
        if stays:
            host.move()
    with visit(world, guest):
        assert guest.player.bots_turn != stays
        if not stays:
            guest.move()
        assert guest.player.my_turn


def test_when_both_move_the_bot_the_next_players_version_stands():
    world = invited(3, bots=(1,))
    guest = take_turn(world)
    with visit(world, world.host) as host:
        host.player.play("a1-b1")
    with visit(world, host), visit_at_once(world, guest):
        world.isolate(host)
        host.player.play_for_bot("a2-b2")
        guest.player.play_for_bot("a3-b3")
        guest.player.play("a4-b4")
        world.run(1)
        world.heal()
        world.until(world.agree)
    assert (host.moves, host.room.replica.split) == (("a1-b1", "a3-b3", "a4-b4"), None)


@contextmanager
def visit_at_once(world, device):
    device.open()
    world.run(2)
    yield
    device.close()


def test_a_turn_is_not_called_stored_until_it_is_and_the_page_keeps_trying():
    world = invited(first=1)
    with visit(world) as guest:
        assert guest.room.is_sent
        world.relay.go_down()
        guest.move()
        assert not guest.room.is_sent
        world.run(100)
        guest.reload()
        world.run(100)
        assert not guest.room.is_sent and not summaries(guest)[0].is_sent
        world.relay.is_up = True
    assert summaries(guest)[0].is_sent
    assert len(take_turn(world, world.host).moves) == 2


def test_any_visit_restores_all_that_the_relays_dropped():
    world = invited(3, size="9x9", relays=2)
    _, third = take_turn(world), take_turn(world)
    while len(world.host.room.history.page_ends) < 3:
        for device in world.devices:
            take_turn(world, device)
    with visit(world, third):
        third.player.resign()
    with visit(world, world.devices[1]) as guest:
        for relay in world.relays.values():
            relay.forget()
    with visit(world, guest):
        world.run(5)
    for relay in world.relays.values():
        relay.is_up = relay is not world.relay
    with visit(world) as watcher:
        assert (watcher.room.history.head, watcher.player.status(2).resign) == (guest.room.history.head, 1)


def test_visits_keep_a_slow_game_from_expiring():
    world = invited()
    guest = take_turn(world)
    for _ in range(4):
        world.run(100 * DAY)
        take_turn(world, guest)
    assert take_turn(world, world.host).moves


def test_two_guests_who_take_the_last_seat_at_once_agree_who_has_it():
    world = invited(first=1)
    guests = [world.arrive(), world.arrive()]
    world.run(3)
    assert sorted(guest.room.seat or 0 for guest in guests) == [0, 1] and world.agree(guests)


def test_once_the_host_has_seen_who_sat_down_no_visitor_can_take_the_seat():
    world = invited(first=1)
    guest = take_turn(world)
    with visit(world, world.host):
        pass
    with visit(world) as thief:
        [join] = thief.forged({"kind": "join", "key": thief.key, "name": ""}, at=1)["entries"]
        for line in ("a1-b1", "a2-b2"):  # a longer branch, and one with a split that would stop a real game
            move = thief.forged({"after": digest(join[0]), "kind": "move", "move": line})
            thief.shout({"at": 1, "entries": [join, *move["entries"]]})
    world.devices.remove(thief)
    with visit(world, guest):
        assert guest.room.seat == 1
    play_out(world)
    assert (guest.room.seat, guest.room.replica.split, len(guest.room.replica.known)) == (1, None, 29)


def test_resigning_and_a_rematch_need_no_meeting():
    world = invited()
    guest = take_turn(world)
    with visit(world, guest):
        guest.player.resign()
        guest.player.rematch()
    with visit(world, world.host) as host:
        assert host.player.record.winners == (0,) and summaries(host)[0].my_turn
        host.player.rematch()
    with visit(world, guest):
        assert (guest.player.state.number, guest.player.my_turn) == (2, True)


def test_a_seat_moves_to_another_device_and_back():
    world = invited()
    guest = take_turn(world)
    with visit(world, guest):
        guest.room.request(name="Bo")
        guest.room.share_seat()
    take_turn(world, world.host)
    guest.open()
    world.run(20)
    phone = Device(world, guest.key).open(is_shared=True)
    world.until(phone.move, 3)
    world.until(lambda: phone.room.is_sent and guest.room.superseded, 3)
    assert phone.player.name(1) == "Bo"
    phone.close()
    world.relay.go_down()
    guest.reload()
    world.run(30)
    assert not guest.player.my_turn  # though it is, for all that this device knows
    world.relay.is_up = True
    world.run(10)
    guest.close()
    play_out(world)
    assert not world.host.room.replica.split


def test_the_list_learns_whose_turn_it_is_without_opening_the_room():
    world = invited(first=1)
    host, changes = world.host, []
    take_turn(world)
    before, [summary] = dict(host.store.items), summaries(host)
    tab, store = Tab(host), RoomStore(Saves(host.store, pytest.fail), world.code)
    ports = Ports(tab, Cipher(tab, world.code), tab, tab, world.rng)
    world.relay.received.clear()
    Inbox([WatchedRoom(summary, store.load(), store, ports)], lambda: changes.append(summaries(host)[0]))
    world.run(1)
    assert (summary.my_turn, changes[-1].my_turn, changes[-1].names) == (False, True, ("key0", "key1"))
    assert [key for key, text in host.store.items.items() if text != before[key]] == [
        f"room-summary:{world.code}"
    ]
    assert not world.relay.received


@pytest.mark.parametrize("asker", [0, 1])
def test_the_list_does_not_ask_for_a_rematch_whoever_asked_for_it(asker):
    world = invited()
    take_turn(world)
    first, second = world.devices[asker], world.devices[1 - asker]
    with visit(world, first):
        first.player.resign()
        first.player.rematch()
    with visit(world, second):
        second.player.rematch()
    tab, store = Tab(first), RoomStore(Saves(first.store, pytest.fail), world.code)
    ports = Ports(tab, Cipher(tab, world.code), tab, tab, world.rng)
    Inbox([WatchedRoom(summaries(first)[0], store.load(), store, ports)], lambda: None)
    world.run(1)
    assert [(each.is_over, each.my_turn) for each in summaries(first)] == [(False, asker == 1)]


def test_a_device_keeps_every_unfinished_game_and_lists_its_turns_first():
    world = invited(size="2x2")
    guest = take_turn(world)
    store, listed = guest.store, RoomSummaries(Documents(guest.store, pytest.fail))
    room, saved, [summary] = store.get(f"room:{world.code}"), guest.room.store.load(), summaries(guest)
    listed.forget(world.code)  # even this one, whose summary is lost
    for number in range(140):
        code = code_of(str(number))
        store.set(f"room:{code}", room)
        listed.save(
            summary._replace(
                code=code, time=number, is_over=number >= 70, my_turn=number in (3, 5), is_sent=True
            )
        )
    for number in range(9):
        RoomStore(Saves(store, pytest.fail), f"live{number}").save(
            saved._replace(time=saved.time + 1 + number)
        )
    forget_old_rooms(Saves(store, pytest.fail))
    kept = listed.by_correspondence()
    assert [each.time for each in kept[:3]] == [5, 3, 69] and len(kept) == 70 + MOST_CORRESPONDENCE_ROOMS
    assert sorted(key for key in store.names() if "live" in key) == [f"room:live{n}" for n in range(4, 9)]
    assert store.get(f"room:{world.code}")
