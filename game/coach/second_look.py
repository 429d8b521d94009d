"""Where the search has proven no result: which line to give, and whether it is sure enough to give a reason for.

The network errs mostly by miscounting, and Nimstring counts exactly. So a likely line that moves to zero is
trusted, and one that is known not to is doubted.
"""

from functools import cache, partial

from game.bots.budget import Budget
from game.bots.nimbers import Nimbers
from game.bots.nimstring import sum_of
from game.bots.options import Option, result_of
from game.coach.ending import can_be_declined, ending_of
from game.coach.findings import Reason
from game.coach.study import Study, results_of

# These are results that MCTS expects, from 0 for a loss to 1 for a win.
LIKELY_WIN, DRAW, CLOSE = 0.85, 0.5, 0.1
NEAR = 0.15  # a move to zero is preferred to a line that looks up to this much better
MOST_CANDIDATES, NIMSTRING_WORK = 3, 3_000
PARTS = (0.15, 0.25, 0.25)  # of the budget that is left, for each look


def keeps_the_result(study: Study, option: Option, options: list[Option]) -> bool:
    return results_of(option, study.lead)[0] >= max(results_of(each, study.lead)[1] for each in options)


def second_look(study: Study, options: list[Option]) -> tuple[list[Option], float | None]:
    """The options with the best first, and its result, if that can be trusted."""
    moves_to_zero = cache(partial(_moves_to_zero, study, Nimbers()))
    can_draw = (study.reduced.graph.boxes + study.reduced.loose.boxes + study.lead) % 2 == 0
    for part in PARTS:
        expected = study.expected(study.position, options, part)
        options = [*expected]
        best = options[0]
        if keeps_the_result(study, best, options):
            return options, expected[best]
        if expected[best] >= LIKELY_WIN and moves_to_zero(best) is not False:
            return options, 1
    best = next(filter(moves_to_zero, _candidates(study, expected)), best)
    if can_draw:  # a move to zero may only draw where another line wins
        is_sure = all(abs(expected[each] - DRAW) <= CLOSE for each in (best, options[0]))
    else:
        is_sure = expected[best] >= DRAW and bool(moves_to_zero(best))
    return sorted(options, key=lambda each: each is not best), (DRAW if can_draw else 1) if is_sure else None


def bears_out(study: Study, reason: Reason, result: float) -> bool:
    """Whether the play behind a reason, if it has any, ends at least this well."""
    if "variation" not in reason:
        return True
    lines = [study.board.line(name) for name in (reason["line"], *reason["variation"])]
    return result_of(study.lead + ending_of(study.position, lines).net) >= result


def _candidates(study: Study, expected: dict[Option, float]) -> list[Option]:
    """The best line, and others that are nearly as likely. None is a risk to a result that is proven."""
    floor = max(results_of(option, study.lead)[0] for option in expected)
    least = max(max(expected.values()) - NEAR, floor + CLOSE, DRAW - CLOSE)
    distinct: dict[object, Option] = {}
    for option in expected:
        if expected[option] >= least:
            distinct.setdefault(option.outcome, option)
    return [*distinct.values()][:MOST_CANDIDATES]


def _moves_to_zero(study: Study, nimbers: Nimbers, option: Option) -> bool | None:
    """None if that takes too long to find."""
    if can_be_declined(study.board, option.free):
        return False
    nimbers.budget = Budget(study.budget.seconds, NIMSTRING_WORK)
    is_zero = study.within(1, lambda: nimbers.equals(sum_of(nimbers, study.board, option.free), 0))
    study.budget.spent += nimbers.budget.spent
    return is_zero
