"""The course and the puzzles, with how far the player has got in each."""

from game.app.learn.topics import GRADES, THEMES
from game.app.ports import Ports
from game.app.screen import Screen
from game.coach.course import LESSONS
from game.coach.puzzles import puzzles_on
from game.coach.titles import CHAPTERS, TITLES, still_to_do
from game.formats.links import Fields
from game.i18n.messages import _, ngettext
from game.rules.game import Game
from game.rules.record import Record
from game.storage.progress import Progress
from game.storage.streak import SECONDS_A_DAY, Streak
from game.view.elements import SVG, Element, card, element, link
from game.view.scene import Scene, sheet
from game.view.svg import thumbnail


class LearnScreen(Screen):
    follows_the_date = True

    def __init__(self, fields: Fields, ports: Ports) -> None:
        super().__init__(fields, ports)
        self._progress, self._streak = Progress(ports.documents), Streak(ports.documents)

    def scene(self) -> Scene:
        done = self._progress.done("lesson")
        left = still_to_do(done)
        if "end" in self.fields:
            return sheet(_("The end of the course"), *_what_next(left))
        is_daily_done = int(self.clock.now() // SECONDS_A_DAY) in self._streak.days()
        return sheet(
            _("Lessons and puzzles"),
            _continue(left[0], bool(done))
            if left
            else link(_("Course finished: what next?"), "view=learn&end=1", class_="button"),
            *_puzzles(self._progress.done("puzzle"), is_daily_done),
            *(part for chapter in CHAPTERS for part in _chapter(chapter, done, left[:1])),
            link(_("Sheets to print"), "view=print", class_="link"),
        )


def _continue(lesson: int, has_begun: bool) -> Element:
    label = _("Next lesson: {title}", title=_(TITLES[lesson])) if has_begun else _("Start the course")
    return link(label, f"lesson={lesson}", class_="button primary")


def _chapter(chapter: str, done: set[int], up_next: list[int]) -> list[Element]:
    def row(number: int) -> Element:
        drawn = thumbnail(Record.of_people(Game.from_position(LESSONS[number][0].position)))
        picture = element("span", class_="thumbnail", **{SVG: drawn})
        note = _("Done") if number in done else _("Up next") if number in up_next else ""
        lesson = card(
            "a", picture, _(TITLES[number]), note, href=f"?lesson={number}", data_next=number in up_next
        )
        return element("li", lesson, data_number=list(TITLES).index(number) + 1, data_done=number in done)

    return [element("h3", _(chapter)), element("ol", *map(row, CHAPTERS[chapter]), class_="list course")]


def _puzzles(solved: set[int], is_daily_done: bool) -> list[Element]:
    def entry(topic: str, name: str) -> Element:
        count = f"{len(solved.intersection(puzzles_on(topic)))}/{len(puzzles_on(topic))}"
        return element(
            "a",
            element("span", _(name)),
            element("small", count),
            href=f"?puzzle=next&topic={topic}",
            class_="button entry",
        )

    daily = link(_("Puzzle of the day") + " ✓" * is_daily_done, "puzzle=daily", class_="button")
    topics = [
        element("summary", _("Puzzles by theme")),
        element(
            "div",
            element("div", *map(entry, GRADES, GRADES.values()), class_="row even grades"),
            *map(entry, THEMES, THEMES.values()),
            class_="entries",
        ),
    ]
    return [
        element("div", link(_("A puzzle for you"), "puzzle=next", class_="button"), daily, class_="row even"),
        element("details", *topics),
    ]


def _what_next(left: list[int]) -> list[Element]:
    if left:
        count = len(left)
        state = ngettext(
            "That was the last lesson, and {count} earlier one is still to do.",
            "That was the last lesson, and {count} earlier ones are still to do.",
            count,
        )
    else:
        state = _("You have finished every lesson. Well done!")
    return [
        element("p", state),
        *([_continue(left[0], has_begun=True)] if left else []),
        element("p", _("Puzzles make these ideas a habit. They follow your level as you solve them.")),
        link(_("A puzzle for you"), "puzzle=next", class_="button" if left else "button primary"),
        element("p", _("Then play Hard with Chains switched on, and press Review after each game.")),
        link(_("Play Hard on 4×4"), "mode=single&level=hard&size=4x4", class_="button"),
        element("p", _("To go deeper, read Elwyn Berlekamp’s book The Dots and Boxes Game.")),
        link(_("Lessons and puzzles"), "view=learn", class_="button"),
    ]
