"""The ways in which a player's work, or their record, could be lost or falsified."""

import json

import pytest

from game.online.log.code import code_of
from game.play.rating import GAMES_TO_A_RATING
from game.storage.documents import Documents
from game.storage.progress import Progress
from game.storage.results import Results
from game.storage.saves import Saves
from game.storage.store import MemoryStore
from game.storage.streak import SECONDS_A_DAY
from game.view.elements import VALUE
from tests.app.fakes import MemoryDisplay, Tab
from tests.app.test_backup import backup, games, holding, restore
from tests.app.test_coaching import attempts, solve, visit
from tests.app.test_home import against, lose, rows, standing, win
from tests.app.test_room import BY_POST, INVITATION, Friend, finish, table
from tests.online.world import World
from tests.support import SAMPLES, SmallStore

DAYS = "?mode=online&clock=days&size=2x2"


def comments(store):
    saves = Saves(store, pytest.fail)
    trees = [saves.load(each.id).table.record.tree for each in saves.entries()]
    return sorted([node.comment for _depth, _move, node in tree.walk() if node.comment] for tree in trees)


def private_link(friend):
    friend.act("options").press("Move my seat")
    [link] = [each.attributes[VALUE] for each in friend.elements if each.tag == "input"]
    return link


# Work is lost


def test_a_finished_online_game_never_changes():
    host, _ = friends = table(World())
    finish(friends)
    before = host.store.get(f"game:{code_of('key0')}-1")
    tab = Tab("?view=games", host.store).press("Ann").act("undo")
    assert (tab.address["view"], len(tab.drawn)) == ("review", 11)
    tab.act("previous").draw(tab.record.game.legal_moves[-1]).act("back").act("rematch").draw("a1-b1")
    assert (host.store.get(f"game:{code_of('key0')}-1"), len(games(host.store))) == (before, 3)


def test_long_comments_in_any_script_are_kept_whole():
    tab = Tab("?mode=analysis&size=4x4")
    for _ in range(22):
        tab.draw(tab.record.game.legal_moves[0]).act("comment", "ж" * 4_490)
    assert (tab.reload().page.alert, comments(tab.store)) == (None, [["ж" * 4_490] * 22])
    assert sum(map(len, tab.store.items.values())) < 110_000


@pytest.mark.parametrize("is_nearly_full", [False, True])
def test_what_was_set_aside_for_its_size_comes_back_and_can_be_deleted(is_nearly_full):
    old = json.loads((SAMPLES / "saved-game-2.json").read_text()) | {"mode": "analysis"}
    old["record"]["tree"] = [[0, "", "ж" * 90_000], [1, "c3-d3", ""]]
    store = SmallStore(0 if is_nearly_full else 10**7)
    store.items = {"set-aside:1:game:a": json.dumps(old), "set-aside:1:game:b": json.dumps(old)}
    store.room += sum(map(len, store.items.values()))
    assert len(Tab("?view=review&game=a&at=0", store).page.values["#comment", VALUE]) == 90_000
    tab = Tab("?view=games", store)
    assert len(rows(tab)) == 2
    assert tab.act("delete", "a").act("delete", "b").store.items == {}


@pytest.mark.parametrize("is_home_open", [True, False])
def test_a_game_by_correspondence_is_listed_while_under_way_and_kept_whoever_ends_it(is_home_open):
    world = World()
    host, guest = Friend(world, DAYS), Friend(world, BY_POST)
    host.wait(2).draw("a1-b1").wait(2).follow("?view=games").wait(3)
    assert rows(host) == ["Waiting: 2×2 with Orange, 0–0"]
    assert not rows(host.press("Finished"))
    guest.act("resigned").wait(2)
    if is_home_open:
        host.act("new").wait(3)
    else:
        host.press("Unfinished").press("Waiting").wait(3)
    assert ["Blue wins" in row for row in rows(host.follow("?view=games"))] == [True]
    host.wait(3).press("Delete").act("new").wait(3)
    assert games(host.store) == []


