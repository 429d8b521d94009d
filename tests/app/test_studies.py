"""What an author takes from the analysis board to a post: a study, or a puzzle of their own."""

import html
import quopri
import re
import zlib
from base64 import urlsafe_b64encode
from random import Random
from urllib.parse import quote

import pytest

from game import Game, read_record
from game.formats.importing import import_games
from game.formats.studies import read_study, study_address
from game.storage.saves import Saves
from game.view.elements import SVG
from tests.app.fakes import Tab, address_of
from tests.app.test_coaching import LINES, Coach, visit
from tests.app.test_languages import SlowEngine
from tests.support import ROOT, SAMPLES, ask, minimax, position

WORDS = 'Take <b>all</b>? "Yes" & {no} </script> #1 100% مرحبا 🦊\nA second line'
STUDY = (SAMPLES / "study-1.txt").read_text(encoding="utf-8").strip()
PUZZLE = f"?puzzle=own&size=3x3&moves={LINES}"


def annotated():
    """The main line is the double-deal. Taking all three is a variation."""
    tab = Tab(f"?mode=analysis&size=3x3&moves={LINES}", engine=SlowEngine).act("comment", WORDS)
    tab.draw("b1-b2").act("comment", "One box.").draw("d1-d2").act("comment", "Leave two.")
    tab.draw("c1-c2").act("comment", "Both at once.").act("previous").act("previous")
    return tab.draw("c1-c2").act("comment", "Greedy.").act("previous").act("previous")


def test_a_study_steps_through_the_authors_comments_and_variations():
    author = annotated().press("Embed as a study")
    tab = Tab(author.page.in_builder)
    assert (tab.text("#footnote"), len(tab.drawn)) == (WORDS, 14)
    assert not any(name == SVG and "<b>" in value for (_, name), value in tab.page.values.items())
    assert re.findall(">([AB])<", tab.act("next").game.notes) == ["A", "B"]
    assert tab.draw("c1-c2").text("#footnote") == tab.reload().text("#footnote") == "Greedy."
    tab.router.key("ArrowUp")
    assert (tab.text("#footnote"), tab.record.game.moves[-1]) == ("Leave two.", "d1-d2")
    assert tab.act("first").drawn == {} and not tab.game.actions["previous"]
    assert len(tab.press("b1-b2").drawn) == 15
    assert tab.store.items == {} and len(tab.history.entries) == 1


def test_a_readers_own_lines_change_only_their_own_copy():
    tab = Tab(STUDY).draw("a3-a4", "b3-b4")
    assert "not in the study" in tab.text("#footnote") and not tab.game.actions["next"]
    assert tab.act("previous").record.game.moves == ("a3-a4",)
    copy = Saves(tab.store, print).load(tab.act("analyse").address["game"]).table.record
    assert tab.record.game.moves == ("a3-a4",)
    assert copy.tree.delete(["a3-a4"]) == read_study(address_of(STUDY)).tree
    assert tab.go(-1).record.game.moves == ()


def test_a_study_of_the_first_version_opens():
    tab = Tab(STUDY).act("last")
    assert (tab.record.scores, tab.text("#footnote")) == ((7, 2), "Blue wins 7–2.")


LINK = f"https://example.org/{STUDY}"
WRAPPED = "\n".join(re.findall(".{1,72}", LINK))


@pytest.mark.parametrize(
    "text",
    [
        f"See {LINK}.",
        f'<iframe src="{LINK}"></iframe><a href="{LINK}">',
        *(f"{LINK}\n{'Anna'[:length]}" for length in range(1, 5)),
        f"<{WRAPPED}> is the one.",
        WRAPPED.replace("\n", " \r\n>   "),
        LINK.replace("#study", "#stu\ndy"),
        LINK.replace("_", "\\_"),
        quopri.encodestring(LINK.encode()),
        f"https://filter.example/?url={quote(LINK, safe='')}&data=05",
        LINK.replace("#", "%23"),
    ],
    ids=range(13),
)
def test_a_study_imports_whole_however_its_link_was_passed_on(text):
    assert import_games(text) == [read_study(address_of(STUDY))]


@pytest.mark.parametrize("length", [-1, -40, LINK.index("#"), LINK.index("b1-c1") - 1])
def test_a_studys_link_that_was_cut_does_not_pass_for_its_first_position(length):
    [error] = import_games(LINK[:length])
    assert "cut short" in str(error)


