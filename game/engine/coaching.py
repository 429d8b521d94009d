"""The coach's questions, which the page asks of the worker. They are not part of the public protocol."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from random import Random

from game.bots.budget import Budget
from game.bots.nimstring import nimstring
from game.coach.advice import advise
from game.coach.course import LESSONS
from game.coach.exercises import GOALS, judge, solve
from game.coach.findings import Advice, Judgement, NimstringReply
from game.coach.practice import next_puzzle
from game.coach.puzzles import GRADES, THEMES, puzzle_of_the_day, puzzles
from game.coach.survey import chains_of, facts_of
from game.engine.replies import Facts, Lesson, Puzzle, Stage
from game.engine.requests import setup_of
from game.i18n.messages import N_
from game.rules.errors import in_range, one_of, parse_int, whole_number
from game.rules.game import Game

NO_LESSON = N_("The lesson must be a whole number from {low} to {high}, not {value}.")
NO_PUZZLE = N_("The puzzle must be a whole number from {low} to {high}, not {value}.")

Asked = Mapping[str, object]


def _daily(request: Asked) -> int:
    return puzzle_of_the_day(whole_number("The day", request.get("day"), 0, 10**7))


def lesson(request: Asked) -> Lesson:
    number = in_range(parse_int(str(request.get("number"))), 1, len(LESSONS), NO_LESSON)
    stages = [
        Stage(
            size=each.position.size,
            setup=setup_of(each.position),
            task=each.task,
            moral=each.moral,
            to_the_end=each.to_the_end,
            regions=_nimstring(Game.from_position(each.position), Budget(60))["regions"]
            if each.shows_nimbers
            else [],
        )
        for each in LESSONS[number]
    ]
    return {"number": number, "stages": stages}


def puzzle(request: Asked) -> Puzzle:
    asked = request.get("number")
    if asked == "next":
        asked = _next_puzzle(request)
    number = in_range(
        _daily(request) if asked == "daily" else parse_int(str(asked)), 1, len(puzzles()), NO_PUZZLE
    )
    found = puzzles()[number - 1]
    setup = setup_of(found.position)
    return Puzzle(number=number, grade=found.grade, theme=found.theme, size=found.position.size, setup=setup)


def _next_puzzle(request: Asked) -> int:
    topic = one_of("The topic", request["topic"], GRADES + THEMES) if request.get("topic") else ""
    solved, attempts = request.get("solved", []), request.get("attempts", [])
    if isinstance(solved, list) and isinstance(attempts, list):
        with suppress(TypeError, ValueError, OverflowError):
            return next_puzzle(
                puzzles(), [*map(int, solved)], [(int(n), bool(is_clean)) for n, is_clean in attempts], topic
            )
    raise ValueError("Solved must list numbers, and attempts pairs of a number and true or false.")


def _free_line(game: Game, name: object) -> int:
    line = game.board.line(name)
    game.position.draw(line)  # refuses a line that is drawn
    return line


def _advice(request: Asked, game: Game, rng: Random, budget: Budget) -> Advice:
    if game.is_over:
        raise ValueError("The game is over: every line is drawn.")
    lines = {
        key: _free_line(game, request[key]) for key in ("played", "best") if request.get(key) is not None
    }
    return advise(game, rng, budget, request.get("values_first") is True, **lines)


def _judge(request: Asked, game: Game, budget: Budget) -> Judgement:
    goal = one_of("The goal", request.get("goal", "win"), GOALS)
    return judge(game.position, _free_line(game, request.get("move")), goal, budget)


def _nimstring(game: Game, budget: Budget) -> NimstringReply:
    found, number_of = nimstring(game, budget), game.board.box_names.index
    return {
        "value": found.value,
        "regions": [{"boxes": [*map(number_of, boxes)], "nimber": nimber} for boxes, nimber in found.regions],
        "loony": [*found.loony_moves],
        "to_zero": [*found.moves_to_zero],
        "complete": found.is_complete,
    }


def coach(request: Asked, game_of: Callable[[], Game], rng: Random, budget: Budget) -> Mapping[str, object]:
    answers: dict[str, Callable[[], Mapping[str, object]]] = {
        "advice": lambda: _advice(request, game_of(), rng, budget),
        "chains": lambda: chains_of(game_of()),
        "facts": lambda: Facts(facts=facts_of(game_of())),
        "judge": lambda: _judge(request, game_of(), budget),
        "nimstring": lambda: _nimstring(game_of(), budget),
        "solve": lambda: solve(game_of().position, budget),
        "lesson": lambda: lesson(request),
        "puzzle": lambda: puzzle(request),
    }
    return answers[one_of("The coach's question", request["coach"], list(answers))]()
