"""Clocks between peers, and what else a table carries: takebacks, starts and looks."""

import pytest

from game.rules.outcome import Outcome
from game.rules.starts import Start
from tests.online import timing
from tests.online.world import DAY, World, lobby, under_way


def test_lag_flags_no_honest_player():
    assert [*filter(timing.honest_players_with_lag, range(0, 72, 7))] == []


@pytest.mark.parametrize("seed", range(4))
def test_a_cheat_gains_the_allowance_at_most(seed):
    gain, allowance = timing.gain_of_a_cheat(seed)
    assert 0 < gain <= allowance


def test_an_early_claim_is_disputed_and_no_loss():
    assert [*filter(timing.early_claim_wins, range(6))] == []


def test_nobody_loses_a_blitz_game_to_nostreams_limits():
    assert [*map(timing.blitz_through_nostream, range(3))] == [(False, 0)] * 3


def timed(people=2, **options):
    """The host is to move, with the clocks just started."""
    return under_way(people, lines=people, clock="0.5+2", **options)


def test_the_clocks_start_once_everyone_has_had_a_turn():
    world = under_way(lines=1, clock="0.5+2")
    host, guest = (device.player for device in world.devices)
    world.run(100)
    assert (host.timed_seat, host.time_left(1), guest.my_turn) == (None, 30, True)
    world.move()
    world.run(10)
    world.host.move()
    world.run(1)
    assert [player.time_left(0) for player in (host, guest)] == [pytest.approx(22, abs=0.1)] * 2
    assert guest.record.times == (None, None, pytest.approx(10_000, abs=100))


def test_a_page_concedes_its_own_flag_and_a_rematch_has_full_clocks():
    world = timed()
    host, guest = (device.player for device in world.devices)
    assert world.until(lambda: guest.record.is_over, step=0.05) == pytest.approx(29.8, abs=0.2)
    assert host.record.outcome == guest.record.outcome == Outcome((1,), "time")
    host.rematch()
    guest.rematch()
    world.until(lambda: guest.state.number == 2)
    assert (host.time_left(0), guest.time_left(0), host.tally.wins) == (30, 30, (0, 1))


