"""Home, the ladder and My games."""

import re

import pytest

from game.app.games.screen import GAMES_A_PAGE
from game.coach.course import LESSONS
from game.coach.titles import TITLES
from game.play.rating import FIRST_RATING, GAMES_TO_A_RATING, WIN, Result, Standing
from game.rules.ladder import rating
from game.storage.documents import Documents
from game.storage.results import Results
from game.storage.saves import Saves
from game.storage.store import MemoryStore
from game.storage.streak import SECONDS_A_DAY, Streak
from game.view.elements import SVG
from game.view.names import animals
from tests.app.fakes import Tab, text_of
from tests.support import SAMPLES, FakeClock, SmallStore, minimax


class ObligingEngine:
    """Loses, or plays its best, as a test needs."""

    choose = min

    def __init__(self, clock):
        self.clock = clock

    def warm_up(self, request):
        pass

    def ask(self, request, on_reply, on_error):
        def reply():
            values = minimax(self.tab.record.game)
            on_reply({"move": type(self).choose(values, key=values.get)})

        return self.clock.after(0.01, reply) if "coach" not in request else lambda: None


def against(step, store=None):
    tab = Tab(f"?mode=single&size=2x2&bot={step}", store, engine=ObligingEngine)
    tab.engine.tab = tab
    return tab


def win(tab):
    while not tab.settle().record.is_over:
        values = minimax(tab.record.game)
        tab.draw(max(values, key=values.get))
    return tab


def lose(tab):
    return tab.draw("a1-b1").act("resign").press("Resign")


def standing(tab):
    return Results(Documents(tab.store, pytest.fail)).standing()


def rows(tab):
    return [" ".join(text_of(each).split()) for each in tab.elements if each.tag == "li"]


def stored(store, **texts):
    for key, name in texts.items():
        store.set(key.replace("_", ":"), (SAMPLES / name).read_text(encoding="utf-8"))
    return store


def test_beating_a_bot_marks_it_and_suggests_the_next():
    tab = win(against(3))
    assert "You beat Frog, and climb to step 4." in tab.text("#outcome")
    assert (standing(tab).ratings[-1] > FIRST_RATING, tab.page.is_storage_kept) == (True, True)
    assert tab.press("Next opponent: Rabbit").record.seats[1].bot == 4
    assert tab.reload().act("new").page.suggested == 4
    ladder = rows(tab.follow("?view=ladder"))
    assert [("Beaten" in row, "Up next" in row) for row in ladder[1:5]] == [(0, 0), (1, 0), (0, 1), (0, 0)]
    assert tab.press("Lion").record.seats[1].bot == 10


def test_no_rating_is_shown_before_five_rated_games_and_a_win():
    store = MemoryStore()
    outcomes = [lose(against(5, store)).text("#outcome") for _ in range(GAMES_TO_A_RATING + 1)]
    assert "Your rating" not in "".join([*outcomes, Tab("?view=ladder", store).text("#sheet")])
    assert "Your rating" not in win(against(5)).text("#outcome")
    tab = win(against(5, store))
    assert re.match(r"Your rating: \d+ \(.\+\d+.\)", tab.text("#outcome"))
    assert tab.act("review").go(-1).reload().text("#outcome") == tab.text("#outcome")
    assert "over 7 games." in str(tab.follow("?view=ladder").elements)


def test_three_losses_suggest_the_lesson_and_a_win_ends_that():
    store = MemoryStore()
    outcomes = [lose(against(5, store)).text("#outcome") for _ in range(3)]
    assert ["To beat it" in each for each in outcomes] == [False, False, True]
    assert "To beat it" in rows(Tab("?view=ladder", store))[4]
    assert "To beat it" not in rows(win(against(5, store)).follow("?view=ladder"))[4]


@pytest.mark.parametrize("action", ["undo", "hint", "chains"])
def test_help_leaves_the_mark_but_not_the_rating_even_after_a_reload(action):
    store = MemoryStore()
    for _ in range(GAMES_TO_A_RATING):
        ratings = standing(lose(against(1, store))).ratings
    against(2, store).draw("a1-b1").settle().act(action, "unrated")
    tab = win(against(2, store))
    assert (standing(tab).ratings, standing(tab).next_step) == (ratings, 3)
    assert "Not rated" in tab.text("#outcome")
    assert standing(win(tab.act("rematch"))).rating > ratings[-1]


def test_a_game_is_rated_once_and_only_from_an_empty_board_between_two():
    tab = win(against(2))
    ratings = standing(tab).ratings
    assert standing(win(tab.act("undo"))).ratings == ratings
    for url in ("?mode=single&moves=a1-b1,b1-c1", "?mode=single&setup=a1-b1", "?mode=local"):
        Tab(url, tab.store).act("concede", "0")
    Tab("?mode=single&players=3&size=2x2", tab.store).finish()
    saves = Saves(tab.store, pytest.fail)
    Tab(f"?game={saves.start('single', tab.record.rewound(0), 0).id}", tab.store).act("concede", "0")
    assert (standing(tab).ratings, sum(standing(tab).losses)) == (ratings, 0)


def test_the_rating_settles_at_the_bot_that_the_player_matches():
    even = Standing([Result(game, 6, game % 2 * WIN, True, rating(6)) for game in range(120)])
    assert abs(even.rating - rating(6)) < 60


def test_rematches_push_no_game_out_and_each_stays_within_reach():
    tab = Tab().start(mode="local", size="5x5").draw("a1-b1").act("new").start(mode="local", size="2x2")
    for _ in range(7):
        tab.finish().act("rematch")
    assert "Games won" in tab.reload().text("#footnote")
    assert tab.finish().follow("").page.section == "setup"
    assert [row[:14] for row in rows(tab)] == ["Continue: 5×5 "]
    assert len(rows(tab.follow("?view=games"))) == 9
    assert len(rows(tab.press("Finished"))) == 8


