"""The course and the puzzles, with how far the player has got in each."""

from game.app.ports import Navigator, Ports
from game.app.screen import Screen
from game.rules.messages import _, ngettext
from game.table.bot_turns import Engine, Reply
from game.table.progress import Progress
from game.table.settings import Fields
from game.table.streak import SECONDS_A_DAY
from game.view.elements import Element, element, link
from game.view.scene import Scene, sheet
from game.view.topics import GRADES, THEMES


def open_screen(fields: Fields, ports: Ports) -> Screen:
    day, progress = int(ports.clock.now() // SECONDS_A_DAY), Progress(ports.store, ports.page.warn)
    return LearnScreen(day, "end" in fields, progress, ports.engine, ports.navigator)


class LearnScreen(Screen):
    def __init__(
        self, day: int, is_at_the_end: bool, progress: Progress, engine: Engine, navigator: Navigator
    ) -> None:
        self._is_at_the_end, self._progress, self._navigator = is_at_the_end, progress, navigator
        self._contents: Reply | None = None
        engine.ask({"coach": "contents", "day": day}, self._on_reply)

    def _on_reply(self, reply: Reply) -> None:
        if "error" in reply:
            self._navigator.refuse(reply["error"])
        else:
            self._contents = reply

    def scene(self) -> Scene | None:
        if not (contents := self._contents):
            return None
        done, solved = self._progress.done("lesson"), self._progress.done("puzzle")
        lessons = [lesson for chapter in contents["chapters"] for lesson in chapter["lessons"]]
        left = _still_to_do(lessons, done)
        if self._is_at_the_end:
            return sheet(_("The end of the course"), *_what_next(left))
        return sheet(
            _("Lessons and puzzles"),
            _continue(left[0], bool(done))
            if left
            else link(_("Course finished: what next?"), "view=learn&end=1", class_="button"),
            *_puzzles(contents, solved),
            *(part for chapter in contents["chapters"] for part in _chapter(chapter, done)),
        )


def _still_to_do(lessons: list[Reply], done: set[int]) -> list[Reply]:
    """Those that the player skipped at the start come last."""
    first = next((at for at, lesson in enumerate(lessons) if lesson["number"] in done), 0)
    return [lesson for lesson in lessons[first:] + lessons[:first] if lesson["number"] not in done]


def _continue(lesson: Reply, has_begun: bool) -> Element:
    label = _("Next lesson: {title}", title=_(lesson["title"])) if has_begun else _("Start the course")
    return link(label, f"lesson={lesson['number']}", class_="button primary")


def _entry(label: str, query: str, mark: str) -> Element:
    return element(
        "a", element("span", label), element("small", mark), href=f"?{query}", class_="button entry"
    )


def _chapter(chapter: Reply, done: set[int]) -> list[Element]:
    entries = (
        _entry(_(each["title"]), f"lesson={each['number']}", "✓" * (each["number"] in done))
        for each in chapter["lessons"]
    )
    return [element("h3", _(chapter["title"])), *entries]


def _puzzles(contents: Reply, solved: set[int]) -> list[Element]:
    def entries(names: dict[str, str]) -> list[Element]:
        topics = contents["topics"]
        return [
            _entry(_(name), f"puzzle=next&topic={key}", f"{len(solved & {*topics[key]})}/{len(topics[key])}")
            for key, name in names.items()
        ]

    daily = _("Puzzle of the day") + " ✓" * (contents["daily"] in solved)
    suited = link(_("A puzzle for you"), "puzzle=next", class_="button")
    themes = element("summary", _("Puzzles by theme")), element("div", *entries(THEMES), class_="entries")
    return [
        element("h3", _("Puzzles")),
        element("div", suited, link(daily, "puzzle=daily", class_="button"), class_="row even"),
        element("div", *entries(GRADES), class_="row even grades"),
        element("details", *themes),
        link(_("Sheets to print"), "view=print", class_="button"),
    ]


def _what_next(left: list[Reply]) -> list[Element]:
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
