import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game import Game, Position
from game.formats.records import InvalidRecordError, read_record, write_record
from game.rules.outcome import Forfeit
from game.rules.record import Record, Seat
from game.rules.variations import MoveTree
from tests.support import SAMPLES, games

SAMPLE = (SAMPLES / "record-1.txt").read_text(encoding="utf-8")
RECORD = Record(Game("3x3", 2, ["a1-b1", "a1-a2", "b1-b2", "a2-b2", "c3-d3"]), (Seat('Zoë "Z"'), Seat("", 7)))
TAGS = SAMPLE.partition("\n\n")[0] + "\n"
seats = st.builds(Seat.checked, st.text(max_size=40), st.none() | st.integers(1, 10))
pieces = st.sampled_from(
    [*SAMPLE.split(), "\n", " ", "[", "]", '"', *"\\{}()+|;", ";b[haa]", "+-+ +", "9" * 50, "é", "\x00"]
)


def without_length(record):
    return re.sub(r'\[RecordLength "[0-9]+"\]\n', "", write_record(record))


def test_version_1_reads_whole_and_is_written_with_its_bot_as_a_step():
    assert read_record(SAMPLE) == RECORD
    assert without_length(RECORD) == SAMPLE.replace(
        '[Level2 "hard"]\n[Strength2 "2"]', '[Step2 "7"]'
    ).replace('Version "1"', 'Version "2"')


@given(games(), st.lists(seats, min_size=4, max_size=4), st.integers(0, 3), st.booleans())
def test_any_game_survives_export_and_import(game, seats, first, resigned):
    resigner = (Forfeit(1),) * resigned
    record = Record(
        Game.from_position(game.start.rotated(first), game.moves), tuple(seats[: game.players]), resigner
    )
    assert write_record(read_record(write_record(record).encode())) == write_record(record)
    assert read_record(write_record(record))._replace(seats=record.seats) == record


@pytest.mark.parametrize(
    "typed",
    [
        TAGS + "a1-b1, a1-a2; b1-b2,a2-b2;c3-d3",
        TAGS + "1.A1–B1 2) a1—a2 3: b1b2 4 b2 − a2 D3 C3.",
        TAGS + "1.\u00a0a1\u00a0‑\u00a0b1\n\n\n2.\ta1--a2 {}\n# a note\nb1\u200b-b2 ａ２－ｂ２ c3-d3",
        "Sunday’s game, 2nd round [final]\n====\n\n" + SAMPLE,
        '[Event "x"] [Round ?]\n'
        + SAMPLE.replace('[Size "3x3"]', "[SIZE “3 × 3”];;").replace('"hard"', "Hard"),
        SAMPLE.replace('[Size "3x3"]', '"[Size ""3x3""]"'),
        SAMPLE.replace("\n", "\r"),
        SAMPLE.replace("\n", "\r\n").encode("cp1252"),
        *(SAMPLE.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")),
    ],
    ids=range(12),
)
def test_a_record_reads_the_same_however_it_was_typed(typed):
    assert read_record(typed) == RECORD


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SAMPLE.replace("b1-b2", "a1-b1"), "Line 12: a1-b1 is already drawn"),
        (SAMPLE.replace("c3-d3", "d3-e3"), "Line 13: 'd3-e3' is off the 3x3 board"),
        (SAMPLE.replace("a1-a2", "a1-b2"), "Line 11: 'a1-b2' does not join"),
        (SAMPLE.replace("a1-a2", "a1-"), "Line 11: 'a1-' is not a line"),
        (SAMPLE.replace("3x3", "3x30"), "Line 1: The size"),
        (SAMPLE.replace('3x3"]', '3x3"'), "Line 1: .* is not a tag"),
        (SAMPLE.replace('First "1"', 'First "3"'), "Line 5: The first seat"),
        (SAMPLE.replace("Seat2", "Seat3"), "Line 4: Seat3 is named"),
        (SAMPLE.replace('Version "1"', 'Version "3"'), "newer version"),
        ('[Size "4x4"]\n' + SAMPLE, "Line 2: Size is given twice"),
        ("1. a1-b\n2. a1-a2\n" + TAGS, "Line 1: 'a1-b' is not a line"),
        ("1. a1-b1", "board’s size"),
        (b"", "That is empty"),
        (b" " * 1_000_001, "limit is 1 MB"),
    ],
    ids=range(14),
)
def test_a_wrong_record_names_its_line_and_cause(text, cause):
    with pytest.raises(InvalidRecordError, match=cause):
        read_record(text)


@given(
    st.text()
    | st.binary()
    | st.lists(pieces).map("".join)
    | st.lists(pieces).map(lambda some: TAGS + "".join(some))
)
def test_any_text_is_a_game_or_a_clear_error(text):
    try:
        assert isinstance(read_record(text), Record)
    except InvalidRecordError as error:
        assert str(error).isprintable()


