"""Our copy of a room's entries. They come in any order, from anyone, and the history is worked out from them."""

from collections.abc import Callable
from contextlib import suppress
from itertools import groupby

from game.formats.json_text import read_object
from game.online.log.forks import Children, Split, resolve
from game.online.log.history import LONGEST_ENTRY, Entry, History, Wire, check_wires, digest, read_entry
from game.online.ports import Claim, Signer
from game.online.wire import OtherVersionError

MOST_WAITING = 400
# Entries outside the history: from people without a seat, and in all.
MOST_STRANGERS_RIVALS, MOST_RIVALS = 200, 1_000


class Replica:
    def __init__(self, code: str, signer: Signer | None = None) -> None:
        """Without a signer, it can only read our own store."""
        self.history, self.signer = History(code), signer
        self.known: dict[str, Entry] = {}
        self.split: Split | None = None
        self.seating = ""
        self.verifying = 0
        self.has_newer_entries = False  # of a kind that this version does not know
        # Told the place from which the history differs, or its length if it does not.
        self.changed: Callable[[int], None] = lambda at: None
        self._children: Children = {}
        self._has_forks = False
        self._waiting: dict[tuple[str, str], list[Wire]] = {}  # for their first entry's parent

    def restore(self, wires: object) -> None:
        """Takes entries from our own store, which were verified when they came."""
        for wire in check_wires(wires):
            if digest(wire[0]) not in self.known:
                self._add(read_entry(self.history.code, self.known.get(self._parent_of(wire)), wire))
        self.choose()

    def offer(self, data: object) -> bool:
        """Takes a run of entries from anyone. False if it must wait for earlier ones."""
        wires = check_wires(data)
        while wires and digest(wires[0][0]) in self.known:
            wires = wires[1:]
        if not wires:
            return True
        parent = self._parent_of(wires[0])
        if parent and parent not in self.known:
            if len(self._waiting) >= MOST_WAITING:
                del self._waiting[next(iter(self._waiting))]
            self._waiting[parent, digest(repr(wires))] = wires
            return False
        if self.signer and (entries := self._read(self.known.get(parent), wires)):
            self.verifying += 1
            claims = [claim for entry in entries for claim in entry.claims]
            self.signer.verify(claims, lambda is_true: self._verified(entries if is_true else []))
        return True

    @staticmethod
    def _parent_of(wire: Wire) -> str:
        return str(read_object(wire[0], LONGEST_ENTRY).get("after"))

    def _read(self, parent: Entry | None, wires: list[Wire]) -> list[Entry]:
        """As many as keep the rules."""
        entries: list[Entry] = []
        try:
            for wire in wires:
                entries.append(parent := read_entry(self.history.code, parent, wire))
        except OtherVersionError:
            self._check_newer(parent, wires[len(entries)])
        except ValueError:
            pass
        return entries

    def _check_newer(self, parent: Entry | None, wire: Wire) -> None:
        """An entry of an unknown kind counts as a sign of a newer version only if a player signed it."""

        def verified(is_true: bool) -> None:
            self.has_newer_entries |= is_true

        if self.signer and parent and wire[1:] and isinstance(wire[1], str):
            for seat in parent.state.people:
                self.signer.verify([Claim(parent.state.key_of(seat), wire[0], wire[1])], verified)

    def _verified(self, entries: list[Entry]) -> None:
        self.verifying -= 1
        self.add(entries if entries and self._has_room_for(entries) else [])

    def _has_room_for(self, entries: list[Entry]) -> bool:
        state, rivals = self.history.state, len(self.known) - len(self.history)
        if not state or rivals < MOST_STRANGERS_RIVALS or any(e.parent == self.history.head for e in entries):
            return True
        return rivals < MOST_RIVALS and any(state.seat_of(e.signers[0]) is not None for e in entries)

    def add(self, entries: list[Entry]) -> None:
        """Takes verified entries, whose parents are known."""
        for entry in entries:
            self._add(entry)
        for key in [key for key in self._waiting if key[0] in self.known]:
            with suppress(ValueError):
                self.offer(self._waiting.pop(key))
        self.choose()

    def _add(self, entry: Entry) -> None:
        if entry.hash not in self.known:
            self.known[entry.hash] = entry
            siblings = self._children.setdefault(entry.parent, [])
            siblings.append(entry)
            self._has_forks |= len(siblings) > 1

    def choose(self) -> None:
        """Follows the entries from the start, as far as they lead without a split."""
        history = self.history
        last = None if self._has_forks else history.last
        new: list[Entry] = []
        self.split = None
        while rivals := self._children.get(last.hash if last else ""):
            chosen = rivals[0] if len(rivals) == 1 else resolve(last, self._children, self.seating)
            if isinstance(chosen, Split):
                self.split = chosen
                break
            last = chosen
            if new or not history.holds(last.at + 1, last.hash):
                new.append(last)
        if new:
            history.replace(new[0].at, new)
        self.changed(new[0].at if new else len(history))

    def place_of(self, hash: str) -> int:
        """Where an entry stands in the history, or -1."""
        entry = self.known.get(hash)
        return entry.at if entry and self.history.holds(entry.at + 1, hash) else -1

    def _branch_to(self, end: Entry | None) -> list[Entry]:
        """From where it leaves the history."""
        branch = []
        while end and self.place_of(end.hash) < 0:
            branch.append(end)
            end = self.known.get(end.parent)
        return branch[::-1]

    def evidence(self) -> list[list[Wire]]:
        """What shows the split to someone who has our history, in runs of at most a page."""
        branches = map(self._branch_to, self.split.ends if self.split else ())
        return [[e.wire for e in run] for branch in branches for _, run in groupby(branch, lambda e: e.page)]

    def rivals_to_keep(self) -> list[Wire]:
        """The evidence, and all that we signed, lest we return to that branch and sign something else."""
        if not self._has_forks or not self.signer:
            return []
        ends = [*self.split.ends] if self.split else []
        ends += [entry for entry in self.known.values() if self.signer.key in entry.signers]
        return [*{entry.hash: entry.wire for end in ends for entry in self._branch_to(end)}.values()]
