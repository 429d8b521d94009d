"""What the application needs from the world. game/web/ has the browser's adapters, and tests/app/ the fakes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol

from game.formats.links import Fields
from game.ports import Cancel, Clock, Engine, Store
from game.storage.documents import Documents
from game.storage.saves import Saves
from game.view.elements import Edit, Element
from game.view.sounds import Note


class History(Protocol):
    """The tab's address. A parameter of the fragment is named with its "#"."""

    def push(self, address: Fields) -> None: ...
    def replace(self, address: Fields) -> None: ...
    def link(self, address: Fields) -> str:
        """In full, to give to somebody else."""


class Navigator(History, Protocol):
    """The router, as a screen sees it. `push` opens the address; `replace` only renames the screen that is open."""

    def redirect(self, address: Fields) -> None:
        """Opens the address in place of this one, so that Back does not return here."""

    def refuse(self, cause: str) -> None:
        """Says why the address cannot be opened, and shows something that can."""

    def storage_changed(self) -> None:
        """Tells whichever screen is open by now."""


class Page(Protocol):
    """What a screen may do to the page, apart from giving its scene."""

    can_download: bool

    def warn(self, message: str, can_retry: bool = False) -> None:
        """It stays until the player dismisses it or moves on. Trying again is the action "retry"."""

    def open_dialog(self, title: str, parts: Sequence[Element], close: str) -> None:
        """Any action closes it. `close` labels the button that does nothing else."""

    def fields(self, form: str) -> dict[str, str]:
        """What the form with this id holds now."""

    def is_hidden(self) -> bool:
        """Whether the tab is out of sight. Going and coming back are the actions "hidden" and "shown"."""

    def sound(self, notes: list[Note]) -> None: ...
    def say(self, sentence: str) -> None:
        """To a screen reader."""

    def open_builder(self, link: str) -> None:
        """Leaves for the page that makes a snippet of this link."""

    def download(self, name: str, text: str) -> None: ...
    def keep_storage(self, done: Callable[[bool], None] = ...) -> None:
        """Asks the browser not to clear it. `done` hears whether the browser has promised that."""

    def suggest_opponent(self, step: int) -> None:
        """The form's opponent moves on to this step, unless the player has chosen one of their own."""

    def reload_settings(self) -> None:
        """Takes up the stored theme, sound and form."""

    def after_paint(self, action: Callable[[], None]) -> None:
        """For what nobody sees, and so must not hold up the frame with the line in it."""


class Display(Page, Protocol):
    """The rest of the page, which only the presenter and the router touch."""

    def show_section(self, id: str) -> None: ...
    def show_loading(self) -> None:
        """Until the next section is shown."""

    def apply(self, edits: list[Edit]) -> None: ...

    def withdraw(self, message: str | None) -> None:
        """Takes a warning down: this one, or for None any."""

    def focus(self) -> None: ...


class BoardRoot(Protocol):
    """The element that holds one board."""

    selector: str

    def lay_out(self, size: str, svg: Callable[[], str]) -> None:
        """Puts up an empty board, unless that very board is there already."""

    def focus(self, line: str) -> None: ...


class Loader(Protocol):
    def refuses(self, bundle: str) -> bool:
        """Whether a bundle cannot work in this browser or build. If so, the player has been told why."""

    def load(self, bundle: str, done: Callable[[str], None]) -> Cancel:
        """Makes a bundle of the program importable. `done` hears the cause of a failure, or nothing."""


class Ports(NamedTuple):
    """All that a screen may use."""

    page: Page
    navigator: Navigator
    clock: Clock
    engine: Engine
    loader: Loader
    store: Store
    saves: Saves
    documents: Documents
    network: Callable[[], Any]  # the port that app/room/ defines, once the room's bundle has loaded
    bot_page: Callable[[], Any]  # and that of app/bot/
