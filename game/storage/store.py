"""Versioned JSON in a store that may be full, blocked, or hold something unreadable."""

from collections.abc import Callable
from typing import Any, TypeVar

from game.formats.json_text import read_object, write_object
from game.i18n.messages import N_, _
from game.migrations import Migrations, migrated
from game.ports import Store
from game.rules.errors import whole_number

LONGEST_ITEM = 500_000
SET_ASIDE = "set-aside:"
PROBE, RESERVE = "probe", 500_000  # characters: a tenth of what browsers allow, or about 800 games
NOT_SAVED = N_("Not saved: storage is full or blocked")
NEWER = N_(
    "Something here was saved by a newer version of the game. It is untouched, and will open when that version is back."
)
ROOM = "room:"  # the keys of online rooms

T = TypeVar("T")


class MemoryStore:
    def __init__(self) -> None:
        self.items: dict[str, str] = {}

    def get(self, key: str) -> str | None:
        return self.items.get(key)

    def set(self, key: str, text: str) -> bool:
        self.items[key] = text
        return True

    def remove(self, key: str) -> None:
        self.items.pop(key, None)

    def names(self) -> list[str]:
        return list(self.items)


def is_nearly_full(store: Store) -> bool:
    """Tries it, as browsers differ in what they allow, and other pages of the host share it."""
    has_room = store.set(PROBE, "." * RESERVE)
    store.remove(PROBE)
    return not has_room


class VersionedStore:
    """One stored format. What is damaged is set aside, what is newer is left alone, and neither is written over."""

    def __init__(
        self,
        store: Store,
        message: str,
        version: int,
        warn: Callable[[str], None],
        migrations: Migrations | None = None,
    ) -> None:
        """`message` is a message of the catalogue, with a `{cause}`. Versions up to this one are read."""
        self.store, self.message, self.version, self.warn = store, message, version, warn
        self.migrations = migrations or {}
        self.stuck: set[str] = set()  # unreadable, and there was no room to move it
        self.newer: set[str] = set()

    def read(self, key: str, parse: Callable[[dict[str, Any]], T]) -> T | None:
        text = self.store.get(key)
        was_newer = key in self.newer
        self.newer.discard(key)
        if text is None:
            return self._bring_back(key, parse)
        if key in self.stuck:
            return None
        try:
            data = read_object(text, LONGEST_ITEM)
            if type(data.get("version")) is int and data["version"] > self.version:
                self.newer.add(key)
                if not was_newer:
                    self.warn(_(NEWER))
                return None
            whole_number("Its version", data.get("version"), 1, self.version)
            return parse(migrated(data, self.migrations))
        except ValueError as error:
            self._set_aside(key, text)
            self.warn(_(self.message, cause=error))
            return None

    def write(self, key: str, data: dict[str, Any]) -> bool:
        if key in self.stuck or key in self.newer:
            return False
        return self.store.set(key, write_object({"version": self.version} | data))

    def write_or_warn(self, key: str, data: dict[str, Any]) -> bool:
        """For what has no place of its own on the screen to say that it is not being saved."""
        if not (is_written := self.write(key, data)) and key not in self.newer:
            self.warn(_(NOT_SAVED))
        return is_written

    def _copies_set_aside(self, key: str) -> int:
        count = 0
        while self.store.get(f"{SET_ASIDE}{count + 1}:{key}") is not None:
            count += 1
        return count

    def _set_aside(self, key: str, text: str) -> None:
        if self.store.set(f"{SET_ASIDE}{self._copies_set_aside(key) + 1}:{key}", text):
            self.store.remove(key)
        else:
            self.stuck.add(key)

    def _bring_back(self, key: str, parse: Callable[[dict[str, Any]], T]) -> T | None:
        """The first release set aside whatever a later one had written."""
        if not (count := self._copies_set_aside(key)):
            return None
        aside = f"{SET_ASIDE}{count}:{key}"
        text = self.store.get(aside) or ""
        try:
            data = read_object(text, LONGEST_ITEM)
            whole_number("Its version", data.get("version"), 2, self.version)
            value = parse(migrated(data, self.migrations))
        except ValueError:
            return None
        if self.store.set(key, text):
            self.store.remove(aside)
        return value
