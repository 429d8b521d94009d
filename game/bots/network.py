"""A small graph network that estimates a quiet position's value and best moves. tools/make_network.py trains it.

Each joint holds a row of numbers, and so does the board as a whole. In every round of message passing a joint is
updated from its neighbours and from the board, and the board from the sum of the joints.

A row is one big integer with 16 bits for each number, so that one step adds or scales a whole row.
That keeps nearly all the arithmetic out of the interpreter.
"""

from array import array
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import compress, islice
from math import exp
from operator import getitem, mul
from struct import iter_unpack

from game.bots.endgame import Lengths
from game.bots.strings import GROUND, String
from game.data_files import read_data
from game.rules.chains import LONG

FILE = "bots/network.bin"
WIDTH, ROUNDS = 64, 4
# Where a string lies: on the ground, or else by the strings of its shortest cycle, which messages cannot count.
GROUNDED, ON_NO_CYCLE, ON_ONE, ON_TWO, ON_THREE, ON_FOUR, PLACES = range(7)
LENGTHS, STRING_KINDS, LOOSE_KINDS, PARITIES = 8, 8 * PLACES, 12, 16
LOWEST_TARGET, TARGETS = -7, 16
SIZE = WIDTH * (
    (2 + ROUNDS) * STRING_KINDS + 2 * LOOSE_KINDS + PARITIES + 2 * ROUNDS + 3 + (8 * ROUNDS + 5) * WIDTH
)

BITS = 16 * WIDTH
ROW = (1 << BITS) - 1
MIDDLE = ROW // 0xFFFF << 15  # added to a row so that no number in it is negative
MIDDLES = MIDDLE * (1 + (1 << BITS) + (1 << 2 * BITS))
ONE, WEIGHT_STEPS, STEPS = 2048, 64, 8
# A clipped ReLU of a number's high byte: 0 below the middle, and at most 63 steps above it.
ACTIVATION = bytes(min(max(byte - 128, 0), 63) for byte in range(256))

Weights = Iterator[tuple[int, ...]]
Matrix = Callable[[bytes], int]


