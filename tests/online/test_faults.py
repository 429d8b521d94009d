"""Each fault of real life in a live room, alone and then all together."""

import json
from collections import Counter

import pytest

from game.storage.store import MemoryStore
from tests.online import soak
from tests.online.world import Device, World, lobby, under_way
from tests.support import SAMPLES


def test_seeded_rooms_with_every_fault_and_a_cheat_agree_or_all_stop():
    seen = sum(map(soak.play, range(405, 567)), Counter())
    kinds = "move join stand-in back resign rematch displaced stopped takeback timeout conceded"
    assert [kind for kind in kinds.split() if not seen[kind]] == []


@pytest.mark.parametrize("who", [[0], [2], [0, 1, 2]], ids=["host", "guest", "everyone"])
def test_a_reload_keeps_the_seat_and_the_board(who):
    world = under_way(3)
    before = world.host.moves
    for seat in who:
        world.devices[seat].reload()
    assert [device.room.seat for device in world.devices] == [0, 1, 2]
    assert all(device.moves == before for device in world.devices)
    world.finish()


def test_a_player_whose_store_fell_behind_catches_up_before_moving():
    world = under_way(2, lines=1)
    guest = world.devices[1]
    behind = dict(guest.store.items)
    guest.move()
    world.run(0.5)
    guest.close()
    guest.store.items = behind
    guest.open()
    assert not guest.player.my_turn
    world.finish()
    assert not guest.room.replica.split


def test_a_visitor_watches_live_or_later_and_changes_nothing():
    world = under_way(size="6x6")
    players, watcher = world.devices[:], world.arrive()
    world.until(lambda: [each.name for each in world.host.player.watchers] == ["key2"], 2)
    world.move()
    assert world.until(lambda: len(watcher.moves) == 4) < 1
    watcher.room.request(resign=1, rematch=1, cover=0, resize=1, size="2x2")
    world.finish()
    world.until(lambda: all(device.room.is_sent for device in players))
    for device in world.devices:
        device.close()
    late = world.arrive()
    world.until(world.agree, 2)
    assert (late.room.seat, len(late.moves), players[0].player.record.forfeits) == (None, 84, ())


def without(people, seat, lines=3):
    world = under_way(people, lines)
    absent = world.devices[seat]
    world.isolate(absent)
    world.run(6)
    return world, absent, [device for device in world.devices if device is not absent]


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("people", [3, 4])
def test_all_the_others_together_hand_a_seat_to_a_bot_until_its_owner_returns(people, seat):
    world, absent, others = without(people, seat)
    absent.close()
    assert all(device.player.missed == [seat] for device in others)
    for device in others[1:]:
        device.player.cover()
    world.run(3)
    assert not others[0].player.state.covered
    others[0].player.cover()
    world.until(lambda: len(others[0].moves) > 10, meanwhile=world.move)
    world.heal()
    absent.open()
    world.until(lambda: world.agree() and not absent.player.state.covered, meanwhile=lambda: None)
    drawn = [step for step in absent.player.record.game.plies[3:] if step.player == seat]
    assert absent.player.lines_by_stand_in == len(drawn) > 0
    world.finish()


def test_one_of_two_cannot_call_in_a_bot_but_may_finish_alone():
    _, _, [guest] = without(2, 0)
    assert (guest.player.missed, guest.player.coverable) == ([0], None)
    assert [seat.bot for seat in guest.player.against_bots().seats] == [4, None]


def test_a_move_that_reached_nobody_gives_way_to_the_bot():
    world, absent, others = without(3, 0, lines=0)
    absent.player.play("a1-b1")
    for device in others:
        device.player.cover()
    world.until(lambda: others[0].player.bots_turn)
    others[0].player.play_for_bot("a2-b2")
    world.heal()
    world.until(world.agree)
    assert (absent.moves, absent.room.replica.split) == (("a2-b2",), None)


def test_a_move_that_reached_anyone_before_they_agreed_is_kept():
    world, absent, (recorder, other) = without(3, 0, lines=0)
    recorder.player.cover()
    absent.player.play("a1-b1")
    world.run(0.1)
    other.room.replica.offer([absent.room.history.last.wire])
    world.run(0.1)
    other.player.cover()
    world.until(lambda: other.player.state.covered)
    assert recorder.moves == ("a1-b1",)


