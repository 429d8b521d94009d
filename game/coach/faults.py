"""What a line got wrong, where it is proven worse than another."""

from game.coach.ending import chain_through
from game.coach.findings import Reason
from game.coach.offers import capture_fault, on_offer
from game.coach.reasons import reason_for
from game.coach.study import Study
from game.rules.chains import find_offers, safe_lines


def compare(study: Study, better: int, worse: int, ranked: list[int]) -> tuple[Reason, Reason]:
    """The reason for one line, and the fault of another that is proven worse."""
    fault: Reason = {"kind": "worse", "line": study.board.line_names[worse], "proven": True}
    if plain := _plain_fault(study, better, worse):
        reason = reason_for(study, better, ranked)
        reason.pop("instead", None)  # a third line would only confuse
        return reason, fault | plain
    reason = reason_for(study, better, ranked, worse)
    return reason, reason.pop("instead", fault)


def _plain_fault(study: Study, better: int, worse: int) -> Reason | None:
    """A fault that can be seen on the board, with no need to play the game out."""
    board, free = study.board, study.free
    if find_offers(board, free):
        return capture_fault(study, worse)
    given, needed = (on_offer(board, free ^ 1 << line) for line in (worse, better))
    chain = chain_through(board, free, worse)
    is_half_hearted = len(chain.boxes) == 2 and worse != chain.opening
    if given and not needed:
        return {"kind": "third_side", "boxes": given}
    if is_half_hearted and study.is_worse(worse, chain.opening):
        return {"kind": "half_hearted", "boxes": given}
    if len(given) > len(needed) and not safe_lines(board, free):
        is_loop_first = chain_through(board, free, better).is_loop and not chain.is_loop
        return None if is_loop_first else {"kind": "longer_first", "boxes": given, "fewer": len(needed)}
    return None
