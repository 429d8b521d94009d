"""One short journey through each part of the product, in Selenium, which can drive a system's own browsers."""

import tempfile
from pathlib import Path

from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.hosting import Host
from tests.browser.probing import PROBE_BOT, assert_nothing_reached
from tests.browser.test_embed import LINES, STUDY
from tests.support import SAMPLES

TIMEOUT = 90
A_FREE_LINE = "html[data-my-turn] [data-line]:not([data-by])"


class Window:
    def __init__(self, driver, host):
        self.driver, self.host = driver, host

    def until(self, condition, wanted):
        wait = WebDriverWait(self.driver, TIMEOUT, 0.05, [StaleElementReferenceException])
        return wait.until(lambda _: condition(), wanted)

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector):
        return self.until(lambda: self.all(selector), selector)[0]

    def text(self, selector):
        return self.find(selector).get_attribute("textContent")

    def says(self, selector, words):
        self.until(lambda: words in self.text(selector), words)
        return self.text(selector)

    def open(self, address):
        self.driver.get("about:blank")
        self.driver.get(address if "://" in address else self.host.url + address)
        self.find("html[data-ready]")

    def frame(self, query, attributes=""):
        source = f"{self.host.url}?embed=1&{query}"
        self.host.pages["/post"] = f'<iframe src="{source}" width="400" height="560" {attributes}></iframe>'
        self.driver.get(f"http://localhost:{self.host.server.server_port}/post")
        self.driver.switch_to.frame(0)
        self.press("Play")

    def press(self, label):
        path = f'//*[self::button or self::a][starts-with(normalize-space(), "{label}")]'

        def pressed():
            for found in self.driver.find_elements(By.XPATH, path):
                if found.is_displayed() and found.is_enabled():
                    found.click()
                    return True
            return False

        self.until(pressed, label)

    def type(self, selector, text):
        shown = self.until(lambda: [each for each in self.all(selector) if each.is_displayed()], selector)
        shown[0].send_keys(text)

    def choose_file(self, content, answer, words):
        with tempfile.TemporaryDirectory() as folder:
            (file := Path(folder, "chosen.txt")).write_bytes(content)
            self.find("#sheet input[type=file]").send_keys(str(file))
            return self.says(answer, words)

    def draw(self, name):
        line = self.find(f'html[data-my-turn] [data-line="{name}"]')
        ActionChains(self.driver, duration=0).move_to_element(line).click().perform()
        self.find(f'[data-line="{name}"][data-by]')


def play_to_the_end(*windows):
    def next_move():
        for window in windows:
            for line in window.all(A_FREE_LINE)[:1]:
                name = line.get_attribute("data-line")
                window.draw(name)
                for each in windows:
                    each.find(f'[data-line="{name}"][data-by]')
                return True
        return all(window.all("#game[data-over]") for window in windows)

    while not all(window.all("#game[data-over]") for window in windows):
        windows[0].until(next_move, "a turn")
    result = windows[0].text("#status")
    assert "wins" in result or "draw" in result
    return result


def singleplayer(window):
    window.open("?size=3x3&level=hard")
    window.find("#start").click()
    return play_to_the_end(window)


def review(window):
    window.press("Review")
    window.find("[data-line][data-proven]")
    return window.says("#footnote", "Proven")


def local_with_undo_and_a_reload(window):
    window.open("?mode=local&players=3&size=2x2")
    window.draw("a1-b1")
    window.draw("a1-a2")
    window.press("Undo")
    window.find('[data-line="a1-a2"]:not([data-by])')
    window.driver.refresh()
    window.find('html[data-ready] [data-line="a1-b1"][data-by="1"]')
    return play_to_the_end(window)


def drag(window):
    window.open("?mode=local&size=2x2&variant=icelandic")
    line, box = window.find('html[data-my-turn] [data-line="a2-b2"]'), window.find("#board").rect
    half = round(min(box["width"], box["height"]) / 5.2)
    pointer = ActionChains(window.driver, duration=50).move_to_element_with_offset(line, -half, 0)
    pointer.click_and_hold().move_by_offset(half, 0).move_by_offset(half, 0).release().perform()
    window.find('[data-line="a2-b2"][data-by="1"]')
    return window.says("#status", "Orange")


def clock(window):
    window.open("?mode=local&size=3x3&clock=0.25+0")
    window.draw("a1-b1")
    window.draw("c3-d3")
    return window.says("#status", "time")


def editor_and_nimstring(window):
    window.open("?view=editor&size=2x2&setup=a1-a2,a2-a3,a3-b3")
    window.draw("b3-c3")
    window.find("#tools .main").click()
    window.find("#candidates button")
    window.press("Nimstring")
    return window.says("#footnote", "*2")


def hint(window):
    window.open(f"?mode=single&size=3x3&setup={LINES},b1-b2&scores=1-0")
    window.press("Hint")
    window.says("#footnote", "Press Hint again")
    window.press("Hint")
    return window.says("#footnote", "d1-d2")


def lesson(window):
    window.open("?lesson=1")
    window.draw("a1-b1")
    return window.says("#status", "Right!")


def puzzle(window):
    window.open(f"?puzzle=own&size=3x3&setup={LINES}")
    window.draw("b1-b2")
    window.draw("d1-d2")
    return window.says("#status", "Right!")


