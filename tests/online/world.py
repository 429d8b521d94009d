"""Rooms on the in-memory fakes, with a seeded clock."""

import heapq
import json
from itertools import count, takewhile
from random import Random

from game.online.log.code import code_of
from game.online.log.state import Occupant, State
from game.online.log.status import Status
from game.online.ports import Ports
from game.online.room.player import Player
from game.online.room.room import Room
from game.online.room.room_store import RoomStore, SavedRoom
from game.online.wire import VERSION
from game.rules.clock import TimeControl
from game.storage.saves import Saves
from game.storage.store import MemoryStore
from tests.online.fakes import Cipher, Link, Relay, Socket, signature

EPOCH = 1_800_000_000.0
DAY = 86_400


def refuse(message):
    raise AssertionError(message)


class Tab:
    """One page load: its clock, signer and network all die with it."""

    def __init__(self, device):
        self.device, self.world, self.key = device, device.world, device.key
        self.is_dead, self.asleep_until = False, 0
        self.relays = list(self.world.relays)
        self.sockets, self.exits = [], []
        self.opened_at = self.world.time

    @property
    def is_awake(self):
        return not self.is_dead and self.asleep_until <= self.world.time

    def now(self):
        return self.world.read() + self.device.skew

    def monotonic(self):
        return self.world.read() - self.opened_at

    def suspend(self, seconds):
        """As a laptop sleeps, whose monotonic clock stands still."""
        self.asleep_until = self.world.time + seconds
        self.opened_at += seconds

    def before_exit(self, action):
        self.exits.append(action)
        return self.exits.clear

    def after(self, seconds, action):
        job = [action]
        self.world.after(seconds, self.run, job)
        return job.clear

    def run(self, job, *arguments):
        if self.asleep_until > self.world.time:
            self.world.after(self.asleep_until - self.world.time, self.run, job, *arguments)
        elif job and not self.is_dead:
            job[0](*arguments)

    def later(self, done, result):
        self.world.after(self.world.rng.random() * self.world.crypto_seconds, self.run, [done], result)

    def sign(self, text, done):
        self.later(done, signature(self.key, text))

    def verify(self, claims, done):
        self.later(done, all(signature(claim.key, claim.text) == claim.signature for claim in claims))

    def socket(self, url, listener):
        self.sockets.append(Socket(self, self.world.relays[url], listener))
        return self.sockets[-1]

    def link(self, offer, listener):
        self.sockets.append(Link(self, offer, listener))
        return self.sockets[-1]

    def site_time(self, done):
        self.after(self.world.site_seconds, lambda: done(*self.world.site_headers()))

    def die(self):
        self.is_dead = True
        for socket in self.sockets:
            socket.close()


class Device:
    def __init__(self, world, key, skew=0):
        self.world, self.key, self.skew = world, key, skew
        self.store, self.out_of_reach = MemoryStore(), set()
        self.is_honest, self.consented = True, set()
        self.delay = lambda: 0  # of its own connection, each way

    def open(self, is_shared=False):
        self.tab = tab = Tab(self)
        self.cipher, store = (
            Cipher(tab, self.world.code),
            RoomStore(Saves(self.store, refuse), self.world.code),
        )
        saved = store.load() or SavedRoom("secret", Status(key=self.key, name=self.key), is_shared=is_shared)
        self.room = room = Room(saved, store, Ports(tab, self.cipher, tab, tab, self.world.rng), lambda: None)
        self.player = Player(room)
        on_entries = room.replica.changed
        room.replica.changed = lambda at: (self.world.note_stored(self, room, at), on_entries(at))
        return self

    def close(self):
        """As a tab is closed, with no goodbye."""
        self.tab.die()

    def close_the_tab(self):
        for action in self.tab.exits:
            action()
        self.close()

    def reload(self):
        self.close()
        self.open()

    @property
    def is_active(self):
        return self.tab.is_awake and not self.room.closed and bool(self.room.history.state)

    @property
    def moves(self):
        record = self.room.history.state and self.room.history.state.record
        return record.game.moves if record else ()

    def move(self):
        """Draws a line if it may, for itself or a bot."""
        if self.is_active and self.player.state.number and (self.player.my_turn or self.player.bots_turn):
            line = self.world.rng.choice(self.player.record.game.legal_moves)
            (self.player.play if self.player.my_turn else self.player.play_for_bot)(line)
            return True
        return False

    def shout(self, message, relays=None):
        """Sends anything at all down every path, as a cheat would."""
        text = message if isinstance(message, str) else json.dumps({"v": VERSION} | message)
        if relays is None:
            for attempt in self.room.connection.links.attempts.values():
                if attempt.link and attempt.is_open:
                    attempt.link.send(text)
        code, time = self.world.code, int(self.world.time)
        tags = [
            ["d", f"{code}:x{next(self.world.order)}"],
            ["x", code],
            ["expiration", str(time + 400 * DAY)],
        ]
        event = self.cipher.event(time, tags, text)
        for relay in self.world.relays.values() if relays is None else relays:
            relay.store(json.loads(event), event)

    def forged(self, body, at=None, signers=1):
        entries = self.room.history.entries
        at = len(entries) if at is None else at
        text = json.dumps({"after": entries[at - 1].hash if at else ""} | body)
        return {"at": at, "entries": [[text, *[signature(self.key, text)] * signers]]}

    def signed(self, status):
        return [status.text(), signature(self.key, status.text())]


