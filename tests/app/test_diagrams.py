"""Diagrams with marks and alt text, and sheets to print."""

import re
from xml.etree import ElementTree

import pytest

from game import Game
from game.coach.puzzles import puzzles
from game.view.elements import SVG
from tests.app.fakes import Tab, descendants, text_of
from tests.app.test_coaching import LINES, visit
from tests.app.test_languages import SlowEngine
from tests.support import ask

DIAGRAM = f"?view=diagram&size=3x3&moves={LINES}"


def saved(tab, suffix="svg"):
    [control] = (each for each in tab.elements if each.attributes.get("data-save", "").endswith(suffix))
    return ElementTree.fromstring(control.attributes["data-content"])


def alt_of(svg):
    return svg.find("{*}title").text


def classes_in(svg):
    return [each.get("class") for each in svg.iter()]


def test_each_tap_gives_a_line_its_next_mark_and_the_address_keeps_them():
    tab = Tab(f"?mode=analysis&size=3x3&moves={LINES}", engine=SlowEngine).press("Diagram")
    marks = [tab.draw("a1-b1").address.get("marks") for _ in range(5)]
    assert marks == ["a1-b1:good", "a1-b1:bad", "a1-b1:A", "a1-b1", None]
    svg = saved(tab.draw("d1-d2", "c1-c2", "c1-c2").act("chains").settle().reload().settle())
    assert {"badge good", "badge bad", "chain long"} <= set(classes_in(svg))
    assert alt_of(svg).startswith("Dots & Boxes on a 3×3 board. Blue: 0 and Orange: 0. Blue to move. Lines")
    assert alt_of(svg).endswith("6. Ticked: d1-d2. Crossed: c1-c2.")
    assert set(re.findall(r"\w\d-\w\d", alt_of(svg))) == {*LINES.split(","), "d1-d2", "c1-c2"}
    assert alt_of(saved(tab, "png")) == alt_of(svg)


def test_an_authors_labels_names_and_alt_text_stay_text():
    tab = Tab().start(mode="local", size="3x3", name1='<i>&"é').draw("a1-b1").act("share").press("Diagram")
    tab.act("marks", "B1 – C1 : GOOD; b2:<&> c3").act("alt", "</title><script>\x00")
    svg = saved(tab.reload())
    assert tab.address["marks"] == "b1-c1:good,b2:<&>,c3"
    assert alt_of(svg) == "</title><script>\ufffd"
    assert {"<&>", '<i>&"é: 0'} <= set(svg.itertext())


@pytest.mark.parametrize("marks", ["z9", "a1-c1", "a1:long", "a1, a1:A", "a1 " * 2000], ids=range(5))
def test_a_bad_mark_is_named_and_nothing_is_saved_or_lost(marks):
    tab = Tab(f"{DIAGRAM}&marks=b2:A").act("marks", marks)
    assert any(each.attributes.get("class") == "notice" for each in tab.elements)
    assert [each.attributes["aria-disabled"] for each in tab.elements if "data-save" in each.attributes] == [
        "true"
    ] * 2
    assert tab.address["marks"] == "b2:A"


def test_a_notebooks_picture_has_coordinates():
    assert {"a", "b", "c", "d", "1", "2", "3"} <= set(
        ElementTree.fromstring(Game("3x2")._repr_svg_()).itertext()
    )


def pages_of(tab):
    """Each is its figures."""
    pages = (each for each in tab.elements if each.attributes.get("class") == "page")
    return [[each for each in descendants(page.children) if each.tag == "figure"] for page in pages]


def test_a_sheet_has_its_puzzles_and_then_their_answers():
    tab = visit("?view=learn").press("Sheets to print").settle()
    questions, answers = pages_of(tab)
    assert len(questions) == len(answers) == 6
    for question, answer in zip(questions, answers, strict=True):
        number = int(re.search(r"Puzzle (\d+), easy", text_of(question))[1])
        margins = ask(Game.from_position(puzzles()[number - 1].position), analyse=True, nodes=10**6)[
            "margins"
        ]
        assert set(re.findall(r"\w\d-\w\d", text_of(answer))) == {
            line for line in margins if margins[line] > 0
        }
        drawn = [each.children[0].attributes[SVG] for each in (question, answer)]
        assert ['class="label"' in svg for svg in drawn] == [False, True]
    others = pages_of(tab.act("set", "2").reload().settle())[0]
    assert len(others) == 6 and not {*map(text_of, others)} & {*map(text_of, questions)}


@pytest.mark.parametrize(("size", "count"), [("3x3", 12), ("5x5", 6), ("9x9", 1), ("2x9", 5)])
def test_empty_boards_fill_a_page(size, count):
    [figures] = pages_of(Tab("?view=print").act("topic", "boards").act("size", size))
    assert len(figures) == count


@pytest.mark.parametrize("query", ["topic=chess", "pages=6", "set=999", "set=x", "size=1x1"])
def test_a_sheet_that_does_not_exist_is_named(query):
    assert "cannot be opened" in visit(f"?view=print&{query}").page.alert
