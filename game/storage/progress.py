"""The lessons finished, the puzzles solved, and how the latest attempts at puzzles went."""

from game import migrations
from game.i18n.messages import N_
from game.rules.errors import whole_number
from game.storage.documents import Documents
from game.storage.kind import Data, Kind
from game.storage.number_sets import sets_of_numbers

DAMAGED = N_("Your progress could not be read, and has been set aside. {cause}")
MOST_ATTEMPTS = 200
STAGES_A_LESSON = 100  # stage 2 of lesson 3 is 302

Attempts = list[tuple[int, int, bool]]  # when, which puzzle, and whether it was solved at once with no hint


def _read_attempts(data: Data) -> Attempts:
    rows = data.get("attempts")
    if not isinstance(rows, list) or not all(isinstance(each, list) and len(each) == 3 for each in rows):
        raise ValueError("It must list attempts.")
    return [
        (whole_number("A time", time, 0, 2**40), whole_number("A puzzle", number, 1, 10**6), is_clean is True)
        for time, number, is_clean in rows
    ]


PROGRESS = sets_of_numbers("progress", ("lesson", "puzzle"), DAMAGED)
STAGES = sets_of_numbers("stages", ("solved",), DAMAGED)
ATTEMPTS = Kind(
    "attempts",
    2,
    _read_attempts,
    lambda attempts: {"attempts": attempts},
    lambda one, other: sorted({*one, *other})[-MOST_ATTEMPTS:],
    DAMAGED,
    migrations=migrations.ATTEMPTS,
)


class Progress:
    def __init__(self, documents: Documents) -> None:
        self._documents = documents

    def done(self, what: str) -> set[int]:
        """Of "lesson" or "puzzle"."""
        return set((self._documents.get(PROGRESS) or {}).get(what, ()))

    def note(self, what: str, number: int) -> None:
        self._documents.put_or_warn(PROGRESS, {what: frozenset([number])})

    def note_stage(self, lesson: int, stage: int, stages: int) -> None:
        """A lesson is finished once each of its positions has been solved."""
        base = lesson * STAGES_A_LESSON
        self._documents.put_or_warn(STAGES, {"solved": frozenset([base + stage])})
        solved = (self._documents.get(STAGES) or {})["solved"]
        if solved.issuperset(range(base + 1, base + stages + 1)):
            self.note("lesson", lesson)

    def attempts(self) -> list[tuple[int, bool]]:
        """The oldest first: a puzzle's number, and whether it was solved at the first try with no hint."""
        return [(number, is_clean) for _time, number, is_clean in self._documents.get(ATTEMPTS) or []]

    def note_attempt(self, number: int, is_clean: bool, now: float) -> None:
        time = max([int(now), *(each[0] + 1 for each in self._documents.get(ATTEMPTS) or [])])
        self._documents.put(ATTEMPTS, [(time, number, is_clean)])
