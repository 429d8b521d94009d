"""Texts under keys, in a store that may be full or blocked."""

from game.i18n.messages import N_
from game.ports import Store

PROBE, RESERVE = "probe", 500_000  # characters: a tenth of what browsers allow, or about 800 games
NOT_SAVED = N_("Not saved: storage is full or blocked")
NEWER = N_(
    "Something here was saved by a newer version of the game. It is untouched, and will open when that version is back."
)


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
