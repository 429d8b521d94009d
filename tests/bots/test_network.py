"""The network and the tree search that it guides, held against the exact search."""

import gzip
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game import Game, analyse
from game.bots import mcts
from game.bots.budget import Budget, BudgetExceeded
from game.bots.mcts import TreeSearch
from game.bots.network import Evaluation
from game.bots.options import Option, Solver, sensible_lines, solver_for
from game.bots.search import ChainGraph, Search
from game.bots.strings import GROUND, strings_in
from game.rules.chains import take_all
from tests.bots.retrograde import minimax
from tests.support import ROOT, ask, position


def sign(number):
    return (number > 0) - (number < 0)


def solved(search, graph, loose):
    target = -graph.boxes - loose.boxes
    while search.reaches(graph, loose, target + 2):
        target += 2
    return target


def test_it_guesses_most_results_and_best_moves_of_positions_that_it_never_saw():
    solver, right, best, count = solver_for(Budget(600, 10**8)), 0, 0, 0
    for seed in range(0, 300, 2):
        game = position("5x4", 28, seed, care=1)  # no 5x4 board was in its training
        graph, loose = solver.search.quiet(game.board, take_all(game.board, game.free))
        evaluation, value = (
            Evaluation(strings_in(graph.shape), loose.lengths),
            solved(solver.search, graph, loose),
        )
        target = value % 2
        right += (evaluation.chance(target) > 0.5) == (value >= target)
        scores = evaluation.scores()
        rest, after, boxes, price = solver.search.opened(graph, loose, scores.index(max(scores)))
        best += not price and -boxes - solved(solver.search, rest, after) == value
        count += 1
    assert right > 0.85 * count
    assert best > 0.7 * count


@pytest.mark.parametrize("size", ["2x2", "9x9"])
def test_any_board_gets_chances_that_fall_as_the_target_rises(size):
    game = Game(size)
    graph, loose = Search().quiet(game.board, game.free)
    evaluation = Evaluation(strings_in(graph.shape), loose.lengths)
    assert len(evaluation.scores()) == len(strings_in(graph.shape))
    assert 1 >= evaluation.chance(-80) > 0.99 > 0.01 > evaluation.chance(80) >= 0


