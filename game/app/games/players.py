"""Finds the saved games by who played them."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from functools import lru_cache

from game.rules.game import Game
from game.rules.record import Record, Seat
from game.storage.save_index import ANALYSIS, FINISHED, Listing
from game.view.names import names_of

# Letters that Unicode does not take apart, as people type them without their own keyboard.
PLAIN = {"ı": "i", "ł": "l", "ø": "o", "đ": "d", "ħ": "h", "æ": "ae", "œ": "oe", "’": "'"}
# The accents of Latin, Greek and Cyrillic, and the vowel points of Hebrew and Arabic. Other marks make another letter.
MARKS = [*range(0x300, 0x370), *range(0x591, 0x5C8), *range(0x64B, 0x656)]
FOLDING = str.maketrans(PLAIN) | dict.fromkeys(MARKS)

Seats = tuple[Seat, ...]
SeatFinder = Callable[[Seats], int | None]


@lru_cache(maxsize=10_000)
def fold(name: str) -> str:
    """Without case or accents."""
    return " ".join(unicodedata.normalize("NFKD", name).casefold().translate(FOLDING).split())


def has_players(entry: Listing) -> bool:
    """Colours are nobody's names on an analysis board."""
    return entry.state != ANALYSIS or any(seat.name or seat.bot for seat in entry.seats)


def games_of(entries: Iterable[Listing], seat_in: SeatFinder) -> list[tuple[Listing, int]]:
    """Finished games of two, each once, with the player's seat. An analysis counts only as it was imported."""
    found: dict[str, tuple[Listing, int]] = {}
    for each in entries:
        was_played = each.state == FINISHED or (each.is_over and each.id.startswith(each.fingerprint))
        if was_played and len(each.seats) == 2 and (seat := seat_in(each.seats)) is not None:
            found.setdefault(each.fingerprint, (each, seat))
    return list(found.values())


class Search:
    """By the names that the list shows."""

    def __init__(self, entries: list[Listing]) -> None:
        self._entries, self._game = entries, Game()  # on which no name depends
        tables = Counter(each.seats for each in entries if has_players(each))
        self._names = {seats: names_of(Record(self._game, seats)) for seats in tables}
        games: Counter[str] = Counter()
        for seats, count in tables.items():
            games.update(dict.fromkeys(self._names[seats], count))
        self._spellings: dict[str, str] = {}  # the commonest of each name, and the commonest name first
        for name, _count in games.most_common():
            self._spellings.setdefault(fold(name), name)

    def names(self, wanted: str) -> list[str]:
        return [name for folded, name in self._spellings.items() if fold(wanted) in folded]

    def games(self, wanted: str) -> list[Listing]:
        if not (part := fold(wanted)):
            return self._entries
        tables = {seats for seats, names in self._names.items() if any(part in fold(name) for name in names)}
        return [each for each in self._entries if each.seats in tables and has_players(each)]

    def player(self, wanted: str) -> str:
        """The one who is meant, or nobody if it could be several."""
        names = self.names(wanted)
        return self._spellings.get(fold(wanted), names[0] if len(names) == 1 else "")

    def seat_named(self, name: str) -> SeatFinder:
        def seat_in(seats: Seats) -> int | None:
            names = [*map(fold, self._names.get(seats, ()))]
            return names.index(fold(name)) if fold(name) in names else None

        return seat_in

    def own_seat(self, name: str) -> SeatFinder:
        """Of whoever plays the bots on this device, and goes by this name among people."""
        named = self.seat_named(name)
        return lambda seats: named(seats) if (you := Record(self._game, seats).you) is None else you
