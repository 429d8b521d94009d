"""The lessons finished, the puzzles solved, and how the latest attempts at puzzles went."""

from collections.abc import Callable
from typing import Any

from game.i18n.messages import N_
from game.ports import Store
from game.rules.errors import whole_number
from game.storage.store import VersionedStore

VERSION, KEY = 1, "progress"
DAMAGED = N_("Your progress could not be read, and has been set aside. {cause}")
KINDS = ("lesson", "puzzle")
# Under a key of their own, as a page that knows nothing of attempts would write them out of the other.
ATTEMPTS_KEY, MOST_ATTEMPTS = "attempts", 200


def _parse(data: dict[str, Any]) -> dict[str, set[int]]:
    if not all(isinstance(data.get(kind), list) for kind in KINDS):
        raise ValueError("It must list lessons and puzzles.")
    return {kind: {whole_number(f"A {kind}", number, 1, 10**6) for number in data[kind]} for kind in KINDS}


def _parse_attempts(data: dict[str, Any]) -> list[tuple[int, bool]]:
    pairs = data.get("attempts")
    if not isinstance(pairs, list) or not all(isinstance(each, list) and len(each) == 2 for each in pairs):
        raise ValueError("It must list attempts.")
    return [(whole_number("A puzzle", number, 1, 10**6), is_clean is True) for number, is_clean in pairs]


class Progress:
    def __init__(self, store: Store, warn: Callable[[str], None]) -> None:
        self.versioned = VersionedStore(store, DAMAGED, VERSION, warn)
        self._done: dict[str, set[int]] = {kind: set() for kind in KINDS}
        self._attempts: list[tuple[int, bool]] = []
        self._is_stored = True

    def done(self, kind: str) -> set[int]:
        """Reads afresh, so that two tabs add to each other's."""
        for each, numbers in (self.versioned.read(KEY, _parse) or {}).items():
            self._done[each] |= numbers
        return self._done[kind]

    def note(self, kind: str, number: int) -> None:
        self.done(kind).add(number)
        self.versioned.write_or_warn(KEY, {each: sorted(numbers) for each, numbers in self._done.items()})

    def attempts(self) -> list[tuple[int, bool]]:
        """The oldest first: a puzzle's number, and whether it was solved at the first try with no hint."""
        if self._is_stored:
            self._attempts = self.versioned.read(ATTEMPTS_KEY, _parse_attempts) or []
        return self._attempts

    def note_attempt(self, number: int, is_clean: bool) -> None:
        self._attempts = [*self.attempts(), (number, is_clean)][-MOST_ATTEMPTS:]
        self._is_stored = self.versioned.write(ATTEMPTS_KEY, {"attempts": self._attempts})
