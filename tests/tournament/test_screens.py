"""What the organiser, a player and a tournament on paper show, with no browser."""

import csv
import io
import json

import pytest

from game import read_records
from game.online.tournament.code import tournament_code
from game.storage.backup import read_backup, restore, write_backup
from game.storage.documents import Documents
from game.storage.store import MemoryStore
from game.view.elements import VALUE
from tests.app.fakes import Tab, text_of
from tests.app.test_languages import texts_of
from tests.app.test_room import Friend
from tests.i18n.pseudo import english_in, pseudo_catalogue
from tests.online.world import World
from tests.support import SAMPLES

CODE = tournament_code("key0")


def tagged(tab, tag):
    return [each for each in tab.elements if each.tag == tag]


def standings(tab):
    return [" ".join(text_of(row).split()) for row in tagged(tab, "tr")]


def typing(tab, form, **fields):
    tab.page.forms[form] = fields
    return tab


def pupil(world, name, store=None):
    return typing(Friend(world, f"#room={CODE}", store), "entry", name=name).press("Join").wait(2)


def lesson(*names):
    world = World()
    teacher = Friend(world, "?mode=tournament&size=2x2&clock=1+1")
    return world, teacher, *(pupil(world, name) for name in names)


def play(players, until):
    for _ in range(2000):
        if until():
            return
        for each in players:
            if each.game and each.game.my_turn:
                each.router.play(each.record.game.legal_moves[0])
        players[0].wait(0.3)
    raise AssertionError("it never came")


def test_an_arena_from_the_lobby_to_the_podium_and_its_files():
    _, teacher, ann, bo = lesson("Ann", "=ann")
    [box] = (each for each in tagged(teacher, "input") if each.attributes["aria-label"] == "Invitation link")
    assert box.attributes[VALUE].endswith(f"/#room={CODE}") and "You are in" in ann.text("#sheet")
    typing(teacher.press("=ann"), "player-name", name="ANN").press("Rename")
    assert standings(teacher) == ["Ann", "ANN 2"]
    teacher.act("minutes", "1").press("Start tournament").wait(1)
    assert {ann.has("data-seat"), bo.has("data-seat")} == {1, 2} and "ANN 2" in [
        s.name for s in bo.record.seats
    ]
    assert teacher.act("watch", "0").record == ann.record and not teacher.game.my_turn
    teacher.act("back").press("Pause")
    assert ann.game.status == bo.game.status == "Paused by the organiser"
    teacher.press("Resume")
    play([ann, bo], lambda: "The tournament is over" in ann.text("#sheet"))
    records = read_records(teacher.press("Save all games").page.downloaded[1])
    rows = list(csv.DictReader(io.StringIO(teacher.press("Save results").page.downloaded[1])))
    assert sum(float(row["points"]) for row in rows) == len(records) > 1
    assert text_of(tagged(teacher, "ol")[0]) == text_of(tagged(ann, "ol")[0])
    assert f"{len(records)} games" in ann.follow("?view=games").text("#sheet")


def test_a_reload_of_either_end_goes_on_and_the_players_are_told_why_they_wait():
    world, teacher, ann, bo = lesson("Ann", "Bo")
    teacher.press("Start tournament")
    play([ann, bo], lambda: ann.game and len(ann.record.game.moves) > 3)
    moves = ann.wait(1).record.game.moves
    for action in teacher.network.exits:
        action()
    teacher.vanish()
    assert ann.wait(1).game.status == "Paused until the organiser is back" and not ann.has("data-my-turn")
    bo.vanish()
    bo = Friend(world, f"#room={CODE.lower().replace('-', ' ')}", bo.store)
    teacher = Friend(world, "?view=tournament", teacher.store).press("15 Jan").wait(10)
    assert ann.record.game.moves == bo.record.game.moves == moves and ann.game.my_turn != bo.game.my_turn
    assert standings(teacher) == ["1 Ann 0", "1 Bo 0"]


def test_a_second_tab_takes_over_and_the_first_says_so():
    world, teacher, ann = lesson("Ann")
    second = Friend(world, f"?mode=tournament#room={CODE}", teacher.store)
    twin = Friend(world, f"#room={CODE}", ann.store)
    for first in (teacher, ann):
        first.router.storage_changed()
        assert "another tab" in first.page.alert
    assert "You are in" in twin.wait(5).text("#sheet") and standings(second) == ["Ann"]


def test_the_organisers_own_address_is_an_invitation_on_any_other_device():
    world, _ = lesson()
    assert "Your name" in Friend(world, f"?mode=tournament#room={CODE}").wait(1).text("#sheet")


