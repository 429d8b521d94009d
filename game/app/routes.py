"""The one place that says which screen an address opens."""

from typing import NamedTuple

from game.formats.json_text import read_object
from game.formats.links import GAME_FIELDS, Fields, link_fields, mode_of
from game.storage.rooms import STRANGER
from game.storage.saves import Saves

# Each screen's class, under game/app/. Those of VIEWS open at `?view=NAME`.
VIEWS = {
    "backup": "games.backup.BackupScreen",
    "bot": "bot.screen.BotScreen",
    "diagram": "diagram.screen.DiagramScreen",
    "editor": "editor.screen.EditorScreen",
    "games": "games.screen.GamesScreen",
    "import": "games.importing.ImportScreen",
    "ladder": "ladder.screen.LadderScreen",
    "learn": "learn.screen.LearnScreen",
    "mistakes": "analysis.practice.PracticeScreen",
    "print": "printing.screen.PrintScreen",
    "review": "analysis.screen.AnalysisScreen",
    "study": "analysis.study.StudyScreen",
    "tournament": "tournament.chooser.ChooserScreen",
}
SCREENS = VIEWS | {
    "home": "home.screen.HomeScreen",
    "lesson": "learn.numbered.LessonScreen",
    "organiser": "tournament.organiser.OrganiserScreen",
    "own puzzle": "learn.own_puzzle.OwnPuzzleScreen",
    "paper": "tournament.paper.PaperScreen",
    "play": "play.screen.PlayScreen",
    "player": "tournament.player.PlayerScreen",
    "puzzle": "learn.numbered.PuzzleScreen",
    "room": "room.screen.RoomScreen",
    "seek": "seek.screen.SeekScreen",
    "stranger": "seek.stranger.StrangerScreen",
    "transfer": "games.transfer.TransferScreen",
}
# Where each screen lies in the navigation.
DESTINATIONS = {
    **dict.fromkeys(["home", "play", "room", "seek", "stranger", "ladder", "bot"], "play"),
    **dict.fromkeys(["tournament", "organiser", "paper", "player"], "play"),
    **dict.fromkeys(["learn", "lesson", "puzzle", "own puzzle", "print"], "learn"),
    **dict.fromkeys(["review", "mistakes", "study", "editor", "diagram"], "analyse"),
    **dict.fromkeys(["games", "backup", "import"], "games"),
}
# By a screen's folder. The rest are in "screens".
BUNDLES = {
    "home": None,
    "play": None,
    "room": "room",
    "seek": "room",
    "tournament": "tournament",
    "bot": "bot",
}
# With any of the first, an address is not the home page. The shell is told both lists.
SCREEN_PARAMETERS = ("mode", "moves", "setup", "game", "lesson", "puzzle", "view", "#room", "#start")
FORM_PARAMETERS = ("new", *(name for name in GAME_FIELDS if name not in SCREEN_PARAMETERS))
HOME = {"new": "1"}  # the plain address would resume a game
LONGEST_FORM = 4_000


class Route(NamedTuple):
    screen: str
    fields: Fields

    @property
    def bundle(self) -> str | None:
        """That must be loaded first. A first game needs none."""
        return BUNDLES.get(SCREENS[self.screen].partition(".")[0], "screens")


def _is_tournament_code(code: str) -> bool:
    """A T, or what its key types in another alphabet, and then as many characters as a room's code has."""
    bare = "".join(filter(str.isalnum, code))
    return len(bare) == 11 and (bare[0] in "Tt" or not bare[0].isascii())


def route_of(address: Fields, saves: Saves) -> Route:
    """A mistake in the address raises a ValueError, here or as its screen opens."""
    if "#start" in address:  # the form, as Play left it
        form = {name: str(value) for name, value in read_object(address["#start"], LONGEST_FORM).items()}
        return Route("room" if mode_of(form) == "online" else "play", form | {"start": "1"})
    if "#saves" in address:
        return Route("transfer", address)
    if address.get("view") == "tournament" and "game" in address:
        return Route("paper", address)
    if address.get("mode", "").lower() == "tournament":
        return Route("organiser", address)
    if address.get("view") in VIEWS:
        return Route(address["view"], address)
    if address.get("#room", "").startswith(STRANGER):
        return Route("stranger", address)
    if _is_tournament_code(address.get("#room", "")):
        return Route("player", address)
    if "#room" in address:
        return Route("room", {name: address[name] for name in ("#room", "#seat") if name in address})
    if address.get("puzzle") == "own":
        return Route("own puzzle", address)
    if "lesson" in address or "puzzle" in address:
        return Route("lesson" if "lesson" in address else "puzzle", address)
    link = link_fields(address)
    if link.get("mode", "").lower() == "analysis":
        return Route("review", address)
    if link.get("mode", "").lower() == "online" and address.get("seek") == "1":
        return Route("seek", link)
    if "game" in address:
        return Route("play", link | {"game": address["game"]})
    has_lines = "moves" in link or "setup" in link
    if address.get("embed") == "1" and not has_lines:
        link = {"mode": "single"} | link
    if "mode" in link or has_lines:
        return Route("room" if mode_of(link) == "online" else "play", link)
    save = None if any(name in address for name in FORM_PARAMETERS) else saves.current_game()
    if save and not save.table.record.is_over:
        return Route("play", {"game": save.id})
    return Route("home", link)