@settings(max_examples=60)
@given(st.sampled_from(["3x3", "4x3", "2x5", "4x4"]), st.integers(5, 14), st.integers(0, 10**6))
def test_mcts_that_runs_to_the_end_finds_the_result_of_minimax(size, left, seed):
    game = position(size, left, seed, care=0.9)
    solver, truth = solver_for(Budget(600, 10**8)), minimax(game)
    options = [Option(solver, game.board, game.free, line) for line in sensible_lines(game.board, game.free)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(mcts, "SOLVED_RANK", 0)  # or the search would do all the work
        tree = TreeSearch(options, game.free, game.scores[game.turn] - game.scores[1 - game.turn])
        tree.run()
    result = sign(max(truth.values()))
    assert 2 * tree.root.value - 1 == result
    assert sign(truth[game.board.line_names[tree.ranked()[0].line]]) == result


def test_the_network_beats_the_search_alone():
    lead = 0
    for seed in range(16):
        game, rng = Game("5x5"), Random(seed)
        while not game.is_over:
            strength = 3 if game.turn == seed % 2 else 2
            game = game.play(ask(game, strength=strength, nodes=1_000, seed=rng.getrandbits(30))["move"])
        lead += 1 if game.winners == (seed % 2,) else -1
    assert lead >= 8


def test_the_next_search_goes_on_with_the_tree_of_the_last():
    solver, game = Solver(), position("5x5", 40, 0, care=1)

    def tree_of(game, nodes):
        solver.search.begin(Budget(600, nodes))
        lines = sensible_lines(game.board, game.free)
        tree = TreeSearch([Option(solver, game.board, game.free, line) for line in lines], game.free, 0)
        with pytest.raises(BudgetExceeded):
            tree.run()
        return tree

    first, again = (sum(edge.visits for edge in tree_of(game, nodes).root.edges) for nodes in (6_000, 300))
    assert again > first / 2 > 10  # on its own, the second would make a visit or two


def test_all_that_is_worked_out_ahead_is_small():
    files = list((ROOT / "game" / "bots").glob("*.bin"))
    assert files
    assert sum(len(gzip.compress(file.read_bytes())) for file in files) < 600_000


def test_one_refutation_counts_for_more_than_its_visits():
    def node(value, *children):
        made = mcts.Node(ChainGraph(b"", 9), Solver().search.loose(()), 0)
        made.estimate = made.mean = made.minimax = made.value = value
        for child, visits in children:
            made.edges.append(edge := mcts.Edge(1 / len(children), 0, child))
            edge.visits = visits
        return made

    parent = node(0.3, (node(0.7), 50), (node(0.1), 1))
    TreeSearch._back_up(None, parent)
    assert parent.mean < 0.32 and parent.minimax == 0.9 and parent.value > 0.45


@pytest.mark.parametrize(("boxes", "settled"), [(9, (0, 1)), (16, (0, 0.5, 1))])
def test_a_chance_is_a_value_drawn_toward_the_nearest_result(boxes, settled):
    chance_of = mcts.Node(ChainGraph(b"", boxes), Solver().search.loose(()), 0).chance_of
    assert [*map(chance_of, settled)] == [*settled]
    for value in (0.1, 0.4, 0.6, 0.9):
        nearest = min(settled, key=lambda result: abs(result - value))
        assert min(value, nearest) < chance_of(value) < max(value, nearest)


def test_in_the_opening_a_chance_claims_no_more_than_the_network_does():
    solver, game = Solver(), position("5x5", 54, 0, care=1)
    reduced = solver.reduced(game.board, game.free)
    node = mcts.Node(reduced.graph, reduced.loose, 0)
    assert node.chance_of(mcts._with_odds_to(mcts.DOUBT, 0.6)) == pytest.approx(0.6)


def test_two_numberings_of_one_position_each_get_their_own_evaluation():
    solver, game = Solver(), Game("3x3")
    solver.search.begin(Budget(600))
    tree = TreeSearch([Option(solver, game.board, game.free, 0)], game.free, 0)
    strings = [(0, 0, 1), (1, 0, GROUND), (2, 0, GROUND), (0, 1, GROUND), (3, 1, GROUND)]
    shapes = [
        b"".join(bytes((a, b, length, 0)) for length, a, b in each) for each in (strings, strings[::-1])
    ]
    graphs, loose = [ChainGraph(shape, 8) for shape in shapes], solver.search.loose(())
    assert len({solver.search.key_of(graph, loose) for graph in graphs}) == 1
    forwards, backwards = (tree.evaluation(graph.shape, ()).scores() for graph in graphs)
    assert forwards == backwards[::-1] != backwards


def test_a_tree_that_outgrows_its_cap_is_pruned_and_its_proofs_stay_true(monkeypatch):
    monkeypatch.setattr(mcts, "MOST_NODES", 300)
    game, sizes, visit = position("4x4", 25, 1, care=1), [], TreeSearch.visit
    monkeypatch.setattr(TreeSearch, "visit", lambda *each: sizes.append(len(each[0].nodes)) or visit(*each))
    solver = solver_for(Budget(600, 10**8))
    options = [Option(solver, game.board, game.free, line) for line in sensible_lines(game.board, game.free)]
    tree = TreeSearch(options, game.free, 0)
    tree.weigh_every_move(3_000)
    assert max(sizes) <= 300 and any(later < earlier for earlier, later in pairwise(sizes))
    proven = [edge for edge in tree.root.edges if edge.node.is_proven]
    assert len(proven) > 3
    assert all(2 * edge.value - 1 == sign(options[edge.at].value()) for edge in proven)


@pytest.mark.parametrize("seed", [1, 2])
def test_every_line_has_a_chance_and_only_a_true_one_is_certain(seed):
    game = position("4x4", 25, seed, care=1)
    *hasty, truth = (analyse(game, nodes=nodes) for nodes in (1, 6_000, 10**8))
    for found in (*hasty, truth):
        assert found.chances.keys() == truth.margins.keys() == set(game.legal_moves)
        for line, chance in found.chances.items():
            is_certain = chance in (0, 1) or line in found.margins
            assert 2 * chance - 1 == sign(truth.margins[line]) if is_certain else 0 < chance < 1
