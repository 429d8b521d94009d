"""Which unproven lines are trusted. What MCTS expects is given, so that none of this depends on the network."""

import pytest

from game.bots.budget import Budget
from game.bots.options import Solver
from game.coach.puzzles import position_from
from game.coach.second_look import bears_out, second_look
from game.coach.study import Study

# Each has a move to zero and a line that is none. Only the second can be drawn.
ODD, EVEN = ("3x3:9e3a96:0-0", "b3-b4", "c1-d1"), ("4x4:7c1abe92e0:0-0", "b3-b4", "e2-e3")


def study_of(code):
    return Study(position_from(code), Solver(), Budget(60, 10**6))


@pytest.mark.parametrize(
    ("case", "to_zero", "other", "is_zero_chosen", "result"),
    [
        (ODD, 0.75, 0.3, True, 1),
        (ODD, 0.7, 0.8, True, 1),
        (ODD, 0.3, 0.9, False, None),
        (ODD, 0.45, 0.3, True, None),
        (EVEN, 0.9, 0.5, True, 1),
        (EVEN, 0.75, 0.5, True, None),  # an even chance of a win and a draw
        (EVEN, 0.65, 0.5, True, None),
        (EVEN, 0.5, 0.2, True, 0.5),
    ],
)
def test_nimstring_vouches_for_a_likely_line_or_casts_doubt(case, to_zero, other, is_zero_chosen, result):
    study = study_of(case[0])
    zero, rival = (study.option(study.board.line(name)) for name in case[1:])
    expected = dict(sorted({zero: to_zero, rival: other}.items(), key=lambda each: -each[1]))
    study.expected = lambda *_: expected
    options, trusted = second_look(study, [rival, zero])
    assert (options[0] is zero, trusted) == (is_zero_chosen, result)


def test_a_reason_must_end_as_well_as_the_search_expects():
    study = study_of(ODD[0])
    for name, is_won in zip(ODD[1:], (True, False), strict=True):
        lines = study.variation(study.board.line(name), 1, is_provable=True).lines
        reason = {"line": name, "variation": [study.board.line_names[line] for line in lines[1:]]}
        assert bears_out(study, reason, 1) == is_won
