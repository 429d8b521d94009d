"""The moves of a two-player position, each with what is proven about it."""

from __future__ import annotations

from typing import Any

from game.bots.book import book_value
from game.bots.budget import Budget
from game.bots.endgame import settled_value
from game.bots.search import ReducedPosition, Search
from game.bots.topology import keep_smallest_topologies
from game.rules.board import Board
from game.rules.chains import find_chains, find_offers, free_capture
from game.rules.position import Position

TOPOLOGIES_BETWEEN_GAMES = 1_000
STEP_BACK = 4  # lines, as far as a review or an undo goes back within one game


def lead_of(position: Position) -> int:
    return position.scores[position.turn] - position.scores[1 - position.turn]


def result_of(lead: int) -> float:
    return 0.5 if not lead else float(lead > 0)


class Solver:
    """The exact search, with its transposition table and the book."""

    def __init__(self) -> None:
        self.search = Search()
        self.tree: dict[Any, Any] = {}  # the nodes of the last tree search
        self.subject: object = None  # what it was last asked about
        self.estimates: dict[int, int] = {}  # of that position's lines
        self._free_lines: int | None = None  # at its last move

    def begin_move(self, free: int) -> None:
        """Little of the last game would help another, and memory never shrinks."""
        if self._free_lines is not None and free.bit_count() > self._free_lines + STEP_BACK:
            self.search.forget()
            self.tree = {}
            keep_smallest_topologies(TOPOLOGIES_BETWEEN_GAMES)
            settled_value.cache_clear()
        self._free_lines = free.bit_count()

    def reduced(self, board: Board, free: int) -> ReducedPosition:
        reduced = ReducedPosition(self.search, board, free)
        if (value := book_value(board, reduced.rest)) is not None:
            self.search.bounds[self.search.key_of(reduced.graph, reduced.loose)] = value, value
        return reduced


SHARED_SOLVER = Solver()


def solver_for(budget: Budget, subject: object = None) -> Solver:
    """A limit on work gives the same answer every time only if nothing is remembered.

    Asked again about the same subject, it forgets nothing until it is full, so that short searches add up.
    """
    solver = SHARED_SOLVER if budget.nodes is None else Solver()
    if subject is None or subject != solver.subject:
        solver.subject, solver.estimates = subject, {}
        solver.search.begin(budget)
    elif solver.search.is_full:
        solver.search.begin(budget)
    solver.search.budget = budget
    return solver


class Option:
    """One line, and what it nets the player who draws it."""

    def __init__(self, solver: Solver, board: Board, free: int, line: int) -> None:
        self.solver, self.board, self.line = solver, board, line
        self.closed = len(board.closes(free, line))
        self.free = free ^ 1 << line
        self.reduced = solver.reduced(board, self.free)
        self.given = 0 if self.closed else self.reduced.taken + self.reduced.price

    @property
    def outcome(self) -> object:
        """Equal for options that come to the same thing."""
        return self.closed, self.reduced.taken, self.reduced.price, self.reduced.graph, self.reduced.loose

    def bounds(self) -> tuple[int, int]:
        low, high = self.reduced.bounds()
        return (self.closed + low, self.closed + high) if self.closed else (-high, -low)

    def reaches(self, target: int) -> bool:
        return (
            self.reduced.reaches(target - self.closed)
            if self.closed
            else not self.reduced.reaches(1 - target)
        )

    def value(self, guess: int = 0) -> int:
        return (
            self.closed + self.reduced.value(guess - self.closed)
            if self.closed
            else -self.reduced.value(-guess)
        )


def sensible_lines(board: Board, free: int) -> list[int]:
    """A few lines, among which there is always a best one."""
    if (line := free_capture(board, free)) is not None:
        return [line]
    if offers := find_offers(board, free):
        return list(offers[0].lines[:2])  # take on, or double-deal
    return [chain.opening for chain in find_chains(board, free)]
