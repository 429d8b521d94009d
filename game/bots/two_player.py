"""Hard against one opponent: search by MCTS, prove the result, then the margin, and set traps when lost."""

from contextlib import suppress
from random import Random

from game.bots.book import SIZE as SOLVED_SIZE
from game.bots.budget import Budget, BudgetExceeded
from game.bots.mcts import TreeSearch
from game.bots.options import Option, lead_of, solver_for
from game.bots.simple import cheapest_openings
from game.rules.chains import boxes_left, captures, safe_lines
from game.rules.game import Game

# A position's depth is its free lines less its boxes: about the turns that remain before the chains are opened.
# Above the depth that it is given, a search draws any safe line at once.
MIDDLE_GAME = 20
OPENING = 22  # from this depth up, or less on a small board, the priors are shaken, so that games vary
SAFE_ONLY = 27  # and from this one, the network cannot judge a sacrifice
# The share of the budget that MCTS gets before proof, by cycle rank. Past these, it gets all.
MCTS_SHARES = {8: 0.03, 9: 0.05, 10: 0.08, 11: 0.1, 12: 0.13, 13: 0.2}
LIKELY_WIN = 0.6  # if MCTS expects more, proving a draw first is a detour


def depth_of(game: Game) -> int:
    return game.free.bit_count() - boxes_left(game.board, game.free)


class TwoPlayerSearch:
    def __init__(
        self,
        game: Game,
        rng: Random,
        budget: Budget,
        has_network: bool = True,
        sets_traps: bool = True,
        deepest: int = MIDDLE_GAME,
    ) -> None:
        self.game, self.rng, self.budget, self.deepest = game, rng, budget, deepest
        self.has_network, self.sets_traps = has_network, sets_traps
        self.lead = lead_of(game.position)
        self.options: list[Option] = []  # the best so far comes first, whenever the budget runs out
        self.expected: float | None = None  # the result that MCTS expects, from 0 for a loss to 1 for a win

    def choose(self, lines: list[int]) -> int:
        board, free, depth = self.game.board, self.game.free, depth_of(self.game)
        safe = safe_lines(board, free)
        if depth > self.deepest and len(safe) > self.deepest:
            return lines[0] if captures(board, free) else self.rng.choice(safe)
        if min(depth, len(safe)) >= SAFE_ONLY and not captures(board, free):
            lines = [line for line in lines if line in safe]
        solver = solver_for(self.budget)
        solver.begin_move(free)
        for line in self.rng.sample(lines, len(lines)):
            self.options.append(Option(solver, board, free, line))
            # On a very slow device, or with very little time, even listing the options is too much.
            if self.budget.nodes is None and self.budget.used() > 0.5:
                return self.rng.choice(safe if set(safe) <= set(lines) and safe else lines[:1])
        self.options.sort(key=lambda option: (option.given, len(option.reduced.graph.shape)))
        graph = solver.reduced(board, free).graph
        rank = graph.cycle_rank - (len(graph.regions) > 1)  # separate regions are quicker to prove
        if self.has_network and rank >= min(MCTS_SHARES):
            self._run_mcts(MCTS_SHARES.get(rank, 1))
        self.budget.share = 1
        with suppress(BudgetExceeded):
            self._prove()
        return self.options[0].line

    def _prefer(self, option: Option) -> None:
        self.options.remove(option)
        self.options.insert(0, option)

    def _run_mcts(self, share: float) -> None:
        self.budget.share = share
        tree = TreeSearch(self.options, self.game.free, self.lead)
        if depth_of(self.game) >= min(OPENING, len(self.game.board.sides) + 1):
            tree.shake(self.rng)
        with suppress(BudgetExceeded):
            tree.run()
        self.options, self.expected = tree.ranked(), tree.expected

    def _find(self, target: int, drop_failures: bool) -> bool:
        """Brings an option that nets at least `target` to the front, if there is one."""
        for option in sorted(self.options, key=lambda option: option.bounds()[0] < target):
            if option.reaches(target):
                self._prefer(option)
                return True
            if drop_failures:  # an unproven move beats a proven loss
                self.options.remove(option)
                self.options.append(option)
        return False

    def _prove(self) -> None:
        order = list(self.options)
        if (self.expected or 0) > LIKELY_WIN:
            order[0].reaches(1 - self.lead)
        if not self._find(-self.lead, drop_failures=True):
            self.options = order
            self.options[0].value(-self.lead - 1)
        while self._find(self.options[0].bounds()[0] + 1, drop_failures=False):
            pass
        if self.sets_traps and len(order) > 1 and self.lead + self.options[0].bounds()[0] <= 0:
            self._set_a_trap()

    def _set_a_trap(self) -> None:
        """A lost game is worth any margin for a chance, except on 3x3, where Hard is perfect. A draw is kept."""
        best, most = self.options[0].value(), 0.0
        is_lost = self.lead + best < 0
        may_cost = is_lost and self.game.size != SOLVED_SIZE
        for option in list(self.options):
            is_candidate = option.given <= 1 and not option.closed and (may_cost or option.reaches(best))
            if is_candidate and (risk := self._risk(option, is_lost)) > most:
                most = risk
                self._prefer(option)

    def _risk(self, option: Option, is_lost: bool) -> float:
        """The share of the opponent's natural replies that throw their result away."""
        board, rest = option.board, option.reduced.rest
        if not rest:
            return 0
        replies = safe_lines(board, rest) or cheapest_openings(board, rest)
        needed = is_lost + self.lead - option.given
        self.budget.spend(10 * len(replies))
        return sum(not Option(option.solver, board, rest, line).reaches(needed) for line in replies) / len(
            replies
        )
