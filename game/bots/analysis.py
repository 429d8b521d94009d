"""The final margin and the chance after every legal line: proven where the budget allows, and otherwise estimated."""

from contextlib import suppress
from math import exp
from typing import NamedTuple

from game.bots.budget import Budget, BudgetExceeded
from game.bots.mcts import SOLVED_RANK, TreeSearch, scores_by_line
from game.bots.options import Option, Solver, lead_of, result_of, sensible_lines, solver_for
from game.bots.search import UNKNOWN
from game.rules.board import each_line
from game.rules.chains import boxes_left
from game.rules.game import Game
from game.rules.position import Position

SEARCH_SHARE, SEARCH_SHARE_WITH_CANDIDATES, WHOLE_SHARE = 0.97, 0.82, 0.97
ESTIMATED_RANKS = range(9, 37)  # below these a proof is as quick, and above them the network knows nothing
MCTS_SHARES = {
    9: 0.2,
    10: 0.2,
    11: 0.3,
    12: 0.5,
    13: 0.7,
    14: 0.85,
}  # by cycle rank. Past these, it gets all.
LEAST_DOUBT = 0.001  # so that only a proof gives a chance of 0 or 1
ODDS_A_BOX = 0.4  # in logarithms, where there is only the score to go by
NOISE = 0.08  # chances that are no further than this from even, or from each other, say nothing
CONTINUATION = 6  # lines at most


class Candidate(NamedTuple):
    lines: list[str]  # which all come to the same thing
    continuation: list[str]  # after the first of them


