"""What a review says of a game, given what the worker has found out so far."""

from __future__ import annotations

from collections.abc import Sequence

from game.coach.mistakes import Mistake, Verdict
from game.i18n.messages import N_, _, ngettext
from game.rules.record import Record
from game.view.words import about, who

NEARLY_EVEN = 0.08


def proven_standing(record: Record, verdict: Verdict) -> str:
    """Nothing, if neither side is proven safe."""
    seat, low, high, *_rest = verdict.of(verdict.seat if verdict.low >= 0 else 1 - verdict.seat)
    if low == high == 0:
        return _("Proven: a draw with best play.")
    if low == high:
        said = (
            N_("Proven: you win by {lead} with best play."),
            N_("Proven: {name} wins by {lead} with best play."),
        )
    elif low > 0:
        said = N_("Proven: you win by at least {lead}."), N_("Proven: {name} wins by at least {lead}.")
    elif low == 0:
        said = N_("Proven: you can at least draw."), N_("Proven: {name} can at least draw.")
    else:
        return ""
    return about(record, seat, *said, lead=low)


def likely_standing(record: Record, chance: float | None, is_settled: bool) -> str:
    """`chance` is the mover's."""
    if chance is None:
        return _("Too early to tell who is ahead.") if is_settled else _("Analysing…")
    if abs(chance - 0.5) <= NEARLY_EVEN:
        return _("Estimate, not proven: either side may win.")
    seat = record.game.turn if chance > 0.5 else 1 - record.game.turn
    you, other = N_("Estimate, not proven: you are ahead."), N_("Estimate, not proven: {name} is ahead.")
    return about(record, seat, you, other)


def harm(record: Record, mistake: Mistake, has_lost: bool) -> str:
    values = {"played": mistake.played, "best": mistake.best}
    if mistake.kind == "boxes" and mistake.seat == record.you:
        return ngettext(
            "Proven: you threw away at least {count} box with {played}. {best} is better.",
            "Proven: you threw away at least {count} boxes with {played}. {best} is better.",
            mistake.boxes,
            **values,
        )
    if mistake.kind == "boxes":
        return ngettext(
            "Proven: {name} threw away at least {count} box with {played}. {best} is better.",
            "Proven: {name} threw away at least {count} boxes with {played}. {best} is better.",
            mistake.boxes,
            name=who(record, mistake.seat),
            **values,
        )
    if mistake.kind == "lost" and not has_lost:
        return _("Proven: {played} loses against best play. {best} is better.", **values)
    if mistake.kind == "probably":
        you = N_("Estimate, not proven: you may have lost the game with {played}. Try {best}.")
        other = N_("Estimate, not proven: {name} may have lost the game with {played}. Try {best}.")
    elif mistake.kind == "drew":
        you = N_("Proven: you threw away a win with {played}. {best} wins.")
        other = N_("Proven: {name} threw away a win with {played}. {best} wins.")
    elif mistake.goal == "win":
        you = N_("Proven: you lost the game with {played}. {best} wins.")
        other = N_("Proven: {name} lost the game with {played}. {best} wins.")
    else:
        you = N_("Proven: you lost the game with {played}. {best} at least draws.")
        other = N_("Proven: {name} lost the game with {played}. {best} at least draws.")
    return about(record, mistake.seat, you, other, **values)


def summary(record: Record, verdicts: Sequence[Verdict], mistakes: list[Mistake]) -> str:
    """How the game stood where proof begins, and what each side threw away from there."""
    proven = [
        at for at, each in enumerate(verdicts) if each.low > 0 or each.high < 0 or each.low == each.high
    ]
    if not proven:
        return _("The result is not proven yet: too many lines are free.")
    first, number = verdicts[proven[0]], proven[0] + 1
    if first.low == first.high == 0:
        you = other = N_("Before move {number}, the game was a draw with best play.")
    elif number == 1:
        you = N_("With best play, you win this game from the start.")
        other = N_("With best play, {name} wins this game from the start.")
    else:
        you = N_("Proof reaches back to move {number}. By then, you could force a win.")
        other = N_("Proof reaches back to move {number}. By then, {name} could force a win.")
    opening = about(record, first.seat if first.low > 0 else 1 - first.seat, you, other, number=number)
    return " ".join([opening, *(_account(record, seat, mistakes) for seat in (0, 1))])


def _account(record: Record, seat: int, mistakes: list[Mistake]) -> str:
    own = [each for each in mistakes if each.seat == seat and each.kind != "probably"]
    boxes = sum(each.boxes for each in own)
    if not own:
        return about(record, seat, N_("You made no proven mistake."), N_("{name} made no proven mistake."))
    if seat == record.you:
        return ngettext(
            "You made {count} proven mistake. Boxes thrown away: {boxes}.",
            "You made {count} proven mistakes. Boxes thrown away: {boxes}.",
            len(own),
            boxes=boxes,
        )
    return ngettext(
        "{name} made {count} proven mistake. Boxes thrown away: {boxes}.",
        "{name} made {count} proven mistakes. Boxes thrown away: {boxes}.",
        len(own),
        name=who(record, seat),
        boxes=boxes,
    )


def plain_facts(record: Record, facts: list[tuple[int, int]], first: int = 0) -> str:
    """The boxes that each seat gave and missed, over the record's moves from this one on."""
    moves = list(zip(record.game.plies, facts, strict=True))[first:]
    return " ".join(
        about(
            record,
            seat,
            N_("You gave {given} and missed {missed}."),
            N_("{name} gave {given} and missed {missed}."),
            given=sum(given for ply, (given, _missed) in moves if ply.player == seat),
            missed=sum(missed for ply, (_given, missed) in moves if ply.player == seat),
        )
        for seat in sorted({ply.player for ply, _fact in moves})
    )