def test_version_2_reads_whole_and_is_written_with_its_bot_as_a_step():
    text = (SAMPLES / "record-2.txt").read_text(encoding="utf-8")
    start = Position("3x3", ["a1-b1", "a1-a2", "b1-b2", "a2-b2", "b1-c1", "c1-c2"], (1, 0), 1)
    tree = MoveTree("From a book.\nOrange to move.").add(["b2-c2", "c4-d4", "a3-b3"])
    tree = (
        tree.add(["c3-d3", "b2-c2", "a4-b4"]).add(["c3-d3", "a3-a4"]).with_comment(["c3-d3", "a3-a4"], "Why?")
    )
    tree = tree.with_comment(["b2-c2"], "Takes a box {and moves again}.")
    record = Record.of_people(Game.from_position(start)).with_tree(tree)
    assert read_record(text) == record
    assert without_length(record) == text.replace('Version "1"', 'Version "2"')


def test_a_comment_hides_a_tag_inside_it():
    text = (SAMPLES / "record-1-comments.txt").read_text(encoding="utf-8")
    record = read_record(text)
    assert record.tree.at(["a1-b1"]).comment == 'No tag: [Players "3"]\nA second paragraph.'
    assert without_length(record) == text.replace('Version "1"', 'Version "2"')


comments = st.text() | st.lists(pieces | st.sampled_from(["&#123;", "｝", "10:15 Jo: ", "#", "--"])).map(
    "".join
)


@given(games(), st.randoms(), st.lists(comments, max_size=6))
def test_any_start_variations_and_comments_survive_export_and_import(game, rng, texts):
    start = game.rewound(rng.randrange(len(game.moves) + 1)).position
    tree, path, free = MoveTree(), [], Game.from_position(start).legal_moves
    for text in texts:
        path = path[: rng.randrange(len(path) + 1)]
        left = [line for line in free if line not in path]
        path += rng.sample(left, min(len(left), rng.randrange(8)))
        tree = tree.add(path).with_comment(path, text)
    record = Record.of_people(Game.from_position(start)).with_tree(tree)
    assert read_record(write_record(record).encode()) == record


def test_the_deepest_tree_of_the_largest_board_survives_too():
    lines = Game("9x9").legal_moves
    tree = MoveTree()
    for count in range(len(lines) - 1):
        tree = tree.add([*lines[:count], lines[-1]])
    record = Record.of_people(Game("9x9")).with_tree(tree)
    assert read_record(write_record(record)) == record


def test_a_remark_before_a_variation_and_a_mark_after_a_move_become_comments():
    tree = read_record('[Size "2x2"] 1. a1-b1?! ({Or} 1... a1-a2) 2. b1-b2').tree
    assert [row[1:] for row in tree.to_data()[1:]] == [("a1-b1", "?!"), ("b1-b2", ""), ("a1-a2", "Or")]


@pytest.mark.parametrize(
    ("tags", "cause"),
    [
        ('[Setup "a1-b1 a1-"]', "Line 2: 'a1-' is not a line"),
        ('[Setup "a1-b1, B1 A1"]', "Line 2: a1-b1 is listed twice"),
        ('[Setup "a1-b1"]\n[Scores "1-0"]', "Line 3: The scores add up to 1"),
        ('[Setup "a1-b1"] [Players "3"]\n[Scores "0-0"]', "Line 3: .* one score for each player"),
        ('[Setup "a1-b1"]\na1-b1', "Line 3: a1-b1 is already drawn"),
        ('[Scores "1-0"]', "Line 2: The score is given as 1-0"),
    ],
)
def test_an_impossible_start_is_refused(tags, cause):
    with pytest.raises(InvalidRecordError, match=cause):
        read_record(f'[Size "2x2"]\n{tags}')


def test_a_step_of_the_ladder_survives_export():
    for step in range(1, 11):
        record = Record(Game("2x2"), (Seat(), Seat("", step)))
        assert read_record(write_record(record)) == record


@pytest.mark.parametrize(
    "text",
    [
        '[Size "9x9"] a9-a10 {One.} {Two.} (a1-b1 (b1-b2) c1-c2) b9-b10 (d1-d2 {Last.})',
        '[Size "2x2"] [First "2"] [Setup "a1-b1"]',
    ],
)
def test_an_export_that_is_cut_anywhere_after_its_length_is_refused(text):
    whole = write_record(read_record(text)).rstrip()
    for end in range(whole.index("]\n[Players") + 1, len(whole)):
        with pytest.raises(
            InvalidRecordError,
            match="cut short|variation is not closed" if end == len(whole) - 1 else "cut short",
        ):
            read_record(whole[:end])
    assert read_record(whole + "\nb2-c2").game.moves[-1] == "b2-c2"  # a game by mail goes on


def test_a_record_keeps_the_owners_and_an_older_one_deals_them_out():
    lines = [line for line in Game("2x2").legal_moves if "3" not in line]
    record = Record.of_people(Game.from_position(Position("2x2", lines, owners={"a1": 1, "b1": 0})))
    text = write_record(record)
    assert read_record(text).game.start.owners == {"a1": 1, "b1": 0}
    assert read_record(text.replace('[Owners "21"]', "")).game.start.owners == {"a1": 0, "b1": 1}
    assert read_record(text.replace('[Scores "1-1"]', "")).scores == (1, 1)
    for wrong in ("2", "22", "31", "2x"):
        with pytest.raises(InvalidRecordError, match=r"Line 9: The owners must"):
            read_record(text.replace('"21"', f'"{wrong}"'))