def test_empty_lobbies_evict_only_each_other():
    world = World()
    host, _ = table(world)
    host.draw("a1-b1").wait(1).vanish()
    for _ in range(12):
        Friend(world, "?mode=online", host.store).vanish()
    assert len([key for key in host.store.names() if key.startswith("room:") and key.count(":") == 1]) == 6
    assert Friend(world, INVITATION, host.store).wait(2).has("data-seat") == 1


@pytest.mark.parametrize("then", ["wait", "delete", "leave"])
def test_a_game_that_ended_with_storage_full_is_saved_with_its_result_once_there_is_room(then):
    store = SmallStore(10_000)
    Tab("?mode=analysis", store).act("comment", "x" * 5_000)
    store.room = sum(map(len, store.items.values()))
    tab = lose(against(2, store))
    assert tab.text("#warning").startswith("Not saved") and store.get("results") is None
    if then == "delete":
        tab.follow("?view=games").act("delete", Saves(store, pytest.fail).entries()[0].id)
    else:
        store.room = 10**7
        assert not (tab.wait(10) if then == "wait" else tab.act("new")).text("#warning")
    assert ("a1-b1" in games(store), standing(tab).losses[2]) == (True, 1)
    assert "Mouse wins" in Tab("?view=games", store).text("#sheet")


def test_undoing_a_deletion_writes_over_no_newer_move_and_outlasts_a_filter():
    playing = Tab("?mode=local").draw("a1-b1")
    listing = Tab("?view=games", playing.store).press("Delete").press("Unfinished")
    assert games(playing.store) == []
    playing.draw("b1-c1")
    assert games(listing.press("Deleted. Undo").store) == ["a1-b1 b1-c1"]
    assert games(listing.press("Delete").press("Finished").press("All").press("Deleted. Undo").store) == [
        "a1-b1 b1-c1"
    ]


@pytest.mark.parametrize(
    ("other", "kept"),
    [(["b1-c1", "c1-d1"], ["a1-b1 b1-c1 c1-d1"]), (["c1-d1"], ["a1-b1 b1-c1", "a1-b1 c1-d1"])],
)
def test_a_save_that_was_refused_writes_over_no_newer_move(other, kept):
    one = Tab("?mode=local", SmallStore(10**6)).draw("a1-b1")
    one.store.room = 0
    one.draw("b1-c1").store.room = 10**6
    Tab("", one.store).draw(*other)
    assert games(one.wait(10).store) == kept


def test_restoring_the_game_as_played_can_be_undone():
    tab = Tab("?size=2x2&moves=a1-b1&resigned=1").act("review").draw("b1-c1").act("comment", "Mine")
    assert "Mine" not in tab.press("Restore the game").act("previous").text("#move-list")
    assert "Mine" in tab.press("Undo").reload().text("#move-list")


@pytest.mark.parametrize("is_promised", [True, False])
def test_taking_a_seat_asks_for_lasting_storage_or_else_for_the_link_to_be_kept(is_promised, monkeypatch):
    monkeypatch.setattr(MemoryDisplay, "promises_storage", is_promised)
    host = Friend(world := World(), DAYS)
    assert (host.page.is_storage_kept, "private link" in host.text("#turned-away")) == (True, not is_promised)
    guest = Friend(world, BY_POST)
    assert ("private link" in guest.text("#warning")) == (not is_promised)
    private_link(guest)
    assert not guest.text("#warning")


def test_a_room_stays_on_its_relays_in_another_copy_of_the_site():
    world = World(relays=2)
    ours, theirs = world.relays

    def on(relay, url, store=None):
        friend = Friend(world, "?view=games", store)
        friend.network.relays = [relay]
        return friend.follow(url).wait(3)

    host, guest = on(ours, f"{DAYS}&first=2"), on(ours, BY_POST)
    host.vanish()
    guest.draw("a1-b1").wait(1)
    on(theirs, "?new=1", host.store).press("Your turn").wait(4).draw("b1-c1")
    assert guest.wait(3).drawn == {"a1-b1": 2, "b1-c1": 1}


