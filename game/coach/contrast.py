"""Why one line is better than another: what differs between best play after each.

A line nets the short chains that change hands first, plus or minus what control is worth. So the better line
must win control, change its worth, or do better in the short chains. The largest gain is the reason.
"""

from game.bots.options import Option, result_of
from game.coach.ending import Ending, drawn, ending_of, wants_odd
from game.coach.findings import Reason
from game.coach.study import Study, Variation, results_of

CLEAR_GAP = (
    0.2  # the share of the gap between two lines' results that MCTS must see, to be telling them apart
)
DRAW_GAP = 0.2  # from a half, past which MCTS does not expect a draw
# By who gets control after the better line and after the worse: what the one does, and what the other does.
KINDS = {
    (1, -1): ("control", "lost_control"),
    (1, 0): ("control", "no_control"),
    (0, -1): ("no_chain", "lost_control"),
    (1, 1): ("grow", "shrank"),
    (-1, -1): ("spoil", "fed"),
}
BY_COUNT = {"control": "count", "lost_control": "lost_count"}


def forecast(study: Study, option: Option, part: float, is_provable: bool) -> tuple[Variation, Ending] | None:
    """None if time ran out, or if the variation ends otherwise than the search says that it should."""
    variation = study.variation(option.line, part, is_provable)
    if not variation:
        return None
    ending = ending_of(study.position, variation.lines)
    result, (low, high) = result_of(study.lead + ending.net), results_of(option, study.lead)
    if not low <= result <= high:
        return None
    tolerance = DRAW_GAP if result == 0.5 else 0.5
    return (variation, ending) if abs(result - _expected(study, variation, ending)) < tolerance else None


def _expected(study: Study, variation: Variation, ending: Ending) -> float:
    return result_of(study.lead + ending.net) if variation.expected is None else variation.expected


def contrast(
    study: Study, better: tuple[Variation, Ending], worse: tuple[Variation, Ending], is_known_worse: bool
) -> Reason | None:
    """The reason for the better line, which holds the fault of the worse as `instead`."""
    (variation, ending), (other_variation, other) = better, worse
    is_proven = variation.is_proven and other_variation.is_proven
    if ending.net <= other.net:
        return None
    if not is_proven and not is_known_worse:
        gap = result_of(study.lead + ending.net) - result_of(study.lead + other.net)
        if not gap or _expected(study, *better) - _expected(study, *worse) < CLEAR_GAP * gap:
            return None
    by_control = ending.control * ending.worth - other.control * other.worth
    by_trade = ending.net - other.net - by_control
    kinds = KINDS[ending.control, other.control] if by_control >= by_trade else ("trade", "lost_trade")
    reason, fault = facts(study, kinds[0], *better), facts(study, kinds[1], *worse)
    if kinds[0] == "spoil" and len(ending.loops) > len(other.loops):
        reason["kind"] = "spoil_by_loop"
    return reason | {"proven": is_proven, "instead": fault | {"proven": is_proven}}


def facts(study: Study, kind: str, variation: Variation, ending: Ending) -> Reason:
    names = [study.board.line_names[line] for line in variation.lines]
    is_trade = kind in ("trade", "lost_trade")
    return {
        "kind": BY_COUNT.get(kind, kind) if ending.follows_count else kind,
        "line": names[0],
        "variation": names[1:],
        "proven": variation.is_proven,
        "chains": drawn(ending.short if is_trade else ending.long + ending.loops),
        "long": len(ending.long),
        "odd": wants_odd(study.board, study.free),
        "worth": ending.worth,
        "took": ending.took,
        "gave": ending.gave,
    }
