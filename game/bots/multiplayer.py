"""Hard at a table of three or four: Monte Carlo tree search (UCT), against the habits that the others have shown."""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property
from math import log, sqrt
from operator import mul
from random import Random
from typing import NamedTuple

from game.bots.budget import Budget, BudgetExceeded
from game.bots.endgame import Lengths, price_of, without
from game.bots.multiplayer_endgame import EndgameSearch
from game.bots.multiplayer_habits import MOST_EXTRA, MOST_GIVEN, SAFE_ONLY, habits_of
from game.bots.playout import WON, Payoffs, Scores, draw_safe_lines, hope, mixed, plus
from game.bots.strings import cut, shape_of, strings_in, strings_of
from game.rules.chains import find_offers, gives_away, safe_lines, settle_captures, take_all
from game.rules.game import Game

TOO_EARLY = 32  # with more safe lines than this, play-outs cannot tell them apart
EARLY_SHARE = 0.4  # of the budget, while only safe lines are weighed
MOST_VISITS = 10_000
DEEPEST_IN_TREE, DEEPEST = 3, 5  # of the endgame search
PLAYOUT_WORK, VISIT_WORK = 22, 4  # in nodes of the two-player search that take as long
EXPLORATION = 0.3  # the constant of the UCT rule
DOUBT = 0.5  # how far out the payoff of a move may be after one visit
NEGLIGIBLE = 0.01  # a gain that is not worth more thought
FORESIGHT = 0.5  # the share of a player's plans that they also find among the safe lines


class State(NamedTuple):
    """A quiet position. With a price, the mover first takes those last boxes of a chain or leaves them."""

    shape: bytes
    loose: Lengths
    price: int
    turn: int
    scores: Scores

    def giving(self, boxes: int, seat: int, price: int = 0) -> tuple[int, int, Scores]:
        """The price, turn and scores once a seat is given boxes, and has taken all but the price."""
        seat %= len(self.scores)
        return price, seat, plus(self.scores, seat, boxes - price)


class Node:
    __slots__ = (
        "children",
        "depth",
        "estimate",
        "is_solved",
        "payoffs",
        "plain",
        "state",
        "untried",
        "visits",
    )

    def __init__(self, state: State, estimate: Payoffs, depth: int) -> None:
        self.state, self.depth = state, depth  # to which the endgame was searched
        self.estimate = self.payoffs = estimate
        self.is_solved = False
        self.untried: list[tuple[int, bool]] | None = None
        self.children: list[Node] = []
        self.visits: list[int] = []  # of each child, from here
        self.plain: list[int] = []  # how many plain moves lead to each

    def add(self, child: Node, is_plain: bool) -> bool:
        """Gives whether it is new here."""
        if child in self.children:
            self.plain[self.children.index(child)] += is_plain
            return False
        self.children.append(child)
        self.visits.append(1)
        self.plain.append(is_plain)
        return True

    def bounds(self, doubt: float) -> list[float]:
        """What each child pays the mover, plus a doubt that shrinks with its visits."""
        turn = self.state.turn
        return [
            child.payoffs[turn] + (0 if child.is_solved else doubt / sqrt(count))
            for child, count in zip(self.children, self.visits, strict=True)
        ]

    def best(self) -> Node:
        bounds = self.bounds(-DOUBT)
        return self.children[bounds.index(max(bounds))]

    def is_clear(self) -> bool:
        """Whether no other move can be much better than the best."""
        at, highs = self.children.index(self.best()), self.bounds(DOUBT)
        del highs[at]
        return self.bounds(-DOUBT)[at] + NEGLIGIBLE >= min(WON, max(highs, default=-WON))

    def mean(self, weights: list[int], of_estimate: int) -> Payoffs:
        weights = [of_estimate, *weights]
        total, by_seat = (
            sum(weights),
            zip(self.estimate, *[child.payoffs for child in self.children], strict=True),
        )
        return [sum(map(mul, payoffs, weights)) / total for payoffs in by_seat]


