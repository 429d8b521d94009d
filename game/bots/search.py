"""Exact values for two players, by null-window search over whole chains.

A value is the net number of the remaining boxes for the player to move. What is learnt holds on any board.
"""

from __future__ import annotations

from random import Random

from game.bots.budget import Budget
from game.bots.endgame import Lengths, price_of, settled_value, without
from game.bots.regions import KEY_BITS, LONG_OPENING, SAFE, SHORT, Region, Regions
from game.bots.strings import String, cut, shape_of, strings_in, strings_of
from game.bots.topology import forget_large_topologies
from game.rules.board import Board
from game.rules.chains import settle_captures, take_all

MOST_REGIONS, MOST_BOUNDS = 90_000, 250_000
KEPT_REGIONS, KEPT_BOUNDS = 10_000, 25_000  # from one move to the next
CHECK_EVERY = 16
KEYED_RANK = 12  # above this cycle rank, a search has seldom been there before, so looking is not worth a key
UNKNOWN = (-127, 127)
BOUNDS: dict[tuple[int, int], tuple[int, int]] = {}  # one object for each pair, as there are few


class ChainGraph:
    """All the joints of a position and the chains on them."""

    __slots__ = ("boxes", "cycle_rank", "key", "regions", "shape")

    def __init__(self, shape: bytes, boxes: int) -> None:
        self.shape, self.boxes = shape, boxes
        lengths = shape[2::4]
        # Its strings less its joints: the moves that it takes to come apart, and so how hard it is to solve.
        self.cycle_rank = len(lengths) - boxes + sum(lengths)
        self.regions: tuple[Region, ...] = ()  # these two are set by Search.key_of
        self.key = 0


class LooseChains:
    """The loose chains and loops of a position."""

    __slots__ = ("boxes", "key", "lengths", "long", "plus", "short", "value")

    def __init__(self, lengths: Lengths, key: int) -> None:
        self.lengths, self.key = lengths, key
        self.boxes, self.value = sum(map(abs, lengths)), settled_value(lengths)
        self.plus: dict[Lengths, tuple[LooseChains, int]] = {}  # with more chains, and the change of key
        self.short: list[tuple[int, int, LooseChains]] = []  # boxes given, change of key, what is left
        self.long: list[tuple[int, int, LooseChains]] = []  # boxes given, price of control, what is left


