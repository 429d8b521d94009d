"""What a game against the ladder leads to."""

from game.app.cards import advice_card, next_bot_card, rating_change
from game.view.elements import card
from game.i18n.messages import _
from game.play.rating import LOSS, WIN, Result, Standing
from game.rules.ladder import TOP_STEP
from game.view.characters import character_name, face
from game.view.elements import Element, element


def outcome(result: Result, standing: Standing, size: str, was_coached: bool) -> tuple[Element, ...]:
    step, name = result.step, character_name(result.step)
    unrated = (
        _("Not rated: you used Chains or Review.")
        if was_coached
        else _("Not rated: you used a hint or undo.")
    )
    rating = rating_change(standing.ratings) if result.is_rated else unrated
    parts = [element("p", rating)]
    if result.outcome == WIN and step == TOP_STEP:
        note = _("That is the top of the ladder.")
        parts.append(card("a", face(step), _("You beat {name}!", name=name), note, href="?view=ladder"))
    elif result.outcome == WIN and standing.next_step == step + 1:
        note = _("You beat {name}, and climb to step {step}.", name=name, step=step + 1)
        parts.append(next_bot_card(step + 1, note, size))
    elif result.outcome == LOSS and standing.needs_advice(step):
        parts.append(advice_card(step))
    return tuple(parts)
