"""A bot's rating from its games against the ladder: the Elo model, with every rating as likely beforehand."""

from bisect import bisect
from itertools import accumulate
from typing import NamedTuple

from game.rules.ladder import TOP_STEP, rating

MARGIN = 600  # how far beyond the ends of the ladder a rating can be told
RATINGS = range(rating(1) - MARGIN, rating(TOP_STEP) + MARGIN + 1, 10)


class Interval(NamedTuple):
    """The median, and the 95% interval round it."""

    low: int
    middle: int
    high: int


def nearest_step(value: int) -> int:
    return min(range(1, TOP_STEP + 1), key=lambda step: abs(rating(step) - value))


class Estimate:
    def __init__(self) -> None:
        self.scores: dict[int, list[float]] = {}  # by step: 1 for each win, and a half for each draw
        self._weights = [1.0] * len(RATINGS)

    @property
    def games(self) -> int:
        return sum(map(len, self.scores.values()))

    def note(self, step: int, score: float) -> None:
        self.scores.setdefault(step, []).append(score)
        chances = (1 / (1 + 10 ** ((rating(step) - each) / 400)) for each in RATINGS)
        self._weights = [
            weight * chance**score * (1 - chance) ** (1 - score)
            for weight, chance in zip(self._weights, chances, strict=True)
        ]

    def interval(self) -> Interval:
        totals = list(accumulate(self._weights))
        return Interval(*(RATINGS[bisect(totals, share * totals[-1])] for share in (0.025, 0.5, 0.975)))