class Search:
    def __init__(self) -> None:
        self.budget = Budget(1)
        self.is_capped = True
        self.forget()

    def forget(self) -> None:
        self._random_bits = Random(0).getrandbits
        self.graphs: dict[bytes, ChainGraph] = {}
        self.regions = Regions(self._random_bits)
        self.loose_sets: dict[Lengths, LooseChains] = {}
        self.bounds: dict[int, tuple[int, int]] = {}
        self._work = 0

    def begin(self, budget: Budget) -> None:
        """Keeps what earlier moves learnt, up to a cap."""
        self.budget = budget
        if forget_large_topologies() or self.size > KEPT_REGIONS:
            self.forget()
        elif len(self.bounds) > KEPT_BOUNDS:
            self.bounds = {}

    @property
    def size(self) -> int:
        return len(self.graphs) + len(self.regions)

    @property
    def is_full(self) -> bool:
        return self.is_capped and (self.size > MOST_REGIONS or len(self.bounds) > MOST_BOUNDS)

    def graph(self, strings: list[String], boxes: int) -> ChainGraph:
        shape = shape_of(strings)
        graph = self.graphs.get(shape)
        if graph is None:
            graph = self.graphs[shape] = ChainGraph(shape, boxes)
        return graph

    def key_of(self, graph: ChainGraph, loose: LooseChains) -> int:
        if not graph.regions:
            graph.regions = self.regions.of(strings_in(graph.shape))
            graph.key = sum([region.key for region in graph.regions])
        return graph.key + loose.key

    def loose(self, chains: Lengths) -> LooseChains:
        """Two equal short chains cancel: whoever is given one gives the other back."""
        lengths = tuple(
            sorted([n for n in chains if n not in (1, 2)] + [n for n in (1, 2) if chains.count(n) % 2])
        )
        loose = self.loose_sets.get(lengths)
        if loose is None:
            loose = self.loose_sets[lengths] = LooseChains(lengths, self._random_bits(KEY_BITS))
            # Of loose short chains, of long ones and of loops, the shortest is always the best to open.
            kinds = {price_of(length): length for length in sorted(lengths, key=abs, reverse=True)}
            for price, length in sorted(kinds.items()):
                after = self.loose(without(lengths, length))
                if price:
                    loose.long.append((abs(length), price, after))
                else:
                    loose.short.append((length, after.key - loose.key, after))
        return loose

    def quiet(self, board: Board, free: int) -> tuple[ChainGraph, LooseChains]:
        strings, lengths = strings_of(board, free)
        joints = {end for _, *ends in strings for end in ends if end < len(board.sides)}
        return self.graph(strings, len(joints) + sum(string[0] for string in strings)), self.loose(lengths)

    def opened(
        self, graph: ChainGraph, loose: LooseChains, at: int
    ) -> tuple[ChainGraph, LooseChains, int, int]:
        """Opens a string or, past those, a loose chain: what is left, the boxes given and the price of control."""
        strings = strings_in(graph.shape)
        if at >= len(strings):
            length = loose.lengths[at - len(strings)]
            return graph, self.loose(without(loose.lengths, length)), abs(length), price_of(length)
        left, given, loosened = cut(strings, at)
        rest = self.graph(left, graph.boxes - given - sum(map(abs, loosened)))
        return rest, self.loose(loose.lengths + loosened), given, price_of(strings[at][0])

    def known(self, graph: ChainGraph, loose: LooseChains) -> tuple[int, int]:
        """The least and the most that the value can be, going by what has been searched."""
        if not graph.shape:
            return loose.value, loose.value
        boxes = graph.boxes + loose.boxes
        if graph.cycle_rank > KEYED_RANK and not graph.regions:
            return -boxes, boxes
        low, high = self.bounds.get(self.key_of(graph, loose), UNKNOWN)
        return max(low, -boxes), min(high, boxes)

    def reaches(self, graph: ChainGraph, loose: LooseChains, target: int) -> bool:
        """Whether the value is at least `target`, which must have the parity of the boxes left."""
        key = self.key_of(graph, loose)
        return self._reaches(graph.regions, key, loose, graph.boxes + loose.boxes, target)

    def _reaches(
        self, regions: tuple[Region, ...], key: int, loose: LooseChains, boxes: int, target: int
    ) -> bool:
        if not regions:
            return loose.value >= target
        low, high = self.bounds.get(key, UNKNOWN)
        if low >= target or high < target:
            return low >= target
        if not -boxes < target <= boxes:
            return target <= 0
        self._work += 1
        if self._work >= CHECK_EVERY:
            work, self._work = self._work, 0
            self.budget.spend(work, self.is_full)
        found = self._has_move(regions, key, loose, boxes, target)
        pair = (target, high) if found else (low, target - 2)
        self.bounds[key] = BOUNDS.setdefault(pair, pair)
        return found

    def _has_move(
        self, regions: tuple[Region, ...], key: int, loose: LooseChains, boxes: int, target: int
    ) -> bool:
        """Giving `given` boxes reaches the target if the rest is worth less than `beyond - given` to the taker."""
        get, reaches, beyond = self.bounds.get, self._reaches, 2 - target
        for given, change, _ in loose.short:
            if get(key + change, UNKNOWN)[1] < beyond - given:
                return True
        for kind in (SAFE, SHORT):
            # First look every move up: one may be settled without search.
            untried = []
            for region in regions:
                moves = region.moves[kind]
                if moves is None:
                    moves = self.regions.moves(region, kind, self.budget)
                    self._work += len(moves)
                for given, change, loosened, left in moves:
                    if loosened:
                        after, more = loose.plus.get(loosened) or self._joined(loose, loosened)
                        if not left and len(regions) == 1:
                            if after.value < beyond - given:
                                return True
                            continue
                        change += more
                    else:
                        after = loose
                    change += key
                    low, high = get(change, UNKNOWN)
                    if low < beyond - given:
                        if high < beyond - given:
                            return True
                        untried.append((region, left, change, after, given))
            for region, left, next_key, after, given in untried:
                if len(regions) > 1:
                    at = regions.index(region)
                    left += regions[:at] + regions[at + 1 :]
                if not reaches(left, next_key, after, boxes - given, beyond - given):
                    return True
        for given, change, after in loose.short:
            if not reaches(regions, key + change, after, boxes - given, beyond - given):
                return True
        return target <= 0 and self._has_long_opening(regions, key, loose, boxes, target)

    def _has_long_opening(
        self, regions: tuple[Region, ...], key: int, loose: LooseChains, boxes: int, target: int
    ) -> bool:
        """The taker chooses between taking all and paying the price of keeping control."""

        def reaches(left: tuple[Region, ...], key: int, after: LooseChains, given: int, price: int) -> bool:
            return (
                target <= price - given
                and not self._reaches(left, key, after, boxes - given, 2 - target - given)
                and self._reaches(left, key, after, boxes - given, target + given - 2 * price)
            )

        for given, price, after in loose.long:
            if reaches(regions, key - loose.key + after.key, after, given, price):
                return True
        for at, region in enumerate(regions if target < 0 else ()):
            moves = region.moves[LONG_OPENING]
            if moves is None:
                moves = self.regions.moves(region, LONG_OPENING, self.budget)
            for given, change, loosened, left in moves:
                if target <= 2 - given:
                    after, more = loose.plus.get(loosened) or self._joined(loose, loosened)
                    if reaches(left + regions[:at] + regions[at + 1 :], key + change + more, after, given, 2):
                        return True
        return False

    def _joined(self, loose: LooseChains, loosened: Lengths) -> tuple[LooseChains, int]:
        after = self.loose(loose.lengths + loosened)
        joined = loose.plus[loosened] = after, after.key - loose.key
        return joined


class ReducedPosition:
    """Any position, reduced to a quiet one: the boxes there for the taking, and the double-deal among them."""

    def __init__(self, search: Search, board: Board, free: int) -> None:
        self.search = search
        free, self.taken, self.price = settle_captures(board, free)
        self.rest = take_all(board, free)
        self.graph, self.loose = search.quiet(board, self.rest)

    def bounds(self) -> tuple[int, int]:
        """The least and the most that the player to move can net."""
        low, high = self.search.known(self.graph, self.loose)
        price = self.price
        if price:  # take all and move, or leave the price and have the other move
            low, high = max(price + low, -price - high, 0), max(price + high, -price - low)
            low += (low - high) % 2
        return self.taken + low, self.taken + high

    def reaches(self, target: int) -> bool:
        low, high = self.bounds()
        target += (target - high) % 2
        if not low < target <= high:
            return target <= low
        reaches, target = self.search.reaches, target - self.taken
        if reaches(self.graph, self.loose, target - self.price):
            return True
        return bool(self.price) and not reaches(self.graph, self.loose, 2 - target - self.price)

    def value(self, guess: int = 0) -> int:
        low, high = self.bounds()
        while low < high:
            guess = min(max(guess + (guess - low) % 2, low + 2), high)
            if self.reaches(guess):
                low = guess
            else:
                high = guess - 2
        return low
