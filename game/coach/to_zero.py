"""Nimstring as the reason for a line that wins control, where it explains more than the count does."""

from game.bots.budget import Budget
from game.bots.nimbers import Nimbers
from game.bots.nimstring import regions_of, sum_of
from game.coach.ending import can_be_declined
from game.coach.findings import Reason, RegionNimber
from game.coach.study import Study
from game.rules.board import Board

WORK = 3_000  # past this, the nimbers are no reason that a person could follow
WINS_CONTROL, LOSES_CONTROL = ("count", "control"), ("lost_count", "lost_control")


def nimbers_on(board: Board, free: int, nimbers: Nimbers) -> list[RegionNimber]:
    return [
        {
            "boxes": [box for box, sides in enumerate(board.sides) if sides & region],
            "nimber": nimbers.nimber(sum_of(nimbers, board, region)),
        }
        for region in regions_of(board, free)
    ]


def with_nimstring(study: Study, reason: Reason) -> Reason:
    """Adds the same reason or fault in terms of nimbers, for the players who know them."""
    if reason["kind"] not in WINS_CONTROL + LOSES_CONTROL:
        return reason
    nimbers = Nimbers()
    nimbers.budget = Budget(study.budget.seconds, WORK)
    found = study.within(1, lambda: _in_nimbers(study.board, study.free, reason, nimbers))
    return reason | {"nimstring": found} if found else reason


def _in_nimbers(board: Board, free: int, reason: Reason, nimbers: Nimbers) -> Reason | None:
    """None unless the line and its rival differ in who wins Nimstring, and there are nimbers to add."""
    if len(regions_of(board, free)) < 2:
        return None
    regions, line = nimbers_on(board, free, nimbers), board.line(reason["line"])
    value = nimbers.nimber(sum_of(nimbers, board, free))
    if not value or sum(bool(region["nimber"]) for region in regions) < 2:
        return None
    if can_be_declined(board, free ^ 1 << line):
        return None
    left = nimbers.nimber(sum_of(nimbers, board, free ^ 1 << line))
    if reason["kind"] in LOSES_CONTROL:
        return {"kind": "not_zero", "after": left} if left else None
    rival = reason.get("instead")
    fault = _in_nimbers(board, free, rival, nimbers) if rival and rival["kind"] in LOSES_CONTROL else None
    if left or (rival and not fault):
        return None
    before = next(region["nimber"] or 0 for region in regions if board.beside[line][0] in region["boxes"])
    found: Reason = {"kind": "to_zero", "regions": regions, "before": before, "after": before ^ value}
    return found | {"instead": rival | fault} if rival and fault else found