def test_a_device_whose_seat_has_moved_learns_that_the_turn_was_taken():
    world = World()
    Friend(world, f"{DAYS}&first=2").vanish()
    guest = Friend(world, BY_POST)
    link = private_link(guest)
    assert guest.act("new").wait(3).text("#saves").startswith("Your turn")
    Friend(world, link).wait(3).draw("a1-b1")
    assert guest.wait(3).text("#saves").startswith("Waiting")


# A restore is wrong


def test_an_analysis_edited_on_one_device_stays_one_and_on_both_becomes_two():
    phone = Tab("?mode=analysis&size=2x2").draw("a1-b1").act("comment", "First thought")
    early = backup(phone.store)
    laptop = restore(early).follow("?view=games").press("Analysis")
    for file in (backup(phone.act("comment", "No").store), early):
        assert comments(restore(file, laptop.store).store) == [["No"]]
    laptop.reload().act("comment", "Left")
    assert comments(restore(backup(phone.act("comment", "Right").store), laptop.store).store) == [
        ["Left"],
        ["Right"],
    ]


def test_an_undo_is_a_later_revision_and_not_a_rival():
    tab = Tab("?mode=local").draw("a1-b1", "b1-c1", "c1-d1")
    early = backup(tab.store)
    assert games(restore(early, tab.act("undo").act("undo").draw("a2-b2").store).store) == ["a1-b1 a2-b2"]


@pytest.mark.parametrize(("moves", "count"), [(["c3-d3"], 1), (["c3-d3", "c1-d1"], 1), (["c1-d1"], 2)])
def test_copies_from_before_revisions_were_counted_are_told_apart_by_their_lines(moves, count):
    text = (SAMPLES / "saved-game-2.json").read_text()
    other = holding({"game:g": text.replace('["c3-d3"]', json.dumps(moves))})
    Tab("?game=g", other).draw("a4-b4")
    assert len(games(restore(backup(holding({"game:g": text})), other).store)) == count


def test_attempts_at_puzzles_are_merged():
    one, other = (solve(visit(f"?puzzle={number}")) for number in (1, 2))
    assert "has been restored" in restore(backup(one.store), other.store).text("#sheet")
    assert attempts(other) == [[1, True], [2, True]]


def test_a_second_seat_in_one_room_is_kept_and_can_be_taken():
    world = World()
    host, guest = Friend(world, DAYS), Friend(world, BY_POST)
    for each in (host.wait(2), guest):
        each.vanish()
    file = backup(guest.store)
    assert "1 online seat" in restore(file, host.store).text("#sheet")
    assert "here already" in restore(file, host.store).text("#sheet")
    for seat in (2, 1):
        page = Friend(world, "?view=games", host.store).press("Your other seat").wait(2)
        assert page.has("data-seat") == seat
        page.vanish()


def test_a_game_that_forked_is_rated_once_and_both_devices_agree():
    phone = against(2).draw("a1-b1").settle()
    laptop = against(2, restore(backup(phone.store)).store).follow(f"?game={phone.address['game']}")
    laptop.draw(laptop.record.game.legal_moves[-1]).settle()
    phone.draw(phone.record.game.legal_moves[0]).settle()
    restore(backup(laptop.store), phone.store)
    phone.act("concede", "0").follow(f"?game={phone.address['game']}-copy").act("concede", "0")
    laptop.finish()
    files = backup(laptop.store), backup(phone.store)
    for file, tab in zip(files, (phone, laptop), strict=True):
        restore(file, tab.store)
    assert standing(phone).ratings == standing(laptop).ratings and len(standing(phone).ratings) == 2


def test_a_later_releases_document_in_a_backup_is_kept_for_when_it_can_be_read():
    newer = '{"version":9}'
    tab = restore(backup(holding({"streak": newer})), holding({"streak": '{"version":1,"days":[1]}'}))
    assert tab.store.items == {"streak": '{"version":1,"days":[1]}', "set-aside:1:streak": newer}


# The record of a player is wrong


def test_a_local_game_against_a_bot_and_a_game_given_up_before_it_began_count_for_nothing():
    tab = lose(Tab().start(mode="local", seat2="easy"))
    against(2, tab.store).act("concede", "0")
    assert tab.record.opponent and tab.store.get("results") is None


