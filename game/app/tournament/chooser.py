"""The way in: a new tournament, online or on paper, or one that this device has."""

from game.app.screen import Screen
from game.app.tournament import parts
from game.app.tournament.keeping import stored_tournaments
from game.i18n.messages import _, format_date
from game.storage.kind import Data
from game.storage.tournaments import TOURNAMENT
from game.view.elements import Element, button, card, element, icon
from game.view.scene import Scene, sheet
from game.view.site import Site


def stored_card(id: str, data: Data) -> Element:
    is_online, is_over = bool(data["secret"]), data.get("phase") == "over"
    count = sum(not (isinstance(each, dict) and each.get("is_removed")) for each in data["players"])
    return card(
        "a",
        icon("phones" if is_online else "pencil"),
        f"{format_date(data['time'])} · {parts.players_text(count)}",
        _("Finished") if is_over else _("Unfinished"),
        href=f"?mode=tournament#room={id}" if is_online else f"?view=tournament&game={id}",
    )


class ChooserScreen(Screen):
    def scene(self) -> Scene:
        rows = [
            element("li", stored_card(id, data), button(_("Delete"), "delete", id, class_="link"))
            for id, data in stored_tournaments(self.ports.documents).items()
            if Site.has_online or not data["secret"]
        ]
        online = _("Everyone joins with one code, and plays on their own device.")
        paper = _("Paste a list of names, print the pairings, and enter the results.")
        return sheet(
            _("Tournament"),
            card("a", icon("phones"), _("Online"), online, href="?mode=tournament")
            if Site.has_online
            else None,
            card("a", icon("pencil"), _("On paper"), paper, href="?view=tournament&game=new"),
            element("h3", _("All tournaments")) if rows else None,
            element("ul", *rows, class_="list tournaments") if rows else None,
        )

    def act(self, action: str, value: str) -> None:
        if action == "delete":
            effect = element("p", _("Its results and its games will be gone from this device."))
            self.page.open_dialog(
                _("Delete"), [effect, button(_("OK"), "deleted", value, class_="primary")], _("Cancel")
            )
        elif action == "deleted":
            self.ports.documents.remove(TOURNAMENT, value)
