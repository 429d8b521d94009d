"""Sends each relay what it lacks of our history and our posts, within the budget. That also restores what it lost."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from game.online.log.history import Entry, History
from game.online.transport.relays import EPHEMERAL_KIND, KIND, Event, Relay, Relays
from game.online.wire import Message, padded, write_message
from game.ports import Cancel

DAY = 86_400
# How long relays are asked to keep an event. We renew it on any visit after a third of that.
CORRESPONDENCE_LIFETIME, LIVE_LIFETIME, SIGNAL_LIFETIME = 180 * DAY, 7 * DAY, 600
SIGNAL = "signal"
# Ephemeral: our last entries, when their page must wait, and the word that this tab has closed.
LATEST, GOODBYE = "latest", "goodbye"
LATEST_CHARACTERS = 8_000
SIGNAL_SECONDS = 20  # after which an offer is not worth sending
FRESH_SECONDS = 20  # for which one signed event serves every relay
AHEAD_SECONDS = 600
# How long a page may wait: when it lacks only others' entries, and when everyone has it by a direct link.
OTHERS_SECONDS, DIRECT_SECONDS = 8, 30
RUN_SECONDS = 2.5  # the longest that the middle of a run of captures can wait
REPEAT_SECONDS = (3, 7)  # on the clock, after which an unanswered move goes again, in case a relay dropped it


class Post(NamedTuple):
    text: str
    serial: int
    required: int  # the last serial that must be stored; later ones only repeat it
    is_urgent: bool
    time: float


class Sealed(NamedTuple):
    version: object  # of its slot's content
    id: str
    json: str
    event: Event


class Publisher:
    def __init__(self, relays: Relays, history: History, key: str) -> None:
        self.relays, self.history, self.key = relays, history, key
        self.clock, self.cipher = relays.clock, relays.cipher
        self.sent_at = self.clock.now()
        self.is_closing = self.has_sent = False
        self.is_awaited = True  # whether anyone depends on the relays for our moves
        self.is_timed = False  # whether the others hold a clock on us
        self.is_verifying = False  # what the relays sent, so that it is too soon to say what they lack
        self._posts: dict[str, Post] = {}
        self._serial = self._time = 0
        self._stored_length = len(history)
        self._sealed: dict[str, Sealed] = {}
        self._sealing: set[str] = set()
        self._lacking_since: dict[tuple[Relay, int], float] = {}
        self._up_to_date: dict[Relay, object] = {}  # as of when there was nothing to send
        self._head, self._head_since, self._repeats = "", 0.0, 0
        self._timer: tuple[float, Cancel] | None = None

    def post(self, slot: str, message: Message, *, is_required: bool, is_urgent: bool) -> None:
        self._serial += 1
        before, now = self._posts.get(slot), self.clock.now()
        required = self._serial if is_required else before.required if before else 0
        is_urgent |= bool(before and before.is_urgent and before.time > self.sent_at)
        self._posts[slot] = Post(write_message(message), self._serial, required, is_urgent, now)

    def _lifetime(self, slot: str) -> int:
        state = self.history.state
        return (
            SIGNAL_LIFETIME
            if slot in (SIGNAL, LATEST, GOODBYE)
            else CORRESPONDENCE_LIFETIME
            if state and state.by_correspondence
            else LIVE_LIFETIME
        )

    @property
    def _news(self) -> str:
        """Changes whenever our last entries are worth sending again."""
        return f"{self.history.head} {self._repeats}"

    def _own(self, relay: Relay, slot: str) -> Event | None:
        return relay.held.get(slot, {}).get(self.cipher.author)

    def _gaps(self, relay: Relay, sending: list[Event]) -> Iterator[tuple[int, int]]:
        """Each page that the relay lacks, with the first place missing. A visitor's copy is not relied on."""
        history, start = self.history, 0
        authors, oldest = (
            self.relays.reader.players_authors(),
            self.clock.true_time() - self._lifetime("") // 3,
        )
        if self.cipher.author not in authors:
            return
        for page, end in enumerate(history.page_ends):
            slot = str(page)
            for event in (*relay.held.get(slot, {}).values(), *sending):
                is_relied_on = event.slot == slot and event.author in authors and event.time > oldest
                if is_relied_on and start < event.end <= end and history.holds(event.end, event.head):
                    start = event.end
            if start < end:
                yield page, start
            start = end

    def _is_ours(self, start: int, end: int | None = None) -> bool:
        return any(self.key in entry.signers for entry in self.history.entries[start:end])

    def is_stored(self) -> bool:
        """Whether some relay has acknowledged all that we have written, and all that we came with."""
        for relay in self.relays.all.values():
            serials = ((self._own(relay, slot), post.required) for slot, post in self._posts.items())
            if relay.loaded_at and all((own.serial if own else 0) >= required for own, required in serials):
                start = next((start for _, start in self._gaps(relay, [])), None)
                if start is None or (start >= self._stored_length and not self._is_ours(start)):
                    return True
        return False

    def _due(self, relay: Relay, now: float) -> Iterator[tuple[str, float, bool]]:
        """Each slot to send, with when, and whether it is urgent."""
        history = self.history
        sending = [event for id, event in relay.sent.items() if id in relay.client.unanswered]
        gaps = dict(self._gaps(relay, sending))
        for key in [key for key in self._lacking_since if key[0] is relay and key[1] not in gaps]:
            del self._lacking_since[key]
        for page, start in gaps.items():
            state, since = history.entries[-1].state, self._lacking_since.setdefault((relay, page), now)
            is_ours = self._is_ours(start, history.page_ends[page])
            is_lost = start < self._stored_length or since - relay.loaded_at < 1
            if not (self.is_closing or is_lost or (is_ours and (self.is_awaited or not state.in_play))):
                yield str(page), since + (OTHERS_SECONDS if self.is_awaited else DIRECT_SECONDS), False
                continue
            writers = state.key_of(state.writer), history.entries[-1].helper
            is_mid_turn = state.in_play and self.key in writers and not (self.is_closing or is_lost)
            is_held = is_mid_turn or relay.client.next_time(now, True) > now
            if is_held and not state.by_correspondence and self._is_ours(-1) and relay.told != self._news:
                yield LATEST, now, not is_mid_turn
                if is_mid_turn and self.is_timed:
                    yield LATEST, self.sent_at + RUN_SECONDS, True
            wait = RUN_SECONDS if is_mid_turn and not state.by_correspondence else 0
            yield str(page), since + wait, not is_mid_turn
        if self._repeats and relay.told != self._news:
            yield LATEST, now, False
        for slot, post in self._posts.items():
            events = [self._own(relay, slot), *(event for event in sending if event.slot == slot)]
            is_stale = slot == SIGNAL and now - post.time > SIGNAL_SECONDS
            if not is_stale and all(not event or event.serial < post.serial for event in events):
                yield slot, now, post.is_urgent

    def flush(self) -> None:
        now, soonest = self.clock.now(), float("inf")
        if self._head != self.history.head:
            self._head, self._head_since = self.history.head, now
        is_unanswered = self.is_timed and self.is_awaited and self._is_ours(-1)
        self._repeats = sum(now - self._head_since > each for each in REPEAT_SECONDS) if is_unanswered else 0
        for relay in self.relays.all.values():
            version = self._news, self._serial, relay.losses
            if not relay.is_ready or not self.clock.is_set or self._up_to_date.get(relay) == version:
                continue
            if self.is_verifying and now - relay.loaded_at < 1:
                continue
            due = list(self._due(relay, now))
            self._up_to_date[relay] = None if due else version
            for slot, time, is_urgent in due:
                if slot == LATEST and relay.told == self._news:
                    continue
                time = max(time, relay.client.next_time(now, is_urgent, slot != LATEST))
                if time <= now:
                    self._send(relay, slot)
                else:
                    soonest = min(soonest, time)
        if soonest < (self._timer[0] if self._timer else float("inf")):
            self.stop()
            self._timer = soonest, self.clock.after(soonest - now + 0.005, self._on_timer)

    def _on_timer(self) -> None:
        self._timer = None
        self.flush()

    def stop(self) -> None:
        if self._timer:
            self._timer[1]()
        self._timer = None

    def prepare_goodbye(self, tab: int) -> None:
        """A tab that is closing has no time to sign, and relays refuse an ephemeral event that is old."""
        sealed, now = self._sealed.get(GOODBYE), self.clock.true_time()
        is_stale = not sealed or abs(now - sealed.event.time) > 2 * FRESH_SECONDS
        if is_stale and self.has_sent and GOODBYE not in self._sealing:
            self._seal(
                Event(self.cipher.author, GOODBYE, now, EPHEMERAL_KIND), tab, write_message({GOODBYE: tab})
            )

    def say_goodbye(self) -> None:
        if sealed := self._sealed.get(GOODBYE):
            for client in self.relays.all:
                client.publish(sealed.id, sealed.json, is_stored=False)

    def _latest(self) -> list[Entry]:
        """Our entries since anyone else's, or the last of them."""
        entries, room = self.history.entries, LATEST_CHARACTERS
        start = len(entries) - 1
        while (
            start
            and self.key in entries[start - 1].signers
            and (room := room - 2 * len(entries[start].text) - 100) > 0
        ):
            start -= 1
        return entries[start:]

    def _send(self, relay: Relay, slot: str) -> None:
        post, sealed, own = self._posts.get(slot), self._sealed.get(slot), self._own(relay, slot)
        entries = [] if post else self._latest() if slot == LATEST else self.history.page(int(slot))
        version = post.serial if post else self._news if slot == LATEST else entries[-1].hash
        # A relay replaces an event only with one that is dated later.
        now, earliest = self.clock.true_time(), own.time + 1 if own else 0
        dates = range(max(earliest, now - FRESH_SECONDS), max(earliest + 1, now + AHEAD_SECONDS))
        if sealed and sealed.version == version and sealed.event.time in dates:
            self.sent_at, self.has_sent = self.clock.now(), True
            if slot == LATEST:
                relay.told = self._news
            else:
                relay.sent[sealed.id] = sealed.event
            relay.client.publish(sealed.id, sealed.json, slot != LATEST)
        elif slot not in self._sealing:
            # If our last date came from a wrong clock, we do not go on from it.
            self._time = max(now, earliest, self._time + 1 if self._time + 1 in dates else 0)
            event = Event(self.cipher.author, slot, self._time, EPHEMERAL_KIND if slot == LATEST else KIND)
            if post:
                text, event.serial = post.text, post.serial
            else:
                text = write_message({"at": entries[0].at, "entries": [entry.wire for entry in entries]})
                event.end, event.head = entries[-1].at + 1, entries[-1].hash
            self._seal(event, version, text)

    def _seal(self, event: Event, version: object, text: str) -> None:
        slot, topic, event.is_genuine = event.slot, self.cipher.topic, True

        def done(made: str) -> None:
            data = json.loads(made)
            self._sealing.discard(slot)
            self._sealed[slot] = Sealed(version, data["id"], made, event)
            self.relays.remember(data, event)
            self.flush()

        self._sealing.add(slot)
        tags = [
            ["d", f"{topic}:{slot}"],
            ["x", topic],
            ["expiration", str(event.time + self._lifetime(slot))],
        ]
        self.cipher.seal(event.kind, event.time, tags, padded(text), done)
