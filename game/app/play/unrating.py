"""Asks before a tool that nobody would expect to cost the rating."""

from game.i18n.messages import _
from game.view.elements import Element, button, element


def unrating_dialog(tool: str, action: str, value: str) -> tuple[str, list[Element], str]:
    parts = [
        element("p", _("If you use this, the game will not be rated.")),
        button(tool, action, value, class_="primary"),
    ]
    return tool, parts, _("Cancel")
