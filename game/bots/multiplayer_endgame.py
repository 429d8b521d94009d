"""A game of three or four once its safe lines are gone: expectimax for one seat, against the habits of the others.

One who plans is expected to do what would pay best if everyone else took all and gave the shortest chain.
A search's depth is how many more times we try every opening of our own. After that, the shortest chain is always next.
"""

from __future__ import annotations

from operator import itemgetter

from game.bots.budget import Budget
from game.bots.endgame import Lengths, price_of, without
from game.bots.multiplayer_habits import MOST_EXTRA, Habits
from game.bots.playout import (
    DECLINED_WITHIN,
    WON,
    Opening,
    Payoffs,
    Scores,
    declined,
    hope,
    mixed,
    openings_in_order,
    payoffs_of,
    plus,
)
from game.bots.strings import cut, shape_of, strings_in

ENDING_WORK = 6  # in nodes of the two-player search that take as long
MOST_PAYOFFS = 150_000

Choice = tuple[int, int, "Ending"]  # the boxes given, the price, and what is left


class Ending:
    """A quiet position with no safe line."""

    __slots__ = ("choices", "in_order", "loose", "openings", "shape")

    def __init__(self, openings: tuple[Opening, ...], shape: bytes = b"", loose: Lengths = ()) -> None:
        self.openings, self.shape, self.loose = openings, shape, loose
        self.choices: list[Choice] = []  # the cheapest first
        self.in_order: Ending | None = None  # the same chains, with no choice of which is next


class EndgameSearch:
    def __init__(self, me: int, habits: list[Habits], budget: Budget) -> None:
        self.me, self.habits, self.budget = me, habits, budget
        self._endings: dict[tuple[bytes, Lengths], Ending] = {}
        self._orders: dict[tuple[Opening, ...], Ending] = {(): Ending(())}
        self._payoffs: dict[tuple[Ending, int, Scores, int], Payoffs] = {}

    def ending(self, shape: bytes, loose: Lengths) -> Ending:
        ending = self._endings.get((shape, loose))
        if ending is None:
            self.budget.spent += ENDING_WORK
            ending = self._endings[shape, loose] = Ending(
                openings_in_order(strings_in(shape), loose), shape, loose
            )
            ending.in_order = self._in_order(ending.openings)
        return ending

    def after_taking(self, rest: Ending, price: int, taker: int, scores: Scores, depth: int) -> Payoffs:
        """The scores count all that `taker` was given, but they may still leave the price to the next player."""
        taken = self._opening(rest, taker, scores, depth)
        if not price or not rest.openings or taken[taker] >= WON:
            return taken
        following, after = declined(scores, taker, price)
        if taker == self.me:
            return max(taken, self._opening(rest, following, after, depth), key=itemgetter(taker))
        if plans := self.habits[taker].plans:
            self.budget.spent += 2
            if hope(rest.openings, following, after, taker) > hope(rest.openings, taker, scores, taker):
                return mixed(taken, self._opening(rest, following, after, depth), plans)
        return taken

    def _opening(self, ending: Ending, opener: int, scores: Scores, depth: int) -> Payoffs:
        if not depth:
            ending = ending.in_order or ending
        key = ending, opener, scores, depth
        payoffs = self._payoffs.get(key)
        if payoffs is None:
            self.budget.spend(1, len(self._payoffs) > MOST_PAYOFFS)
            if len(ending.openings) <= 1:
                last = ending.openings[0][0] if ending.openings else 0
                payoffs = payoffs_of(plus(scores, (opener + 1) % len(scores), last))
            elif not depth:
                payoffs = self._after_giving(ending.choices[0], opener, scores, 0)
            elif opener == self.me:
                payoffs = self._our_opening(self._choices(ending), scores, depth - 1)
            else:
                payoffs = self._their_opening(self._choices(ending), opener, scores, depth)
            self._payoffs[key] = payoffs
        return payoffs

    def _our_opening(self, choices: list[Choice], scores: Scores, depth: int) -> Payoffs:
        best = self._after_giving(choices[0], self.me, scores, depth)
        for choice in choices[1:]:
            if best[self.me] >= WON:
                break
            best = max(best, self._after_giving(choice, self.me, scores, depth), key=itemgetter(self.me))
        return best

    def _their_opening(self, choices: list[Choice], opener: int, scores: Scores, depth: int) -> Payoffs:
        """A plain player gives any of the cheapest. Near the horizon, the first stands for them all."""
        plain = self._after_giving(choices[0], opener, scores, depth)
        for count, choice in enumerate(choices[1:], 2):
            if depth == 1 or choice[0] > choices[0][0]:
                break
            plain = mixed(plain, self._after_giving(choice, opener, scores, depth), 1 / count)
        plans, taker = self.habits[opener].plans, (opener + 1) % len(scores)
        if not plans or len(choices) == 1:
            return plain
        self.budget.spent += len(choices)
        hopes = [hope(rest.openings, taker, plus(scores, taker, given), opener) for given, _, rest in choices]
        return mixed(
            plain, self._after_giving(choices[hopes.index(max(hopes))], opener, scores, depth), plans
        )

    def _after_giving(self, choice: Choice, opener: int, scores: Scores, depth: int) -> Payoffs:
        given, price, rest = choice
        taker = (opener + 1) % len(scores)
        scores = plus(scores, taker, given)
        payoffs = self.after_taking(rest, price, taker, scores, depth)
        if given == 2 and taker == self.me and (chance := self.habits[opener].half_hearted):
            return mixed(payoffs, self.after_taking(rest, 2, taker, scores, depth), chance)
        return payoffs

    def _in_order(self, openings: tuple[Opening, ...]) -> Ending:
        ending = self._orders.get(openings)
        if ending is None:
            given, price = openings[0]
            ending = self._orders[openings] = Ending(openings)
            ending.choices = [
                (given, price * (len(openings) <= DECLINED_WITHIN), self._in_order(openings[1:]))
            ]
        return ending

    def _choices(self, ending: Ending) -> list[Choice]:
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
