"""Who plays whom, and who draws the first line: in a round robin, a Swiss and an arena."""

from collections import Counter
from collections.abc import Callable, Sequence

from game.tournament.matching import match
from game.tournament.standings import Pairing, standings

NOBODY = -1  # the odd player's opponent
MOST_FOR_ALL_ROUNDS = 8
MOST_EXTRA_STARTS = 2


def round_count(players: int, wanted: int = 0) -> int:
    """Never more than all play all. Unless told, that for a few, and for more enough to find a winner."""
    all_rounds = players - 1 + players % 2
    usual = all_rounds if players <= MOST_FOR_ALL_ROUNDS else (players - 1).bit_length() + 1
    return max(1, min(wanted or usual, all_rounds))


def is_swiss(players: int, rounds: int) -> bool:
    """Past half the field, pairing by score could leave no way round a repeat. A fixed schedule always has one."""
    return rounds <= (players + 1) // 2 and players > 2


def round_robin(players: Sequence[int], round: int) -> list[Pairing]:
    """One round of Berger's tables, in which each starts half of their games. Rounds count from 1."""
    *circle, hub = [*players, NOBODY] if len(players) % 2 else players
    count = len(circle)
    centre = (round - 1) * (count + 1) // 2 % count
    pairs = [(circle[(centre + step) % count], circle[centre - step]) for step in range(1, count // 2 + 1)]
    pairs.append((circle[centre], hub) if round % 2 or hub == NOBODY else (hub, circle[centre]))
    return [Pairing(first, None if second == NOBODY else second, None, round) for first, second in pairs]


class History:
    """What earlier pairings mean for the next."""

    def __init__(self, pairings: Sequence[Pairing]) -> None:
        self.met = {(each.first, NOBODY if each.second is None else each.second) for each in pairings}
        self.byes = Counter(each.first for each in pairings if each.second is None)
        self.extra_starts: Counter[int] = Counter()  # games begun, less games that the opponent began
        self.last: dict[int, Pairing] = {}
        for each in pairings:
            if each.second is not None:
                self.extra_starts[each.first] += 1
                self.extra_starts[each.second] -= 1
                self.last[each.first] = self.last[each.second] = each

    def have_met(self, one: int, other: int) -> bool:
        return (one, other) in self.met or (other, one) in self.met

    def have_just_met(self, one: int, other: int) -> bool:
        return any(other in self.last.get(one, ())[:2] for one, other in ((one, other), (other, one)))

    def starts(self, player: int) -> float:
        """The lower, the more it is this player's turn to start."""
        last = self.last.get(player)
        return self.extra_starts[player] + (0 if not last else 0.25 if last.first == player else -0.25)

    def can_share_starts(self, one: int, other: int) -> bool:
        return abs(self.extra_starts[one] + self.extra_starts[other]) < 2 * MOST_EXTRA_STARTS

    def seated(self, order: Sequence[int], partners: dict[int, int], round: int = 0) -> list[Pairing]:
        """Where neither is owed the start, it goes to the better placed on every other board."""
        pairs = [(one, partners[one]) for at, one in enumerate(order) if partners.get(one) in order[at:]]
        sides = [sorted(pair[:: (-1) ** board], key=self.starts) for board, pair in enumerate(pairs)]
        return [Pairing(first, second, None, round) for first, second in sides]


def _choices(
    order: Sequence[int],
    may_sit_out: Sequence[int],
    may_meet: Callable[[int, int], bool],
    cost: Callable[[int, int], object] = lambda one, other: 0,
) -> dict[int, list[int]]:
    """Each one's possible opponents: the cheapest first, and then the nearest in the order."""
    place = {player: at for at, player in enumerate(order)}
    choices = {NOBODY: list(may_sit_out)} if len(order) % 2 else {}
    for one in order:
        others = [other for other in order if other != one and may_meet(one, other)]
        others.sort(key=lambda other: (cost(one, other), abs(place[one] - place[other])))
        choices[one] = others + [NOBODY] * (one in choices.get(NOBODY, ()))
    return choices


def swiss(players: Sequence[int], earlier: Sequence[Pairing], round: int) -> list[Pairing]:
    """Equal scores meet, with as few repeats as there can be. The bye goes low, to one who has had the fewest."""
    history, points = History(earlier), {line.player: line.points for line in standings(players, earlier)}
    order, fewest = list(points), min(history.byes[player] for player in players)
    may_sit_out = [player for player in reversed(order) if history.byes[player] == fewest]
    starts = {player: history.starts(player) for player in players}

    def cost(one: int, other: int) -> object:
        return abs(points[one] - points[other]), starts[one] * starts[other] > 0

    rules: list[Callable[[int, int], bool]] = [
        lambda one, other: not history.have_met(one, other) and history.can_share_starts(one, other),
        lambda one, other: not history.have_met(one, other),
        lambda one, other: True,
    ]
    partners: dict[int, int] = {}
    for may_meet in rules:
        if len(partners) < len(order):
            match(_choices(order, may_sit_out, may_meet, cost), partners)
    bye = [Pairing(partners[NOBODY], None, None, round)] if NOBODY in partners else []
    return history.seated(order, partners, round) + bye


def pair_round(players: Sequence[int], earlier: Sequence[Pairing], rounds: int) -> list[Pairing]:
    """The next of so many rounds. A round robin that players have joined or left goes on as a Swiss."""
    round = earlier[-1].round + 1 if earlier else 1
    if not is_swiss(len(players), rounds):
        history, planned = History(earlier), round_robin(players, round)
        if not any(history.have_met(one, NOBODY if other is None else other) for one, other, *_ in planned):
            return planned
    return swiss(players, earlier, round)


def pair_arena(waiting: Sequence[int], earlier: Sequence[Pairing], may_repeat: bool = False) -> list[Pairing]:
    """Neighbours in the standings, but not last opponents. `waiting` has the longest wait first: the last sits out."""
    history, partners = History(earlier), dict[int, int]()
    order = [line.player for line in standings(waiting, earlier)]
    choices = _choices(
        order, waiting[::-1], lambda one, other: may_repeat or not history.have_just_met(one, other)
    )
    match(choices, partners)
    return history.seated(order, partners)
