"""The one place that says which screen an address opens."""

from typing import NamedTuple

from game.rules.data import read_object
from game.table.saves import Saves
from game.table.settings import GAME_FIELDS, Fields, link_fields, mode_of

# A screen that opens at `?view=NAME`, and its file in screens/.
VIEWS = {
    "backup": "backup",
    "games": "games",
    "import": "importing",
    "ladder": "ladder",
    "learn": "learn",
    "review": "analysis",
    "editor": "editor",
    "mistakes": "mistakes",
    "study": "study",
    "diagram": "diagram",
    "print": "printing",
}
# With any of the first, an address is not the home page. The shell is told both lists, and knows no more.
SCREEN_PARAMETERS = ("mode", "moves", "setup", "game", "lesson", "puzzle", "view", "#room", "#start")
FORM_PARAMETERS = ("new", *(name for name in GAME_FIELDS if name not in SCREEN_PARAMETERS))
HOME = {"new": "1"}  # the plain address would resume a game
LONGEST_FORM = 4_000


class Route(NamedTuple):
    screen: str
    fields: Fields


def route_of(address: Fields, saves: Saves) -> Route:
    """A mistake in the address raises a ValueError, here or as its screen opens."""
    if "#start" in address:  # the form, as Play left it
        form = {name: str(value) for name, value in read_object(address["#start"], LONGEST_FORM).items()}
        return Route("room" if mode_of(form) == "online" else "play", form | {"start": "1"})
    if "#saves" in address:
        return Route("carried", address)
    if view := VIEWS.get(address.get("view", "")):
        return Route(view, address)
    if "#room" in address:
        return Route("room", {name: address[name] for name in ("#room", "#seat") if name in address})
    if address.get("puzzle") == "own":
        return Route("own_puzzle", address)
    if "lesson" in address or "puzzle" in address:
        return Route("exercise", address)
    link = link_fields(address)
    if link.get("mode", "").lower() == "analysis":
        return Route("analysis", address)
    if "game" in address:
        return Route("play", link | {"game": address["game"]})
    has_lines = "moves" in link or "setup" in link
    if address.get("embed") == "1":  # a blog's reload sets its frame's address back to the snippet's
        if code := saves.last_room():
            return Route("room", {"#room": code})
        if save := saves.home():  # even a finished one, which has the tally
            return Route("play", {"game": save.id})
        link = link if has_lines else {"mode": "single"} | link
    if "mode" in link or has_lines:
        return Route("room" if mode_of(link) == "online" else "play", link)
    save = None if any(name in address for name in FORM_PARAMETERS) else saves.home()
    if save and not save.table.record.is_over:
        return Route("play", {"game": save.id})
    return Route("home", link)
