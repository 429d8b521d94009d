import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.formats.links import record_of
from game.play.table import Table
from game.rules.outcome import Tally
from game.rules.record import Seat
from game.storage.revisions import GAME
from game.storage.saves import Save, Saves
from game.storage.store import MemoryStore
from tests.support import SAMPLES, json_values

SAMPLE = (SAMPLES / "saved-game-1.json").read_text(encoding="utf-8")


def saves_with(text):
    store, warnings = MemoryStore(), []
    store.set("game:g", text)
    return Saves(store, warnings.append), store, warnings


def save(id, time=0, moves="a1-b1"):
    return Save(id, Table.new("local", record_of({"moves": moves})), time)


def test_version_1_opens_whole():
    table = saves_with(SAMPLE)[0].load("g").table
    assert table.record.game.moves == ("a1-b1", "a1-a2", "b1-b2", "a2-b2")
    assert table.record.seats == (Seat("Zoë 🦊"), Seat(), Seat("", 10))
    assert (table.record.first, table.record.scores) == (1, (0, 1, 0))
    assert (table.mode, table.undone, table.earlier) == ("local", ("c3-d3",), Tally((2, 0, 1), 1))


def test_version_2_opens_whole_and_is_written_as_the_newest():
    saves, store, _ = saves_with((SAMPLES / "saved-game-2.json").read_text(encoding="utf-8"))
    game = saves.load("g").table.record.game
    assert (len(game.start.lines), game.moves, game.scores, game.turn) == (4, ("c3-d3",), (1, 0), 0)
    saves.revise(saves.load("g"), saves.load("g").table.undo(), 0)
    saves.save(save("plain"))
    assert [json.loads(text)["version"] for text in store.items.values()] == [3, 3]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SAMPLE[:80], "not JSON"),
        (SAMPLE.replace('"version": 1', '"version": 0'), "version"),
        (SAMPLE.replace("3x3", "30x3"), "size"),
        (SAMPLE.replace("hard", "cruel"), "level"),
        (SAMPLE.replace("c3-d3", "a1-b1"), "already drawn"),
    ],
    ids=range(5),
)
def test_an_unreadable_save_is_set_aside(text, cause):
    saves, store, warnings = saves_with(text)
    assert saves.load("g") is None
    assert cause in warnings[0]
    assert store.items == {"set-aside:1:game:g": text}
    store.set("game:g", "again")
    saves.load("g")
    assert sorted(store.items.values()) == sorted([text, "again"])


def test_an_unreadable_save_stays_put_when_there_is_no_room_to_move_it():
    saves, store, _ = saves_with("broken")
    store.set = lambda key, text: key == "game:g" and not store.items.update({key: text})
    assert saves.load("g") is None
    assert not saves.is_stored(saves.save(save("g")).id)
    assert store.items == {"game:g": "broken"}


@given(st.sampled_from(sorted(json.loads(SAMPLE))), json_values)
def test_no_damage_crashes_the_reader(key, value):
    saves, _, warnings = saves_with(json.dumps(json.loads(SAMPLE) | {key: value}))
    assert (saves.load("g") is None) == bool(warnings)


def test_a_link_leaves_a_game_under_way_at_home():
    saves = Saves(MemoryStore(), pytest.fail)
    for id in ("first", "second"):
        saves.save(save(id))
        saves.note_link(f"mode={id}", id)
        saves.offer_current(id)
    assert (saves.current_game().id, saves.from_link("mode=second").id) == ("first", "second")


def test_no_game_is_ever_dropped():
    saves = Saves(MemoryStore(), pytest.fail)
    ids = [saves.add("local", record_of({"moves": "a1-b1"}), time).id for time in range(60)]
    assert [each.id for each in saves.entries()] == ids[::-1]


def test_a_newer_save_is_left_alone_and_opens_when_its_version_is_back(monkeypatch):
    newer = SAMPLE.replace('"version": 1', '"version": 9')
    saves, store, warnings = saves_with(newer)
    assert saves.load("g") is saves.load("g") is None
    assert ["newer version" in each for each in warnings] == [True]
    assert not saves.is_stored(saves.save(save("g")).id)
    assert store.items == {"game:g": newer}
    later = Saves(store, pytest.fail)
    monkeypatch.setattr(GAME, "version", 9)
    assert len(later.load("g").table.record.game.moves) == 4


def test_a_save_that_an_older_page_set_aside_comes_back_unless_it_is_damaged():
    store, second = MemoryStore(), (SAMPLES / "saved-game-2.json").read_text(encoding="utf-8")
    damaged = {"set-aside:1:game:bad": second.replace("c3-d3", "a1-b1"), "set-aside:1:game:cut": SAMPLE[:80]}
    store.items = damaged | {"set-aside:1:game:g": second}
    assert Saves(store, pytest.fail).documents.ids(GAME) == ["g"]
    assert Saves(store, pytest.fail).load("g") == saves_with(second)[0].load("g")
    assert store.items == damaged | {"game:g": store.get("game:g")}


def test_the_index_spares_reading_every_save():
    saves, store, _ = saves_with(SAMPLE)
    assert saves.unfinished() == ["g"]
    saves.save(save("new", 2**50))
    read, get = [], store.get
    store.get = lambda key: read.append(key) or get(key)
    assert (saves.unfinished(), read) == (["new", "g"], ["index"])


def test_a_link_leaves_a_series_at_home_between_games():
    saves, series = Saves(MemoryStore(), pytest.fail), save("series", moves="")
    saves.save(series._replace(table=series.table._replace(earlier=Tally((3, 2)))))
    saves.make_current("series")
    saves.offer_current("other")
    assert saves.current_game().id == "series"
