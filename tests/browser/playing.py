"""Plays the page through its public attributes."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

SEAT, RESULT = re.compile("[1-4]"), re.compile("wins|draw")
BLUE = "rgb(0, 103, 163)"
PHONE = {"size": (320, 568), "has_touch": True, "is_mobile": True}


def ready(page):
    page.wait_for_selector("html[data-ready]", state="attached")
    return page


def my_turn(page):
    page.wait_for_selector("html[data-my-turn]", state="attached")


def line(page, name):
    return page.locator(f'[data-line="{name}"]')


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def drawn(page):
    script = "lines => Object.fromEntries(lines.map(line => [line.dataset.line, +line.dataset.by]))"
    return page.eval_on_selector_all("[data-line][data-by]", script)


def free_lines(page):
    return page.eval_on_selector_all(
        "[data-line]:not([data-by])", "all => all.map(line => line.dataset.line)"
    )


def centre(page, name):
    box = line(page, name).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def click(page, *names):
    for name in names:
        my_turn(page)
        line(page, name).click()
        expect(line(page, name)).to_have_attribute("data-by", SEAT)


def play_to_the_end(page, draw=click):
    while True:
        page.wait_for_selector("html[data-my-turn], #game[data-over]", state="attached")
        if not (free := free_lines(page)):
            break
        draw(page, free[0])
    expect(page.get_by_role("status")).to_contain_text(RESULT)


def assert_accessible(page):
    page.wait_for_function("document.getAnimations().every(each => each.playState !== 'running')")
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()


def assert_fits(page, *selectors):
    width, height = page.evaluate("[innerWidth, innerHeight]")
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    for selector in selectors:
        box = page.locator(selector).evaluate("element => element.getBoundingClientRect().toJSON()")
        assert min(box["left"], box["top"]) >= 0, (selector, box)
        assert box["right"] <= width + 0.5 and box["bottom"] <= height + 0.5, (selector, box)


def tap(page, name):
    page.touchscreen.tap(*centre(page, name))


def by_keys(page, name):
    """Finds a line with the arrows alone."""

    def place(name):
        start, end = name.split("-")
        return ord(start[0]), int(start[1:]) + int(end[1:])

    while (at := page.evaluate("document.activeElement.dataset.line")) != name:
        (column, row), (to_column, to_row) = place(at), place(name)
        across = "ArrowRight" if to_column > column else "ArrowLeft"
        page.keyboard.press(across if row == to_row else "ArrowUp" if to_row > row else "ArrowDown")
    page.keyboard.press("Enter")


def press(page, name):
    """A tool, which may lie under More."""
    my_tools = page.locator("#tools")
    expect(my_tools.get_by_role("button").first).to_be_visible()
    if not button(page, name).count():
        button(my_tools, "More").click()
    button(page, name).click()


def go_to(page, destination):
    page.get_by_role("navigation").get_by_role("link", name=destination, exact=True).click()


def setting(page, name):
    """On a narrow screen they are folded away."""
    control = page.get_by_label(name, exact=True)
    if not control.is_visible():
        button(page, "Settings").click()
    return control


def stroke(page, *points, resting=None):
    """A real finger's drag, through points on the page. Another may rest somewhere meanwhile."""
    touch = page.context.new_cdp_session(page)
    held = [{"x": resting[0], "y": resting[1], "id": 1}] if resting else []
    if held:
        touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": held})
    for number, (x, y) in enumerate(points):
        kind = "touchMove" if number else "touchStart"
        touch.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [*held, {"x": x, "y": y, "id": 2}]}
        )
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
