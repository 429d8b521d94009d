"""The organiser's and the players' ends, on the in-memory network."""

from itertools import pairwise

import pytest

from game.online.tournament.mailbox import BULLETINS
from game.online.wire import LONGEST_MESSAGE
from game.tournament.plain import to_plain
from tests.tournament.classroom import NONE_UNLIMITED, Classroom, class_arrives
from tests.tournament.soak import Cheat, Soak

both_paths = pytest.mark.parametrize("is_direct", [True, False], ids=["direct", "by relay"])


def timed_game(is_direct, **settings):
    """Two pupils whose clocks have started, the mover first."""
    room = Classroom(**{"size": "3x3", "minutes": 10} | settings).fill(2, is_direct).begin()
    while not room.tournament.record(0).is_timed:
        room.move()
        room.run(1)
    room.run(2)
    return room, *sorted(room.pupils, key=lambda pupil: not pupil.end.my_turn)


@pytest.mark.parametrize("seed", range(8))
def test_with_every_fault_and_a_cheat_the_standings_are_those_of_the_games(seed):
    assert Soak(seed).run().games


def test_a_class_behind_one_address_is_in_within_a_minute_and_then_needs_no_relay():
    room, seconds = class_arrives(0, NONE_UNLIMITED)
    assert seconds < 60 and max(map(room.events_from, room.pupils)) <= 3
    assert max(len(relay.received["teacher"]) for relay in room.relays.values()) < 32 / 4
    room.begin().run(5)
    sent = sum(map(room.events_from, room.devices))
    room.until(lambda: len(room.tournament.games()) >= 16, meanwhile=room.move, step=0.3)
    assert sum(map(room.events_from, room.devices)) == sent


def test_a_pupils_address_is_for_the_organiser_alone():
    room = Classroom().fill(3)
    described = [text for text in room.plaintexts if '"description"' in text]
    assert len(described) == 3 and all(f">{room.teacher.cipher.author}>" in text for text in described)
    assert all("teacher" in (link.tab.key, link.other.tab.key) for link in room.links)


@both_paths
def test_an_arena_keeps_everyone_playing_and_each_keeps_their_games(is_direct):
    room = Classroom(relays=2).fill(5, is_direct).begin()
    late = room.enter(is_direct)
    room.play_out()
    assert late.games and len(room.tournament.games()) >= 6
    for line in room.tournament.standings():
        pupil = room.pupils[line.player]
        assert len(pupil.games) == line.wins + line.draws + line.losses
        assert (pupil.end.view.rank, pupil.end.view.half_points) == (line.rank, 2 * line.points)
        opponents = [{seat.name for seat in game.seats} for game in pupil.games.values()]
        assert all(one != other for one, other in pairwise(opponents))


def test_rounds_follow_each_other_and_the_odd_player_is_told_of_a_bye():
    room = Classroom(system="rounds").fill(3).begin()
    assert [pupil.end.view.has_bye for pupil in room.pupils] == [True, False, False]
    room.play_out()
    assert [(line.byes, line.wins + line.draws + line.losses) for line in room.tournament.standings()] == [
        (1, 2)
    ] * 3


@both_paths
@pytest.mark.parametrize("fault", ["closed tab", "closed lid", "frozen tab", "no network", "pause"])
def test_while_the_organiser_is_away_no_clock_runs(is_direct, fault):
    room, mover, _ = timed_game(is_direct, clock="0.5+0")
    teacher, left, moves = room.teacher, room.tournament.seconds_left, mover.end.record.game.moves
    {
        "closed tab": lambda: (
            teacher.close_the_tab(),
            room.after(300, teacher.open),
        ),
        "closed lid": lambda: teacher.tab.suspend(300),
        "frozen tab": lambda: setattr(teacher.tab, "asleep_until", room.time + 300),
        "no network": lambda: (
            room.isolate(teacher),
            room.after(300, setattr, teacher, "out_of_reach", set()),
        ),
        "pause": lambda: (teacher.do("pause"), room.after(300, teacher.do, "resume")),
    }[fault]()
    room.run(15)
    assert not mover.end.my_turn and mover.end.is_out_of_touch == (fault != "pause")
    assert teacher.end.is_cut_off or fault != "no network"
    shown = mover.end.clocks()
    room.run(280)
    assert mover.end.clocks() == shown
    room.until(lambda: mover.end.my_turn, 30)
    assert mover.end.record.game.moves == moves and min(mover.end.clocks()) > 22
    assert room.tournament.seconds_left > left - 8


@pytest.mark.parametrize("fault", ["closed tab", "closed lid"])
def test_after_a_break_of_ten_minutes_the_direct_links_are_back_at_once(fault):
    room, *_ = timed_game(True)
    room.run(15)
    if fault == "closed tab":
        room.teacher.close_the_tab()
        room.after(600, room.teacher.open)
    else:
        room.teacher.tab.suspend(600)
    room.run(600)
    assert room.until(lambda: all(each.end.uplink.is_open for each in room.pupils), 400) < 15


