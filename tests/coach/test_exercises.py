"""The course, the puzzles, and how a move in either is judged."""

import re
from collections import Counter
from zlib import crc32

import pytest

from game import Game
from game.bots.budget import Budget
from game.bots.options import solver_for
from game.coach.course import LESSONS
from game.coach.ending import wants_odd
from game.coach.puzzles import DAILY_COUNT, GRADES, THEMES, puzzle_of_the_day, puzzles
from game.coach.titles import TITLES, lesson_after
from game.rules.chains import find_chains, gives_away, safe_lines
from tests.support import ask, minimax, position
from tools.find_lessons import teaches
from tools.make_puzzles import is_puzzle, likeness, theme
from tools.nimstring_ideas import is_won_by_a_sum, nimbers_of, solved
from tools.themes import depth_of, reason_of, winning_lines

STEPS = [step for lesson in LESSONS.values() for step in lesson]


def solver():
    return solver_for(Budget(600, 10**9))


def lengths(start):
    return sorted(len(chain.boxes) for chain in find_chains(start.board, start.free) if chain.boxes)


def test_the_course_is_long_enough_keeps_its_first_five_and_ends():
    assert sorted(LESSONS) == list(range(1, len(LESSONS) + 1)) and len(LESSONS) >= 15
    assert min(len(lesson) for lesson in LESSONS.values()) >= 3
    assert len({likeness(step.position) for step in STEPS}) == len(STEPS)
    assert [TITLES[number] for number in range(1, 6)] == [
        "Third sides",
        "The shortest chain",
        "Leaving the last two",
        "Counting long chains",
        "Loops and sacrifices",
    ]
    listed = list(TITLES)
    assert [lesson_after(number) for number in listed] == [*listed[1:], None]
    assert sorted(listed) == sorted(LESSONS)


@pytest.mark.parametrize("step", STEPS, ids=lambda step: step.code)
def test_a_lessons_position_is_won_only_by_its_idea(step):
    start = step.position
    assert teaches(start, step.idea, solver())
    if count := re.search(r"[Yy]ou want an (odd|even)|count (odd|even)", step.task):
        assert wants_odd(start.board, start.free) == ("odd" in count[0])
    if order := re.search(r"You moved (first|second)", step.task):
        assert not start.closed_boxes and len(start.lines) % 2 == (order[1] == "second")
    if gift := re.search(r"(?:Give|Sacrifice) (one|two) box", step.task):
        gifts = {gives_away(start.board, start.free, line) for line in winning_lines(solver(), start)}
        assert gifts == {1 + (gift[1] == "two")}
    if dots := re.search(r"(\d+) dots", step.task):
        assert int(dots[1]) == (start.board.columns + 1) * (start.board.rows + 1)
    if lead := re.search(r"You(?: are|r lead is) (two|three|four)?(?: boxes)? ?(ahead|behind|)", step.task):
        difference = (start.scores[0] - start.scores[1]) * (-1 if lead[2] == "behind" else 1)
        assert difference == {"two": 2, "three": 3, "four": 4}.get(lead[1], difference) > 0


def test_the_lessons_count_what_is_on_the_board():
    assert lengths(LESSONS[2][0].position) == [1, 3, 5]
    assert 6 in lengths(LESSONS[3][0].position)
    assert lengths(LESSONS[8][2].position)[0] == 2 < lengths(LESSONS[8][2].position)[1]
    assert 8 in lengths(LESSONS[5][0].position)
    for (number, at), safe in {(5, 2): 2, (1, 1): 1, (1, 2): 1}.items():
        start = LESSONS[number][at].position
        assert len(safe_lines(start.board, start.free)) == safe


def test_the_nimstring_lessons_name_the_nimbers_on_the_board():
    assert [nimbers_of(stage.position) for number in (21, 22) for stage in LESSONS[number]] == [
        *([1, 2], [1, 3], [1, 3]),
        *([1, 1, 2], [1, 2, 2], [2, 3]),
    ]
    assert nimbers_of(LESSONS[20][2].position) == [1, 1, 1]
    assert len(solved(LESSONS[19][2].position).moves_to_zero) == 1
    start = LESSONS[19][1].position
    assert all(gives_away(start.board, start.free, line) for line in winning_lines(solver(), start))


