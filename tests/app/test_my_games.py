"""Importing a whole file, searching by player, and a player's most common mistakes."""

import json
from base64 import b64encode

import pytest

from game import Game, Record, write_record
from game.app.games.fault_finder import KEY
from game.app.games.habits import KINDS
from game.app.games.players import fold
from game.coach.titles import TITLES
from game.rules.record import Seat
from game.storage.saves import Saves
from game.storage.shelving import KEPT_FREE
from tests.app.fakes import Tab
from tests.app.test_backup import backup, games, holding, restore
from tests.app.test_home import against, lose, rows
from tests.support import SAMPLES, FakeClock, FakeEngine, SmallStore, minimax, position


def played(seed, *seats, size="3x2"):
    seats = [Seat(each) if isinstance(each, str) else each for each in seats or ("Zoë", "Łukasz")]
    return Record(position(size, 0, seed, care=0.6), tuple(seats))


def opened(records, store=None, **options):
    text = "\n".join(each if isinstance(each, str) else write_record(each) for each in records)
    return Tab("?view=import", store, **options).act("file", b64encode(text.encode()).decode())


def imported(records, store=None, **options):
    return opened(records, store, **options).press("Import all")


def has(tab, tag):
    return any(each.tag == tag and not each.attributes.get("hidden") for each in tab.elements)


# Importing


def test_every_game_of_a_file_is_accounted_for_and_none_is_added_twice():
    own = Tab("?mode=local&size=2x2").draw("a1-b1")
    file = [played(1), played(2), '[Size "2x2"]\n1. z9-z8\n', played(1), own.record, played(1, "Ann", "Bo")]
    own.clock.time = 60
    tab = imported(file, own.store, clock=own.clock)
    assert (
        "3 games were added. 1 game was here already. 1 game repeats an earlier one, and was skipped. "
        "1 game cannot be read." in tab.text("#sheet")
    )
    assert "Game 3 cannot be read" in tab.text("#sheet") and "Game 2" not in tab.text("#sheet")
    assert [row[:7] for row in rows(tab.press("My games"))[:3]] == ["Ann and", "Zoë and", "Zoë and"]
    before = dict(own.store.items)
    assert "4 games were here already" in imported(file, own.store).text("#sheet")
    assert opened(file, own.store).press("Game 2").record == played(2)
    assert own.store.items == before
    assert len(games(restore(backup(imported(file[:2]).store), own.store).store)) == 4


def test_imported_games_are_never_rated_or_offered_on_home_and_no_bot_moves():
    own = Tab().start(mode="local").draw("a1-b1")
    versus = played(1, Seat(), Seat("", 9))
    tab = imported([versus, versus.rewound(1), versus.rewound(2), played(2).rewound(0)], own.store)
    saves = Saves(tab.store, pytest.fail)
    assert saves.unfinished() == [own.address["game"]] == [Tab("", tab.store).address["game"]]
    for entry in saves.entries():
        Tab("?view=games", tab.store).act("open", entry.id).wait(0.5)
    assert sorted(len(each.split()) for each in games(tab.store)) == [0, 1, 1, 2, 17]
    assert tab.store.get("results") is None and "counts_for" not in str(tab.store.items)


def test_comments_are_not_lost_to_a_plain_copy_nor_a_game_to_one_that_was_changed():
    plain = played(1)
    noted = plain.with_tree(plain.tree.with_comment((), "A classic"))
    tab = imported([plain, noted, plain, noted])
    assert "2 games were added. 2 games repeat" in tab.text("#sheet")
    assert "Zoë and Łukasz Analysis ·" in rows(tab.press("My games"))[0]
    tab.act("open", Saves(tab.store, pytest.fail).entries()[1].id)
    for _ in range(4):
        tab.act("undo")
    tab.draw(next(line for line in tab.record.game.legal_moves if line != plain.game.moves[13]))
    Tab("?view=games", tab.store).act("delete", tab.address["game"] + "-copy")
    assert "1 game was added" in imported([plain, plain], tab.store).text("#sheet")
    assert len(games(tab.store)) == 2


def test_what_does_not_fit_is_named_and_room_is_left_to_play():
    file, store = [played(seed) for seed in range(10)], SmallStore(KEPT_FREE + 1_200)
    tab = imported(file, store).settle()
    assert "3 games were added. 7 games did not fit" in tab.text("#sheet") and "Game 4" in tab.text("#sheet")
    store.room = 10**7
    assert len(games(tab.follow("?view=games").settle().store)) == 3
    assert "7 games were added. 3 games were here" in imported(file, store).text("#sheet")
    assert "10 games did not fit" in imported(file, SmallStore(0)).text("#sheet")


def test_an_import_can_be_undone_and_takes_nothing_else_with_it():
    store = imported([played(1), played(2)]).store
    before = games(store)
    tab = imported([played(2), played(3), played(4)], store).press("Undo")
    assert games(store) == before and "It holds 3 games" in tab.text("#sheet")


class SlowClock(FakeClock):
    """Each step of work takes a hundredth of a second, and each slice waits for a frame."""

    looks = 0

    def monotonic(self):
        self.looks += 1
        return self.looks / 100

    def after(self, seconds, action):
        return super().after(seconds or 1, action)


def test_a_long_import_shows_progress_and_one_that_was_left_can_be_finished():
    file, tab = [played(seed) for seed in range(60)], Tab("?view=import", clock=SlowClock()).settle()
    tab.page.forms["import"] = {"text": "\n".join(map(write_record, file))}
    tab.act("read").settle()
    assert "Game 51" not in tab.text("#sheet") and "Game 60" in tab.act("page", "50").text("#sheet")
    tab.press("Import all").wait(2)
    [progress] = [each.attributes for each in tab.elements if each.tag == "progress"]
    assert 0 < progress["value"] == len(games(tab.store)) < progress["max"] == 60
    assert "import was stopped" in tab.follow("?view=games").settle().page.alert
    assert len(games(tab.store)) == progress["value"] and tab.store.get("probe") is None
    assert len(games(imported(file, tab.store).store)) == 60


