"""Writing a bot in the page, with the real game/sandbox/ in place of the browser's."""

import base64
import doctest
import json
import random
import re
from statistics import mean

import pytest

from game.app.bot.estimate import Estimate, nearest_step
from game.app.bot.files import LONGEST_CODE
from game.build.bot_page import tutorial_bot
from game.build.bundling import bundle_contents
from game.rules.ladder import rating
from game.sandbox.limits import LONGEST_LOG, LONGEST_REPLY
from game.storage.store import MemoryStore
from game.view.elements import VALUE
from tests.app.fakes import Tab, text_of
from tests.app.test_backup import backup, restore
from tests.support import ROOT, SmallStore, ask

FIRST = "def move(game):\n    return game.legal_moves[0]\n"
FAILS_LATER = """def move(game):
    print("at", len(game.moves))
    return game.legal_moves[0 // (1 - len(game.moves) // 3)]"""


def writing(code=FIRST, store=None):
    return Tab("?view=bot", store).act("code", code).act("size", "2x2")


def only(tab, tag, **attributes):
    [found] = (
        each for each in tab.elements if each.tag == tag and each.attributes.items() >= attributes.items()
    )
    return found


def code_of(tab):
    return only(tab, "textarea").attributes[VALUE]


def result_of(tab):
    return text_of(only(tab, "div", role="status"))


def log_of(tab):
    return text_of(only(tab, "div", role="log"))


def bots_of(tab):
    return [text_of(each) for each in only(tab, "select", **{"data-change": "choose"}).children]


def opening(tab, name, content):
    tab.bot_page.file_name = name
    return tab.act("file", base64.b64encode(content).decode())


def test_it_starts_with_the_tutorials_bot_and_stores_nothing_until_that_changes():
    tab = Tab("?view=ladder").press("Write a bot").press("Run").settle()
    assert code_of(tab) == tutorial_bot() and "it draws" in result_of(tab)
    assert tab.store.items == {}
    assert code_of(tab.act("code", FIRST).reload()) == FIRST
    assert tab.press("Download").page.downloaded == ("greedy.py", FIRST)


def test_each_example_of_the_tutorial_runs_as_it_is_pasted():
    tutorial = (ROOT / "docs/writing-a-bot.md").read_text(encoding="utf-8")
    examples = re.findall(r"(?s)```python\n(>>> .*?)```", tutorial)
    assert len(examples) >= 3
    for example in examples:
        tab = writing(example).press("Run").settle()
        assert result_of(tab) == "It ran with no error."
        assert log_of(tab) == "".join(each.want for each in doctest.DocTestParser().get_examples(example))


def test_a_game_against_it_has_undo_a_rematch_and_a_review_and_is_never_kept():
    tab = writing("print('loaded')\n" + FIRST).press("Play against it").settle()
    assert len(tab.draw("c2-c3").settle().drawn) == 2
    assert tab.press("Undo").drawn == {}
    assert tab.finish().record.game.start.turn == 0
    assert tab.press("Rematch").finish().record.game.start.turn == 1
    assert log_of(tab) == "loaded\n"
    moves = tab.record.game.moves
    assert tab.press("Review").record.game.moves == moves
    assert tab.go(-1).record.is_over
    assert [key.partition(":")[0] for key in tab.store.items] == ["bot"]
    assert len(tab.press("Rematch").finish().drawn) == 12


def test_it_can_be_watched_and_each_game_does_not_add_to_the_history():
    tab = writing().act("step", "7")
    for _game in range(3):
        tab.press("Watch it play").settle()
        assert tab.record.is_over and tab.record.opponent == 7
        tab.press("Edit the code")
    assert len(tab.history.entries) == 2


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("x = 1\ndef move(game:\n", "SyntaxError: '(' was never closed Line 2"),
        ("def helper():\n    return lenn\ndef move(game):\n    return helper()", "Line 2"),
        ("def move(game):\n    return game.play('z9')", "InvalidMoveError"),
        ("def move(game):\n    move(game)", "RecursionError"),
        ("\nraise MemoryError", "MemoryError Line 2"),
        ("raise SystemExit('bye')", "SystemExit: bye Line 1"),
        ("\nimport numpy", "The module 'numpy' is not available here"),
        ("from os import path", "The module 'os' is not available here"),
        ("from . import helper", "is not available here"),
        ("def Move(game): pass", "def move(game):"),
        ("def move(game): pass", "It returned this: None"),
        ("def move(game): return 'a1-b1'", "It returned this: 'a1-b1'"),
        ("def move(game):\n    raise KeyboardInterrupt", "stopped after 5 seconds"),
    ],
)
def test_a_failure_names_its_cause(code, words):
    tab = writing(code).press("Watch it play").settle()
    assert words in result_of(tab)
    assert "it draws" in result_of(tab.act("code", FIRST).press("Run").settle())


