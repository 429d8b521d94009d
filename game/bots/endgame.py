"""The value of a settled endgame: nothing but separate chains and loops.

A settled endgame is a sorted tuple of lengths, in which a loop counts as minus its length.
"""

from functools import lru_cache

from game.rules.chains import LONG

Lengths = tuple[int, ...]


def after_opening(boxes: int, price: int, rest: int) -> int:
    """What the opener nets, where `rest` is the value of what remains for whoever must move in it.

    The taker either takes all and moves, or pays `price` boxes (if it is not 0) to keep control.
    """
    take_all = -boxes - rest
    return min(take_all, 2 * price - boxes + rest) if price else take_all


def price_of(length: int) -> int:
    return 4 if length < 0 else 2 if length >= LONG else 0


def without(loose: Lengths, length: int) -> Lengths:
    at = loose.index(length)
    return loose[:at] + loose[at + 1 :]


@lru_cache(maxsize=20_000)
def settled_value(loose: Lengths) -> int:
    """The net boxes of the player who must open."""
    if not loose:
        return 0
    for short in (1, 2):
        if short in loose:  # short chains change hands first, the shortest first
            return -short - settled_value(without(loose, short))
    return -_controller_nets(loose)


def _controller_nets(loose: Lengths) -> int:
    """Long chains and loops only, by the closed form of Buzzard and Ciere as Allcock states it."""
    size = sum(map(abs, loose))
    loops = sum(length < 0 for length in loose)
    threes, four_loops = loose.count(3), loose.count(-4)
    # The last one is taken whole, so the price of keeping control there comes back.
    bonus = 4 if not loops or loose[-1] > 3 else 6 if threes else 8
    controlled = size - 4 * (len(loose) - loops) - 8 * loops + bonus
    if controlled >= 2:
        return controlled
    if controlled == 0 and four_loops and loose != (-4, 3, 3):
        return 0
    if not threes or (threes == 1 and size % 4 == 3):
        return _few_threes(controlled, threes, four_loops, size)
    return 2 - size % 2


def _few_threes(controlled: int, threes: int, four_loops: int, size: int) -> int:
    without_four_loops = controlled + 4 * four_loops
    if without_four_loops >= 2:
        return min(controlled % 8, -controlled % 8)
    if threes:
        return 1 if four_loops % 2 else 3
    if size % 2:
        return 1 if four_loops % 2 else 3
    if size % 4 == 2:
        return 2
    return 0 if four_loops % 2 else 4
