"""Each shortcut of Hard's, held against plain minimax."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game import Game
from game.bots import options, search, topology
from game.bots.book import book_value
from game.bots.budget import Budget
from game.bots.options import SHARED_SOLVER, sensible_lines, solver_for
from game.bots.search import ReducedPosition, Search
from game.bots.strings import shape_of, strings_of
from game.rules.chains import captures, find_chains, gives_away, safe_lines
from tests import support
from tests.bots.retrograde import minimax
from tests.support import ask, position

SIZES = ["3x3", "4x3", "2x5", "4x4", "5x3"]
positions = st.builds(
    position,
    st.sampled_from(SIZES),
    st.integers(4, 15),
    st.integers(0, 10**6),
    care=st.sampled_from([0.6, 1]),
)


def test_the_table_of_minimax_is_plain_minimax():
    for seed, size in enumerate(SIZES * 4):
        assert minimax(game := position(size, 9, seed)) == support.minimax(game)


@settings(max_examples=250)
@given(positions)
def test_every_margin_matches_minimax_and_a_best_line_is_sensible(game):
    truth = minimax(game)
    reply = ask(game, analyse=True, nodes=10**7)
    assert (reply["margins"], reply["estimates"]) == (truth, {})
    assert reply["chances"] == {line: ((lead > 0) + (lead >= 0)) / 2 for line, lead in truth.items()}
    assert max(truth[game.board.line_names[n]] for n in sensible_lines(game.board, game.free)) == max(
        truth.values()
    )


def test_those_positions_hold_loops_joints_and_loops_on_joints():
    chains = [
        c
        for seed in range(300)
        for g in [position("4x3", 14, seed, care=1)]
        for c in find_chains(g.board, g.free)
    ]
    assert any(chain.is_loop for chain in chains)
    assert any(chain.ends and min(chain.ends) >= 0 and len(set(chain.ends)) == 2 for chain in chains)
    assert any(chain.ends and min(chain.ends) >= 0 and len(set(chain.ends)) == 1 for chain in chains)


def test_a_search_that_is_cut_short_reports_only_what_it_proved():
    proven = guessed = 0
    for seed in range(30):
        game = position("3x3", 15, 2 * seed, care=1)
        reply, truth = ask(game, analyse=True, nodes=100), minimax(game)
        assert reply["margins"].items() <= truth.items()
        assert sorted([*reply["margins"], *reply["estimates"]]) == sorted(truth)
        proven, guessed = proven + len(reply["margins"]), guessed + len(reply["estimates"])
    assert proven and guessed


def test_estimates_are_nearer_the_truth_than_the_score_is():
    estimated = unchanged = 0
    for seed in range(0, 12, 2):
        game = position("4x4", 26, seed, care=1)
        truth, estimates = (ask(game, analyse=True, nodes=nodes) for nodes in (10**7, 2_500))
        for line, estimate in estimates["estimates"].items():
            estimated += abs(truth["margins"][line] - estimate)
            unchanged += abs(
                truth["margins"][line] + gives_away(game.board, game.free, game.board.line(line))
            )
    assert estimated < 0.8 * unchanged


def test_asked_again_about_a_position_the_solver_forgets_nothing(monkeypatch):
    monkeypatch.setattr(search, "KEPT_REGIONS", 10)
    game = position("4x4", 22, 0, care=1)
    ask(game, analyse=True, seconds=60)
    learnt = SHARED_SOLVER.search.size
    assert solver_for(Budget(60), (game.size, game.free)).search.size == learnt > 10
    assert not solver_for(Budget(60), "another position").search.size


def test_what_is_remembered_holds_on_other_boards_and_the_memory_is_capped(monkeypatch):
    monkeypatch.setattr(search, "KEPT_REGIONS", 40)
    lasting, most = Search(), 0
    for seed in range(120):
        game = position(SIZES[seed % 5], 12, seed, care=1)
        lasting.begin(Budget(600))
        most = max(most, lasting.size)
        lead = game.scores[game.turn] - game.scores[1 - game.turn]
        assert lead + ReducedPosition(lasting, game.board, game.free).value() == max(minimax(game).values())
    assert 30 < most <= 40


def test_a_game_keeps_its_table_and_the_next_game_starts_afresh(monkeypatch):
    monkeypatch.setattr(options, "TOPOLOGIES_BETWEEN_GAMES", 2)
    solver, game = options.Solver(), position("4x4", 24, 0, care=1)
    solver.search.budget = Budget(600)
    solver.begin_move(game.free)
    solver.reduced(game.board, game.free).value()
    solver.begin_move(game.play(game.legal_moves[0]).free)
    solver.begin_move(game.free)  # a review goes backward
    assert solver.search.bounds and len(topology.TOPOLOGIES) > 2
    solver.begin_move(game.board.all_lines)
    assert (solver.search.size, solver.search.bounds, len(topology.TOPOLOGIES)) == (0, {}, 2)


def test_positions_of_one_shape_have_one_value():
    values, shared = {}, 0
    for seed in range(200):
        game = position("3x2", 9 + seed % 3, seed, care=1)
        if not captures(game.board, game.free):
            strings, loose = strings_of(game.board, game.free)
            value = max(minimax(game).values()) - game.scores[game.turn] + game.scores[1 - game.turn]
            shared += bool(strings) and (shape_of(strings), loose) in values
            assert values.setdefault((shape_of(strings), loose), value) == value
    assert shared > 5


def test_the_book_matches_the_search_and_the_known_value():
    board, fresh = Game("3x3").board, Search()
    fresh.is_capped = False
    assert book_value(board, board.all_lines) == -3  # David Wilson's analysis
    for seed in range(40):
        game = position("3x3", 19 + seed % 4, seed)
        fresh.budget = Budget(600)
        if not captures(board, game.free):
            assert book_value(board, game.free) == ReducedPosition(fresh, board, game.free).value()


@pytest.mark.parametrize("seed", range(6))
def test_hard_keeps_the_value_of_3x3_against_any_play(seed):
    game, rng = Game("3x3"), Random(seed)
    while not game.is_over:
        move = rng.choice(game.legal_moves)
        if game.turn == seed % 2:
            margins = ask(game, analyse=True, seconds=60)["margins"]
            move = ask(game, seed=seed, nodes=50_000)["move"]
            assert margins[move] == max(margins.values())
        game = game.play(move)


def test_when_lost_hard_leaves_more_ways_to_go_wrong_than_a_plain_best_move():
    def margins(game):
        return ask(game, analyse=True, nodes=10**7)["margins"]

    def risk(game, move):
        replies = margins(game.play(move))
        safe = [game.board.line_names[n] for n in safe_lines(game.board, game.play(move).free)]
        return sum(replies[reply] <= 0 for reply in safe) / len(safe) if safe else 0

    lost = [
        g
        for seed in range(0, 120, 2)
        for g in [position("3x4", 17, seed, care=1)]
        if max(margins(g).values()) < 0
    ]
    trapping = sum(risk(game, ask(game, seed=1, nodes=10**6)["move"]) for game in lost)
    plain = sum(risk(game, ask(game, seed=1, nodes=10**6, coach="advice")["move"]) for game in lost)
    assert trapping > plain


def test_at_a_table_of_three_hard_takes_all_or_declines_by_who_follows_whom():
    def choice(rows):
        walls = [name for name in Game(f"5x{rows}").legal_moves if name[0] != name[3]]
        return ask(Game(f"5x{rows}", 3, [*walls, "a1-a2", "b1-b2", "c1-c2", "d1-d2"]), seed=1, nodes=999)[
            "move"
        ]

    assert [choice(3), choice(4)] == ["f1-f2", "e1-e2"]


def test_work_repeats_whichever_topologies_are_already_known(monkeypatch):
    def spent():
        budget = Budget(600, 10**8)
        ReducedPosition(solver_for(budget).search, game.board, game.free).value()
        return budget.spent, len(topology.TOPOLOGIES)

    game = position("4x4", 24, 0, care=1)
    monkeypatch.setattr(topology, "TOPOLOGIES", {})
    work, count = spent()
    assert spent() == (work, count)
    monkeypatch.setattr(topology, "MOST_TOPOLOGIES", count - 1)
    assert topology.forget_large_topologies()
    assert len(topology.TOPOLOGIES) < count / 2
    assert spent() == (work, count)


def test_at_a_table_of_four_hard_wins_far_more_than_its_share_of_endgames_against_strength_1():
    points = 0
    for seed in range(72):
        game = position("6x6", 46, seed // 4 * 2, players=4, care=1)
        while not game.is_over:
            strength = 4 if game.turn == seed % 4 else 1
            game = game.play(ask(game, strength=strength, nodes=1_500, seed=seed)["move"])
        points += (seed % 4 in game.winners) / len(game.winners)
    assert points > 24  # par is 18
