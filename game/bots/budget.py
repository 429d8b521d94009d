"""How much a search may do: a time, or an amount of work, which is repeatable."""

import time
from typing import NamedTuple

from game.rules.errors import InvalidSettingError, quote, whole_number

MOST_SECONDS = 60
MOST_NODES = 100_000_000


class BudgetExceeded(Exception):
    """The budget ran out."""


class Effort(NamedTuple):
    """What sets one searching bot apart from another."""

    nodes: int | None  # a limit on work plays the same on any device
    has_network: bool
    deepest: int  # the depth from which it thinks; see two_player.py
    has_book: bool = False  # the one for 4x4


class Budget:
    def __init__(self, seconds: float, nodes: int | None = None) -> None:
        self.started = time.perf_counter()
        self.seconds, self.nodes = seconds, nodes
        self.spent = 0
        self.share = 1.0  # a phase of a search lowers this, to leave some for the next

    def used(self) -> float:
        by_time = (time.perf_counter() - self.started) / self.seconds
        # Under a limit on work, the clock is only a backstop, so that phases end repeatably.
        return by_time if self.nodes is None or by_time >= 1 else self.spent / self.nodes

    def spend(self, nodes: int, out_of_memory: bool = False) -> None:
        self.spent += nodes
        if out_of_memory or self.used() >= self.share:
            raise BudgetExceeded


def checked_budget(seconds: object, nodes: object, default_seconds: float = 1) -> Budget:
    """A budget from values that a user gave, either of which may be None."""
    most_nodes = None if nodes is None else whole_number("The number of nodes", nodes, 1, MOST_NODES)
    if seconds is None:  # a limit on work is repeatable only if the clock does not cut in first
        seconds = default_seconds if nodes is None else MOST_SECONDS
    if not isinstance(seconds, int | float) or isinstance(seconds, bool) or not 0 < seconds <= MOST_SECONDS:
        raise InvalidSettingError(
            f"The seconds must be above 0 and at most {MOST_SECONDS}, not {quote(seconds)}."
        )
    return Budget(seconds, most_nodes)
