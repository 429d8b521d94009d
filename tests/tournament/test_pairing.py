"""Properties of pairing and standings, over seeded tournaments."""

from collections import Counter
from functools import cache
from itertools import combinations
from random import Random

import pytest

from game.tournament.matching import match
from game.tournament.pairing import is_swiss, pair_arena, pair_round, round_count, round_robin, swiss
from game.tournament.standings import Pairing, standings


def most_pairs(players, may_meet):
    """By trying everything."""

    @cache
    def best(left):
        if len(left) < 2:
            return 0
        one, *rest = left
        options = [1 + best(tuple(p for p in rest if p != other)) for other in rest if may_meet(one, other)]
        return max([best(tuple(rest)), *options])

    return best(tuple(players))


def played(pairings, rng):
    return [each._replace(points=rng.choice([0, 0, 0.5, 1, 1])) for each in pairings]


def meetings(pairings):
    return Counter(frozenset(each[:2]) for each in pairings if each.second is not None)


def extra_starts(pairings, player):
    return sum(
        (each.first == player) - (each.second == player) for each in pairings if each.second is not None
    )


def test_matching_pairs_as_many_as_trying_everything():
    rng = Random(1)
    for _ in range(1500):
        players, density = range(rng.randint(2, 12)), rng.uniform(0.1, 0.5)
        edges = {frozenset(pair) for pair in combinations(players, 2) if rng.random() < density}
        choices = {
            one: [b for b in rng.sample(players, len(players)) if {one, b} in edges] for one in players
        }
        match(choices, partners := {})
        assert all(partners[other] == one and {one, other} in edges for one, other in partners.items())
        assert len(partners) // 2 == most_pairs(players, lambda *pair, edges=edges: set(pair) in edges)


@pytest.mark.parametrize("count", range(2, 17))
def test_in_a_round_robin_all_meet_once_and_share_the_starts(count):
    rounds = round_count(count, 99)
    pairings = [each for round in range(1, rounds + 1) for each in round_robin(range(count), round)]
    assert meetings(pairings) == Counter(map(frozenset, combinations(range(count), 2)))
    assert sorted(each.first for each in pairings if each.second is None) == list(range(count % 2 * count))
    assert all(abs(extra_starts(pairings, player)) == 1 - count % 2 for player in range(count))


def test_a_few_play_all_and_more_play_a_swiss():
    plans = {
        count: (round_count(count), is_swiss(count, round_count(count))) for count in (2, 5, 8, 9, 28, 64)
    }
    assert plans == {2: (1, False), 5: (5, False), 8: (7, False), 9: (5, True), 28: (6, True), 64: (7, True)}


def test_a_fixed_field_has_no_repeat_at_most_one_bye_each_and_shared_starts():
    rng = Random(2)
    for count in [*range(2, 25), *range(2, 25), 31, 32, 63, 64]:
        rounds, pairings = round_count(count, rng.randint(0, 12)), []
        for round in range(1, rounds + 1):
            new = pair_round(range(count), pairings, rounds)
            assert sorted(p for each in new for p in each[:2] if p is not None) == list(range(count))
            assert {each.round for each in new} == {round}
            pairings += played(new, rng)
        assert max(meetings(pairings).values()) == 1
        assert all(line.byes <= 1 for line in standings(range(count), pairings))
        assert all(abs(extra_starts(pairings, player)) <= 2 for player in range(count))


def test_as_players_come_and_go_no_repeat_is_made_that_could_be_avoided():
    rng = Random(3)
    for _ in range(150):
        pairings = []
        for _ in range(9):
            players, met = sorted(rng.sample(range(9), rng.randint(5, 9))), meetings(pairings)
            byes = Counter(each.first for each in pairings if each.second is None)
            may_rest = [p for p in players if byes[p] == min(byes[other] for other in players)]
            new = pair_round(players, pairings, rng.choice([3, 9]))
            assert all(each.first in may_rest for each in new if each.second is None)
            best = max(
                most_pairs(set(players) - {resting}, lambda *pair, met=met: frozenset(pair) not in met)
                for resting in (may_rest if len(players) % 2 else [None])
            )
            assert len(meetings(new).keys() - met.keys()) == best
            pairings += played(new, rng)


def test_a_swiss_pairs_winners_with_winners_and_gives_the_bye_to_a_loser():
    first = [each._replace(points=1) for each in swiss(range(11), [], 1)]
    winners, second = {each.first for each in first}, swiss(range(11), first, 2)
    assert all((each.first in winners) == (each.second in winners) for each in second)


def test_an_arena_pairs_all_that_it_can_but_never_last_opponents():
    rng, pairings, last = Random(4), [], {}
    for _ in range(300):
        waiting = rng.sample(range(9), rng.randint(1, 7))

        def may_meet(one, other, last=last):
            return last.get(one) != other and last.get(other) != one

        new = pair_arena(waiting, pairings)
        assert all(may_meet(*each[:2]) for each in new) and len(new) == most_pairs(waiting, may_meet)
        pairings += played(new, rng)
        last |= {one: other for each in new for one, other in (each[:2], each[1::-1])}
    assert all(abs(extra_starts(pairings, player)) <= 3 for player in range(9))


def test_an_arena_pairs_by_standing_and_the_latest_to_finish_waits():
    earlier = [Pairing(0, 1, 1), Pairing(2, 3, 1)]
    assert meetings(pair_arena([0, 1, 2, 3], earlier)).keys() == {frozenset((0, 2)), frozenset((1, 3))}
    assert meetings(pair_arena([4, 1, 0], earlier)).keys() == {frozenset((4, 1))}
    assert pair_arena([0, 1], earlier) == [] and pair_arena([0, 1], earlier, True) == [Pairing(1, 0)]


def test_standings_break_ties_as_stated():
    results = [(0, 1, 1), (2, 3, 1), (4, None), (0, 2, 0.5), (1, 4, 1), (3, None), (0, 4, None)]
    assert standings(range(6), [Pairing(*each) for each in results]) == [
        (1, 0, 1.5, 2.5, 1.75, 1, 1, 0, 0),
        (1, 2, 1.5, 2.5, 1.75, 1, 1, 0, 0),
        (3, 1, 1, 2.5, 1, 1, 0, 1, 0),
        (4, 3, 1, 2.5, 1, 0, 0, 1, 1),
        (5, 4, 1, 2, 1, 0, 0, 1, 1),
        (6, 5, 0, 0, 0, 0, 0, 0, 0),
    ]
