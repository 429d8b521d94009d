"""A position's Nimstring, in marks and in words."""

from functools import reduce
from operator import xor

from game.app.coach.nimber_marks import nimber_marks
from game.coach.findings import NimstringReply
from game.coach.mistakes import Verdict
from game.engine.replies import Values
from game.i18n.messages import N_, _
from game.rules.board import Board
from game.rules.chains import captures, free_capture
from game.rules.game import Game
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


def _sum_of(found: NimstringReply) -> tuple[int | None, str]:
    """Of the regions' nimbers, if all are known, and how it is written."""
    nimbers = [region["nimber"] for region in found["regions"] if region["nimber"] is not None]
    if len(nimbers) < len(found["regions"]):
        return None, ""
    total, terms = reduce(xor, nimbers, 0), " + ".join(f"*{nimber}" for nimber in nimbers)
    # An isolate, so that the sum runs left to right in any language.
    return total, f"\u2066{terms + ' = ' if len(nimbers) > 1 else ''}*{total}\u2069"


def nimstring_words(record: Record, found: NimstringReply, known: Verdict | None, values: Values) -> str:
    game, value, (total, written) = record.game, found["value"], _sum_of(found)
    if value is None:
        said = [_("The Nimstring value is not known yet: a region is too large.")]
    else:
        winner = game.turn if value else 1 - game.turn
        said = [_("The position is loony.") if value == "loony" else _("Nimstring: {sum}.", sum=written)]
        if value != "loony" or total is None:
            said.append(about(record, winner, N_("You win Nimstring."), N_("{name} wins Nimstring.")))
        elif total:
            said.append(_("The rest is {sum}, so taking all wins Nimstring.", sum=written))
        else:
            said.append(_("The rest is {sum}, so a double-deal wins Nimstring.", sum=written))
        said.append(_against_the_game(game, found, winner, known, values))
        if value != "loony" and captures(game.board, game.free):
            said.append(_("Boxes on offer count as taken."))
        if found["to_zero"] and value != "loony":
            said.append(_("Ticked lines move to zero."))
    if found["loony"]:
        said.append(_("Dotted lines are loony."))
    return " ".join(filter(None, said))


def _ways_to_win(game: Game, found: NimstringReply) -> list[str]:
    """Every line that wins Nimstring is among these. None, if that cannot be told."""
    board, total = game.board, _sum_of(found)[0]
    taking = [name for name in game.legal_moves if board.closes(game.free, board.line(name))]
    if not taking:
        return found["to_zero"] if found["complete"] else []
    if found["value"] != "loony" or total is None or free_capture(board, game.free) is not None:
        return []
    return [name for name in game.legal_moves if (name in taking) == bool(total)]


def _against_the_game(
    game: Game, found: NimstringReply, winner: int, known: Verdict | None, values: Values
) -> str:
    """Control can cost more boxes than it brings."""
    chances, in_vain = values["chances"], _("Proven: here, winning Nimstring does not win the game.")
    if known and known.of(winner).high <= 0:
        return in_vain
    is_quiet = not captures(game.board, game.free)
    if is_quiet and (failing := [line for line in found["to_zero"] if chances.get(line) == 0]):
        return _("Proven: {line} wins Nimstring, but loses the game.", line=failing[0])
    ways = _ways_to_win(game, found)
    if ways and all(chances.get(line) == 0 or values["margins"].get(line) == 0 for line in ways):
        return in_vain
    if not values["candidates"] or (known and known.of(winner).low > 0):
        return ""
    best = max(chances.values())
    if (best if winner == game.turn else 1 - best) < LIKELY_LOSS:
        return _("Estimate: here, winning Nimstring does not win the game.")
    return ""
