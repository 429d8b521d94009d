"""Lessons and puzzles alike: a position, and a goal that a right move keeps within reach."""

from game.bots.budget import Budget
from game.bots.options import sensible_lines, solver_for
from game.coach.faults import compare
from game.coach.findings import Judgement, Solution
from game.coach.reasons import reason_for
from game.coach.study import Study, best_line
from game.coach.to_zero import with_nimstring
from game.i18n.messages import _
from game.rules.board import each_line
from game.rules.errors import InvalidSettingError
from game.rules.position import Position

GOALS = ("win", "draw", "best")
EXPLAINING_SECONDS = 3


def judge(position: Position, line: int, goal: str, budget: Budget) -> Judgement:
    """Whether a line is right, why, and, unless the solver's turn goes on, how the game then ends."""
    if position.players != 2:
        raise InvalidSettingError("An exercise is for two players.")
    after, study = position.draw(line)[0], Study(position, solver_for(budget), budget)
    right = study.within(1, lambda: right_line(study, line, goal))
    if right is None:
        raise ValueError(_("The move could not be checked in time. Try it again."))
    # However long the verdict took, the player should not wait much longer for the words.
    study = Study(
        position, study.solver, Budget(budget.seconds if budget.nodes else EXPLAINING_SECONDS, budget.nodes)
    )
    study.within(0.4, study.option(right).value)
    reason = reason_for(study, line, []) if right == line else compare(study, right, line, [])[1]
    reply = Judgement(right=right == line, reason=with_nimstring(study, reason), then=[], proven=False)
    if "variation" in reason:  # the play must show the very chains that the words speak of
        return reply | {"then": reason["variation"], "proven": reason["proven"]}
    goes_on = right == line and after.turn == position.turn
    if not goes_on and (variation := study.variation(line, 1, is_provable=True)):
        then = [study.board.line_names[each] for each in variation.lines[1:]]
        return reply | {"then": then, "proven": variation.is_proven}
    return reply


def solve(position: Position, budget: Budget) -> Solution:
    """The goal that makes a position a puzzle, every first line that reaches it, and one whole turn that does."""
    if position.players != 2 or not position.free:
        raise InvalidSettingError(_("A puzzle needs two players, and a game that is not over."))
    study, names = Study(position, solver_for(budget), budget), position.board.line_names

    def solution() -> Solution:
        goal, lines = _goal(study)
        turn = _right_turn(study, goal)
        return {"goal": goal, "lines": [names[n] for n in lines], "turn": [names[n] for n in turn]}

    if not (found := study.within(1, solution)):
        raise ValueError(
            _("The solver cannot prove this position in time. Choose one with fewer free lines.")
        )
    return found


def _goal(study: Study) -> tuple[str, list[int]]:
    """The best result within reach; or the best margin, if every line gives that result."""
    options = [study.option(line) for line in each_line(study.free)]

    def reaching(target: int) -> list[int]:
        return [option.line for option in options if option.reaches(target)]

    goal, lines = "win", reaching(1 - study.lead)
    if not lines:
        goal, lines = "draw", reaching(-study.lead)
    if len(lines) in (0, len(options)):
        goal, lines = "best", reaching(study.reduced.value(-study.lead))
    if len(lines) == len(options):
        raise ValueError(_("Every line here is as good as any other, so there is nothing to solve."))
    return goal, lines


def _right_turn(study: Study, goal: str) -> list[int]:
    lines, solver = [], study.position.turn
    while True:
        lines.append(right_line(study, sensible_lines(study.board, study.free)[0], goal))
        after = study.position.draw(lines[-1])[0]
        if not after.free or after.turn != solver:
            return lines
        study = Study(after, study.solver, study.budget)


def right_line(study: Study, line: int, goal: str) -> int:
    """The line itself if it reaches the goal, or else one that does. A goal out of reach asks for the best."""
    choices = sensible_lines(study.board, study.free)
    if goal != "best":
        target = (goal == "win") - study.lead
        for each in (line, *sorted(choices, key=lambda choice: study.option(choice).given)):
            if study.option(each).reaches(target):
                return each
    best = best_line(study.solver, study.position, choices)
    return line if study.option(line).reaches(study.option(best).value()) else best
