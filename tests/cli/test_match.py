import re
import shlex
import sys
from pathlib import Path

import pytest

from game import Game, read_records
from game.cli.main import main
from game.cli.match.games import Result, interval
from tests.support import ROOT

FAULTY = """
import os, time

def move(game):
    print("thinking")
    if len(game.moves) < 2 and game.turn == 0:
        {fault}
    return game.legal_moves[0]
"""


@pytest.fixture
def match(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(arguments, status=0):
        assert main(["match", *shlex.split(arguments)]) == status
        return capsys.readouterr()[status].splitlines()

    return run


def test_the_bot_in_the_guide_is_short_and_beats_easy_as_shown(match):
    guide = (ROOT / "docs" / "writing-a-bot.md").read_text(encoding="utf-8")
    code = re.search(r"`greedy.py`:\s+```python\n(.*?)```", guide, re.DOTALL)[1]
    command, *shown = re.search(r"\$ dots-and-boxes match (.*?)```", guide, re.DOTALL)[1].splitlines()
    Path("greedy.py").write_text(code)
    assert len(code.splitlines()) <= 15
    assert match(command) == shown
    assert int(re.search(r"interval (\d+)", shown[-1])[1]) > 50


def test_seats_rotate_and_the_games_are_the_same_however_many_run_at_once(match):
    Path("2.txt").write_text("an earlier match")
    for jobs in (1, 2):
        printed = match(
            f"bot:3 easy --size 3x3 --players 3 --games 6 --seed 5 --jobs {jobs} --save {jobs}.txt"
        )
    assert Path("1.txt").read_text() == Path("2.txt").read_text()
    records = read_records(Path("2.txt").read_text())
    seats = [[seat.name for seat in record.seats].index("bot:3") for record in records]
    assert seats == [0, 1, 2, 0, 1, 2]
    assert len({record.game for record in records}) == 6
    points = sum(
        (seat in each.winners) / len(each.winners) for seat, each in zip(seats, records, strict=True)
    )
    assert printed[-1].startswith(f"Score: {points / 6:.0%} ")


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("1 / 0", "ZeroDivisionError: division by zero (my bot.py, line 7)"),
        ("os._exit(3)", "crashed, with exit status 3"),
        ("time.sleep(600)", "timed out"),
        ("return 'a1-c3'", "illegal line: 'a1-c3' does not join"),
        ("return", "returned None"),
    ],
)
def test_a_fault_loses_that_game_with_its_reason_and_the_match_goes_on(match, fault, reason):
    Path("my bot.py").write_text(FAULTY.format(fault=fault))
    _, told, score = match(
        "easy 'my bot.py:move' --size 2x2 --games 3 --jobs 1 --seconds 0.7 --save games.txt"
    )
    assert told.startswith("Game 2: my bot.py:move loses at move 1")
    assert reason in told
    assert score.startswith("Score: ")
    first, forfeited, last = read_records(Path("games.txt").read_text())
    assert (first.game.is_over, forfeited.winners, last.game.is_over) == (True, (1,), True)
    assert reason in forfeited.tree.comment


def test_any_command_may_play_and_one_that_does_not_speak_the_protocol_loses(match):
    engine = shlex.join([sys.executable, "-m", "game.cli.engine"])
    printed = match(shlex.join([engine, "echo hello", "--games", "2", "--size", "2x2", "--jobs", "1"]))
    assert "'hello', which is not a JSON object" in printed[1]
    assert printed[-1].startswith("Score: 100% ")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("easy bot:11", "bot:1 to bot:10"),
        ("easy missing.py:move", "no file missing.py"),
        ("easy missing.py", "no file missing.py"),
        ("easy mine.py", "Name the function"),
        ("mine.py:other easy", "no function named other"),
        ("broken.py:move easy", "SyntaxError"),
        ("easy easy --size 1x1", "2x2 to 9x9"),
        ("easy easy --seconds nan", "seconds"),
    ],
)
def test_a_match_that_cannot_start_says_why_and_keeps_earlier_games(match, arguments, cause):
    Path("mine.py").write_text("def move(game): pass")
    Path("broken.py").write_text("def move(game)")
    Path("games.txt").write_text("earlier")
    assert cause in match(f"{arguments} --save games.txt", status=1)[-1]
    assert Path("games.txt").read_text() == "earlier"


def test_a_file_that_cannot_be_written_is_named(match):
    assert "lost/games.txt cannot be written" in match("easy easy --save lost/games.txt", status=1)[-1]


def test_the_interval_is_wilsons_and_the_other_seats_share_a_forfeit():
    assert interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert [Result(Game("3x3", 3), seat, "it crashed").points for seat in range(3)] == [0, 0.5, 0.5]