@pytest.mark.parametrize("has_direct_links", [False, True])
@pytest.mark.parametrize("mover", [0, 1])
def test_a_player_who_leaves_loses_on_time_on_both_pages(has_direct_links, mover):
    world = timed(has_direct_links=has_direct_links)
    stayer, leaver = world.devices[::-1] if mover == 0 else world.devices
    leaver.close()
    world.run(1)
    stayer.reload()
    assert 29 < world.until(lambda: stayer.player.record.is_over, meanwhile=stayer.move) < 40
    world.run(DAY // 100)
    leaver.open()
    world.until(world.agree)
    assert (
        leaver.player.record.outcome == Outcome((stayer.room.seat,), "time") and not leaver.player.disputers
    )


@pytest.mark.parametrize(("people", "seats"), [(2, 3), (3, 3), (4, 4)])
def test_at_a_larger_table_a_flag_counts_as_resigning(people, seats):
    world = lobby(people, seats, "3x3", clock="0.25+0").start()
    world.until(
        lambda: world.host.player.timed_seat == 0, meanwhile=lambda: any(d.move() for d in world.devices)
    )
    world.host.close()
    world.finish(world.devices[1:])
    record = world.devices[1].player.record
    assert (record.forfeits, record.game.is_over) == (((0, "time"),), True)


FAULTS = {
    "reload": lambda device: (device.close(), device.world.after(10, device.open)),
    "reload with the clock set back": lambda device: (
        device.close(),
        setattr(device, "skew", -3600),
        device.world.after(10, device.open),
    ),
    "frozen tab": lambda device: setattr(device.tab, "asleep_until", device.world.time + 10),
    "sleep": lambda device: device.tab.suspend(10),
    "clock set back": lambda device: setattr(device, "skew", -3600),
    "clock set on": lambda device: setattr(device, "skew", 3600),
}


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("is_own_turn", [True, False])
def test_no_fault_gains_or_costs_time(fault, is_own_turn):
    world = timed()
    host, guest = world.devices
    world.run(2)
    FAULTS[fault](host if is_own_turn else guest)
    world.run(3)
    if not is_own_turn:
        host.move()
    world.run(17)
    expected = [7.8, 30] if is_own_turn else [26.8, 13]
    error = 0.55 if fault == "reload with the clock set back" else 0.3  # the site tells whole seconds
    for device in world.devices:
        assert [*map(device.player.time_left, (0, 1))] == pytest.approx(expected, abs=error)


@pytest.mark.parametrize("fault", ["down", "drops the move", "very slow"])
def test_a_bad_relay_costs_nobody_the_game(fault):
    world = timed(has_direct_links=False)
    if fault == "very slow":
        for device in world.devices:
            device.delay = lambda: 4
        world.finish(seconds=900)
    else:
        world.run(25)
        world.relay.go_down() if fault == "down" else setattr(world.relay, "drop", 1)
        world.host.move()
        world.run(60 if fault == "down" else 1)
        world.relay.is_up, world.relay.drop = True, 0
        world.finish()
    assert world.host.player.record.outcome.reason == "boxes"


@pytest.mark.parametrize("has_direct_links", [False, True])
@pytest.mark.parametrize("is_ours", [False, True])
def test_a_move_that_could_not_be_sent_does_not_run_the_others_clock(has_direct_links, is_ours):
    world = under_way(lines=3, clock="1+0", has_direct_links=has_direct_links)
    host, guest = world.devices
    world.run(40)
    guest.move()
    world.run(0.5)
    for device in [host] if is_ours else world.devices:
        world.isolate(device)
    host.move()
    world.run(35)
    world.heal()
    world.until(world.agree)
    world.run(15)
    assert host.player.time_left(1) == pytest.approx(guest.player.time_left(1), abs=1.5)
    assert guest.move()
    world.run(1)
    assert (host.player.record.forfeits, len(host.moves)) == ((), 6)


def test_on_the_clock_a_move_that_a_relay_dropped_is_soon_sent_again():
    world = timed(has_direct_links=False)
    world.relay.drop = 1
    world.host.move()
    world.run(1)
    world.relay.drop = 0
    assert not world.agree() and world.until(world.agree) < 3.5


@pytest.mark.parametrize("people", [2, 3])
def test_a_takeback_needs_everyone_and_cannot_be_replayed(people):
    world = timed(people)
    host, *others = world.devices
    world.run(5)
    host.move()
    world.run(0.1)
    host.player.takebacks.ask()
    for device in others:
        world.run(1)
        assert (len(host.moves), device.player.takebacks.asker) == (people + 1, 0)
        device.player.takebacks.answer(True)
    world.run(0.5)
    entry = host.room.history.last
    assert (len(host.moves), host.player.my_turn, round(host.player.time_left(0))) == (people, True, 30)
    host.move()
    world.run(1)
    others[0].shout(others[0].forged({name: entry.body[name] for name in ("kind", "seat", "requests")}))
    world.run(1)
    assert (len(host.moves), host.player.takebacks.own) == (people + 1, "")


@pytest.mark.parametrize("how", ["says no", "plays on"])
def test_a_takeback_can_be_declined(how):
    world = under_way()
    host, guest = world.devices
    host.player.takebacks.ask()
    world.run(1)
    assert host.player.takebacks.own == "asked"
    guest.move() if how == "plays on" else guest.player.takebacks.answer(False)
    world.run(1)
    assert (host.player.takebacks.own, guest.player.takebacks.asker) == ("declined", None)
    assert not host.player.takebacks.may_ask
    guest.player.takebacks.ask()
    world.run(1)
    assert (host.player.takebacks.asker, guest.player.takebacks.asker) == (1, None)


def test_strangers_have_no_takeback():
    world = under_way()
    world.devices[1].room.request(relay_only=True)
    world.run(1)
    assert [device.player.takebacks.may_ask for device in world.devices] == [False, False]


def test_the_start_and_the_looks_reach_everyone_and_outlast_a_resize_and_a_rematch():
    world = World()
    host, guest = world.found(size="3x3", start=Start("icelandic", 1, 2)).player, world.seat().player
    guest.room.request(animal=3, colour=1)
    world.start()
    host.set_size("4x4")
    world.until(lambda: guest.state.size == "4x4")
    assert guest.record.game.start == Start("icelandic", 1, 2).position("4x4", 2, 0)
    world.finish()
    host.rematch()
    guest.rematch()
    world.until(lambda: host.state.number == 2)
    assert (host.record.scores, host.record.seats[1][2:]) == ((0, 2), (3, 1))


def test_a_new_room_takes_no_entry_of_the_first_editions_even_if_all_sign_it():
    world = under_way(3)
    _, one, other = world.devices
    [[text, signature]] = one.forged({"kind": "cover", "seat": 0})["entries"]
    [[_, second]] = other.forged({"kind": "cover", "seat": 0})["entries"]
    one.shout({"at": len(one.room.history), "entries": [[text, signature, second]]})
    world.run(1)
    assert not world.host.player.state.covered
