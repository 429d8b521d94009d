import json
import sys

import pytest

from game import Game
from game.rules.outcome import Forfeit
from game.rules.record import Record
from game.rules.variations import MoveTree

A, B, C, D = "a1-b1", "a1-a2", "b1-b2", "a2-b2"
TREE = MoveTree().add([A, B, C]).add([A, C, D]).add([D]).with_comment([A, C], "why?")
PLAIN = Record.of_people(Game("2x2", moves=[A, B, C]))


def test_a_new_move_is_the_last_variation_and_an_old_one_changes_nothing():
    assert TREE.main_line == (A, B, C)
    assert list(TREE.at([A]).branches) == [B, C]
    assert TREE.continuation([A, C]) == (D,)
    assert TREE.add([A, C]) == TREE
    assert [A, C, D] in TREE
    assert [A, D] not in TREE


def test_promoting_keeps_every_line_and_comment():
    promoted = TREE.promote([A, C])
    assert promoted.main_line == (A, C, D)
    assert promoted.at([A, C]).comment == "why?"
    assert promoted != TREE
    assert promoted.promote([A, B]) == TREE


def test_deleting_the_main_line_leaves_the_first_variation_in_its_place():
    assert TREE.delete([A, B]).main_line == (A, C, D)
    assert TREE.main_line == (A, B, C)
    with pytest.raises(KeyError):
        TREE.delete([B])


def test_a_comment_keeps_its_paragraphs_and_loses_its_control_codes():
    assert TREE.with_comment([], " a \x1b b\r\n\r\nc\ud800").comment == "a b\nc?"


def test_a_record_without_comments_or_variations_is_a_plain_one():
    assert PLAIN.with_tree(PLAIN.tree) == PLAIN
    assert PLAIN.with_tree(TREE) != PLAIN
    assert PLAIN.with_tree(TREE).rewound(0) == PLAIN.rewound(0)


def test_the_main_line_is_always_the_game():
    record = PLAIN._replace(forfeits=(Forfeit(1),)).with_tree(TREE)
    assert record.winners == (0,)
    other = record.with_tree(TREE.promote([D]))
    assert (other.game.moves, other.forfeits) == ((D,), ())
    assert record.rewound(3).play("B2 A2").annotations == TREE.add([A, B, C, D])
    assert record.rewound(2).annotations == TREE.delete([A, B, C])
    assert record.rewound(1).annotations == MoveTree().add([A]).add([D])
    assert record.rematch().annotations is None


def test_the_longest_game_is_saved_with_its_variations_without_recursion():
    moves = Game("9x9").legal_moves
    tree = MoveTree().add(moves).with_comment([], "start")
    for count in range(len(moves) - 1):
        tree = tree.add([*moves[:count], moves[-1]])
    record, limit = Record.of_people(Game("9x9")).with_tree(tree), sys.getrecursionlimit()
    sys.setrecursionlimit(120)
    try:
        assert Record.from_data(json.loads(json.dumps(record.to_data()))) == record
    finally:
        sys.setrecursionlimit(limit)


@pytest.mark.parametrize(
    "rows", [[], 1, [[1, A, ""]], [[0, "", ""], [2, A, ""]], [[0, "", ""], [1, A, ""], [2, A, ""]]]
)
def test_a_damaged_save_is_refused(rows):
    with pytest.raises(ValueError, match=r"rows of a depth|already drawn"):
        Record.from_data(PLAIN.to_data() | {"tree": rows})