class MultiplayerSearch:
    def __init__(self, game: Game, rng: Random, budget: Budget) -> None:
        self.game, self.rng, self.budget = game, rng, budget
        self._nodes: dict[State, Node] = {}

    @cached_property
    def _endgame(self) -> EndgameSearch:
        return EndgameSearch(self.game.turn, habits_of(self.game), self.budget)

    def choose(self, lines: list[int]) -> int:
        board, free = self.game.board, self.game.free
        safe = safe_lines(board, free)
        if not find_offers(board, free):
            if len(safe) > TOO_EARLY:
                return self.rng.choice(safe)
            costs = {line: gives_away(board, free, line) for line in self.rng.sample(lines, len(lines))}
            most = MOST_GIVEN if safe else min(costs.values()) + MOST_EXTRA
            if len(safe) > SAFE_ONLY:
                most, self.budget.share = 0, EARLY_SHARE
            lines = sorted((line for line in costs if costs[line] <= most), key=costs.__getitem__)
        root = Node(State(b"", (), 0, self.game.turn, self.game.scores), [0] * self.game.players, 0)
        if not safe_lines(board, take_all(board, free)):
            return self._endgame_line({line: self._after_line(root.state, line) for line in lines})
        lines_to: dict[Node, int] = {}
        with suppress(BudgetExceeded):
            for line in lines:
                child = self._node(self._after_line(root.state, line), 0)
                lines_to.setdefault(child, line)
                root.add(child, is_plain=True)
            root.untried = []
            for visit in range(MOST_VISITS):
                if root.is_solved or (visit % 16 == 0 and root.is_clear()):
                    break
                self._visit(root)
        return lines_to[root.best()] if lines_to else lines[0]

    def _endgame_line(self, states: dict[int, State]) -> int:
        """By iterative deepening, starting from what we would expect of another player."""
        me = self.game.turn

        def hope_of(line: int) -> float:
            shape, loose, price, turn, scores = states[line]
            return hope(self._endgame.ending(shape, loose).openings, turn, plus(scores, turn, price), me)

        best = max(states, key=hope_of)
        with suppress(BudgetExceeded):
            for depth in range(DEEPEST + 1):
                payoffs = {line: self._ended(state, depth)[me] for line, state in states.items()}
                best = max(payoffs, key=payoffs.__getitem__)
        return best

    def _ended(self, state: State, depth: int) -> Payoffs:
        shape, loose, price, turn, scores = state
        rest = self._endgame.ending(shape, loose)
        return self._endgame.after_taking(rest, price, turn, plus(scores, turn, price), depth)

    def _after_line(self, state: State, line: int) -> State:
        board = self.game.board
        closed = len(board.closes(self.game.free, line))
        free, taken, price = settle_captures(board, self.game.free ^ 1 << line)
        strings, loose = strings_of(board, take_all(board, free))
        taker = state.turn + (not closed)
        return State(shape_of(strings), loose, *state.giving(closed + taken + price, taker, price))

    def _moves(self, state: State, most_given: int) -> list[tuple[int, bool]]:
        """Take or leave; or else which string or, past those, which loose chain to open.

        Each comes with whether it is plain. The cheapest is last.
        """
        if state.price:
            return [(1, False), (0, True)]
        sizes = [*state.shape[2::4], *map(abs, state.loose)]
        moves = [(at, not size) for at, size in enumerate(sizes) if size <= most_given]
        return sorted(moves, key=lambda move: -sizes[move[0]] - self.rng.random())

    def _after(self, state: State, move: int) -> State:
        shape, loose, price, turn, _ = state
        if price:
            return State(shape, loose, *state.giving(price, turn + move))
        strings = strings_in(shape)
        if move >= len(strings):
            length = loose[move - len(strings)]
            return State(
                shape, without(loose, length), *state.giving(abs(length), turn + 1, price_of(length))
            )
        left, given, loosened = cut(strings, move)
        price = price_of(strings[move][0])
        return State(shape_of(left), tuple(sorted(loose + loosened)), *state.giving(given, turn + 1, price))

    def _node(self, state: State, depth: int) -> Node:
        node = self._nodes.get(state)
        if node is None:
            self.budget.spend(PLAYOUT_WORK)
            node = self._nodes[state] = Node(state, self._play_out(state, depth), depth)
        return node

    def _play_out(self, state: State, depth: int) -> Payoffs:
        shape, loose, price, turn, scores = state
        strings, loose, count = draw_safe_lines(strings_in(shape), loose, self.rng)
        if count:
            end = shape_of(strings), tuple(sorted(loose))
            state = State(*end, 0, (turn + count) % len(scores), plus(scores, turn, price))
        return self._ended(state, depth)

    def _visit(self, node: Node) -> None:
        """Follows moves down to one new position or, where the safe lines are gone, searches the endgame deeper."""
        self.budget.spend(VISIT_WORK)
        state = node.state
        if not node.children and 0 not in state.shape[2::4]:
            node.payoffs = self._ended(state, node.depth + 1)
            node.depth += 1
            node.is_solved = node.depth >= DEEPEST_IN_TREE
            return
        plans = 1 if state.turn == self.game.turn else FORESIGHT * self._endgame.habits[state.turn].plans
        if node.untried is None:
            node.untried = self._moves(state, MOST_GIVEN if plans else 0)
        is_planned = self.rng.random() < plans
        while node.untried and (is_planned or node.untried[-1][1]):
            move, is_plain = node.untried.pop()
            if node.add(self._node(self._after(state, move), 1), is_plain):
                break
        else:
            if (at := _to_follow(node, is_planned)) is not None:
                self._visit(node.children[at])
                node.visits[at] += 1
        _back_up(node, plans)


def _to_follow(node: Node, is_planned: bool) -> int | None:
    """A plain player's moves take turns. Otherwise it is the most promising."""
    unsolved = [at for at, child in enumerate(node.children) if not child.is_solved]
    if not is_planned and (plain := [at for at in unsolved if node.plain[at]]):
        return min(plain, key=lambda at: node.visits[at] / node.plain[at])
    bounds = node.bounds(EXPLORATION * sqrt(log(sum(node.visits) + 1)))
    return max(unsolved, key=bounds.__getitem__, default=None)


def _back_up(node: Node, plans: float) -> None:
    """The mean of the plain moves, mixed with what the mover gets by choosing."""
    node.is_solved = not node.untried and all(child.is_solved for child in node.children)
    if plans < 1:
        node.payoffs = node.mean(node.plain, bool(node.untried))
    if plans:
        turn, best, chosen = node.state.turn, node.best(), node.mean(node.visits, 1)
        if node.is_solved or (best.is_solved and best.payoffs[turn] > chosen[turn]):
            chosen = best.payoffs
        node.payoffs = mixed(node.payoffs, chosen, plans)
        node.is_solved |= plans == 1 and best.is_solved and best.payoffs[turn] >= WON
