"""Signs the entries that are ours to write, one at a time."""

from collections.abc import Callable, Iterator
from typing import Any

from game.online.log.entry_rules import Body
from game.online.log.history import MOST_ENTRIES, ROOM_FOR_A_GAME, Entry
from game.online.log.replica import Replica
from game.online.log.state import State
from game.online.log.status import Status
from game.online.ports import Signer
from game.online.room.presence import Presence
from game.online.room.requests import requested_entries
from game.rules.position import Position

Intent = Callable[[State], Body]


class Writer:
    def __init__(
        self, replica: Replica, presence: Presence, signer: Signer, may_store: Callable[[], bool]
    ) -> None:
        self.replica, self.history, self.presence, self.signer = replica, replica.history, presence, signer
        self.may_store = may_store
        # What our player has done, waiting to be signed. A move holds only in the position that it was made in.
        self.moves: list[tuple[Position, Body]] = []
        self.intents: list[Intent] = []
        self.is_signing = False

    @property
    def is_idle(self) -> bool:
        return not (self.is_signing or self.moves or self.intents)

    @property
    def has_room_for_a_game(self) -> bool:
        return len(self.history) < MOST_ENTRIES - ROOM_FOR_A_GAME

    def found(self, table: Body) -> None:
        self._write(self.history.next_entry(table), [table])

    def write_next(self, me: Status) -> None:
        last = self.history.last
        if self.is_signing or not last:
            return
        for body, queue in self._candidates(last, me):
            try:
                entry = self.history.next_entry(body)
            except ValueError:
                entry = None
            if entry and entry.signers == (me.key,) and entry.state != last.state:
                self._write(entry, queue)
                return
            del queue[0]

    def _candidates(self, last: Entry, me: Status) -> Iterator[tuple[Body, list[Any]]]:
        """What we might write, each with the queue that it is first in."""
        state = last.state
        is_writer = state.key_of(state.writer) == me.key
        while self.moves:
            position, move = self.moves[0]
            if state.record and state.record.game.position == position:
                yield {"kind": "move"} | move | ({} if is_writer else {"early": True}), self.moves
            else:
                del self.moves[0]
        while self.intents:
            yield self.intents[0](state), self.intents
        if is_writer:
            for body in requested_entries(state, self.replica, self.presence, me, self.has_room_for_a_game):
                yield body, [body]
        elif state.by_correspondence and not state.number and state.seat_of(me.key) is None:
            yield {"kind": "join", "key": me.key, "name": me.name}, [None]
        if me.cover >= 0 and state.voters(me.cover) and state.key_of(state.recorder(me.cover)) == me.key:
            keys = [key for key in map(state.key_of, state.voters(me.cover)) if key != me.key]
            requests = [self.presence.statuses[key].wire for key in keys if key in self.presence.statuses]
            yield (
                {"kind": "timeout" if state.control else "stand-in", "seat": me.cover, "requests": requests},
                [None],
            )

    def _write(self, entry: Entry, queue: list[Any]) -> None:
        def signed(signature: str) -> None:
            self.is_signing = False
            if self.may_store():
                is_next = self.history.head == entry.parent and not self.replica.split
                if is_next:
                    del queue[0]
                self.replica.add([entry.signed((signature,), self.history.last)] if is_next else [])

        self.is_signing = True
        self.signer.sign(entry.text, signed)
