"""Who won, and why, at any table."""

import pytest

from game import Game, Outcome, Record, read_record, write_record
from game.formats.links import position_fields, record_of
from game.rules.outcome import Forfeit, outcome_of
from game.view.words import result
from tests.app.fakes import Tab


def test_a_game_has_an_outcome_once_its_last_line_is_drawn():
    empty = Game("2x2")
    assert Game("2x2", moves=empty.legal_moves[:-1]).outcome is None
    game = Game("2x2", moves=empty.legal_moves)
    assert game.outcome == Outcome(game.winners, "boxes") and max(game.scores) == game.scores[game.winners[0]]


@pytest.mark.parametrize(
    ("scores", "is_full", "forfeits", "outcome"),
    [
        ((2, 2), True, [], ((0, 1), "boxes")),
        ((3, 0), False, [Forfeit(0)], ((1,), "resignation")),
        ((0, 3), False, [Forfeit(0, "time")], ((1,), "time")),
        ((5, 3, 1), False, [Forfeit(0)], None),
        ((5, 3, 1), True, [Forfeit(0)], ((1,), "resignation")),
        ((5, 3, 1), True, [Forfeit(2)], ((0,), "boxes")),
        ((4, 4, 1), True, [Forfeit(0)], ((1,), "resignation")),
        ((5, 3, 1), True, [Forfeit(0), Forfeit(1), Forfeit(2)], ((2,), "resignation")),
    ],
)
def test_whoever_forfeits_cannot_win(scores, is_full, forfeits, outcome):
    assert outcome_of(scores, is_full, forfeits) == outcome


def test_resignations_at_a_larger_table_survive_a_record_a_link_and_a_save():
    record = Record.of_people(Game("2x2", 4)).forfeit(2).forfeit(0)
    assert read_record(write_record(record)).forfeits == record.forfeits == (Forfeit(2), Forfeit(0))
    assert record_of(position_fields(record)) == record


def test_a_player_who_resigns_at_a_table_of_three_never_wins_and_sits_down_for_the_rematch():
    for first in "123":
        tab = Tab(f"?mode=single&players=3&size=3x3&bot=1&first={first}").settle()
        record = tab.act("resign").press("Resign").settle().reload().record
        assert record.is_over and 0 not in record.winners and not result(record).startswith("Blue")
        assert tab.act("rematch").settle().game.my_turn and tab.record.people == [0]
