"""Pages for a printer: puzzles, their answers, or empty boards."""

from collections.abc import Sequence
from typing import NamedTuple

from game.app.learn.topics import PUZZLE_TITLES, THEMES
from game.coach.findings import Solution
from game.engine.replies import Puzzle
from game.i18n.messages import _
from game.rules.game import Game
from game.rules.record import Record, Seat
from game.view.elements import SVG, Element, element
from game.view.marks import draw_marks
from game.view.picture import alt_text
from game.view.svg import board_label, coordinates, diagram
from game.view.words import scores_of

PUZZLES_A_PAGE = 6
# In millimetres. The page fits both A4 and Letter, and a box is big enough to write in.
PAGE_WIDTH, PAGE_HEIGHT, SMALLEST_BOX = 180, 228, 12


class Problem(NamedTuple):
    puzzle: Puzzle
    game: Game
    solution: Solution


def _page(
    heading: str, note: str, figures: Sequence[Element], columns: int, rows: int, asks_name: bool = False
) -> Element:
    name = element("p", _("Your name"), class_="pupil") if asks_name else None
    top = element("div", element("h3", heading), name, element("p", note), class_="page-top")
    grid = element("div", *figures, class_="figures", style=f"--across:{columns};--down:{rows}")
    return element("div", top, grid, class_="page")


def _figure(svg: str, *captions: str) -> Element:
    caption = element("figcaption", *(element("span", each) for each in captions)) if captions else None
    return element("figure", element("div", **{SVG: svg}), caption)


def empty_boards(game: Game) -> Element:
    board = game.board
    columns, rows = (
        max(1, int(room // (SMALLEST_BOX * (boxes + 1))))
        for room, boxes in ((PAGE_WIDTH, board.columns), (PAGE_HEIGHT, board.rows))
    )
    figure = _figure(diagram(Record.of_people(game), board_label(board)))
    return _page(_("Dots & Boxes"), _("Draw lines, close boxes"), [figure] * columns * rows, columns, rows)


def _problem(problem: Problem, is_answer: bool) -> Element:
    puzzle, game, solution = problem
    record = Record(game, (Seat(_("You")), Seat(_("Opponent"))))
    marks = {line: str(number) for number, line in enumerate(solution["turn"], 1)} if is_answer else {}
    svg = diagram(record, alt_text(record, marks), coordinates(game.board) + draw_marks(game.board, marks))
    title = _(PUZZLE_TITLES[puzzle["grade"]], number=puzzle["number"])
    if not is_answer:
        return _figure(svg, title, " · ".join(scores_of(record)))
    theme = _("Theme: {theme}.", theme=_(THEMES[puzzle["theme"]]))
    return _figure(
        svg, title, f"{theme} {_('Right first lines: {lines}.', lines=', '.join(solution['lines']))}"
    )


def puzzle_pages(problems: Sequence[Problem]) -> list[Element]:
    """The answers come last, on pages of their own."""
    pages = [problems[at : at + PUZZLES_A_PAGE] for at in range(0, len(problems), PUZZLES_A_PAGE)]
    kinds = (
        (False, _("Dots & Boxes"), _("Your move. Find the way to win.")),
        (True, _("Answers"), _("The numbers show one winning turn, line by line.")),
    )
    return [
        _page(
            heading, note, [_problem(each, is_answer) for each in page], 2, PUZZLES_A_PAGE // 2, not is_answer
        )
        for is_answer, heading, note in kinds
        for page in pages
    ]
