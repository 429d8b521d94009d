"""The Swedish and Icelandic boards, a head start, and each seat's colour."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.formats.links import position_fields, record_of
from game.rules.record import Seat, colours_of
from game.rules.starts import MOST_AHEAD, VARIANTS, Start, start_of
from tests.support import sizes


def test_a_variant_draws_the_border_or_its_left_and_bottom():
    icelandic = {"a1-b1", "b1-c1", "a1-a2", "a2-a3"}
    drawn = [set(record_of({"size": "2x2", "variant": each}).game.start.lines) for each in VARIANTS]
    assert drawn == [set(), icelandic | {"a3-b3", "b3-c3", "c1-c2", "c2-c3"}, icelandic]


@given(sizes, st.sampled_from(VARIANTS), st.integers(0, MOST_AHEAD), st.integers(1, 2))
def test_a_head_start_never_decides_the_game_and_lasts_through_a_link_and_a_rematch(
    size, variant, boxes, ahead
):
    record = record_of({"size": size, "variant": variant, "boxes": str(boxes), "ahead": str(ahead)})
    start = record.game.start
    assert start.scores[2 - ahead] == 0
    assert (
        start.scores[ahead - 1] == min(boxes, (len(record.game.board.sides) - 1) // 2) or variant == "swedish"
    )
    assert not any(chain.is_open for chain in record.game.chains)
    assert 2 * sum(start.scores) < len(record.game.board.sides)
    assert start_of(start).position(size, 2, 0) == start == record_of(position_fields(record)).game.start
    again = record.rematch().game.start
    assert (again.lines, again.scores, again.turn) == (start.lines, start.scores, 1)


@pytest.mark.parametrize("given", [("danish", 1, 0), ("swedish", 3, 1), ("swedish", 1, 7)])
def test_a_start_that_does_not_exist_is_named(given):
    with pytest.raises(ValueError, match=r"danish|3|7"):
        Start.checked(2, *given)


@given(st.lists(st.integers(0, 4), min_size=2, max_size=4))
def test_no_two_seats_share_a_colour_and_the_first_to_ask_has_it(asked):
    colours = colours_of([Seat(colour=each) for each in asked])
    assert len(set(colours)) == len(asked)
    assert all(colours[asked.index(each)] == each - 1 for each in asked if each)
