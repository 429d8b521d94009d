from urllib.parse import urlencode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game import Game
from game.formats.importing import import_games
from game.formats.links import link_query, position_fields
from game.formats.pasted import decode
from game.formats.records import InvalidRecordError
from game.rules.record import Record
from tests.support import games

LINK = "https://example.org/dots/?mode=analysis&size=3x3&moves=a1-b1,c2-c3"
RECORD = Record.of_people(Game("3x3", moves=["a1-b1", "c2-c3"]))


@given(games(), st.integers(0, 20), st.sampled_from([link_query, urlencode]))
def test_any_share_link_imports_as_its_position(game, count, spelling):
    record = Record.of_people(Game.from_position(game.rewound(count).position, game.moves[count:]))
    assert import_games(f"https://example.org/?{spelling(position_fields(record))}") == [record]
    [linked] = import_games(f"?{spelling(position_fields(record))}")
    for carried in (linked, Record.from_data(record.to_data())):
        assert carried.game.position.owners == game.position.owners


@pytest.mark.parametrize(
    "text",
    [
        f"Look: {LINK}. Nice, isn't it?\nJo",
        f"> <{LINK}#top>",
        f"[{LINK}]({LINK})",
        LINK.replace("&", "&amp;"),
        "> " + LINK.replace(",", ",\n> "),
        LINK.encode("utf-16"),
    ],
    ids=range(6),
)
def test_a_link_may_come_in_a_message(text):
    assert import_games(text) == [RECORD]


def test_a_record_wins_over_a_link_beside_it():
    assert import_games(f'{LINK}\n[Size "2x2"]') == [Record.of_people(Game("2x2"))]


def test_a_link_that_is_no_game_says_why():
    [cut] = import_games(LINK[:-1])
    assert "Move 2: 'c2-c' is not a line" in str(cut)
    for text, cause in [
        ("https://example.org/#room=ABCD", "invitation"),
        ("https://x.test/?size=big", "not a record"),
    ]:
        with pytest.raises(InvalidRecordError, match=cause):
            import_games(text)


def test_a_link_that_ends_in_an_ellipsis_is_not_taken_for_the_whole_game():
    assert "cut short" in str(import_games(f"{LINK}...")[0])


def test_a_clock_with_a_space_does_not_end_the_link():
    [record] = import_games(LINK.replace("&moves", "&clock=0.25 1&moves"))
    assert (record.game, record.control) == (RECORD.game, (15, 1))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_one_rare_character_anywhere_in_a_file_is_decoded(encoding):
    for word in ["Åsa", "Þór", "€", *(["Al王", "a−b", "x\u200by"] if "utf" in encoding else [])]:
        for text in (f'{word}\n[Size "2x2"]', f'[Size "2x2"]\n[Seat1 "{word}"]'):
            assert decode(text.encode(encoding)) == text
    text = "a1-b1 " * 50_000 + "Zoë."
    assert decode(text.encode(encoding)) == text
