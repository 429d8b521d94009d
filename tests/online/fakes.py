"""In-memory fakes of the relays, WebRTC and the cryptography, in which anything can be made to go wrong."""

import json
from collections import defaultdict
from zlib import crc32

from game.online.transport.relays import EPHEMERAL_KIND, FORMER_KIND, KIND


def signature(key, text):
    """A stand-in that is safe only because no cheat here signs with another's key."""
    return f"{key}:{crc32(text.encode(errors='replace')):x}"


def matches(wanted, event):
    tags = {f"#{name}": value for name, value in event["tags"]} | {
        "kinds": event["kind"],
        "authors": event["pubkey"],
    }
    is_listed = all(
        tags.get(name) in wanted[name] for name in ("kinds", "authors", "#x", "#d") if name in wanted
    )
    return is_listed and event["created_at"] <= wanted.get("until", 2**53)


class Relay:
    """As strict about dates as strfry. `drop`, `repeat` and `lag` apply to the events that it sends."""

    def __init__(self, world, url):
        self.world, self.url = world, url
        self.events, self.sockets = {}, {}
        self.is_up, self.is_mute, self.refusal = True, False, ""
        self.drop = self.repeat = self.lag = self.amnesia = 0
        self.cap, self.takes_ephemeral, self.former_kind = 500, True, "served"  # or "refused", or "ignored"
        self.limits = []  # each is some kinds, a number of events and its seconds. Refused ones count.
        self.attempts, self.refused = defaultdict(list), 0
        self.received, self.connections = defaultdict(list), defaultdict(list)  # times, by the player's key

    def limit_as_nostream(self):
        self.limits = [({KIND}, 24, 60), ({EPHEMERAL_KIND}, 60, 60), ({KIND, EPHEMERAL_KIND}, 720, 3600)]

    def is_over_a_limit(self, event):
        attempts, now = self.attempts[event["pubkey"]], self.world.time
        attempts.append((now, event["kind"]))
        return any(
            event["kind"] in kinds
            and sum(kind in kinds and now - at < seconds for at, kind in attempts) > most
            for kinds, most, seconds in self.limits
        )

    def go_down(self):
        self.is_up = False
        for socket in list(self.sockets):
            socket.break_off()

    def forget(self, share=1):
        self.events = {key: each for key, each in self.events.items() if self.world.rng.random() >= share}

    def take(self, socket, text):
        if self.is_mute or socket not in self.sockets:
            return
        kind, *rest = json.loads(text)
        if kind == "EVENT":
            self.received[socket.tab.key].append(self.world.time)
            refusal = "rate-limited: slow down" if self.is_over_a_limit(rest[0]) else self.refusal
            refusal = refusal or self.store(rest[0], text[9:-1])
            self.refused += bool(refusal)
            socket.deliver(f'["OK","{rest[0]["id"]}",{"false" if refusal else "true"},"{refusal}"]')
        elif kind == "REQ" and rest[0] == "ping":
            socket.deliver('["EOSE","ping"]')
        elif kind == "REQ" and self.refusal.startswith("auth"):
            socket.deliver(json.dumps(["CLOSED", rest[0], self.refusal]))
        elif kind == "REQ":
            self.answer(socket, *rest)
        elif kind == "CLOSE":
            self.sockets[socket].pop(rest[0], None)

    def answer(self, socket, name, wanted):
        """As nostream does, it sends the oldest events unless it is given a limit."""
        if FORMER_KIND in wanted["kinds"] and self.former_kind != "served":
            if self.former_kind == "refused":
                socket.deliver(json.dumps(["CLOSED", name, "auth-required: that kind is private"]))
            return
        self.sockets[socket][name] = wanted
        assert len(self.sockets[socket]) <= 10
        found = [each for each in self.events.values() if matches(wanted, each[0])]
        found = [each for each in found if int(each[0]["tags"][2][1]) > self.world.time]
        found.sort(key=lambda each: each[0]["created_at"], reverse="limit" in wanted)
        for _, text in found[: min(self.cap, wanted.get("limit", 500))]:
            self.send(socket, name, text)
        socket.deliver(f'["EOSE","{name}"]')

    def store(self, event, text):
        address = event["pubkey"], event["tags"][0][1], event["kind"]
        if event["kind"] == EPHEMERAL_KIND and not self.takes_ephemeral:
            return "blocked: not that kind"
        if not -60 <= event["created_at"] - self.world.time <= 900:
            return "invalid: bad date"
        if address in self.events and self.events[address][0]["created_at"] >= event["created_at"]:
            return "duplicate: have it" if self.events[address][0] == event else "replaced: have newer"
        if event["kind"] != EPHEMERAL_KIND and self.world.rng.random() >= self.amnesia:
            self.events[address] = event, text
        self.forward(text, event)
        return ""

    def forward(self, text, event=None):
        """Without the event, to every subscription."""
        for socket, subscriptions in self.sockets.items():
            for name, wanted in subscriptions.items():
                if not event or matches(wanted, event):
                    self.send(socket, name, text)

    def send(self, socket, name, text):
        rng, frame = self.world.rng, f'["EVENT","{name}",{text}]'
        for _ in range(1 + (rng.random() < self.repeat)):
            if rng.random() >= self.drop:
                socket.deliver(frame, rng.random() ** 4 * self.lag)


