"""Stored progress, and the choice of the next puzzle."""

import json
from random import Random

import pytest

from game.coach.practice import REST, next_puzzle
from game.coach.puzzles import puzzles
from game.storage.documents import Documents
from game.storage.progress import MOST_ATTEMPTS, Progress
from game.storage.store import MemoryStore
from tests.support import SAMPLES, ask


def practise(solves, count, topic=""):
    solved, attempts = set(), []
    for _ in range(count):
        number = next_puzzle(puzzles(), solved, attempts, topic)
        attempts.append((number, solves(puzzles()[number - 1])))
        solved |= {number} if attempts[-1][1] else set()
    return attempts


@pytest.mark.parametrize("skill", [3, 6, 9])
def test_puzzles_settle_at_the_players_level(skill):
    rng = Random(skill)
    attempts = practise(lambda puzzle: puzzle.depth + rng.uniform(-2, 2) < skill, 70)[30:]
    assert abs(sum(puzzles()[number - 1].depth for number, _ in attempts) / len(attempts) - skill) < 1.5
    assert 0.45 < sum(is_clean for _, is_clean in attempts) / len(attempts) < 0.85


def test_a_newcomer_starts_easy_and_an_old_hand_where_they_were():
    hard = [number for number, each in enumerate(puzzles(), 1) if each.grade == "hard"]
    assert puzzles()[next_puzzle(puzzles(), [], []) - 1].grade == "easy"
    assert next_puzzle(puzzles(), hard[:20], []) in hard[20:]


def test_a_miss_brings_its_theme_again_and_the_puzzle_later():
    numbers = [number for number, _ in practise(lambda puzzle: False, REST + 2)]
    assert puzzles()[numbers[0] - 1].theme == puzzles()[numbers[1] - 1].theme
    assert len(set(numbers[: REST + 1])) == REST + 1 > len(set(numbers)) - 1


def test_success_brings_new_themes_and_no_repeats():
    numbers = [number for number, _ in practise(lambda puzzle: True, 12)]
    assert len(set(numbers)) == 12
    assert len({puzzles()[number - 1].theme for number in numbers}) >= 4


def test_a_topic_is_kept_to_and_goes_round_once_it_is_solved():
    count = sum(each.theme == "order" for each in puzzles())
    numbers = [number for number, _ in practise(lambda puzzle: True, 2 * count, "order")]
    assert {puzzles()[number - 1].theme for number in numbers} == {"order"}
    assert numbers[:count] == numbers[count:] and len(set(numbers)) == count


def test_nimstring_comes_unasked_only_once_one_is_solved():
    others = [number for number, each in enumerate(puzzles(), 1) if each.theme != "nimstring"]
    first = next_puzzle(puzzles(), others, [], "nimstring")
    assert next_puzzle(puzzles(), others, []) in others and first not in others
    assert next_puzzle(puzzles(), [*others, first], []) not in [*others, first]


def test_the_request_skips_unknown_numbers_and_names_a_bad_one():
    assert ask(coach="puzzle", number="next", solved=[10**6], attempts=[[10**6, True]])["grade"] == "easy"
    assert "attempts" in ask(coach="puzzle", number="next", attempts=[3])["error"]
    assert "topic" in ask(coach="puzzle", number="next", topic="chess")["error"]


def test_version_1_opens_and_two_tabs_add_up():
    store = MemoryStore()
    for key in ("progress", "attempts"):
        store.set(key, (SAMPLES / f"{key}-1.json").read_text())
    one, other = Progress(Documents(store, pytest.fail)), Progress(Documents(store, pytest.fail))
    one.note("lesson", 2)
    other.note("puzzle", 8)
    one.note_attempt(9, False, 0)
    other.note_attempt(8, True, 0)
    assert (other.done("lesson"), one.done("puzzle")) == ({1, 2, 3}, {7, 8, 120})
    assert one.attempts() == [(7, True), (120, False), (120, True), (9, False), (8, True)]
    assert json.loads(store.get("progress")) == {"version": 1, "lesson": [1, 2, 3], "puzzle": [7, 8, 120]}


def test_attempts_are_capped_and_outlive_a_full_store():
    store = MemoryStore()
    progress = Progress(Documents(store, pytest.fail))
    for number in range(1, MOST_ATTEMPTS + 2):
        progress.note_attempt(number, True, 0)
    store.set = lambda key, text: False
    progress.note_attempt(500, False, 0)
    assert (len(progress.attempts()), progress.attempts()[-1]) == (MOST_ATTEMPTS, (500, False))


def test_damaged_attempts_are_set_aside_and_progress_stays():
    store, warnings = MemoryStore(), []
    store.set("progress", (SAMPLES / "progress-1.json").read_text())
    store.set("attempts", '{"version":1,"attempts":[7]}')
    progress = Progress(Documents(store, warnings.append))
    assert (progress.attempts(), progress.done("lesson"), len(warnings)) == ([], {1, 3}, 1)
    assert store.get("set-aside:1:attempts")
