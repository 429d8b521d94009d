"""A lecturer's folder of bots, as students hand them in."""

import csv
import os
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from game import read_records
from game.cli.main import main
from game.cli.match import entrants
from game.cli.match.entrants import seat_names
from game.cli.match.games import Result, in_order
from game.cli.match.players import function_player
from tests.support import ROOT

FIRST = "def move(game):\n    return game.legal_moves[0]\n"
# It depends on the order of a set, on a draw as it loads, and on what it remembers.
MOODY = """import random
own = random.Random(random.random())
def move(game):
    return own.choice(list(set(game.legal_moves)))
"""


@pytest.fixture
def tournament(capfd, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(arguments, status=0):
        assert main(["tournament", "--size", "2x2", *shlex.split(arguments)]) == status
        printed = capfd.readouterr()
        assert status or not printed.err
        return printed[status]

    return run


def hand_in(files):
    for name, source in files.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_bytes(source if isinstance(source, bytes) else source.encode())


def sheet(name="out.csv"):
    with open(name, encoding="utf-8-sig", newline="") as file:
        return {row["name"]: row for row in csv.DictReader(file)}


def test_a_broken_bot_loses_every_game_with_its_reason_and_the_rest_play(tournament, monkeypatch):
    monkeypatch.setattr(entrants, "COMMAND_START_SECONDS", 3)
    broken = {
        "syntax": ("def move(game)\n", "SyntaxError: expected ':' (syntax.py, line 1)"),
        "no move": ("def play(game): pass", "no function named move"),
        "asks": ("name = input('Who? ')\n" + FIRST, "input(), and nobody is there to type (asks.py, line 1)"),
        "exits": ("import sys\ndef move(game): sys.exit()", "exit() (exits.py, line 2)"),
        "never loads": ("import time\nwhile True: time.sleep(1)", "still loading"),
        "loops": ("import time\ndef move(game):\n  while True: time.sleep(1)", "timed out"),
        "illegal": ("def move(game): return 'z9'", "illegal line"),
    }
    hand_in({f"class/{name}.py": source for name, (source, _reason) in broken.items()})
    printed = tournament("class easy --games 2 --seconds 0.3 --jobs 2 --csv out.csv --save games.txt")
    rows = sheet()
    assert [*rows["easy"].items()][:3] == [("rank", "1"), ("name", "easy"), ("points", "14")]
    for name, (_source, reason) in broken.items():
        assert (rows[name]["points"], rows[name]["losses"], rows[name]["rating_low"]) == ("0", "14", "")
        assert (
            reason in rows[name]["reason"]
            and f"{name} loses every game, as {rows[name]['reason']}" in printed
        )
    assert rows["easy"]["rating_high"] == "" and "or more" in printed
    records = read_records(Path("games.txt").read_bytes())
    assert [each.name(*each.winners) for each in records] == ["easy"] * 14


def test_helper_modules_odd_names_and_windows_files_all_play(tournament):
    hand_in(
        {
            "a/=Zoë 王.PY": b"\xef\xbb\xbf" + ("print('hi')\n" + FIRST).replace("\n", "\r\n").encode(),
            "a/bot.py": "from heapq import heapify\nfrom chains import pick\ndef move(game): return pick(game)",
            "a/chains.py": "def pick(game): return game.legal_moves[-1]",
            "a/heapq.py": "import heapq\nheapq.heappush\n" + FIRST,
            "a/._bot.py": b"\0",
            "a/late.ipynb": "{}",
            "b/bot.py": "def move(game): return 'a1-b1'",
        }
    )
    printed = tournament("a b/bot.py --games 1 --csv out.csv --save games.txt")
    rows = sheet()
    assert {name: row["forfeits"] for name, row in rows.items()} == {
        "'=Zoë 王": "0",
        "a/bot.py": "0",
        "heapq": "0",
        "b/bot.py": "3",
    }
    assert "not playing: a/chains.py\n" in printed and "not playing: a/late.ipynb\n" in printed
    assert "b/bot.py forfeited 3 games, first at move" in printed and not Path("a/__pycache__").exists()
    assert (
        len({seat.name for each in read_records(Path("games.txt").read_bytes()) for seat in each.seats}) == 4
    )


def test_a_student_who_handed_in_no_bot_does_not_hold_up_the_class(tournament):
    hand_in({"ann/bot.py": FIRST, "zoe/bot.ipynb": "{}"})
    printed = tournament("ann/ zoe/ easy --games 1")
    assert printed.startswith("2 players") and "zoe has no .py file" in printed


def test_an_error_in_a_library_names_the_line_of_the_bot_that_called_it(tournament):
    calls = "from websockets.uri import parse_uri\ndef pick(game): parse_uri(game.size)"
    hand_in({"a/bot.py": "import chains\nmove = chains.pick", "a/chains.py": calls})
    assert " (chains.py, line 2)" in tournament("a easy --games 1")


def test_long_names_stay_apart_in_a_record():
    names = seat_names([function_player(f"{'a' * 30}{n}{'z' * 30}", "", "") for n in range(200)])
    assert len(set(names)) == 200 and max(map(len, names)) <= 40


def test_one_seed_gives_one_table_on_any_number_of_processes_and_no_file_is_lost(tournament):
    hand_in({"moody.py": MOODY})
    arguments = "moody.py easy easy --games 12 --seed 3 --csv out.csv --save games.txt --jobs"
    one, three = (tournament(f"{arguments} {jobs}") for jobs in (1, 3))
    assert one.split("\n\n")[1] == three.split("\n\n")[1] and "easy (2)" in one
    for new, old in (("out.csv", "out-old.csv"), ("games.txt", "games-old.txt")):
        assert Path(new).read_bytes() == Path(old).read_bytes() and f"{new} is kept in {old}" in three
    starts = [each.name(0) for each in read_records(Path("games.txt").read_bytes())]
    assert [*map(starts.count, sheet())] == [12, 12, 12]
    assert sum(float(row["points"]) for row in sheet().values()) == 36


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("easy", "2 to 200 players"),
        ("easy empty", "no .py file"),
        ("easy nobody", "not a player"),
        ("easy lost.py", "no file lost.py"),
        ("easy clas/", "no folder clas/"),
        ("easy .", "give ./*/"),
        ("ann empty", "and this has 1.\n  Not a .py file"),
        ("easy easy easy --games 50000", "150000 games"),
        ("easy easy --csv missing/out.csv", "missing/out.csv cannot be written"),
        ("easy easy --csv empty", "empty cannot be written"),
        ("easy easy --csv ./games.txt", "a file each"),
    ],
)
def test_a_tournament_that_cannot_start_says_why_and_changes_no_file(tournament, arguments, cause):
    hand_in({"games.txt": "earlier", "empty/notes.txt": "", "ann/bot.py": FIRST})
    assert cause in tournament(f"{arguments} --save games.txt", status=1)
    assert Path("games.txt").read_text() == "earlier"


