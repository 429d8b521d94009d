"""Hints, lessons and puzzles, as screens."""

import json
import re

import pytest

from game.coach.course import LESSONS
from game.coach.puzzles import puzzles
from game.i18n import messages
from game.storage.documents import Documents
from game.storage.progress import Progress
from game.storage.store import MemoryStore
from tests.app.fakes import SITE, Tab
from tests.support import SAMPLES, FakeEngine, ask

LINES = "a1-b1,b1-c1,c1-d1,a2-b2,b2-c2,c2-d2,a4-b4,b4-c4,c4-d4,d3-d4,d2-d3,b3-c3,a3-b3,a1-a2"


class Coach(FakeEngine):
    """With work enough to prove any exercise. It fails while `error` is set."""

    error = ""

    def reply_to(self, request):
        return (
            {"error": self.error}
            if self.error
            else ask(**request | {"seed": 1, "nodes": 10**7, "seconds": 60})
        )


def visit(url, store=None):
    return Tab(url, store, engine=Coach).settle()


def solve(tab):
    while tab.game.my_turn:
        tab.draw(ask(tab.record.game, coach="advice", nodes=10**7, seed=1)["move"]).settle()
    assert tab.text("#status") == "Right!"
    return tab


def slip(tab):
    game = tab.record.game
    verdicts = ((move, ask(game, coach="judge", move=move, nodes=10**7)) for move in game.legal_moves)
    return tab.draw(next(move for move, reply in verdicts if not reply["right"])).settle()


def attempts(tab):
    return [row[1:] for row in json.loads(tab.store.get("attempts"))["attempts"]]


def having_done(*lessons):
    store = MemoryStore()
    for number in lessons:
        Progress(Documents(store, pytest.fail)).note("lesson", number)
    return store


@pytest.mark.parametrize("start", ["size=4x4", f"size=3x3&moves={LINES}", f"size=3x3&moves={LINES},b1-b2"])
def test_a_hint_has_no_word_of_a_lesson_that_the_player_has_not_met(start):
    def hint(store):
        tab = Tab(f"?mode=local&{start}", store)
        return " ".join(tab.act("hint").settle().text("#footnote") for _step in range(2)).lower()

    jargon = re.compile("control|long chain|double-deal")
    assert not jargon.search(hint(having_done()))
    assert jargon.search(hint(having_done(*LESSONS)))


def test_a_hint_speaks_of_nimbers_only_after_their_lesson():
    start = LESSONS[21][0].position

    def hint(*lessons):
        tab = visit(f"?mode=local&size={start.size}&moves={','.join(start.lines)}", having_done(*lessons))
        return tab.act("hint").settle().act("hint").text("#footnote"), re.findall(r"\*\d", tab.game.notes)

    (before, unmarked), (after, marked) = hint(4), hint(4, 21)
    assert ("nimber" in before, "control" in before, unmarked) == (False, True, [])
    assert "b3-b4 turns *2 into *1, so the nimbers add up to zero" in after and marked == ["*2", "*1"]


def test_a_lesson_shows_the_nimbers_until_a_line_is_drawn():
    tab = visit("?lesson=21")
    assert re.findall(r"\*\d", tab.game.notes) == ["*2", "*1"]
    assert "After c1-d1 the nimbers add up to *2" in tab.draw("c1-d1").settle().text("#footnote")
    assert "*" not in tab.game.notes and "*2" in tab.act("again").game.notes
    assert "turns *2 into *1" in solve(tab).text("#footnote")


def test_a_nimstring_puzzle_is_explained_in_nimbers():
    text = solve(visit("?puzzle=next&topic=nimstring")).text("#footnote")
    assert text.startswith("Theme: Nimstring.") and "the nimbers add up to zero" in text


def test_a_hint_gives_the_idea_and_then_the_line():
    tab = visit(f"?mode=local&size=3x3&moves={LINES}", having_done(3)).draw("b1-b2")
    assert "screens" not in tab.loader.loaded
    assert tab.act("hint").settle().text("#footnote") == (
        "Control is worth its price here, so think before you take these boxes. Press Hint again for the line."
    )
    assert (tab.game.notes.count("highlight"), "badge" in tab.game.notes) == (2, False)
    assert tab.act("hint").text("#footnote") == (
        "d1-d2 is a double-deal: your opponent gets 2 boxes, and must then move again. "
        "Control costs 2 boxes here, and is worth 6."
    )
    assert "badge" in tab.game.notes
    assert "Blue has control" in tab.act("chains").settle().text("#footnote")
    assert "1 long chain is left" in tab.draw("d1-d2").settle().text("#footnote")
    assert "badge" not in tab.game.notes


def test_two_quick_presses_give_the_line_and_a_failed_hint_can_be_asked_again():
    tab = visit(f"?mode=local&size=3x3&moves={LINES}", having_done(3))
    tab.engine.error = "No worker."
    assert tab.act("hint").settle().page.alert == "No worker."
    tab.engine.error = ""
    assert "starting with b1-b2" in tab.act("hint").act("hint").settle().text("#footnote")
    assert tab.page.alert is None


