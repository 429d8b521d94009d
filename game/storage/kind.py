"""A kind of stored document: its key, its one reader, its one writer and its one merge."""

import json
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from game.formats.json_text import read_object
from game.migrations import Migrations, migrated
from game.rules.errors import whole_number

LONGEST_ITEM = 6_000_000  # characters: more than a browser stores in all
COPY = "-copy"  # ends the id of a document that went another way than the one that it came from

Data = dict[str, Any]
T = TypeVar("T")


class NewerError(ValueError):
    """A later release wrote it."""


def original_of(id: str) -> str:
    while id.endswith(COPY):
        id = id.removesuffix(COPY)
    return id


def as_text(data: object) -> str:
    """A letter of any script takes one character of the store, where an escape would take six."""
    return json.dumps(data, separators=(",", ":"), ensure_ascii=False, allow_nan=False)


class Kind(Generic[T]):
    """To add one, make it and list it in backup.KINDS. tests/storage/test_merges.py then asks for its laws."""

    def __init__(
        self,
        name: str,
        version: int,
        read: Callable[[Data], T],
        write: Callable[[T], Data],
        merge: Callable[[T, T], T],
        damaged: str,
        id_parts: int = 0,
        migrations: Migrations | None = None,
        is_fork: Callable[[T, T], bool] = lambda one, other: False,
        index: str = "",
    ) -> None:
        """
        `read` raises a ValueError, which becomes the `{cause}` of the message `damaged`.
        `merge` is commutative, associative and idempotent. Two that are a fork are not merged, but both kept.
        A key is the name, and then so many parts of an id, each after a colon.
        `index` is the key of a cache, which goes whenever a document changes without its caller's knowledge.
        """
        self.name, self.version, self.read, self.write, self.merge = name, version, read, write, merge
        self.damaged, self.id_parts, self.migrations = damaged, id_parts, migrations or {}
        self.is_fork, self.index = is_fork, index

    def key(self, id: str) -> str:
        return f"{self.name}:{id}" if id else self.name

    def ids_among(self, keys: list[str]) -> list[str]:
        if not self.id_parts:
            return [""] * (self.name in keys)
        prefix, parts = self.name + ":", self.id_parts
        return [key[len(prefix) :] for key in keys if key.startswith(prefix) and key.count(":") == parts]

    def data(self, text: str, id: str) -> Data:
        """In today's format, but not yet checked."""
        data = read_object(text, LONGEST_ITEM)
        if type(data.get("version")) is int and data["version"] > self.version:
            raise NewerError
        if whole_number("Its version", data.get("version"), 1, self.version) == self.version:
            return data
        return migrated(data | {"id": id}, self.migrations)

    def text(self, value: T) -> str:
        return as_text({"version": self.version} | self.write(value))

    def accepts(self, text: str) -> bool:
        """Whether the reader would take what the writer made."""
        try:
            text.encode()
            self.read(json.loads(text))
        except ValueError:
            return False
        return len(text) <= LONGEST_ITEM
