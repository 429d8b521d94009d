"""One player's end of a room. After anything happens, it does whatever the present state calls for."""

from collections.abc import Callable
from itertools import pairwise, takewhile
from typing import Any

from game.online.log.entry_rules import table_body
from game.online.log.replica import Replica
from game.online.log.state import State
from game.online.log.status import Signed, Status
from game.online.log.takeback import DECLINED
from game.online.ports import Ports
from game.online.room.connection import Connection
from game.online.room.presence import ANSWER_SECONDS, Presence
from game.online.room.room_store import Consent, RoomStore, SavedRoom
from game.online.room.summary import Summariser
from game.online.room.timekeeper import Timekeeper
from game.online.room.writer import Writer
from game.online.transport.site_clock import SiteClock
from game.ports import Cancel

TICK_SECONDS = 1
OPENING_SECONDS = 15
GOODBYE_SECONDS = 2


class Room:
    def __init__(self, saved: SavedRoom, store: RoomStore, ports: Ports, changed: Callable[[], None]) -> None:
        self.store, self.changed = store, changed
        self.clock = clock = SiteClock(ports.clock, ports.network, self.settle)
        self.replica = Replica(store.code, ports.signer)
        self.history = self.replica.history
        self.presence = Presence(clock, ports.signer.key)
        self.presence.statuses = {each.status.key: each for each in saved.heard}
        session, tab = saved.status.session + 1, ports.random.getrandbits(40)
        self.me = saved.status._replace(
            session=session, tab=tab, author=ports.cipher.author, gone=False, cover=-1
        )
        store.load_entries(self.replica)
        self.writer = Writer(self.replica, self.presence, ports.signer, self._is_newest_tab)
        self.connection = Connection(
            ports, clock, self.replica, self.presence, tab, self._on_own_status, self.settle
        )
        self.timekeeper = Timekeeper(clock, self.replica, self.presence, saved.timing)
        self._overdue_since = 0.0
        self._stop_timer: Cancel = lambda: None
        self.consent, self.is_shared = saved.consent, saved.is_shared
        self.closed = self.superseded = self._has_caught_up = False
        self._saved = saved
        self.summariser = Summariser(store, self.replica, self.presence, self.me)
        self._opened_at = clock.now()
        self.replica.changed = self._on_entries
        store.save_entries(
            self.replica, 0 if len(self.replica.known) > len(self.history) else len(self.history)
        )
        self._save()
        clock.read_site()
        self._stop_ticking = clock.after(0, self._tick)

    @property
    def seat(self) -> int | None:
        state = self.history.state
        return state.seat_of(self.me.key) if state else None

    @property
    def may_write(self) -> bool:
        state = self.history.state
        if not state or self.closed or self.me.gone or self.replica.split or self.consent:
            return False
        if state.by_correspondence and (self.is_shared or self.seat is None):
            return self.connection.has_loaded and self.connection.has_relay
        return self._has_caught_up and (not state.control or self.timekeeper.is_current)

    @property
    def is_sent(self) -> bool:
        """Whether a relay has acknowledged all that this device has written."""
        return self.writer.is_idle and self.connection.is_stored(self.me)

    def found(self, table: State) -> None:
        """Writes a new room's first entry."""
        self._has_caught_up = True
        self.writer.found(table_body(table))

    def request(self, **fields: Any) -> None:
        self.me = self.me._replace(**fields)
        self.settle()

    def share_seat(self) -> str:
        """The key that moves this seat to another device."""
        self.is_shared = True
        self.settle()
        return self._saved.secret

    def leave(self, done: Callable[[], None] = lambda: None) -> None:
        """Says goodbye, and sends what the relays still lack. Until `done`, it still stores what it hears."""
        self.changed = lambda: None
        self.connection.leave()
        self.request(gone=True)
        self.clock.after(GOODBYE_SECONDS, self.close)
        self.clock.after(GOODBYE_SECONDS, done)

    def close(self) -> None:
        self.closed = True
        self._stop_ticking()
        self.connection.close()

    def check_for_a_newer_tab(self) -> None:
        if not self.closed and self.store.session_of_another_tab() > self.me.session:
            self._give_way()

    def _is_newest_tab(self) -> bool:
        self.check_for_a_newer_tab()
        return not self.closed

    def _give_way(self) -> None:
        self.superseded = True
        self.close()
        self.changed()

    def _on_own_status(self, status: Status, is_live: bool) -> None:
        """Another page has our key. The one that was opened last keeps the seat."""
        me = self.me
        if not self._is_newest_tab() or status.session < me.session:
            return
        if not is_live and self.clock.now() - self._opened_at < OPENING_SECONDS:
            self.me = status._replace(session=status.session + 1, tab=me.tab, gone=False, cover=-1)
        elif (status.session, status.tab) > (me.session, me.tab):
            self.me = me._replace(session=status.session)  # so that a reload here comes after it
            self._save()
            self._give_way()

    def _tick(self) -> None:
        self._stop_ticking = self.clock.after(TICK_SECONDS, self._tick)
        self.connection.tick()
        self.settle()

    def _on_entries(self, at: int) -> None:
        if self._is_newest_tab():
            self.store.save_entries(self.replica, at)  # before anyone else sees what we signed
            if at < len(self.history):
                self.connection.tell_entries(at)
            self.settle()

    def settle(self) -> None:
        if self.closed:
            return
        if self.history.state and self.history.state.by_correspondence:
            self._settle_seating(self.history.state)
        if state := self.history.state:
            self._has_caught_up = self._has_caught_up or self._is_caught_up(state)
            if state.control:
                self._keep_time(state)
            self._update_status(state)
        self._save()
        if self.closed:
            return
        if self.may_write:
            self.writer.write_next(self.me)
        self.connection.settle(self.me, self._saved.heard)
        if (
            state
            and state.by_correspondence
            and self.summariser.is_stale(self._saved)
            and self._is_newest_tab()
        ):
            self.summariser.save(self._saved, self.is_sent, self.clock.true_time())
        self.changed()

    def _is_caught_up(self, state: State) -> bool:
        """Our store may be behind what we once signed, so a reopened room first hears from someone."""
        waited = self.clock.now() - self._opened_at > ANSWER_SECONDS
        if state.by_correspondence:
            return self.connection.has_loaded or waited
        heads, others = self.connection.live_heads, self.connection.others()
        if not others or any(heads.get(key) in self.replica.known for key in others):
            return True
        if state.number:  # a clock does not wait for an opponent who has left
            return bool(state.control) and self.connection.has_loaded
        return waited or self.connection.has_loaded

    def _keep_time(self, state: State) -> None:
        """Disputes a false claim against us, and concedes our own flag."""
        keeper, record = self.timekeeper, state.record
        keeper.is_unsent = keeper.is_unsent and not self.connection.has_delivered(state.key_of(state.writer))
        keeper.measure(self.connection.relay_seconds)
        while keeper.disputed:
            if (number := keeper.disputed.pop()) != self.me.resign:
                self.me = self.me._replace(disputed=self.me.disputed | 1 << number)
        is_thinking = record and record.is_timed and record.turn == self.seat and not self.writer.moves
        if is_thinking and self.may_write and self.me.resign != state.number:
            self._stop_timer()
            if (left := keeper.left(state, state.writer) - keeper.elapsed) <= 0:
                self.me = self.me._replace(resign=state.number, out_of_time=True)
            elif left < 2 * TICK_SECONDS:
                self._stop_timer = self.clock.after(left + 0.005, self.settle)

    def _claim(self, state: State) -> int:
        """The seat whose flag we claim, or -1. We first make sure that the silence is not of our own making."""
        is_overdue = self.seat in state.voters(state.writer) and self.timekeeper.is_overdue(
            self.connection.relay_seconds
        )
        self._overdue_since = (self._overdue_since or self.clock.now()) if is_overdue else 0
        is_sure = is_overdue and (
            (self.me.cover, self.me.head) == (state.writer, self.history.head)
            or self.connection.has_heard_all(state.key_of(state.writer), self._overdue_since)
        )
        return state.writer if is_sure else -1

    def _update_status(self, state: State) -> None:
        if self.consent and self._is_decided(self.consent):
            self.consent = None
        answers = (self.presence.of(key).takeback for key in self.connection.others())
        if self.me.takeback and (refusal := DECLINED + self.me.takeback) in answers:
            self.me = self.me._replace(takeback=refusal)  # or it would stand again once they ask for one
        cover = self.me.cover
        if state.control:
            cover = self._claim(state)
        elif cover >= 0 and (not state.voters(cover) or self.presence.is_here(state.key_of(cover))):
            cover = -1
        if cover >= 0 and state.writer == cover:
            recorder = state.key_of(state.recorder(cover))
            if self.consent and self.consent.recorder != recorder:
                cover = -1
            elif recorder != self.me.key:
                self.consent = Consent(len(self.history), self.history.head, recorder)
        if (cover, self.history.head) != (self.me.cover, self.me.head):
            self.me = self.me._replace(cover=cover, head=self.history.head)

    def _is_decided(self, consent: Consent) -> bool:
        """Until the recorder is past that place, it may yet write the stand-in there, so we must build nothing."""
        if not self.history.holds(consent.length, consent.head):
            return True
        has_written = any(consent.recorder in each.signers for each in self.history.entries[consent.length :])
        head = self.connection.live_heads.get(consent.recorder, "")
        return has_written or self.replica.place_of(head) >= consent.length

    def _settle_seating(self, state: State) -> None:
        is_host = state.key_of(0) == self.me.key
        if is_host and (not self.me.seating or self.replica.place_of(self.me.seating) >= 0):
            lobby = takewhile(lambda pair: not pair[0].state.number, pairwise(self.history.entries))
            joins = [entry.hash for _, entry in lobby if entry.body["kind"] == "join"]
            if joins and joins[-1] != self.me.seating:
                self.me = self.me._replace(seating=joins[-1])
        host = self.me if is_host else self.presence.of(state.key_of(0))
        if host.seating != self.replica.seating:
            self.replica.seating = host.seating
            self.replica.choose()

    def _save(self) -> None:
        saved, statuses = self._saved, self.presence.statuses
        heard = tuple([statuses[key] for key in self.connection.others() if key in statuses])
        timing = self.timekeeper.timing
        is_same = (self.consent, self.is_shared, timing) == (
            saved.consent,
            saved.is_shared,
            saved.timing,
        ) and (self.me.content == saved.status.content)
        if is_same and (heard == saved.heard or _contents(heard) == _contents(saved.heard)):
            return
        if self._is_newest_tab():
            time = self.clock.true_time() * 1000
            self._saved = saved._replace(
                status=self.me,
                time=time,
                heard=heard,
                consent=self.consent,
                is_shared=self.is_shared,
                timing=timing,
            )
            self.store.save(self._saved)


def _contents(statuses: tuple[Signed, ...]) -> list[object]:
    return [each.status.content for each in statuses]
