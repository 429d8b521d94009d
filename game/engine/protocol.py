"""Answers one line of JSON with one line of JSON, whatever the line holds."""

from collections.abc import Mapping
from random import Random
from typing import Any

from game.bots.budget import Budget, checked_budget
from game.bots.levels import default_seconds, step_move
from game.engine.replies import Candidate, Move, Values
from game.formats.json_text import read_object, write_object
from game.rules.errors import quote
from game.rules.game import Game
from game.rules.ladder import TOP_STEP, checked_step, step_of
from game.rules.position import Position, player_count

LONGEST_REQUEST = 65_536
CANDIDATES = 3


def answer(line: str) -> str:
    try:
        request = read_object(line, LONGEST_REQUEST)
    except ValueError as error:
        return write_object({"error": f"The request cannot be read. {error}"})
    echo = {"id": request["id"]} if "id" in request else {}
    try:
        write_object(echo)
    except ValueError:
        return write_object({"error": "The id must not hold NaN or Infinity."})
    try:
        return write_object({**_reply(request), **echo})
    except ValueError as error:
        return write_object({"error": str(error)} | echo)


def _reply(request: Mapping[str, object]) -> Mapping[str, object]:
    step, seconds = (
        step_of(request.get("level", "hard"), request.get("strength", 4)),
        default_seconds(TOP_STEP),
    )
    if request.get("bot") is not None:
        step = checked_step(request["bot"])
        seconds = default_seconds(step)
    budget = checked_budget(request.get("seconds"), request.get("nodes"), seconds)
    seed = request.get("seed")
    if seed is not None and type(seed) is not int:
        raise ValueError(f"The seed must be a whole number, not {quote(seed)}.")
    if "coach" in request:
        from game.engine.coaching import coach  # the coach loads only when it is asked for

        return coach(request, lambda: game_of(request), Random(seed), budget)
    game = game_of(request)
    if game.is_over:
        raise ValueError("The game is over: every line is drawn.")
    if type(request.get("analyse", False)) is not bool:
        raise ValueError(f"The analyse flag must be true or false, not {quote(request['analyse'])}.")
    if request.get("analyse"):
        return _values(game, budget)
    return Move(move=step_move(game, step, Random(seed), budget))


def _values(game: Game, budget: Budget) -> Values:
    from game.bots import analysis  # Hard's search, which Easy and Medium never load

    found = analysis.Analyser(game, budget)
    found.search(analysis.SEARCH_SHARE_WITH_CANDIDATES)
    best = [Candidate(lines=lines, continuation=after) for lines, after in found.candidates(CANDIDATES)]
    return Values(margins=found.margins, estimates=found.estimates, chances=found.chances, candidates=best)


def game_of(request: Mapping[str, Any]) -> Game:
    if "size" not in request:
        raise ValueError('The request needs a size, such as "size":"4x4".')
    size, setup = request["size"], request.get("setup", {})
    if not isinstance(setup, dict):
        raise ValueError(f"The setup must be an object with lines, scores and turn, not {quote(setup)}.")
    scores = setup.get("scores", [0] * player_count(request.get("players", 2)))
    start = Position(size, setup.get("lines", []), scores, setup.get("turn", 0))
    return Game(size, request.get("players", ...), request.get("moves", []), start)
