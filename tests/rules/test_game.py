import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game import Game, IllegalMoveError, InvalidMoveError, InvalidSettingError, InvalidSizeError, Position
from game.rules.record import Record, Seat, clean_name
from tests.support import games, json_values


def closed_boxes(game):
    """Counted from the names alone, with none of the board's tables."""
    drawn = set(game.moves)
    columns, rows = map(int, game.size.split("x"))
    return sum(
        {f"{a}{y}-{b}{y}", f"{a}{y + 1}-{b}{y + 1}", f"{a}{y}-{a}{y + 1}", f"{b}{y}-{b}{y + 1}"} <= drawn
        for a, b in zip("abcdefghi"[:columns], "bcdefghij", strict=False)
        for y in range(1, rows + 1)
    )


@given(games(finished=True))
def test_every_move_keeps_the_rules(whole):
    game = Game(whole.size, whole.players)
    columns, rows = map(int, game.size.split("x"))
    assert len(game.legal_moves) == 2 * columns * rows + columns + rows
    for move in whole.moves:
        assert game.winners == ()
        before = game.moves, game.scores, game.turn
        after = game.play(move)
        gained = closed_boxes(after) - sum(game.scores)
        assert (game.moves, game.scores, game.turn) == before
        assert after.scores == tuple(s + gained * (p == game.turn) for p, s in enumerate(game.scores))
        assert after.turn == (game.turn if gained else (game.turn + 1) % game.players)
        assert set(after.legal_moves) == set(game.legal_moves) - {move}
        game = after
    assert game == whole
    assert sum(game.scores) == columns * rows
    assert game.winners == tuple(p for p, score in enumerate(game.scores) if score == max(game.scores))


def test_one_line_can_close_two_boxes_for_one_extra_line():
    game = Game("2x2", 2, ["a1-b1", "b1-c1", "a2-b2", "b2-c2", "a1-a2", "c1-c2", "b1-b2"])
    assert (game.scores, game.turn) == ((2, 0), 0)
    assert game.play("a3-b3").turn == 1


def test_a_draw_is_between_the_top_scores_only():
    moves = "a1-b1 b1-c1 a2-b2 b2-c2 a1-a2 c1-c2 a3-b3 b3-c3 a2-a3 b1-b2 c2-c3 b2-b3"
    game = Game("2x2", 3, moves.split())
    assert (game.scores, game.winners) == ((2, 2, 0), (0, 1))


@pytest.mark.parametrize(
    "size", ["1x1", "10x2", "4", "4x4x4", "", "-3x3", "٣x٣", "9" * 5000 + "x2", 4, None, []]
)
def test_a_bad_size_is_refused(size):
    with pytest.raises(InvalidSizeError, match="size"):
        Game(size)


@pytest.mark.parametrize("players", [1, 5, "2", 2.0, True, None])
def test_a_bad_number_of_players_is_refused(players):
    with pytest.raises(InvalidSettingError, match="players"):
        Game("3x3", players)


@pytest.mark.parametrize(
    ("move", "error", "cause"),
    [
        ("a1-b1", IllegalMoveError, "already drawn"),
        ("a1-b2", InvalidMoveError, "neighbouring"),
        ("a1-a1", InvalidMoveError, "neighbouring"),
        ("d4-e4", InvalidMoveError, "off the 3x3 board"),
        ("a0-a1", InvalidMoveError, "off the 3x3 board"),
        ("hello", InvalidMoveError, "not a line"),
        (7, InvalidMoveError, "not a line"),
        ([], InvalidMoveError, "not a line"),
    ],
)
def test_a_bad_move_names_its_cause(move, error, cause):
    with pytest.raises(error, match=cause):
        Game("3x3").play("a1-b1").play(move)


@given(games(), st.integers(0, 3))
def test_a_record_survives_json_and_scores_by_seat(game, first):
    rotated = Game.from_position(game.start.rotated(first), game.moves)
    record = Record(rotated, (Seat("Zoë"), *[Seat("", 7)] * (game.players - 1)))
    assert Record.from_data(json.loads(json.dumps(record.to_data()))) == record
    assert record.scores[record.first] == game.scores[0]
    assert record.scores[record.turn] == game.scores[game.turn]


@given(st.sampled_from(["size", "seats", "first", "moves", "forfeits"]), json_values)
def test_a_damaged_record_is_a_value_error_or_a_record(key, value):
    data = Record(Game("3x3"), (Seat(), Seat())).to_data() | {key: value}
    try:
        assert Record.from_data(data).game.players in (2, 3, 4)
    except ValueError as error:
        assert len(str(error)) < 600


@given(games(finished=True), st.integers(0, 180))
def test_a_game_from_any_position_ends_as_the_whole_game_does(whole, count):
    part = whole.rewound(count)
    start = Position(whole.size, part.moves, part.scores, part.turn)
    rest = Game(whole.size, start=start, moves=whole.moves[count:])
    assert (start, rest.position, rest.winners) == (part.position, whole.position, whole.winners)
    assert eval(repr(rest)) == rest
    assert Record.from_data(json.loads(json.dumps(Record.of_people(rest).to_data()))).game == rest


def test_closed_boxes_that_the_scores_leave_out_count_for_nobody():
    start = Position("2x2", set(Game("2x2").legal_moves) - {"c2-c3"}, (1, 0), turn=1)
    game = Game("2x2", start=start).play("c2-c3")
    assert (game.scores, game.winners, game.run) == ((1, 1), (0, 1), 1)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Position("2x2", ["a1-b1", "B1-A1"]), "a1-b1 is listed twice"),
        (lambda: Position("2x2", "a1-b1"), "list"),
        (lambda: Position("2x2", scores=(1, 0)), "add up to 1, but 0 boxes are closed"),
        (lambda: Position("2x2", scores=(-1, 0)), "A score"),
        (lambda: Position("2x2", scores=(0,)), "players"),
        (lambda: Position("2x2", turn=2), "player to move"),
        (lambda: Game("3x3", start=Position("2x2")), "it is 2x2"),
        (lambda: Game("2x2", 2, start=Position("2x2", scores=(0, 0, 0))), "3 players"),
    ],
)
def test_a_bad_position_names_its_cause(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()


def test_names_keep_their_text_and_lose_control_codes():
    assert clean_name(" <b>محمد</b> 👩‍👧 ") == "<b>محمد</b> 👩‍👧"
    assert clean_name("a\x1b[2J\u202eb\n\ud800") == "a [2J b ?"
    with pytest.raises(InvalidSettingError, match="40 characters"):
        clean_name("x" * 41)
