"""Seekers who come and go: nobody is in two games, and nobody is left waiting beside a match.

python -m tests.seeks.soak RUNS [FIRST_SEED] [--relays]

Seeks are delayed, reordered, repeated and lost, and some seekers give up or vanish. With --relays they are real
events on the in-memory relays, which is far slower.
"""

import sys
from hashlib import sha256
from math import ceil

from game.online.ports import Ports
from game.online.seeks.pool import RENEW_SECONDS, TICK_SECONDS, RelayPool
from game.online.seeks.seeker import LIFETIME, Match, Seeker
from tests.online import fakes
from tests.online.world import Device, Tab, World

SEEKERS = 200
NO_SHOW_SECONDS = 5  # after which a player who is alone in a room searches again
CALM_SECONDS = 60
MOMENT = 0.1  # seeks that arrive within one are heard together


class Cipher(fakes.Cipher):
    def __init__(self, tab, code):
        super().__init__(tab, code)
        self.author = sha256(f"{tab.world.salt} {tab.key}".encode()).hexdigest()


def new_world(seed=0, **options):
    world = World(seed, **options)
    world.salt, world.pools, world.seeks, world.loss, world.lag = seed, {}, {}, 0, 0
    return world


class DirectPool:
    """As RelayPool, without the events."""

    def __init__(self, ports, keys, found, changed):
        self.tab, self.world, self.author = ports.clock, ports.clock.world, ports.cipher.author
        self.seeker = Seeker(self, self.tab, ports.random, keys, found)
        self.relay_seconds, self.time, self.posted_at, self.arriving = self.world.ping, 0, 0, {}
        self.world.pools[self] = None
        for author, (at, seek) in list(self.world.seeks.items()):
            if self.world.time - at > LIFETIME:
                del self.world.seeks[author]
            else:
                self.deliver(seek)
        self.tick()

    def tick(self):
        if not self.seeker.me.is_over:
            self.tab.after(TICK_SECONDS, self.tick)
            self.seeker.settle()
            if self.world.time - self.posted_at > RENEW_SECONDS:
                self.post(self.seeker.me)

    def post(self, seek):
        world, self.time, self.posted_at = self.world, self.time + 1, self.world.time
        world.seeks[self.author] = world.time, (seek := seek._replace(time=self.time))
        if seek.is_over:
            del world.seeks[self.author]
        for pool in list(world.pools):
            if pool.tab.is_dead or pool.seeker.me.is_over:
                del world.pools[pool]
            elif pool is not self:
                pool.deliver(seek)

    def deliver(self, seek):
        world, chance = self.world, self.world.rng.random
        for _ in range((chance() >= world.loss) + (chance() < world.loss)):
            moment = ceil((world.time + world.ping + chance() ** 4 * world.lag) / MOMENT)
            if moment not in self.arriving:
                self.arriving[moment] = []
                world.after(moment * MOMENT - world.time, self.hear, moment)
            self.arriving[moment].append(seek)

    def hear(self, moment):
        seeks = self.arriving.pop(moment)
        if not self.tab.is_dead and not self.seeker.me.is_over:
            for seek in seeks:
                self.seeker.hear(seek)
            self.seeker.settle()

    def leave(self):
        self.seeker.stop()


class Person:
    def __init__(self, world, make_pool=RelayPool, skew=0):
        self.world, self.make_pool, self.skew = world, make_pool, skew
        self.match, self.searches, self.is_gone = None, 0, False
        world.devices.append(self)
        self.number = len(world.devices)
        self.search()

    def search(self):
        self.searches += 1
        self.tab = tab = Tab(Device(self.world, f"{self.number}x{self.searches}", self.skew))
        self.keys, self.match = Match(f"host{tab.key}", f"guest{tab.key}"), None
        ports = Ports(tab, Cipher(tab, "pool"), tab, tab, self.world.rng)
        self.pool = self.make_pool(ports, self.keys, self.found, lambda: None)

    def found(self, match):
        assert not self.match and not self.is_gone, "in two games"
        assert (match.host == self.keys.host) != (match.guest == self.keys.guest)
        self.match = match
        self.pool.leave()
        self.world.after(NO_SHOW_SECONDS, lambda: self.opponents or self.search())

    @property
    def opponents(self):
        return [each for each in self.world.devices if each.match == self.match and each is not self]

    def go(self, says_so):
        if not self.match:
            self.is_gone = True
            self.pool.leave() if says_so else self.tab.die()


def run(seed, seekers=SEEKERS, on_relays=False):
    """Gives the seconds from the last arrival and the end of the faults until nobody waits beside another."""
    world = new_world(seed, relays=1 + seed % 2)
    rng, at = world.rng, 0
    world.ping, world.loss, world.lag = rng.choice([0.04, 0.3]), rng.choice([0, 0.1]), rng.choice([0, 3])
    for relay in world.relays.values():
        relay.drop = relay.repeat = world.loss
        relay.lag = world.lag
        relay.limit_as_nostream()

    def come():
        person = Person(world, RelayPool if on_relays else DirectPool, rng.choice([0, 0, 40, -40, 86_400]))
        if rng.random() < 0.3:
            world.after(rng.random() ** 2 * 5, person.go, rng.random() < 0.5)

    while seekers:
        crowd = min(seekers, rng.choice([1] * 40 + [2, 2, 3, 3, 8, 28]))  # a class may all tap at once
        at, seekers = at + rng.expovariate(0.5), seekers - crowd
        for _ in range(crowd):
            world.after(at + rng.random() * 0.5, come)
    world.run(at + 1)
    world.loss = 0
    for relay in world.relays.values():
        relay.drop = 0

    def seats():
        games = {}
        for person in world.devices:
            if not person.is_gone:
                games.setdefault(person.match or person, []).append(person)
        return games

    took = world.until(lambda: sum(len(each) == 1 for each in seats().values()) <= 1, CALM_SECONDS, step=0.5)
    world.run(2 * NO_SHOW_SECONDS)
    games = seats()
    keys = [key for match in games if isinstance(match, Match) for key in match]
    assert len(keys) == len(set(keys)) and max(map(len, games.values())) == 2, "in two games"
    assert sum(len(each) == 1 for each in games.values()) <= 1, "left waiting beside a match"
    return took


if __name__ == "__main__":
    runs, first = [*map(int, filter(str.isdigit, sys.argv[1:])), 0][:2]
    times, failed = [], []
    for seed in range(first, first + runs):
        try:
            times.append(run(seed, on_relays="--relays" in sys.argv))
        except AssertionError as error:
            failed.append(seed)
            print(f"Seed {seed}: {error}", flush=True)
        if seed % 50 == 49:
            print(f"{len(times)} passed so far, the slowest after {max(times):.1f} s.", flush=True)
    times.sort()
    print(f"{len(times)} of {runs} runs passed.")
    print(
        f"The last two met after {times[len(times) // 2]:.1f} s at the median, and {times[-1]:.1f} s at most."
    )
    sys.exit(bool(failed))
