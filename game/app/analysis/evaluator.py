"""Keeps the worker busy on whatever the analysis board lacks most, and remembers what it finds.

The worker cannot be interrupted, so every request is short: a step never waits long for its own values.
"""

from collections import Counter
from collections.abc import Callable, Iterator

from game.app.analysis.cursor import Cursor
from game.app.analysis.values import NO_VALUES, merged
from game.coach.findings import Advice, NimstringReply, Survey
from game.coach.mistakes import Mistake, Verdict, final_verdict, mistakes_in
from game.engine import requests
from game.engine.replies import Values
from game.engine.requests import Limit
from game.ports import Cancel, Engine, Reply, Request
from game.rules.game import Game
from game.rules.position import Position

VALUE_SECONDS = (0.25, 0.5, *[1.0] * 8)  # the requests for one position, after which it rests
NIMSTRING_SECONDS = (0.25, *[1.0] * 8)
SETTLED = 3  # after so many requests, to have found nothing is worth saying
VERDICT_SECONDS = (0.3, 2.0)  # the second is only for where proof is just out of reach
PROOF_REACH = 3  # positions back from the earliest that is proven
REASON_SECONDS = 1.5

Job = Callable[[], Cancel]  # asks one thing of the worker


def _proven_by(values: Values, game: Game) -> Verdict | None:
    boxes, margins, chances = len(game.board.sides), values["margins"], values["chances"]
    floors = {line: margins.get(line, 1 if chance == 1 else -boxes) for line, chance in chances.items()}
    best = max(floors, key=floors.__getitem__)
    low, estimate = floors[best], max((values["estimates"] | margins).values())
    if not values["estimates"]:
        return Verdict(game.turn, low, low, low, best)
    if low > 0:
        return Verdict(game.turn, low, boxes, estimate, best)
    return None if any(chances.values()) else Verdict(game.turn, low, -1, estimate, best)


class Evaluator:
    def __init__(
        self, engine: Engine, cursor: Cursor, is_hidden: Callable[[], bool], learnt: Callable[[], None]
    ) -> None:
        self._engine, self._cursor, self._is_hidden, self._learnt = engine, cursor, is_hidden, learnt
        self.values: dict[Position, Values] = {}
        self.nimstrings: dict[Position, NimstringReply] = {}
        self.wants_nimstring = self.thinks_longer = False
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
    def standing(self) -> Verdict | None:
        """The verdict on the board, with what was proven of the line that led here. So it may name no move."""
        cursor = self._cursor
        known, before = self.verdict(cursor.game), cursor.before
        if not cursor.path:
            return known
        values, line = self.values.get(before.position, NO_VALUES), cursor.path[-1]
        boxes = len(before.board.sides)
        if (lead := values["margins"].get(line)) is not None:
            carried = Verdict(before.turn, lead, lead, lead)
        elif (chance := values["chances"].get(line)) in (0, 1):
            carried = Verdict(before.turn, *((1, boxes, 1) if chance else (-boxes, -1, -1)))
        else:
            return known
        return carried.of(known.seat).narrowed(known) if known else carried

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

    def is_settled(self, game: Game) -> bool:
        return self._asked["values", game.position] >= SETTLED

    def can_learn_more(self, game: Game) -> bool:
        values, nimstring = self.values.get(game.position), self.nimstrings.get(game.position)
        lacks_nimstring = self.wants_nimstring and not (nimstring and nimstring["complete"])
        return not game.is_over and (not values or bool(values["estimates"]) or lacks_nimstring)

    def seconds_spent(self, game: Game) -> int:
        """On one position, roughly: nearly every request is for a second."""
        return max(0, self._asked["values", game.position] - 1) + self._asked["nimstring", game.position]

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
        if game.position not in self.nimstrings:
            yield from self._nimstring_job(game)
        if not self.is_settled(game):
            yield from self._value_job(game)
        if not self.thinks_longer:
            yield from self._verdict_jobs()
        in_turn = [*self._nimstring_job(game), *self._value_job(game)]
        is_ahead = self._asked["nimstring", game.position] > self._asked["values", game.position]
        yield from in_turn[::-1] if is_ahead else in_turn
        yield from self._verdict_jobs()

    def _facts_job(self, game: Game) -> Job:
        return self._job(requests.facts(game), lambda reply: self.facts.update({game: reply["facts"]}))

    def _seconds_for(self, kind: str, game: Game, plan: tuple[float, ...]) -> float:
        """For the next request about a position, or 0 once it has had its share."""
        done = self._asked[kind, game.position]
        return 0 if game.is_over else plan[done] if done < len(plan) else plan[-1] * self.thinks_longer

    def _value_job(self, game: Game) -> Iterator[Job]:
        position, known = game.position, self.values.get(game.position)

        def note(reply: Values) -> None:
            self._asked["values", position] += 1
            values = self.values[position] = merged(known or NO_VALUES, reply)
            if verdict := _proven_by(values, game):
                self._note_verdict(game, verdict)

        if (not known or known["estimates"]) and (
            seconds := self._seconds_for("values", game, VALUE_SECONDS)
        ):
            yield self._job(requests.values(game, seconds), note)

    def _nimstring_job(self, game: Game) -> Iterator[Job]:
        position, known = game.position, self.nimstrings.get(game.position)

        def note(reply: NimstringReply) -> None:
            self._asked["nimstring", position] += 1
            has_forgotten = known and known["value"] is not None and reply["value"] is None
            self.nimstrings[position] = known if known and has_forgotten else reply

        seconds = self._seconds_for("nimstring", game, NIMSTRING_SECONDS)
        if self.wants_nimstring and seconds and not (known and known["complete"]):
            yield self._job(requests.nimstring(game, seconds), note)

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
