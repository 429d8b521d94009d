"""Monte Carlo tree search (MCTS) as in AlphaZero, guided by the network, down to where the exact search takes over.

A value here is the mover's expected result, from 0 for a loss to 1 for a win.
"""

from __future__ import annotations

from math import exp, sqrt
from random import Random

from game.bots.network import Evaluation
from game.bots.options import Option
from game.bots.search import ChainGraph, LooseChains
from game.bots.strings import GROUND, length_of, string_of, strings_in
from game.rules.board import Board
from game.rules.chains import find_chains, find_offers

SOLVED_RANK = 6  # up to here, a proof costs no more than an evaluation
STRING_WORK, VISIT_WORK = (
    6,
    15,
)  # in nodes of the search that take as long. An evaluation costs by its strings.
EXPLORATION = 1.0  # the constant of the PUCT rule
CAUTION = 0.5  # how much a little-tried edge is marked down in the final choice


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
    def rank(self) -> tuple[float, float]:
        """A value counts for less the fewer its visits, but anything beats a proven loss."""
        if self.node is None:
            return 0, self.prior
        if self.node.is_proven:
            return self.value or -1, self.prior
        return max(self.value - CAUTION / sqrt(1 + self.visits), self.value / 100), self.prior


class Node:
    """A position in which the mover draws the game by netting `par` boxes."""

    __slots__ = ("edges", "estimate", "evaluation", "graph", "is_proven", "loose", "par", "value")

    def __init__(self, graph: ChainGraph, loose: LooseChains, par: int) -> None:
        self.graph, self.loose, self.par = graph, loose, par
        self.estimate = self.value = 0.5
        self.is_proven = False
        self.edges: list[Edge] = []
        self.evaluation: Evaluation | None = None


def _softmax(scores: list[float]) -> list[float]:
    top = max(scores)
    priors = [exp(score - top) for score in scores]
    total = sum(priors)
    return [prior / total for prior in priors]


def _scores_by_line(board: Board, free: int) -> dict[int, float]:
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
        self.nodes: dict[tuple[ChainGraph, LooseChains, int], Node] = {}
        self.earlier, solver.tree = solver.tree, self.nodes  # the last move's tree often holds this position
        self.evaluations: dict[tuple[ChainGraph, LooseChains], Evaluation] = {}
        scores = _scores_by_line(options[0].board, free)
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
            self.visit(self.root)
            self.search.budget.spend(VISIT_WORK)

    def ranked(self) -> list[Option]:
        """The options, the best first."""
        places = {self.options[edge.at].outcome: edge.rank for edge in self.root.edges}
        return sorted(self.options, key=lambda option: places[option.outcome], reverse=True)

    def evaluation(self, graph: ChainGraph, loose: LooseChains) -> Evaluation:
        key = graph, loose
        if key not in self.evaluations:
            strings = strings_in(graph.shape)
            self.search.budget.spend(STRING_WORK * len(strings))
            self.evaluations[key] = Evaluation(strings, loose.lengths)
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
        key = graph, loose, par
        if key not in self.nodes:
            self.nodes[key] = self.earlier.get(key) or self._evaluate(Node(graph, loose, par))
        return self.nodes[key]

    def _evaluate(self, node: Node) -> Node:
        graph, loose, search = node.graph, node.loose, self.search
        odd = (graph.boxes + loose.boxes - node.par) % 2
        targets = (node.par + 1,) if odd else (node.par, node.par + 2)
        low, high = search.known(graph, loose)
        node.is_proven = graph.cycle_rank <= SOLVED_RANK or not any(
            low < target <= high for target in targets
        )
        if node.is_proven:
            chances: list[float] = [search.reaches(graph, loose, target) for target in targets]
        else:
            evaluation = node.evaluation = self.evaluation(graph, loose)
            chances = [
                evaluation.chance(target) if low < target <= high else target <= low for target in targets
            ]
        node.estimate = node.value = sum(chances) / len(chances)
        return node

    def edges_from(self, node: Node) -> list[Edge]:
        """The moves, the highest prior first. Equal strings are one move."""
        shape, lengths = node.graph.shape, node.loose.lengths
        moves = [shape[at : at + 4] for at in range(0, len(shape), 4)] + list(lengths)
        priors = [0.0] * len(moves)
        assert node.evaluation
        for move, prior in zip(moves, _softmax(node.evaluation.scores()), strict=True):
            priors[moves.index(move)] += prior
        edges = [Edge(prior, at) for at, prior in enumerate(priors) if prior]
        return sorted(edges, key=lambda edge: -edge.prior)

    def follow(self, node: Node, edge: Edge) -> Node:
        if node is self.root:
            option = self.options[edge.at]
            reduced, par = option.reduced, node.par - option.closed if option.closed else -node.par
            return self.node(reduced.graph, reduced.loose, par - reduced.taken, reduced.price)
        graph, loose, given, price = self.search.opened(node.graph, node.loose, edge.at)
        return self.node(graph, loose, price - given - node.par, price)

    def visit(self, node: Node) -> None:
        """Follows the most promising edge down to one new position."""
        if not node.edges:
            node.edges = self.edges_from(node)
        exploration = EXPLORATION * sqrt(1 + sum([edge.visits for edge in node.edges]))
        best, most = node.edges[0], -1.0
        for edge in node.edges:
            if edge.node is None:
                if node.value + exploration * edge.prior > most:
                    best = edge
                break
            if (
                not edge.node.is_proven
                and (score := edge.value + exploration * edge.prior / (1 + edge.visits)) > most
            ):
                best, most = edge, score
        if best.node is None:
            best.node = self.follow(node, best)
            if node is self.root:  # what the last move's search found there counts in full
                best.visits = sum([edge.visits for edge in best.node.edges])
        elif not best.node.is_proven:
            self.visit(best.node)
        best.visits += 1
        self._back_up(node)

    def _back_up(self, node: Node) -> None:
        total, weight, floor, is_proven = node.estimate, 1.0, 0.0, True
        for edge in node.edges:
            if edge.node is None:
                is_proven = False
                break
            if edge.node.is_proven:
                floor = max(floor, edge.value)
            else:
                is_proven = False
                total += edge.value * edge.visits
                weight += edge.visits
        node.is_proven = is_proven or floor == 1
        node.value = floor if node.is_proven else max(floor, total / weight)
