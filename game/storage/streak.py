"""The days on which the puzzle of the day was solved. They count from 1970 in UTC, as the puzzles do."""

from game.i18n.messages import N_
from game.storage.documents import Documents
from game.storage.number_sets import sets_of_numbers

SECONDS_A_DAY = 86_400
STREAK = sets_of_numbers(
    "streak", ("days",), N_("Your streak could not be read, and has been set aside. {cause}")
)


class Streak:
    def __init__(self, documents: Documents) -> None:
        self._documents = documents

    def days(self) -> frozenset[int]:
        return (self._documents.get(STREAK) or {}).get("days", frozenset())

    def note(self, day: int) -> None:
        self._documents.put_or_warn(STREAK, {"days": frozenset([day])})

    def length(self, today: int) -> int:
        """It is not broken until today is over."""
        days, length = self.days(), 0
        while today - (today not in days) - length in days:
            length += 1
        return length
