"""What a game against the ladder leads to."""

from game.app.cards import advice_card, bot_query
from game.i18n.messages import _, format_number
from game.play.rating import LOSS, WIN, Result, Standing
from game.rules.ladder import TOP_STEP
from game.view.characters import character_name, face
from game.view.elements import Element, card, element


def outcome(result: Result, standing: Standing, size: str, was_coached: bool) -> tuple[Element, ...]:
    step, name = result.step, character_name(result.step)
    parts = [element("p", _rating(result, standing, was_coached))] if standing.rating else []
    if result.outcome == WIN and step == TOP_STEP:
        note = _("That is the top of the ladder.")
        parts.append(card("a", face(step), _("You beat {name}!", name=name), note, href="?view=ladder"))
    elif result.outcome == WIN and standing.next_step == step + 1:
        title = _("Next opponent: {name}", name=character_name(step + 1))
        note = _("You beat {name}, and climb to step {step}.", name=name, step=step + 1)
        parts.append(card("a", face(step + 1), title, note, href=bot_query(step + 1, size), class_="primary"))
    elif result.outcome == LOSS and standing.needs_advice(step):
        parts.append(advice_card(step))
    return tuple(parts)


def _rating(result: Result, standing: Standing, was_coached: bool) -> str:
    if not result.is_rated:
        return (
            _("Not rated: you used Chains or Review.")
            if was_coached
            else _("Not rated: you used a hint or undo.")
        )
    *_earlier, before, after = standing.ratings
    signed = (
        "\u2066" + ("−" if after < before else "+") + format_number(abs(after - before)) + "\u2069"
    )  # left to right
    return _("Your rating: {rating} ({change})", rating=format_number(after), change=signed)