class Wire:
    """One direction of a device's connection, which may be slow but keeps its order."""

    def __init__(self, tab):
        self.tab, self.busy_until = tab, 0

    def delay(self):
        now = self.tab.world.time
        self.busy_until = max(self.busy_until, now + self.tab.device.delay())
        return self.busy_until - now


class Socket:
    def __init__(self, tab, relay, listener):
        self.tab, self.relay, self.listener = tab, relay, listener
        self.up, self.down = Wire(tab), Wire(tab)
        relay.connections[tab.key].append(tab.world.time)
        tab.after(tab.world.ping, self.connect)

    def connect(self):
        if self.listener and self.relay.is_up and self.relay not in self.tab.device.out_of_reach:
            self.relay.sockets[self] = {}
            self.listener("open", "")
        elif self.listener:
            self.listener("close", "")

    def is_cut(self):
        return self.relay in self.tab.device.out_of_reach

    def deliver(self, text, delay=0):
        self.tab.world.after(self.tab.world.ping / 2 + delay + self.down.delay(), self.arrive, text)

    def arrive(self, text):
        if not self.tab.is_awake or self.is_cut():
            self.relay.sockets.pop(self, None)  # it dies, and nobody is told
        elif self.listener:
            self.listener("message", text)

    def send(self, text):
        if not self.is_cut():
            self.tab.world.after(self.tab.world.ping / 2 + self.up.delay(), self.relay.take, self, text)

    def break_off(self):
        self.relay.sockets.pop(self, None)
        self.tab.after(0, lambda: self.listener and self.listener("close", ""))

    def close(self):
        self.listener = None
        self.tab.world.after(self.tab.world.ping, self.relay.sockets.pop, self, None)


class Link:
    """Its description is its number in `world.links`."""

    def __init__(self, tab, offer, listener):
        self.tab, self.world, self.listener, self.other = tab, tab.world, listener, None
        self.up, self.down = Wire(tab), Wire(tab)
        self.world.links.append(self)
        number = str(len(self.world.links) - 1)
        tab.after(0.02, lambda: self.tell("description", number))

    def tell(self, kind, text=""):
        if self.listener and self.tab.is_awake:
            self.listener(kind, text)

    def is_cut(self, other):
        return not self.world.has_direct_links or frozenset((self.tab.key, other.tab.key)) in self.world.cut

    def accept(self, answer):
        other = self.world.links[int(answer)]
        if other.listener and not self.is_cut(other):
            self.other, other.other = other, self
            for end in (self, other):
                self.world.after(0.05, end.tell, "open")

    def send(self, text):
        if self.other and not self.is_cut(self.other):
            self.world.after(
                0.005 + max(self.up.delay(), self.other.down.delay()), self.other.tell, "message", text
            )

    def close(self):
        self.listener = None
        if self.other and not self.is_cut(self.other):
            self.world.after(0.05, self.other.tell, "close")


class Cipher:
    """An event's content is only a number, which stands for its text in `world.plaintexts`."""

    def __init__(self, tab, code):
        self.tab, self.topic, self.author = tab, code, f"author of {tab.key}"

    def event(self, time, tags, text, kind=KIND):
        texts = self.tab.world.plaintexts
        texts.append(text)
        id = str(len(texts) - 1)
        signed = {
            "id": id,
            "pubkey": self.author,
            "sig": signature(self.author, f"{id} {time}"),
            "content": id,
        }
        return json.dumps(signed | {"created_at": time, "kind": kind, "tags": tags})

    def seal(self, kind, time, tags, text, done):
        self.tab.later(done, self.event(time, tags, text, kind))

    def encrypt_for(self, author, text, done):
        self.tab.later(done, f"{self.author}>{author}>{text}")

    def decrypt_from(self, author, text, done):
        start, _, plain = text.rpartition(">")
        self.tab.later(done, plain if start == f"{author}>{self.author}" else "")

    def open(self, text, done):
        event = json.loads(text)
        is_true = event["sig"] == signature(event["pubkey"], f"{event['content']} {event['created_at']}")
        self.tab.later(done, self.tab.world.plaintexts[int(event["content"])] if is_true else "")