@pytest.mark.parametrize("people", [3, 4])
@pytest.mark.parametrize("victim", [0, -1])
def test_a_stand_in_that_is_held_back_and_used_later_stops_everyone_and_names_the_cheat(people, victim):
    world, _, (cheat, *others) = without(people, 0, lines=0)
    for device in others:
        device.player.cover()
    world.run(2)
    requests = [cheat.room.presence.statuses[device.key].wire for device in others]
    held_back = cheat.forged({"kind": "stand-in", "seat": 0, "requests": requests})
    world.heal()
    world.until(lambda: len(others[-1].moves) > 5, meanwhile=world.move)
    honest = [world.host, *others]
    cheat.close()
    honest[victim].room.replica.offer(held_back["entries"])
    world.until(lambda: all(device.room.replica.split for device in honest), 5)
    for device in honest:
        device.reload()
        assert device.room.replica.split.keys == (cheat.key,) and len(device.moves) > 5
    watcher = world.arrive()
    world.until(lambda: watcher.room.replica.split, 5)
    assert not any(device.move() for device in honest)


def test_whoever_agreed_to_a_bot_builds_nothing_until_the_recorder_has_decided():
    world, absent, (recorder, other) = without(3, 0, lines=0)
    other.player.cover()
    world.run(1)
    world.isolate(recorder)
    other.reload()
    absent.player.play("a1-b1")
    absent.out_of_reach = set()
    world.until(lambda: other.moves and other.player.is_here(0))
    assert not other.room.may_write
    world.heal()
    world.until(lambda: other.room.may_write)


@pytest.mark.parametrize("shares_a_store", [True, False])
def test_the_older_of_two_tabs_gives_way(shares_a_store):
    world = under_way(2)
    guest = world.devices[1]
    older = guest.room
    if not shares_a_store:
        items, guest.store = guest.store.items, MemoryStore()
        guest.store.items = dict(items)
    guest.open()
    world.finish()
    assert (older.superseded, guest.room.superseded, guest.room.seat) == (True, False, 1)


def test_a_full_store_is_reported_and_made_good_once_it_has_room():
    world = lobby(size="5x5").start()
    store = world.host.store
    store.set = lambda key, text: False
    world.until(lambda: len(world.host.moves) > 40, meanwhile=world.move)
    assert world.host.room.store.is_failing
    del store.set
    world.finish()
    assert not world.host.room.store.is_failing
    world.host.reload()
    assert len(world.host.moves) == 60


def opened(sample, key):
    world = World()
    device = Device(world, key)
    device.store.items = json.loads((SAMPLES / sample).read_text())
    world.code = min(key for key in device.store.items if key.startswith("room:")).removeprefix("room:")
    return world, device.open()


def test_version_1_of_a_stored_room_opens_whole_with_its_vote():
    _, device = opened("room-1.json", "key1")
    kinds = [entry.body["kind"] for entry in device.room.history.entries]
    assert (device.room.seat, device.player.state.number, len(device.moves), "cover" in kinds) == (
        1,
        2,
        5,
        True,
    )


def test_a_game_that_version_1_stopped_stays_stopped():
    world = under_way(lines=2)
    host, cheat = world.devices
    history = host.room.history
    [rival] = cheat.forged(
        {"kind": "move", "move": host.player.record.game.legal_moves[0]}, len(history) - 1
    )["entries"]
    proof = {"at": len(history) - 1, "entry": rival, "rival": history.last.wire}
    old = json.loads(min(json.loads((SAMPLES / "room-1.json").read_text()).items())[1])
    old |= {"proof": proof, "status": old["status"] | {"key": host.key}}
    host.close()
    host.store.set(f"room:{world.code}", json.dumps(old))
    for _ in range(2):
        host.reload()
        assert (host.room.replica.split.keys, len(host.moves)) == ((cheat.key,), 2)


def test_version_2_of_a_stored_room_opens_whole():
    _, device = opened("room-2.json", "key0")
    summary = device.room.store.summaries.load(device.room.store.code)
    assert (device.player.state.by_correspondence, len(device.moves), device.player.name(2)) == (
        True,
        3,
        "Bo",
    )
    assert (summary.names, summary.my_turn, device.room.is_shared) == (("key0", "", "Bo"), True, True)
