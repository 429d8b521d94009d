"""Why a line is good. A reason holds facts, which `game.app.coach.reasons` puts into words."""

from itertools import cycle, islice

from game.bots.options import Option, result_of
from game.coach.contrast import contrast, facts, forecast
from game.coach.ending import can_be_declined, chain_through, drawn, wants_odd
from game.coach.findings import Reason
from game.coach.offers import capture_reason, on_offer
from game.coach.study import Study
from game.rules.chains import LONG, find_chains, find_offers, gives_away, safe_lines
from game.rules.position import Position

HIGHEST_RANK = 16  # past this cycle rank, a variation is guesswork
MOST_RIVALS, MOST_TRIES = 3, 6


def plain_reason(position: Position, line: int) -> Reason:
    """What a line does, which needs no search and holds for any number of players."""
    board, free = position.board, position.free
    reason: Reason = {"line": board.line_names[line], "proven": True}
    if closed := board.closes(free, line):
        return reason | {"kind": "take" if len(closed) == 1 else "double_cross", "boxes": closed}
    given = on_offer(board, free ^ 1 << line)
    reason["boxes"] = given
    if find_offers(board, free):
        return reason | {"kind": "decline"}
    if not given:
        return reason | {"kind": "safe"}
    chains, chain = find_chains(board, free), chain_through(board, free, line)
    if safe_lines(board, free):
        return reason | {"kind": "sacrifice", "is_sacrifice": True}
    if len(chains) == 1:
        return reason | {"kind": "last_chain"}
    if len(given) > min(gives_away(board, free, each.opening) for each in chains):
        return reason | {"kind": "longer"}
    is_split = len(chain.boxes) == 2 and line == chain.opening
    return reason | {"kind": "hard_hearted" if is_split else "shortest"}


def too_early(position: Position, line: int) -> Reason:
    reason = plain_reason(position, line)
    if reason["kind"] != "safe":
        return reason
    return reason | {"kind": "early", "odd": wants_odd(position.board, position.free)}


def reason_for(study: Study, line: int, ranked: list[int], worse: int | None = None) -> Reason:
    """`ranked` has the lines in the order that a search liked them. `worse` is a line proven worse than this."""
    plain = plain_reason(study.position, line)
    if find_offers(study.board, study.free):
        return plain | (capture_reason(study, line) or {})
    if study.reduced.graph.cycle_rank > HIGHEST_RANK:
        return too_early(study.position, line)
    option = study.option(line)
    if worse is not None:
        return plain | (_against(study, option, [study.option(worse)], is_known_worse=True) or {})
    rivals = _rivals(study, option, ranked)
    found = study.within(0.3, lambda: _proven_worse(study, option, rivals))
    if found is None:
        return plain | (_against(study, option, rivals[:MOST_RIVALS], is_known_worse=False) or {})
    if found:
        return plain | (_against(study, option, found, is_known_worse=True) or {})
    return plain | (_among_equals(study, option, plain) or {})


def _rivals(study: Study, option: Option, ranked: list[int]) -> list[Option]:
    """The other lines that a person would think of, the least liked first: the safe, or else the cheapest."""
    board, free = study.board, study.free
    costs = {chain.opening: gives_away(board, free, chain.opening) for chain in find_chains(board, free)}
    places, least = {line: place for place, line in enumerate(ranked)}, min(costs.values())
    lines = sorted((line for line in costs if costs[line] == least), key=lambda line: -places.get(line, 0))
    if chain_through(board, free, option.line).is_loop:  # a loop is given in place of a chain
        chains = [chain for chain in find_chains(board, free) if not chain.is_loop]
        lines += sorted((chain.opening for chain in chains), key=costs.__getitem__)[:1]
    rivals: dict[object, Option] = {option.outcome: option}
    for rival in map(study.option, lines):
        rivals.setdefault(rival.outcome, rival)
    return list(rivals.values())[1:]


def _proven_worse(study: Study, option: Option, rivals: list[Option]) -> list[Option] | None:
    """A rival with a worse result, or else a worse margin. Empty if all are as good; None if that is unknown."""
    low, high = option.bounds()
    if low < high and study.lead + low < 0:
        return None
    for target in sorted({low, *(each for each in (-study.lead, 1 - study.lead) if each <= low)}):
        for rival in sorted(rivals, key=lambda each: each.bounds()[1] >= target):
            if not rival.reaches(target):
                return [rival]
    return [] if low == high and not any(rival.reaches(low + 1) for rival in rivals) else None


def _against(study: Study, option: Option, rivals: list[Option], is_known_worse: bool) -> Reason | None:
    board, free = study.board, study.free
    chain = chain_through(board, free, option.line)
    if is_known_worse and chain.is_loop:
        other = chain_through(board, free, rivals[0].line)
        if not other.is_loop and len(other.boxes) >= LONG:
            fault: Reason = {"kind": "chain_first", "line": board.line_names[rivals[0].line], "proven": True}
            return {"kind": "loop_first", "instead": fault | {"boxes": other.boxes}}
    if not rivals:
        return None
    low, high = option.bounds()
    # What a forecast proves on its way steers the next try clear of its blunders.
    better = None
    for rival in islice(cycle(rivals), MOST_TRIES):
        better = better or forecast(study, option, 0.4, low == high)
        worse = better and forecast(study, rival, 0.6, low == high)
        if better and worse and (reason := contrast(study, better, worse, is_known_worse)):
            is_early = can_be_declined(board, option.free) and not can_be_declined(board, rival.free)
            return reason | {"kind": "preemptive"} if is_early and len(chain.boxes) >= LONG else reason
        if better and not better[0].is_proven and result_of(study.lead + better[1].net) < 1:
            better = None
    return None


def _among_equals(study: Study, option: Option, plain: Reason) -> Reason | None:
    """Every line that a person would think of is proven as good as this one."""
    if plain["kind"] == "shortest":
        chains = [chain for chain in find_chains(study.board, study.free) if chain.boxes]
        return {"chains": drawn(chains)}
    if plain["kind"] != "safe":
        return None
    if not safe_lines(study.board, option.free):
        return {"kind": "last_safe"}
    found = forecast(study, option, 1, True)
    if found and found[0].is_proven and found[1].control == 1 and found[1].follows_count:
        return facts(study, "keep_count", *found)
    return {"kind": "any_safe"}