def packed(text):
    return "?view=study#study=" + urlsafe_b64encode(zlib.compress(text.encode())).decode()


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        (STUDY[:-9], "cut short"),
        ("?view=study", "missing"),
        (packed(" " * 50_000_000), "cut short"),
        (packed('{"version":99}'), "version"),
        (packed('{"version":1,"record":{"size":"1x1"}}'), "cannot be opened"),
    ],
    ids=["cut", "missing", "huge", "newer", "no-game"],
)
def test_a_damaged_study_is_named(link, cause):
    tab = Tab(link)
    assert cause in tab.page.alert and tab.page.section == "setup"


def test_a_study_that_is_too_long_is_refused_and_kept():
    tab, rng = Tab("?mode=analysis&size=3x3", engine=SlowEngine), Random(1)
    for move in Game("3x3").legal_moves[:14]:
        tab.draw(move).act("comment", urlsafe_b64encode(rng.randbytes(3000)).decode())
    assert len(Tab(tab.act("embed-study").page.in_builder).text("#footnote")) == 4000
    for move in tab.record.game.legal_moves[:2]:
        tab.draw(move).act("comment", urlsafe_b64encode(rng.randbytes(3000)).decode())
    assert "too long for a link" in tab.act("embed-study").page.alert and len(tab.drawn) == 16


def test_a_study_keeps_a_larger_table_and_its_names():
    record = read_record('[Size "2x3"]\n[Players "3"]\n{Hello} a1-b1 (a1-a2 {or}) b1-c1')
    record = record._replace(seats=(record.seats[0]._replace(name="<Zoë>"), *record.seats[1:]))
    assert read_study(study_address(record)) == record


def test_an_authors_puzzle_asks_and_answers_in_their_words():
    tab = visit(annotated().press("Embed as a puzzle").page.in_builder)
    assert (tab.text("#status"), tab.text("#footnote")) == ("Your move. Find the way to win.", WORDS)
    assert (tab.address["goal"], tab.page.values["#game", "data-turn-lines"]) == ("win", "b1-b2, d1-d2")
    assert tab.draw("b1-b2").settle().draw("c1-c2").settle().text("#status") == "Not that one"
    assert "Leave two." not in tab.text("#footnote")
    tab.act("again").draw("b1-b2").settle().draw("d1-d2").settle()
    for shown in (tab.text("#footnote"), tab.reload().settle().text("#footnote")):
        assert shown == "One box.\nLeave two.\n With best play, you get 7 and your opponent 2."
    assert tab.store.items == {}


def test_the_solver_finds_the_goal_and_exactly_the_lines_that_reach_it():
    met = set()
    for game in [position("3x2", 1, 0), *(position("3x2", 7 + seed % 4, seed) for seed in range(16))]:
        margins, found = minimax(game), ask(game, coach="solve", nodes=10**6)
        low, high = min(margins.values()), max(margins.values())
        goal = None if low == high else "win" if low <= 0 < high else "draw" if low < 0 == high else "best"
        met.add(goal)
        assert found.get("goal") == goal
        if not goal:
            assert "nothing to solve" in found["error"]
            continue
        enough = {"win": 1, "draw": 0, "best": high}[goal]
        assert set(found["lines"]) == {line for line, margin in margins.items() if margin >= enough}
        for line in game.legal_moves:
            assert ask(game, coach="judge", move=line, goal=goal)["right"] == (line in found["lines"])
        solver = game.turn
        for line in found["turn"]:
            assert game.turn == solver and minimax(game)[line] >= enough
            game = game.play(line)
        assert game.is_over or game.turn != solver
    assert met == {None, "win", "draw", "best"}


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("?puzzle=own&size=6x6&moves=a1-b1", "cannot prove"),
        ("?puzzle=own&players=3&moves=a1-b1", "two players"),
        (f"{PUZZLE}&goal=glory", "win, draw or best"),
        (f"{PUZZLE}#answer={quote('é' * 4001)}", "limit is 4000"),
    ],
    ids=["unprovable", "three", "goal", "long"],
)
def test_a_position_that_makes_no_puzzle_is_refused_with_the_cause(link, cause):
    assert cause in Tab(link).settle().page.alert


def test_every_embed_of_the_example_post_opens_and_its_words_are_true():
    post = (ROOT / "embed" / "example.html").read_text(encoding="utf-8")
    links = map(html.unescape, re.findall('<iframe src="(.*?)"', post))
    _, challenge, study, puzzle, _ = tabs = [Tab(link, engine=Coach).settle() for link in links]
    assert [(tab.page.alert, tab.game.my_turn) for tab in tabs] == [(None, True)] * 5
    assert study.act("next").record.game.position == challenge.record.game.position
    assert challenge.draw("b1-b2", "d1-d2").settle().record.scores == (1, 2)
    assert [line for line, margin in minimax(puzzle.record.game).items() if margin > 0] == ["a2-b2"]
    assert "through its middle" in puzzle.draw("a2-b2").settle().text("#footnote")
