"""Time controls, such as 3+2: three minutes each, and two seconds more for every line drawn."""

import re
from typing import NamedTuple

from game.i18n.messages import _
from game.rules.errors import InvalidSettingError, quote
from game.rules.game import Game

FEWEST_MINUTES, MOST_MINUTES, LONGEST_INCREMENT = 0.25, 180, 180
LONGEST_TIME = 2**40
FIRST_GAINS, MOST_GAINS = 3, 7  # that the allowance for lag starts with, and can hold

Times = tuple[int | None, ...]  # the milliseconds that each line took; None where no clock ran


class TimeControl(NamedTuple):
    seconds: int
    increment: int = 0

    @classmethod
    def read(cls, text: object) -> "TimeControl":
        """A space reads as a plus, which is what an address makes of one."""
        found = re.fullmatch(r" *(\d{0,3}\.?\d{1,9})(?:(?: *\+ *| +)(\d{1,3}))? *", str(text)[:40], re.ASCII)
        minutes, increment = (float(found[1]), int(found[2] or 0)) if found else (0, 0)
        if not FEWEST_MINUTES <= minutes <= MOST_MINUTES or increment > LONGEST_INCREMENT:
            raise InvalidSettingError(
                _(
                    "A clock is minutes ({low} to {high}) plus seconds a line (up to {most}), as in 3+2, not {value}.",
                    low=str(FEWEST_MINUTES),
                    high=MOST_MINUTES,
                    most=LONGEST_INCREMENT,
                    value=quote(text),
                )
            )
        return cls(round(minutes * 60), increment)

    def __str__(self) -> str:
        return f"{self.seconds / 60:g}+{self.increment}"

    def left(self, game: Game, times: Times, player: int) -> int:
        """In milliseconds, as of that player's last line."""
        own = [
            used
            for ply, used in zip(game.plies, times, strict=False)
            if ply.player == player and used is not None
        ]
        return 1000 * (self.seconds + self.increment * len(own)) - sum(own)


def have_clocks_started(game: Game) -> bool:
    """They do once everyone has had a turn."""
    return sum(not ply.boxes for ply in game.plies) >= game.players


def checked_times(times: object, lines: int) -> Times:
    if (
        not isinstance(times, list | tuple)
        or len(times) > lines
        or not all(each is None or (type(each) is int and 0 <= each <= LONGEST_TIME) for each in times)
    ):
        raise InvalidSettingError("The times must be a list of milliseconds, one for each line.")
    return tuple(times)


def gain_of(control: TimeControl) -> float:
    """What the allowance for lag gains each turn, as on lichess."""
    return min(1, 0.15 + 0.004 * (control.seconds + 40 * control.increment))
