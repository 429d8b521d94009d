"""A position to solve, with the coach as judge. Lessons and puzzles are screens of this kind."""

from collections.abc import Callable, Container
from functools import partial, reduce
from typing import NamedTuple

from game.app.coach.hints import Hint
from game.app.coach.reasons import explanation, in_nimbers, marks
from game.app.ports import Ports
from game.app.screen import Screen
from game.coach.findings import Judgement, Reason
from game.coach.titles import LEARNT_BY_PLAYING
from game.engine import requests
from game.engine.requests import Limit
from game.formats.links import Fields
from game.i18n.messages import _
from game.play.bot_turns import pause_before
from game.ports import Cancel
from game.rules.errors import parse_int
from game.rules.record import Record, Seat
from game.storage.progress import Progress
from game.view.notes import verdict
from game.view.scene import GameScene, Scene

COACH = 9  # the owl
JUDGING_SECONDS = 30
HINT_LIMIT = Limit(seconds=6)  # longer than in a game, as an exercise's hint should be proven
SLOWER = 1.5  # than a bot's pace, as the player is there to watch
READING_SECONDS = 2  # the marks go as their boxes are taken


class Task(NamedTuple):
    """Whoever is to move in the record is the solver. Words are looked up late, as the language may change."""

    record: Record
    text: Callable[[], str]
    goal: str = "win"  # what a right move keeps within reach: "win", "draw", or the "best" margin
    moral: Callable[[], str] | None = None  # said in place of the coach's reason, once it is solved
    to_the_end: bool = False  # the coach answers each turn, and the solver plays the whole game out
    notes: str = ""  # SVG over the board, until the first line is drawn


