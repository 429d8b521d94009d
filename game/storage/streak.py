"""The days on which the puzzle of the day was solved. They count from 1970 in UTC, as the puzzles do."""

from collections.abc import Callable
from typing import Any

from game.i18n.messages import N_
from game.ports import Store
from game.rules.errors import whole_number
from game.storage.store import VersionedStore

VERSION, STREAK = 1, "streak"
DAMAGED = N_("Your streak could not be read, and has been set aside. {cause}")
SECONDS_A_DAY = 86_400


def _parse(data: dict[str, Any]) -> set[int]:
    if not isinstance(data.get("days"), list):
        raise ValueError("It must list days.")
    return {whole_number("A day", day, 0, 10**7) for day in data["days"]}


class Streak:
    def __init__(self, store: Store, warn: Callable[[str], None]) -> None:
        self._versioned = VersionedStore(store, DAMAGED, VERSION, warn)

    def days(self) -> set[int]:
        return self._versioned.read(STREAK, _parse) or set()

    def note(self, day: int) -> None:
        self._versioned.write_or_warn(STREAK, {"days": sorted(self.days() | {day})})

    def length(self, today: int) -> int:
        """It is not broken until today is over."""
        days, length = self.days(), 0
        while today - (today not in days) - length in days:
            length += 1
        return length
