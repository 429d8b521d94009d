"""Help during a game: a hint for this move, and the chains for as long as they are switched on."""

from collections.abc import Callable, Container

from game.app.coach.chain_count import chain_count, chain_marks
from game.app.coach.reasons import explanation, idea, marks, reason_to_give
from game.coach.findings import Advice, Reason, Survey
from game.engine import requests
from game.engine.requests import Limit
from game.i18n.messages import _
from game.play.table import Table
from game.ports import Cancel, Engine
from game.rules.game import Game
from game.rules.record import Record
from game.view.notes import verdict
from game.view.scene import GameScene

# About two seconds of work on a laptop. A slower device gets longer for it, but not for ever.
HINT_LIMIT = Limit(seconds=4, nodes=60_000)


class Hint:
    """For one position, in two steps: the idea, and then the line."""

    def __init__(
        self,
        engine: Engine,
        record: Record,
        limit: Limit,
        lessons: Container[int],
        fail: Callable[[str], None],
    ) -> None:
        """It uses only the ideas of these lessons."""
        self._record, self._lessons = record, lessons
        self._reason: Reason | None = None
        self.shows_line = False
        self.cancel = engine.ask(requests.advice(record.game, limit), self._on_reply, fail)

    def _on_reply(self, reply: Advice) -> None:
        self._reason = reason_to_give(reply, self._lessons)

    @property
    def text(self) -> str:
        if not self._reason:
            return _("Looking for a good line…")
        if self.shows_line:
            return explanation(self._reason)
        return " ".join([idea(self._reason), _("Press Hint again for the line.")])

    @property
    def notes(self) -> str:
        if not self._reason:
            return ""
        board = self._record.game.board
        tick = verdict(board, board.line(self._reason["line"])) if self.shows_line else ""
        return marks(self._reason, board, for_the_idea=not self.shows_line) + tick


class Hints:
    def __init__(self, engine: Engine, lessons: Container[int], fail: Callable[[str], None]) -> None:
        self._engine, self._lessons, self._fail = engine, lessons, fail
        self._game: Game | None = None
        self._hint: Hint | None = None
        self._shows_chains = False
        self._chains: Survey | None = None
        self._cancel_chains: Cancel | None = None  # once they have been asked for

    def act(self, action: str, table: Table) -> None:
        self._turn_to(table.record.game)
        if action == "chains":
            self._shows_chains = not self._shows_chains
            if self._shows_chains:  # both have marks and words, so the one last asked for is shown
                self._drop_hint()
        elif self._hint:
            self._hint.shows_line = True
        elif table.person_to_move:
            self._hint = Hint(self._engine, table.record, HINT_LIMIT, self._lessons, self._on_failure)

    def _drop_hint(self) -> None:
        if self._hint:
            self._hint.cancel()
        self._hint = None

    def _turn_to(self, game: Game) -> None:
        if game != self._game:
            self._drop_hint()
            if self._cancel_chains:
                self._cancel_chains()
            self._game, self._chains, self._cancel_chains = game, None, None

    def _on_failure(self, cause: str) -> None:
        self._hint, self._cancel_chains, self._shows_chains = None, None, False
        self._fail(cause)

    def _on_chains(self, reply: Survey) -> None:
        self._chains = reply

    def added_to(self, scene: GameScene) -> GameScene:
        game = scene.record.game
        self._turn_to(game)
        if scene.record.is_over:
            return scene
        if self._shows_chains and not self._cancel_chains:
            self._cancel_chains = self._engine.ask(requests.survey(game), self._on_chains, self._on_failure)
        scene = scene._replace(pressed=("chains",) * self._shows_chains)
        if self._hint:
            return scene._replace(footnote=self._hint.text, notes=self._hint.notes)
        if self._shows_chains and self._chains:
            text = " ".join([chain_count(scene.record, self._chains), _("Dotted lines give boxes away.")])
            return scene._replace(footnote=text, notes=chain_marks(game.board, self._chains))
        return scene