class World:
    def __init__(self, seed=0, relays=1, has_direct_links=True):
        self.rng, self.time, self.events, self.order = Random(seed), EPOCH, [], count()
        self.ping, self.crypto_seconds, self.has_direct_links = 0.04, 0.004, has_direct_links
        self.site_seconds, self.site_headers = 0.04, lambda: (int(self.time), 0)
        self.relays = {f"relay{number}": Relay(self, f"relay{number}") for number in range(relays)}
        self.relay = self.relays["relay0"]
        self.cut, self.links, self.plaintexts, self.devices = set(), [], [], []
        self.stored, self.accepted = set(), set()
        self.code = code_of("key0")

    def read(self):
        """No two readings of a real clock are equal."""
        self.time += 1e-6
        return self.time

    def arrive(self, skew=0):
        self.devices.append(Device(self, f"key{len(self.devices)}", skew).open())
        return self.devices[-1]

    def found(
        self, seats=2, size="2x2", by_correspondence=False, bots=(), first=0, skew=0, clock="", **table
    ):
        self.host = self.arrive(skew)
        others = [Occupant(bot=2 if seat in bots else None) for seat in range(1, seats)]
        state = State(size, True, (Occupant("key0", "key0"), *others), by_correspondence, first, **table)
        self.host.room.found(state._replace(control=TimeControl.read(clock) if clock else None))
        return self.host

    def seat(self, skew=0):
        guest = self.arrive(skew)
        self.until(lambda: guest.room.seat is not None)
        return guest

    def start(self):
        self.host.player.start()
        self.until(lambda: all(device.player.state.number for device in self.devices))
        return self

    def after(self, seconds, action, *arguments):
        heapq.heappush(self.events, (self.time + seconds, next(self.order), action, arguments))

    def run(self, seconds):
        end, events = self.time + seconds, self.events
        while events and events[0][0] <= end:
            time, _, action, arguments = heapq.heappop(events)
            self.time = max(self.time, time)
            action(*arguments)
        self.time = max(self.time, end)

    def until(self, condition, seconds=60, meanwhile=lambda: None, step=0.1):
        """Returns how long it took."""
        start = self.time
        while not condition():
            assert self.time - start < seconds, f"stuck after {seconds} s"
            meanwhile()
            self.run(step)
        return self.time - start

    def move(self):
        for device in self.devices:
            device.move()

    def agree(self, devices=None):
        return len({device.room.history.head for device in devices or self.devices}) == 1

    def finish(self, devices=None, seconds=200):
        devices = devices or self.devices
        self.until(lambda: self.agree(devices) and not devices[0].player.state.in_play, seconds, self.move)
        self.assert_nothing_accepted_is_lost(devices[0])

    def isolate(self, device):
        self.cut |= {frozenset((device.key, other.key)) for other in self.devices}
        device.out_of_reach = set(self.relays.values())

    def heal(self):
        self.cut.clear()
        for device in self.devices:
            device.out_of_reach = set()

    def note_stored(self, device, room, at):
        """Keeps the list of accepted moves, as docs/online.md defines them."""
        entries = room.history.entries
        if room.consent:
            device.consented.add(room.consent.head)
        for entry in entries[at:]:
            if entry.body["kind"] != "move":
                continue
            self.stored.add(entry.hash)
            before = entries[entry.at - 1].state
            if device.key in entry.signers or before.seat_of(device.key) is None:
                continue
            if before.control and before.seat_of(device.key) in before.resigned - {before.host}:
                continue
            if entry.body.get("early") and device.key != before.key_of(before.writer):
                continue
            if before.by_correspondence and device is not self.host and not self.host_has_seen(entries):
                continue
            turn = takewhile(lambda each, entry=entry: each.signers == entry.signers, entries[entry.at :: -1])
            if device.is_honest and all(each.parent not in device.consented for each in turn):
                self.accepted.add(entry.hash)

    def host_has_seen(self, entries):
        start = next(entry for entry in entries if entry.state.number)
        return self.host.room.replica.place_of(start.hash) >= 0

    def assert_nothing_accepted_is_lost(self, device):
        assert self.accepted <= {entry.hash for entry in device.room.history.entries}, (
            "an accepted move was lost"
        )


def lobby(people=2, seats=None, size="2x2", seed=0, clock="", **options):
    """A live room with everyone seated, and bots in the spare seats."""
    world, seats = World(seed, **options), seats or people
    world.found(seats, size, bots=range(people, seats), clock=clock)
    for _ in range(1, people):
        world.seat()
    world.run(1)
    return world


def under_way(people=2, lines=3, size="3x3", **options):
    world = lobby(people, size=size, **options).start()
    while len(world.host.moves) < lines:
        any(device.move() for device in world.devices)
        world.until(world.agree)
        world.run(0.2)
    return world
