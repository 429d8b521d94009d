"""The course and the puzzles, with how far the player has got in each."""

from game.app.learn.topics import GRADES, THEMES
from game.app.ports import Ports
from game.app.screen import Screen
from game.coach.titles import CHAPTERS, TITLES, still_to_do
from game.engine import requests
from game.engine.replies import Contents
from game.formats.links import Fields
from game.i18n.messages import _, ngettext
from game.storage.progress import Progress
from game.storage.streak import SECONDS_A_DAY, Streak
from game.view.elements import Element, element, link
from game.view.scene import Scene, sheet


class LearnScreen(Screen):
    follows_the_date = True

    def __init__(self, fields: Fields, ports: Ports) -> None:
        super().__init__(fields, ports)
        self._progress = Progress(ports.documents)
        self._contents: Contents | None = None
        day = int(self.clock.now() // SECONDS_A_DAY)
        self.engine.ask(requests.contents(day), self._on_contents, self.navigator.refuse)

    def _on_contents(self, contents: Contents) -> None:
        self._contents = contents

    def scene(self) -> Scene | None:
        if not (contents := self._contents):
            return None
        done, solved = self._progress.done("lesson"), self._progress.done("puzzle")
        left = still_to_do(done)
        if "end" in self.fields:
            return sheet(_("The end of the course"), *_what_next(left))
        return sheet(
            _("Lessons and puzzles"),
            _continue(left[0], bool(done))
            if left
            else link(_("Course finished: what next?"), "view=learn&end=1", class_="button"),
            *_puzzles(
                contents, solved, self.clock.now() // SECONDS_A_DAY in Streak(self.ports.documents).days()
            ),
            *(part for chapter in CHAPTERS for part in _chapter(chapter, done)),
        )


def _continue(lesson: int, has_begun: bool) -> Element:
    label = _("Next lesson: {title}", title=_(TITLES[lesson])) if has_begun else _("Start the course")
    return link(label, f"lesson={lesson}", class_="button primary")


def _entry(label: str, query: str, mark: str) -> Element:
    return element(
        "a", element("span", label), element("small", mark), href=f"?{query}", class_="button entry"
    )


def _chapter(chapter: str, done: set[int]) -> list[Element]:
    entries = (_entry(_(title), f"lesson={n}", "✓" * (n in done)) for n, title in CHAPTERS[chapter].items())
    return [element("h3", _(chapter)), *entries]


def _puzzles(contents: Contents, solved: set[int], is_daily_solved: bool) -> list[Element]:
    def entries(names: dict[str, str]) -> list[Element]:
        topics = contents["topics"]
        return [
            _entry(_(name), f"puzzle=next&topic={key}", f"{len(solved & {*topics[key]})}/{len(topics[key])}")
            for key, name in names.items()
        ]

    daily = _("Puzzle of the day") + " ✓" * is_daily_solved
    suited = link(_("A puzzle for you"), "puzzle=next", class_="button")
    themes = element("summary", _("Puzzles by theme")), element("div", *entries(THEMES), class_="entries")
    return [
        element("h3", _("Puzzles")),
        element("div", suited, link(daily, "puzzle=daily", class_="button"), class_="row even"),
        element("div", *entries(GRADES), class_="row even grades"),
        element("details", *themes),
        link(_("Sheets to print"), "view=print", class_="button"),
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
