"""Pairs as many as can be paired, by Edmonds's blossom algorithm."""

from collections.abc import Mapping, Sequence

Choices = Mapping[int, Sequence[int]]


def match(choices: Choices, partners: dict[int, int]) -> None:
    """Adds to `partners`. Each in turn takes their first free choice, and pairs change only to make one more."""
    for one in choices:
        if one not in partners:
            for other in choices[one]:
                if other not in partners:
                    partners[one], partners[other] = other, one
                    break
    for one in choices:
        if one not in partners and len(choices) - len(partners) > 1:
            _augment(one, choices, partners)


def _augment(root: int, choices: Choices, partners: dict[int, int]) -> None:
    """Looks for a path from `root` to another unpaired one whose every second step is a pair, and flips it."""
    base, queue = {one: one for one in choices}, [root]
    parent: dict[int, int] = {}

    def bases_above(one: int) -> list[int]:
        path = [base[one]]
        while path[-1] != root:
            path.append(base[parent[partners[path[-1]]]])
        return path

    def shrink(one: int, other: int) -> None:
        """An odd cycle, the blossom, can be left from any of its members."""
        above = bases_above(one)
        top, inside = next(each for each in bases_above(other) if each in above), set()
        for member, child in ((one, other), (other, one)):
            while base[member] != top:
                inside |= {base[member], base[partners[member]]}
                parent[member], child = child, partners[member]
                member = parent[child]
        for member in choices:
            if base[member] in inside:
                base[member] = top
                if member not in queue:
                    queue.append(member)

    for one in queue:
        for other in choices[one]:
            if base[one] == base[other] or partners.get(one) == other:
                continue
            if other == root or partners.get(other) in parent:
                shrink(one, other)
            elif other not in parent:
                parent[other] = one
                if other not in partners:
                    return _flip(other, parent, partners)
                queue.append(partners[other])
    return None


def _flip(end: int | None, parent: dict[int, int], partners: dict[int, int]) -> None:
    while end is not None:
        one = parent[end]
        partners[end], partners[one], end = one, end, partners.get(one)
