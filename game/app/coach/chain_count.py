"""What the count of long chains says, in words and in marks."""

from game.coach.findings import Survey
from game.i18n.messages import N_, _, ngettext
from game.rules.board import Board
from game.rules.record import Record
from game.view.notes import chain_trail, warning
from game.view.words import about


def chain_marks(board: Board, found: Survey) -> str:
    trails = [chain_trail(board, chain["lines"], chain["boxes"]) for chain in found["chains"]]
    return "".join([warning(board, line) for line in found["gifts"]] + trails)


def chain_count(record: Record, found: Survey) -> str:
    long, stage, odd_seat = found["long"], found["stage"], found["wants_odd"]
    if odd_seat is None:
        return ngettext(
            "{count} long chain. With more than two players, the count favours nobody.",
            "{count} long chains. With more than two players, the count favours nobody.",
            long,
        )
    if found["may_decline"]:
        return about(
            record,
            record.turn,
            N_("You have control, whatever the count, by taking all or leaving some."),
            N_("{name} has control, whatever the count, by taking all or leaving some."),
        )
    if stage == "short":
        return _("No long chain is left to fight for, and none can form.")
    if stage == "settled" and not long:
        count = _("No long chain is left, and loops do not count.")
    elif stage == "settled":
        count = ngettext(
            "{count} long chain is left, and no more can form.",
            "{count} long chains are left, and no more can form.",
            long,
        )
    elif long:
        count = ngettext("{count} long chain for now.", "{count} long chains for now.", long)
    else:
        wish = about(
            record,
            odd_seat,
            N_("You want an odd number of long chains."),
            N_("{name} wants an odd number of long chains."),
        )
        return " ".join([_("No long chain yet.") if stage == "forming" else _("No long chain now."), wish])
    favoured = odd_seat if long % 2 else 1 - odd_seat
    return " ".join([count, about(record, favoured, N_("That favours you."), N_("That favours {name}."))])
