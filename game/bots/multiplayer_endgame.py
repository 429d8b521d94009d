"""A game of three or four once its safe lines are gone: expectimax for one seat, against a model of the others.

Each of the others is expected to do what would pay best if everyone else took all and gave the shortest chain.
"""

from __future__ import annotations

from operator import itemgetter
from typing import NamedTuple

from game.bots.budget import Budget
from game.bots.endgame import Lengths, price_of, without
from game.bots.playout import Payoffs, Scores, declined, hope, openings_in_order, payoffs_of, plus
from game.bots.strings import cut, shape_of, strings_in

MOST_EXTRA = 4  # boxes that an opening may give beyond the cheapest
OVERLOOKED = 0.2  # how often we expect another player to miss something better than the plain move
ENDING_WORK = 6  # in nodes of the two-player search that take as long
MOST_PAYOFFS = 150_000


class Depth(NamedTuple):
    turns: (
        int  # how many more times we try every opening of our own. After that, we open as the others would.
    )
    oversights: int  # how many more of the others' we allow for


DEPTHS = [Depth(0, 0), Depth(1, 0), Depth(2, 0), Depth(2, 1), Depth(3, 1), Depth(4, 2)]


class Ending:
    """A quiet position with no safe line."""

    __slots__ = ("choices", "loose", "openings", "shape")

    def __init__(self, shape: bytes, loose: Lengths) -> None:
        self.shape, self.loose = shape, loose
        self.openings = openings_in_order(strings_in(shape), loose)
        self.choices: list[tuple[int, int, Ending]] = []  # boxes given, price, what is left


class EndgameSearch:
    def __init__(self, me: int, budget: Budget) -> None:
        self.me, self.budget, self._mine = me, budget, itemgetter(me)
        self._endings: dict[tuple[bytes, Lengths], Ending] = {}
        self._payoffs: dict[tuple[Ending, int, Scores, Depth], Payoffs] = {}

    def ending(self, shape: bytes, loose: Lengths) -> Ending:
        ending = self._endings.get((shape, loose))
        if ending is None:
            self.budget.spent += ENDING_WORK
            ending = self._endings[shape, loose] = Ending(shape, loose)
        return ending

    def after_taking(self, rest: Ending, price: int, taker: int, scores: Scores, depth: Depth) -> Payoffs:
        """The scores count all that `taker` was given, but they may still leave the price to the next player."""
        if not price or not rest.openings:
            return self._opening(rest, taker, scores, depth)
        following, after = declined(scores, taker, price)
        if taker == self.me:
            taken = self._opening(rest, taker, scores, depth)
            return max(taken, self._opening(rest, following, after, depth), key=self._mine)
        self.budget.spent += 2
        if hope(rest.openings, following, after, taker) <= hope(rest.openings, taker, scores, taker):
            return self._opening(rest, taker, scores, depth)
        planned = self._opening(rest, following, after, depth)
        if not depth.oversights:
            return planned
        return _mixed(planned, self._opening(rest, taker, scores, Depth(depth.turns, depth.oversights - 1)))

    def _opening(self, ending: Ending, opener: int, scores: Scores, depth: Depth) -> Payoffs:
        key = ending, opener, scores, depth
        payoffs = self._payoffs.get(key)
        if payoffs is None:
            self.budget.spend(1, len(self._payoffs) > MOST_PAYOFFS)
            payoffs = self._payoffs[key] = self._choose_opening(ending, opener, scores, depth)
        return payoffs

    def _choose_opening(self, ending: Ending, opener: int, scores: Scores, depth: Depth) -> Payoffs:
        taker = (opener + 1) % len(scores)
        if len(ending.openings) <= 1:
            return payoffs_of(plus(scores, taker, sum([given for given, _ in ending.openings])))
        moves = [(rest, price, taker, plus(scores, taker, n)) for n, price, rest in self._choices(ending)]
        if len(moves) == 1:
            return self.after_taking(*moves[0], depth)
        if opener == self.me and depth.turns:
            depth = Depth(depth.turns - 1, depth.oversights)
            return max([self.after_taking(*move, depth) for move in moves], key=self._mine)
        self.budget.spent += len(moves)
        hopes = [hope(rest.openings, taker, after, opener) for rest, _, _, after in moves]
        best = hopes.index(max(hopes))
        planned = self.after_taking(*moves[best], depth)
        if not best or not depth.oversights or opener == self.me:
            return planned
        return _mixed(planned, self.after_taking(*moves[0], Depth(depth.turns, depth.oversights - 1)))

    def _choices(self, ending: Ending) -> list[tuple[int, int, Ending]]:
        """The cheapest first."""
        if not ending.choices:
            shape, loose, most = ending.shape, ending.loose, ending.openings[0][0] + MOST_EXTRA
            strings, choices = strings_in(shape), ending.choices
            for length in dict.fromkeys(loose):
                if abs(length) <= most:
                    choices.append(
                        (abs(length), price_of(length), self.ending(shape, without(loose, length)))
                    )
            for at, string in enumerate(strings):
                if string[0] <= most and string not in strings[:at]:
                    left, given, loosened = cut(strings, at)
                    if given <= most:
                        rest = self.ending(shape_of(left), tuple(sorted(loose + loosened)))
                        choices.append((given, price_of(string[0]), rest))
            choices.sort(key=itemgetter(0))
        return ending.choices


def _mixed(planned: Payoffs, plain: Payoffs) -> Payoffs:
    return [one + OVERLOOKED * (other - one) for one, other in zip(planned, plain, strict=True)]
