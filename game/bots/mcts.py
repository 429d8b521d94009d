"""Monte Carlo tree search (MCTS) as in AlphaZero, guided by the network, down to where the exact search takes over.

A value here runs from 0 for a loss to 1 for a win. It blends the mean of the estimates below a position with their
minimax (Lanctot and others, 2014), since one reply can refute a move that looks good on average.
"""

from __future__ import annotations

from math import exp, sqrt
from random import Random

from game.bots.endgame import Lengths
from game.bots.network import Evaluation
from game.bots.options import Option
from game.bots.search import ChainGraph, LooseChains
from game.bots.strings import GROUND, length_of, string_of, strings_in
from game.rules.board import Board
from game.rules.chains import find_chains, find_offers

SOLVED_RANK = 6  # up to here, a proof costs no more than an evaluation
# In nodes of the search that take as long. An evaluation costs by its strings.
STRING_WORK, VISIT_WORK = 6, 15
MOST_NODES = 6_000
EXPLORATION = 0.55  # the constant of the PUCT rule
TEMPERATURE = 1.5  # flattens the priors, which name one good move where there may be several
CAUTION = 0.5  # how much a little-tried edge is marked down in the final choice
MINIMAX_SHARE = 0.25
OWN_VISITS = 4  # what a position's own estimate counts for in its mean
# Powers of the odds. The search does best if it doubts the network, and its result then deserves more belief.
DOUBT, BELIEF = 0.6, 2.7
# Proofs bear that belief out up to the first cycle rank. By the second it has faded to the network's own.
CALIBRATED_RANK, OPENING_RANK = 15, 25


def _with_odds_to(power: float, chance: float) -> float:
    return float(chance**power / (chance**power + (1 - chance) ** power))


class Edge:
    """A move, and how often it was followed."""

    __slots__ = ("at", "keeps_turn", "node", "prior", "visits")

    def __init__(self, prior: float, at: int, node: Node | None = None, keeps_turn: bool = False) -> None:
        self.prior, self.at, self.node, self.keeps_turn = prior, at, node, keeps_turn
        self.visits = 0

    @property
    def value(self) -> float:
        assert self.node
        return self.node.value if self.keeps_turn else 1 - self.node.value

    @property
    def chance(self) -> float:
        """The result to expect."""
        assert self.node
        return self.node.chance_of(self.value)

    @property
    def rank(self) -> tuple[float, float]:
        """A value counts for less the fewer its visits, but anything beats a proven loss."""
        if self.node is None:
            return 0, self.prior
        if self.node.is_proven:
            return self.value or -1, self.prior
        return max(self.value - CAUTION / sqrt(1 + self.visits), self.value / 100), self.prior


class Node:
    """A position in which the mover draws the game by netting `par` boxes.

    It holds nothing of the exact search, which may forget all that it knows while the tree lives on.
    """

    __slots__ = (
        *("boxes", "lengths", "par", "shape"),
        *("edges", "estimate", "evaluation", "is_proven", "mean", "minimax", "value"),
    )

    def __init__(self, graph: ChainGraph, loose: LooseChains, par: int) -> None:
        self.shape, self.boxes, self.lengths, self.par = graph.shape, graph.boxes, loose.lengths, par
        self.estimate = self.mean = self.minimax = self.value = 0.5
        self.is_proven = False
        self.edges: list[Edge] = []
        self.evaluation: Evaluation | None = None  # kept until it has given the priors

    @property
    def visits(self) -> int:
        return sum([edge.visits for edge in self.edges])

    @property
    def can_be_drawn(self) -> bool:
        return (self.boxes + sum(map(abs, self.lengths)) - self.par) % 2 == 0

    def chance_of(self, value: float) -> float:
        """Where there are draws, the doubt is between a draw and one other result."""
        above = ChainGraph(self.shape, self.boxes).cycle_rank - CALIBRATED_RANK
        fading = min(max(above / (OPENING_RANK - CALIBRATED_RANK), 0), 1)
        belief = BELIEF + fading * (1 / DOUBT - BELIEF)
        if not self.can_be_drawn:
            return _with_odds_to(belief, value)
        half, part = divmod(2 * value, 1)
        return (half + _with_odds_to(belief, part)) / 2

    @property
    def is_a_choice(self) -> bool:
        """Between taking the last boxes of a chain and leaving them."""
        return bool(self.edges) and self.edges[0].keeps_turn


def _par_after(option: Option, par: int) -> int:
    return (par - option.closed if option.closed else -par) - option.reduced.taken


