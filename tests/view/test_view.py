import xml.etree.ElementTree as ET

import pytest
from hypothesis import given

from game import Game, Position
from game.rules.board import board_of
from game.rules.record import Record, Seat
from game.view import words
from game.view.layout import ARROWS, line_beyond
from game.view.names import initial, initials
from game.view.svg import diagram, live_board
from tests.support import sizes

DRAWN = "a1-b1 b1-c1 a2-b2 b2-c2 a1-a2 c1-c2 a3-b3 b3-c3 a2-a3 b1-b2 c2-c3 b2-b3"


@given(sizes)
def test_the_arrow_keys_reach_every_line(size):
    board, reached, todo = board_of(size), {0}, [0]
    while todo:
        line = todo.pop()
        found = {line_beyond(board, line, key) for key in ARROWS} - reached
        reached |= found
        todo += found
    assert len(reached) == len(board.dots)


@pytest.mark.parametrize(
    ("name", "mark"),
    [
        ("zoë", "Z"),
        ("e\u0301va", "E\u0301"),
        ("👩🏽‍🚀 Sam", "👩🏽‍🚀"),
        ("🇳🇿🇫🇷", "🇳🇿"),
        ("محمد", "م"),
        ("ßa", "ß"),
    ],
)
def test_an_initial_is_one_whole_character(name, mark):
    assert initial(name) == mark


def test_seats_that_share_an_initial_are_told_apart():
    assert initials(Record(Game("2x2", 3), (Seat("Gus"), Seat(), Seat()))) == ["Gu", "O", "Gr"]
    assert initials(Record(Game("2x2"), (Seat("Mia"), Seat("Mum")))) == ["Mi", "Mu"]


def test_a_draw_names_only_those_who_share_it():
    record = Record.of_people(Game("2x2", 3, DRAWN.split(), Position("2x2", (), (0, 0, 0), turn=1)))
    assert words.status(record, None) == "It’s a draw between Orange and Green, 2–2–0"


def test_names_stay_text_in_a_diagram_which_carries_no_live_attributes():
    picture = diagram(Record(Game("2x2", 2, DRAWN.split()), (Seat("<"), Seat("&"))), '"><script>')
    assert set("".join(ET.fromstring(picture).itertext())) == {"<", "&"}
    assert "data-" not in picture
    assert live_board(board_of("4x4")).count("data-line=") == 40
