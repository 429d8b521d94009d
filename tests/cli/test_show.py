from xml.etree import ElementTree

import pytest

from game import Game, read_record
from game.cli.main import main
from game.coach.course import LESSONS
from game.coach.puzzles import puzzles
from game.rules.record import Record, Seat
from game.view.picture import picture
from tests.formats.test_other_formats import BOX, GOLEM, KSQUARES
from tests.formats.test_pasted import CLEAN, SIZE, UNFINISHED
from tests.formats.test_records import SAMPLE


@pytest.fixture
def show(tmp_path, capsys):
    def run(text, *options):
        (tmp_path / "game.txt").write_text(text, encoding="utf-8")
        return main(["show", str(tmp_path / "game.txt"), *map(str, options)]), *capsys.readouterr()

    return run


def test_show_prints_the_board_with_names_as_text_and_the_score_last(tmp_path, capsys):
    file = tmp_path / "game.txt"
    file.write_text(SAMPLE.replace("Zoë", "\x1b[2J").replace('First "1"', 'First "2"'), encoding="utf-16")
    assert main(["show", str(file)]) == 0
    shown = capsys.readouterr().out
    assert " 2 +---+   +   +\n   | 1 |\n 1 +---+" in shown
    assert shown.endswith("Score: 1-0\n")
    assert "\x1b" not in shown
    file.write_text("a1-b1")
    assert [main(["show", str(path)]) for path in (file, tmp_path / "missing")] == [1, 1]


@pytest.mark.parametrize(
    ("text", "score"),
    [(CLEAN, "3-1"), (GOLEM, "3-1"), (KSQUARES, "3-1"), (BOX, "1-0"), ("https://x.test/?size=2x2", "0-0")],
    ids=range(5),
)
def test_show_reads_every_format(show, text, score):
    status, shown, _ = show(text)
    assert (status, shown.splitlines()[-1]) == (0, f"Score: {score}")


def test_show_draws_the_lines_of_a_starting_position(show):
    assert " 3 +---+   +\n   | " in show(BOX)[1]


def test_several_games_are_listed_and_one_is_chosen(show):
    text = UNFINISHED + CLEAN + SIZE + "0 6 7 2"
    status, listed, message = show(text)
    assert (status, listed.splitlines()[1]) == (1, "2. 2x2, Blue v Orange, 3-1")
    assert "--game N" in message
    assert show(text, "--game", 2)[1].endswith("Score: 3-1\n")
    for number, cause in [(3, "0 is a number"), (0, "from 1 to 3"), (4, "from 1 to 3")]:
        status, shown, message = show(text, "--game", number)
        assert (status, shown) == (1, "")
        assert cause in message


def test_show_writes_a_picture_but_never_over_the_record(show, tmp_path):
    assert show(CLEAN, "--svg", tmp_path / "board.svg")[0] == 0
    assert "Blue: 3" in "".join(ElementTree.parse(tmp_path / "board.svg").getroot().itertext())
    assert show(CLEAN, "--svg", tmp_path / "game.txt")[0] == 1
    assert (tmp_path / "game.txt").read_text() == CLEAN


@pytest.mark.parametrize("character", "\uffff\ufffe\ud800\x00\x0b\x1f", ids=ascii)
def test_a_character_that_xml_forbids_does_not_break_the_picture(character):
    game = Game("2x2", moves=["a1-b1", "a1-a2", "b1-b2", "a2-b2"])
    drawn = picture(Record(game, (Seat("<&>"), Seat(f"{character}Jo"))))
    assert "\ufffdJo: 1" in "".join(ElementTree.fromstring(drawn.encode()).itertext())


def test_show_draws_any_position_with_marks_and_alt_text(show, tmp_path):
    out = tmp_path / "board.svg"
    assert show(CLEAN, "--svg", out, "--move", 1, "--marks", "b2-c2:good,a1:<A>")[1].endswith("Score: 0-0\n")
    svg = ElementTree.parse(out).getroot()
    assert svg.find("{*}title").text.endswith("Ticked: b2-c2. Marked: a1 (<A>).") and "<A>" in svg.itertext()
    assert show(CLEAN, "--svg", out, "--alt", "Mine & <yours>")[0] == 0
    assert ElementTree.parse(out).find("{*}title").text == "Mine & <yours>"
    for options, cause in [
        (["--svg", out, "--marks", "z9"], "not a mark"),
        (["--svg", out, "--move", 99], "from 0 to 12"),
        (["--chains"], "Add --svg"),
    ]:
        status, shown, message = show(CLEAN, *options)
        assert (status, shown) == (1, "") and cause in message
    assert "Mine" in out.read_text()


def test_show_follows_a_link_to_a_puzzle_or_a_lesson(show):
    for query, position in (
        ("puzzle=7&size=2x2", puzzles()[6].position),
        ("lesson=3&step=2", LESSONS[3][1].position),
    ):
        assert read_record(show(f"https://x.test/?{query}")[1]).game.start == position
    own = show("https://x.test/?puzzle=own&size=2x2&setup=a1-b1&goal=win#task=Why%3F&answer=So...")[1]
    assert read_record(own).game.start.lines == ("a1-b1",)
    assert show("https://x.test/?puzzle=daily")[0] == 0
    assert "The puzzle must be a whole number" in show("https://x.test/?puzzle=0")[2]
