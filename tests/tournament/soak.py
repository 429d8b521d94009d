"""Tournaments with every fault and a cheat. `python -m benchmarks.tournament soak` runs many."""

import json
from collections import Counter
from random import Random

from game import read_records, write_record
from game.online.tournament.mailbox import BULLETINS, REQUESTS
from game.online.transport.relays import KIND
from game.online.wire import write_message
from game.tournament.plain import to_plain
from tests.tournament.classroom import Classroom, Pupil

JUNK = [
    None,
    True,
    -1,
    2**70,
    1.5,
    "",
    "a1-b1",
    [],
    [[]],
    [["a1-b1"]],
    [["a1-b1", -5]],
    [[{}, 0]],
    {},
    {"a": 1},
]


class Cheat(Pupil):
    """A player who has the code and a key of their own, and sends whatever they like with them."""

    def shout(self, message, to=REQUESTS, author=None):
        text, code, now = write_message(message), self.world.code, int(self.world.time)
        if to == REQUESTS and not author:
            self.end.uplink.send(message)
        tags = [["d", f"{code}:{next(self.world.order)}"], ["x", code + to], ["expiration", str(now + 999)]]
        event = json.loads(self.cipher.event(now, tags, text, KIND))
        event["pubkey"] = author or event["pubkey"]
        for relay in self.world.relays.values():
            relay.store(event, json.dumps(event))

    def cheat(self):
        world, end = self.world, self.end
        rng, victim = world.rng, world.rng.choice(world.pupils)
        if not end.view or not end.record or not self.tab.is_awake:
            return
        lines = [[line, 0] for line in end.record.game.legal_moves]
        own = {
            "serial": end.view.seen,
            "number": end.view.number,
            "at": len(end.record.game.plies),
            "lines": lines,
        }
        theirs = {
            "serial": 2**50,
            "number": victim.end.view.number if victim.end.view else 0,
            "resigns": True,
        }
        trick = rng.randrange(6)
        if trick == 0:  # every line that is left, the opponent's too, and in no time
            self.shout(own)
        elif trick == 1:  # a result, or a move for somebody else
            self.shout(
                own | {"player": 0, "name": victim.key, "points": 1, "is_over": True, "at": rng.randrange(12)}
            )
        elif trick == 2:
            self.shout(theirs, author=victim.cipher.author)
        elif trick == 3:  # as the organiser, with the organiser's own proof
            notice = to_plain(end.notice._replace(phase="over", leaders=[[1, self.key, 99]]))
            bulletin = {
                "serial": 2**52,
                "notice": notice,
                "views": {victim.cipher.author: {"is_removed": True}},
            }
            self.shout(bulletin, BULLETINS, rng.choice([None, world.teacher.cipher.author]))
        elif trick == 4:  # somebody's genuine event, again
            for relay in world.relays.values():
                for event, text in rng.sample(list(relay.events.values()), min(3, len(relay.events))):
                    relay.forward(text, event)
        else:
            field = rng.choice(["number", "at", "lines", "name", "kept", "offer", "resigns", "v"])
            self.shout(own | {field: rng.choice(JUNK)})