def test_games_that_ended_out_of_turn_are_kept_after_ctrl_c():
    def results():
        yield from (Result(None, 0, number=number) for number in (3, 0, 2))
        raise KeyboardInterrupt

    kept = []
    with pytest.raises(KeyboardInterrupt):
        kept.extend(each.number for each in in_order(results()))
    assert kept == [0, 2, 3]


STALLS = """import os, time
games = 0
def move(game):
    global games
    games += len(game.moves) < 2
    if games == 4:
        with open("pid.tmp", "w") as file: file.write(str(os.getpid()))
        os.rename("pid.tmp", "pid")
        time.sleep(600)
    return game.legal_moves[0]
"""


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_keeps_what_was_played_and_leaves_no_process(tournament, how):
    hand_in({"stalls.py": STALLS})
    arguments = "tournament stalls.py easy --size 2x2 --seconds 60 --csv out.csv --save games.txt"
    start = (
        "import signal as s, game.cli.main as m; s.signal(s.SIGINT, s.default_int_handler); exit(m.main())"
    )
    command, environment = (
        [sys.executable, "-c", start, *arguments.split()],
        os.environ | {"PYTHONPATH": str(ROOT)},
    )
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        while not Path("pid").exists() and process.poll() is None:
            time.sleep(0.02)
        process.send_signal(how)
        assert "Stopped after 3 of 10 games" in process.communicate()[0] and process.returncode == 130
    assert sum(float(row["points"]) for row in sheet().values()) == 3
    assert [each.game.is_over for each in read_records(Path("games.txt").read_bytes())] == [True] * 3
    with pytest.raises(ProcessLookupError):
        os.kill(int(Path("pid").read_text()), 0)


def test_the_table_in_the_docs_is_what_the_command_prints(tournament):
    guide = (ROOT / "docs" / "matches.md").read_text(encoding="utf-8")
    arguments, shown = guide.split("$ dots-and-boxes tournament ")[1].split("```")[0].split("\n", 1)
    assert tournament(arguments) == shown