def test_a_lesson_says_what_a_wrong_line_got_wrong_and_plays_it_out():
    tab = visit("?lesson=3").draw("b1-b2").settle().draw("c1-c2").settle()
    assert tab.text("#footnote") == (
        "c1-c2 takes one box too many: a double-deal would have kept control. "
        "Control costs 2 boxes here, and is worth 6. With best play, you get 3 and your opponent 6."
    )
    assert (tab.text("#status"), tab.record.scores) == ("Not that one", (3, 6))
    assert tab.page.values["#game", "data-noted"]
    assert tab.act("again").draw("b1-b2").settle().draw("d1-d2").settle().text("#status") == "Right!"
    assert tab.act("onward").reload().settle().text("#status") == "Leaving the last two, 2 of 3"
    assert tab.store.get("progress") is None


def test_the_whole_course_can_be_played_and_ends_with_what_to_do_next():
    tab = visit("?view=learn").press("Start the course").settle()
    for number, lesson in LESSONS.items():
        for _ in lesson:
            assert tab.address["lesson"] == str(number)
            assert solve(tab).record.winners == (0,)
            tab.act("onward").settle()
    assert "You have finished every lesson" in tab.text("#sheet")
    assert tab.press("Lessons and puzzles").settle().text("#sheet").count("Done") == len(LESSONS)
    assert tab.press("Course finished").settle().press("A puzzle for you").settle().game.my_turn


def test_the_double_cross_is_played_to_the_end_against_the_coach():
    tab, turns = visit("?lesson=7"), 0
    while tab.game.my_turn:
        drawn = len(tab.record.game.moves)
        tab.draw(ask(tab.record.game, coach="advice", nodes=10**7)["move"]).settle()
        turns += len(tab.record.game.moves) > drawn + 1
    assert (turns, tab.record.is_over, tab.text("#status")) == (2, True, "Right!")


def test_progress_of_version_1_shows_and_the_course_goes_on_from_it():
    tab = visit("")
    tab.store.set("progress", (SAMPLES / "progress-1.json").read_text())
    text = tab.follow("?view=learn").settle().text("#sheet")
    assert all(
        part in text for part in ("Third sides Done", "Leaving the last two Done", "Easy 1/", "Medium 1/")
    )
    assert "Next lesson: The shortest chain" in text
    assert f"{len(LESSONS) - 2} earlier ones" in tab.follow("?view=learn&end=1").settle().text("#sheet")


def test_a_puzzle_tells_its_theme_and_reason_only_after_the_answer():
    number = next(n for n, each in enumerate(puzzles(), 1) if (each.theme, each.grade) == ("count", "easy"))
    tab = visit(f"?puzzle={number}")
    assert (tab.text("#status"), tab.text("#footnote")) == (
        f"Puzzle {number}, easy",
        "Your move. Find the way to win.",
    )
    assert solve(tab).text("#footnote").startswith("Theme: The count. ")
    assert "you get control" in tab.text("#footnote")
    assert attempts(tab) == [[number, True]]


@pytest.mark.parametrize("stumble", [slip, lambda tab: tab.act("hint").settle()], ids=["slip", "hint"])
def test_only_the_first_try_counts_and_the_next_puzzle_follows_from_it(stumble):
    tab = visit("?puzzle=next")
    number = int(tab.address["puzzle"])
    solve(stumble(tab).act("again"))
    assert attempts(tab) == [[number, False]]
    following = int(tab.act("onward").settle().address["puzzle"])
    assert following != number and puzzles()[following - 1].theme == puzzles()[number - 1].theme
    assert (tab.go(-1).settle().address["puzzle"], tab.text("#status")) == (str(number), "Right!")
    assert attempts(tab) == [[number, False]]


def test_a_theme_is_kept_to_and_a_missed_puzzle_can_be_left():
    tab, seen = visit("?view=learn").press("Loops").settle(), set()
    for _ in range(3):
        seen.add(int(tab.address["puzzle"]))
        assert slip(tab).game.actions.keys() >= {"again", "onward"}
        tab.act("onward").settle()
    assert [puzzles()[number - 1].theme for number in seen] == ["loop"] * 3


def test_a_move_that_cannot_be_judged_is_taken_back_and_its_banner_goes_with_the_next():
    tab = visit("?lesson=3")
    tab.engine.error = "No worker."
    assert (tab.draw("b1-b2").settle().page.alert, tab.record.game.moves) == ("No worker.", ())
    tab.engine.error = ""
    assert (tab.draw("b1-b2").settle().page.alert, tab.record.game.moves) == (None, ("b1-b2",))


@pytest.mark.parametrize("query", ["lesson=99", "puzzle=0", "puzzle=next&topic=chess"])
def test_a_bad_number_or_topic_is_named(query):
    assert query.rpartition("=")[2] in visit(f"?{query}").page.alert


def test_the_words_follow_a_change_of_language():
    class Shouting(messages.English):
        def gettext(self, message):
            return f"¡{message}"

    tab = visit("?lesson=1").draw("a1-b1").settle()
    try:
        messages.install(Shouting())
        tab.router.storage_changed()
        assert tab.text("#footnote").startswith("¡A safe line") and "¡Third sides" in tab.text("title")
    finally:
        messages.install()


def test_a_shared_link_opens_the_question_and_never_its_answer():
    def shared(tab):
        values = [
            each.attributes.get(".value") or each.attributes.get("value")
            for each in tab.act("share").elements
        ]
        return visit(next(value for value in values if str(value).startswith(SITE)))

    tab = solve(visit("?lesson=1")).act("onward")
    assert shared(tab).text("#status") == "Third sides, 2 of 3"
    question = tab.record.game.position
    assert shared(slip(tab)).record.game.position == question != tab.record.game.position
