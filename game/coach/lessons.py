"""What a lesson is. The lessons themselves are in chapters/."""

from typing import NamedTuple

from game.coach.puzzles import position_from
from game.rules.position import Position


class Stage(NamedTuple):
    """The first seat is to move, and wins only by the idea. With no moral, the coach's own reason is given."""

    idea: str
    code: str  # as `position_from` reads it
    task: str
    moral: str = ""

    @property
    def position(self) -> Position:
        return position_from(self.code)

    @property
    def shows_nimbers(self) -> bool:
        return self.idea in ("nimbers", "zero-loses")

    @property
    def to_the_end(self) -> bool:
        """Whether the coach answers, and play goes on past the first turn."""
        return self.idea == "double-cross"
