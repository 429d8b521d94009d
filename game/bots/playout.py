"""Plays a game of three or four to its end, on strings and coins.

There is no control to keep here. What counts is who follows whom through the chains, and a double-deal moves that on.
"""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

from game.bots.endgame import Lengths, price_of
from game.bots.strings import String, cut
from game.rules.chains import LONG

Opening = tuple[int, int]  # the boxes of one opened chain, and the price of declining it
Scores = tuple[int, ...]
Payoffs = Sequence[float]  # by seat: its share of the win, and a little for its lead

LEAD_WEIGHT = 0.002
WON = 1  # no payoff is this high unless the win is all but sure
DECLINED_WITHIN = 9  # chains of the end. Before that, a double-deal is too far off to judge.


def draw_safe_lines(strings: list[String], loose: Lengths, rng: Random) -> tuple[list[String], Lengths, int]:
    """Random ones until none is left: the position then, and how many they were."""
    count = 0
    while safe := [at for at, string in enumerate(strings) if not string[0]]:
        strings, _, loosened = cut(strings, safe[int(rng.random() * len(safe))])
        loose += loosened
        count += 1
    return strings, loose, count


def openings_in_order(strings: list[String], lengths: Lengths) -> tuple[Opening, ...]:
    """The chains of a position with no safe line, as they fall when everyone gives the shortest."""
    loose, openings = sorted(lengths, key=abs), []
    while strings:
        # A chain from a joint back to itself may bring the joint down too, so it comes later.
        sizes = [length + (one == other) for length, one, other in strings]
        at = sizes.index(min(sizes))
        length = strings[at][0]
        while loose and abs(loose[0]) <= length:
            openings.append((abs(loose[0]), price_of(loose.pop(0))))
        strings, given, loosened = cut(strings, at)
        openings.append((given, 2 * (length >= LONG)))
        if loosened:
            loose = sorted([*loose, *loosened], key=abs)
    return (*openings, *[(abs(length), price_of(length)) for length in loose])


@lru_cache(maxsize=2_000)
def payoffs_of(scores: Scores) -> Payoffs:
    second, top = sorted(scores)[-2:]
    won = 1 / scores.count(top) + LEAD_WEIGHT * (top - second)
    return [won if score == top else LEAD_WEIGHT * (score - top) for score in scores]


def mixed(one: Payoffs, other: Payoffs, share: float) -> Payoffs:
    """With this share of the other."""
    if one is other:
        return one
    return [payoff + share * (other[seat] - payoff) for seat, payoff in enumerate(one)]


def plus(scores: Scores, seat: int, boxes: int) -> Scores:
    return (*scores[:seat], scores[seat] + boxes, *scores[seat + 1 :])


def declined(scores: Sequence[int], taker: int, price: int) -> tuple[int, Scores]:
    """Who must open after a double-deal, and the scores then."""
    after, following = list(scores), (taker + 1) % len(scores)
    after[taker] -= price
    after[following] += price
    return following, tuple(after)


def hope(openings: tuple[Opening, ...], opener: int, start: Scores, seat: int) -> float:
    """The best that one seat can get by double-dealing, if every other takes all that it is given."""
    players, left, scores, best = len(start), len(openings), list(start), -1.0
    for given, price in openings:
        left -= 1
        taker = opener = (opener + 1) % players
        scores[taker] += given
        if taker == seat and price and 0 < left < DECLINED_WITHIN:
            best = max(best, hope(openings[-left:], *declined(scores, taker, price), seat))
    return max(best, payoffs_of(tuple(scores))[seat])
