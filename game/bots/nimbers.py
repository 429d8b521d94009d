"""The nimbers of quiet positions, as strings and coins.

Cutting a long string is loony, so it is never a move, and all that it does is to hold its joints. It therefore counts
as a string to the ground at each end. A joint with two of those never comes loose, so it counts as the ground too.
"""

from __future__ import annotations

from collections.abc import Sequence
from operator import itemgetter

from game.bots.budget import Budget
from game.bots.strings import GROUND, String, shape_of, strings_in
from game.rules.chains import LONG

MOST_PARTS = 60_000  # about 35 MB


class Part:
    """Joints that short strings connect. No move elsewhere changes it."""

    __slots__ = ("moves", "nimber", "ruled_out", "shape", "size")

    def __init__(self, shape: bytes, size: int) -> None:
        self.shape, self.size = shape, size
        self.nimber: int | None = None
        self.ruled_out = 0  # a bit for each nimber that some move leads to
        self.moves: list[Sum] | None = None


Sum = tuple[int, list[Part]]  # a nimber, plus some parts, the smallest first


class Nimbers:
    """Asks only whether a sum has one nimber, since a single move can refute that (Lemoine and Viennot)."""

    def __init__(self) -> None:
        self.budget = Budget(1)
        self.parts: dict[bytes, Part] = {}

    def sum_of(self, strings: Sequence[String]) -> Sum:
        """A string with both ends on the ground is a loose chain."""
        kept = [string for string in strings if string[0] < LONG]
        ends = [end for string in strings if string[0] >= LONG for end in string[1:]]
        for joint in set(ends):
            for _ in range(min(ends.count(joint), 2)):
                kept = _held(kept, joint)
        return self._split(kept)

    def nimber(self, position: Sum) -> int:
        total, parts = position
        for part in parts:
            total ^= self._nimber(part)
        return total

    def equals(self, position: Sum, nimber: int) -> bool:
        total, parts = position
        last = None
        for part in parts:
            if part.nimber is not None:
                total ^= part.nimber
            else:
                if last:
                    total ^= self._nimber(last)
                last = part
        return self._has(last, total ^ nimber) if last else total == nimber

    def _nimber(self, part: Part) -> int:
        nimber = 0
        while not self._has(part, nimber):
            nimber += 1
        return nimber

    def _has(self, part: Part, nimber: int) -> bool:
        if part.nimber is not None:
            return part.nimber == nimber
        if part.ruled_out >> nimber & 1:
            return False
        moves = part.moves or self._moves(part)
        unknown = []
        for move in moves:
            total, parts = move
            for each in parts:
                if each.nimber is None:
                    unknown.append(move)
                    break
                total ^= each.nimber
            else:
                part.ruled_out |= 1 << total
        if part.ruled_out >> nimber & 1:
            return False
        self.budget.spend(1)
        for move in unknown:
            if self.equals(move, nimber):
                part.ruled_out |= 1 << nimber
                return False
        for less in range(nimber):
            if self._has(part, less):
                return False
        part.nimber, part.moves = nimber, None
        return True

    def _moves(self, part: Part) -> list[Sum]:
        """Those that leave least to search come first."""
        if len(self.parts) > MOST_PARTS:
            self._forget_small()
        strings, placed, last = strings_in(part.shape), [], None
        for at, string in enumerate(strings):
            if string[0] < LONG and string != last:
                last = string
                self.budget.spend(1)
                move = self._split(_cut(strings, at))
                placed.append((move[1][-1].size if move[1] else 0, move))
        placed.sort(key=itemgetter(0))
        moves = part.moves = [move for _, move in placed]
        return moves

    def _split(self, strings: list[String]) -> Sum:
        groups: dict[int, list[String]] = {}
        total = 0
        for string in strings:
            _, one, other = string
            if one == GROUND:
                total ^= 1
                continue
            group, far = groups.get(one), groups.get(other)
            if group is None:
                group = groups[one] = far or []
            elif far and far is not group:
                group += far
                for joint in groups:
                    if groups[joint] is far:
                        groups[joint] = group
            if other != GROUND:
                groups[other] = group
            group.append(string)
        parts = []
        for group in {id(group): group for group in groups.values()}.values():
            shape = shape_of(group)
            part = self.parts.get(shape)
            if part is None:
                part = self.parts[shape] = Part(shape, sum([SIZES[string[0]] for string in group]))
            if part.nimber is None:
                parts.append(part)
            else:
                total ^= part.nimber
        if len(parts) > 1:
            parts.sort(key=lambda part: part.size)
        return total, parts

    def _forget_small(self) -> None:
        """Keeps what cost most to find."""
        for part in self.parts.values():
            part.moves = None
        learnt = [part for part in self.parts.values() if part.ruled_out or part.nimber is not None]
        learnt.sort(key=lambda part: -part.size)
        self.parts = {part.shape: part for part in learnt[: MOST_PARTS // 2]}


SIZES = (4, 3, 2, 0)


def _cut(strings: list[String], at: int) -> list[String]:
    """What is left once a short string is cut and its boxes are taken."""
    rest = strings.copy()
    for joint in rest.pop(at)[1:]:
        if joint == GROUND:
            break
        held = [string for string in rest if string[1] == joint or string[2] == joint]
        if len(held) == 2:
            (length, a, b), (more, c, d) = held
            rest.remove(held[0])
            rest.remove(held[1])
            length, a, c = length + more + 1, a + b - joint, c + d - joint
            if length < LONG:
                rest.append((length, a, c) if a < c else (length, c, a))
            else:
                rest = _held(_held(rest, a), c)
    return rest


def _held(strings: list[String], joint: int) -> list[String]:
    """With one more long string at this joint."""
    if joint == GROUND:
        return strings
    long = LONG, joint, GROUND
    if long not in strings:
        strings.append(long)
        return strings
    strings.remove(long)
    return [
        (string[0], string[1] + string[2] - joint, GROUND)
        if string[1] == joint or string[2] == joint
        else string
        for string in strings
    ]
