"""The 4x4 book, held against the search, which shares no code with the solver that made it."""

from random import Random

import pytest

from game import Game
from game.bots import book_4x4
from game.bots.book_4x4 import BOARD, book_lines, canonical, keys
from game.bots.budget import Budget
from game.bots.levels import step_move
from game.bots.options import solver_for
from game.build.bundling import bundle_contents
from game.engine.client import bundles_for
from game.rules.chains import safe_lines
from tests.support import ask
from tools.make_book_4x4 import packed


def book_games(count):
    """Each position in which the book has an answer to random safe lines."""
    for seed in range(count):
        game, rng = Game("4x4"), Random(seed)
        while lines := book_lines(game) if game.turn == seed % 2 else safe_lines(BOARD, game.free):
            if game.turn == seed % 2:
                yield game
            game = game.play(BOARD.line_names[rng.choice(lines)])


@pytest.mark.parametrize("wins", [0, 1])
def test_its_latest_positions_are_won_or_drawn_as_it_says(wins):
    claims = [(key & BOARD.all_lines, *divmod(key >> len(BOARD.dots), 2)) for key in keys()]
    claims = [(drawn, lead - len(BOARD.sides)) for drawn, lead, result in claims if result == wins]
    for drawn, lead in sorted(claims, key=lambda claim: -claim[0].bit_count())[:2]:
        reduced = solver_for(Budget(600)).reduced(BOARD, BOARD.all_lines ^ drawn)
        assert not reduced.reaches(lead + 1 - wins)
        assert wins or reduced.reaches(lead)


def test_it_answers_every_first_line_and_then_most_that_follow():
    assert all(len(book_lines(Game("4x4", 2, [line]))) > 1 for line in BOARD.line_names)
    assert len(list(book_games(20))) > 4 * 20


def test_hard_plays_from_it_at_once_and_varies():
    budget = Budget(60, 1_000)
    assert len({step_move(Game("4x4"), 10, Random(seed), budget) for seed in range(12)}) > 4
    assert not budget.spent


def test_it_is_silent_at_other_tables_and_when_a_box_is_on_offer():
    assert not book_lines(Game("4x4", 3))
    assert not book_lines(Game("4x5"))
    assert not book_lines(Game("4x4", 2, ["a1-b1", "a1-a2", "b1-b2"]))


def test_a_corners_outer_sides_are_one_move():
    assert (
        len({canonical(1 << BOARD.line(name) | 1 << BOARD.line("b2-c2")) for name in ("a1-b1", "a1-a2")}) == 1
    )


def test_the_tool_packs_what_the_book_reads(monkeypatch):
    game = Game("4x4", 2, ["b2-c2"])
    rows = [(BOARD.all_lines ^ game.play(name).free, wins) for name, wins in (("b3-c3", 1), ("b4-c4", 0))]
    monkeypatch.setattr(book_4x4, "keys", keys.__wrapped__)
    for count, best in ((1, "b4-c4"), (2, "b3-c3")):
        data = packed("".join(f"{drawn} 0 {wins}\n" for drawn, wins in rows[-count:]))
        monkeypatch.setattr(book_4x4, "read_data", lambda name, data=data: data)
        assert book_lines(game) == [BOARD.line(best)]


@pytest.mark.parametrize(
    "request_",
    [{"bot": step} for step in (8, 9, 10)]
    + [{"bot": 10, "players": 3}, {"bot": 10, "size": "5x5"}, {"analyse": True}, {"coach": "advice"}],
)
def test_the_page_fetches_it_exactly_when_it_is_read(request_):
    keys.cache_clear()
    request = {"size": "4x4", "players": 2, "nodes": 1} | request_
    assert "error" not in ask(**request)
    assert ("book" in bundles_for(request).split()) == bool(keys.cache_info().currsize)


def test_it_has_a_bundle_of_its_own():
    holders = {name: files for name, files in bundle_contents().items() if f"game/{book_4x4.FILE}" in files}
    assert holders == {"book.bin": [f"game/{book_4x4.FILE}"]}
