"""Sheets of puzzles, or of empty boards, for a class."""

from collections.abc import Callable
from functools import partial

from game.app.learn.topics import GRADES, THEMES
from game.app.ports import Ports
from game.app.printing.pages import PUZZLES_A_PAGE, Problem, empty_boards, puzzle_pages
from game.app.screen import Screen
from game.coach.findings import Solution
from game.coach.puzzles import puzzles_on
from game.engine import requests
from game.engine.replies import Puzzle
from game.engine.requests import Limit
from game.formats.links import Fields
from game.i18n.messages import N_, _
from game.ports import Cancel, Reply, Request
from game.rules.errors import among, in_range, parse_int
from game.rules.game import Game
from game.view.elements import VALUE, Children, Element, element, field, size_options
from game.view.scene import Scene, sheet

BOARDS = "boards"
MOST_PAGES = 5
SOLVING_SECONDS = 60
USUAL = {"topic": "easy", "size": "5x5", "set": "1", "pages": "1"}
NO_NUMBER = N_("{value} is not a whole number from {low} to {high}.")


def _options(names: dict[str, str]) -> Children:
    return tuple(element("option", _(name), value=key) for key, name in names.items())


def _numbers(high: int) -> Children:
    return tuple(element("option", str(number), value=str(number)) for number in range(1, high + 1))


class PrintScreen(Screen):
    """A topic's puzzles are cut into sets of so many pages, so that each week's sheet can be a new one."""

    def __init__(self, fields: Fields, ports: Ports) -> None:
        super().__init__(fields, ports)
        choices = {name: fields.get(name, usual).lower() for name, usual in USUAL.items()}
        among(
            choices["topic"], [BOARDS, *GRADES, *THEMES], N_("{value} is not a grade or a theme of puzzles.")
        )
        in_range(parse_int(choices["pages"]), 1, MOST_PAGES, NO_NUMBER)
        self._choices = choices | {"size": Game(choices["size"]).size}
        if self._sets:
            in_range(parse_int(choices["set"]), 1, len(self._sets), NO_NUMBER)
        self._problems: dict[int, Problem] = {}
        self._failure = ""
        self._cancel: Cancel = lambda: None
        self._fetch()

    @property
    def _sets(self) -> list[list[int]]:
        numbers, each = (
            puzzles_on(self._choices["topic"]),
            int(self._choices["pages"]) * PUZZLES_A_PAGE,
        )
        return [numbers[at : at + each] for at in range(0, len(numbers), each)]

    @property
    def _numbers(self) -> list[int]:
        return self._sets[int(self._choices["set"]) - 1] if self._sets else []

    def _fetch(self) -> None:
        """Asks for the next thing that the sheet lacks."""
        self._cancel()
        self._failure = ""
        if self._choices["topic"] == BOARDS:
            return
        if missing := [number for number in self._numbers if number not in self._problems]:
            self._ask(requests.puzzle(missing[0]), self._on_puzzle)

    def _ask(self, request: Request[Reply], use: Callable[[Reply], None]) -> None:
        self._cancel = self.engine.ask(request, use, self._fail)

    def _fail(self, cause: str) -> None:
        self._failure = cause

    def _on_puzzle(self, puzzle: Puzzle) -> None:
        game = requests.game_in(puzzle)
        self._ask(requests.solution(game, Limit(SOLVING_SECONDS)), partial(self._on_solution, puzzle, game))

    def _on_solution(self, puzzle: Puzzle, game: Game, solution: Solution) -> None:
        self._problems[puzzle["number"]] = Problem(puzzle, game, solution)
        self._fetch()

    def _menu(self, label: str, name: str, options: Children) -> Element:
        return field(label, element("select", *options, data_change=name, **{VALUE: self._choices[name]}))

    def scene(self) -> Scene:
        topics = (
            element("option", _("Empty boards"), value=BOARDS),
            element("optgroup", *_options(GRADES), label=_("Puzzles")),
            element("optgroup", *_options(THEMES), label=_("Puzzles by theme")),
        )
        menus, is_ready = [self._menu(_("Show"), "topic", topics)], True
        if self._choices["topic"] == BOARDS:
            menus.append(self._menu(_("Board size"), "size", size_options()))
            pages = [empty_boards(Game(self._choices["size"]))]
        else:
            menus.append(self._menu(_("Pages"), "pages", _numbers(MOST_PAGES)))
            menus += [self._menu(_("Set"), "set", _numbers(len(self._sets)))] if self._sets else []
            problems = [self._problems[number] for number in self._numbers if number in self._problems]
            is_ready = 0 < len(problems) == len(self._numbers)
            pages = puzzle_pages(problems) if is_ready else []
        label = _("Print") if is_ready else _("One moment")
        go = element("button", label, type="button", class_="primary", data_print=True, disabled=not is_ready)
        row = element("div", *menus, class_="pair")
        scene = sheet(_("Sheets to print"), row, go, element("div", *pages, id="pages"))
        content = {**scene.content, ("html", "data-printable"): True}
        return scene._replace(content=content, alert=self._failure, can_retry=True)

    def act(self, action: str, value: str) -> None:
        if action in self._choices:
            self._choices |= {"set": "1", action: value}
            unusual = {name: each for name, each in self._choices.items() if each != USUAL[name]}
            self.navigator.replace({"view": "print"} | unusual)
        if action in (*self._choices, "retry"):
            self._fetch()
