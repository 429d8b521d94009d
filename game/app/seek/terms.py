"""The board and the clock of a game with a stranger, in an address and out of it."""

from typing import NamedTuple

from game.formats.links import Fields
from game.i18n.messages import N_, _
from game.rules.board import board_of
from game.rules.clock import TimeControl
from game.view.site import Site

SIZE, CLOCK = "4x4", "3+2"
TITLE = N_("Play someone now")
SAFETY = N_("A stranger sees only an animal and the fixed phrases, and never your name or address.")


class Terms(NamedTuple):
    size: str
    control: TimeControl

    @classmethod
    def read(cls, fields: Fields) -> "Terms":
        """There is always a clock, since a stranger may walk away."""
        if not Site.has_strangers:
            raise ValueError(
                _("This site does not offer games with strangers. Create a room, and invite a friend.")
            )
        return cls(board_of(fields.get("size", SIZE)).size, TimeControl.read(fields.get("clock", CLOCK)))

    @property
    def fields(self) -> dict[str, str]:
        own = {"size": self.size, "clock": str(self.control)}
        return {name: value for name, value in own.items() if value not in (SIZE, CLOCK)}

    @property
    def search(self) -> dict[str, str]:
        return {"mode": "online", "seek": "1", **self.fields}
