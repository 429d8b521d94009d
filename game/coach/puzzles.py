"""The puzzles, numbered from 1. tools/make_puzzles.py makes them; links name them, so they are only ever added to."""

from functools import cache
from typing import NamedTuple

from game.data_files import read_data
from game.rules.board import board_of, each_line
from game.rules.position import Position

FILE = "coach/puzzles.txt"
GRADES = ("easy", "medium", "hard")
THEMES = (
    *("double-deal", "loop", "take-all", "hard-hearted", "order"),
    *("count", "sacrifice", "price", "preemptive", "short-chains", "nimstring"),
)
# The puzzle of the day is one of the first so many, so that adding puzzles changes no day's.
DAILY_COUNT, DAILY_STRIDE = 486, 101


def position_from(code: str) -> Position:
    """A code is the size, the free lines as a bit mask in hexadecimal, and the scores. The first seat is to move."""
    size, free, scores = code.split(":")
    board = board_of(size)
    lines = [board.line_names[line] for line in each_line(board.all_lines ^ int(free, 16))]
    return Position(size, lines, [int(score) for score in scores.split("-")])


def code_of(position: Position) -> str:
    return "{}:{:x}:{}-{}".format(position.size, position.free, *position.scores)


class Puzzle(NamedTuple):
    grade: str
    theme: str
    depth: int  # its free lines less its boxes left, which says how hard it is
    code: str

    @property
    def position(self) -> Position:
        return position_from(self.code)


@cache
def puzzles() -> list[Puzzle]:
    rows = map(str.split, read_data(FILE).decode().splitlines())
    return [Puzzle(grade, theme, int(depth), code) for grade, theme, depth, code in rows]


def puzzle_of_the_day(day: int) -> int:
    """Days count from 1970 in UTC. Each comes once before any comes again."""
    return day * DAILY_STRIDE % DAILY_COUNT + 1


@cache
def puzzles_on(topic: str) -> list[int]:
    """The numbers of those of a grade or a theme."""
    return [number for number, each in enumerate(puzzles(), 1) if topic in (each.grade, each.theme)]
