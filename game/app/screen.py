"""A screen takes events and gives a scene."""

from collections.abc import Callable

from game.app.ports import Ports
from game.formats.links import Fields, position_fields
from game.i18n.messages import _
from game.rules.record import Record
from game.view.scene import Scene


class Screen:
    """The router shows the scene after each event, timer, reply and load. For anything else, call `changed`."""

    is_beneath = False  # another screen is open over it
    follows_the_date = False  # if so, it hears `day_changed` at midnight

    def __init__(self, fields: Fields, ports: Ports) -> None:
        """A ValueError here refuses the address."""
        self.fields, self.ports = fields, ports
        self.page, self.navigator, self.saves = ports.page, ports.navigator, ports.saves
        self.clock, self.engine = ports.clock, ports.engine

    def changed(self) -> None:
        """The router replaces this."""

    def after_loading(self, bundle: str, action: Callable[[], None]) -> None:
        self.ports.loader.load(bundle, lambda failure: self.page.warn(failure) if failure else action())

    def share(self, record: Record, address: Fields | None = None, whole: Record | None = None) -> None:
        """The link is to the record's position, unless another address is given. `whole` is its analysis."""

        def offer() -> None:
            from game.app.share_dialog import share_dialog

            link = self.navigator.link(address or position_fields(record))
            self.page.open_dialog(
                _("Share"), share_dialog(record, link, self.page.can_download, whole), _("Close")
            )

        self.after_loading("screens", offer)

    def scene(self) -> Scene | None:
        """None while it is still loading."""
        return None

    def play(self, move: str) -> None:
        """The player drew a line."""

    def tap_box(self, name: str) -> None:
        """The player tapped the middle of a closed box, while editing."""

    def act(self, action: str, value: str) -> None:
        """The player pressed a button, or changed a control."""

    def key(self, key: str) -> bool:
        """Whether it has a use for a key."""
        return False

    def storage_changed(self) -> None:
        """Another tab stored something."""

    def day_changed(self) -> None:
        """In UTC, as the puzzle of the day changes."""
        self.storage_changed()

    def leave(self, address: Fields, go: Callable[[], None]) -> None:
        """The player followed a link. A screen with something to lose may ask first."""
        go()

    def stays_open_under(self, address: Fields) -> bool:
        """Whether it goes on running while that address is open, as a room does under its review."""
        return False

    def news(self) -> str:
        """What the player must hear of it while another screen covers it."""
        return ""

    def close(self) -> None:
        """Its timers, requests and loads are cancelled for it."""
