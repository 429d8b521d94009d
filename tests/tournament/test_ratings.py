from itertools import combinations
from math import inf, isfinite
from random import Random
from statistics import fmean

import pytest

from game.tournament.ratings import fit, ratings
from game.tournament.standings import Pairing


def test_three_wins_in_four_are_191_points_whoever_began():
    found = ratings([Pairing(7, 3, 1), Pairing(3, 7, 0.5), Pairing(7, None), Pairing(7, 3)] * 5_000)
    assert (found[7].value, found[3].value) == pytest.approx((1595.4, 1404.6), abs=0.1)
    assert found[7].high - found[7].value == pytest.approx(
        3.93, abs=0.01
    )  # half of 1.96 x 173.7 / sqrt(1875)


def test_winning_or_losing_everything_leaves_one_end_open_and_moves_nobody_else():
    found = fit({(0, 1): (10, 10), (0, 2): (10, 10), (1, 2): (5, 10), (1, 3): (10, 10), (2, 3): (10, 10)})
    assert all(isfinite(each.value) for each in found.values())
    assert (found[0].high, found[3].low, found[1].value) == (inf, -inf, pytest.approx(1500))
    assert found[3].high < 1500 < found[0].low < found[0].value
    assert fit({(0, 1): (100_000, 100_000)})[0].value < 3_000


def test_beating_only_a_broken_bot_gives_no_bottom_either():
    found = fit({(0, 1): (5, 10)} | dict.fromkeys([(0, 2), (1, 2), (0, 3), (1, 3), (2, 3)], (10, 10)))
    assert [isfinite(each.low) for each in found.values()] == [True, True, False, False]


def test_nobody_is_rated_until_games_link_them_all():
    assert fit({}) == fit({(0, 1): (1, 2), (2, 3): (1, 2)}) == {}


@pytest.mark.parametrize("games", [2, 10])
def test_the_interval_holds_the_truth_19_times_in_20(games):
    rng, truth, held = Random(1), [1150, 1350, 1450, 1550, 1650, 1850], []
    for _ in range(200):
        pairings = [
            Pairing(one, other, float(rng.random() < 1 / (1 + 10 ** ((truth[other] - truth[one]) / 400))))
            for one, other in [*combinations(range(6), 2)] * games
        ]
        found = ratings(pairings)
        # An interval is of the distance from the average of those who neither won nor lost everything.
        rest = [truth[player] for player, each in found.items() if isfinite(each.high - each.low)]
        shift = 1500 - fmean(rest if len(rest) > 1 else truth)
        held += [each.low <= truth[player] + shift <= each.high for player, each in found.items()]
    assert 0.94 <= sum(held) / len(held) <= 0.99
