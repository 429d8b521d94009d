"""The best line that the search can find, what is proven about the position, and why the line is good."""

from random import Random

from game.bots.budget import Budget
from game.bots.multiplayer import MultiplayerSearch
from game.bots.options import Option, lead_of, sensible_lines, solver_for
from game.bots.two_player import TwoPlayerSearch
from game.coach.faults import compare
from game.coach.findings import Advice, Reason
from game.coach.reasons import HIGHEST_RANK, plain_reason, reason_for, too_early
from game.coach.second_look import bears_out, keeps_the_result, second_look
from game.coach.study import Study, WorkOrTime
from game.coach.to_zero import with_nimstring
from game.rules.chains import find_offers
from game.rules.game import Game
from game.rules.position import Position

LIKELY_WIN = 4  # the lead that the graph shows for a win that MCTS is sure of
SEARCH_SHARE = 0.4  # of the budget; the rest takes a second look if need be, and explains


def advise(
    game: Game,
    rng: Random,
    budget: Budget,
    values_first: bool = False,
    played: int | None = None,
    best: int | None = None,
) -> Advice:
    """With `values_first`, the reason gets only the time that the search leaves. Given `best`, it gets all."""
    position, names, boxes = game.position, game.board.line_names, len(game.board.sides)
    lines = sensible_lines(game.board, game.free)

    def found(
        line: int,
        reason: Reason,
        fault: Reason | None = None,
        low: int = -boxes,
        high: int = boxes,
        estimate: int = 0,
    ) -> Advice:
        plain = plain_reason(position, line)
        return Advice(
            move=names[line], reason=reason, plain=plain, fault=fault, low=low, high=high, estimate=estimate
        )

    if game.players > 2:
        if best is None:
            best = MultiplayerSearch(game, rng, budget).choose(lines) if len(lines) > 1 else lines[0]
        return found(best, plain_reason(position, best))
    options: list[Option] = []
    budget = WorkOrTime(budget.seconds, budget.nodes)
    low, high, estimate = -boxes, boxes, lead_of(position)
    if best is None:
        part = 1 if values_first else SEARCH_SHARE
        share = WorkOrTime(part * budget.seconds, budget.nodes and 1 + int(part * budget.nodes))
        search = TwoPlayerSearch(game, rng, share, sets_traps=False)
        best, options = search.choose(lines), search.options
        budget.spent += share.spent
        if len(options) < len(lines):
            return found(best, too_early(position, best), estimate=estimate)
        if search.expected is not None:
            estimate = round(LIKELY_WIN * (2 * search.expected - 1))
    # Beginning afresh would forget what the search has just proven.
    is_usable = options and not options[0].solver.search.is_full
    if options and not is_usable:
        low, high = _bounds(position, options)
    study = Study(position, options[0].solver if is_usable else solver_for(budget), budget)
    if not options:
        study.within(0.4, study.option(best).value)
    result: float | None = 0  # that the play behind the reason must reach
    if is_usable and not values_first and _is_open(study, options):
        options, result = second_look(study, options)
        best = options[0].line
    ranked = [option.line for option in options]
    if played is not None and played != best and study.is_worse(played, best):
        reason, fault = compare(study, best, played, ranked)
    elif result is not None and bears_out(study, reason := reason_for(study, best, ranked), result):
        fault = None
    else:
        reason, fault = plain_reason(position, best), None
    reason, fault = with_nimstring(study, reason), fault and with_nimstring(study, fault)
    if is_usable:
        low, high = _bounds(position, options)
    elif not options:
        low = max(low, study.lead + study.option(best).bounds()[0])
    return found(best, reason, fault, low, high, min(max(estimate, low), high))


def _bounds(position: Position, options: list[Option]) -> tuple[int, int]:
    lows, highs = zip(*(option.bounds() for option in options), strict=True)
    return lead_of(position) + max(lows), lead_of(position) + max(highs)


def _is_open(study: Study, options: list[Option]) -> bool:
    """Whether the best line's reason would rest on a guess that no other line has a better result."""
    if find_offers(study.board, study.free) or study.reduced.graph.cycle_rank > HIGHEST_RANK:
        return False
    return not keeps_the_result(study, options[0], options)
