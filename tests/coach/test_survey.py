"""The count of long chains, as it is shown during a game."""

from random import Random

from game import Game
from game.app.coach.chain_count import chain_count
from game.coach.survey import chains_of
from game.rules.chains import boxes_left, find_chains, safe_lines, take_all
from game.rules.record import Record, Seat
from tools.themes import casual_positions


def said(game):
    return chain_count(Record(game, (Seat(),) * game.players), chains_of(game))


def test_the_count_favours_whoever_wins_a_board_of_long_chains():
    for rows in (2, 3, 4):
        game = Game(f"5x{rows}", 2, [name for name in Game(f"5x{rows}").legal_moves if name[0] != name[3]])
        found, controller = chains_of(game), ("Orange", "Blue")[game.turn]
        assert (found["long"], len(found["gifts"])) == (rows, 6 * rows)
        assert said(game) == f"{rows} long chains are left, and no more can form. That favours {controller}."
        assert "has control" in said(game.play("a1-a2"))
    assert [chains_of(Game(size))["wants_odd"] for size in ("3x3", "4x4")] == [1, 0]
    assert "favours nobody" in said(Game("4x4", 3))


def test_the_words_fit_the_stage_of_the_game():
    rng, seen = Random(1), set()
    for size in ["2x2", "3x3", "4x3", "4x4"] * 15:
        positions = list(casual_positions(size, rng))
        for at, start in enumerate(positions):
            board, rest, text = (
                start.board,
                take_all(start.board, start.free),
                said(Game.from_position(start)),
            )
            later = [find_chains(board, take_all(board, each.free)) for each in positions[at:]]
            long = [{chain.boxes for chain in chains if len(chain.boxes) > 2} for chains in later]
            if "yet" in text:
                assert safe_lines(board, rest) and boxes_left(board, rest) == len(board.sides)
            if "none can form" in text:
                assert not any(long)
            if "no more can form" in text or "loops do not count" in text:
                assert all(each <= long[0] for each in long)
            seen.add(text.lstrip("0123456789 ")[:22].partition(".")[0])
    assert seen >= {
        "No long chain yet",
        "No long chain now",
        "No long chain is left ",
        "No long chain is left,",
    }
