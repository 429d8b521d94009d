"""The files that only embeds, their authors and the analysis board fetch, and what the builder's page is told."""

import json
from html import escape

from game.build.bundling import SCRIPTS, script, styles
from game.build.options import NAME
from game.build.pictures import INLINE_SIZE
from game.build.sources import digest, source
from game.coach.course import LESSONS
from game.coach.puzzles import DAILY_COUNT, puzzle_of_the_day, puzzles
from game.coach.survey import chains_of
from game.coach.titles import TITLES
from game.formats.links import DEFAULT_LEVEL
from game.i18n.messages import _
from game.rules.board import LONGEST_SIDE, SHORTEST_SIDE, board_of
from game.rules.game import Game
from game.rules.ladder import LEVEL_STEPS
from game.rules.position import Position
from game.rules.record import Record
from game.view.characters import NAMES
from game.view.marks import BAD, GOOD
from game.view.picture import picture
from game.view.svg import live_board

SHEETS = ("styles/analysis.css", "styles/authoring.css")


def _code(position: Position) -> str:
    return f"{position.size}:{position.board.all_lines ^ position.free:x}"


def exercise_posters() -> str:
    """For game/web/js/embed/poster.js. The puzzles of the day come round again after one of each."""
    posters = {
        "lessons": {number: [_code(stage.position) for stage in each] for number, each in LESSONS.items()},
        "puzzles": [_code(each.position) for each in puzzles()],
        "daily": [puzzle_of_the_day(day) for day in range(DAILY_COUNT)],
    }
    return json.dumps(posters, separators=(",", ":"))


def embed_files(folder: str) -> tuple[dict[str, str], dict[str, str]]:
    """The scripts that the page lists, by name; and the posters, which only one of those names, by path."""
    sides = range(SHORTEST_SIDE, LONGEST_SIDE + 1)
    sizes = [size for wide in sides for high in sides if (size := f"{wide}x{high}") != INLINE_SIZE]
    boards, exercises = {size: live_board(board_of(size)) for size in sizes}, exercise_posters()
    version = digest(text.encode() for text in (exercises, *boards.values()))
    paths = {"board": f"{folder}/board-SIZE-{version}.svg", "exercises": f"{folder}/posters-{version}.json"}
    posters = {paths["board"].replace("SIZE", size): svg for size, svg in boards.items()}
    scripts = {
        "screens.js": script(
            SCRIPTS / "page/screen-styles.js", STYLES=styles([source(sheet) for sheet in SHEETS])
        )
    }
    scripts["place.js"] = script(
        SCRIPTS / "embed/place.js", POSTERS=paths, STYLES=styles([source("styles/blend.css")])
    )
    return scripts, posters | {paths["exercises"]: exercises}


def example_post(palette: dict[str, str]) -> str:
    lines = "a1-b1 b1-c1 c1-d1 a2-b2 b2-c2 c2-d2 a4-b4 b4-c4 c4-d4 d3-d4 d2-d3 b3-c3 a3-b3 a1-a2 b1-b2"
    game = Game("3x3", moves=lines.split())
    drawn = picture(
        Record.of_people(game), {"d1-d2": GOOD, "c1-c2": BAD}, chains_of(game)["chains"], palette=palette
    )
    post = source("embed/example.html").read_text(encoding="utf-8").replace(escape(NAME), escape(_(NAME)))
    return post.replace("<!-- build:diagram -->", drawn)


def builder_constants() -> dict[str, object]:
    titles = list(TITLES.items())
    return {
        "LESSON_TITLES": titles,
        "PUZZLE_COUNT": len(puzzles()),
    }


def bot_options() -> str:
    usual = LEVEL_STEPS[DEFAULT_LEVEL]
    return "".join(
        f'<option value="{step}"{" selected" * (step == usual)}>{name}' for step, name in enumerate(NAMES, 1)
    )