def test_the_last_lesson_wins_games_that_nimstring_does_not():
    def outline(stage):
        """The best margin of a move to zero, and who gets control after the first line that wins."""
        start = stage.position
        margins = ask(Game.from_position(start), analyse=True, nodes=10**7)["margins"]
        reason = reason_of(start, winning_lines(solver(), start)[0])
        return max(margins[line] for line in solved(start).moves_to_zero), reason["kind"]

    assert [*map(outline, LESSONS[23])] == [(-1, "spoil_by_loop"), (-1, "spoil"), (0, "count")]


@pytest.mark.parametrize("goal", ["win", "draw", "best"])
def test_every_right_move_is_accepted_and_the_game_is_played_out_perfectly(goal):
    verdicts = Counter()
    for seed in range(12):
        game = position("3x2", 7 + seed % 4, seed, care=0.9)
        truth = minimax(game)
        needed = min({"win": 1, "draw": 0, "best": 99}[goal], max(truth.values()))
        for move, margin in truth.items():
            reply = ask(game, coach="judge", move=move, goal=goal, nodes=10**6)
            assert reply["right"] == (margin >= needed)
            assert reply["reason"]["line"] == move
            verdicts[reply["right"]] += 1
            if not reply["right"] or game.play(move).turn != game.turn:
                end = Game(game.size, 2, [*game.moves, move, *reply["then"]])
                assert end.is_over and reply["proven"]
                assert end.scores[game.turn] - end.scores[1 - game.turn] == margin
    assert min(verdicts.values()) > 10


def test_a_move_that_cannot_be_checked_is_not_judged():
    assert "could not be checked" in ask(Game("5x5"), coach="judge", move="a1-b1", nodes=500)["error"]
    assert "two players" in ask(Game("3x3", 3), coach="judge", move="a1-b1")["error"]


def test_a_nimstring_puzzle_is_won_just_by_its_moves_to_zero():
    themed = [each for each in puzzles() if each.theme == "nimstring"]
    assert len(themed) >= 30
    for puzzle in themed:
        assert is_won_by_a_sum(puzzle.position, solver())


def test_the_first_330_puzzles_keep_their_numbers():
    rows = [(each.grade, each.position.size, each.position.free, *each.position.scores) for each in puzzles()]
    assert crc32(repr(rows[:330]).encode()) == 4120164798


def test_every_puzzle_can_be_won_but_not_by_habit_and_no_two_are_alike():
    assert len({likeness(each.position) for each in puzzles()}) == len(puzzles())
    assert {each.grade for each in puzzles()} == set(GRADES)
    assert min(Counter(each.theme for each in puzzles())[name] for name in THEMES) >= 9
    for number, puzzle in enumerate(puzzles()):
        start, search = puzzle.position, solver()
        assert puzzle.depth == depth_of(start) and puzzle.theme in THEMES
        if puzzle.grade != "hard" or number % 4 == 0:  # the tool checks them all
            assert search.reduced(start.board, start.free).reaches(1 - start.scores[0] + start.scores[1])
        if number % {"easy": 2, "medium": 8, "hard": 40}[puzzle.grade] == 0:
            assert is_puzzle(search, start)
            assert puzzle.theme in (theme(search, start), "nimstring")


def test_the_daily_puzzles_come_round_in_turn_and_no_day_changes():
    days = range(20_000, 20_000 + DAILY_COUNT)
    assert sorted(map(puzzle_of_the_day, days)) == list(range(1, DAILY_COUNT + 1))
    assert [*map(puzzle_of_the_day, days[:3])] == [185, 286, 387]
    assert f"from 1 to {len(puzzles())}" in ask(coach="puzzle", number="9999")["error"]
