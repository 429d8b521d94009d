"""Seeded rooms with every fault, a cheat in half of them, and clocks in half.

For a long run: python -m tests.online.soak 30000
"""

import gc
import sys
import time
from collections import Counter

from game.online.log.entry_rules import table_body
from game.online.log.status import Status
from tests.online.world import DAY, World

JUNK = ["", "[]", "{", '{"v":2}', "[" * 90, '{"v":2,"want":-1}', '{"v":2,"at":0,"entries":[[]]}']
CLOCKS = ["0.25+0", "0.25+1", "1+1"]
SKEWS = [0, 0, 45, -DAY, DAY]


class Cheat:
    """A seated guest who plays on like anyone else, and now and then signs what it should not."""

    def __init__(self, device):
        self.device, self.world = device, device.world
        self.held_back, device.is_honest = None, False
        self.may_split = self.world.rng.random() < 0.6

    def act(self):
        device, rng = self.device, self.world.rng
        if not device.is_active or device.room.seat is None or not device.player.state.number:
            return
        if self.may_split:
            self.hold_back_a_stand_in()
        if rng.random() < 0.15:
            device.shout(rng.choice(self.forbidden()))
        elif self.may_split and rng.random() < 0.02:
            self.sign_a_second_move()

    def forbidden(self):
        """None of these may change the game."""
        device, rng, state = self.device, self.world.rng, self.device.player.state
        victim = rng.choice([seat for seat in state.people if seat != device.room.seat])
        status = Status(
            key=state.key_of(victim), session=99, resign=state.number, head=device.room.history.head
        )
        as_victim = device.signed(status)
        tricks = [
            rng.choice(JUNK),
            {"status": as_victim},
            device.forged({"kind": "resign", "wish": as_victim}),
            device.forged({"kind": "cover", "seat": victim}, signers=2),
            device.forged({"kind": "stand-in", "seat": victim, "requests": []}),
            device.forged({"kind": "takeback", "seat": device.room.seat, "requests": [as_victim]}),
            device.forged(table_body(state._replace(size="9x9")), at=rng.randrange(2)),
        ]
        if state.writer != device.room.seat and state.in_play:
            tricks.append(device.forged({"kind": "move", "move": rng.choice(state.record.game.legal_moves)}))
        return tricks

    def hold_back_a_stand_in(self):
        """Gathers the others' consent, lets the game go on without using it, and uses it later."""
        device, room, state = self.device, self.device.room, self.device.player.state
        if self.held_back and len(room.history) > self.held_back["at"] + 1 and self.world.rng.random() < 0.3:
            self.send_to_some(self.held_back)
            self.held_back = None
        absent = state.writer
        if state.voters(absent) and state.recorder(absent) == room.seat and not self.held_back:
            others = [
                room.presence.statuses.get(state.key_of(s)) for s in state.voters(absent) if s != room.seat
            ]
            if all(
                each and (each.status.cover, each.status.head) == (absent, room.history.head)
                for each in others
            ):
                kind = "timeout" if state.control else "stand-in"
                body = {"kind": kind, "seat": absent, "requests": [each.wire for each in others]}
                self.held_back = device.forged(body)

    def sign_a_second_move(self):
        device, entries = self.device, self.device.room.history.entries
        own = [each for each in entries if each.signers == (device.key,) and each.body["kind"] == "move"]
        if own:
            entry = self.world.rng.choice(own)
            line = self.world.rng.choice(entries[entry.at - 1].state.record.game.legal_moves)
            self.send_to_some(device.forged(entry.body | {"move": line}, entry.at))

    def send_to_some(self, message):
        self.world.splitting = True
        self.device.shout(message, [self.world.rng.choice(list(self.world.relays.values()))])


def upset_a_relay(world):
    rng = world.rng
    relay, kind = rng.choice(list(world.relays.values())), rng.choice(["down", "refuse", "mute", "forget"])
    if kind == "down":
        relay.go_down()
    elif kind == "refuse":
        relay.refusal = rng.choice(["rate-limited: slow down", "error: disk full"])
    elif kind == "mute":
        relay.is_mute = True
    else:
        relay.forget(rng.choice([0.5, 1]))
    world.after(rng.uniform(1, 8), mend, relay)


def mend(relay):
    relay.is_up, relay.is_mute, relay.refusal = True, False, ""


