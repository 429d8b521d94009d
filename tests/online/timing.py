"""Seeded games on the clock, with lag, cheats and limits. For a long run: python -m tests.online.timing 1000"""

import sys

from game.online.room.timekeeper import LONGEST_ROUND_TRIP, SILENCE_SECONDS
from game.rules.clock import FIRST_GAINS, gain_of
from tests.online.world import World, lobby

SPARE_SECONDS = 0.5
CLAIMING_SECONDS = 1.2  # a tick, and a last look at the relay


def mover_of(world):
    world.until(lambda: is_over(world) or any(device.player.my_turn for device in world.devices), step=0.02)
    return next((device for device in world.devices if device.player.my_turn), None)


def is_over(world):
    return not any(device.player.state.in_play for device in world.devices)


def play_sensibly(device):
    """Takes what it can and gives nothing away until it must, so that there are runs of captures."""
    game, rng = device.player.record.game, device.world.rng

    def rank(line):
        after = game.play(line)
        gives = any((sides & after.free).bit_count() == 1 for sides in game.board.sides)
        return after.scores == game.scores, gives, rng.random()

    device.player.play(min(game.legal_moves, key=rank))


def has_a_flag(world):
    return any(device.player.state.record.forfeits for device in world.devices)


def honest_players_with_lag(seed):
    """Whether any was flagged. A message takes up to 2 s, and each player often leaves only half a second."""
    clock = ["0.25+0", "0.25+1", "1+1"][seed % 3]
    world = lobby(
        2 + seed // 3 % 3, size="3x3", seed=seed, clock=clock, has_direct_links=seed // 9 % 2
    ).start()
    rng, pattern = world.rng, seed // 18 % 4
    slow = world.devices if pattern == 0 else [rng.choice(world.devices)]
    spikes = {"from": world.time + rng.uniform(0, 40)}
    delays = [
        lambda: 0.98,
        lambda: 1.96,
        lambda: rng.uniform(0, 1.96),
        lambda: 1.96 * (world.time > spikes["from"]),
    ]
    for device in slow:
        device.delay = delays[pattern]
    while mover := mover_of(world):
        spare = mover.player.time_left(mover.room.seat) - SPARE_SECONDS
        world.run(max(0, spare if rng.random() < 0.3 else min(spare, rng.uniform(0.2, 2))))
        play_sensibly(mover)
    return has_a_flag(world)


def gain_of_a_cheat(seed):
    """The seconds that it took beyond its time before its flag was claimed, and the allowance for those turns."""
    world = lobby(size="9x9", seed=seed, clock="0.25+0", has_direct_links=seed % 2).start()
    honest, cheat = world.devices
    lag, seconds = [0, 10**6][seed // 2 % 2], world.rng.uniform(2, 12)
    cheat.room.timekeeper.left = lambda state, seat: (
        10**6
    )  # it never concedes, and says that it takes no time
    taken = turns = 0
    while mover := mover_of(world):
        record, start = mover.player.record, world.time
        if mover is honest:
            play_sensibly(honest)
            continue
        if record.is_timed:
            world.until(lambda start=start: is_over(world) or world.time - start > seconds)
            taken, turns = taken + world.time - start, turns + 1
        if not is_over(world):
            move = {"move": record.game.legal_moves[turns * 7 % 23], "used": 0, "lag": lag}
            cheat.room.writer.moves.append((record.game.position, move))
            cheat.room.settle()
        if turns > 25:  # it has kept within its allowance
            break
    each_turn = gain_of(record.control) + min(lag, LONGEST_ROUND_TRIP + 2 * world.ping) + world.ping
    once = FIRST_GAINS * gain_of(record.control) + SILENCE_SECONDS + CLAIMING_SECONDS
    return taken - record.control.seconds, turns * each_turn + once


def early_claim_wins(seed):
    """Whether a claim made while the other had time is a win on the other's page, even after a reload."""
    world = lobby(size="3x3", seed=seed, clock="0.25+0", has_direct_links=seed % 2).start()
    victim, cheat = world.devices
    while (mover := mover_of(world)) is cheat or len(victim.moves) < 2:
        play_sensibly(mover)
    claim = cheat.forged({"kind": "timeout", "seat": 0, "requests": []}, len(victim.room.history))
    world.run(world.rng.uniform(0.1, 14))
    if seed // 2 % 3 == 1:
        play_sensibly(victim)
    elif seed // 2 % 3 == 2:
        victim.reload()
    cheat.shout(claim)
    world.until(lambda: not victim.player.state.in_play)
    victim.reload()
    world.run(30)
    return victim.player.record.is_over or any(victim.player.tally.wins) or victim.player.disputers != [0]


def blitz_through_nostream(seed):
    """Whether a 1+1 game on 4x4 ended on time, and how many events the relay refused."""
    world = World(seed, has_direct_links=False)
    world.relay.limit_as_nostream()
    world.found(size="4x4", clock="1+1")
    world.seat()
    world.start()
    slowest = [0.3, 1, 3][seed % 3]
    while mover := mover_of(world):
        world.run(world.rng.uniform(0.15, slowest))
        play_sensibly(mover)
    return has_a_flag(world), world.relay.refused


if __name__ == "__main__":
    seeds = range(*map(int, sys.argv[1:]))
    flagged = [*filter(honest_players_with_lag, seeds)]
    print(f"Honest players flagged by lag: in {len(flagged)} of {len(seeds)} games", *flagged[:10])
    over = [seed for seed in seeds if (gain := gain_of_a_cheat(seed))[0] > gain[1]]
    print(f"A cheat gained more than the allowance: in {len(over)}", *over[:10])
    wins = [*filter(early_claim_wins, seeds)]
    print(f"An early claim won on the other's page: in {len(wins)}", *wins[:10])
    flags, refused = map(sum, zip(*map(blitz_through_nostream, seeds), strict=True))
    print(f"1+1 on 4x4 with nostream's limits: {flags} lost on time, and {refused} events refused")
    sys.exit(bool(flagged or over or wins or flags))
