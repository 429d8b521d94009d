"""Little Golem games, KSquares files and diagrams."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game import Game, Position
from game.formats.records import InvalidRecordError, read_record, read_records
from game.rules.record import Record, Seat
from game.view.text import text_board
from tests.formats.test_pasted import WHOLE, WRAPPERS
from tests.support import SAMPLES, games

GOLEM_TAGS = '[Event "Example"]\n[Size "2"]\n[Yellow "Jo"]\n[Red "Al"]\n\n'
GOLEM = GOLEM_TAGS + ";b[vbb];r[vbc];b[vba];r[vaa];b[hbb];r[vac];b[hca];r[hbahaa];b[vabhcbhab]\n"
DOTS = "1011 2021 0001 0102 1121 2122 0010 0111 0212 1112 1020 1222"
KSQUARES = "2,2\n" + "".join("({}, {}) - ({}, {})\n".format(*line) for line in DOTS.split())
BOX = "# one box taken\n+-+ +\nIH|  \n+=+ +\n     \n+ + +\n"
FORUM = "+---+---+   +\n| A | B |\n+---+---+   +\n\n+   +   +---+\n"
OPENSPIEL = "┌───┬╴ ╶┬╴ ╶┐\n             \n├╴ ╶┼╴ ╶┼───┤\n        │ 1 │\n└╴ ╶┴╴ ╶┴───┘\n"
PIECES = [{"piece": piece} for piece in ("r(e5,h)", "b(e5,v)", "r(f5,v)", "b(e6,h)", "b(a1,h)")]
CHAMPIONSHIP = (
    json.dumps({"game": PIECES, "BScore": 1, "RScore": 0, "B": "{Jo}", "R": "北京"}, ensure_ascii=False)
    + "\n"
)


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


@given(games(), st.sampled_from([(), (Seat("Al"), Seat("Al")), (Seat("Orange"), Seat("مريم", 2))]))
def test_what_show_prints_reads_back_with_its_owners_seats_and_turn(game, named):
    seats = (*named, *[Seat()] * 4)[: game.players]
    record = read_record(text_board(Record(game, seats)))
    start = record.game.start
    assert (start.lines, start.owners, start.scores) == (
        game.position.lines,
        game.position.owners,
        game.scores,
    )
    assert [seat.name for seat in record.seats] == [seat.name for seat in seats]
    assert game.is_over or (start.turn, record.annotations) == (game.turn, None)


def test_a_diagram_keeps_who_owns_each_box():
    assert read_record(FORUM.replace("A | B", "B | A")).game.start.owners == {"a2": 1, "b2": 0}


@pytest.mark.parametrize(
    ("top", "walls", "turn"),
    [("+-+ +", "I", 0), ("+-+-+", "/", 1), ("+=+ +", "|", 0), ("+=+=+", "|", 1), ("+-+=+", "I", 1)],
)
def test_lines_in_one_seats_characters_leave_the_turn_to_the_count(top, walls, turn):
    assert read_record(f"{top}\n{walls}\n+ + +\n\n+ + +").turn == turn


def test_a_caption_belongs_to_its_own_diagram():
    for text in (f"{FORUM}A to move\n{FORUM}B to move", f"A to move\n{FORUM}B to move\n{FORUM}"):
        assert [record.turn for record in read_records(text)] == [0, 1]
    empty = "+ + +\n\n+ + +\n\n+ + +\n"
    assert [read_record(f"{empty}{name} to move").turn for name in ("Blue", "Orange", "B", "2")] == [
        0,
        1,
        1,
        1,
    ]


def test_a_comment_may_stand_on_an_empty_row_of_boxes():
    for text in ("+ +-+\n# why?\n+ + +\n\n+ + +", "+ +-+\n\n+ + +\n      # look here\n+ + +"):
        assert read_record(text).game.start == Position("2x2", ["b3-c3"], turn=1)


def test_openspiels_board():
    start = read_record(OPENSPIEL).game.start
    assert (start.size, start.owners) == ("3x2", {"c1": 0})
    assert set(start.lines) == {"a3-b3", "c1-d1", "c2-d2", "c1-c2", "d1-d2"}


def test_the_championships_records():
    record = read_record(CHAMPIONSHIP.encode())
    assert record.game == Game("5x5", moves=["e5-f5", "e5-e6", "f5-f6", "e6-f6", "a1-b1"])
    assert (record.scores, record.seats) == ((0, 1), (Seat("北京"), Seat("{Jo}")))
    assert read_record(json.dumps(json.loads(CHAMPIONSHIP), indent=2, sort_keys=True)) == record


@pytest.mark.parametrize("text", [GOLEM, KSQUARES, BOX, FORUM, OPENSPIEL, CHAMPIONSHIP], ids=range(6))
@pytest.mark.parametrize(
    "wrapper", ["reply", "reply to a reply", "forwarded", "signature", "named fence", "chat on each line"]
)
def test_each_format_may_come_by_mail_or_chat(text, wrapper):
    assert read_record(WRAPPERS[wrapper](text)) == read_record(text)


@pytest.mark.parametrize(
    ("text", "between"),
    [(GOLEM, ""), (KSQUARES, ""), (BOX, "\n"), (FORUM, "\n\n"), (FORUM, "or:\n"), (CHAMPIONSHIP, "")],
    ids=range(6),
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
        ("Well . . . no.", "not a record"),
        ("Dear all,\nsee you at 5.", "not a record"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a record"),
        ('{"version": 1, "games": []}', "not a record"),
        ((SAMPLES / "backup-1.json").read_bytes(), "not a record"),
        ("1. e4 e5\n2. Nf3 Nc6", "not a record"),
        ("1. e2-e4 e7-e5", "not a record"),
        ("(;GM[1]SZ[19];B[pd];W[dd])", "not a record"),
        ("1. a1-b1", "Add a line such as"),
        ("Our game:\n> a1-b1 a1-a2 b1-b2 a2-b2 0-1\nBye", "Add a line such as"),
        ("1. a1-b1\n2. a1-a2\n3. a1-a2", "Add a line such as"),
        (";b[hcc];r[vbd]", "Add a line such as"),
        ("+ +\n|\n+-+\n\n+ +\n\n+ +", "1x3 is too small"),
        ("+ + + +\n\n+ +-+ +", "3x1 is too small"),
        (CHAMPIONSHIP + CHAMPIONSHIP[:60], "Line 2: This record is cut short"),
        (CHAMPIONSHIP.replace("b(a1", "r(a1"), "Move 5: .* in turn 4, the wrong player moves"),
        (CHAMPIONSHIP.replace("f5,v", "f5,h"), "Move 3: .* is not a line of the 5x5 board"),
        (CHAMPIONSHIP.replace("f5,v", "f5"), "Move 3: .* is not a piece"),
        (CHAMPIONSHIP.replace('"RScore": 0', '"RScore": 2'), "The score is given as 2-1"),
    ],
    ids=range(34),
)
def test_a_damaged_one_names_its_line_and_cause(text, cause):
    with pytest.raises(InvalidRecordError, match=cause):
        read_record(text)
