"""Nimstring: the same lines, but whoever cannot move loses. Its winner gets control."""

from contextlib import suppress
from typing import Literal, NamedTuple

from game.bots.budget import Budget, BudgetExceeded
from game.bots.nimbers import Nimbers, Sum
from game.bots.strings import GROUND, string_of
from game.rules.board import Board, each_line
from game.rules.chains import LONG, Chain, find_chains, settle_captures, take_all
from game.rules.game import Game

SHARED_NIMBERS = Nimbers()


class Region(NamedTuple):
    """Boxes that free lines connect."""

    boxes: tuple[str, ...]
    nimber: int | None  # None if time ran out


class Nimstring(NamedTuple):
    """All but the value speak of the board as it is once any boxes on offer are taken."""

    value: int | Literal["loony"] | None  # None if time ran out
    regions: tuple[Region, ...]
    loony_moves: tuple[str, ...]
    moves_to_zero: tuple[str, ...]
    is_complete: bool  # every region has its nimber, and no move to zero is missing


def nimbers_for(budget: Budget) -> Nimbers:
    """Short searches add up. A limit on work gives the same answer every time only if nothing is remembered."""
    nimbers = SHARED_NIMBERS if budget.nodes is None else Nimbers()
    nimbers.budget = budget
    return nimbers


def sum_of(nimbers: Nimbers, board: Board, free: int) -> Sum:
    """The position once any boxes on offer are taken."""
    chains = find_chains(board, take_all(board, free))
    return nimbers.sum_of([string_of(chain) or (len(chain.boxes), GROUND, GROUND) for chain in chains])


def sound_lines(chain: Chain) -> tuple[int, ...]:
    """Those that are not loony. They all come to the same thing."""
    length = len(chain.boxes)
    return () if length >= LONG else (chain.opening,) if length == 2 else chain.lines


def regions_of(board: Board, free: int) -> list[int]:
    """The free lines of each, the smallest first."""
    regions: list[int] = []
    for sides in board.sides:
        if sides := sides & free:
            joined = sides | sum(region for region in regions if region & sides)
            regions = [region for region in regions if not region & sides] + [joined]
    return sorted(regions, key=int.bit_count)


def nimstring(game: Game, budget: Budget) -> Nimstring:
    if game.players != 2:
        raise ValueError("Nimstring is a game of two players.")
    board, nimbers = game.board, nimbers_for(budget)
    free = take_all(board, game.free)
    regions, chains = regions_of(board, free), find_chains(board, free)
    found: dict[int, int] = {}
    value, to_zero, is_complete = None, list[int](), False
    with suppress(BudgetExceeded):
        total = 0
        for region in regions:
            found[region] = nimbers.nimber(sum_of(nimbers, board, region))
            total ^= found[region]
        value = total
        for region in regions if total else ():
            for lines in map(sound_lines, find_chains(board, region)):
                if lines:
                    budget.spend(1)
                    if nimbers.equals(sum_of(nimbers, board, region ^ 1 << lines[0]), total ^ found[region]):
                        to_zero += lines
        is_complete = True
    sound = {line for chain in chains for line in sound_lines(chain)}
    return Nimstring(
        "loony" if settle_captures(board, game.free)[2] else value,
        tuple(Region(_boxes_of(board, region), found.get(region)) for region in regions),
        tuple(board.line_names[line] for line in each_line(free) if line not in sound),
        tuple(board.line_names[line] for line in sorted(to_zero)),
        is_complete,
    )


def _boxes_of(board: Board, region: int) -> tuple[str, ...]:
    return tuple(name for name, sides in zip(board.box_names, board.sides, strict=True) if sides & region)