def home_the_ladder_and_my_games(window):
    window.open("?new=1")
    window.find("#opponent > summary").click()
    window.press("The ladder")
    window.says("#sheet", "Lion")
    window.driver.back()
    window.press("My games")
    return window.says("#sheet", "2×2")[:60]


def import_and_restore(window):
    window.open("?view=import")
    record = (SAMPLES / "record-1.txt").read_text(encoding="utf-8")
    window.choose_file(record.encode("utf-16"), "#seats", "Zoë")
    window.open("?view=backup")
    return window.choose_file((SAMPLES / "backup-1.json").read_bytes(), "#sheet .report", "restored")


def sheet_to_print(window):
    window.open("?view=print&topic=easy")
    window.find(".page svg")
    return f"{len(window.all('.page'))} pages"


def tournament_on_paper(window):
    window.open("?view=tournament")
    window.press("On paper")
    window.type("textarea", f"1. Ann{Keys.ENTER}2. Bo")
    for label in ("Add players", "Start tournament", "Draw", "Show the podium"):
        window.press(label)
    return window.says(".podium", "Ann")


def diagram(window):
    window.open(f"?view=diagram&size=3x3&moves={LINES}&marks=d1-d2:good")

    def alt_text():
        values = [field.get_property("value") for field in window.all("textarea")]
        return [value for value in values if value.endswith("Ticked: d1-d2.")]

    return window.until(alt_text, "alt text")[0][:60]


def language(window):
    window.open("?mode=local&size=2x2")
    Select(window.find("#language")).select_by_value("ar")
    window.find('html[dir="rtl"]')
    window.draw("a1-b1")
    Select(window.find("#language")).select_by_value("en")
    return window.says("#status", "turn")


def builder(window):
    window.driver.get(f"{window.host.url}embed/")
    window.type("[name=accent]", "a51c30\t")

    def snippets():
        return [
            text for each in window.all("textarea") if "accent=a51c30" in (text := each.get_property("value"))
        ]

    return window.until(snippets, "a snippet")[0][:30]


def embed(window):
    window.frame("size=2x2&accent=a51c30&background=transparent&header=0&theme=light")
    return play_to_the_end(window)


def sandboxed_embed(window):
    window.frame("size=2x2", 'sandbox="allow-scripts"')
    return play_to_the_end(window)


def study(window):
    window.frame(STUDY[1:])
    window.press("Next")
    return window.says("#footnote", "Orange opens the shorter.")


def own_bot(window):
    def run(code, label):
        script = "arguments[0].value = arguments[1]; arguments[0].dispatchEvent(new Event('input', {bubbles: true}))"
        window.driver.execute_script(script, window.find(".code textarea"), code)
        window.press(label)

    window.open("?view=bot")
    window.press("Run")
    line = window.says(".result", "it draws")
    run("while True: pass", "Run")
    window.says(".result", "Line 1")
    with Host(window.host.folder) as outside:
        run(PROBE_BOT.replace("ADDRESS", outside.url), "Play against it")
        while not window.all(".printed"):
            window.draw(window.find(A_FREE_LINE).get_attribute("data-line"))
            window.find("html[data-my-turn]")
        assert_nothing_reached(window.text(".printed"), outside)
    return line


def online(window, friend):
    """A live game that it hosts, and one by correspondence to which it is invited. The friend has Chromium."""
    window.open("?mode=online&size=2x2")
    window.until(lambda: "#room=" in window.driver.current_url, "a room")
    friend.open(window.driver.current_url)
    friend.find('html[data-seat="2"]')
    window.press("Start game")
    live = f"{play_to_the_end(window, friend)} ({window.text('#path')})"
    friend.open("?mode=online&size=2x2&clock=days&first=2")
    friend.find("html[data-sent]")
    invitation = friend.driver.current_url
    friend.driver.get("about:blank")
    window.open(invitation)
    window.draw("a1-b1")
    window.find("html[data-sent]")
    friend.open(invitation)
    return f"{live}; {play_to_the_end(window, friend)}"


def stranger(window, friend):
    for each in (window, friend):
        each.open("?mode=online&seek=1&size=2x2")
    return play_to_the_end(window, friend)


def tournament(window, friend, other):
    """It is the organiser of one, and a player in another."""
    for organiser, *players in ((window, friend, other), (friend, window, other)):
        organiser.open("?mode=tournament&size=2x2")
        invitation = organiser.find("#tournament-link").get_property("value")
        for player, name in zip(players, ("Ann", "Bo"), strict=True):
            player.open(invitation)
            player.type("#sheet input", name)
            player.press("Join")
            organiser.says(".standings", name)
        organiser.press("Start tournament")
        play_to_the_end(*players)
        organiser.press("End tournament")
        organiser.press("OK")
        podium = players[0].says(".podium", "Ann")
    return podium


JOURNEYS = [singleplayer, review, local_with_undo_and_a_reload, drag, clock, editor_and_nimstring, hint]
JOURNEYS += [lesson, puzzle, home_the_ladder_and_my_games, sheet_to_print, tournament_on_paper, diagram]
JOURNEYS += [language, builder, embed, sandboxed_embed, study, own_bot, import_and_restore]
