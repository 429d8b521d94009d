import pytest

from game import Game
from game.app.play.match import LocalMatch
from game.formats.links import position_fields, record_of
from game.play.bot_turns import BotTurns, pause_before
from game.play.table import Table
from game.rules.outcome import Forfeit, Tally
from game.storage.saves import Save, Saves
from game.storage.store import MemoryStore
from tests.support import FakeClock, FakeEngine


def sit(store=None, clock=None, **fields):
    clock, saves = clock or FakeClock(), Saves(store or MemoryStore(), pytest.fail)
    save = saves.load("g") or Save("g", Table.new(fields.get("mode", "single"), record_of(fields)), 0)
    saves.save(save)
    match = LocalMatch(save, saves, BotTurns(FakeEngine(clock), clock, pytest.fail), clock, lambda: None)
    match.resume()
    return match, clock


def finish(match, clock):
    clock.run()
    while not match.table.record.is_over:
        match.play(match.table.record.game.legal_moves[0])
        clock.run()


@pytest.mark.parametrize(("players", "size"), [("2", "4x4"), ("3", "5x5"), ("4", "6x6")])
def test_the_size_follows_the_table(players, size):
    assert record_of({"players": players}).game.size == size


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("mode", "solo", "mode"),
        ("players", "²", "players"),
        ("first", "3", "first seat"),
        ("level", "x", "level"),
        ("size", "custom", "size"),
        ("moves", "a1-b1,z1-z2", "Move 2"),
        ("moves", "," * 5000, "too long"),
    ],
    ids=range(7),
)
def test_a_wrong_field_names_its_cause(field, value, cause):
    with pytest.raises(ValueError, match=cause):
        record_of({field: value})


def test_undo_and_redo_step_over_the_bots():
    match, clock = sit(players="3")
    match.play("a1-b1")
    clock.run()
    played = match.table.record
    assert len(played.game.moves) == 3
    match.undo()
    assert match.table.record.game.moves == ()
    match.redo()
    assert (match.table.record, match.table.undone) == (played, ())


def test_a_bots_opening_cannot_be_undone_and_a_person_cannot_move_for_it():
    match, clock = sit(first="2")
    match.play("a1-b1")
    assert match.table.record.game.moves == ()
    clock.run()
    assert not match.table.can_undo


def test_a_reply_after_an_undo_is_dropped():
    match, clock = sit()
    match.play("a1-b1")
    match.undo()
    clock.run()
    assert match.table.record.game.moves == ()


def test_a_rematch_rotates_and_the_tally_counts_each_game_once():
    match, clock = sit(size="3x3")
    finish(match, clock)
    match.undo()
    assert match.table.tally == Tally((0, 0))
    finish(match, clock)
    match.rematch()
    assert match.table.record.first == 1
    finish(match, clock)
    assert sum(match.table.tally.wins) == 2


def test_a_long_chain_quickens():
    walls = [name for name in Game("9x2").legal_moves if name[0] != name[3]]
    record = record_of({"size": "9x2", "moves": ",".join([*walls, "a1-a2"])})
    pauses = [pause_before(record := record.play(f"{column}1-{column}2")) for column in "bcdefghij"]
    assert pauses == sorted(pauses, reverse=True)
    assert pauses[0] > 0.3
    assert sum(pauses) < 2


def test_a_move_on_a_stale_board_does_not_overwrite_the_other_tab():
    store = MemoryStore()
    (one, _), (other, _) = sit(store, mode="local"), sit(store, mode="local")
    one.play("a1-b1")
    other.play("c1-c2")
    assert other.table == one.table
    other.play("c1-c2")
    one.follow()
    assert one.table.record.game.moves == ("a1-b1", "c1-c2")


def test_a_move_shows_before_it_is_saved_and_yields_to_a_tab_that_saved_first():
    store, waiting = MemoryStore(), []
    (one, _), (other, _) = sit(store, mode="local"), sit(store, mode="local")
    one.soon = waiting.append
    one.play("a1-b1")
    assert one.table.record.game.moves == ("a1-b1",)
    assert not other.follow()
    other.play("c1-c2")
    waiting.pop()()
    assert one.table.record.game.moves == one.saves.load("g").table.record.game.moves == ("c1-c2",)


def test_a_save_that_fails_after_its_move_was_shown_is_shown_too():
    store, waiting, shown = MemoryStore(), [], []
    match, _ = sit(store, mode="local")
    match.soon, match.changed = waiting.append, lambda: shown.append(match.is_saved)
    store.set = lambda key, text: False
    match.play("a1-b1")
    assert match.is_saved
    waiting.pop()()
    assert shown == [False]


def test_a_link_carries_the_position_and_a_resignation():
    record = record_of({"mode": "local", "size": "3x2", "first": "2", "moves": "a1-b1"})._replace(
        forfeits=(Forfeit(0),)
    )
    assert record_of(position_fields(record)) == record