@pytest.mark.parametrize("how", ["another game", "deletion"])
def test_a_rated_game_that_is_abandoned_is_a_loss_until_it_is_finished(how):
    tab = against(2).draw("a1-b1").settle()
    address = f"?game={tab.address['game']}"
    assert standing(tab.act("new")).rating is None
    if how == "deletion":
        assert "Mouse counts as a loss" in tab.follow("?view=games").press("Delete").page.alert
        tab.press("Deleted. Undo")
    else:
        assert "Mouse counts as a loss" in tab.follow("?mode=single&bot=3").text("#warning")
    assert standing(tab).ratings == standing(lose(against(2))).ratings
    assert standing(win(tab.follow(address))).ratings == standing(win(against(2))).ratings


@pytest.mark.parametrize("tool", ["Chains", "Review"])
def test_chains_and_review_ask_before_they_unrate_a_game_and_the_end_names_them(tool):
    store = MemoryStore()
    for _ in range(GAMES_TO_A_RATING):
        lose(against(1, store))
    tab = against(2, store).draw("a1-b1").settle()
    id = tab.address["game"]
    (tab.act("chains") if tool == "Chains" else tab.follow("?view=games").press("Review"))
    assert (
        "will not be rated" in str(tab.page.dialog) and Saves(tab.store, pytest.fail).load(id).table.is_rated
    )
    assert "you used Chains or Review" in win(tab.press(tool).follow(f"?game={id}")).text("#outcome")


def test_a_result_is_shown_again_with_the_rating_of_its_day():
    tab = win(against(2))
    card, id = tab.text("#outcome"), tab.address["game"]
    lose(against(3, tab.store))
    assert tab.reload().text("#outcome") == tab.act("review").act("back").text("#outcome") == card != ""
    saves = Saves(tab.store, pytest.fail)
    assert Results(saves.documents).of_game(id, saves.load(id).table)[1].ratings == standing(tab).ratings[:2]


def test_a_puzzle_reopened_after_a_hint_is_no_clean_first_try():
    store = visit("?puzzle=7").act("hint").store
    assert attempts(solve(visit("?puzzle=7", store))) == [[7, False]]


def test_a_lesson_is_ticked_only_once_each_of_its_positions_is_solved():
    store = MemoryStore()
    for step, done in ((3, set()), (1, set()), (2, {3})):
        solve(visit(f"?lesson=3&step={step}", store))
        assert Progress(Documents(store, pytest.fail)).done("lesson") == done


def test_the_daily_puzzle_is_ticked_by_the_streak_and_open_pages_follow_the_date():
    number = visit("?puzzle=daily").router.screen._puzzle["number"]
    store = solve(visit(f"?puzzle={number}")).store
    assert "day ✓" not in visit("?view=learn", store).text("#sheet")
    solve(visit("?puzzle=daily", store))
    learn, home, asleep, puzzle = (visit(url, store) for url in ("?view=learn", "", "", "?puzzle=daily"))
    title = puzzle.text("#status")
    assert "day ✓" in learn.text("#sheet") and "Puzzle" not in home.text("#saves")
    asleep.clock.time += SECONDS_A_DAY
    for tab in (learn, home, puzzle):
        tab.wait(SECONDS_A_DAY + 1)
    assert "day ✓" not in learn.text("#sheet") and puzzle.text("#status") != title
    assert all("Streak: 1 day" in tab.text("#saves") for tab in (home, asleep.act("shown")))


def test_a_game_of_the_ladder_is_the_one_that_the_plain_address_and_next_opponent_resume():
    store = Tab().start(mode="local").draw("a1-b1").store
    id = against(1, store).draw("b1-c1").settle().reload().address["game"]
    assert Tab("", store).address["game"] == Tab("?mode=single&bot=1", store).address["game"] == id


def test_a_result_that_found_no_room_is_stored_when_its_game_is_next_opened():
    tab = lose(against(2))
    tab.store.remove("results")
    assert standing(tab.reload().reload()).losses[2] == 1
