"""What the game and the docs say of the ladder is what its benchmark measured."""

import pytest

from benchmarks.strength import ladder_ratings, saved_results
from game.app.ladder.words import advice, knows, lesson_against
from game.coach.titles import TITLES
from game.rules.ladder import RATINGS, TOP_STEP, rating
from tests.support import ROOT


def test_three_wins_in_four_are_190_points():
    assert ladder_ratings({"4x4 2 2 1": (75, 100), "5x5 2 3 2": (50, 100), "5x5 3 2 1": (0, 9)}) == (
        100,
        290,
        290,
    )


def test_the_ratings_fit_the_games_and_rise():
    assert RATINGS == ladder_ratings(saved_results()) == tuple(sorted(set(RATINGS)))


@pytest.mark.parametrize("step", range(1, TOP_STEP + 1))
def test_each_step_has_its_words_its_lesson_and_its_row_in_the_docs(step):
    if lesson := lesson_against(step):
        assert f"“{TITLES[lesson]}”" in advice(step)
    results = [saved_results().get(f"{size} 2 {step} {step - 1}") for size in ("4x4", "5x5")]
    scores = " | ".join(f"{each[0] / each[1]:.0%}" if each else "" for each in results)
    row = f"| {step} | {knows(step)} | {rating(step)} | {scores} |"
    assert " ".join(row.split()) in (ROOT / "docs" / "bots.md").read_text(encoding="utf-8")
