"""What a pointer's path draws. Points are in boxes from the lower left dot, on a board of 3x3."""

import pytest

from game import Game
from tests.web.scripts import run

# Follows one path, and gives what it drew. A step is [what, x, y, seconds].
FOLLOW = """({ lines, drawn, mode, steps, isFinger }) => {
  const made = [];
  const pencil = script.pencil({
    state: (line) => (!lines.includes(line) ? null : drawn.includes(line) ? "drawn" : "free"),
    mode: () => mode,
    draw: (line) => (made.push(line), drawn.push(line)),
    tapBox: (box) => made.push(box),
    preview() {},
  });
  let time = 0;
  for (const [what, x, y, seconds] of steps) {
    const points = [[x, y], [80 * x, 80 * y]];
    time += 1000 * seconds;
    pencil[what](...points, ...(what === "move" ? [isFinger] : [time]));
  }
  return made;
}"""
LINES = Game("3x3").legal_moves
CHAIN = ["a1-b1", "b1-c1", "c1-d1", "a1-a2", "b1-b2", "c1-c2", "d1-d2"]  # three boxes, open at the top


def tap(x, y, after=1):
    return [("down", x, y, after), ("up", x, y, 0.05)]


def drag(first, *rest):
    return [("down", *first, 1), *(("move", *point, 0.05) for point in rest), ("up", *rest[-1], 0.05)]


def drawn_by(*paths, drawn=(), mode="draw", is_finger=True):
    given = {"lines": LINES, "drawn": drawn, "mode": mode, "isFinger": is_finger}
    return run("page/pencil.js", FOLLOW, [given | {"steps": path} for path in paths])


@pytest.mark.parametrize("is_finger", [True, False])
def test_a_drag_draws_only_where_it_is_let_go_on_a_neighbour(is_finger):
    paths = [
        drag((1, 1), (1.5, 1.1), (2.1, 0.9)),
        drag((1.2, 1.2), (0.9, 0.2)),
        drag((1, 1), (2, 1), (1, 2)),  # it changed its mind
        drag((1, 1), (1.4, 1)),
        drag((1, 1), (2, 2)),
        drag((1, 1), (2, 1), (1, 1)),
        drag((0, 0), (-1, 0)),
        drag((0, 0), (1, 0), (2, 0)),  # two lines that take nothing are two turns
        drag((1, 1), (2, 1), (2.7, 1.1)),  # it overshot
    ]
    assert drawn_by(*paths, is_finger=is_finger) == [
        ["b2-c2"],
        ["b1-b2"],
        ["b2-b3"],
        [],
        [],
        [],
        [],
        [],
        ["b2-c2"],
    ]


def test_one_stroke_takes_a_whole_chain_however_quick_it_is():
    slow, quick = drag((0, 1), (1, 1), (2, 1), (3, 1)), drag((0, 1), (3, 1))
    assert drawn_by(slow, quick, drawn=CHAIN) == [["a2-b2", "b2-c2", "c2-d2"]] * 2


def test_a_stroke_runs_along_drawn_lines_and_may_end_with_a_free_one():
    path = drag((0, 0), (0, 1), (1, 1), (1, 2))
    assert drawn_by(path, drawn=CHAIN) == [["a2-b2", "b2-b3"]]


def test_a_tap_on_a_dot_never_guesses_and_waits_for_its_neighbour():
    paths = [tap(1.2, 1), tap(1, 1) + tap(2, 1), tap(1, 1) + tap(3, 3) + tap(3, 2), tap(1, 1) * 2 + tap(2, 1)]
    assert drawn_by(*paths) == [[], ["b2-c2"], ["d3-d4"], []]


def test_a_tap_that_just_misses_a_dot_draws_no_other_line():
    assert drawn_by(tap(1, 1) + tap(2, 0.65), tap(1.25, 0.75)) == [["b2-c2"], []]


def test_a_tap_between_two_dots_takes_the_line_only_while_it_is_free():
    paths = [tap(1.5, 1 + off) for off in (-0.16, 0, 0.16)]
    assert drawn_by(*paths) == [["b2-c2"]] * 3
    assert drawn_by(*paths, drawn=["b2-c2"]) == [[]] * 3


def test_a_tap_in_a_box_takes_its_last_side_and_one_far_outside_takes_nothing():
    assert drawn_by(tap(0.47, 0.5), tap(1.5, 3.6), drawn=CHAIN) == [["a2-b2"], []]


def test_a_double_tap_draws_one_line_and_quick_taps_along_a_chain_all_count():
    double, slow = tap(1.4, 1.27) + tap(1.41, 1.28, after=0.08), tap(1.4, 1.27) * 2
    along = [step for x in (0.5, 1.5, 2.5) for step in tap(x, 2, after=0.08)]
    assert [len(each) for each in drawn_by(double, slow, along)] == [1, 2, 3]


def test_a_drag_that_begins_between_the_dots_draws_nothing():
    path = drag((0.5, 1), (0.5, 2))
    assert drawn_by(path) + drawn_by(path, is_finger=False) == [[], []]


def test_out_of_turn_nothing_is_drawn():
    assert (
        drawn_by(tap(0.5, 1), drag((0, 1), (1, 1)), tap(0, 1) + tap(1, 1), drawn=CHAIN, mode=None) == [[]] * 3
    )


def test_in_editing_a_drawn_line_and_a_closed_box_can_be_pressed():
    paths = [tap(0.5, 0), drag((0, 0), (1, 0)), tap(0.5, 0.5)]
    assert drawn_by(*paths, drawn=[*CHAIN, "a2-b2"], mode="edit") == [["a1-b1"], ["a1-b1"], ["a1"]]
