"""What the page says about a game, to the eye and to a screen reader."""

from game.rules.messages import N_, _, ngettext
from game.rules.record import Record
from game.table.table import Tally
from game.view.names import in_a_sentence, listed, name_of
from game.view.svg import line_label

MOST_ANNOUNCED = 30
NEARLY_FULL = N_("Storage is nearly full. In My games, save a backup and delete some old games.")


def who(record: Record, seat: int) -> str:
    return in_a_sentence(name_of(record, seat))


def score_line(record: Record) -> str:
    return "–".join(map(str, sorted(record.scores, reverse=True)))


def result(record: Record) -> str:
    names, score = listed([who(record, seat) for seat in record.winners]), score_line(record)
    if record.resigned is not None:
        return _("{winner} wins: {loser} resigned", winner=names, loser=who(record, record.resigned))
    if len(record.winners) > 1:
        return _("It’s a draw between {names}, {score}", names=names, score=score)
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
    game, step = record.game, record.game.steps[-1]
    name, line = who(record, step.player), line_label(game.board.line_names[step.line])
    if not step.boxes:
        return _("{name} drew {line}.", name=name, line=line)
    return ngettext(
        "{name} drew {line} and took {count} box. {scores}.",
        "{name} drew {line} and took {count} boxes. {scores}.",
        len(step.boxes),
        name=name,
        line=line,
        scores=", ".join(f"{who(record, seat)} {score}" for seat, score in enumerate(record.scores)),
    )


def announcements(before: Record, after: Record) -> list[str]:
    """What a screen reader is told of a change on the board."""
    old, new, name = before.game.steps, after.game.steps, who(after, after.turn)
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
