"""One file with all that this device has stored, and its merging into what another has."""

import json
from binascii import crc32
from collections.abc import Callable
from typing import Any, NamedTuple

from game import migrations
from game.formats.json_text import read_object, write_object
from game.i18n.messages import _
from game.ports import Store
from game.storage.results import RESULTS, parse_results, results_data
from game.storage.room_summaries import SUMMARY as ROOM_SUMMARY
from game.storage.save_index import BLANK, INDEX, listing_of
from game.storage.saves import CURRENT, GAME, LINK, Saves
from game.storage.saves import VERSION as SAVE_VERSION
from game.storage.store import LONGEST_ITEM, PROBE, ROOM, SET_ASIDE

FORMAT, VERSION = "dots-and-boxes-backup", 1
LONGEST_BACKUP = 20_000_000  # bytes; about three times what a full store makes
OF_THIS_DEVICE = (CURRENT, INDEX, LINK, PROBE, SET_ASIDE, "last-picture")
COPY = "-copy"  # ends the id of a game that went another way on another device

Data = dict[str, Any]
Changes = dict[str, str | None]  # None removes a key


class Restored(NamedTuple):
    games: int
    rooms: int
    has_changed: bool


def _data(text: str | None) -> Data:
    try:
        return read_object(text or "", LONGEST_ITEM)
    except ValueError:
        return {}


def _checksum(items: object) -> int:
    return crc32(json.dumps(items, sort_keys=True).encode())


def _room_code(key: str) -> str | None:
    return key.split(":")[1] if key.startswith((ROOM, ROOM_SUMMARY)) else None


def write_backup(saves: Saves) -> str:
    store = saves.store
    for key in store.names():
        # A seat that two devices hold must hear the relays before it moves, on this one as on the other.
        if key.startswith(ROOM_SUMMARY) and (room := _data(store.get(own := ROOM + key.split(":")[1]))):
            store.set(own, write_object(room | {"shared": True}))
    games = {GAME + id: text for id in saves.ids() if (text := saves.text_to_keep(id))}
    items = {key: text for key, text in games.items() if listing_of(key, text, SAVE_VERSION).state != BLANK}
    for key in store.names():
        if not key.startswith((GAME, *OF_THIS_DEVICE)) and (text := store.get(key)) is not None:
            items[key] = text
    return write_object({"format": FORMAT, "version": VERSION, "checksum": _checksum(items), "items": items})


def read_backup(source: bytes) -> dict[str, str]:
    if len(source) > LONGEST_BACKUP:
        raise ValueError(
            _(
                "That file is too large to be a backup: the limit is {limit} MB.",
                limit=LONGEST_BACKUP // 10**6,
            )
        )
    text = source.decode(json.detect_encoding(source), "replace")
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


def restore(store: Store, items: dict[str, str]) -> Restored:
    """All of it, or nothing."""
    changes = _changes(store, items)
    before = {key: store.get(key) for key in changes}
    if not _apply(store, changes):
        _apply(store, dict.fromkeys(changes))  # first make room
        _apply(store, before)
        raise ValueError(
            _("There is no room for that backup: storage is full or blocked. Delete some games first.")
        )
    store.remove(INDEX)
    rooms = set(filter(None, map(_room_code, changes)))
    return Restored(sum(key.startswith(GAME) for key in changes), len(rooms), bool(changes))


def _apply(store: Store, changes: Changes) -> bool:
    for key, text in changes.items():
        if text is None:
            store.remove(key)
        elif not store.set(key, text):
            return False
    return True


def _changes(store: Store, items: dict[str, str]) -> Changes:
    changes = _game_changes(store, items) | _room_changes(store, items)
    for key, theirs in items.items():
        if key.startswith((GAME, *OF_THIS_DEVICE)) or _room_code(key) is not None:
            continue
        if (ours := store.get(key)) is None:
            changes[key] = theirs
        elif (
            key in MERGES
            and (here := _data(ours)).get("version") == (there := _data(theirs)).get("version") == 1
        ):
            try:
                merged = here | MERGES[key](here, there)
            except (ValueError, TypeError):
                continue  # one of them is damaged, and ours stays
            if merged != here:
                changes[key] = write_object(merged)
    return changes


def _game_changes(store: Store, items: dict[str, str]) -> Changes:
    """The copy that has gone further wins. If two went different ways, both are kept."""
    copies: dict[str, list[str]] = {}
    for key in store.names():
        copies.setdefault(key.partition(COPY)[0], []).append(key)
    changes: Changes = {}
    for key, theirs in items.items():
        if not key.startswith(GAME) or store.get(key) == theirs:
            continue
        keys, there = copies.setdefault(key.partition(COPY)[0], []), _data(theirs)
        texts = {each: changes.get(each) or store.get(each) for each in keys}
        ours = {each: _data(text) for each, text in texts.items()}
        if theirs in texts.values() or any(
            _continues(here, there) and not _is_later(there, here) for here in ours.values()
        ):
            continue
        place = next((each for each, here in ours.items() if _continues(there, here)), None)
        if place is None:
            place = key
            while place in keys:
                place += COPY
            keys.append(place)
        changes[place] = theirs
    return changes


def _is_later(one: Data, other: Data) -> bool:
    """Between two with the same lines, some of them perhaps undone."""
    return _continues(one, other) and bool(one.get("time", 0) > other.get("time", 0))


def _continues(later: Data, earlier: Data) -> bool:
    """Whether nothing would be lost if one save replaced the other."""
    try:
        later, earlier = (migrations.migrated(save, migrations.GAME) for save in (later, earlier))
        new, old = (save["record"]["moves"] + save["undone"] for save in (later, earlier))
        ending = {"moves": None} | ({} if earlier["record"]["forfeits"] else {"forfeits": None})
        is_same_game = (
            later["record"] | ending == earlier["record"] | ending and later["wins"] == earlier["wins"]
        )
        return bool(is_same_game and new[: len(old)] == old and later["time"] >= 0)
    except (LookupError, TypeError, AttributeError, ValueError):
        return False


def _room_changes(store: Store, items: dict[str, str]) -> Changes:
    """A room's keys go together: the later copy of one seat, or a seat where this device only watched."""
    wanted = set()
    for code in set(filter(None, map(_room_code, items))):
        here, there = _data(store.get(ROOM + code)), _data(items.get(ROOM + code))
        if here.get("secret") == there.get("secret"):
            times = here.get("time"), there.get("time")
            is_wanted = isinstance(times[0], int) and isinstance(times[1], int) and times[1] > times[0]
        else:
            is_wanted = not here or (ROOM_SUMMARY + code in items and store.get(ROOM_SUMMARY + code) is None)
        if is_wanted and there:
            wanted.add(code)
    stale: Changes = {key: None for key in store.names() if _room_code(key) in wanted}
    return stale | {key: text for key, text in items.items() if _room_code(key) in wanted}


def _unite_lists(here: Data, there: Data) -> Data:
    return {
        name: sorted({*here.get(name, ()), *more}) for name, more in there.items() if isinstance(more, list)
    }


MERGES: dict[str, Callable[[Data, Data], Data]] = {
    "progress": _unite_lists,
    "streak": _unite_lists,
    "settings": lambda here, there: there,
    RESULTS: lambda here, there: results_data(parse_results(there) | parse_results(here)),
}
