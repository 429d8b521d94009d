import json

import pytest

from game.formats.links import position_fields, record_of
from game.formats.records import read_record, write_record
from game.rules.clock import TimeControl
from game.rules.errors import IllegalMoveError, InvalidSettingError
from game.rules.game import Game
from game.rules.record import Record, Seat


@pytest.mark.parametrize(
    ("text", "control"),
    [("3+2", (180, 2)), ("3 2", (180, 2)), ("0.25+0", (15, 0)), (".33+1", (20, 1)), ("5", (300, 0))],
)
def test_a_control_is_read_and_written(text, control):
    assert TimeControl.read(text) == TimeControl.read(str(TimeControl(*control))) == control


@pytest.mark.parametrize(
    "text", ["", "0.2+1", "181+0", "3+181", "3+-1", "3+1.5", "nan+1", "1e1+0", "3+2+1", "3+", None]
)
def test_a_bad_control_names_the_form(text):
    with pytest.raises(InvalidSettingError, match=r"as in 3\+2"):
        TimeControl.read(text)


def played(bot=None):
    record = Record(Game("3x3"), (Seat(), Seat(bot=bot)), control=TimeControl(60, 2))
    for move in ("a1-b1", "a2-b2", "a1-a2", "b1-b2", "c3-d3"):
        record = record.play(move, 5_000)
    return record


def test_every_line_after_the_first_turns_costs_its_time_and_earns_the_increment():
    record = played()
    assert [*map(record.time_left, (0, 1))] == [57_000, 54_000]
    assert [*map(record.rewound(3).time_left, (0, 1))] == [57_000, 60_000]
    assert (record.rematch().control, record.rematch().times) == (record.control, ())
    assert played(bot=3).time_left(1) == 60_000


def test_a_line_needs_time_and_a_flag_ends_a_game_of_two():
    with pytest.raises(IllegalMoveError, match="Blue has run out"):
        played().play("c4-d4", 57_000)
    record = played().forfeit(0, "time")
    assert (record.outcome, record.time_left(0)) == (((1,), "time"), 0)
    assert Record.from_data(json.loads(json.dumps(record.to_data()))) == record


def test_a_written_record_keeps_the_clock_the_times_and_the_reason():
    record = played().forfeit(0, "time")
    text = write_record(record)
    assert '[OutOfTime "1"]\n[GameClock "1+2"]\n[LineTimes "- - 5.000 5.000 5.000"]' in text
    assert read_record(text) == record
    assert record_of(position_fields(record)).outcome == ((1,), "time")
    with pytest.raises(ValueError, match="LineTimes needs"):
        read_record(text.replace("- - ", "- - - "))


@pytest.mark.parametrize("times", [[-1], [1.5], "1", [0] * 6])
def test_bad_times_are_refused(times):
    with pytest.raises(InvalidSettingError, match="times"):
        Record.from_data(played().to_data() | {"times": times})
