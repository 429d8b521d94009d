"""Relays and direct links: which is used, whatever the clocks, and within the budget."""

import json
from itertools import pairwise

import pytest

from tests.online.world import DAY, World, lobby, under_way


def busiest_minute(times):
    return max((sum(start <= time <= start + 60 for time in times) for start in times), default=0)


def is_direct(device, other):
    return device.room.presence.is_direct(other.key)


def test_with_no_direct_link_a_move_costs_one_trip_through_the_relay():
    world = under_way(lines=0, has_direct_links=False)
    for _ in range(4):
        world.run(2)
        any(device.move() for device in world.devices)
        world.run(0.02)
        assert 0 < world.until(world.agree, step=0.01) < world.ping + 0.02
    world.finish()


def test_a_direct_link_is_taken_mid_game_and_the_relay_takes_over_when_it_dies():
    world = under_way(has_direct_links=False)
    host, guest = world.devices
    world.run(100)
    assert not is_direct(host, guest)
    world.has_direct_links = True
    world.until(lambda: is_direct(host, guest) and is_direct(guest, host), 45)
    world.run(31)
    sent = len(world.relay.received[guest.key])
    guest.move()
    assert world.until(lambda: len(host.moves) == 4, step=0.01) < 0.03
    assert len(world.relay.received[guest.key]) == sent

    world.has_direct_links = False  # with no word to either end
    world.move()
    assert world.until(lambda: len(host.moves) == len(guest.moves) == 5) < 3.5
    world.run(5)
    assert host.player.missed == guest.player.missed == []
    world.finish()


def test_a_game_on_a_direct_link_outlives_every_relay():
    world = under_way()
    world.relay.go_down()
    world.finish()


def test_with_no_relay_two_guests_play_through_a_third():
    world = under_way(3)
    world.relay.go_down()
    world.cut.add(frozenset(("key1", "key2")))
    world.run(30)
    assert [device.player.missed for device in world.devices] == [[], [], []]
    world.finish()


@pytest.mark.parametrize("skews", [(0, 45), (DAY, -DAY), (-400 * DAY, 0)])
def test_any_clock_works_even_if_it_is_changed_mid_game(skews):
    world = World(has_direct_links=False)
    host, guest = world.found(skew=skews[0]), world.seat(skews[1])
    world.start()
    world.until(lambda: len(host.moves) > 3, 5, world.move)
    host.skew, guest.skew = skews[::-1]
    world.finish(seconds=30)


def test_a_wrong_clock_is_corrected_even_if_the_site_is_slow_to_tell_the_time():
    world = World()
    world.found()
    world.site_seconds = 8
    assert world.seat(-DAY).room.clock.true_time() == pytest.approx(world.time, abs=2)


@pytest.mark.parametrize("people", [2, 4])
@pytest.mark.parametrize("has_direct_links", [False, True])
def test_an_idle_player_sends_at_most_four_events_a_minute(people, has_direct_links):
    world = under_way(people, has_direct_links=has_direct_links)
    world.run(31)
    world.relay.received.clear()
    world.run(90 if has_direct_links else 900)
    most = max(busiest_minute(world.relay.received[device.key]) for device in world.devices)
    assert most == 0 if has_direct_links else 0 < most <= 4
    assert all(device.player.missed == [] for device in world.devices)


@pytest.mark.parametrize(("seconds_a_line", "longest"), [(0.1, 130), (1, 200)])
def test_a_fast_9x9_game_stays_within_forty_events_a_minute(seconds_a_line, longest):
    world = lobby(size="9x9", has_direct_links=False).start()
    took = world.until(lambda: len(world.host.moves) == 180, 400, world.move, step=seconds_a_line)
    assert took < longest
    assert max(map(busiest_minute, world.relay.received.values())) <= 40


@pytest.mark.parametrize("takes_ephemeral", [True, False])
def test_a_run_of_captures_arrives_as_it_is_taken_on_a_relay_that_forwards_it(takes_ephemeral):
    world = under_way(lines=0, size="9x2", has_direct_links=False)
    for line in [f"{a}{row}-{b}{row}" for a, b in pairwise("abcdefghij") for row in (1, 2)] + ["a1-a2"]:
        world.until(lambda: world.agree() and any(device.player.my_turn for device in world.devices))
        next(device for device in world.devices if device.player.my_turn).player.play(line)
        world.run(3)
    world.relay.takes_ephemeral = takes_ephemeral
    for taken, column in enumerate("bcdefghij", 1):
        world.devices[1].player.play(f"{column}1-{column}2")
        world.run(0.4)
        assert world.host.player.record.scores == (0, taken) or not takes_ephemeral
    world.until(world.agree, 4)
    assert all(client.is_working for client in world.devices[1].room.connection.relays.all)


