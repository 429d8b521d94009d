"""A position's Nimstring, in marks and in words."""

from game.app.coach.nimber_marks import nimber_marks
from game.coach.findings import NimstringReply
from game.coach.mistakes import Verdict
from game.i18n.messages import N_, _
from game.rules.board import Board
from game.rules.chains import captures
from game.rules.record import Record
from game.view.notes import verdict, warning
from game.view.words import about

LIKELY_LOSS = 0.4


def nimstring_marks(board: Board, found: NimstringReply) -> str:
    known = [region for region in found["regions"] if region["nimber"] is not None]
    ticks = [verdict(board, board.line(line)) for line in found["to_zero"] if found["value"] != "loony"]
    return "".join([*(warning(board, board.line(line)) for line in found["loony"]), *ticks]) + nimber_marks(
        board, known
    )


def nimstring_words(
    record: Record, found: NimstringReply, known: Verdict | None, chances: dict[str, float]
) -> str:
    game, value = record.game, found["value"]
    if value is None:
        said = [_("The Nimstring value is not known yet: a region is too large.")]
    else:
        winner = game.turn if value else 1 - game.turn
        terms = " + ".join(f"*{region['nimber']}" for region in found["regions"])
        # An isolate, so that the sum runs left to right in any language.
        total = f"\u2066{terms + ' = ' if len(found['regions']) > 1 else ''}*{value}\u2069"
        said = [_("The last move was loony.") if value == "loony" else _("Nimstring: {sum}.", sum=total)]
        said.append(about(record, winner, N_("You win Nimstring."), N_("{name} wins Nimstring.")))
        said.append(_against_the_game(record, found, winner, known, chances))
        if value != "loony" and captures(game.board, game.free):
            said.append(_("Boxes on offer count as taken."))
        if found["to_zero"] and value != "loony":
            said.append(_("Ticked lines move to zero."))
    if found["loony"]:
        said.append(_("Dotted lines are loony."))
    return " ".join(filter(None, said))


def _against_the_game(
    record: Record, found: NimstringReply, winner: int, known: Verdict | None, chances: dict[str, float]
) -> str:
    """Control can cost more boxes than it brings."""
    game = record.game
    if known and known.of(winner).high <= 0:
        return _("Proven: here, winning Nimstring does not win the game.")
    is_quiet = not captures(game.board, game.free)
    if is_quiet and (failing := [line for line in found["to_zero"] if chances.get(line) == 0]):
        return _("Proven: {line} wins Nimstring, but loses the game.", line=failing[0])
    best = max(chances.values(), default=0.5)
    if (best if winner == game.turn else 1 - best) < LIKELY_LOSS:
        return _("Estimate: here, winning Nimstring does not win the game.")
    return ""