def _rows(weights: Weights, count: int, scale: int = ONE // WEIGHT_STEPS) -> list[int]:
    rows = ([32768 + weight * scale for weight in row] for row in islice(weights, count))
    return [int.from_bytes(array("H", row), "little") - MIDDLE for row in rows]


class Multiples(dict[int, int]):
    """A row of a matrix times each activation. Looking one up is much quicker than multiplying."""

    def __missing__(self, activation: int) -> int:
        multiple = self[activation] = self[1] * activation
        return multiple


def _matrix(weights: Weights, count: int = 1) -> Matrix:
    """The next `count` matrices side by side. Positions one move apart repeat many of their products."""
    parts = [_rows(weights, WIDTH, ONE // WEIGHT_STEPS // STEPS) for _ in range(count)]
    rows = [sum(row << at * BITS for at, row in enumerate(each)) for each in zip(*parts, strict=True)]

    multiples = [Multiples({1: row}) for row in rows]

    @lru_cache(maxsize=300)
    def times(activations: bytes) -> int:
        return sum(map(getitem, compress(multiples, activations), activations.replace(b"\0", b"")))

    return times


def _activations(row: int) -> bytes:
    return (row & ROW).to_bytes(2 * WIDTH, "little")[1::2].translate(ACTIVATION)


def _with_kinds(strings: list[String], joints: int) -> list[String]:
    """With each one's kind in place of its length."""
    near, twice = [0] * joints, set()
    for _, one, other in strings:
        if one != other != GROUND:
            if near[one] >> other & 1:
                twice.add((one, other))
            near[one] |= 1 << other
            near[other] |= 1 << one

    def place(one: int, other: int) -> int:
        if one == other:
            return ON_ONE
        if (one, other) in twice:
            return ON_TWO
        if near[one] & near[other]:
            return ON_THREE
        left, beyond = near[one] ^ 1 << other, near[other] ^ 1 << one
        while left:
            joint = left.bit_length() - 1
            if near[joint] & beyond:
                return ON_FOUR
            left ^= 1 << joint
        return ON_NO_CYCLE

    return [
        (PLACES * min(length, LENGTHS - 1) + (GROUNDED if other == GROUND else place(one, other)), one, other)
        for length, one, other in strings
    ]


def _loose_kind(length: int) -> int:
    return min(length, 9) - 1 if length > 0 else 7 + min(-length // 2, 4)


class Evaluation:
    """What the network makes of one position, whose joints are numbered from 0, as in a shape."""

    __slots__ = ("board", "joints", "loose", "odds", "strings")

    def __init__(self, strings: list[String], loose: Lengths) -> None:
        count = 1 + max([other if other != GROUND else one for _, one, other in strings])
        self.loose, self.strings = loose, _with_kinds(strings, count)
        boxes = count + sum([string[0] for string in strings]) + sum(map(abs, loose))
        parities = (
            len(strings) - count + sum([length > 0 for length in loose]),
            boxes,
            sum([length >= LONG for length in loose]),
            sum([string[0] >= LONG for string in strings]),
        )
        board = MIDDLE + NETWORK.start_parities[sum(n % 2 << at for at, n in enumerate(parities))]
        board += sum(NETWORK.start_loose[_loose_kind(length)] for length in loose)
        joints = [NETWORK.start(_activations(board)) + MIDDLE] * count
        for kind, one, other in self.strings:
            joints[one] += NETWORK.start_strings[kind]
            if other != GROUND:
                joints[other] += NETWORK.start_strings[kind]
        for number in range(ROUNDS):
            board, joints = self._round(number, board, joints)
        self.board, self.joints = board, joints
        value = NETWORK.value(_activations(board)) + NETWORK.value_bias
        targets = NETWORK.targets(_activations(value)) + NETWORK.target_bias
        self.odds = array("H", (targets & ROW).to_bytes(2 * WIDTH, "little")[: 2 * TARGETS])

    def _round(self, number: int, board: int, joints: list[int]) -> tuple[int, list[int]]:
        to_messages, update_joint, from_board, update_board = NETWORK.rounds[number]
        strings = NETWORK.strings[number]
        broadcast = from_board(_activations(board)) + NETWORK.biases[number]
        start = MIDDLES + (broadcast & ROW) - MIDDLE
        projections = [to_messages(_activations(joint)) + start for joint in joints]
        sums = [projection & ROW for projection in projections]
        near = [projection >> BITS & ROW for projection in projections]
        far = [(projection >> 2 * BITS) - MIDDLE for projection in projections]
        for kind, one, other in self.strings:
            message = strings[kind] + near[one]
            if other != GROUND:
                message += far[other]
                back = strings[kind] + near[other] + far[one]
                signs = back & MIDDLE
                sums[other] += back & signs - (signs >> 15)
            signs = message & MIDDLE  # a ReLU of every number at once
            sums[one] += message & signs - (signs >> 15)
        updates = [update_joint(_activations(row)) + joint for row, joint in zip(sums, joints, strict=True)]
        pooled = sum([row >> BITS for row in updates], broadcast >> BITS)
        return update_board(_activations(pooled)) + board, [row & ROW for row in updates]

    def chance(self, target: int) -> float:
        """That the value is at least `target`, which must have the parity of the boxes left."""
        at = target - LOWEST_TARGET
        beyond = min(at // 2, 0) + max(at // 2 - TARGETS // 2 + 1, 0)
        return 1 / (1 + exp(min(2 * beyond - (self.odds[at - 2 * beyond] - 32768) / ONE, 50)))

    def scores(self) -> list[float]:
        """How good it looks to open each string and then each loose chain, in logarithms of chances."""
        spread = NETWORK.move_board(_activations(self.board)) + MIDDLE
        ends = {at: NETWORK.move_joint(_activations(joint)) for at, joint in enumerate(self.joints)} | {
            GROUND: 0
        }
        rows = [NETWORK.move_strings[kind] + ends[one] + ends[other] for kind, one, other in self.strings]
        rows += [NETWORK.move_loose[_loose_kind(length)] for length in self.loose]
        return [
            sum(map(mul, NETWORK.move_score, _activations(spread + row))) / (WEIGHT_STEPS * STEPS)
            for row in rows
        ]


class Network:
    """The weights, in the order of tools/native/network.hpp."""

    def __init__(self, data: bytes) -> None:
        weights = iter_unpack(f"{WIDTH}b", data)
        self.start_strings = _rows(weights, STRING_KINDS)
        self.start_parities = _rows(weights, PARITIES)
        self.start_loose = _rows(weights, LOOSE_KINDS)
        self.move_strings = _rows(weights, STRING_KINDS)
        self.move_loose = _rows(weights, LOOSE_KINDS)
        self.move_score = next(weights)
        self.strings = [_rows(weights, STRING_KINDS) for _ in range(ROUNDS)]
        *biases, self.value_bias, self.target_bias = (MIDDLE + row for row in _rows(weights, 2 * ROUNDS + 2))
        self.biases = [
            joint + (board << BITS) for joint, board in zip(biases[::2], biases[1::2], strict=True)
        ]
        self.rounds = [[_matrix(weights, count) for count in (3, 2, 2, 1)] for _ in range(ROUNDS)]
        self.start, self.move_joint, self.move_board, self.value, self.targets = (
            _matrix(weights) for _ in range(5)
        )


NETWORK = Network(read_data(FILE))
