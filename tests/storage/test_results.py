"""Rating the ladder again leaves every rating that a player has earned as it is."""

import json

import pytest

from game.play.rating import LOSS, WIN, Result
from game.rules import ladder
from game.storage.documents import Documents
from game.storage.results import RESULTS
from tests.app.test_backup import backup, holding, restore
from tests.app.test_home import against, lose, standing
from tests.storage.test_samples import sample

EARNED = [
    500,
    522,
    568,
    628,
    711,
    801,
    896,
    940,
    1026,
    1026,
    1063,
]  # as the release that stored the sample showed them


def raise_ratings(monkeypatch):
    monkeypatch.setattr(ladder, "RATINGS", tuple(each + 150 for each in ladder.RATINGS))


def stored_results(store):
    return Documents(store, pytest.fail).get(RESULTS)


def test_earned_ratings_stay_and_only_later_games_meet_the_new_ladder(monkeypatch):
    store = holding({"results": sample("results-1-every-step")})
    tab = lose(against(6, store))
    before = standing(tab).ratings
    assert before[:-1] == EARNED
    raise_ratings(monkeypatch)
    assert standing(tab).ratings == before
    assert standing(lose(tab.act("rematch").settle())).ratings[:-1] == before
    *_, earlier, later = sorted(stored_results(store).values())
    assert (earlier.bot_rating + 150, later.bot_rating) == (ladder.rating(6),) * 2


def test_they_stay_when_an_old_backup_and_a_new_one_are_merged(monkeypatch):
    old = backup(holding({"results": sample("results-1-every-step")}))
    tab = lose(against(6, restore(old).store))
    before, new = standing(tab).ratings, backup(tab.store)
    raise_ratings(monkeypatch)
    assert standing(restore(old)).ratings == EARNED
    for first, second in (old, new), (new, old):
        assert standing(restore(second, restore(first).store)).ratings == before


def test_version_2_keeps_a_later_win_and_an_abandoned_game(monkeypatch):
    raise_ratings(monkeypatch)
    assert sorted(stored_results(holding({"results": sample("results-2")})).values()) == [
        Result(1798189200, 2, LOSS, 1, 320),
        Result(1798189300, 2, WIN, 0, 320),
        Result(1798189500, 4, LOSS, 1, 700, is_abandoned=1),
    ]


@pytest.mark.parametrize(
    ("version", "text"),
    [(2, "7 11 2 1"), (2, "7"), (2, "7 2 2"), (2, 7), (3, "7 2 2 1"), (3, "7 2 2 1 999999")],
)
def test_a_damaged_result_is_set_aside(version, text):
    store, warnings = holding({"results": json.dumps({"version": version, "games": {"g": text}})}), []
    assert Documents(store, warnings.append).get(RESULTS) is None
    assert "set aside" in warnings[0] and list(store.items) == ["set-aside:1:results"]
