"""Points, tie-breaks and ranks. A player is any whole number."""

from collections.abc import Iterable
from typing import NamedTuple

WIN, DRAW, LOSS = 1.0, 0.5, 0.0


class Pairing(NamedTuple):
    first: int  # who draws the first line
    second: int | None  # None is a bye, which scores as a win
    points: float | None = None  # the first player's; None until there is a result
    round: int = 0  # from 1; an arena has none


class Standing(NamedTuple):
    rank: int  # shared by those whom no tie-break parts
    player: int
    points: float
    buchholz: float  # the points of all their opponents
    sonneborn_berger: float  # those of the ones they beat, and half of those they drew with
    wins: int
    draws: int
    losses: int
    byes: int


def standings(players: Iterable[int], pairings: Iterable[Pairing]) -> list[Standing]:
    """By points, Buchholz, Sonneborn-Berger, then wins. Games against somebody who is not listed still count."""
    results: dict[int, list[tuple[int, float]]] = {}
    for first, second, points, _round in pairings:
        if second is None:
            # In the tie-breaks a bye is a win against an equal, so that it neither helps nor harms.
            results.setdefault(first, []).append((first, WIN))
        elif points is not None:
            results.setdefault(first, []).append((second, points))
            results.setdefault(second, []).append((first, WIN - points))
    totals = {player: sum([points for _other, points in own]) for player, own in results.items()}

    def line(player: int) -> Standing:
        own = results.get(player, [])
        played = [points for other, points in own if other != player]
        return Standing(
            0,
            player,
            totals.get(player, 0),
            sum([totals[other] for other, _points in own]),
            sum([totals[other] * points for other, points in own]),
            *map(played.count, (WIN, DRAW, LOSS)),
            len(own) - len(played),  # type: ignore[call-arg]
        )

    ranks: dict[tuple[float, ...], int] = {}
    lines = sorted(map(line, players), key=_merit, reverse=True)
    return [each._replace(rank=ranks.setdefault(_merit(each), place)) for place, each in enumerate(lines, 1)]


def _merit(line: Standing) -> tuple[float, ...]:
    return line.points, line.buchholz, line.sonneborn_berger, line.wins
