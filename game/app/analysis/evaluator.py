"""Keeps the worker busy on whatever the analysis board lacks most, and remembers what it finds.

The worker cannot be interrupted, so every request is short: a step never waits long for its own values.
"""

from collections import Counter
from collections.abc import Callable, Iterator

from game.app.analysis.cursor import Cursor
from game.app.analysis.values import LineValues
from game.coach.findings import Advice, Survey
from game.coach.mistakes import Mistake, Verdict, final_verdict, mistakes_in
from game.engine import requests
from game.engine.replies import Values
from game.engine.requests import Limit
from game.ports import Cancel, Engine, Reply, Request
from game.rules.game import Game
from game.rules.position import Position

VALUE_SECONDS = (0.25, 0.5, *[1.0] * 30)  # the requests for one position, after which it rests
VERDICT_SECONDS = (0.3, 2.0)  # the second is only for where proof is just out of reach
PROOF_REACH = 3  # positions back from the earliest that is proven
REASON_SECONDS = 1.5

Job = Callable[[], Cancel]  # asks one thing of the worker


class Evaluator:
    def __init__(
        self, engine: Engine, cursor: Cursor, is_hidden: Callable[[], bool], learnt: Callable[[], None]
    ) -> None:
        self._engine, self._cursor, self._is_hidden, self._learnt = engine, cursor, is_hidden, learnt
        self.values: dict[Position, LineValues] = {}
        self.reasons: dict[tuple[Position, str], Advice] = {}  # by the line that was played
        self.chains: dict[Position, Survey] = {}
        self.facts: dict[Game, list[tuple[int, int]]] = {}
        self._verdicts: dict[Position, Verdict] = {}
        self._asked: Counter[tuple[str, Position]] = Counter()
        self._is_busy = False
        self.failure = ""

    def verdict(self, game: Game) -> Verdict | None:
        return final_verdict(game) if game.is_over else self._verdicts.get(game.position)

    @property
    def verdicts(self) -> list[Verdict | None]:
        return [*map(self.verdict, self._cursor.main_line)]

    @property
    def mistakes(self) -> list[Mistake]:
        game = self._cursor.record.game
        return mistakes_in(game, self.verdicts) if game.players == 2 else []

    @property
    def is_reviewing(self) -> bool:
        return self._cursor.game.players == 2 and any(self._verdict_jobs())

    def resume(self) -> None:
        self.failure = ""
        if not self._is_busy and not self._is_hidden() and (job := next(self._jobs(), None)):
            self._is_busy = True
            job()

    def _job(self, request: Request[Reply], note: Callable[[Reply], None]) -> Job:
        def on_reply(reply: Reply) -> None:
            self._is_busy = False
            note(reply)
            self._learnt()
            self.resume()

        def on_error(cause: str) -> None:
            self._is_busy, self.failure = False, cause

        return lambda: self._engine.ask(request, on_reply, on_error)

    def _jobs(self) -> Iterator[Job]:
        """The most urgent first."""
        cursor = self._cursor
        game = cursor.game
        if game.players > 2:  # nothing can be proven, so there are only facts to count
            if game.position not in self.chains:
                yield self._job(
                    requests.survey(game), lambda reply: self.chains.update({game.position: reply})
                )
            yield from map(self._facts_job, {game, cursor.record.game} - self.facts.keys())
            return
        if game.position not in self.values:
            yield from self._value_job(game)
        yield from self._reason_jobs(game)
        yield from self._verdict_jobs()
        yield from self._value_job(game)

    def _facts_job(self, game: Game) -> Job:
        return self._job(requests.facts(game), lambda reply: self.facts.update({game: reply["facts"]}))

    def _value_job(self, game: Game) -> Iterator[Job]:
        position, known = game.position, self.values.get(game.position, LineValues({}, {}))

        def note(reply: Values) -> None:
            self._asked["values", position] += 1
            proven = known.proven | reply["margins"]
            estimates = {line: value for line, value in reply["estimates"].items() if line not in proven}
            self.values[position] = LineValues(proven, estimates)
            if not estimates:
                best = max(proven, key=proven.__getitem__)
                self._note_verdict(game, Verdict(game.turn, proven[best], proven[best], proven[best], best))

        done = self._asked["values", position]
        if not game.is_over and done < len(VALUE_SECONDS) and (known.estimates or not done):
            yield self._job(requests.values(game, VALUE_SECONDS[done]), note)

    def _note_verdict(self, game: Game, verdict: Verdict) -> None:
        known = self._verdicts.get(game.position)
        self._verdicts[game.position] = known.narrowed(verdict) if known else verdict

    def _verdict_job(self, game: Game, seconds: float) -> Job:
        def note(reply: Advice) -> None:
            self._asked["verdict", game.position] += 1
            self._note_verdict(
                game, Verdict(game.turn, reply["low"], reply["high"], reply["estimate"], reply["move"])
            )

        return self._job(requests.advice(game, Limit(seconds), values_first=True), note)

    def _verdict_jobs(self) -> Iterator[Job]:
        """From the end backward, as each position's proof helps the one before."""
        line = self._cursor.main_line[::-1]
        for game in [self._cursor.game, *line]:
            if not self.verdict(game):
                yield self._verdict_job(game, VERDICT_SECONDS[0])
        unproven = [game for game in line if (verdict := self.verdict(game)) and verdict.low < verdict.high]
        for game in unproven[:PROOF_REACH] if len(unproven) < len(line) else ():
            if self._asked["verdict", game.position] < len(VERDICT_SECONDS):
                yield self._verdict_job(game, VERDICT_SECONDS[1])

    def mistake_ahead(self) -> Mistake | None:
        """The one that was made from the position on the board."""
        at = len(self._cursor.path) if self._cursor.is_on_main_line else None
        return next((mistake for mistake in self.mistakes if mistake.at == at), None)

    def _reason_jobs(self, game: Game) -> Iterator[Job]:
        mistake = self.mistake_ahead()
        if mistake and (key := (game.position, mistake.played)) not in self.reasons:
            request = requests.advice(game, Limit(REASON_SECONDS), played=mistake.played, best=mistake.best)
            yield self._job(request, lambda reply: self.reasons.update({key: reply}))
