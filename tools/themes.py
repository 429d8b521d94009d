"""What a position teaches, going by the coach's reasons for the lines that win it."""

from collections.abc import Iterator
from random import Random

from game.bots.budget import Budget
from game.bots.options import Option, Solver, lead_of
from game.bots.simple import medium_line
from game.coach.findings import Reason
from game.coach.reasons import reason_for
from game.coach.study import Study
from game.rules.board import each_line
from game.rules.chains import EDGE, boxes_left, find_chains, gives_away, safe_lines
from game.rules.position import Position

BY_KIND = {
    **dict.fromkeys(("take", "double_cross", "no_deal", "take_last"), "capture"),
    **dict.fromkeys(("any_safe", "last_safe", "keep_count"), "safe"),
    **dict.fromkeys(("take_then_deal", "double_deal", "decline"), "double-deal"),
    **dict.fromkeys(("count", "control", "no_chain"), "count"),
    **dict.fromkeys(("grow", "spoil", "spoil_by_loop"), "price"),
    "shortest": "shortest",
    "hard_hearted": "hard-hearted",
    "take_all": "take-all",
    "loop_first": "order",
    "preemptive": "preemptive",
    "trade": "short-chains",
}


def winning_lines(solver: Solver, position: Position) -> list[int]:
    board, free = position.board, position.free
    return [n for n in each_line(free) if Option(solver, board, free, n).reaches(1 - lead_of(position))]


def reason_of(position: Position, line: int) -> Reason:
    """From a fresh solver, so that it is the same every time."""
    study = Study(position, Solver(), Budget(3600, 10**9))
    study.option(line).value()
    return reason_for(study, line, [])


def theme_of(position: Position, line: int) -> str | None:
    reason = reason_of(position, line)
    theme = BY_KIND.get(reason["kind"])
    if theme == "double-deal" and Solver().reduced(position.board, position.free).price == 4:
        return "loop"
    if theme == "count" and reason.get("boxes"):
        return "sacrifice"
    return theme


def is_settled(position: Position) -> bool:
    """Nothing but separate chains and loops."""
    return all(set(chain.ends) <= {EDGE} for chain in find_chains(position.board, position.free))


def depth_of(position: Position) -> int:
    return position.free.bit_count() - boxes_left(position.board, position.free)


def casual_positions(size: str, rng: Random) -> Iterator[Position]:
    """The start of each turn in a game between players who take every box.

    Some games favour the border, which makes loops, and some have careless lines, which close boxes early.
    """
    position, closed = Position(size), False
    board, border, carelessness = position.board, rng.choice((0, 0.5)), rng.choice((0, 0.2))
    while position.free:
        if not closed:
            yield position
        line = medium_line(board, position.free, rng)
        if line in (safe := safe_lines(board, position.free)):
            free = position.free
            careless = rng.random() < carelessness and [
                n for n in each_line(free) if gives_away(board, free, n) == 1
            ]
            line = min(careless or safe, key=lambda each: rng.random() + border * len(board.beside[each]))
        position, boxes = position.draw(line)
        closed = bool(boxes)


def narrowly_won(solver: Solver, position: Position) -> Position | None:
    """The same lines, with the closed boxes so shared that the first seat, to move, only just wins."""
    closed, value = len(position.closed_boxes), solver.reduced(position.board, position.free).value()
    mine = max((closed - value) // 2 + 1, 0)
    return Position(position.size, position.lines, (mine, closed - mine)) if mine <= closed else None
