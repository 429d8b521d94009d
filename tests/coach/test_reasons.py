"""The coach never invents a reason: each kind of claim is checked against the solver, in many positions."""

import re
from collections import Counter
from random import Random
from xml.etree import ElementTree

import pytest

from benchmarks.hints import NO_IDEA, grade
from game import Game
from game.app.coach.reason_texts import IDEAS, SENTENCES
from game.app.coach.reasons import explanation, idea, in_nimbers, marks
from game.coach.course import LESSONS
from game.coach.ending import wants_odd
from game.coach.puzzles import position_from, puzzles
from game.rules.board import each_line
from game.rules.chains import safe_lines
from tests.coach.claims import FAULTS, REASONS, Case, Play, check, net, value
from tests.support import ask, minimax, position
from tools.themes import casual_positions, depth_of

PLENTY = 10**7
LINE = re.compile(r"[a-j]\d+-[a-j]\d+")
# Rare in play: a loop and a chain open at once, and two in which the one long chain can be stopped.
RARE = ("7x2:13c87f800:0-0", "3x3:591c89:1-2", "3x2:da26:0-1")


def ask_at(start, **request):
    return ask(Game.from_position(start), **{"nodes": PLENTY, "seed": 1} | request)


def positions():
    rng = Random(1)
    yield from map(position_from, RARE)
    yield from (step.position for lesson in LESSONS.values() for step in lesson)
    yield from (each.position for each in puzzles()[::12] if each.depth < 6)
    for size in ["3x3", "4x3", "2x5", "4x4"] * 5:
        yield from (each for each in casual_positions(size, rng) if depth_of(each) < 5)
    for seed in range(120):  # these stop in the middle of a turn, and have several offers at once
        yield position(rng.choice(["3x3", "4x3", "4x4"]), rng.randint(3, 15), seed, care=0.9).position


@pytest.fixture(scope="module")
def said():
    """What the coach says of each position's best line, and of a line of each value that it could have drawn."""
    rng, found = Random(2), []
    for start in positions():
        board, free = start.board, start.free
        by_value = {net(board, free, n): n for n in rng.sample(list(each_line(free)), free.bit_count())}
        found.append((start, ask_at(start, coach="advice")["reason"]))
        for worth, line in by_value.items():
            reply = ask_at(start, coach="advice", played=board.line_names[line])
            assert (reply["fault"] is None) == (worth == max(by_value))
            assert net(board, free, board.line(reply["move"])) == max(by_value)
            judged = ask_at(start, coach="judge", move=board.line_names[line])
            reasons = reply["reason"], reply["fault"], judged.get("reason"), judged.get("fault")
            found += [(start, reason) for reason in reasons if reason]
    return found


def test_every_claim_is_true_and_every_kind_is_claimed(said):
    kinds = Counter(kind for start, reason in said for kind in check(start, reason))
    assert all(reason["proven"] for _, reason in said)
    assert {*REASONS, *FAULTS, "early"} == set(SENTENCES)
    assert {*REASONS, "early"} == set(IDEAS)
    assert set(kinds) >= {*REASONS, *FAULTS} - {"safe", "worse"}  # what is said when nothing is known


def test_the_idea_names_no_line_and_the_explanation_names_its_own(said):
    for start, reason in said + [(start, in_nimbers(each, LESSONS)) for start, each in said]:
        text = explanation(reason)
        named = [reason["line"], *([reason["instead"]["line"]] if "instead" in reason else [])]
        assert LINE.findall(text) == named
        assert len(text) < 220 and "Estimate" not in text
        assert reason["kind"] in FAULTS or not LINE.search(idea(reason))
        drawing = ElementTree.fromstring(f"<g>{marks(reason, start.board)}</g>")
        assert len(drawing.findall("rect")) == len(reason.get("boxes", ()))
        assert [each.text for each in drawing.iter("text")] == [
            *(str(len(chain["boxes"])) for chain in reason.get("chains", ())),
            *(f"*{region['nimber']}" for region in reason.get("regions", ())),
        ]


def test_a_hint_and_its_bounds_agree_with_minimax():
    for seed in range(30):
        game = position("3x3", 6 + seed % 6, seed, care=1)
        hint, truth = ask(game, coach="advice", seed=1, nodes=PLENTY), minimax(game)
        assert hint["low"] == hint["high"] == truth[hint["move"]] == max(truth.values())