class ExerciseScreen(Screen):
    """A subclass calls `begin` with each task, and handles the action "onward".

    The address keeps the solver's lines, as `played`. After a reload the coach judges them again.
    """

    def __init__(self, fields: Fields, ports: Ports) -> None:
        super().__init__(fields, ports)
        self._task: Task | None = None
        self._hint: Hint | None = None
        self._cancel: Cancel = lambda: None

    def stage_asked(self, count: int) -> int:
        """From 1. The address calls it `step`."""
        number = parse_int(self.fields.get("step", "1"))
        return number if isinstance(number, int) and 1 <= number <= count else 1

    def title(self) -> str:
        raise NotImplementedError

    def on_solved(self) -> None:
        """The task is done, at whichever try."""

    def on_stumble(self) -> None:
        """The player drew a wrong line, or asked for a hint."""

    def lessons_met(self) -> Container[int]:
        """Those whose ideas the coach may use."""
        return LEARNT_BY_PLAYING | Progress(self.ports.documents).done("lesson")

    def heading(self) -> str:
        """The status, until there is a verdict."""
        return self.title()

    def actions_when_solved(self) -> dict[str, bool]:
        return {"onward": True}

    def other_actions(self) -> dict[str, bool]:
        return {"share": True, "new": True}

    def note_in_address(self, **changes: str) -> None:
        """An empty value takes its parameter out."""
        self.fields = {name: value for name, value in {**self.fields, **changes}.items() if value}
        self.navigator.replace(self.fields)

    def begin(self, task: Task) -> None:
        """The first task goes on from where the address left it."""
        if self._task:
            self.note_in_address(played="")
        self._cancel()
        self._drop_hint()
        self._task, self.record, self._solver = task, task.record, task.record.turn
        self.state, self._alert = "asking", ""
        self._end: Record | None = None  # where best play leads, once there is a verdict
        self._told: Reason | None = None
        self._played: list[str] = []
        self._to_replay = self.fields.get("played", "").split(",", len(task.record.game.legal_moves))
        self._ask_for_a_line()

    def _ask_for_a_line(self) -> None:
        self.state = "asking"
        if self._to_replay and self._to_replay[0] in self.record.game.legal_moves:
            self.play(self._to_replay.pop(0))
        else:
            self._to_replay = []

    def scene(self) -> Scene | None:
        if not self._task:
            return None
        is_asking = self.state == "asking"
        status = {"right": _("Right!"), "wrong": _("Not that one")}.get(self.state) or self.heading()
        main = {"right": self.actions_when_solved(), "wrong": {"again": True}}.get(
            self.state, {"hint": is_asking}
        )
        # A stroke may run on through a chain faster than its lines are judged.
        may_draw = is_asking or (
            self.state == "judging" and self.record.turn == self._solver and not self.record.is_over
        )
        text, notes = (self._hint.text, self._hint.notes) if self._hint else (self.words(), self._notes())
        actions = main | self.other_actions()
        captions = tuple("" if seat == self._solver else _("Coach") for seat in (0, 1))
        game = GameScene(
            self._seated(self.record), may_draw, status, captions, actions, text, self._solver, notes
        )
        content = {("#game", "data-exercise"): True}
        return Scene("game", game._replace(coordinates=True), content, self.title(), self._alert)

    def _seated(self, record: Record) -> Record:
        return record._replace(
            seats=tuple(Seat(bot=None if seat == self._solver else COACH) for seat in (0, 1))
        )

    def words(self) -> str:
        assert self._task
        if not self._told or self.state not in ("right", "wrong"):
            return self._task.text()
        if self.state == "right" and not self._task.moral:
            return explanation(self._told)
        said = [self._task.moral() if self.state == "right" and self._task.moral else explanation(self._told)]
        if self._end:
            own, other = (self._end.scores[seat] for seat in (self._solver, 1 - self._solver))
            said.append(_("With best play, you get {own} and your opponent {other}.", own=own, other=other))
        return " ".join(said)

    def _notes(self) -> str:
        assert self._task
        if not self._played:
            return self._task.notes
        if not self._told or self.state not in ("right", "wrong"):
            return ""
        reason, board = self._told, self.record.game.board
        badge = verdict(board, board.line(reason["line"]), good=self.state == "right")
        return marks(reason, board, free=self.record.game.free) + badge

    def act(self, action: str, value: str) -> None:
        if not self._task:
            return
        if action == "again":
            self.begin(self._task)
        elif action == "hint" and self._hint:
            self._hint.shows_line = True
        elif action == "hint" and self.state == "asking":
            self._hint, self._alert = (
                Hint(self.engine, self.record, HINT_LIMIT, self.lessons_met(), self._fail),
                "",
            )
            self.on_stumble()

    def _drop_hint(self) -> None:
        if self._hint:
            self._hint.cancel()
        self._hint = None

    def _fail(self, cause: str) -> None:
        self._hint, self._alert = None, cause

    def play(self, move: str) -> None:
        assert self._task
        if self.state == "judging":
            return self._to_replay.append(move)
        task, before = self._task, self.record
        self._drop_hint()
        self.record, self.state, self._alert = before.play(move), "judging", ""
        self._played.append(move)
        self.note_in_address(played=",".join(self._played + self._to_replay))

        def take_back(cause: str) -> None:
            self.record, self.state, self._to_replay = before, "asking", []
            self._played.pop()
            self._fail(cause)

        request = requests.judgement(before.game, move, task.goal, JUDGING_SECONDS)
        self._cancel = self.engine.ask(request, partial(self._on_verdict, task), take_back)
        return None

    def _on_verdict(self, task: Task, reply: Judgement) -> None:
        reason = in_nimbers(reply["reason"], self.lessons_met())
        if not reply["right"]:
            self.state, self._told = "wrong", reason
            self.on_stumble()
        else:
            # Of a turn's several lines, the one to explain is the one that was a choice.
            if not self._told or _is_a_choice(reason) or not _is_a_choice(self._told):
                self._told = reason
            if self.record.is_over or (self.record.turn != self._solver and not task.to_the_end):
                self._solve()
        if self.state == "judging":
            return self._play_out(reply["then"])
        if reply["proven"] and reply["then"]:
            self._end = reduce(Record.play, reply["then"], self.record)
        return self._play_out(reply["then"], READING_SECONDS)

    def _solve(self) -> None:
        self.state = "right"
        self.on_solved()

    def _play_out(self, moves: list[str], first_pause: float = 0) -> None:
        """After a verdict, to the end. Before one, only as far as the solver's next turn."""

        def draw() -> None:
            self.record = self.record.play(moves[0])
            self._play_out(moves[1:])

        if self.state == "judging" and self.record.turn == self._solver and not self.record.is_over:
            self._ask_for_a_line()
        elif moves:
            self._cancel = self.clock.after(max(SLOWER * pause_before(self.record), first_pause), draw)
        elif self.state == "judging":
            self._solve()


def _is_a_choice(reason: Reason) -> bool:
    return "price" in reason or "instead" in reason
