"""The ten bots, how the player has done against each, and the player's rating."""

from game.app.cards import bot_query
from game.app.ladder.rating_graph import rating_graph
from game.app.ladder.words import advice, knows, lesson_against
from game.app.ports import Ports
from game.app.screen import Screen
from game.formats.links import Fields
from game.i18n.messages import _, format_number
from game.rules.ladder import TOP_STEP, rating
from game.storage.results import Results
from game.view.characters import character_name, face
from game.view.elements import SVG, Element, card, element, link
from game.view.scene import Scene, sheet


class LadderScreen(Screen):
    def __init__(self, fields: Fields, ports: Ports) -> None:
        super().__init__(fields, ports)
        self._results = Results(ports.documents)
        self.storage_changed()

    def storage_changed(self) -> None:
        self._standing = self._results.standing()

    def scene(self) -> Scene:
        steps = element("ol", *map(self._step, range(1, TOP_STEP + 1)), class_="list ladder")
        own = link(_("Write a bot of your own"), "view=bot", class_="link")
        return sheet(_("The ladder"), *self._rating(), steps, own)

    def _rating(self) -> list[Element]:
        standing = self._standing
        rule = element(
            "p",
            _(
                "Play any of them. After a win, and five two-player games with no hint or undo, you get a rating."
            ),
            class_="note",
        )
        if standing.rating is None:
            return [rule]
        heading = element("h3", _("Your rating: {rating}", rating=format_number(standing.rating)))
        return [heading, element("div", class_="rating-graph", **{SVG: rating_graph(standing.ratings)}), rule]

    def _step(self, step: int) -> Element:
        standing = self._standing
        won, drawn, lost = standing.wins[step], standing.draws[step], standing.losses[step]
        facts = [_("Step {step}, rated {rating}", step=step, rating=format_number(rating(step)))]
        if won or drawn or lost:
            facts.append(_("Won {won}, drawn {drawn}, lost {lost}", won=won, drawn=drawn, lost=lost))
        opponent = card(
            "a", face(step), character_name(step), knows(step), " · ".join(facts), href=bot_query(step)
        )
        is_next = step == standing.next_step and not won
        opponent.attributes["data-next"] = is_next
        if won or is_next:
            # Translators: stamps on a bot of the ladder: the player has beaten it, or should play it next.
            stamp = element("em", _("Beaten") if won else _("Up next"), class_="stamp")
            opponent = opponent._replace(children=(*opponent.children, stamp))
        tip = None
        if standing.needs_advice(step):
            lesson = lesson_against(step)
            tip = link(advice(step), f"lesson={lesson}" if lesson else "view=games", class_="link")
        return element("li", opponent, tip, data_done=bool(won))