def test_with_too_little_time_a_reason_is_plainer_or_says_that_it_is_an_estimate():
    estimates = 0
    for seed in range(12):
        start = position("4x4", 26, 2 * seed, care=1).position
        reply = ask_at(start, coach="advice", nodes=(1, 300, 6000, 9000)[seed % 4])
        reason, lead = reply["reason"], start.scores[0] - start.scores[1]
        assert reply["low"] <= lead + value(start.board, start.free) <= reply["high"]
        check(start, reason)  # even an estimate's facts are true of the play that it expects
        assert explanation(reason).startswith("Estimate") != reason["proven"]
        estimates += not reason["proven"]
    assert estimates


def test_a_line_that_is_not_proven_worse_has_no_fault():
    reply = ask(Game("5x5"), coach="advice", played="a1-b1", nodes=2000)
    assert reply["fault"] is None


def test_given_the_best_line_it_explains_that_one():
    start = LESSONS[4][0].position
    best, *_, worst = sorted(each_line(start.free), key=lambda line: -net(start.board, start.free, line))
    best, worst = start.board.line_names[best], start.board.line_names[worst]
    reply = ask_at(start, coach="advice", best=best, played=worst)
    assert (reply["move"], reply["reason"]["kind"], reply["fault"]["line"]) == (best, "count", worst)
    assert "already drawn" in ask_at(start, coach="advice", played=start.lines[0])["error"]


@pytest.mark.parametrize(("size", "count"), [("4x4", "odd"), ("5x5", "even"), ("9x9", "even")])
def test_in_the_opening_it_says_that_nothing_can_be_told_yet(size, count):
    game = Game(size)
    reason = ask(game, coach="advice", nodes=2000)["reason"]
    assert game.board.line(reason["line"]) in safe_lines(game.board, game.free)
    assert idea(reason) == (
        f"It is too early to tell one safe line from another. You want an {count} number of long chains."
    )


def test_the_long_chain_rule_holds_however_the_chains_form():
    """Whoever it favours does not open the first, if no long chain or loop is opened while there is a choice."""
    rng, seen = Random(3), 0
    for size in ["3x3", "4x3", "4x4", "5x5"] * 10:
        game = list(casual_positions(size, rng))
        start = rng.choice([each for each in game[:5] if safe_lines(each.board, each.free)])
        lines, now = [], start
        while now.free:
            lines.append(ask_at(now, level="medium")["move"])
            now = now.draw(now.board.line(lines[-1]))[0]
        case = object.__new__(Case)
        case.board, case.position, case.reason = (
            start.board,
            start,
            {"line": lines[0], "variation": lines[1:]},
        )
        case.reason["proven"] = False
        if (play := Play(case)).controller and not start.closed_boxes:
            seen += 1
            assert (wants_odd(start.board, start.free) == len(play.long) % 2) == (play.controller == "player")
    assert seen > 20


def test_with_three_players_it_only_says_what_a_line_does():
    kinds, game = set(), Game("4x4", 3)
    while not game.is_over:
        casual = ask(game, level="medium", seed=len(game.moves))["move"]
        for best in (None, casual):
            reply = ask(game, coach="advice", played=game.legal_moves[0], best=best, nodes=200, seed=1)
            assert reply["fault"] is None and not {"variation", "price"} & set(reply["reason"])
            if len(game.moves) > 16:
                kinds.update(check(game.position, reply["reason"]))
            assert "control" not in explanation(reply["reason"])
        game = game.play(casual)
    assert kinds >= {"safe", "take", "shortest"}


def test_the_benchmark_counts_only_true_reasons():
    margins = {"wins": 2, "wins too": 2, "loses": -2}

    def graded(kind, line, other, proven=True):
        return grade({"kind": kind, "line": line, "proven": proven, "instead": {"line": other}}, margins)

    assert (graded("count", "wins", "loses"), graded("count", "wins", "loses", False)) == (
        "proven",
        "estimated",
    )
    assert graded("count", "wins", "wins too") == graded("count", "loses", "loses") == "untrue"
    assert graded("safe", "wins", "loses") == "none" and set(IDEAS) > NO_IDEA
