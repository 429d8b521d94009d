"""What the page says about a game, to the eye and to a screen reader."""

from game.i18n.messages import N_, _, format_list, ngettext
from game.rules.outcome import Tally
from game.rules.record import Record
from game.view.names import in_a_sentence, name_of
from game.view.svg import line_label

MOST_ANNOUNCED = 30
NEARLY_FULL = N_("Storage is nearly full. In My games, save a backup and delete some old games.")


def who(record: Record, seat: int) -> str:
    return in_a_sentence(name_of(record, seat))


def score_line(record: Record) -> str:
    return "–".join(map(str, sorted(record.scores, reverse=True)))


def result(record: Record) -> str:
    outcome = record.outcome
    assert outcome, "ask only once the game is over"
    names, score = format_list([who(record, seat) for seat in outcome.winners]), score_line(record)
    if len(outcome.winners) > 1:
        return _("It’s a draw between {names}, {score}", names=names, score=score)
    if outcome.reason == "resignation":
        losers = [who(record, each.player) for each in record.forfeits if each.player not in outcome.winners]
        return _("{winner} wins: {loser} resigned", winner=names, loser=format_list(losers))
    return _("{winner} wins {score}", winner=names, score=score)


def result_or_turn(record: Record) -> str:
    """Of a game that is looked at, not played."""
    return result(record) if record.is_over else _("{name} to move", name=who(record, record.turn))


def status(record: Record, you: int | None) -> str:
    if record.is_over:
        return (
            _("Well played! {result}", result=result(record)) if record.winners == (you,) else result(record)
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
        return _("{name} drew {line}.", name=name, line=line)
    return ngettext(
        "{name} drew {line} and took {count} box. {scores}.",
        "{name} drew {line} and took {count} boxes. {scores}.",
        len(ply.boxes),
        name=name,
        line=line,
        scores=", ".join(f"{who(record, seat)} {score}" for seat, score in enumerate(record.scores)),
    )


def announcements(before: Record, after: Record) -> list[str]:
    """What a screen reader is told of a change on the board."""
    old, new, name = before.game.plies, after.game.plies, who(after, after.turn)
    if before.game.start == after.game.start and new[: len(old)] == old:
        counts = range(len(old) + 1, len(new) + 1)[-MOST_ANNOUNCED:]
        return [last_move(after if count == len(new) else after.rewound(count)) for count in counts]
    if before.game.start != after.game.start or old[: len(new)] != new:
        return [_("A new position. It is {name}’s turn.", name=name)]
    return [
        ngettext(
            "Took back {count} line. It is {name}’s turn.",
            "Took back {count} lines. It is {name}’s turn.",
            len(old) - len(new),
            name=name,
        )
    ]


def tally_line(record: Record, tally: Tally) -> str:
    if not sum(tally.wins) + tally.draws:
        return ""
    wins = " · ".join(f"{who(record, seat)} {wins}" for seat, wins in enumerate(tally.wins))
    if not tally.draws:
        return _("Games won: {wins}", wins=wins)
    return ngettext(
        "Games won: {wins} · {count} draw", "Games won: {wins} · {count} draws", tally.draws, wins=wins
    )
