"""Turns a position into a game against bots."""

from game.i18n.messages import N_, _
from game.rules.ladder import TOP_STEP
from game.rules.record import Record, Seat
from game.view.elements import Element, button, element, field
from game.view.names import bot_options
from game.view.words import about


def against_bots(record: Record, you: int, step: int | None = None) -> Record:
    """Without a step, each bot keeps its seat, and Hard takes any other."""

    def seated(number: int, seat: Seat) -> Seat:
        if number == you:
            return seat._replace(bot=None)
        return seat._replace(bot=step or seat.bot or TOP_STEP)

    return Record(record.game, tuple(seated(*pair) for pair in enumerate(record.seats)))


def choice_of_side(record: Record) -> list[Element]:
    """The action "challenge" has the seat, and the form of that name has the step."""
    sides = [
        button(
            about(record, seat, N_("Keep your side"), N_("Play as {name}")),
            "challenge",
            str(seat),
            class_=seat == record.turn and "primary",
        )
        for seat in range(len(record.seats))
    ]
    return [
        element(
            "form",
            field(_("Opponent"), element("select", *bot_options(TOP_STEP), name="bot")),
            id="challenge",
        ),
        *sides,
    ]