class Soak:
    def __init__(self, seed):
        self.rng = rng = Random(seed)
        system, size = rng.choice(["arena", "rounds"]), rng.choice(["2x2", "2x2", "3x2"])
        self.room = room = Classroom(
            seed, rng.randint(1, 3), system=system, size=size, rounds=rng.randint(0, 3), clock="0.5+1"
        )
        self.faults = Counter()
        self.cheat = room.enter(rng.random() < 0.5, kind=Cheat)
        for _ in range(rng.randint(1, 5)):
            self.arrive()

    def arrive(self):
        self.room.enter(self.rng.random() < 0.6, self.rng.choice([0, 0, 0, -4000, 4000]))

    def for_a_while(self, target, name, value):
        before = getattr(target, name)
        if before != value and not before:
            setattr(target, name, value)
            self.room.after(self.rng.uniform(1, 40), setattr, target, name, before)

    def fault(self):
        room, rng, teacher = self.room, self.rng, self.room.teacher
        device, relay = rng.choice([teacher, rng.choice(room.pupils)]), rng.choice(list(room.relays.values()))
        seconds = rng.uniform(1, 40)

        def close():
            device.close()
            room.after(seconds, device.open)

        def cut(pairs):
            pairs -= room.cut
            room.cut |= pairs
            room.after(seconds, room.cut.difference_update, pairs)

        def lose_network():
            cut({frozenset((device.key, other.key)) for other in room.devices})
            self.for_a_while(device, "out_of_reach", set(room.relays.values()))

        def restart_relay():
            relay.go_down()
            relay.forget(rng.random())
            room.after(seconds, setattr, relay, "is_up", True)

        def pause():
            teacher.do("pause")
            room.after(seconds / 3, self.resume)

        player = rng.choice(room.tournament.players)
        faults = {
            "reload": device.reload,
            "close": close,
            "closed lid": lambda: device.tab.suspend(seconds),
            "frozen tab": lambda: setattr(device.tab, "asleep_until", room.time + seconds),
            "no network": lose_network,
            "no link": lambda: cut({frozenset((rng.choice(room.pupils).key, "teacher"))}),
            "clock is set": lambda: setattr(device, "skew", rng.choice([0, -4000, 4000])),
            "relay restarts": restart_relay,
            "relay is mute": lambda: self.for_a_while(relay, "is_mute", True),
            "relay throttles": lambda: self.for_a_while(relay, "refusal", "rate-limited: slow down"),
            "relay drops": lambda: self.for_a_while(relay, "drop", 0.5),
            "relay repeats": lambda: self.for_a_while(relay, "repeat", 0.5),
            "relay reorders": lambda: self.for_a_while(relay, "lag", 6),
            "relay forgets": lambda: self.for_a_while(relay, "amnesia", 0.7),
            "late player": self.arrive,
            "resignation": rng.choice(room.pupils).resign,
            "pause": pause,
            "rename": lambda: teacher.do("rename", player, f"name{next(room.order)}"),
            "removal": lambda: len(room.tournament.players) > 3 and teacher.remove(player),
        }
        name = rng.choice(list(faults))
        if (teacher if name in ("pause", "rename", "removal") else device).tab.is_awake:
            self.faults[name] += 1
            faults[name]()

    def resume(self):
        if self.room.teacher.tab.is_awake and self.room.tournament.phase == "paused":
            self.room.teacher.do("resume")

    def step(self):
        self.room.move()
        if self.rng.random() < 0.25:
            self.faults["cheat"] += 1
            self.cheat.cheat()
        busy = [
            player
            for number in self.room.tournament.unfinished
            for player in self.room.tournament.pairings[number][:2]
        ]
        assert len(busy) == len(set(busy)), "somebody is in two games"

    def has_ended(self):
        room = self.room
        if room.tournament.phase != "over":
            return False
        games = room.teacher.end.referee.games
        numbers = {room.tournament.entrants[player].key: player for player in room.tournament.players}
        return all(
            pupil.end.phase == "over" and len(pupil.games) == len(games.get(numbers[pupil.cipher.author], ()))
            for pupil in room.pupils
            if pupil is not self.cheat and pupil.cipher.author in numbers
        )

    def run(self):
        room = self.room
        room.until(lambda: len(room.tournament.players) == len(room.pupils))
        room.teacher.do("start")
        for _ in range(120):
            if self.rng.random() < 0.12:
                self.fault()
            self.step()
            room.run(0.5)
        room.until(self.has_ended, 1500, lambda: (self.resume(), self.step()), 0.5)
        room.teacher.reload()
        self.check()
        return self

    def check(self):
        room, tournament = self.room, self.room.tournament
        numbered = [each for each in tournament.pairings if each.second is not None]
        records = read_records("\n".join(map(write_record, tournament.games()))) if numbered else []
        assert len(records) == len(numbered)
        points = Counter(each.first for each in tournament.pairings if each.second is None)
        pupils, counts = {pupil.cipher.author: pupil for pupil in room.pupils}, Counter()
        for pairing, record in zip(numbered, records, strict=True):
            for seat, player in enumerate(pairing[:2]):
                entrant, counts[player] = tournament.entrants[player], counts[player] + 1
                assert record.seats[seat].name == entrant.name
                points[player] += (seat in record.winners) / len(record.winners)
                pupil, count = pupils[entrant.key], counts[player]
                if pupil is self.cheat:
                    continue
                own = {
                    (count, at, record.game.moves[at])
                    for at, ply in enumerate(record.game.plies)
                    if ply.player == seat
                }
                assert own <= pupil.drawn, "somebody moved for another"
                assert (
                    (seat, "resignation") not in record.forfeits
                    or count in pupil.resigned
                    or entrant.is_removed
                )
                if kept := pupil.games.get(count):
                    assert (kept.game, kept.outcome) == (record.game, record.outcome), "a result has changed"
        for player, entrant in enumerate(tournament.entrants):
            assert len(pupils[entrant.key].games) <= counts[player], "a result was lost"
        lines = tournament.standings()
        assert {line.player: line.points for line in lines} == {
            player: points[player] for player in tournament.players
        }
        assert [line.points for line in lines] == sorted((line.points for line in lines), reverse=True)
        self.games = len(records)