# Searching


@pytest.mark.parametrize(
    ("name", "typed"),
    [("Zoë", "ZOE"), ("Łukasz", "lukasz"), ("İpek Işık", " ipek  isik"), ("Strauß", "strauss"), ("Ёж", "еж")],
)
def test_search_ignores_case_and_accents(name, typed):
    assert fold(name) == fold(typed)
    assert fold("राम") != fold("रम")


def test_search_comes_with_enough_games_and_survives_back_filters_and_pages():
    store = imported([played(seed) for seed in range(9)]).store
    assert not has(Tab("?view=games", store), "input")
    imported([played(seed, "A&B=é #1", "Bo") for seed in range(21)], store)
    tab = Tab("?view=games", store).act("search", "a&b=E #")
    assert "21 games" in tab.text("#sheet") and len(tab.history.entries) == 1
    assert len(rows(tab.press("Finished").press("Older"))) == 1
    assert len(rows(tab.press("Review").go(-1))) == 1
    assert [each.attributes["value"] for each in tab.elements if each.tag == "input"] == ["a&b=E #"]
    assert len(rows(tab.act("search", "zoe").reload())) == 9
    assert "No player here" in tab.act("search", "nobody").text("#sheet") and not rows(tab)


def test_search_finds_bots_and_the_games_of_earlier_releases():
    store = lose(against(2, holding({"game:g": (SAMPLES / "saved-game-1.json").read_text()}))).store
    name = json.loads(store.get("game:g"))["record"]["seats"][0]["name"]
    assert [len(rows(Tab(f"?view=games&player={each}", store))) for each in ("mouse", name)] == [1, 1]


# Mistakes


class CountingEngine(FakeEngine):
    nodes, asked, is_broken = 100_000, 0, False

    def reply_to(self, request):
        self.asked += 1
        return {"error": "No worker."} if self.is_broken else super().reply_to(request | {"seconds": 60})


def habits(tab):
    return [row for row in rows(tab) if "Lesson:" in row]


def test_each_kind_of_mistake_has_a_lesson():
    assert {lesson for _name, lesson in KINDS.values()} <= TITLES.keys()


def test_mistakes_are_true_are_that_players_and_are_worked_out_once():
    file = [played(seed, *["Zoë", "Zoey"][:: (-1) ** seed]) for seed in range(4)]
    tab = Tab("?view=games&player=zo", imported(file).store, engine=CountingEngine).settle()
    assert "mistakes" not in tab.text("#sheet")  # it could be either
    assert tab.act("search", "zoe").settle().engine.asked == 0
    assert "Studying game 1 of 4" in tab.press("Zoë: most common").text("#sheet") and has(tab, "progress")
    found = habits(tab.settle())
    counts = [int(row.split(" time")[0].split()[-1]) for row in found]
    assert counts == sorted(counts, reverse=True) != [] and not has(tab, "progress")
    saves = Saves(tab.store, pytest.fail)
    for key, faults in json.loads(tab.store.get(KEY))["games"].items():
        record = saves.load(key.split("-")[0]).table.record
        for at in map(int, faults):
            values = minimax(before := record.game.rewound(at))
            assert record.name(before.turn) == "Zoë" and values[record.game.moves[at]] < max(values.values())
    assert habits(tab.reload()) == found and tab.settle().engine.asked == 0
    assert "lesson" in tab.press("Lesson:").address and habits(tab.go(-1)) == found
    assert tab.press("Example").address["view"] == "review"
    values, whole = minimax(tab.record.game), saves.load(tab.address["game"]).table.record
    assert values[whole.game.moves[len(tab.record.game.moves)]] < max(values.values())
    assert KEY not in backup(tab.store).decode()


def test_with_no_search_they_are_the_own_players_and_nothing_is_shown_empty():
    lines = ["a1-b1", "b1-c1"]
    quiet = [Record(Game("2x2", 2, [line]), (Seat(), Seat("", 2))).forfeit(1) for line in lines]
    tab = imported([*quiet, played(1)]).press("My games")
    assert "mistakes" not in tab.text("#sheet")
    tab.page.forms["form"]["name"] = "Ann"
    imported([Record(Game("2x2", 2, lines[:1]), (Seat("Bo"), Seat("ann"))).forfeit(0), played(1)], tab.store)
    tab.router.storage_changed()
    assert "found no mistake" in tab.press("Your most common").settle().text("#sheet")
    assert "latest 3 finished games" in tab.text("#sheet") and not has(tab, "ol")


def test_older_games_wait_to_be_asked_for_and_a_failure_or_a_damaged_cache_loses_nothing():
    store = imported([played(seed, size="2x2") for seed in range(23)]).store
    store.set(KEY, '{"version":1,"games":{"a":{"x":1}}}')
    tab = Tab("?view=games&player=zoe", store, engine=CountingEngine)
    tab.engine.is_broken = True
    assert tab.press("Zoë: most").settle().page.alert == "No worker."
    tab.engine.is_broken = False
    assert "latest 20 " in tab.act("retry").settle().text("#sheet") and tab.page.alert is None
    asked = tab.engine.asked
    assert "latest 23 " in tab.press("Study older").settle().text("#sheet")
    assert tab.engine.asked < 1.3 * asked and "Study older" not in tab.text("#sheet")
