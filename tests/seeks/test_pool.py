"""Finding one another, on the in-memory relays."""

import json
from hashlib import sha256

import pytest

from game.online.seeks.pool import BURST, EVENTS_A_SECOND, OLDEST, pool_code
from game.online.seeks.seeker import LIFETIME, MOST_SEEKS
from game.online.wire import write_message
from game.rules.clock import TimeControl
from tests.online.world import Device, Tab
from tests.seeks import soak
from tests.seeks.soak import Cipher, Person, new_world


def have_met(one, other):
    return one.match is not None and one.match == other.match


def false_seek(world, named=(), age=0, lifetime=LIFETIME, **message):
    """Well formed, from a new key that never speaks again."""
    cipher, time = Cipher(Tab(Device(world, f"false{next(world.order)}")), "pool"), int(world.time) - age
    tags = [["d", "pool:seek"], ["x", "pool"], ["expiration", str(time + lifetime)]]
    text = write_message({"partner": "", "key": "key", "secret": ""} | message)
    event = cipher.event(time, tags + [["named", each] for each in named], text)
    world.relay.events[cipher.author, "pool:seek", 0] = json.loads(event), event
    world.relay.forward(event, json.loads(event))


@pytest.mark.parametrize("seed", range(6))
def test_crowds_that_come_and_go_are_all_paired_once(seed):
    soak.run(seed)


def test_so_they_are_as_real_events_on_faulty_relays():
    soak.run(1, seekers=40, on_relays=True)


@pytest.mark.parametrize("seed", range(4))
def test_two_meet_within_a_second_however_long_the_first_has_waited(seed):
    world = new_world(seed)
    first = Person(world, skew=86_400)
    world.run(10 * LIFETIME)
    assert first.pool.seeker.waiting == 0 and len(world.relay.received[first.tab.key]) < 40
    second = Person(world)
    world.until(lambda: have_met(first, second), 1)
    world.run(5)
    assert not world.relay.sockets


def test_only_the_guest_can_read_the_secret():
    world = new_world()
    one, other = Person(world), Person(world)
    world.until(lambda: have_met(one, other))
    authors = sorted((each.pool.author for each in (one, other)), reverse=True)
    assert [json.loads(text)["secret"] for text in world.plaintexts if one.match.host in text] == [
        ">".join([*authors, one.match.host])
    ]


@pytest.mark.parametrize("seed", range(4))
def test_stale_seeks_cost_nothing_and_are_soon_not_counted(seed):
    world = new_world(seed)
    for _ in range(5):
        false_seek(world)
    false_seek(world, age=OLDEST + 1, lifetime=10**6)
    first = Person(world)
    world.run(1)
    assert first.pool.seeker.waiting == 5
    world.run(2)
    assert first.pool.seeker.waiting == 0
    second = Person(world)
    world.until(lambda: have_met(first, second), 1)


@pytest.mark.parametrize("seed", range(6))
def test_of_two_who_answer_one_seek_one_goes_on_searching(seed):
    world = new_world(seed)
    people = [Person(world)]
    world.run(2)
    people += [Person(world), Person(world)]
    world.run(2)
    [left] = [each for each in people if not each.match]
    fourth = Person(world)
    world.until(lambda: have_met(left, fourth), 1)


@pytest.mark.parametrize("seed", range(4))
def test_one_who_answers_and_vanishes_costs_a_few_seconds(seed):
    world = new_world(seed)
    first = Person(world)
    world.run(1)
    while not first.pool.seeker.me.partner:
        false_seek(world, named=[first.pool.author])
        world.run(0.1)
    second = Person(world)
    world.until(lambda: have_met(first, second), 5)


@pytest.mark.parametrize("seed", range(3))
def test_a_flood_is_mostly_left_unopened_and_hides_nobody_for_good(seed, monkeypatch):
    world, opened, plain = new_world(seed), [], Cipher.open
    monkeypatch.setattr(Cipher, "open", lambda *arguments: (opened.append(arguments[0]), plain(*arguments)))
    for _ in range(1_000):
        false_seek(world)
    one, other = Person(world), Person(world)
    took = world.until(lambda: have_met(one, other), 180, lambda: false_seek(world))  # ten a second
    assert opened.count(opened[0]) <= BURST + EVENTS_A_SECOND * took + 10
    assert len(one.pool.seeker._others) <= MOST_SEEKS
    assert len(world.relay.received[one.tab.key]) <= 12 + took / 5


def test_junk_is_dropped():
    world = new_world()
    first = Person(world)
    world.run(1)
    for junk in ({"key": "<b>hello</b>"}, {"key": 5}, {"partner": None}, {"v": 99}, {"key": "a" * 200}):
        false_seek(world, named=[first.pool.author], **{"partner": first.pool.author} | junk)
    world.relay.forward(json.dumps({"pubkey": sha256().hexdigest(), "tags": 3}))
    world.run(1)
    assert not first.match and first.pool.seeker.waiting == 0


def test_a_search_outlasts_its_relay():
    world = new_world()
    first = Person(world)
    world.run(2)
    world.relay.go_down()
    world.relay.forget()
    world.run(20)
    assert first.pool.seconds_without_relay > 15
    world.relay.is_up, second = True, Person(world)
    world.until(lambda: have_met(first, second), 40)


def test_each_board_and_clock_has_a_pool_of_its_own():
    terms = [("4x4", "3+2"), ("4x4", "3 2"), ("4x4", "3"), ("5x5", "3+2")]
    assert len({pool_code(size, TimeControl.read(clock)) for size, clock in terms}) == 3


@pytest.mark.parametrize("seed", range(4))
def test_a_seek_that_changes_before_the_relay_answers_is_dated_later(seed):
    world = new_world(seed)
    world.ping, person = 0.2, Person(world)
    world.until(lambda: person.pool._sealed, step=0.01)
    person.pool.post(person.pool.seeker.me._replace(key="another"))
    world.run(1)
    assert not world.relay.refused and len(world.relay.received[person.tab.key]) == 2
