"""A page's way to what is stored. Every write is a merge with what the store holds now.

So a second tab, a retry after storage was full, the undo of a deletion and a restored backup are all one operation.
What is damaged is set aside, what is newer is left alone, and neither is written over.
"""

from collections.abc import Callable, Iterable
from itertools import count
from typing import Any

from game.i18n.messages import _
from game.ports import Store
from game.storage.kind import COPY, Kind, NewerError, T, original_of
from game.storage.store import NEWER, NOT_SAVED

SET_ASIDE = "set-aside:"  # then a number, a colon and the key
MOST_REMEMBERED = 64


class Documents:
    def __init__(self, store: Store, warn: Callable[[str], None]) -> None:
        self.store, self.warn = store, warn
        self.on_refusal: Callable[[], None] = lambda: None
        self.unsaved: dict[str, tuple[Kind[Any], str, Any]] = {}  # by key; kept while the page lasts
        self.newer: set[str] = set()
        self._unreadable: dict[str, str] = {}  # texts still in their place: newer, or with no room to move
        self._known: dict[str, tuple[str, Any]] = {}  # the latest texts that were read, with their values
        self._returning: dict[str, str] = {}  # where each stays set aside until it is stored again
        self._is_retrying = False

    def get(self, kind: Kind[T], id: str = "") -> T | None:
        """What is stored, together with what this page could not store."""
        key = kind.key(id)
        stored = self._read(kind, id)
        if key not in self.unsaved:
            return stored
        value: T = self.unsaved[key][2]
        if stored is None:
            return value
        if not kind.is_fork(stored, value):
            return kind.merge(stored, value)
        del self.unsaved[key]
        self.take_in(kind, id, value)
        return stored

    def put(self, kind: Kind[T], value: T, id: str = "") -> str:
        """Gives its id, which is another if it is a fork of what has this one."""
        held = self.get(kind, id)
        if held is not None and kind.is_fork(held, value):
            return self.take_in(kind, id, value)
        if self._write(kind, id, value if held is None else kind.merge(held, value)):
            self.retry()
        return id

    def put_or_warn(self, kind: Kind[T], value: T) -> None:
        """For what has no place of its own on the screen to say that it is not being saved."""
        self.put(kind, value)
        if not self.is_saved(kind) and kind.name not in self.newer:
            self.warn(_(NOT_SAVED))

    def take_in(self, kind: Kind[T], id: str, value: T, among: Iterable[str] | None = None) -> str:
        """Puts one that has been away, and so may belong with any fork of its document."""
        self._place_forks()  # first, or one could take a place that is being looked at
        original = original_of(id)
        ids = kind.ids_among([*self.unsaved, *self.store.names()]) if among is None else among
        forks = sorted({each for each in ids if original_of(each) == original}, key=lambda each: each != id)
        if kind.index:
            self.store.remove(kind.index)
        held = {each: other for each in forks if (other := self.get(kind, each)) is not None}
        if related := [each for each, other in held.items() if not kind.is_fork(other, value)]:
            # It takes the place of all that it supersedes. With no room, the others stay.
            superseded = [each for each in related if kind.merge(held[each], value) == value]
            place = next((each for each in related if each not in superseded), related[0])
            if self._write(kind, place, kind.merge(held[place], value)):
                for each in set(superseded) - {place}:
                    self.remove(kind, each)
            return place
        while id and (self.store.get(kind.key(id)) is not None or kind.key(id) in self.unsaved):
            id += COPY
        self._write(kind, id, value)
        return id

    def remove(self, kind: Kind[Any], id: str = "") -> None:
        self._forget_unsaved(kind.key(id))
        for key in filter(None, (kind.key(id), kind.index)):
            self.store.remove(key)

    def retry(self) -> None:
        """Stores what was refused, if there is room by now."""
        if self._is_retrying or not self.unsaved:
            return
        self._is_retrying = True
        for key, (kind, id, _value) in list(self.unsaved.items()):
            value = self.get(kind, id)
            if key in self.unsaved and self._write(kind, id, value) and kind.index:
                self.store.remove(kind.index)
        self._is_retrying = False

    def is_saved(self, kind: Kind[T], id: str = "") -> bool:
        return kind.key(id) not in self.unsaved

    def text(self, kind: Kind[T], id: str = "") -> str | None:
        """As it is stored, or would be if there were room."""
        key = kind.key(id)
        if key in self.unsaved and (value := self.get(kind, id)) is not None:
            return kind.text(value)
        return self.store.get(key)

    def ids(self, kind: Kind[Any], names: list[str] | None = None) -> list[str]:
        """A caller that has just listed the store's keys can spare listing thousands again."""
        names = self.store.names() if names is None else names
        aside = [(key, key.split(":", 2)[-1]) for key in names if key.startswith(SET_ASIDE)]
        returned = [self._bring_back(kind, id, key) for key, own in aside for id in kind.ids_among([own])]
        if any(returned) or self.unsaved:
            self._place_forks()
            names = list(dict.fromkeys([*self.unsaved, *self.store.names()]))
        return kind.ids_among(names)

    def refuse(self, kind: Kind[T], id: str, cause: ValueError) -> None:
        """Sets aside one that the kind's reader takes, but its user cannot. It does not come back."""
        self.unsaved.pop(kind.key(id), None)
        self._set_aside(kind, id, cause, "refused:")

    def _set_aside(self, kind: Kind[T], id: str, cause: ValueError, mark: str = "") -> None:
        key = kind.key(id)
        if (text := self.store.get(key)) is not None:
            if self.keep_aside(mark + key, text):
                self.store.remove(key)
            else:
                self._unreadable[key] = text
        self.warn(_(kind.damaged, cause=cause))

    def keep_aside(self, key: str, text: str) -> bool:
        places = (f"{SET_ASIDE}{number}:{key}" for number in count(1))
        return self.store.set(next(each for each in places if self.store.get(each) in (None, text)), text)

    def _place_forks(self) -> None:
        """What is unsaved may have become a fork of what another tab has stored, and then needs its own id."""
        for kind, id, _value in list(self.unsaved.values()):
            self.get(kind, id)

    def _read(self, kind: Kind[T], id: str) -> T | None:
        key = kind.key(id)
        text = self.store.get(key)
        if text is not None and text == self._unreadable.get(key):
            return None
        self._unreadable.pop(key, None)
        self.newer.discard(key)
        if text is None:
            return self._read(kind, id) if self._bring_back(kind, id, f"{SET_ASIDE}1:{key}") else None
        if key not in self._known or self._known[key][0] != text:
            try:
                self._remember(key, text, kind.read(kind.data(text, id)))
            except NewerError:
                self._unreadable[key] = text
                self.newer.add(key)
                self.warn(_(NEWER))
                return None
            except ValueError as error:
                self._set_aside(kind, id, error)
                return None
        value: T = self._known[key][1]
        return value

    def _remember(self, key: str, text: str, value: object) -> None:
        if len(self._known) >= MOST_REMEMBERED:
            self._known.clear()
        self._known[key] = text, value

    def _write(self, kind: Kind[T], id: str, value: T) -> bool:
        key = kind.key(id)
        known_text, known = self._known.get(key, (None, None))
        if known != value or known_text != self.store.get(key):
            text = kind.text(value)
            if key in self._unreadable or not kind.accepts(text) or not self.store.set(key, text):
                self.unsaved[key] = kind, id, value
                if not self._is_retrying:
                    self.on_refusal()
                return False
            self._remember(key, text, value)
        self._forget_unsaved(key)
        return True

    def _bring_back(self, kind: Kind[T], id: str, aside: str) -> bool:
        """What an earlier release could not read, as too long or too new, this one may."""
        if (text := self.store.get(aside)) is None or text == self._unreadable.get(aside):
            return False
        try:
            value = kind.read(kind.data(text, id))
        except ValueError:
            self._unreadable[aside] = text
            return False
        if len(shorter := kind.text(value)) < len(text) and self.store.set(
            aside, shorter
        ):  # which makes room
            text = shorter
        self._unreadable[aside] = text  # so it is taken in once
        own = self.take_in(kind, id, value)
        self._returning[kind.key(own)] = aside
        if self.is_saved(kind, own):
            self._forget_unsaved(kind.key(own))
        return True

    def _forget_unsaved(self, key: str) -> None:
        self.unsaved.pop(key, None)
        if aside := self._returning.pop(key, None):
            self.store.remove(aside)
            self._unreadable.pop(aside, None)
