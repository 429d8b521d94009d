"""One file with all that this device has stored, and its merging into what another has."""

import json
from binascii import crc32
from contextlib import suppress
from itertools import takewhile
from typing import Any, NamedTuple

from game.formats.json_text import read_object, write_object
from game.formats.pasted import decode
from game.i18n.messages import _
from game.ports import Store
from game.storage.bots import BOT
from game.storage.documents import SET_ASIDE, Documents
from game.storage.kind import LONGEST_ITEM, Kind, as_text, original_of
from game.storage.progress import ATTEMPTS, PROGRESS, STAGES
from game.storage.results import RESULTS
from game.storage.revisions import GAME
from game.storage.room_summaries import SUMMARY
from game.storage.rooms import MUTING, PAGE, SEAT
from game.storage.save_index import BLANK, listing_of
from game.storage.saves import CURRENT, LINK
from game.storage.store import PROBE, MemoryStore
from game.storage.streak import STREAK
from game.storage.tournaments import TICKET, TOURNAMENT

KINDS: tuple[Kind[Any], ...] = (
    GAME,
    RESULTS,
    PROGRESS,
    STAGES,
    ATTEMPTS,
    STREAK,
    SEAT,
    PAGE,
    SUMMARY,
    MUTING,
    TOURNAMENT,
    TICKET,
    BOT,
)
FORMAT, VERSION = "dots-and-boxes-backup", 1
LONGEST_BACKUP = 40_000_000  # bytes; more than a full store makes, even if every letter in it is escaped
OF_THIS_DEVICE = (CURRENT, GAME.index, LINK, PROBE, SET_ASIDE, "last-picture")
SETTINGS = "settings"  # game/web/js/page/store.js reads and writes them

Items = dict[str, str]


class Restored(NamedTuple):
    games: int
    rooms: int
    has_changed: bool


def _checksum(items: object) -> int:
    return crc32(json.dumps(items, sort_keys=True).encode())


def _items(store: Store) -> Items:
    return {key: text for key in store.names() if (text := store.get(key)) is not None}


def write_backup(documents: Documents) -> str:
    # A seat that two devices hold must hear the relays before it moves, on this one as on the other.
    for id in documents.ids(SEAT):
        if documents.get(SUMMARY, original_of(id)) and (seat := documents.get(SEAT, id)):
            documents.put(SEAT, seat | {"shared": True}, id)
    ids = [(kind, id) for kind in KINDS for id in documents.ids(kind)]
    items = {key: text for key, text in _items(documents.store).items() if not key.startswith(OF_THIS_DEVICE)}
    for kind, id in ids:
        items[kind.key(id)] = text = documents.text(kind, id) or ""
        if not text or (kind is GAME and listing_of(id, text).state == BLANK):
            del items[kind.key(id)]
    return write_object({"format": FORMAT, "version": VERSION, "checksum": _checksum(items), "items": items})


def read_backup(source: bytes) -> Items:
    if len(source) > LONGEST_BACKUP:
        raise ValueError(
            _(
                "That file is too large to be a backup: the limit is {limit} MB.",
                limit=LONGEST_BACKUP // 10**6,
            )
        )
    text = decode(source)
    damaged = ValueError(_("That backup has been cut short or altered. Save it again on the other device."))
    if FORMAT not in text:
        raise ValueError(_("That file is not a backup of Dots & Boxes. To open a game’s record, use Import."))
    try:
        data = read_object(text, LONGEST_BACKUP)
    except ValueError:
        raise damaged from None
    if type(data.get("version")) is int and data["version"] > VERSION:
        raise ValueError(_("That backup is from a newer version of the game. Reload this page to update it."))
    items = data.get("items")
    if (
        not isinstance(items, dict)
        or {*map(type, items.values())} - {str}
        or data.get("checksum") != _checksum(items)
    ):
        raise damaged
    return items


def restore(store: Store, items: Items) -> Restored:
    """All of it, or nothing. So it is merged into a copy of the store first."""
    before, copy = _items(store), MemoryStore()
    copy.items = dict(before)
    _merge(Documents(copy, lambda message: None), items)
    changed = [key for key in copy.items | before if copy.get(key) != before.get(key)]
    # What grows goes first, so that taking it back needs no room.
    changed.sort(key=lambda key: len(before.get(key, "")) - len(copy.get(key) or ""))
    written = list(takewhile(lambda key: _set(store, key, copy.get(key)), changed))
    if len(written) < len(changed):
        for key in written:
            _set(store, key, before.get(key))
        raise ValueError(
            _("There is no room for that backup: storage is full or blocked. Delete some games first.")
        )
    store.remove(GAME.index)
    has_changed = any(key != GAME.index for key in changed)
    return Restored(len(GAME.ids_among(changed)), len(SEAT.ids_among(changed)), has_changed)


def _set(store: Store, key: str, text: str | None) -> bool:
    if text is None:
        store.remove(key)
    return text is None or store.set(key, text)


def _merge(documents: Documents, items: Items) -> None:
    store = documents.store
    left = {key: text for key, text in items.items() if not key.startswith(OF_THIS_DEVICE)}
    for code in SUMMARY.ids_among(list(left)):  # it tells of the backup's seat, which here may be a spare one
        here = documents.get(SEAT, code)
        with suppress(ValueError):
            if here and here["secret"] != SEAT.data(left.get(SEAT.key(code), ""), code).get("secret"):
                del left[SUMMARY.key(code)]
    for kind in KINDS:
        ours: dict[str, list[str]] = {}
        for id in kind.ids_among(store.names()):
            ours.setdefault(original_of(id), []).append(id)
        for id in kind.ids_among(list(left)):
            key, forks = kind.key(id), ours.get(original_of(id))
            text = left.pop(key)
            if not forks:  # so thousands of games are not replayed
                store.set(key, text)
            elif text not in [store.get(kind.key(each)) for each in forks]:
                try:
                    forks.append(documents.take_in(kind, id, kind.read(kind.data(text, id)), forks))
                except ValueError:  # a later release may read it
                    documents.keep_aside(key, text)
    for key, (kind, _id, value) in documents.unsaved.items():  # a later release's document has its place
        documents.keep_aside(key, kind.text(value))
    for key, text in left.items():
        if (held := store.get(key)) is None:
            store.set(key, text)
        elif key == SETTINGS:
            with suppress(ValueError):
                own, theirs = (read_object(each, LONGEST_ITEM) for each in (held, text))
                if own.get("version") == theirs.get("version") and own | theirs != own:
                    store.set(key, as_text(own | theirs))
