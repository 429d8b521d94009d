"""The protocol's replies. Those that are the coach's findings are in game/coach/findings.py."""

from typing import TypedDict

from game.coach.findings import RegionNimber


class Move(TypedDict):
    move: str


class Candidate(TypedDict):
    lines: list[str]  # which all come to the same thing
    continuation: list[str]


class Values(TypedDict):
    margins: dict[str, int]  # proven
    estimates: dict[str, int]
    chances: dict[str, float]
    candidates: list[Candidate]  # the best first


class Facts(TypedDict):
    facts: list[tuple[int, int]]  # for each move, the boxes that it gave and those that it missed


class Setup(TypedDict):
    lines: tuple[str, ...]
    scores: tuple[int, ...]
    turn: int


class Stage(TypedDict):
    size: str
    setup: Setup
    task: str
    moral: str
    to_the_end: bool
    regions: list[RegionNimber]  # to show with the task


class Lesson(TypedDict):
    number: int
    stages: list[Stage]


class Puzzle(TypedDict):
    number: int
    grade: str
    theme: str
    size: str
    setup: Setup