def test_one_relay_of_five_is_enough_and_the_others_are_not_pestered():
    world = World(relays=5, has_direct_links=False)
    dead, mute, blocking, private, _ = world.relays.values()
    dead.is_up, mute.is_mute = False, True
    blocking.refusal, private.refusal = "blocked: pay first", "auth-required: who are you"
    world.found(size="4x4")
    world.run(2)
    guest = world.arrive()
    assert world.until(lambda: guest.room.seat is not None) < 1
    world.start().finish()
    world.run(600)
    assert max(len(relay.connections["key0"]) for relay in (dead, mute)) < 16
    assert len(blocking.received["key0"]) < 16 and len(private.connections["key0"]) == 1
    assert dead.connections["key0"][-3:] != dead.connections["key1"][-3:]


def test_a_rate_limit_is_waited_out():
    world = under_way(has_direct_links=False)
    world.relay.refusal = "rate-limited: slow down"
    world.relay.received.clear()
    world.move()
    world.run(40)
    assert max(map(len, world.relay.received.values())) <= 6
    world.relay.refusal = ""
    world.finish()


def test_friends_meet_within_seconds_of_a_relay_coming_back():
    world = World(has_direct_links=False)
    world.relay.is_up = False
    world.found()
    guest = world.arrive()
    world.run(300)
    world.relay.is_up = True
    assert world.until(lambda: guest.room.seat is not None) < 8


def test_a_socket_that_died_in_sleep_is_replaced():
    world = under_way(lines=1, has_direct_links=False)
    world.host.tab.asleep_until = world.time + 30
    world.move()
    world.run(30)
    assert world.until(world.agree) < 8


@pytest.mark.parametrize("fault", ["drop", "amnesia"])
def test_a_move_that_a_relay_swallowed_still_arrives(fault):
    world = under_way(has_direct_links=False)
    world.relay.drop = 1
    setattr(world.relay, fault, 1)
    world.move()
    world.run(1)
    world.relay.drop = world.relay.amnesia = 0
    assert not world.agree()
    world.until(world.agree, 40)


def test_bad_oversized_and_replayed_relay_messages_change_nothing():
    world = under_way(lines=1, has_direct_links=False)
    host, guest = world.devices
    old = [text for _, text in world.relay.events.values()]
    guest.close()
    world.run(70)
    move = json.dumps(
        {"v": 2} | guest.forged({"kind": "move", "move": guest.player.record.game.legal_moves[0]})
    )
    event = json.loads(
        guest.cipher.event(int(world.time), [["d", f"{world.code}:0"], ["x", world.code]], move)
    )
    spoiled = [
        {"sig": "0"},
        {"pad": "x" * 24_000},
        {"kind": 1},
        {"tags": [["d", "other:0"]]},
        {"created_at": "1"},
    ]
    before = dict(host.store.items)
    for text in [
        *old,
        *(json.dumps(event | each) for each in spoiled),
        "{",
        "[" * 9000,
        "NaN",
        '{"tags":[1]}',
    ]:
        world.relay.forward(text)
    for frame in ["", "[]", '["OK",[],1]', '["EOSE"]', '["CLOSED","other","blocked:"]', '["NOTICE",{}]']:
        host.tab.sockets[0].deliver(frame)
    world.run(1)
    assert (host.store.items, host.player.missed) == (before, [1])
    world.relay.forward(json.dumps(event))
    world.until(lambda: len(host.moves) == 2, 1)


def test_later_versions_may_add_fields():
    world = under_way(lines=1)
    guest = world.devices[1]
    line = guest.player.record.game.legal_moves[0]
    status = json.dumps({"status": guest.room.me._asdict() | {"beat": 999, "name": "Bo", "mood": [1]}})
    guest.tab.sign(status, lambda signature: guest.shout({"status": [status, signature], "colour": "red"}))
    guest.shout(guest.forged({"kind": "move", "move": line, "seconds": 3}) | {"colour": "red"})
    world.run(0.5)
    assert (world.host.moves[-1], world.host.player.name(1)) == (line, "Bo")


def test_another_version_is_noticed():
    world = lobby()
    host, guest = world.devices
    guest.shout('{"v":3}')
    world.run(10)
    assert host.room.connection.other_version == 3


def test_only_a_player_can_make_a_game_ask_for_a_reload():
    world = under_way(lines=0)
    room, watcher = world.host.room, world.arrive()
    for device, is_heeded in ((watcher, False), (world.devices[1], True)):
        world.run(1)
        device.shout('{"v":3}', [world.relay])
        device.shout(device.forged({"kind": "swap"}))
        world.run(1)
        assert (room.connection.other_version == 3, room.replica.has_newer_entries) == (is_heeded, is_heeded)