def test_home_offers_only_what_was_begun_and_is_still_to_do():
    clock, store = FakeClock(), stored(MemoryStore(), progress="progress-1.json", streak="streak-1.json")
    clock.time = 20_002.9 * SECONDS_A_DAY
    tab = Tab("", store, clock=clock)
    assert rows(tab) == ["Puzzle of the day Streak: 2 days", "Next lesson The shortest chain"]
    assert rows(Tab("?mode=local&size=2x2").finish().act("new")) == []
    tab.follow("?puzzle=daily").settle().router.screen.on_solved()
    assert rows(tab.act("new")) == ["Next lesson The shortest chain"]
    assert [Streak(Documents(store, pytest.fail)).length(day) for day in (20_002, 20_003, 20_004)] == [
        3,
        3,
        0,
    ]


def test_the_titles_are_of_the_lessons_in_their_order():
    assert list(TITLES) == list(LESSONS)


def test_the_sample_of_results_opens():
    found = Results(Documents(stored(MemoryStore(), results="results-1.json"), pytest.fail)).standing()
    assert (len(found.ratings), found.next_step, found.losses[4]) == (3, 4, 1)


def test_a_saved_game_of_version_1_can_be_exported_deleted_brought_back_and_opened():
    tab = Tab("?view=games", stored(MemoryStore(), game_g="saved-game-1.json"))
    before = Saves(tab.store, pytest.fail).load("g")
    assert rows(tab)[0].startswith("Zoë 🦊, Orange and Green 3×3 board")
    assert "a2-b2" in str(tab.press("Export").page.dialog)
    assert tab.act("close").press("Delete").store.get("game:g") is None
    assert Saves(tab.press("Deleted. Undo").store, pytest.fail).load("g") == before
    assert tab.press("Review").address == {"view": "review", "game": "g"}
    assert len(tab.go(-1).press("Zoë").drawn) == 4


def test_of_two_thousand_games_only_those_on_show_are_replayed(monkeypatch):
    store, loaded, load = MemoryStore(), [], Saves.load
    for number in range(2000):
        stored(store, **{f"game_{number}": "saved-game-1.json"})
    monkeypatch.setattr(Saves, "load", lambda saves, id: loaded.append(id) or load(saves, id))
    tab = Tab("?new=1", store)
    assert "1999 more unfinished games" in rows(tab)
    assert "Page 2 of 100" in tab.follow("?view=games").press("Older").text("#sheet")
    assert len(loaded) <= 2 * GAMES_A_PAGE + 10


def test_storage_that_is_nearly_full_says_so_while_games_are_still_saved():
    for room, is_warned in ((5_000_000, False), (400_000, True)):
        tab = Tab("?mode=local&size=2x2", SmallStore(room)).finish()
        assert tab.text("#warning").startswith("Storage is nearly full") == is_warned
        assert ("nearly full" in tab.follow("?view=games").text("#sheet"), len(rows(tab))) == (is_warned, 1)


def test_a_newer_save_is_named_and_left_as_it_is():
    store = MemoryStore()
    store.items = {"game:g": '{"version":9}', "home": "g"}
    assert "newer version" in Tab("", store).page.alert
    assert "newer version" in Tab("?mode=local&game=g", store).page.alert
    assert "1 game was saved by a newer version" in Tab("?view=games", store).text("#sheet")
    assert store.get("game:g") == '{"version":9}'


def test_players_with_one_name_are_told_apart():
    tab = Tab().start(mode="local", players="4", name1="Ann", name2="ANN", name3="Purple").draw("a1-b1")
    names = [tab.text(f"#seats > .seat{seat} > .name") for seat in (1, 2, 3, 4)]
    assert names == ["Ann (1)", "ANN (2)", "Purple (3)", "Purple (4)"]
    assert (tab.text("#status"), tab.page.said) == ("ANN (2)’s turn", ["Ann (1) drew a1 to b1."])


def test_resigning_asks_first_and_at_a_larger_table_seats_a_bot():
    tab = Tab("?mode=local").draw("a1-b1")
    assert not tab.act("resign").act("close").record.is_over
    assert tab.act("resign").press("Resign").reload().text("#status") == "Blue wins: Orange resigned"
    tab = Tab("?mode=local&players=3").act("resign").press("Resign").settle()
    assert (list(tab.drawn.values()), tab.text("#status")) == ([1], "Orange’s turn")


def test_progress_that_cannot_be_saved_says_so():
    tab = Tab("?puzzle=daily", SmallStore(0)).settle()
    tab.router.screen.on_solved()
    assert tab.page.alert.startswith("Not saved")


def test_the_coachs_marks_do_not_follow_the_player_to_another_board():
    tab = Tab("?mode=local&size=2x2&moves=a1-b1,a1-a2").act("chains").settle()
    assert tab.page.values["#board", "data-noted"]
    assert ("#board", "data-noted") not in tab.follow("?mode=local&size=3x3").page.values


def test_your_animal_goes_up_the_ladder_with_you_and_keeps_your_boxes_against_its_twin():
    tab = Tab()
    tab.page.forms["form"] |= {"animal": "2", "colour": "4"}
    record = tab.follow("?mode=single&bot=2").record
    assert (record.seats[0].colour, animals(record)) == (4, [2, 0])
    assert all("#face-2" in tab.page.values[f"#seats > .seat{seat} > .face", SVG] for seat in (1, 2))
