"""Little Golem games, KSquares files and diagrams."""

import pytest
from hypothesis import given

from game import Game, Position
from game.formats.records import InvalidRecordError, read_record, read_records
from game.rules.record import Record, Seat
from game.view.text import text_board
from tests.formats.test_pasted import WHOLE, WRAPPERS
from tests.support import games

GOLEM_TAGS = '[Event "Example"]\n[Size "2"]\n[Yellow "Jo"]\n[Red "Al"]\n\n'
GOLEM = GOLEM_TAGS + ";b[vbb];r[vbc];b[vba];r[vaa];b[hbb];r[vac];b[hca];r[hbahaa];b[vabhcbhab]\n"
DOTS = "1011 2021 0001 0102 1121 2122 0010 0111 0212 1112 1020 1222"
KSQUARES = "2,2\n" + "".join("({}, {}) - ({}, {})\n".format(*line) for line in DOTS.split())
BOX = "# one box taken\n+-+ +\nIH|  \n+=+ +\n     \n+ + +\n"
FORUM = "+---+---+   +\n| A | B |\n+---+---+   +\n\n+   +   +---+\n"


def test_the_same_game_reads_from_little_golem_and_ksquares():
    assert read_record(GOLEM) == WHOLE._replace(seats=(Seat("Jo"), Seat("Al")))
    assert read_record(KSQUARES) == WHOLE


def test_boards_that_are_not_square_keep_their_way_up():
    assert read_record("3,2\n# a note\n(3,2)-(2,2)").game == Game("3x2", moves=["c3-d3"])
    assert read_record(". . .-.\n\n. . . .\n\n. . . .").game.start.lines == ("c3-d3",)


def test_a_little_golem_game_may_end_by_resignation():
    record = read_record(GOLEM_TAGS + ";b[hcb];r[resign] 1-0")
    assert (record.game.moves, record.outcome) == (("b1-c1",), ((0,), "resignation"))


def test_a_diagram_gives_lines_scores_and_the_likely_turn():
    record = read_record(BOX)
    assert record.game.start == Position("2x2", ["a2-b2", "a2-a3", "b2-b3", "a3-b3"], (1, 0), 0)
    assert "does not say whose turn" in record.tree.comment
    assert read_record(BOX.replace("H", "C")).game.start.scores == (0, 1)
    assert (read_record(FORUM).scores, read_record(FORUM).turn) == ((1, 1), 0)
    told = read_record(FORUM + "B to move")
    assert (told.turn, told.annotations, told.seats) == (1, None, (Seat("A"), Seat("B")))
    assert read_record(FORUM.replace("A", "Z").replace("B", " ")).scores == (1, 0)


@given(games())
def test_what_show_prints_reads_as_a_diagram(game):
    start = read_record(text_board(Record.of_people(game))).game.start
    assert (start.size, start.lines) == (game.size, game.position.lines)
    assert (*start.scores, 0, 0)[: game.players] == game.scores


@pytest.mark.parametrize("text", [GOLEM, KSQUARES, BOX, FORUM], ids=range(4))
@pytest.mark.parametrize(
    "wrapper", ["reply", "reply to a reply", "forwarded", "signature", "named fence", "chat on each line"]
)
def test_each_format_may_come_by_mail_or_chat(text, wrapper):
    assert read_record(WRAPPERS[wrapper](text)) == read_record(text)


@pytest.mark.parametrize(
    ("text", "between"),
    [(GOLEM, ""), (KSQUARES, ""), (BOX, "\n"), (FORUM, "\n\n"), (FORUM, "or:\n")],
    ids=range(5),
)
def test_a_file_may_hold_several(text, between):
    assert read_records(text + between + text) == [read_record(text)] * 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (GOLEM.replace(";b[vba]", ""), "Line 6: .* in turn 3, the wrong player moves"),
        (GOLEM.replace("vba", "vca"), "'vca' is not a line of the 2x2 board"),
        (GOLEM.replace("vba", "vb"), "'vb' is not a Little Golem turn"),
        (GOLEM_TAGS + ";b[vbb];r[vb", "Line 6"),
        (GOLEM + "1-3", "The score is given as 1-3"),
        (KSQUARES[4:], "Line 1: A KSquares game begins with its size"),
        (KSQUARES[:-4], "Line 13: .* is not a KSquares line"),
        (KSQUARES.replace("2,2", "1,2"), "Line 1: The size must be"),
        (KSQUARES.replace("(2, 0) - (2, 1)", "(2, 0) - (3, 0)"), "Line 3: .* is not a line of the 2x2 board"),
        (BOX.replace("IH|", " H|"), "Line 3: 'H' marks a box that is not closed"),
        (BOX.replace("IH|", " IH|"), "Line 3: This row does not line up"),
        (FORUM.replace("+   +   +-", "+ + +-"), "Line 5: This row does not line up"),
        (FORUM.replace("\n\n", "\n"), "Line 4: The diagram lacks a row"),
        (FORUM + "\n+   x   +   +", "Line 7: This row does not line up"),
        (FORUM + "|", "Line 6: This row does not line up"),
        ("Well . . . no.", "board’s size"),
    ],
    ids=range(16),
)
def test_a_damaged_one_names_its_line_and_cause(text, cause):
    with pytest.raises(InvalidRecordError, match=cause):
        read_record(text)
