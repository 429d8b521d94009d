"""What the count of long chains says, in words and in marks."""

from game.coach.findings import Survey
from game.i18n.messages import _, ngettext
from game.rules.board import Board
from game.rules.record import Record
from game.view.notes import chain_trail, warning
from game.view.words import who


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
        return _(
            "{player} has control, whatever the count, by taking all or leaving some.",
            player=who(record, record.turn),
        )
    if stage == "short":
        return _("No long chain is left to fight for, and none can form.")
    odd, even = who(record, odd_seat), who(record, 1 - odd_seat)
    favoured = odd if long % 2 else even
    if stage == "settled" and not long:
        return _("No long chain is left, and loops do not count: that favours {player}.", player=favoured)
    if stage == "settled":
        return ngettext(
            "{count} long chain is left, and no more can form: that favours {player}.",
            "{count} long chains are left, and no more can form: that favours {player}.",
            long,
            player=favoured,
        )
    if long:
        return ngettext(
            "{count} long chain now. If the count stays so, it favours {player}.",
            "{count} long chains now. If the count stays so, it favours {player}.",
            long,
            player=favoured,
        )
    if stage == "forming":
        return _(
            "No long chain yet. {odd} wants an odd number of them, and {even} an even one.",
            odd=odd,
            even=even,
        )
    return _(
        "No long chain now. {odd} wants an odd number of them, and {even} an even one.", odd=odd, even=even
    )