@both_paths
def test_lines_that_a_crash_took_from_the_organiser_are_sent_again(is_direct):
    room, mover, other = timed_game(is_direct)
    stored = dict(room.teacher.store.items)
    room.until(lambda: len(room.tournament.record(0).game.moves) > 5, meanwhile=room.move)
    room.run(2)
    moves, room.teacher.store.items = mover.end.record.game.moves, stored
    room.teacher.reload()
    assert len(room.tournament.record(0).game.moves) < 4
    room.until(lambda: room.tournament.record(0).game.moves == other.end.record.game.moves == moves, 15)


@both_paths
def test_the_organiser_calls_the_flag_even_of_one_who_has_gone(is_direct):
    room, mover, other = timed_game(is_direct, clock="0.25+0")
    mover.close()
    assert 12 < room.until(lambda: other.games) < 22
    assert other.games[1].outcome == ((other.end.seat,), "time")


def test_a_claim_of_no_time_is_believed_only_as_far_as_lag_could_explain():
    room, mover, _ = timed_game(True, clock="1+0")
    room.run(18)
    line = mover.end.record.game.legal_moves[0]
    mover.end.uplink.send(
        {"serial": 2**40, "number": 1, "at": len(mover.end.record.game.moves), "lines": [[line, 0]]}
    )
    room.run(1)
    assert 17_000 < room.tournament.record(0).times[-1] < 21_000


def test_a_slow_relay_costs_an_honest_player_nothing():
    room, mover, _ = timed_game(False, clock="3+2")
    room.ping = 0.4
    room.until(lambda: mover.games, 120, room.move)
    assert max(filter(None, mover.games[1].times[3:])) < 400


def test_one_who_misses_a_game_is_not_paired_again_until_they_ask():
    room = Classroom(minutes=10).fill(2).begin()
    absent = next(pupil for pupil in room.pupils if pupil.end.my_turn)
    room.run(90)
    assert absent.end.view.is_idle and len(room.tournament.pairings) == 1
    absent.end.come_back()
    room.until(lambda: absent.end.is_playing, 2)


@both_paths
def test_one_who_has_left_is_not_paired(is_direct):
    room = Classroom().fill(3, is_direct)
    room.pupils.pop(0).end.leave()
    room.run(2)
    assert set(room.begin().tournament.pairings[0][:2]) == {1, 2}


def test_one_who_was_away_gets_the_games_that_they_lost_meanwhile():
    room = Classroom(system="rounds", clock="0.25+0").fill(4).begin()
    away = room.pupils[0]
    away.close()
    room.until(lambda: room.tournament.phase == "over", 400, room.move, 0.5)
    away.open()
    room.until(lambda: len(away.games) == 3, 10)


def test_a_full_tournament_of_the_longest_names_fits_its_messages_and_refuses_one_more():
    room = Classroom(has_direct_links=False, size="9x9")
    for number in range(66):
        room.enter().end.join("🦊" * 38 + str(number))
    room.run(30)
    assert len(room.tournament.players) == sum(bool(pupil.end.view) for pupil in room.pupils) == 64
    assert all(pupil.end.notice.is_full for pupil in room.pupils)
    room.teacher.do("start")
    room.until(lambda: sum(pupil.end.is_playing for pupil in room.pupils) == 64, 15)
    assert max(map(len, room.plaintexts)) <= LONGEST_MESSAGE


def test_a_lock_keeps_newcomers_out_but_lets_players_back():
    room = Classroom().fill(1)
    room.teacher.do("toggle_lock")
    member, newcomer = room.pupils[0], room.enter()
    member.reload()
    room.run(200)
    assert member.end.view and newcomer.end.notice.is_locked and not newcomer.end.view
    room.teacher.do("toggle_lock")
    room.until(lambda: newcomer.end.view, 5)


def test_a_removed_player_loses_the_game_and_stays_out():
    room, mover, other = timed_game(True)
    room.teacher.remove(room.pupils.index(mover))
    mover.reload()
    room.run(10)
    assert mover.end.view.is_removed and other.games[1].winners == (other.end.seat,)
    assert [line.points for line in room.tournament.standings()] == [1]


def test_a_pupil_cannot_pose_as_the_organiser_to_a_newcomer():
    room = Classroom()
    cheat = room.enter(kind=Cheat)
    room.until(lambda: cheat.end.view)
    room.teacher.close()
    room.relay.forget()
    newcomer = room.enter()
    cheat.shout({"serial": 2**52, "notice": to_plain(cheat.end.notice), "views": {}}, BULLETINS)
    room.run(10)
    assert newcomer.end.notice is None and not room.events_from(newcomer)


@both_paths
def test_the_organiser_is_told_of_throttling_only_if_somebody_depends_on_relays(is_direct):
    room, mover, _ = timed_game(is_direct, clock="0.5+0")
    room.relay.refusal = "rate-limited: slow down"
    room.teacher.do("toggle_lock")
    room.run(20)
    assert room.teacher.end.is_throttled != is_direct
    if not is_direct:
        room.run(100)
        room.relay.refusal = ""
        room.until(lambda: mover.end.my_turn and not room.teacher.end.is_throttled, 120)
        assert not room.tournament.games()
