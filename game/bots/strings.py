"""A quiet position as strings and coins: joints, tied to each other and to the ground by whole chains.

A joint is a box with three or four free sides. A chain that touches no joint is loose; see endgame.py.
"""

from struct import pack

from game.bots.endgame import Lengths
from game.rules.board import Board
from game.rules.chains import EDGE, Chain, find_chains

String = tuple[int, int, int]  # its boxes, then its ends, the lower first
GROUND = 127  # above every joint, of which there are at most 81
# A joint's colour sums these. Fewer strings give a lower colour, so the moves that settle most sort first.
WEIGHTS = [(1 << 20) + pow(7, 3 + kind, 65521) for kind in range(2 * 82)]


def strings_of(board: Board, free: int) -> tuple[list[String], Lengths]:
    chains = find_chains(board, free)
    tied = [string for chain in chains if (string := string_of(chain))]
    return tied, tuple(sorted(length_of(chain) for chain in chains if not string_of(chain)))


def length_of(chain: Chain) -> int:
    return -len(chain.boxes) if chain.is_loop else len(chain.boxes)


def string_of(chain: Chain) -> String | None:
    ends = sorted(GROUND if end == EDGE else end for end in chain.ends)
    return (len(chain.boxes), ends[0], ends[1]) if ends and ends[0] != GROUND else None


def cut(strings: list[String], at: int) -> tuple[list[String], int, Lengths]:
    """Opens one chain: the strings that remain, the boxes that fall, and the chains that come loose."""
    given, one, other = strings[at]
    rest = strings[:at] + strings[at + 1 :]
    loosened: Lengths = ()
    joints = [one] if other in (GROUND, one) else [one, other]
    for joint in joints:
        held = [string for string in rest if string[1] == joint or string[2] == joint]
        if len(held) == 2:
            (length, a, b), (more, c, d) = held
            if a == b or c == d:  # a chain from the joint back to itself holds it twice
                continue
            rest.remove(held[0])
            rest.remove(held[1])
            a, c = a + b - joint, c + d - joint
            if a == GROUND and c == GROUND:
                loosened += (length + more + 1,)
            else:
                rest.append((length + more + 1, a, c) if a < c else (length + more + 1, c, a))
        elif len(held) == 1:
            length, a, b = rest.pop(rest.index(held[0]))
            if a == b:
                loosened += (-length - 1,)
            else:  # the joint hangs by one chain, and both fall
                given += length + 1
                if a + b - joint != GROUND:
                    joints.append(a + b - joint)
    return rest, given, loosened


def shape_of(strings: list[String]) -> bytes:
    """The strings with their joints renumbered by what is tied to them, shortest chains first.

    Equal shapes are the same game. Nearly all positions that are the same game get the same shape.
    """
    if not strings:
        return b""
    colours = [0] * 128
    for length, one, other in strings:
        if other == GROUND:
            colours[one] += WEIGHTS[2 * length]
        else:
            weight = WEIGHTS[2 * length + 1]
            colours[one] += weight
            colours[other] += weight
    refined: dict[int, int] = {}
    get = refined.get
    for length, one, other in strings:
        here = colours[one]
        if other == GROUND:
            if one not in refined:
                refined[one] = here << 8
        else:
            there = colours[other]
            refined[one] = get(one, here << 8) + (there + length) % 61
            refined[other] = get(other, there << 8) + (here + length) % 61
    for number, joint in enumerate(sorted(refined, key=refined.__getitem__)):
        colours[joint] = number
    colours[GROUND] = GROUND
    codes = [
        length << 16 | (b << 8 | a if (a := colours[one]) < (b := colours[other]) else a << 8 | b)
        for length, one, other in strings
    ]
    codes.sort()
    return pack(f"<{len(codes)}I", *codes)


def strings_in(shape: bytes) -> list[String]:
    return list(zip(shape[2::4], shape[0::4], shape[1::4], strict=False))
