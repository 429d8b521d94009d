"""Every request that the page makes of the worker, each with the type of its reply."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from game.ports import Request
from game.rules.game import Game
from game.rules.position import Position

if TYPE_CHECKING:  # making these classes would only slow the page's start
    from game.coach.findings import Advice, Judgement, NimstringReply, Solution, Survey
    from game.engine.replies import Facts, Lesson, Move, Puzzle, Setup, Stage, Values


class Limit(NamedTuple):
    seconds: float
    nodes: int | None = None


def setup_of(position: Position) -> Setup:
    return {"lines": position.lines, "scores": position.scores, "turn": position.turn}


def game_in(reply: Stage | Puzzle) -> Game:
    return Game.from_position(Position(reply["size"], **reply["setup"]))


def position_of(game: Game) -> dict[str, object]:
    return {"size": game.size, "players": game.players, "setup": setup_of(game.start), "moves": game.moves}


def move(game: Game, step: int) -> Request[Move]:
    return Request(position_of(game), bot=step)


def values(game: Game, seconds: float) -> Request[Values]:
    return Request(position_of(game), analyse=True, seconds=seconds)


def advice(
    game: Game, limit: Limit, values_first: bool = False, played: str | None = None, best: str | None = None
) -> Request[Advice]:
    return Request(
        position_of(game) | limit._asdict(),
        coach="advice",
        values_first=values_first,
        played=played,
        best=best,
    )


def survey(game: Game) -> Request[Survey]:
    return Request(position_of(game), coach="chains")


def nimstring(game: Game, seconds: float) -> Request[NimstringReply]:
    return Request(position_of(game), coach="nimstring", seconds=seconds)


def facts(game: Game) -> Request[Facts]:
    return Request(position_of(game), coach="facts")


def judgement(game: Game, line: str, goal: str, seconds: float) -> Request[Judgement]:
    return Request(position_of(game), coach="judge", move=line, goal=goal, seconds=seconds)


def solution(game: Game, limit: Limit) -> Request[Solution]:
    return Request(position_of(game) | limit._asdict(), coach="solve")


def lesson(number: str) -> Request[Lesson]:
    return Request(coach="lesson", number=number)


def puzzle(number: str | int, day: int = 0) -> Request[Puzzle]:
    """Its number may be "daily"."""
    return Request(coach="puzzle", number=number, day=day)


def next_puzzle(solved: list[int], attempts: list[tuple[int, bool]], topic: str | None) -> Request[Puzzle]:
    return Request(coach="puzzle", number="next", solved=solved, attempts=attempts, topic=topic)
