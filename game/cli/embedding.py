"""The files that only embeds, their authors and the analysis board fetch, and what the builder's page is told."""

import json

from game.cli.bundling import SCRIPTS, script, styles
from game.cli.pictures import INLINE_SIZE
from game.cli.sources import digest, source
from game.coach.course import LESSONS
from game.coach.puzzles import puzzle_of_the_day, puzzles
from game.coach.survey import chains_of
from game.rules.board import LONGEST_SIDE, SHORTEST_SIDE, board_of
from game.rules.game import Game
from game.rules.position import Position
from game.rules.record import Record
from game.view.marks import BAD, GOOD
from game.view.picture import picture
from game.view.svg import live_board

# These styles come with the screens that use them, as a script of that screen's name.
STYLED_SCREENS = ("analysis", "editor", "study", "own_puzzle", "diagram", "printing")
SHEETS = ("styles/analysis.css", "styles/authoring.css")


def _code(position: Position) -> str:
    return f"{position.size}:{position.board.all_lines ^ position.free:x}"


def exercise_covers() -> str:
    """For game/web/js/cover.js. The puzzles of the day come round again after one of each."""
    covers = {
        "lessons": {
            number: [_code(step.position) for step in each.steps] for number, each in LESSONS.items()
        },
        "puzzles": [_code(each.position) for each in puzzles()],
        "daily": [puzzle_of_the_day(day) for day in range(len(puzzles()))],
    }
    return json.dumps(covers, separators=(",", ":"))


def embed_files(folder: str) -> tuple[dict[str, str], dict[str, str]]:
    """The scripts that the page lists, by name; and the covers, which only one of those names, by path."""
    sides = range(SHORTEST_SIDE, LONGEST_SIDE + 1)
    sizes = [size for wide in sides for high in sides if (size := f"{wide}x{high}") != INLINE_SIZE]
    boards, exercises = {size: live_board(board_of(size)) for size in sizes}, exercise_covers()
    version = digest(text.encode() for text in (exercises, *boards.values()))
    paths = {"board": f"{folder}/board-SIZE-{version}.svg", "exercises": f"{folder}/covers-{version}.json"}
    covers = {paths["board"].replace("SIZE", size): svg for size, svg in boards.items()}
    styled = script(SCRIPTS / "screen-styles.js", STYLES=styles([source(sheet) for sheet in SHEETS]))
    scripts = {f"{name}.js": styled for name in STYLED_SCREENS}
    scripts["framed.js"] = script(SCRIPTS / "framed.js", COVERS=paths)
    return scripts, covers | {paths["exercises"]: exercises}


def example_post() -> str:
    lines = "a1-b1 b1-c1 c1-d1 a2-b2 b2-c2 c2-d2 a4-b4 b4-c4 c4-d4 d3-d4 d2-d3 b3-c3 a3-b3 a1-a2 b1-b2"
    game = Game("3x3", moves=lines.split())
    drawn = picture(Record.of_people(game), {"d1-d2": GOOD, "c1-c2": BAD}, chains_of(game)["chains"])
    return source("embed/example.html").read_text(encoding="utf-8").replace("<!-- build:diagram -->", drawn)


def builder_constants() -> dict[str, object]:
    titles = [[number, lesson.title] for number, lesson in LESSONS.items()]
    return {"LESSON_TITLES": titles, "PUZZLE_COUNT": len(puzzles())}
