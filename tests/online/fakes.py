"""In-memory fakes of the relays, WebRTC and the cryptography, in which anything can be made to go wrong."""

import json
from collections import defaultdict
from zlib import crc32

from game.online.transport.relays import KIND


def signature(key, text):
    """A stand-in that is safe only because no cheat here signs with another's key."""
    return f"{key}:{crc32(text.encode(errors='replace')):x}"


class Relay:
    """As strict about dates as strfry. `drop`, `repeat` and `lag` apply to the events that it sends."""

    def __init__(self, world, url):
        self.world, self.url = world, url
        self.events, self.sockets = {}, {}
        self.is_up, self.is_mute, self.refusal = True, False, ""
        self.drop = self.repeat = self.lag = self.amnesia = 0
        self.received, self.connections = defaultdict(list), defaultdict(list)  # times, by the player's key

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
            refusal = self.refusal or self.store(rest[0], text[9:-1])
            socket.deliver(f'["OK","{rest[0]["id"]}",{"false" if refusal else "true"},"{refusal}"]')
        elif kind == "REQ" and rest[0] == "ping":
            socket.deliver('["EOSE","ping"]')
        elif kind == "REQ" and self.refusal.startswith("auth"):
            socket.deliver(json.dumps(["CLOSED", rest[0], self.refusal]))
        elif kind == "REQ":
            topics = rest[1].get("#x") or {slot.partition(":")[0] for each in rest[1:] for slot in each["#d"]}
            self.sockets[socket] = rest[0], topics
            for event, text in sorted(self.events.values(), key=lambda each: -each[0]["created_at"]):
                if event["tags"][1][1] in topics and int(event["tags"][2][1]) > self.world.time:
                    self.send(socket, text)
            socket.deliver(f'["EOSE","{rest[0]}"]')

    def store(self, event, text):
        address = event["pubkey"], event["tags"][0][1]
        if not -60 <= event["created_at"] - self.world.time <= 900:
            return "invalid: bad date"
        if address in self.events and self.events[address][0]["created_at"] >= event["created_at"]:
            return "duplicate: have it" if self.events[address][0] == event else "replaced: have newer"
        if self.world.rng.random() >= self.amnesia:
            self.events[address] = event, text
        self.forward(text, event["tags"][1][1])
        return ""

    def forward(self, text, topic):
        for socket, (_, topics) in self.sockets.items():
            if topic in topics:
                self.send(socket, text)

    def send(self, socket, text):
        rng, frame = self.world.rng, f'["EVENT","{self.sockets[socket][0]}",{text}]'
        for _ in range(1 + (rng.random() < self.repeat)):
            if rng.random() >= self.drop:
                socket.deliver(frame, rng.random() ** 4 * self.lag)


class Socket:
    def __init__(self, tab, relay, listener):
        self.tab, self.relay, self.listener = tab, relay, listener
        relay.connections[tab.key].append(tab.world.time)
        tab.after(tab.world.ping, self.connect)

    def connect(self):
        if self.listener and self.relay.is_up and self.relay not in self.tab.device.out_of_reach:
            self.relay.sockets[self] = None, ()
            self.listener("open", "")
        elif self.listener:
            self.listener("close", "")

    def is_cut(self):
        return self.relay in self.tab.device.out_of_reach

    def deliver(self, text, delay=0):
        self.tab.world.after(self.tab.world.ping / 2 + delay, self.arrive, text)

    def arrive(self, text):
        if not self.tab.is_awake or self.is_cut():
            self.relay.sockets.pop(self, None)  # it dies, and nobody is told
        elif self.listener:
            self.listener("message", text)

    def send(self, text):
        if not self.is_cut():
            self.tab.world.after(self.tab.world.ping / 2, self.relay.take, self, text)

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
            self.world.after(0.005, self.other.tell, "message", text)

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

    def open(self, text, done):
        event = json.loads(text)
        is_true = event["sig"] == signature(event["pubkey"], f"{event['content']} {event['created_at']}")
        self.tab.later(done, self.tab.world.plaintexts[int(event["content"])] if is_true else "")
