"""One two-player position under study: what can be proven of it in the time, and best play from it."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from time import perf_counter
from typing import NamedTuple, TypeVar

from game.bots.budget import Budget, BudgetExceeded
from game.bots.mcts import TreeSearch
from game.bots.options import Option, Solver, lead_of, result_of, sensible_lines
from game.rules.chains import gives_away
from game.rules.position import Position

# Cycle ranks: up to the first a proof is next to free, and up to the second it is quicker than MCTS.
TRIVIAL_RANK, PROVABLE_RANK = 5, 8
LEAST_PART = 0.1  # of the budget left, for a variation that has used up its own part

T = TypeVar("T")


class Variation(NamedTuple):
    """A line, and the play that follows it to the end of the game."""

    lines: list[int]
    is_proven: bool  # every line after the first is a best one
    expected: float | None  # if not, the result that MCTS expects for whoever drew the first, from 0 to 1


class WorkOrTime(Budget):
    """A limit on work, which gives the same reasons on any device, hurried along by the clock on a slow one."""

    def used(self) -> float:
        return max(super().used(), (perf_counter() - self.started) / self.seconds)


def results_of(option: Option, lead: int) -> tuple[float, float]:
    """The worst and the best that are still possible."""
    low, high = option.bounds()
    return result_of(lead + low), result_of(lead + high)


class Study:
    def __init__(self, position: Position, solver: Solver, budget: Budget) -> None:
        self.position, self.solver, self.budget = position, solver, budget
        self.board, self.free, self.lead = position.board, position.free, lead_of(position)
        self.reduced = solver.reduced(self.board, self.free)
        self._nodes = dict(solver.tree)  # of every tree search so far
        solver.search.budget = budget

    def option(self, line: int) -> Option:
        return Option(self.solver, self.board, self.free, line)

    def within(self, part: float, work: Callable[[], T]) -> T | None:
        """What `work` finds, or None if it needs more than this part of the budget that is left."""
        used = self.budget.used()
        self.budget.share = used + (1 - used) * part if used < 1 else 1
        with suppress(BudgetExceeded):
            return work()
        return None

    def is_worse(self, line: int, other: int) -> bool:
        """Whether `line` is proven to net less than `other`."""
        option, better = self.option(line), self.option(other)
        if option.bounds()[1] < better.bounds()[0]:
            return True
        # The result is far cheaper to prove than the margin.
        results = 1 - self.lead, -self.lead
        return bool(
            self.within(0.5, lambda: any(better.reaches(t) and not option.reaches(t) for t in results))
            or self.within(0.4, lambda: not option.reaches(better.value()))
        )

    def variation(self, line: int, part: float, is_provable: bool) -> Variation | None:
        """Perfect play as far as this part of the budget allows, and before that the choice of MCTS."""
        position, lines = self.position.draw(line)[0], [line]
        expected, highest_rank = None, len(self.board.dots) if is_provable else PROVABLE_RANK
        end = self.budget.used() * (1 - part) + part
        while position.free:
            choices = sensible_lines(self.board, position.free)
            if len(choices) > 1:
                if (used := self.budget.used()) >= 1:
                    return None
                left = max((end - used) / (1 - used), LEAST_PART)
                rank = self.solver.reduced(self.board, position.free).graph.cycle_rank
                best = None
                if rank <= highest_rank:
                    best = self._proven_line(position, choices, 1 if rank <= TRIVIAL_RANK else 0.6 * left)
                if best is None:
                    highest_rank = min(highest_rank, rank - 1)
                    best, value = self._likely_line(position, choices, left / max(rank - TRIVIAL_RANK, 3))
                    if expected is None:
                        expected = value if position.turn == self.position.turn else 1 - value
                choices = [best]
            lines.append(choices[0])
            position = position.draw(choices[0])[0]
        return Variation(lines, expected is None, expected)

    def _proven_line(self, position: Position, choices: list[int], part: float) -> int | None:
        return self.within(part, lambda: best_line(self.solver, position, choices))

    def _likely_line(self, position: Position, choices: list[int], part: float) -> tuple[int, float]:
        options = [Option(self.solver, self.board, position.free, line) for line in choices]
        expected = self.expected(position, sorted(options, key=lambda each: each.given), part)
        return next((option.line, value) for option, value in expected.items())

    def expected(self, position: Position, options: list[Option], part: float) -> dict[Option, float]:
        """Each option's result by MCTS, within what is proven of it, the best first. Earlier searches count."""
        results = {option: results_of(option, lead_of(position)) for option in options}
        floor = max(low for low, _ in results.values())
        found = {option: (low, low) for option, (low, _) in results.items()}  # its rank, and its result
        if hopeful := [option for option, (_, high) in results.items() if high > floor]:
            self.solver.tree = self._nodes
            tree = TreeSearch(hopeful, position.free, lead_of(position))
            self.within(part, tree.run)
            self._nodes.update(tree.nodes)
            edges = {hopeful[edge.at].outcome: edge for edge in tree.root.edges}
            for option in hopeful:
                edge, (low, high) = edges[option.outcome], results[option]
                rank, value = (edge.rank[0], edge.chance) if edge.node else (edge.prior / 1000, 0)
                found[option] = min(max(rank, low), high), min(max(value, low), high)
        return {option: found[option][1] for option in sorted(found, key=lambda each: -found[each][0])}


def best_line(solver: Solver, position: Position, choices: list[int]) -> int:
    """Of the best lines, the one that a person would draw: a capture, or else the one that gives least."""
    board, free = position.board, position.free
    reduced = solver.reduced(board, free)
    value = reduced.value(-lead_of(position))
    costs = {line: 0 if board.closes(free, line) else gives_away(board, free, line) for line in choices}
    options: Iterable[Option] = (Option(solver, board, free, n) for n in sorted(costs, key=costs.__getitem__))
    if reduced.graph.cycle_rank > TRIVIAL_RANK:  # a line already known to be best saves refuting the rest
        options = sorted(options, key=lambda option: (option.given, option.bounds()[0] < value))
    return next(option.line for option in options if option.reaches(value))
