"""The coach's questions, which the page asks of the worker. They are not part of the public protocol."""

from collections.abc import Callable
from random import Random
from typing import Any

from game.bots.budget import Budget
from game.coach.advice import advise
from game.coach.course import CHAPTERS, LESSONS, lesson_after
from game.coach.exercises import GOALS, judge, solve
from game.coach.practice import next_puzzle
from game.coach.puzzles import GRADES, THEMES, puzzle_of_the_day, puzzles
from game.coach.survey import chains_of, facts_of
from game.rules.errors import in_range, one_of, typed, whole_number
from game.rules.game import Game
from game.rules.messages import N_
from game.rules.position import Position

NO_LESSON = N_("The lesson must be a whole number from {low} to {high}, not {value}.")
NO_PUZZLE = N_("The puzzle must be a whole number from {low} to {high}, not {value}.")

Request = dict[str, Any]


def _daily(request: Request) -> int:
    return puzzle_of_the_day(whole_number("The day", request.get("day"), 0, 10**7))


def _contents(request: Request) -> dict[str, Any]:
    return {
        "chapters": [
            {"title": title, "lessons": [{"number": n, "title": LESSONS[n].title} for n in numbers]}
            for title, numbers in CHAPTERS
        ],
        "topics": {
            topic: [n for n, each in enumerate(puzzles(), 1) if topic in (each.grade, each.theme)]
            for topic in GRADES + THEMES
        },
        "daily": _daily(request),
    }


def _step(position: Position, **more: object) -> dict[str, Any]:
    setup = {"lines": position.lines, "scores": position.scores, "turn": position.turn}
    return {"size": position.size, "setup": setup, "goal": "win"} | more


def _lesson(request: Request) -> dict[str, Any]:
    number = in_range(typed(str(request.get("number"))), 1, len(LESSONS), NO_LESSON)
    steps = [
        _step(step.position, task=step.task, moral=step.moral, to_the_end=step.to_the_end)
        for step in LESSONS[number].steps
    ]
    return {"number": number, "title": LESSONS[number].title, "steps": steps, "next": lesson_after(number)}


def _puzzle(request: Request) -> dict[str, Any]:
    asked = request.get("number")
    if asked == "next":
        asked = _next_puzzle(request)
    number = in_range(
        _daily(request) if asked == "daily" else typed(str(asked)), 1, len(puzzles()), NO_PUZZLE
    )
    puzzle = puzzles()[number - 1]
    return {"number": number, "grade": puzzle.grade, "theme": puzzle.theme, "steps": [_step(puzzle.position)]}


def _next_puzzle(request: Request) -> int:
    topic = request.get("topic") and one_of("The topic", request["topic"], GRADES + THEMES)
    try:
        solved = [int(number) for number in request.get("solved", [])]
        attempts = [(int(number), bool(is_clean)) for number, is_clean in request.get("attempts", [])]
    except (TypeError, ValueError, OverflowError):
        raise ValueError(
            "Solved must list numbers, and attempts pairs of a number and true or false."
        ) from None
    return next_puzzle(puzzles(), solved, attempts, topic or "")


def _free_line(game: Game, name: object) -> int:
    line = game.board.line(name)
    game.position.draw(line)  # refuses a line that is drawn
    return line


def _advice(request: Request, game: Game, rng: Random, budget: Budget) -> dict[str, Any]:
    if game.is_over:
        raise ValueError("The game is over: every line is drawn.")
    lines = {
        key: _free_line(game, request[key]) for key in ("played", "best") if request.get(key) is not None
    }
    return advise(game, rng, budget, request.get("values_first") is True, **lines)._asdict()


def _judge(request: Request, game: Game, budget: Budget) -> dict[str, Any]:
    goal = one_of("The goal", request.get("goal", "win"), GOALS)
    return judge(game.position, _free_line(game, request.get("move")), goal, budget)


def coach(request: Request, game_of: Callable[[], Game], rng: Random, budget: Budget) -> dict[str, Any]:
    answers: dict[str, Callable[[], dict[str, Any]]] = {
        "advice": lambda: _advice(request, game_of(), rng, budget),
        "chains": lambda: chains_of(game_of()),
        "facts": lambda: {"facts": facts_of(game_of())},
        "judge": lambda: _judge(request, game_of(), budget),
        "solve": lambda: solve(game_of().position, budget),
        "contents": lambda: _contents(request),
        "lesson": lambda: _lesson(request),
        "puzzle": lambda: _puzzle(request),
    }
    return answers[one_of("The coach's question", request["coach"], list(answers))]()
