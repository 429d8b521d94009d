"""Hard at a table of three or four: Monte Carlo tree search (UCT), in which each player plays for their own win."""

from __future__ import annotations

from contextlib import suppress
from math import log, sqrt
from operator import mul
from random import Random
from typing import NamedTuple

from game.bots.budget import Budget, BudgetExceeded
from game.bots.endgame import Lengths, price_of, without
from game.bots.multiplayer_endgame import DEPTHS, MOST_EXTRA, Depth, EndgameSearch
from game.bots.playout import Payoffs, Scores, draw_safe_lines, hope, plus
from game.bots.strings import cut, shape_of, strings_in, strings_of
from game.rules.chains import find_offers, gives_away, safe_lines, settle_captures, take_all
from game.rules.game import Game

TOO_EARLY = 18  # with more safe lines than this, play-outs cannot tell them apart
MOST_GIVEN = 2  # in a sacrifice
MOST_VISITS = 10_000
PLAYOUT_WORK, VISIT_WORK = 22, 1  # in nodes of the two-player search that take as long
EXPLORATION = 0.5  # the constant of the UCT rule
CAUTION = 0.5  # how much a little-tried move is marked down in the final choice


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
    __slots__ = ("children", "estimate", "payoffs", "state", "untried", "visits")

    def __init__(self, state: State, estimate: Payoffs) -> None:
        self.state = state
        self.estimate = self.payoffs = estimate
        self.untried: list[int] | None = None
        self.children: list[Node] = []
        self.visits: list[int] = []  # of each child, from here


class MultiplayerSearch:
    def __init__(self, game: Game, rng: Random, budget: Budget) -> None:
        self.game, self.rng, self.budget = game, rng, budget
        self._nodes: dict[State, Node] = {}
        self._endgame = EndgameSearch(game.turn, budget)

    def choose(self, lines: list[int]) -> int:
        board, free = self.game.board, self.game.free
        safe = safe_lines(board, free)
        if not find_offers(board, free):
            if len(safe) > TOO_EARLY:
                return self.rng.choice(safe)
            costs = {line: gives_away(board, free, line) for line in self.rng.sample(lines, len(lines))}
            most = MOST_GIVEN if safe else min(costs.values()) + MOST_EXTRA
            lines = sorted((line for line in costs if costs[line] <= most), key=costs.__getitem__)
        root = Node(State(b"", (), 0, self.game.turn, self.game.scores), [0] * self.game.players)
        if not safe_lines(board, take_all(board, free)):
            return self._endgame_line({line: self._after_line(root.state, line) for line in lines})
        lines_to: dict[Node, int] = {}
        with suppress(BudgetExceeded):
            for line in lines:
                lines_to.setdefault(self._node(self._after_line(root.state, line)), line)
            root.children, root.visits, root.untried = list(lines_to), [1] * len(lines_to), []
            for _ in range(MOST_VISITS if len(lines_to) > 1 else 0):
                self._visit(root)
        if not root.children:
            return lines[0]
        me, tried = self.game.turn, zip(root.children, root.visits, strict=True)
        return lines_to[max(tried, key=lambda each: each[0].payoffs[me] - CAUTION / sqrt(each[1]))[0]]

    def _endgame_line(self, states: dict[int, State]) -> int:
        """By iterative deepening, starting from what we would expect of another player."""
        me = self.game.turn

        def hope_of(line: int) -> float:
            shape, loose, price, turn, scores = states[line]
            return hope(self._endgame.ending(shape, loose).openings, turn, plus(scores, turn, price), me)

        best = max(states, key=hope_of)
        with suppress(BudgetExceeded):
            for depth in DEPTHS:
                payoffs = {line: self._ended(state, depth)[me] for line, state in states.items()}
                best = max(payoffs, key=payoffs.__getitem__)
        return best

    def _ended(self, state: State, depth: Depth) -> Payoffs:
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

    def _moves(self, state: State) -> list[int]:
        """Take or leave; or else which string or, past those, which loose chain to open. The cheapest is last.

        There are none once the safe lines are gone: the endgame search takes over there.
        """
        sizes = [*state.shape[2::4], *map(abs, state.loose)]
        if 0 not in sizes:
            return []
        if state.price:
            return [1, 0]
        moves = [at for at, size in enumerate(sizes) if size <= MOST_GIVEN]
        return sorted(moves, key=lambda at: -sizes[at] - self.rng.random())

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

    def _node(self, state: State) -> Node:
        node = self._nodes.get(state)
        if node is None:
            self.budget.spend(PLAYOUT_WORK)
            node = self._nodes[state] = Node(state, self._play_out(state))
        return node

    def _play_out(self, state: State) -> Payoffs:
        shape, loose, price, turn, scores = state
        strings, loose, count = draw_safe_lines(strings_in(shape), loose, self.rng)
        if count:
            end = shape_of(strings), tuple(sorted(loose))
            state = State(*end, 0, (turn + count) % len(scores), plus(scores, turn, price))
        return self._ended(state, DEPTHS[0])

    def _visit(self, node: Node) -> None:
        """Follows the most promising moves down to one new position, and takes the mean of what each has found."""
        self.budget.spend(VISIT_WORK)
        children, visits, turn = node.children, node.visits, node.state.turn
        if node.untried is None:
            node.untried = self._moves(node.state)
        while node.untried:
            child = self._node(self._after(node.state, node.untried.pop()))
            if child not in children:
                children.append(child)
                visits.append(1)
                break
        else:
            if not children:
                return
            exploration = EXPLORATION * sqrt(log(sum(visits) + 1))
            bounds = [
                child.payoffs[turn] + exploration / sqrt(count)
                for child, count in zip(children, visits, strict=True)
            ]
            at = bounds.index(max(bounds))
            self._visit(children[at])
            visits[at] += 1
        weights, total = [1, *visits], 1 + sum(visits)
        by_seat = zip(node.estimate, *[child.payoffs for child in children], strict=True)
        node.payoffs = [sum(map(mul, payoffs, weights)) / total for payoffs in by_seat]