def test_an_error_marks_its_line_and_opens_its_position_and_back_finds_it_again():
    tab = writing(FAILS_LATER).press("Play against it").settle().draw("c2-c3").settle().draw("a3-b3").settle()
    assert "ZeroDivisionError" in result_of(tab) and text_of(only(tab, "mark")) == "3"
    assert tab.press("Open the position").record.game.moves == ("c2-c3", "a1-b1", "a3-b3")
    assert tab.address["mode"] == "analysis"
    assert log_of(tab.go(-1)) == "at 1\nat 3\n" and "Line 3" in result_of(tab)
    assert "mark" not in [each.tag for each in tab.act("code", "\n" + FAILS_LATER).elements]


def test_a_bot_that_never_answers_is_ended():
    tab = writing()
    tab.bot_page.respond = lambda sandbox, request: None
    assert "stopped after" in result_of(tab.press("Run").settle())
    assert not any(each.is_open for each in tab.bot_page.sandboxes)


@pytest.mark.parametrize(
    "reply",
    [
        "[",
        "[" * 999,
        " " * (LONGEST_REPLY + 1),
        json.dumps({"error": ["x" * 99_000], "line": 10**9, "log": "y" * 20_000}),
        json.dumps({"slow": 1, "line": "1", "log": 7}),
        json.dumps({"has_move": True, "move": {"a": 1}}),
        json.dumps({"has_move": True, "returned": "\ud800" * 9_000}),
    ],
    ids=range(7),
)
def test_a_forged_reply_is_bounded_and_ends_the_run(reply):
    tab = writing()
    tab.bot_page.respond = lambda sandbox, request: sandbox.tell("reply", reply)
    tab.press("Which step").settle()
    assert result_of(tab).startswith("Your bot") and "Line" not in result_of(tab)
    assert len(result_of(tab)) < 700 and len(tab.text("#sheet")) < LONGEST_LOG + 3_000


def test_the_log_keeps_its_end():
    log = log_of(writing("for n in range(9999): print(n)").press("Run").settle())
    assert len(log) == LONGEST_LOG and log.endswith("9997\n9998\n")


def test_a_sandbox_that_cannot_be_fetched_says_so_when_it_is_wanted_and_is_tried_again():
    tab = Tab()
    tab.bot_page.first_event = "unavailable", "A download failed."
    assert result_of(tab.follow("?view=bot").settle()) == ""
    assert result_of(tab.press("Run").settle()) == "A download failed."
    del tab.bot_page.first_event
    assert "it draws" in result_of(tab.press("Run").settle())


def test_no_address_and_no_file_runs_code_and_leaving_ends_the_sandbox():
    tab = writing().press("Watch it play").wait(1)
    board, asked = tab.history.link(tab.address), len(tab.bot_page.requests)
    assert tab.go(-1).go(1).settle().page.section == "sheet"
    opening(tab, "other.py", b"print(1)").settle().follow("?view=games")
    assert len(tab.bot_page.requests) == asked and not any(each.is_open for each in tab.bot_page.sandboxes)
    linked = Tab(board + "&code=print(1)", tab.store).settle()
    assert (linked.bot_page.requests, code_of(linked)) == ([], FIRST)


