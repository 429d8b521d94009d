"""Each kind's merge is commutative, associative and idempotent, and its reader takes what its writer makes."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game import Game
from game.play.rating import Result
from game.play.table import Table
from game.rules.record import Record
from game.storage.backup import KINDS
from game.storage.bots import BOT
from game.storage.documents import Documents
from game.storage.progress import ATTEMPTS, MOST_ATTEMPTS, PROGRESS, STAGES
from game.storage.results import RESULTS
from game.storage.revisions import GAME, Save
from game.storage.room_summaries import SUMMARY, RoomSummary
from game.storage.rooms import MUTING, PAGE, SEAT, Page
from game.storage.store import MemoryStore
from game.storage.streak import STREAK
from game.storage.tournaments import TICKET, TOURNAMENT
from tests.storage.walk import LENGTH, Walk

few, bit = st.integers(1, 3), st.integers(0, 1)  # so that ties are common
numbers = st.frozensets(st.integers(1, 9))
lines = st.lists(st.sampled_from(["a1-b1", "b1-c1", "a1-a2"]), unique=True)
revisions = st.dictionaries(st.sampled_from("abc"), few).map(lambda runs: tuple(runs.items()))
tables = lines.map(lambda moves: Table.new("local", Record.of_people(Game("2x2", 2, moves))))
result = st.builds(Result, few, few, st.integers(0, 2), bit, few, st.just(0)) | st.builds(
    Result, few, few, st.just(0), st.just(1), few, st.just(1)
)
results = st.dictionaries(st.sampled_from(["g", "g-copy", "h"]), result)
attempts = st.builds(
    lambda first, count, clean: [(first + n, 7, clean) for n in range(count)],
    few,
    st.sampled_from([0, 2, MOST_ATTEMPTS]),
    st.booleans(),
)
seat = {
    "secret": st.just("s"),
    "status": st.fixed_dictionaries({"session": bit, "name": st.sampled_from("xy")}),
}
VALUES = {
    GAME: st.builds(Save, st.just(""), tables, bit, revisions),
    RESULTS: results.map(lambda games: RESULTS.merge(games, {})),
    PROGRESS: st.fixed_dictionaries({"lesson": numbers, "puzzle": numbers}),
    STAGES: st.fixed_dictionaries({"solved": numbers}),
    STREAK: st.fixed_dictionaries({"days": numbers}),
    ATTEMPTS: attempts,
    SEAT: st.fixed_dictionaries(seat | {"time": bit, "revision": bit, "shared": st.booleans()}),
    PAGE: st.builds(Page, st.lists(st.sampled_from([["a", "s"], ["b", "s"]]), max_size=2), bit),
    SUMMARY: st.tuples(
        bit,
        st.builds(RoomSummary, st.just(""), bit, names=st.just(("a", "b")), seat=bit, my_turn=st.booleans()),
    ),
    MUTING: few,
    TOURNAMENT: st.fixed_dictionaries(
        {"secret": st.just("s"), "session": bit, "time": bit, "revisions": revisions.map(dict)}
    ),
    BOT: st.fixed_dictionaries(
        {
            "name": st.just("a.py"),
            "code": st.sampled_from("xy"),
            "time": bit,
            "revisions": revisions.map(dict),
        }
    ),
    TICKET: st.fixed_dictionaries(
        {"secret": st.just("s"), "name": st.sampled_from("xy"), "session": bit, "kept": bit}
    ),
}


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: f"{kind.name}{kind.id_parts}")
@settings(max_examples=60)
@given(st.data())
def test_the_laws(kind, data):
    a, b, c = (data.draw(VALUES[kind]) for _ in range(3))
    merge = kind.merge
    assert merge(a, b) == merge(b, a) and kind.is_fork(a, b) == kind.is_fork(b, a)
    assert merge(merge(a, b), c) == merge(a, merge(b, c))
    assert merge(a, a) == a and not kind.is_fork(a, a)
    assert kind.read(json.loads(kind.text(merge(a, b)))) == merge(a, b)


@given(VALUES[GAME], VALUES[GAME])
def test_two_copies_of_a_game_leave_the_same_games_in_either_order_and_however_often(a, b):
    def after(*saves):
        documents = Documents(MemoryStore(), pytest.fail)
        for save in saves:
            documents.put(GAME, save, "g")
        return sorted(documents.store.items.values())

    assert after(a, b) == after(b, a) == after(a, b, a, b)


def test_what_the_reader_would_refuse_is_never_written():
    documents = Documents(MemoryStore(), pytest.fail)
    documents.put(MUTING, 1)
    documents.put(MUTING, 2**60)
    assert (documents.is_saved(MUTING), Documents(documents.store, pytest.fail).get(MUTING)) == (False, 1)


@pytest.mark.parametrize("seed", [0, 87, 121])
def test_a_walk_over_the_screens_loses_and_doubles_nothing(seed):
    walk = Walk(seed).run(LENGTH)
    assert walk.words and walk.forks and all(device.results and device.seats for device in walk.devices)
