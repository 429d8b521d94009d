"""The coach at phone size, and by keyboard."""

from playwright.sync_api import expect

from benchmarks.harness import NO_PAUSES
from game import Game
from game.coach.puzzles import puzzles
from tests.browser.framing import blog, frame, games, start
from tests.browser.playing import (
    PHONE,
    assert_accessible,
    assert_fits,
    click,
    go_to,
    my_turn,
    tap,
)
from tests.support import ask

LINES = "a1-b1,b1-c1,c1-d1,a2-b2,b2-c2,c2-d2,a4-b4,b4-c4,c4-d4,d3-d4,d2-d3,b3-c3,a3-b3,a1-a2"
TWO_CHAINS = f"?mode=single&level=hard&size=3x3&moves={LINES}"


def by_touch(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.tap()


def says(page, text):
    expect(page.locator("#footnote")).to_contain_text(text)


def test_finish_a_lesson_and_solve_a_puzzle_by_touch(visit):
    press, draw = by_touch, tap
    page = visit(script=NO_PAUSES, color_scheme="dark", **PHONE)
    go_to(page, "Learn")
    press(page, "Leaving the last two")
    for name in ("b1-b2", "c1-c2"):
        my_turn(page)
        draw(page, name)
    says(page, "c1-c2 takes one box too many")
    expect(page.locator("[data-owner]")).to_have_count(9)
    expect(page.locator("#board .coordinates")).to_be_visible()
    press(page, "Try again")
    draw(page, "b1-b2")
    my_turn(page)
    press(page, "Hint")
    expect(page.locator("#board .highlight")).to_have_count(2)
    press(page, "Hint")
    says(page, "d1-d2 is a double-deal")
    assert_fits(page, "#seats", "#board .sheet", "#footnote", "#tools")
    assert_accessible(page)
    draw(page, "d1-d2")
    expect(page.get_by_role("status")).to_have_text("Right!")
    go_to(page, "Learn")
    press(page, "A puzzle for you")
    expect(page.get_by_role("status")).to_contain_text(", easy")
    game = Game.from_position(puzzles()[int(page.url.rpartition("=")[2]) - 1].position)
    while game.turn == 0:
        game = game.play(ask(game, coach="advice", nodes=10**6)["move"])
        my_turn(page)
        draw(page, game.moves[-1])
    says(page, "Theme: ")
    go_to(page, "Learn")
    page.get_by_text("Puzzles by theme").tap()
    expect(page.get_by_role("link", name="Easy 1/")).to_be_visible()
    assert_accessible(page)


def test_a_lesson_can_be_embedded(visit, host):
    game = start(games(blog(visit, frame(host, "lesson=1", 'sandbox="allow-scripts"')))[0])
    click(game, "a1-b1")
    expect(game.get_by_role("status")).to_have_text("Right!")
