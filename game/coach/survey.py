"""Plain facts about a position or a game. None needs a search."""

from game.coach.ending import can_be_declined, drawn, wants_odd
from game.coach.findings import Survey
from game.rules.board import Board, each_line
from game.rules.chains import EDGE, LONG, boxes_left, find_chains, free_sides, safe_lines, take_all
from game.rules.game import Game


def chains_of(game: Game) -> Survey:
    """The chains once any boxes on offer are taken, the lines that give boxes away, and what the count says."""
    board, rest = game.board, take_all(game.board, game.free)
    chains = [chain for chain in find_chains(board, rest) if chain.boxes]
    # A chain from a joint back to itself is a loop in the making, and loops do not count.
    rings = [chain for chain in chains if chain.is_loop or chain.ends[0] == chain.ends[1] != EDGE]
    odd_seat = game.turn if wants_odd(board, rest) else 1 - game.turn
    return {
        "chains": drawn(chains),
        "gifts": sorted(set(each_line(rest)) - set(safe_lines(board, rest))),
        "long": sum(len(chain.boxes) >= LONG for chain in chains if chain not in rings),
        "may_decline": bool(rest) and can_be_declined(board, game.free),
        "wants_odd": odd_seat if game.players == 2 else None,
        "stage": _stage(board, rest),
    }


def _stage(board: Board, free: int) -> str:
    """How far the count has got. No box is on offer."""
    inner = sum(1 << line for line in each_line(free) if len(board.beside[line]) == 2)
    if max(free_sides(board, inner)) < 2:
        return "short"  # no three boxes are still joined
    if max(free_sides(board, free)) == 2:
        return "settled"
    return "forming" if safe_lines(board, free) and boxes_left(board, free) == len(board.sides) else "open"


def facts_of(game: Game) -> list[tuple[int, int]]:
    """For each move: the boxes that it newly put on offer, and those on offer that it passed by."""
    board, free, facts = game.board, game.start.free, []

    def on_offer(free: int) -> int:
        return boxes_left(board, free) - boxes_left(board, take_all(board, free))

    for ply in game.plies:
        before = on_offer(free)
        free ^= 1 << ply.line
        facts.append((0, 0) if ply.boxes else (on_offer(free) - before, before))
    return facts
