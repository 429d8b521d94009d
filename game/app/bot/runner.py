"""Asks a player's bot for its lines. Whatever comes back may be a stranger's work, and is checked."""

from collections.abc import Callable
from random import getrandbits
from typing import Any, NamedTuple

from game.app.bot.port import BotPage, Sandbox
from game.engine.requests import position_of
from game.formats.json_text import read_object, write_object
from game.ports import Cancel, Clock
from game.rules.errors import quote
from game.rules.game import Game
from game.sandbox.limits import LONGEST_ERROR, LONGEST_LOG, LONGEST_REPLY, SECONDS

START_SECONDS = 180  # on a slow and busy device; the player can press Stop meanwhile
GRACE_SECONDS = 2  # for the sandbox to stop the bot itself, which it does with the line and the log

Reply = dict[str, Any]


class Failure(NamedTuple):
    kind: str  # a key of FAILURES in results.py
    detail: str = ""
    line: int = 0
    game: Game | None = None  # in which it was to move


class Job(NamedTuple):
    request: dict[str, object]
    done: Callable[[Reply], None]
    game: Game | None = None


class Runner:
    """Each run gets a fresh sandbox, which starts ahead of need. A failure ends the run."""

    def __init__(
        self, page: BotPage, clock: Clock, fail: Callable[[Failure], None], changed: Callable[[], None]
    ) -> None:
        self._page, self._clock, self._fail, self._changed = page, clock, fail, changed
        self.code = self.log = ""
        self._sandbox: Sandbox | None = None
        self._has_started = self._has_code = False
        self._job: Job | None = None
        self._stop_watching: Cancel = lambda: None

    def warm_up(self) -> None:
        self._sandbox = self._sandbox or self._page.open_sandbox(self._on_event)

    def stop(self) -> None:
        self._job = None
        if self._has_code:
            self.close()
            self.warm_up()

    def close(self) -> None:
        self._stop_watching()
        if self._sandbox:
            self._sandbox.close()
        self._sandbox, self._has_started, self._has_code = None, False, False

    def load(self, code: str, done: Callable[[bool], None]) -> None:
        """Runs the top of the file. `done` hears whether it defines `move`."""
        self.stop()
        self.code = code
        self._begin(Job({"code": code}, lambda reply: done(reply.get("has_move") is True)))

    def ask(self, game: Game, done: Callable[[str], None]) -> None:
        """`done` hears a free line. The last code is loaded again if it has been stopped."""
        if not self._has_code:
            return self.load(self.code, lambda has_move: self.ask(game, done))

        def check(reply: Reply) -> None:
            move = reply.get("move")
            try:
                after = game.play(move if isinstance(move, str) else "")
            except ValueError:
                returned = quote(move) if "move" in reply else str(reply.get("returned"))[:LONGEST_ERROR]
                self._end(Failure("returned", returned, game=game))
            else:
                done(after.moves[-1])

        return self._begin(Job(position_of(game) | {"seed": getrandbits(30)}, check, game))

    def _begin(self, job: Job) -> None:
        self._job = job
        self.warm_up()
        self._send()

    def _send(self) -> None:
        if self._sandbox and self._has_started and self._job:
            self._has_code = True
            self._watch(SECONDS + GRACE_SECONDS, "slow")
            self._sandbox.send(write_object(self._job.request))

    def _watch(self, seconds: float, kind: str) -> None:
        self._stop_watching = self._clock.after(seconds, lambda: self._lose(kind))

    def _on_event(self, kind: str, text: str) -> None:
        self._stop_watching()
        if kind == "starting":
            self._watch(START_SECONDS, "no start")
        elif kind == "unavailable":
            self._lose(kind, text)
        elif kind == "died":
            self._lose("crashed" if self._has_started else "no start")
        elif self._has_started:
            self._take(text)
        else:
            self._has_started = True
            self._send()
        self._changed()

    def _take(self, text: str) -> None:
        try:
            reply = read_object(text, LONGEST_REPLY)
        except ValueError:
            return self._lose("crashed")
        if not (job := self._job):
            return self._lose("crashed")
        if isinstance(printed := reply.get("log"), str):
            self.log = (self.log + printed)[-LONGEST_LOG:]
        if kind := next((each for each in ("slow", "crashed", "module", "error") if each in reply), None):
            line = reply.get("line")
            line = line if type(line) is int and 0 < line <= self.code.count("\n") + 1 else 0
            return self._end(Failure(kind, str(reply[kind])[:LONGEST_ERROR], line, job.game))
        self._job = None
        return job.done(reply)

    def _lose(self, kind: str, detail: str = "") -> None:
        """The sandbox is of no more use. If nobody is waiting for it, the next request starts another."""
        job, self._job = self._job, None
        self.close()
        if job:
            self._fail(Failure(kind, detail, game=job.game))

    def _end(self, failure: Failure) -> None:
        self.stop()
        self._fail(failure)
