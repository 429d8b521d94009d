"""What the coach finds, in the shapes in which it travels from the worker to the page."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, TypedDict

from game.rules.board import MarkedChain


class RegionNimber(TypedDict):
    boxes: list[int]
    nimber: int | None  # None if not yet found


class Reason(TypedDict, total=False):
    """Why a line is good, or what it gets wrong. Its kind says which of the rest it has."""

    kind: str
    line: str
    proven: bool
    boxes: Sequence[int]  # that it speaks of
    chains: list[MarkedChain]
    variation: list[str]  # best play after the line
    instead: Reason  # the fault of a rival line
    is_sacrifice: bool
    odd: bool  # whether the mover wants an odd number of long chains
    long: int
    price: int  # of control
    worth: int | None
    pays: bool
    take: int
    took: int
    gave: int
    fewer: int
    nimstring: Reason  # what to say in its place to a player who knows nimbers
    regions: list[RegionNimber]  # before the line
    before: int  # the nimber of the line's region
    after: int  # what the line makes of that; in a fault, of the whole board


class Advice(TypedDict):
    move: str
    reason: Reason
    plain: Reason  # what the line does, in terms that need no lesson
    fault: Reason | None  # of the line that was played, if that is proven worse
    # The mover's final lead lies between low and high for certain; with three or four players, these say nothing.
    low: int
    high: int
    estimate: int


class Survey(TypedDict):
    chains: list[MarkedChain]
    gifts: list[int]  # the lines that give boxes away
    long: int
    may_decline: bool
    wants_odd: int | None  # the seat that does
    stage: str


class NimstringReply(TypedDict):
    """All but the value speak of the board as it is once any boxes on offer are taken."""

    value: int | Literal["loony"] | None  # None if not yet found
    regions: list[RegionNimber]
    loony: list[str]  # always every one
    to_zero: list[str]
    complete: bool  # if not, asking again goes on to find more nimbers and lines to zero


class Judgement(TypedDict):
    right: bool
    reason: Reason  # or the fault, if the line is not right
    then: list[str]  # best play from there
    proven: bool


class Solution(TypedDict):
    goal: str
    lines: list[str]  # every first line that reaches it
    turn: list[str]  # one whole turn that does