def test_a_step_of_the_ladder_is_found_to_equal_itself():
    random.seed(step := 4)
    tab, seeds = writing(f"from game import Bot\nmove = Bot({step}, seed=1).move"), random.Random(1)
    tab.engine.reply_to = lambda request: ask(**request, seed=seeds.getrandbits(30))
    tab.press("Which step").wait(20)
    assert "So far" in result_of(tab) and 0 < float(only(tab, "progress").attributes["value"]) < 1
    assert f"equals step {step}" in result_of(tab.settle()) and "100 games" in result_of(tab)
    low, high = map(int, re.search(r"interval (\S+) to (\d+)", result_of(tab)).groups())
    assert low < rating(step) < high


def test_the_rating_can_be_stopped_and_a_slow_bot_gets_fewer_games():
    tab = writing(tutorial_bot()).press("Which step").wait(3).press("Stop")
    stopped = result_of(tab)
    assert "games on" in stopped and "equals" not in stopped and result_of(tab.settle()) == stopped
    tab.engine.seconds, began = 1, tab.clock.time
    tab.press("Which step").settle()
    assert 75 < tab.clock.time - began < 120 and re.search(r"\b\d games on", result_of(tab))


def test_the_interval_holds_the_true_rating_about_19_times_in_20():
    rng, held = random.Random(1), []
    for _trial in range(100):
        truth, estimate = rng.randrange(100, 2200), Estimate()
        for _game in range(20):
            step = nearest_step(estimate.interval().middle)
            estimate.note(step, rng.random() < 1 / (1 + 10 ** ((rating(step) - truth) / 400)))
        held.append(estimate.interval().low <= truth <= estimate.interval().high)
    assert 0.9 <= mean(held) < 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_opens_beside_the_code_that_was_there(encoding):
    tab, theirs = writing(), "# Zoë’s\nprint(1)\n"
    for _time in range(2):
        opening(tab, "greedy.py", theirs.replace("\n", "\r\n").encode(encoding))
    assert code_of(tab.reload()) == theirs and sorted(bots_of(tab)) == ["greedy.py", "greedy.py (2)"]
    assert code_of(tab.press("Delete").press("Delete")) == FIRST
    assert len(tab.store.items) == 1


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "no Python"), (bytes(range(256)), "no Python"), (b"#" * (LONGEST_CODE + 1), "too long")],
    ids=range(3),
)
def test_a_wrong_file_changes_nothing(content, cause):
    tab = opening(writing(), "x.py", content)
    assert cause in tab.page.alert and code_of(tab) == FIRST


def test_the_longest_code_opens_again_in_any_script_and_the_browser_is_asked_to_keep_it():
    code, tab = "#" + "王" * (LONGEST_CODE - 1), Tab("?view=bot")
    assert int(only(tab, "input", type="file").attributes["data-limit"]) >= len(code.encode())
    assert code_of(opening(tab, "long.py", code.encode())) == code and tab.page.is_storage_kept


def test_code_that_cannot_be_kept_stays_in_the_editor_and_says_so():
    tab = writing().act("code", "#" * (LONGEST_CODE + 1)).press("Run").settle()
    assert "too long" in tab.page.alert and tab.bot_page.requests == []
    assert code_of(tab.reload()) == FIRST
    tab = writing(store=SmallStore(10))
    assert "Not saved" in tab.page.alert and code_of(tab.follow("?view=games").go(-1)) == FIRST


def test_two_tabs_keep_in_step_and_two_devices_keep_both_changes():
    one = writing("1", MemoryStore())
    two = Tab("?view=bot", one.store).act("code", "12")
    one.router.storage_changed()
    assert code_of(one) == "12"
    one.act("code", "123")
    elsewhere = writing("123 there", restore(backup(one.store)).store)
    assert bots_of(Tab("?view=bot", restore(backup(one.store), elsewhere.store).store)) == ["greedy.py"]
    one.act("code", "123 here")
    two.act("code", "12 unaware")
    restore(backup(elsewhere.store), one.store)
    codes = {json.loads(text)["code"] for key, text in one.store.items.items() if key.startswith("bot:")}
    assert codes == {"123 here", "123 there", "12 unaware"}


def test_no_other_bundle_carries_its_code():
    holders = {
        name for name, paths in bundle_contents().items() if re.search("app/bot/|sandbox/|api/", str(paths))
    }
    assert holders == {"bot.bin", "sandbox.bin"}