def _softmax(scores: list[float]) -> list[float]:
    top = max(scores)
    priors = [exp((score - top) / TEMPERATURE) for score in scores]
    total = sum(priors)
    return [prior / total for prior in priors]


def scores_by_line(board: Board, free: int) -> dict[int, float]:
    chains = find_chains(board, free)
    on_joints = {chain.opening: string for chain in chains if (string := string_of(chain))}
    lengths = {chain.opening: length_of(chain) for chain in chains if chain.opening not in on_joints}
    if not on_joints or find_offers(board, free):
        return {}
    joints = sorted({end for _, *ends in on_joints.values() for end in ends} - {GROUND})
    numbers = {joint: number for number, joint in enumerate(joints)} | {GROUND: GROUND}
    strings = [(length, numbers[one], numbers[other]) for length, one, other in on_joints.values()]
    return dict(
        zip([*on_joints, *lengths], Evaluation(strings, tuple(lengths.values())).scores(), strict=True)
    )


class TreeSearch:
    def __init__(self, options: list[Option], free: int, lead: int) -> None:
        solver = options[0].solver
        self.search = solver.search
        self.nodes: dict[tuple[bytes, Lengths, int], Node] = {}
        self.earlier, solver.tree = solver.tree, self.nodes  # the last move's tree often holds this position
        self.evaluations: dict[tuple[bytes, Lengths], Evaluation] = {}
        scores = scores_by_line(options[0].board, free)
        priors = _softmax([scores.get(option.line, 0) for option in options])
        alike: dict[object, Edge] = {}
        for at, option in enumerate(options):
            edge = Edge(0, at, keeps_turn=bool(option.closed))
            alike.setdefault(option.outcome, edge).prior += priors[at]
        self.options, self.root = (
            list(options),
            Node(options[0].reduced.graph, options[0].reduced.loose, -lead),
        )
        self.root.edges = sorted(alike.values(), key=lambda edge: -edge.prior)

    def shake(self, rng: Random) -> None:
        """Adds noise to the first move's priors."""
        for edge in self.root.edges:
            edge.prior *= rng.expovariate(1)
        self.root.edges.sort(key=lambda edge: -edge.prior)

    def run(self) -> None:
        while not self.root.is_proven:
            self._step()

    def weigh_every_move(self, visits: int) -> None:
        """Goes on past a proven win, and with flatter priors, since the second best matters too."""
        self.nodes.update(self.earlier)
        total = sum(sqrt(edge.prior) for edge in self.root.edges)
        for edge in self.root.edges:
            edge.prior = sqrt(edge.prior) / total
            self._open(self.root, edge)
        for _ in range(visits):
            if all(edge.node and edge.node.is_proven for edge in self.root.edges):
                return
            self._step()

    def _step(self) -> None:
        self.visit(self.root)
        if len(self.nodes) > MOST_NODES:
            self._prune()
        self.search.budget.spend(VISIT_WORK)

    def _prune(self) -> None:
        """Keeps the most visited nodes. The rest of the tree lives on only in the values of its new leaves."""
        kept, fewest = [self.root] * MOST_NODES, 2
        while len(kept) > MOST_NODES // 2:
            kept, seen, fewest = [self.root], {self.root}, 2 * fewest
            for node in kept:
                if node is not self.root and (
                    node.is_proven or (node.visits < fewest and not node.is_a_choice)
                ):
                    node.edges, node.estimate, node.evaluation = [], node.mean, None
                for edge in node.edges:
                    if edge.node and edge.node not in seen:
                        seen.add(edge.node)
                        kept.append(edge.node)
        for key in [key for key, node in self.nodes.items() if node not in seen]:
            del self.nodes[key]
        self.earlier, self.evaluations = {}, {}

    def edge_of(self, option: Option, lead: int) -> Edge | None:
        """What the tree knows of a move in any position, in which the mover has this lead."""
        reduced = option.reduced
        node = self.nodes.get((reduced.graph.shape, reduced.loose.lengths, _par_after(option, -lead)))
        if not node or reduced.price:
            return None
        edge = Edge(0, 0, node, bool(option.closed))
        edge.visits = node.visits
        return edge

    @property
    def expected(self) -> float:
        """The result of the best move."""
        best = max(self.root.edges, key=lambda edge: edge.rank)
        return best.chance if best.node else 0.5

    def ranked(self) -> list[Option]:
        """The options, the best first."""
        places = {self.options[edge.at].outcome: edge.rank for edge in self.root.edges}
        return sorted(self.options, key=lambda option: places[option.outcome], reverse=True)

    def evaluation(self, shape: bytes, lengths: Lengths) -> Evaluation:
        key = shape, lengths
        if key not in self.evaluations:
            strings = strings_in(shape)
            self.search.budget.spend(STRING_WORK * len(strings))
            self.evaluations[key] = Evaluation(strings, lengths)
        return self.evaluations[key]

    def node(self, graph: ChainGraph, loose: LooseChains, par: int, price: int = 0) -> Node:
        """With a price, the mover first chooses between taking those last boxes and leaving them."""
        if price:
            node = Node(graph, loose, par)
            node.edges = [Edge(0.5, 0, self.node(graph, loose, par - price), True)]
            node.edges.append(Edge(0.5, 0, self.node(graph, loose, -par - price)))
            node.estimate = max(edge.value for edge in node.edges)
            self._back_up(node)
            return node
        key = graph.shape, loose.lengths, par
        if key not in self.nodes:
            self.nodes[key] = self.earlier.get(key) or self._evaluated(graph, loose, par)
        return self.nodes[key]

    def _evaluated(self, graph: ChainGraph, loose: LooseChains, par: int) -> Node:
        node, search = Node(graph, loose, par), self.search
        targets = (par, par + 2) if node.can_be_drawn else (par + 1,)
        low, high = search.known(graph, loose)
        node.is_proven = graph.cycle_rank <= SOLVED_RANK or not any(
            low < target <= high for target in targets
        )
        if node.is_proven:
            chances: list[float] = [search.reaches(graph, loose, target) for target in targets]
        else:
            evaluation = node.evaluation = self.evaluation(node.shape, node.lengths)
            chances = [
                _with_odds_to(DOUBT, evaluation.chance(target)) if low < target <= high else target <= low
                for target in targets
            ]
        node.estimate = node.mean = node.minimax = node.value = sum(chances) / len(chances)
        return node

    def edges_from(self, node: Node) -> list[Edge]:
        """The moves, the highest prior first. Equal strings are one move."""
        shape, lengths = node.shape, node.lengths
        moves = [shape[at : at + 4] for at in range(0, len(shape), 4)] + list(lengths)
        priors = [0.0] * len(moves)
        evaluation, node.evaluation = node.evaluation or self.evaluation(shape, lengths), None
        for move, prior in zip(moves, _softmax(evaluation.scores()), strict=True):
            priors[moves.index(move)] += prior
        edges = [Edge(prior, at) for at, prior in enumerate(priors) if prior]
        return sorted(edges, key=lambda edge: -edge.prior)

    def _open(self, node: Node, edge: Edge) -> None:
        if node is self.root:
            option = self.options[edge.at]
            reduced = option.reduced
            edge.node = self.node(reduced.graph, reduced.loose, _par_after(option, node.par), reduced.price)
            edge.visits = edge.node.visits + 1  # what an earlier search found there counts in full
            return
        before = ChainGraph(node.shape, node.boxes), self.search.loose(node.lengths)
        graph, loose, given, price = self.search.opened(*before, edge.at)
        edge.node, edge.visits = self.node(graph, loose, price - given - node.par, price), 1

    def visit(self, node: Node) -> None:
        """Follows the most promising edge down to one new position."""
        if not node.edges:
            node.edges = self.edges_from(node)
        exploration = EXPLORATION * sqrt(1 + node.visits)
        best, most = node.edges[0], -1.0
        for edge in node.edges:
            if edge.node is None:
                if node.mean + exploration * edge.prior > most:
                    best = edge
                break
            if (
                not edge.node.is_proven
                and (score := edge.value + exploration * edge.prior / (1 + edge.visits)) > most
            ):
                best, most = edge, score
        if best.node is None:
            self._open(node, best)
        else:
            if not best.node.is_proven:
                self.visit(best.node)
            best.visits += 1
        self._back_up(node)

    def _back_up(self, node: Node) -> None:
        total, weight, untried = OWN_VISITS * node.estimate, OWN_VISITS, 1.0
        floor, best, is_proven = 0.0, 0.0, True
        for edge in node.edges:
            if (child := edge.node) is None:
                is_proven = False
                break
            untried -= edge.prior
            if child.is_proven:
                floor = max(floor, edge.value)
            else:
                is_proven = False
                total += (child.mean if edge.keeps_turn else 1 - child.mean) * edge.visits
                weight += edge.visits
                best = max(best, child.minimax if edge.keeps_turn else 1 - child.minimax)
        node.is_proven = is_proven or floor == 1
        if node.is_proven:
            node.mean = node.minimax = node.value = floor
        else:
            node.mean, node.minimax = max(floor, total / weight), max(floor, best, untried * node.estimate)
            node.value = node.mean + MINIMAX_SHARE * (node.minimax - node.mean)
