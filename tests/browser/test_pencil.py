"""A real finger's strokes. What each path means is in tests/web/test_pencil.py."""

from playwright.sync_api import expect

from tests.browser.framing import blog, frame, games, start
from tests.browser.playing import PHONE, drawn, go_to, line, my_turn, stroke


def ends(page, name):
    """Of a line that runs across."""
    box = line(page, name).bounding_box()
    above = line(page, f"{name[0]}1-{name[0]}2").bounding_box()
    x, y = above["x"] + above["width"] / 2, box["y"] + box["height"] / 2
    return (x, y), (2 * (box["x"] + box["width"] / 2) - x, y)


def drag(page, first, last=None, resting=None):
    (x, y), (end, _) = ends(page, first)[0], ends(page, last or first)[1]
    stroke(page, *((x + (end - x) * step / 8, y) for step in range(9)), resting=resting)


def test_a_finger_draws_on_9x9_at_320_px_in_a_lesson_and_in_the_editor(visit):
    chain = "a1-b1,b1-c1,c1-d1,a1-a2,b1-b2,c1-c2,d1-d2"
    page = visit(f"?mode=local&size=9x9&setup={chain}", **PHONE)
    drag(page, "a2-b2", "c2-d2")
    expect(page.locator('[data-owner="1"]')).to_have_count(3)
    drag(page, "e5-f5", resting=(20, 125))
    for point in ends(page, "g7-h7"):
        assert "g7-h7" not in drawn(page)
        page.touchscreen.tap(*point)
    expect(page.get_by_role("log").locator("p")).to_have_count(5)
    assert (drawn(page)["e5-f5"], drawn(page)["g7-h7"], page.evaluate("scrollY")) == (1, 2, 0)

    go_to(page, "Learn")
    page.get_by_role("link", name="Third sides").tap()
    expect(page.get_by_role("status")).to_contain_text("Third sides")
    my_turn(page)
    drag(page, "a1-b1")
    expect(page.get_by_role("status")).to_have_text("Right!")

    page.goto(page.url.partition("?")[0] + "?view=editor&size=3x3&setup=a1-b1")
    my_turn(page)
    for name in ("a1-b1", "b2-c2"):
        drag(page, name)
    expect(line(page, "b2-c2")).to_have_attribute("data-by", "0")
    assert list(drawn(page)) == ["b2-c2"]


def test_a_reader_scrolls_past_an_embed_but_a_stroke_from_a_dot_never_does(visit, host):
    page = blog(visit, frame(host, "mode=local&size=3x3"), same_site=True, size=(390, 640), has_touch=True)
    game = start(games(page)[0])
    my_turn(game)
    (x, low), (_, high) = ends(game, "b2-c2")[0], ends(game, "b3-c3")[0]
    before = page.evaluate("scrollY")
    stroke(page, *((x, low + (high - low) * step / 8) for step in range(9)))
    expect(line(game, "b2-b3")).to_have_attribute("data-by", "1")
    assert page.evaluate("scrollY") == before
    half = (low - high) / 2
    stroke(page, *((x + half, low + half - 20 * step) for step in range(9)))
    page.wait_for_function(f"scrollY > {before}")
    assert list(drawn(game)) == ["b2-b3"]
