"""What the page says about a game, to the eye and to a screen reader."""

from collections.abc import Sequence
from functools import reduce

from game.i18n.messages import N_, _, format_list, ngettext
from game.rules.outcome import Tally
from game.rules.record import Record
from game.view.names import in_a_sentence, name_of
from game.view.svg import line_label

MOST_ANNOUNCED = 30
NEARLY_FULL = N_("Storage is nearly full. In My games, save a backup and delete some old games.")


def who(record: Record, seat: int) -> str:
    return in_a_sentence(name_of(record, seat))


def dashed(scores: Sequence[int]) -> str:
    """Right to left, the first is on the right, as the first name is."""
    # Translators: two scores. Only the dash may change.
    return reduce(lambda first, second: _("{first}–{second}", first=first, second=second), map(str, scores))


def counted(record: Record, numbers: Sequence[int]) -> list[str]:
    """Each with its seat's name, so that no direction of writing can part them."""
    return [_("{name}: {score}", name=who(record, seat), score=number) for seat, number in enumerate(numbers)]


def scores_of(record: Record) -> list[str]:
    return counted(record, record.scores)


def about(record: Record, seat: int, you: str, other: str, **values: object) -> str:
    """One of two messages: for the player who is "you", or for one with a `{name}`."""
    return _(you if seat == record.you else other, name=who(record, seat), **values)


def result(record: Record) -> str:
    outcome = record.outcome
    assert outcome, "ask only once the game is over"
    names, score = (
        format_list([who(record, seat) for seat in outcome.winners]),
        dashed(sorted(record.scores, reverse=True)),
    )
    if len(outcome.winners) == len(record.seats):
        return _("It’s a draw, {score}", score=score)
    if len(outcome.winners) > 1:
        return _("It’s a draw between {names}, {score}", names=names, score=score)
    if outcome.winners == (record.you,):
        # Translators: {score} is such as 9–7. Say "You win" if that is more natural.
        return _("Your side wins {score}!", score=score)
    if outcome.reason == "resignation" and [each.player for each in record.forfeits] == [record.you]:
        return _("{winner} wins: you resigned", winner=names)
    if outcome.reason == "time":
        return _("{winner} wins on time", winner=names)
    if outcome.reason == "resignation":
        losers = [who(record, each.player) for each in record.forfeits if each.player not in outcome.winners]
        return _("{winner} wins: {loser} resigned", winner=names, loser=format_list(losers))
    return _("{winner} wins {score}", winner=names, score=score)


def forfeit_label(record: Record, seat: int) -> str:
    return _("Out of time") if seat in record.flagged else _("Resigned") if record.has_forfeited(seat) else ""


def result_or_turn(record: Record) -> str:
    """Of a game that is looked at, not played."""
    return (
        result(record)
        if record.is_over
        else about(record, record.turn, N_("Your turn"), N_("{name} to move"))
    )


def status(record: Record, you: int | None) -> str:
    if record.is_over:
        return (
            _("Well played! {result}", result=result(record))
            if record.winners == (you,) != (record.you,)
            else result(record)
        )
    again = record.game.run > 0
    if record.turn == you:
        return _("Your turn again") if again else _("Your turn")
    name = who(record, record.turn)
    return _("{name}’s turn again", name=name) if again else _("{name}’s turn", name=name)


def last_move(record: Record) -> str:
    game, ply = record.game, record.game.plies[-1]
    name, line = who(record, ply.player), line_label(game.board.line_names[ply.line])
    if not ply.boxes:
        return about(record, ply.player, N_("You drew {line}."), N_("{name} drew {line}."), line=line)
    scores = ", ".join(scores_of(record))
    if ply.player == record.you:
        return ngettext(
            "You drew {line} and took {count} box. {scores}.",
            "You drew {line} and took {count} boxes. {scores}.",
            len(ply.boxes),
            line=line,
            scores=scores,
        )
    return ngettext(
        "{name} drew {line} and took {count} box. {scores}.",
        "{name} drew {line} and took {count} boxes. {scores}.",
        len(ply.boxes),
        name=name,
        line=line,
        scores=scores,
    )


def announcements(before: Record, after: Record) -> list[str]:
    """What a screen reader is told of a change on the board."""
    old, new = before.game.plies, after.game.plies
    if before.game.start == after.game.start and new[: len(old)] == old:
        counts = range(len(old) + 1, len(new) + 1)[-MOST_ANNOUNCED:]
        return [last_move(after if count == len(new) else after.rewound(count)) for count in counts]
    turn = about(after, after.turn, N_("It is your turn."), N_("It is {name}’s turn."))
    if before.game.start != after.game.start or old[: len(new)] != new:
        return [" ".join([_("A new position."), turn])]
    return [
        " ".join([ngettext("Took back {count} line.", "Took back {count} lines.", len(old) - len(new)), turn])
    ]


def tally_line(record: Record, tally: Tally) -> str:
    if sum(tally.wins) + tally.draws <= record.is_over:  # one game's result says it all
        return ""
    wins = " · ".join(counted(record, tally.wins))
    if not tally.draws:
        return _("Games won: {wins}", wins=wins)
    return ngettext(
        "Games won: {wins} · {count} draw", "Games won: {wins} · {count} draws", tally.draws, wins=wins
    )