def test_each_refusal_names_its_cause():
    world, teacher, ann, _ = lesson("Ann", "Bo")
    assert pupil(world, " \u200b").page.alert == "Type a name."
    teacher.press("Lock").wait(2)
    assert "locked" in (late := pupil(world, "Cy")).page.alert
    teacher.press("Let players join").wait(9)
    assert "You are in" in late.text("#sheet") and not late.page.alert
    teacher.press("Ann").press("Remove Ann").wait(2)
    assert "removed you" in ann.page.alert and standings(teacher) == ["Bo", "Cy"]
    teacher.router.screen.tournament.add(*map(str, range(62)))
    teacher.act("shown").wait(2)
    assert "limit is 64" in Friend(world, f"#room={CODE}").page.alert
    assert "No tournament" in Friend(world, f"#room={tournament_code('nobody')}").wait(11).page.alert
    assert "mistyped" in Friend(world, "#room=T-00000-00001").page.alert
    assert "3+2" in Friend(world, "?mode=tournament&clock=days").page.alert


def test_the_odd_player_has_a_bot_until_somebody_is_free():
    _, teacher, *players = lesson("Ann", "Bo", "Cy")
    teacher.press("Start tournament").wait(1)
    [odd] = (each for each in players if not each.game)
    odd.press("Play a bot").draw("a1-b1").wait(2)
    assert (
        len(odd.record.game.moves) > 1 and "does not count" in odd.game.footnote and not odd.has("data-seat")
    )
    players.remove(odd)
    players[0].act("resign").press("Resign").wait(4)
    assert odd.has("data-seat") and not odd.record.opponent


def test_a_bye_in_a_round_that_nobody_played_does_not_win_the_tournament():
    _, teacher, *players = lesson("Ann", "Bo", "Cy")
    teacher.act("system", "rounds").press("Start tournament").wait(1)
    tournament = teacher.router.screen.tournament
    play(players, lambda: not tournament.unfinished)
    after_a_round = standings(teacher.wait(1))
    assert teacher.wait(11) and tournament.round == 2 and standings(teacher) != after_a_round
    teacher.press("End tournament").press("OK").wait(2)
    assert standings(teacher) == standings(players[0]) == after_a_round


def test_one_who_comes_in_the_last_round_is_promised_no_game():
    world, teacher, *_ = lesson("Ann", "Bo")
    teacher.act("system", "rounds").press("Start tournament").wait(1)
    assert "These are the last games." in pupil(world, "Cy").text("#sheet")


def test_no_name_looks_blank_or_like_another():
    world, teacher, *_ = lesson("Sam", "Sa\u200bm", "Sam\u3164")
    assert [name[-1] for name in standings(teacher)] == ["m", "2", "3"]
    assert {pupil(world, blank).page.alert for blank in "\u3164\uffa0\u2800"} == {"Type a name."}


def test_back_closes_a_board_and_leaves_the_tournament_running():
    _, teacher, ann, _ = lesson("Ann", "Bo")
    teacher.press("Start tournament").wait(1)
    for tab, action in ((teacher, "watch"), (on_paper("Ann\nBo").press("Start tournament"), "here")):
        screen, address = tab.router.screen, tab.address
        assert tab.act(action, "0").act("back").act(action, "0").game
        assert not tab.go(-1).game and (tab.router.screen, tab.address) == (screen, address)
    assert "Paused" not in ann.wait(15).game.status


def test_the_mark_of_a_player_with_no_direct_link_stays_through_each_new_try():
    teacher = Friend(world := World(has_direct_links=False), "?mode=tournament")
    pupil(world, "Ann").wait(13)
    assert all(standings(teacher.wait(1)) == ["Ann By relay"] for _ in range(60))


@pytest.mark.parametrize(("system", "limit"), [("arena", 30), ("rounds", 60)])
def test_no_clock_seems_to_run_before_a_first_line_and_its_real_limit_is_shown(system, limit):
    _, teacher, *players = lesson("Ann", "Bo")
    teacher.act("system", system).press("Start tournament").wait(10).act("watch", "0")
    [mover] = (each for each in players if each.game.my_turn)
    assert not any(clock.is_running for tab in (teacher, *players) for clock in tab.game.clocks)
    assert mover.game.footnote in [f"Draw your first line within {limit - n} seconds." for n in (9, 10)]
    assert not mover.wait(limit - 11).record.is_over and teacher.wait(5).record.outcome[1] == "time"


def test_a_site_without_online_offers_paper():
    tab = Tab()
    tab.loader.refused.add("room")
    assert "On paper" in tab.follow("?mode=tournament").wait(1).text("#sheet")


def on_paper(names="Ann\nBo\nCy", store=None):
    tab = Tab("?view=tournament", store).press("On paper")
    return typing(typing(tab, "names", names=names).press("Add players"), "names", names="")