def isolate_the_writer(world):
    """It moves on alone, while the others call in a bot."""
    state = world.host.player.state
    world.isolate(next(device for device in world.devices if device.key == state.key_of(state.writer)))
    world.after(world.rng.uniform(5, 8) * (5 if state.control else 1), world.heal)


def upset_a_device(world):
    rng = world.rng
    device, other = rng.sample(world.devices, 2)
    kind = rng.choice(["reload", "sleep", "leave", "cut", "isolate", "second tab", "clock", "resign"])
    if kind == "reload":
        for each in world.devices if rng.random() < 0.2 else [device]:
            each.reload()
    elif kind == "sleep":
        device.tab.asleep_until = world.time + rng.uniform(1, 12)
    elif kind == "leave":
        device.room.leave()
        world.after(rng.uniform(2, 9), lambda tab=device.tab: device.tab is tab and device.reload())
    elif kind == "cut":
        world.cut.add(frozenset((device.key, other.key)))
    elif kind == "isolate":
        world.isolate(device)
        world.after(rng.uniform(2, 7), world.heal)
    elif kind == "second tab":
        world.after(3, device.tab.die)
        device.open()
    elif kind == "clock":
        device.skew = rng.choice(SKEWS)
    elif device.is_active and device.player.state.number and rng.random() < 0.5:
        device.player.resign()


def act(device, is_cheat):
    rng, player = device.world.rng, device.player
    if not device.is_active or not player.state.number:
        return
    if rng.random() < 0.5:
        device.move()
    if not is_cheat and rng.random() < 0.8:
        player.cover()
    if player.state.number < 2 and rng.random() < 0.7:
        player.rematch()
    if rng.random() < 0.04:
        player.takebacks.ask()
    player.takebacks.answer(rng.random() < 0.8)
    if rng.random() < 0.01:
        player.set_size("2x3")


def chaos(world, cheat, is_days):
    rng = world.rng
    for relay in world.relays.values():
        relay.drop, relay.amnesia = rng.choice([0, 0, 0.3]), rng.choice([0, 0, 0.3])
        relay.repeat, relay.lag = rng.random() / 3, rng.choice([0, 0.3, 3])
    world.crypto_seconds = rng.choice([0.004, 0.2])
    is_timed = bool(world.host.player.state.control)
    if is_timed and rng.random() < 0.8:  # so that the faults meet running clocks
        world.until(
            lambda: len(world.host.moves) > 3 or not world.host.player.state.in_play,
            200,
            world.move,
            step=0.3,
        )
    if not is_days and rng.random() < 0.4:
        isolate_the_writer(world)
        if is_timed and rng.random() < 0.6:  # so that the faults meet the claim of its flag
            world.run(rng.uniform(12, 22))
    for _ in range(9):
        if rng.random() < 0.15:
            upset_a_device(world)
        if rng.random() < 0.12:
            upset_a_relay(world)
        if is_days and rng.random() < 0.25:
            device = rng.choice(world.devices)
            device.open() if device.tab.is_dead else device.close()
        for device in world.devices:
            act(device, bool(cheat) and device is cheat.device and cheat.may_split)
        if cheat:
            cheat.act()
        world.run(rng.choice([0.9, 0.9, 6]) if is_timed else 0.9)
    for relay in world.relays.values():
        mend(relay)
        relay.drop = relay.amnesia = relay.lag = 0
    world.crypto_seconds = 0.004
    world.heal()


def is_settled(devices, length):
    """All have stopped. Or all agree and nobody is held back, and the game is over or has passed this length."""
    rooms = [device.room for device in devices]
    if any(room.replica.split for room in rooms):
        return all(room.replica.split for room in rooms)
    state = rooms[0].history.state
    if len({room.history.head for room in rooms}) > 1 or not state.number:
        return False
    is_free = all(room.may_write for room in rooms if room.seat is not None)
    return not state.in_play or (is_free and len(rooms[0].history) > length)


def calm(world, honest, is_days, plays_to_the_end):
    """Live, the pages must recover by themselves. By correspondence, each comes alone, day after day."""
    length = 999 if plays_to_the_end else max(len(device.room.history) for device in world.devices)

    def play_on():
        if any(len(device.room.history) <= length or device.room.consent for device in honest):
            world.move()

    if not is_days:
        return world.until(lambda: is_settled(honest, length), 400, play_on, step=0.3)
    for seconds in (0, 12):  # some were about to return
        world.run(seconds)
        for device in world.devices:
            device.close()
    for device in world.devices * 40:
        world.run(DAY)
        device.reload()
        world.until(lambda device=device: device.room.connection.relays.has_loaded)
        world.run(0.1)
        while len(device.room.history) <= length and device.move():
            world.run(0.02)
        world.until(lambda device=device: device.room.is_sent, step=0.2)
        device.close()
        if is_settled(honest, length):
            return None
    raise AssertionError("stuck after 40 rounds of visits")


