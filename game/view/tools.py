"""The tools under a board: one main action, the few that matter most just now, and the rest under More."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from game.i18n.messages import N_, _
from game.view.elements import Element, button, element, icon

IN_SIGHT = 4  # with More


class Tool(NamedTuple):
    label: str
    icon: str = ""  # a main action has none
    key: str = ""


# In the order in which they earn a place in sight.
TOOLS = {
    "previous": Tool(N_("Previous"), "previous"),
    "next": Tool(N_("Next"), "next"),
    "cover": Tool(N_("Let a bot play"), "bot"),
    "alone": Tool(N_("Finish against a bot"), "bot"),
    "review": Tool(N_("Review"), "review"),
    "undo": Tool(N_("Undo"), "undo", "U"),
    "takeback": Tool(N_("Take back"), "undo"),
    "hint": Tool(N_("Hint"), "hint", "H"),
    "mistake": Tool(N_("Mistake"), "turning"),
    "say": Tool(N_("Say"), "say"),
    "resign": Tool(N_("Resign"), "flag"),
    "clear": Tool(N_("Clear"), "close"),
    "share": Tool(N_("Share"), "share"),
    "chains": Tool(N_("Show chains"), "chains", "C"),
    "redo": Tool(N_("Redo"), "redo", "R"),
    "try": Tool(N_("Try again from here"), "undo"),
    "against-bot": Tool(N_("Play a bot"), "bot"),
    "notify": Tool(N_("Tell me when it is my turn"), "bell"),
    "options": Tool(N_("Options"), "settings"),
    "notation": Tool(N_("Coordinates and moves"), "list"),
    "learn": Tool(N_("Lessons and puzzles"), "learn"),
    "back": Tool(N_("Close"), "close"),
    "new": Tool(N_("New game"), "new"),
    "again": Tool(N_("Try again")),
    "onward": Tool(N_("Next")),
    "rematch": Tool(N_("Rematch")),
    "analyse": Tool(N_("Analyse")),
}
NEVER_IN_SIGHT = ("notify", "options", "notation", "learn", "new")
SHORTCUTS = {tool.key.lower(): action for action, tool in TOOLS.items() if tool.key}


class Toolbar(NamedTuple):
    in_sight: tuple[Element, ...]
    more: tuple[Element, ...]


def toolbar(actions: Mapping[str, bool], pressed: Collection[str], extras: tuple[Element, ...]) -> Toolbar:
    """`actions` says whether each is enabled. `extras` are a screen's own buttons, for under More."""

    def made(action: str, class_: str = "") -> Element:
        label, picture, key = TOOLS[action]
        is_a_switch = action == "chains" or action in pressed
        return element(
            "button",
            icon(picture) if picture else None,
            _(label),
            type="button",
            data_action=action,
            value="",
            class_=class_ or None,
            # Not `disabled`, which would throw the keyboard's focus off the button.
            aria_disabled=not actions[action] and "true",
            aria_pressed=is_a_switch and str(action in pressed).lower(),
            aria_keyshortcuts=key or None,
        )

    offered = [action for action in TOOLS if action in actions]
    main = [action for action in offered if not TOOLS[action].icon]
    others = [action for action in offered if action not in main]
    far = (*NEVER_IN_SIGHT, *["undo"] * ("review" in actions))  # a finished game is for looking at
    near = [action for action in others if action not in far][: IN_SIGHT - 1 - len(main)]
    more = (*(made(action) for action in others if action not in near), *extras)
    opener = button(_("More"), "more", aria_haspopup="dialog")._replace(children=(icon("more"), _("More")))
    mains = (made(action, "main primary" if action == main[0] else "main") for action in main)
    return Toolbar((*map(made, near), *[opener] * bool(more), *mains), more)
