"""How the joints of a region are tied together, whatever the lengths of its chains.

A search meets some twenty regions for each topology, so what opening a string does is worked out once for them all.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import islice, pairwise
from operator import itemgetter

from game.bots.strings import GROUND, String

MOST_SYMMETRIES, MOST_TOPOLOGIES = 8, 5_000
Pick = Callable[[Sequence[int]], tuple[int, ...]]
Parts = tuple[tuple["Topology", Pick], ...]
Pairs = tuple[tuple[int, int], ...]
Ends = Pairs
# In place of its length, a string here has a slot: its place in a list of sizes. That list holds a region's lengths,
# then a zero, then the chains that a cut joins, each of which is two earlier slots and the joint between them.
# The joins, the slot that is given, the slots that come loose with their signs, and the regions that are left.
Cut = tuple[Pairs, int, Pairs, Parts]


@lru_cache(maxsize=4_000)
def _shared(pairs: Pairs) -> Pairs:
    """Topologies are much of a search's memory, and most of their cuts have the same few pairs."""
    return pairs


class Topology:
    __slots__ = ("cuts", "ends", "parallels", "rivals", "symmetries")

    def __init__(self, ends: Ends) -> None:
        self.ends = ends
        strings = [(slot, one, other) for slot, (one, other) in enumerate(ends)]
        (first, slots), *others = (
            _numbered(strings, joints)
            for joints in islice(_numberings(*_neighbours(strings)), MOST_SYMMETRIES)
        )
        self.symmetries: list[Pick] = [
            itemgetter(*[turned[slots.index(slot)] for slot in range(len(ends))])
            for same, turned in others
            if same == first
        ]
        self.cuts: list[Cut | None] = [None] * len(ends)
        self.parallels = [
            slice(at, at + count)
            for each, count in Counter(ends).items()
            if count > 1
            for at in [ends.index(each)]
        ]
        held: dict[int, list[int]] = {}
        for at, (one, other) in enumerate(ends):
            held.setdefault(one, []).append(at)
            held.setdefault(other, []).append(at)
        held[GROUND] = []
        # For a string that is parallel to the one before it: the strings that either would join if the other were cut.
        self.rivals = {
            at: [sum(held[end]) - 2 * at + 1 for end in ends[at] if len(held[end]) == 3]
            for at in range(1, len(ends))
            if ends[at] == ends[at - 1]
        }

    def canonical(self, lengths: tuple[int, ...]) -> tuple[int, ...]:
        """The one spelling of all the lengths that make the same region."""
        if not self.symmetries and not self.parallels:
            return lengths
        spellings = [list(lengths)]
        for turn in self.symmetries:
            spellings.append(list(turn(lengths)))
        for spelling in spellings:
            for parallel in self.parallels:
                spelling[parallel] = sorted(spelling[parallel])
        return tuple(min(spellings))

    def cut(self, at: int) -> Cut:
        """As strings.cut, with slots for lengths."""
        rest = [(slot, one, other) for slot, (one, other) in enumerate(self.ends)]
        zero, joins, loosened = len(rest), list[tuple[int, int]](), []
        given, *joints = rest.pop(at)
        for joint in joints:
            held = (
                [string for string in rest if string[1] == joint or string[2] == joint]
                if joint != GROUND
                else []
            )
            slot = zero + 1 + len(joins)
            if len(held) == 2:
                (first, a, b), (second, c, d) = held
                if a != b and c != d:
                    rest.remove(held[0])
                    rest.remove(held[1])
                    joins.append((first, second))
                    a, c = a + b - joint, c + d - joint
                    if a == c == GROUND:
                        loosened.append((slot, 1))
                    else:
                        rest.append((slot, a, c) if a < c else (slot, c, a))
            elif len(held) == 1:
                first, a, b = rest.pop(rest.index(held[0]))
                joins.append((first, zero if a == b else given))
                if a == b:
                    loosened.append((slot, -1))
                else:
                    given = slot
                    joints.append(a + b - joint)
        cut = self.cuts[at] = _shared(tuple(joins)), given, _shared(tuple(loosened)), parts_of(rest)
        return cut


TOPOLOGIES: dict[
    Ends, Topology
] = {}  # shared by all searches, as nothing in one depends on who worked it out


def keep_smallest_topologies(count: int) -> None:
    """The small ones come up in every game."""
    for ends in sorted(TOPOLOGIES, key=len)[count:]:
        del TOPOLOGIES[ends]


def forget_large_topologies() -> bool:
    """Once there are too many."""
    if len(TOPOLOGIES) <= MOST_TOPOLOGIES:
        return False
    keep_smallest_topologies(MOST_TOPOLOGIES // 2)
    return True


def parts_of(strings: list[String]) -> Parts:
    """The regions of some strings: the topology of each, and what picks its lengths from the slots."""
    (neighbours, colours), parts = _neighbours(strings), []
    while neighbours:
        region = [neighbours.popitem()]
        for _, near in region:
            for joint in near:
                if joint in neighbours:
                    region.append((joint, neighbours.pop(joint)))
        ends, slots = _numbered(strings, next(_numberings(dict(region), colours)))
        topology = TOPOLOGIES.get(ends)
        if topology is None:
            topology = TOPOLOGIES[ends] = Topology(ends)
        parts.append((topology, itemgetter(*slots)))
    return tuple(parts)


def _neighbours(strings: list[String]) -> tuple[dict[int, list[int]], list[int]]:
    """Those of each joint, and a first colour for it."""
    neighbours: dict[int, list[int]] = {}
    colours = [0] * GROUND
    for _, one, other in strings:
        near = neighbours.setdefault(one, [])
        if other == GROUND:
            colours[one] += 5
        else:
            colours[one] += 1
            colours[other] += 1
            near.append(other)
            neighbours.setdefault(other, []).append(one)
    return neighbours, colours


def _numberings(neighbours: dict[int, list[int]], colours: list[int]) -> Iterator[list[int]]:
    """The joints in order of colour, by colour refinement. Each way of breaking the ties gives one more order."""
    colour_of, count = colours.__getitem__, 0
    while count < (count := len(set(map(colour_of, neighbours)))) < len(neighbours):
        colours = colours.copy()
        for joint, near in neighbours.items():
            colour = colour_of(joint)
            colours[joint] = (colour * 77 + sum(map(colour_of, near)) + 1) ** 2 % 32749
        colour_of = colours.__getitem__
    order = sorted(neighbours, key=colour_of)
    if count == len(order):
        yield order
        return
    tie = next(colours[one] for one, other in pairwise(order) if colours[one] == colours[other])
    for joint in order:
        if colours[joint] == tie:
            apart = colours.copy()
            apart[joint] = max(colours) + 1
            yield from _numberings(neighbours, apart)


def _numbered(strings: list[String], joints: list[int]) -> tuple[Ends, tuple[int, ...]]:
    numbers = dict(zip(joints, range(GROUND), strict=False))
    numbers[GROUND] = GROUND
    rows = [
        ((a, b) if (a := numbers[one]) < (b := numbers[other]) else (b, a), slot)
        for slot, one, other in strings
        if one in numbers
    ]
    rows.sort()
    ends, slots = zip(*rows, strict=True)
    return ends, slots
