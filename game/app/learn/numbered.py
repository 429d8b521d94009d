"""A lesson or a puzzle on the board."""

from collections.abc import Container
from functools import partial

from game.app.coach.nimber_marks import nimber_marks
from game.app.learn.exercise import ExerciseScreen, Task
from game.app.learn.topics import PUZZLE_TITLES, THEMES
from game.app.ports import Ports
from game.coach.titles import TITLES, lesson_after
from game.engine import requests
from game.engine.replies import Lesson, Puzzle
from game.formats.links import Fields
from game.i18n.messages import _
from game.rules.record import Record
from game.storage.progress import Progress
from game.storage.streak import SECONDS_A_DAY, Streak

REMEMBERED = 10  # for so many attempts, a player knows a puzzle's answer


class NumberedScreen(ExerciseScreen):
    """Its content comes from the coach, by number."""

    def __init__(self, fields: Fields, ports: Ports) -> None:
        super().__init__(fields, ports)
        self._progress = Progress(ports.documents)

    def go_on(self) -> None:
        raise NotImplementedError

    def address(self) -> Fields:
        raise NotImplementedError

    def other_actions(self) -> dict[str, bool]:
        return {"learn": True} | super().other_actions()

    def act(self, action: str, value: str) -> None:
        if not self._task:
            return
        if action == "onward":
            self.go_on()
        elif action == "learn":
            self.navigator.push({"view": "learn"})
        elif action == "share":
            self.share(self._task.record, self.address())  # the question, never its answer
        else:
            super().act(action, value)


class LessonScreen(NumberedScreen):
    def __init__(self, fields: Fields, ports: Ports) -> None:
        super().__init__(fields, ports)
        self.engine.ask(requests.lesson(fields["lesson"]), self._start, self.navigator.refuse)

    def _start(self, lesson: Lesson) -> None:
        self._lesson, self._stages = lesson["number"], lesson["stages"]
        self._show(self.stage_asked(len(self._stages)))

    def _show(self, number: int) -> None:
        self._number, stage = number, self._stages[number - 1]
        record, moral = (
            Record.of_people(requests.game_in(stage)),
            partial(_, stage["moral"]) if stage["moral"] else None,
        )
        notes = nimber_marks(record.game.board, stage["regions"])
        self.begin(Task(record, partial(_, stage["task"]), "win", moral, stage["to_the_end"], notes))

    def lessons_met(self) -> list[int]:
        return list(TITLES)[: list(TITLES).index(self._lesson) + 1]

    def title(self) -> str:
        return _(TITLES[self._lesson])

    def address(self) -> Fields:
        return {"lesson": str(self._lesson), **({"step": str(self._number)} if self._number > 1 else {})}

    def heading(self) -> str:
        return _(
            "{title}, {number} of {total}", title=self.title(), number=self._number, total=len(self._stages)
        )

    def on_solved(self) -> None:
        self._progress.note_stage(self._lesson, self._number, len(self._stages))

    def go_on(self) -> None:
        if self._number < len(self._stages):
            self._show(self._number + 1)
            self.note_in_address(step=str(self._number))
        elif following := lesson_after(self._lesson):
            self.navigator.push({"lesson": str(following)})
        else:
            self.navigator.push({"view": "learn", "end": "1"})


class PuzzleScreen(NumberedScreen):
    def __init__(self, fields: Fields, ports: Ports) -> None:
        super().__init__(fields, ports)
        self._day, progress = int(self.clock.now() // SECONDS_A_DAY), self._progress
        self.follows_the_date, self._was_chosen = fields["puzzle"] == "daily", fields["puzzle"] == "next"
        if self._was_chosen:
            request = requests.next_puzzle(
                sorted(progress.done("puzzle")), progress.attempts(), fields.get("topic")
            )
        else:
            request = requests.puzzle(fields["puzzle"], self._day)
        self.engine.ask(request, self._start, self.navigator.refuse)

    def _start(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        if self.fields["puzzle"] == "next":
            self.note_in_address(puzzle=str(puzzle["number"]))
        elif self.fields["puzzle"] == "daily" and self.fields.get("day") != str(self._day):
            self.note_in_address(day=str(self._day), played="", tried="")  # those were of another puzzle
        self.begin(
            Task(Record.of_people(requests.game_in(puzzle)), lambda: _("Your move. Find the way to win."))
        )

    def address(self) -> Fields:
        return {"puzzle": str(self._puzzle["number"])}

    def lessons_met(self) -> Container[int]:
        return TITLES if self._puzzle["theme"] == "nimstring" else super().lessons_met()

    def title(self) -> str:
        return _(PUZZLE_TITLES[self._puzzle["grade"]], number=self._puzzle["number"])

    def words(self) -> str:
        theme = _("Theme: {theme}.", theme=_(THEMES[self._puzzle["theme"]]))
        return f"{theme} {super().words()}" if self.state == "right" else super().words()

    def _count(self, is_clean: bool) -> None:
        """Only the first try says how hard the puzzle was for this player."""
        number, latest = self._puzzle["number"], dict(self._progress.attempts()[-REMEMBERED:])
        # The coach repeats a puzzle so soon only when a topic has no other, and must then be able to move on.
        if "tried" not in self.fields and (number not in latest or self._was_chosen):
            self._progress.note_attempt(number, is_clean and latest.get(number, True), self.clock.now())
        self.note_in_address(tried="1")

    def day_changed(self) -> None:
        """Yesterday's puzzle stays only if the player has begun it."""
        if self.follows_the_date and not self.fields.keys() & {"played", "tried"}:
            self.navigator.redirect({"puzzle": "daily"})

    def on_stumble(self) -> None:
        self._count(is_clean=False)

    def on_solved(self) -> None:
        self._count(is_clean=True)
        self._progress.note("puzzle", self._puzzle["number"])
        if self.fields["puzzle"] == "daily":
            Streak(self.ports.documents).note(self._day)

    def other_actions(self) -> dict[str, bool]:
        """One that is too hard can be left for later."""
        if self.state == "wrong":
            return {"learn": True, "share": True, "onward": True}
        return super().other_actions()

    def go_on(self) -> None:
        topic = {"topic": self.fields["topic"]} if "topic" in self.fields else {}
        self.navigator.push({"puzzle": "next"} | topic)