def test_on_paper_from_a_list_to_the_podium_with_no_network():
    tab = on_paper("Name\tClass\nAnn\t7B\nBø\t7B\n=Cy\t7B")
    assert standings(tab) == ["Ann", "Bø", "=Cy"] and "Round robin, 3 rounds" in tab.text("#sheet")
    tab.press("Start tournament").press("Next round")
    assert "Round 1 of 3" in tab.text("#sheet") and "Ann sits this round out" in tab.text("#sheet")
    tab.press("Bø").press("Next round").reload().press("Draw").press("Next round").press("Play here")
    tab.draw("a1-b1", "b1-c1").act("undo").reload().press("Play here")
    assert tab.record.game.moves == ("a1-b1",)
    winners = [tab.record.name(seat) for seat in tab.finish().record.winners]
    tab.act("onward").press("Show the podium")
    text = tab.press("Save results").page.downloaded[1]
    points = {
        row["name"]: float(row["points"]) for row in csv.DictReader(io.StringIO(text.removeprefix("\ufeff")))
    }
    for name in winners:
        points[name.replace("=", "'=")] -= 1 / len(winners)
    assert text[0] == "\ufeff" and points == {"Ann": 1.5, "Bø": 2.5, "'=Cy": 1}
    assert len(read_records(tab.press("Save all games").page.downloaded[1])) == 1
    assert tab.loader.loaded == {"tournament"}


def test_on_paper_every_mistake_can_be_put_right():
    tab = on_paper("Ann\nBo\nCy\nDi").press("Start tournament").press("Undo")
    assert "Start tournament" in tab.text("#sheet")
    tab.press("Start tournament").act("result", "0 1.0").act("result", "1 0.5").act("result", "1 0.5")
    assert tab.router.screen.tournament.unfinished == [1]
    tab.act("result", "1 0.5").press("Next round").act("result", "0 0.0")
    assert standings(tab)[0] == "1 Cy 1"
    tab.act("remove", "2").press("OK")
    assert "Cy" not in "".join(standings(tab))
    assert "Cy 1" in "".join(standings(typing(tab, "names", names="Cy").press("Add players")))
    tab.press("End tournament").press("OK").press("Correct a result")
    assert "Round 2 of 3" in tab.text("#sheet")


def test_a_list_that_is_too_long_adds_nobody():
    tab = on_paper("\n".join(f"Pupil {number}" for number in range(65)))
    assert tab.page.alert == "That would make 65 players, and the limit is 64." and not standings(tab)


def test_two_tabs_share_one_tournament_and_two_devices_lose_neither_copy():
    first = on_paper("Ann\nBo\nCy\nDi").press("Start tournament")
    second = Tab("?view=tournament&game=" + first.address["game"], first.store).act("result", "0 1.0")
    first.router.storage_changed()
    backup = read_backup(write_backup(Documents(first.store, pytest.fail)).encode())
    restore(other := MemoryStore(), backup)
    first.act("result", "1 0.5")
    assert standings(second.reload()) == standings(first) == ["1 Bo 1", "2 Ann ½", "2 Di ½", "4 Cy 0"]
    restore(first.store, backup)
    assert len(tagged(Tab("?view=tournament", first.store), "li")) == 1
    Tab("?view=tournament&game=" + first.address["game"], other).act("result", "1 1.0")
    restore(first.store, read_backup(write_backup(Documents(other, pytest.fail)).encode()))
    chooser = Tab("?view=tournament", first.store)
    assert len(tagged(chooser, "li")) == 2 and len(tagged(chooser.press("Delete").press("OK"), "li")) == 1


def test_every_screen_speaks_through_the_catalogue():
    with pseudo_catalogue("de").installed():
        teacher = Friend(world := World(), "?mode=tournament&size=2x2")
        players = [typing(Friend(world, f"#room={CODE}"), "entry", name=name) for name in "123"]
        paper = typing(Tab("?view=tournament&game=new"), "names", names="1\n2\n3")
        steps = [(each, "enter") for each in players] + [(players[0], "against-bot"), (paper, "add")]
        steps += [
            (each, action) for action in ("begin", "player", "remove", "end") for each in (teacher, paper)
        ]
        steps += [(teacher, action) for action in ("lock", "pause", "watch", "ended")] + [(paper, "ended")]
        texts = set()
        for tab, action in steps:
            tab.act(action, "0").wait(2)
            texts.update(*map(texts_of, (teacher, paper, *players)))
    assert {text for text in english_in(texts) if "example.org" not in text and CODE not in text} == set()


def test_the_samples_open():
    store = MemoryStore()
    store.set(f"tournament:{CODE}", (SAMPLES / "tournament-1.json").read_text("utf-8"))
    store.set(f"ticket:{CODE}", (SAMPLES / "ticket-1.json").read_text("utf-8"))
    teacher = Friend(world := World(), f"?mode=tournament#room={CODE}", store)
    player = Friend(world, f"#room={CODE}", store).wait(3)
    assert standings(teacher) == ["1 Bo Away 1", "2 Ann 0"] and len(player.record.game.moves) == 3


@pytest.mark.parametrize(
    "row", [[0, 9, 1, 1, ""], [0, 1, 2, 1, ""], [0, 1, 1, 1, "ff//"], [0, 1, 1, 1, "0000//"], 7]
)
def test_a_damaged_tournament_is_refused_and_left_as_it_is(row):
    tab = on_paper().press("Start tournament")
    key = "tournament:" + tab.address["game"]
    tab.store.set(key, text := json.dumps(json.loads(tab.store.get(key)) | {"pairings": [row]}))
    assert "damaged" in tab.reload().page.alert and tab.store.get(key) == text
