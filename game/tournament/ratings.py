"""Ratings on the Elo scale from the results of games, by the Bradley-Terry model."""

from collections.abc import Iterable
from itertools import permutations
from math import exp, inf, log, sqrt
from operator import mul
from statistics import fmean
from typing import NamedTuple

from game.tournament.standings import WIN, Pairing

AVERAGE = 1500
ELO = 400 / log(10)  # points for each natural logarithm of the odds
CONFIDENCE = 1.96  # standard errors either side, for 95%
MOST_STEPS = 200

Matrix = list[list[float]]
Scores = dict[
    tuple[int, int], tuple[float, float]
]  # by a player and an opponent: the player's points, and the games


class Rating(NamedTuple):
    """With its 95% interval, which has no top for one who won every game, and no bottom for one who lost them all."""

    value: float
    low: float
    high: float


def ratings(pairings: Iterable[Pairing]) -> dict[int, Rating]:
    scores: Scores = {}
    for first, second, points, _round in pairings:
        if second is not None and points is not None:
            earlier, games = scores.get((first, second), (0, 0))
            scores[first, second] = earlier + points, games + 1
    return fit(scores)


def fit(scores: Scores, draws: float = 1) -> dict[int, Rating]:
    """Nobody is rated unless games link them all. Each is given about so many draws more, so every rating is finite.

    The average leaves out those who won or lost every game, so that broken bots raise nobody's rating.
    """
    players = sorted({player for pair in scores for player in pair})
    count = len(players)
    points = [[scores.get((one, other), (0, 0))[0] for other in players] for one in players]
    for (one, other), (won, games) in scores.items():
        points[players.index(other)][players.index(one)] += WIN * games - won
    met = [
        [other for other in range(count) if points[one][other] + points[other][one]] for one in range(count)
    ]
    if not players or not _are_linked(met):
        return {}
    top, middling, bottom = _tiers(points)
    for one, others in enumerate(met):
        for other in others:
            points[one][other] += draws * (1 / len(others) + 1 / len(met[other])) / 4
    strengths, covariance = _most_likely(points)
    mean = fmean(strengths[at] for at in middling)
    with_mean = [fmean(row[at] for at in middling) for row in covariance]
    of_mean = fmean(with_mean[at] for at in middling)
    found = {}
    for at, player in enumerate(players):
        value = AVERAGE + ELO * (strengths[at] - mean)
        reach = CONFIDENCE * ELO * sqrt(covariance[at][at] - 2 * with_mean[at] + of_mean)
        found[player] = Rating(
            value, -inf if at in bottom else value - reach, inf if at in top else value + reach
        )
    return found


def _tiers(points: Matrix) -> tuple[set[int], list[int], set[int]]:
    """Those who won every game, the rest, and those who lost every game. Then the same among the rest."""
    top, rest, bottom = set[int](), list(range(len(points))), set[int]()
    while True:
        winners = {one for one in rest if not any(points[other][one] for other in rest)}
        losers = {one for one in rest if not any(points[one][other] for other in rest)} - winners
        between = [one for one in rest if one not in winners | losers]
        if len(between) < 2:  # too few to measure from
            return (top, rest, bottom) if top or bottom else (winners, rest, losers)
        if between == rest:
            return top, rest, bottom
        top, rest, bottom = top | winners, between, bottom | losers


def _are_linked(met: list[list[int]]) -> bool:
    reached = [0]
    for one in reached:  # the list grows as it is read
        reached += set(met[one]).difference(reached)
    return len(reached) == len(met)


def _most_likely(points: Matrix) -> tuple[list[float], Matrix]:
    """By Newton's method. Only differences of the strengths mean anything, and so of their covariances."""
    everyone = range(len(points))
    strengths = [0.0 for _ in everyone]
    for _round in range(MOST_STEPS):
        surplus = [0.0 for _ in everyone]
        information = [
            [1.0 for _ in everyone] for _ in everyone
        ]  # the ones hold the sum of the strengths still
        for one, other in permutations(everyone, 2):
            games = points[one][other] + points[other][one]
            chance = 1 / (1 + exp(strengths[other] - strengths[one]))
            surplus[one] += points[one][other] - games * chance
            information[one][one] += (weight := games * chance * (1 - chance))
            information[one][other] -= weight
        covariance = _inverse(information)
        steps = [sum(map(mul, row, surplus)) for row in covariance]
        if (longest := max(map(abs, steps))) < 1e-6:
            break
        strengths = [each + step / max(1, longest) for each, step in zip(strengths, steps, strict=True)]
    return strengths, covariance


def _inverse(matrix: Matrix) -> Matrix:
    """Gauss-Jordan. A positive definite matrix needs no pivoting."""
    size = len(matrix)
    rows = [row + [float(at == other) for other in range(size)] for at, row in enumerate(matrix)]
    for at in range(size):
        pivot = [each / rows[at][at] for each in rows[at]]
        rows = [[each - row[at] * part for each, part in zip(row, pivot, strict=True)] for row in rows]
        rows[at] = pivot
    return [row[size:] for row in rows]
