"""A room's paths to the others: hears relays and direct links, and sends by whichever is needed."""

from collections.abc import Callable

from game.online.log.code import is_long
from game.online.log.replica import Replica
from game.online.log.state import EDITION
from game.online.log.status import Signed, Status
from game.online.ports import Ports
from game.online.room.announcer import Announcer
from game.online.room.gossip import Gossip
from game.online.room.presence import Presence
from game.online.transport.links import Links
from game.online.transport.publisher import GOODBYE, SIGNAL, Publisher
from game.online.transport.relays import STRAGGLER_SECONDS, Event, Relays
from game.online.transport.site_clock import SiteClock
from game.online.wire import Message, OtherVersionError, read_message

SLEEP_SECONDS = 4  # a tick this late means that the device slept
# How soon we load the relays afresh: when someone's head differs from ours, and in any case.
MISMATCH_SECONDS, BETWEEN_RELOADS_SECONDS, RELOAD_SECONDS = 4, 15, 300


class Connection:
    def __init__(
        self,
        ports: Ports,
        clock: SiteClock,
        replica: Replica,
        presence: Presence,
        tab: int,
        on_own_status: Callable[[Status, bool], None],
        changed: Callable[[], None],
    ) -> None:
        self.signer, self.author, self.clock, self.changed = ports.signer, ports.cipher.author, clock, changed
        self.replica, self.history, self.presence = replica, replica.history, presence
        self.on_own_status = on_own_status
        self.relays = Relays(ports, clock, self, self.changed)
        self.publisher = Publisher(self.relays, self.history, self.signer.key)
        self.links = Links(ports.network, ports.cipher, clock, self.signer.key, tab, self._on_link)
        self.gossip = Gossip(self.links, replica)
        self.announcer = Announcer(self.signer, presence, self.gossip, self.publisher, self.changed)
        self.other_version: int | None = None  # of the protocol, if a player speaks one
        self.hello = self._verifying = self._jumps = 0
        self.live_heads: dict[str, str] = {}  # the heads that others have shown since we came
        self.had_relay_at = self._ticked_at = self._reloaded_at = clock.now()
        self._had_relay = self._was_direct = False
        self._greeted: dict[str, tuple[int, int]] = {}
        self._newest: dict[str, int] = {}  # the latest date on each one's events
        self._mismatch: tuple[float, str] | None = None  # since when, and our head then
        self._evidence: object = None
        self._others: tuple[object, list[str]] = None, []
        self._displaced = ""  # a head that we announced, and have since left
        self._asked_after = 0.0  # the last word of the last player whom we asked whether they are here
        self._stop_watching = ports.network.before_exit(self.publisher.say_goodbye)

    @property
    def is_verifying(self) -> bool:
        return bool(self.replica.verifying or self._verifying)

    @property
    def has_loaded(self) -> bool:
        return self.relays.has_loaded and not self.is_verifying

    @property
    def has_relay(self) -> bool:
        return self.relays.has_relay()

    @property
    def relay_seconds(self) -> float:
        """How long our best relay takes to answer."""
        return min((each.answer_seconds for each in self.relays.all if each.is_working), default=0)

    def is_stored(self, me: Status) -> bool:
        """Whether a relay has acknowledged our entries and this status."""
        return self.announcer.has_told(me._replace(hello=self.hello)) and self.publisher.is_stored()

    def has_delivered(self, key: str) -> bool:
        """Whether our entries have reached that player, or a relay."""
        return self.presence.of(key).head == self.history.head or self.publisher.is_stored()

    def has_heard_all(self, key: str, since: float) -> bool:
        """Whether that player had written nothing more by then, as far as anyone can tell. If unsure, it asks."""
        relays = [each for each in self.relays.all.values() if each.client.is_subscribed]
        if self.presence.is_direct(key):
            return self.live_heads.get(key) in self.replica.known and not self.is_verifying
        for relay in relays:
            if relay.asked_at < since:
                relay.client.subscribe()
        is_read = [relay.is_ready and relay.asked_at >= since for relay in relays]
        has_waited = all(is_read) or self.clock.now() - since > STRAGGLER_SECONDS
        return any(is_read) and has_waited and not self.is_verifying

    def tell_entries(self, at: int) -> None:
        self.gossip.tell_entries(at)

    def leave(self) -> None:
        """From now on, nothing that the relays lack can wait."""
        self.publisher.is_closing = True

    def others(self) -> list[str]:
        """The other players' keys."""
        seats = self.history.state.seats if self.history.state else ()
        if seats is not self._others[0]:
            self._others = seats, [each.key for each in seats if each.key and each.key != self.signer.key]
        return self._others[1]

    def players_authors(self) -> list[str]:
        state, statuses = self.history.state, self.presence.statuses
        keys = [each.key for each in state.seats if each.key] if state else []
        own = [self.author] if self.signer.key in keys else []
        return own + [author for key in keys if key in statuses and (author := statuses[key].status.author)]

    def may_have_former_events(self) -> bool:
        state = self.history.state
        return not is_long(self.history.code) and (not state or state.edition < EDITION)

    def on_other_version(self, author: str, version: int) -> None:
        """Once we know every player, a visitor's version is no concern of ours."""
        state, authors = self.history.state, self.players_authors()
        if not state or not state.number or author in authors or len(set(authors)) < len(state.people):
            self.other_version = version

    def on_relay_message(self, event: Event, message: Message, is_live: bool) -> None:
        for key, signed in self.presence.statuses.items():
            if signed.status.author != event.author:
                continue
            if GOODBYE in message:
                if is_live and message[GOODBYE] == signed.status.tab:
                    self.presence.miss(key)
            elif event.time > self._newest.get(key, 0):
                self._newest[key] = event.time
                if is_live:
                    self.presence.hear(key, directly=False)
                    if "head" in message:
                        self.live_heads[key] = head = str(message["head"])
                        self._compare_heads(key, head)
        if "entries" in message:
            self.replica.offer(message["entries"])
        if "signals" in message:
            self.links.on_signals(event.author, event.time, message["signals"])
        if "status" in message:
            signed = Signed.from_wire(message["status"])
            self._on_status(signed, "relay" if is_live and signed.status.author == event.author else "")
        if isinstance(others := message.get("others"), list):
            for wire in others[:3]:
                self._on_status(Signed.from_wire(wire), "")
        if "signals" in message or not self.is_verifying:
            self.changed()

    def _on_link(self, key: str, kind: str, text: str) -> None:
        if kind != "message":
            self.announcer.has_a_new_link |= kind == "open"
            self.clock.after(0, self.changed)
            return
        try:
            message = read_message(text)
            self.gossip.receive(key, message)
            if "status" in message:
                signed = Signed.from_wire(message["status"])
                self._on_status(signed, "link" if signed.status.key == key else "passed on")
        except OtherVersionError as error:
            self.other_version = error.version
        except ValueError:
            pass  # a bad message is dropped, and the game goes on

    def _on_status(self, signed: Signed, path: str) -> None:
        """A status that came by no path was only stored, and does not show that its signer is here."""
        status, presence = signed.status, self.presence

        def verified(is_true: bool) -> None:
            self._verifying -= 1
            before = presence.of(status.key)
            is_mere_beat = presence.is_direct(status.key) and before[2:] == status[2:]
            if is_true and status.key == self.signer.key:
                self.on_own_status(status, bool(path))
            elif is_true and presence.is_news(status, self.history.state):
                presence.statuses[status.key] = signed
                if path:
                    self._hear(signed, path)
            if not is_mere_beat:
                self.changed()

        if status.key == self.signer.key:
            is_news = status.tab != self.links.tab
        else:
            is_news = presence.is_news(status, self.history.state)
        if is_news:
            self._verifying += 1
            self.signer.verify([signed.claim], verified)

    def _hear(self, signed: Signed, path: str) -> None:
        status, key = signed.status, signed.status.key
        self.presence.hear(key, directly=path != "relay")
        self.live_heads[key] = status.head
        if path == "link":
            self.gossip.pass_on(signed)
        elif path == "relay":
            if self._greeted.get(key) != (status.tab, status.hello) and not status.gone:
                self._greeted[key] = status.tab, status.hello
                self.announcer.owes_an_answer = True
            self._compare_heads(key, status.head)
        for table in (self.live_heads, self._greeted, self._newest):
            if len(table) > 2 * len(self.presence.statuses):
                for stale in table.keys() - self.presence.statuses.keys():
                    del table[stale]

    def _compare_heads(self, key: str, head: str) -> None:
        """A visitor who lacks entries makes us check the relays too, but a visitor's unknown head means nothing."""
        if head != self.history.head and (key in self.others() or not head or head in self.replica.known):
            self._mismatch = self._mismatch or (self.clock.now(), self.history.head)

    def tick(self) -> None:
        now = self.clock.now()
        self.clock.check_for_a_jump()
        if self._jumps != self.clock.jumps or now - self._ticked_at > SLEEP_SECONDS:
            self._jumps = self.clock.jumps
            self.wake()
        is_live = self.history.state and not self.history.state.by_correspondence
        overdue = max(map(self.presence.overdue_since, self.others()), default=0)
        if is_live and overdue > self._asked_after:  # a hidden tab's timers may be slow, but it still answers
            self._asked_after, self.hello = overdue, self.hello + 1
        if is_live and self.publisher.is_awaited:
            self.publisher.prepare_goodbye(self.links.tab)
        self._ticked_at = now
        for client in self.relays.all:
            client.check()
        if self.relays.has_relay():
            self.had_relay_at = now
        elif not self.links.open:  # the others' silence means nothing
            self.presence.listening_since = now
        self._reload_if_due(now)

    def _reload_if_due(self, now: float) -> None:
        """A relay may fail to forward an event, or forget one that it acknowledged."""
        waited = now - self._reloaded_at
        is_due = waited > RELOAD_SECONDS
        if self._mismatch and now - self._mismatch[0] > MISMATCH_SECONDS and waited > BETWEEN_RELOADS_SECONDS:
            is_due |= self._mismatch[1] == self.history.head
            self._mismatch = None
        if is_due:
            self._reloaded_at = now
            self.relays.reload()

    def wake(self) -> None:
        """After sleep or a change of network."""
        self.presence.listening_since = self.had_relay_at = self._ticked_at = self.clock.now()
        self._had_relay = False
        self.live_heads.clear()
        self.clock.read_site()
        self.relays.wake()

    def settle(self, me: Status, heard: tuple[Signed, ...]) -> None:
        state, presence, others = self.history.state, self.presence, self.others()
        has_relay = self.relays.has_relay()
        if (
            has_relay
            and not self._had_relay
            and self.publisher.has_sent
            and not (state and state.by_correspondence)
        ):
            self.hello += 1
        self._had_relay = has_relay
        is_seated, by_correspondence = (
            bool(state and state.seat_of(me.key) is not None),
            bool(state and state.by_correspondence),
        )
        is_direct = all(presence.is_direct(key) or presence.of(key).gone for key in others)
        told = presence.of(me.key).head
        is_displaced = (
            told != self._displaced and told in self.replica.known and self.replica.place_of(told) < 0
        )
        self._displaced = told if is_displaced else self._displaced
        self.announcer.owes_an_answer |= is_displaced or (self._was_direct and not is_direct)
        self._was_direct = is_direct and bool(others)
        is_awaited = not is_seated or not is_direct or any(map(presence.is_here, presence.visitors(state)))
        self.announcer.settle(
            me._replace(hello=self.hello),
            heard if by_correspondence else (),
            is_awaited and not by_correspondence,
        )
        peers = [presence.of(key) for key in others if is_seated and presence.is_here(key) and not me.gone]
        if signals := self.links.settle([each for each in peers if not (each.relay_only or me.relay_only)]):
            signals["head"] = self.history.head  # since this may take the place of a status
            self.publisher.post(SIGNAL, signals, is_required=False, is_urgent=True)
        if is_seated and self.replica.split != self._evidence:
            self._evidence = self.replica.split
            for number, wires in enumerate(self.replica.evidence()):
                self.publisher.post(f"proof{number}", {"entries": wires}, is_required=True, is_urgent=True)
        self.publisher.is_awaited = is_awaited or by_correspondence
        self.publisher.is_timed = bool(state and state.control and state.in_play)
        self.publisher.is_verifying = self.is_verifying
        self.publisher.flush()

    def close(self) -> None:
        self._stop_watching()
        self.publisher.stop()
        self.links.close()
        for client in self.relays.all:
            client.close()
