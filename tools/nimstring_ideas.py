"""What Nimstring has to do with the lines that win a position."""

from collections.abc import Callable

from game import Game, Nimstring, nimstring
from game.bots.nimstring import regions_of
from game.bots.options import Solver
from game.rules.chains import captures
from game.rules.position import Position
from tools.themes import winning_lines


def solved(position: Position) -> Nimstring:
    return nimstring(Game.from_position(position), nodes=10**8)


def nimbers_of(position: Position) -> list[int]:
    """Those of its regions, but for zeros."""
    return sorted(region.nimber for region in solved(position).regions if region.nimber)


def _winning(position: Position, solver: Solver) -> set[str]:
    return {position.board.line_names[line] for line in winning_lines(solver, position)}


def is_won_by_zero(position: Position, solver: Solver) -> bool:
    """The lines that win the game are just the moves to zero."""
    if captures(position.board, position.free):
        return False
    return _winning(position, solver) == set(solved(position).moves_to_zero) != set()


def is_lost_by_zero(position: Position, solver: Solver) -> bool:
    """Nimstring can be won, and so can the game, but never both."""
    to_zero = set(solved(position).moves_to_zero)
    if captures(position.board, position.free) or not to_zero:
        return False
    return bool(winning := _winning(position, solver)) and not winning & to_zero


def has_a_sum(position: Position) -> bool:
    """Nimbers to add, which are not all ones."""
    nimbers = nimbers_of(position) if len(regions_of(position.board, position.free)) > 1 else []
    return len(nimbers) > 1 and nimbers[-1] > 1


def is_won_by_a_sum(position: Position, solver: Solver) -> bool:
    return has_a_sum(position) and is_won_by_zero(position, solver)


def _answers_a_loony_move(position: Position, solver: Solver, is_rest_zero: bool) -> bool:
    """It is won only by leaving the last boxes if the rest is zero, and otherwise only by taking them."""
    found, board, free = solved(position), position.board, position.free
    if found.value != "loony" or not any(region.nimber for region in found.regions):
        return False
    if is_rest_zero == bool(found.moves_to_zero):
        return False
    takes = [bool(board.closes(free, line)) for line in winning_lines(solver, position)]
    if takes != [not is_rest_zero] or solver.reduced(board, free).taken:
        return False
    while not is_rest_zero and (lines := captures(board, position.free)):
        position = position.draw(lines[0])[0]
    return is_rest_zero or is_won_by_zero(position, solver)


NIMSTRING_IDEAS: dict[str, Callable[[Position, Solver], bool]] = {
    "zero": is_won_by_zero,
    "loony-leave": lambda position, solver: _answers_a_loony_move(position, solver, is_rest_zero=True),
    "loony-take": lambda position, solver: _answers_a_loony_move(position, solver, is_rest_zero=False),
    "nimbers": is_won_by_a_sum,
    "zero-loses": is_lost_by_zero,
}
