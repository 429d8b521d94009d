"""The regions of a position, which are joints that chains connect, and the moves in each.

A position's key is the sum of a random one for each region and one for its loose chains, as in Zobrist hashing.
"""

from __future__ import annotations

from collections.abc import Callable
from operator import itemgetter

from game.bots.budget import Budget
from game.bots.endgame import Lengths
from game.bots.strings import GROUND, String
from game.bots.topology import Topology, parts_of
from game.rules.chains import LONG

KEY_BITS = 80
LARGE = 32  # strings in a region, past which each move takes long enough to check the budget for
SAFE, SHORT, LONG_OPENING = range(3)
KIND_BY_LENGTH = [(length > 0) + (length >= LONG) for length in range(GROUND)]

# The boxes given, the change of key, the chains that come loose, and the regions that are left.
Move = tuple[int, int, Lengths, tuple["Region", ...]]


class Region:
    """Each kind of move is worked out when it is first needed."""

    __slots__ = ("key", "lengths", "moves", "topology")

    def __init__(self, topology: Topology, lengths: tuple[int, ...], key: int) -> None:
        self.topology, self.lengths, self.key = topology, lengths, key
        self.moves: list[list[Move] | None] = [None, None, None]


class Regions(dict[tuple[Topology, tuple[int, ...]], Region]):
    """One object for each region, under every spelling that has come up."""

    def __init__(self, random_bits: Callable[[int], int]) -> None:
        self._random_bits = random_bits

    def __missing__(self, spelling: tuple[Topology, tuple[int, ...]]) -> Region:
        topology, lengths = spelling
        canonical = topology.canonical(lengths)
        region = self.get((topology, canonical))
        if region is None:
            region = self[topology, canonical] = Region(topology, canonical, self._random_bits(KEY_BITS))
        self[spelling] = region
        return region

    def of(self, strings: list[String]) -> tuple[Region, ...]:
        lengths = [string[0] for string in strings]
        parts = parts_of([(slot, one, other) for slot, (_, one, other) in enumerate(strings)])
        return tuple([self[topology, pick(lengths)] for topology, pick in parts])

    def moves(self, region: Region, kind: int, budget: Budget) -> list[Move]:
        """Those that give least come first, and then those that leave least to search."""
        topology, lengths, placed = region.topology, region.lengths, []
        for at, length in enumerate(lengths):
            if KIND_BY_LENGTH[length] != kind:
                continue
            if at in topology.rivals and _is_outdone(lengths, at, topology.rivals[at]):
                continue
            if len(lengths) > LARGE:
                budget.spend(len(lengths) // 4)
            joins, given, chains, parts = topology.cuts[at] or topology.cut(at)
            sizes = [*lengths, 0]
            for one, other in joins:
                sizes.append(sizes[one] + sizes[other] + 1)
            change, place = -region.key, 8 * sizes[given]
            left: tuple[Region, ...] = ()
            for part, pick in parts:
                rest = self[part, pick(sizes)]
                change += rest.key
                place += len(rest.lengths) - 3
                left += (rest,)
            loosened = tuple([sign * sizes[slot] for slot, sign in chains]) if chains else ()
            placed.append((place, (sizes[given], change, loosened, left)))
        placed.sort(key=itemgetter(0))
        moves = region.moves[kind] = [move for _, move in placed]
        return moves


def _is_outdone(lengths: tuple[int, ...], at: int, joined: list[int]) -> bool:
    """Of two parallel strings the shorter is the better to open, if either leaves the other in a long chain.

    That is because one more box in a long chain changes a value by at most one.
    """
    shorter = lengths[at - 1]
    return shorter == lengths[at] or shorter + sum([lengths[slot] + 1 for slot in joined]) >= LONG
