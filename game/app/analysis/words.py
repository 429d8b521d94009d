"""What a review says of a game, given what the worker has found out so far."""

from __future__ import annotations

from collections.abc import Sequence

from game.coach.mistakes import Mistake, Verdict
from game.i18n.messages import _, ngettext
from game.rules.record import Record
from game.view.words import who


def standing(record: Record, verdict: Verdict) -> str:
    seat, low, high, estimate, _move = verdict.of(verdict.seat if verdict.estimate >= 0 else 1 - verdict.seat)
    name = who(record, seat)
    if low == high:
        if not low:
            return _("Proven: a draw with best play.")
        return _("Proven: {name} wins by {lead} with best play.", name=name, lead=low)
    if low > 0:
        return _("Proven: {name} wins by at least {lead}.", name=name, lead=low)
    if low == 0:
        return _("Proven: {name} can at least draw.", name=name)
    if estimate:
        return _("Estimate, not proven: {name} is ahead.", name=name)
    return _("Estimate, not proven: about level.")


def harm(record: Record, mistake: Mistake) -> str:
    values = {"played": mistake.played, "name": who(record, mistake.seat), "best": mistake.best}
    if mistake.kind == "probably":
        return _("Estimate, not proven: {name} may have lost the game with {played}. Try {best}.", **values)
    if mistake.kind == "boxes":
        return ngettext(
            "Proven: {name} threw away at least {count} box with {played}. {best} is better.",
            "Proven: {name} threw away at least {count} boxes with {played}. {best} is better.",
            mistake.boxes,
            **values,
        )
    if mistake.kind == "drew":
        return _("Proven: {name} threw away a win with {played}. {best} wins.", **values)
    if mistake.goal == "win":
        return _("Proven: {name} lost the game with {played}. {best} wins.", **values)
    return _("Proven: {name} lost the game with {played}. {best} at least draws.", **values)


def summary(record: Record, verdicts: Sequence[Verdict], mistakes: list[Mistake]) -> str:
    """How the game stood where proof begins, and what each side threw away from there."""
    proven = [
        at for at, each in enumerate(verdicts[:-1]) if each.low > 0 or each.high < 0 or each.low == each.high
    ]
    if not proven:
        return _("Nothing can be proven yet: too many lines are free.")
    first = verdicts[proven[0]]
    name, number = who(record, first.seat if first.low > 0 else 1 - first.seat), proven[0] + 1
    if first.low == first.high == 0:
        said = [_("Before move {number}, the game was a draw with best play.", number=number)]
    elif number == 1:
        said = [_("With best play, {name} wins this game from the start.", name=name)]
    else:
        said = [
            _(
                "Proof reaches back to move {number}. By then, {name} could force a win.",
                number=number,
                name=name,
            )
        ]
    for seat in (0, 1):
        own = [each for each in mistakes if each.seat == seat and each.kind != "probably"]
        said.append(
            ngettext(
                "{name} made {count} proven mistake. Boxes thrown away: {boxes}.",
                "{name} made {count} proven mistakes. Boxes thrown away: {boxes}.",
                len(own),
                name=who(record, seat),
                boxes=sum(each.boxes for each in own),
            )
            if own
            else _("{name} made no proven mistake.", name=who(record, seat))
        )
    return " ".join(said)


def plain_facts(record: Record, facts: list[tuple[int, int]], first: int = 0) -> str:
    """The boxes that each seat gave and missed, over the record's moves from this one on."""
    moves = list(zip(record.game.plies, facts, strict=True))[first:]
    return " ".join(
        _(
            "{name} gave {given} and missed {missed}.",
            name=who(record, seat),
            given=sum(given for ply, (given, _missed) in moves if ply.player == seat),
            missed=sum(missed for ply, (_given, missed) in moves if ply.player == seat),
        )
        for seat in sorted({ply.player for ply, _fact in moves})
    )
