"""One bar for who is winning, and the best few lines with what follows each."""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.app.analysis.values import description, percent, worth
from game.i18n.messages import _
from game.rules.chains import captures
from game.rules.game import Game
from game.rules.record import Record
from game.view.elements import Children, Element, element
from game.view.words import who

if TYPE_CHECKING:
    from game.engine.replies import Candidate, Values

NAMED = 2  # of lines that are alike


def chance_bar(record: Record, chance: float | None) -> Element:
    """`chance` is the first seat's. With none, the bar is blank."""
    if chance is None:
        return element("div", id="chance-bar")
    sides = [(seat, each) for seat, each in enumerate((chance, 1 - chance)) if each]
    return element(
        "div",
        *(
            element(
                "span", percent(each) if each >= 0.12 else "", class_=f"seat{seat + 1}", style=f"flex:{each}"
            )
            for seat, each in sides
        ),
        id="chance-bar",
        role="img",
        aria_label=", ".join(f"{who(record, seat)} {percent(each)}" for seat, each in sides),
    )


def candidate_list(game: Game, values: Values, is_too_early: bool) -> Children:
    if is_too_early and not captures(game.board, game.free):
        return (element("p", _("No line is known to be better than another.")),)
    return tuple(_row(game, values, each) for each in values["candidates"])


def _row(game: Game, values: Values, candidate: Candidate) -> Element:
    lines = candidate["lines"]
    text, kind = worth(values, lines[0])
    named = " = ".join(lines[:NAMED]) + " …" * (len(lines) > NAMED)  # a count would read as a lead
    position, following = game.position.draw(game.board.line(lines[0]))[0], []
    for line in candidate["continuation"]:
        following.append(element("span", line, class_=f"seat{position.turn + 1}"))
        position = position.draw(game.board.line(line))[0]
    return element(
        "button",
        element("b", text, class_=kind),
        element("strong", named, class_=f"seat{game.turn + 1}"),
        element("small", *following),
        type="button",
        data_action="candidate",
        value=lines[0],
        title=description(values, lines[0]),
    )