def play_quietly(world):
    if world.host.tab.is_dead:
        world.host.open()
    world.move()


def play(seed):
    """One room, through chaos and then calm. Returns a count of what happened in it."""
    people, is_days = 2 + seed % 3, seed // 9 % 3 == 0
    seats = max(people, 2 + seed // 3 % 3)
    world = World(seed, relays=1 + seed // 27 % 2, has_direct_links=seed // 54 % 3 > 0 and not is_days)
    rng, world.splitting = world.rng, False
    bots = rng.sample(range(1, seats), seats - people)
    clock = "" if is_days or seed // 162 % 4 == 3 else rng.choice(CLOCKS)  # three in four of the live rooms
    world.found(seats, "2x2", is_days, bots, rng.randrange(seats), rng.choice(SKEWS), clock)
    if is_days:  # the host has gone, and the guests race for the seats, sometimes with one too many
        world.until(lambda: world.host.room.is_sent)
        world.host.close()
        for _ in range(people - 1 + (rng.random() < 0.3)):
            world.arrive(rng.choice(SKEWS))
            world.run(rng.choice([0, 0.5]))
    else:
        for _ in range(people - 1):
            world.arrive(rng.choice(SKEWS))
        world.until(lambda: all(device.room.seat is not None for device in world.devices))
        world.start().run(0.3)
    if seed % 7 == 0:  # so that the faults also meet the end of a game, and a rematch
        world.until(
            lambda: any(len(device.moves) > 8 for device in world.devices),
            meanwhile=lambda: play_quietly(world),
            step=0.3,
        )
    cheat = Cheat(rng.choice(world.devices[1:])) if seed % 2 else None
    honest = [device for device in world.devices if not cheat or device is not cheat.device]
    chaos(world, cheat, is_days)
    calm(world, honest, is_days, plays_to_the_end=seed % 11 == 0)
    if cheat and cheat.held_back:  # it has waited until the game went on
        cheat.send_to_some(cheat.held_back)
        world.run(1)
        calm(world, honest, is_days, plays_to_the_end=False)
    return judge(world, honest, cheat)


def judge(world, honest, cheat):
    entries = world.host.room.history.entries
    if world.host.room.replica.split:
        assert world.splitting, "the game stopped though nobody cheated"
        for device in honest:
            assert cheat.device.key in device.room.replica.split.keys, "the cheat was not named"
        return Counter(
            stopped=1,
            timed=bool(entries[0].state.control),
            held_back=any(e.body["kind"] == "stand-in" for e in world.host.room.replica.split.ends),
        )
    world.assert_nothing_accepted_is_lost(world.host)
    for device in honest:  # only a cheat's claim, or a fault that outlasts all allowance, is ever disputed
        forfeits = (
            device.player.record.forfeits if device.room.me.disputed >> device.player.state.number & 1 else ()
        )
        assert device.room.seat not in [each.player for each in forfeits], "a disputed flag was a loss"
    displaced = len(world.stored - {entry.hash for entry in entries})
    return Counter(entry.body["kind"] for entry in entries) + Counter(
        displaced=displaced,
        timed=bool(entries[0].state.control),
        conceded=any(device.room.me.out_of_time for device in honest),
        disputed=any(device.room.me.disputed for device in honest),
    )


if __name__ == "__main__":
    gc.set_threshold(100_000)
    total, failed, seeds = Counter(), [], range(*map(int, sys.argv[1:]))
    for seed in seeds:
        try:
            total += play(seed)
        except AssertionError as error:
            failed.append(seed)
            print(f"seed {seed}: {error!r}", flush=True)
        if seed % 1000 == 999:
            print(f"{seed + 1}: {len(failed)} failed, {time.process_time():.0f} s, {dict(total)}", flush=True)
    print(
        f"{len(failed)} of {len(seeds)} rooms split unannounced, stuck or lost a move, in {time.process_time():.0f} s."
    )
    print(dict(total))
    sys.exit(bool(failed))