class Analyser:
    """Each of its three tables is by the name of a line, and is for the mover."""

    def __init__(self, game: Game, budget: Budget) -> None:
        if game.players != 2:
            raise ValueError(
                "Only a game of two players can be analysed: with more, no margin can be proven."
            )
        self._position, self._budget = game.position, budget
        self._solver = solver_for(budget, (game.size, game.free))
        self._lead = lead_of(game.position)
        self._options: list[Option] = []
        self._tree: TreeSearch | None = None
        self._expected: dict[object, float] = {}  # by outcome, from MCTS
        self._proven: set[object] = set()
        self.margins: dict[str, int] = {}
        self.estimates: dict[str, int] = {}
        self.chances: dict[str, float] = {}

    def search(self, share: float = SEARCH_SHARE) -> None:
        board, free, budget = self._position.board, self._position.free, self._budget
        budget.share = share
        with suppress(BudgetExceeded):
            for line in each_line(free):
                self._options.append(Option(self._solver, board, free, line))
                budget.spend(0)
            if (rank := max(each.reduced.graph.cycle_rank for each in self._options)) in ESTIMATED_RANKS:
                self._weigh(share, rank)
            self._prove()
        self._tabulate()

    def _weigh(self, share: float, rank: int) -> None:
        tree = self._tree = TreeSearch(self._options, self._position.free, self._lead)
        with suppress(BudgetExceeded):
            _estimate(self._options, self._solver, tree)
            self._budget.share = share * MCTS_SHARES.get(rank, 1)
            tree.weigh_every_move(3 ** (rank - SOLVED_RANK))  # past that, a proof would have been quicker
        self._budget.share = share
        for edge in tree.root.edges:
            if edge.node:
                outcome = tree.options[edge.at].outcome
                self._expected[outcome] = edge.chance
                self._proven |= {outcome} if edge.node.is_proven else set()

    def _prove(self) -> None:
        """Every result before any margin, as a result is far cheaper."""
        self._budget.spend(0)
        options = sorted(self._options, key=lambda option: -self._expected.get(option.outcome, 0))
        for option in options:
            if option.outcome not in self._proven and not option.reaches(1 - self._lead):
                option.reaches(-self._lead)
        value = 0
        for option in options:
            value = option.value(self._solver.estimates.get(option.line, value))

    def _tabulate(self) -> None:
        board, lead, options = self._position.board, self._lead, {each.line: each for each in self._options}
        is_odd = (lead + boxes_left(board, self._position.free)) % 2
        for line in each_line(self._position.free):
            name, option = board.line_names[line], options.get(line)
            low, high = (lead + bound for bound in (option.bounds() if option else UNKNOWN))
            guess = lead + self._solver.estimates.get(line, option.closed - option.given if option else 0)
            chance = 1 / (1 + exp(-ODDS_A_BOX * guess))
            if option and option.outcome in self._expected:
                chance = self._expected[option.outcome]
                guess = max(guess, is_odd) if chance > 0.5 else min(guess, -is_odd) if chance < 0.5 else guess
            if not option or option.outcome not in self._proven:
                chance = min(max(chance, LEAST_DOUBT), 1 - LEAST_DOUBT)
            (self.margins if low == high else self.estimates)[name] = min(max(guess, low), high)
            self.chances[name] = round(min(max(chance, result_of(low)), result_of(high)), 3)

    def candidates(self, count: int) -> list[Candidate]:
        """The best first, or none if nothing is known. Their continuations grow side by side while time lasts."""
        if not self._knows_something():
            return []
        names, alike = self._position.board.line_names, dict[object, list[int]]()
        for option in sorted(self._options, key=self._standing, reverse=True):
            alike.setdefault(option.outcome, []).append(option.line)
        best = [*alike.values()][:count]
        found = [Candidate([names[line] for line in lines], []) for lines in best]
        positions = {at: self._position.draw(lines[0])[0] for at, lines in enumerate(best)}
        self._budget.share = WHOLE_SHARE
        with suppress(BudgetExceeded):
            for _ in range(CONTINUATION):
                for at, position in [*positions.items()]:
                    if (line := self._known_line(positions.pop(at))) is not None:
                        found[at].continuation.append(names[line])
                        positions[at] = position.draw(line)[0]
        return found

    def _knows_something(self) -> bool:
        chances = sorted(self.chances.values())
        best, usual = chances[-1], chances[len(chances) * 3 // 4]
        if not self.estimates or best in (0, 1):
            return True
        return bool(self._expected) and max(abs(best - 0.5), best - usual) > NOISE

    def _standing(self, option: Option) -> tuple[float, int, int]:
        name = option.board.line_names[option.line]
        return self.chances[name], self.margins.get(name, self.estimates.get(name, 0)), option.closed

    def _known_line(self, position: Position) -> int | None:
        """One that is proven to be best or to win, or else the choice of MCTS, or else the network's."""
        board, free, lead = position.board, position.free, lead_of(position)
        if len(lines := sensible_lines(board, free) if free else []) <= 1:
            return next(iter(lines), None)
        low, high = self._solver.reduced(board, free).bounds()
        options = []
        for line in lines:
            self._budget.spend(1)
            options.append(option := Option(self._solver, board, free, line))
            if (low == high or lead + low > 0) and option.bounds()[0] >= low:
                return line
        if low == high:
            return next(option.line for option in options if option.reaches(low))
        tree = self._tree
        edges = {option.line: edge for option in options if tree and (edge := tree.edge_of(option, lead))}
        if edges:
            return max(edges, key=lambda line: edges[line].rank)
        scores = scores_by_line(board, free) if tree else {}
        return max(scores, key=scores.__getitem__, default=None)


def _estimate(options: list[Option], solver: Solver, tree: TreeSearch) -> None:
    """By the network's median value. That is also where the proof starts to look."""
    for option in sorted(options, key=lambda option: option.given):  # in case time runs out
        if option.line in solver.estimates:
            continue
        reduced = option.reduced
        median, high = solver.search.known(reduced.graph, reduced.loose)
        if median < high:
            chance = tree.evaluation(reduced.graph.shape, reduced.loose.lengths).chance
            median += 2 * sum(chance(target) > 0.5 for target in range(median + 2, high + 1, 2))
        value = reduced.taken + (abs(reduced.price + median) if reduced.price else median)
        solver.estimates[option.line] = option.closed + value if option.closed else -value
