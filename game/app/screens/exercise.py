"""A lesson or a puzzle on the board."""

from functools import partial

from game.app.exercise import ExerciseScreen, Task
from game.app.ports import Navigator, Ports
from game.app.screen import Screen
from game.app.sharing import Sharing
from game.rules.errors import typed
from game.rules.game import Game
from game.rules.messages import _
from game.rules.position import Position
from game.rules.record import Record
from game.table.bot_turns import Clock, Engine, Reply
from game.table.progress import Progress
from game.table.settings import Fields
from game.table.streak import SECONDS_A_DAY, Streak
from game.view.topics import PUZZLE_TITLES, THEMES


def open_screen(fields: Fields, ports: Ports) -> Screen:
    screen = LessonScreen if "lesson" in fields else PuzzleScreen
    progress = Progress(ports.store, ports.page.warn)
    sharing = Sharing(ports.page, ports.loader, ports.navigator.link)
    return screen(fields, progress, ports.navigator, ports.clock, ports.engine, sharing)


def _record_of(step: Reply) -> Record:
    return Record.of_people(Game.from_position(Position(step["size"], **step["setup"])))


class NumberedScreen(ExerciseScreen):
    """Fetches its content from the coach, by number."""

    kind = ""

    def __init__(
        self,
        fields: Fields,
        progress: Progress,
        navigator: Navigator,
        clock: Clock,
        engine: Engine,
        sharing: Sharing,
    ) -> None:
        super().__init__(fields, navigator, clock, engine)
        self._progress, self._sharing = progress, sharing
        self._content: Reply = {}
        self._day = int(clock.now() // SECONDS_A_DAY)
        request = {"coach": self.kind, "number": fields[self.kind], "day": self._day}
        engine.ask(request | self._about_the_player(), self._on_content)

    def _about_the_player(self) -> Reply:
        return {}

    def _on_content(self, reply: Reply) -> None:
        if "error" in reply:
            self._navigator.refuse(reply["error"])
        else:
            self._content = reply
            self._start()

    def _start(self) -> None:
        raise NotImplementedError

    def _go_on(self) -> None:
        raise NotImplementedError

    def _address(self) -> Fields:
        return {self.kind: str(self._content["number"])}

    def other_actions(self) -> dict[str, bool]:
        return {"learn": True} | super().other_actions()

    def act(self, action: str, value: str) -> None:
        if not self._content:
            return
        if action == "onward":
            self._go_on()
        elif action == "learn":
            self._navigator.push({"view": "learn"})
        elif action == "share":
            # The link must give what the record and the picture do: the position on screen.
            self._sharing.offer(self.record, None if self.record.game.steps else self._address())
        else:
            super().act(action, value)


class LessonScreen(NumberedScreen):
    kind = "lesson"

    def _start(self) -> None:
        step = typed(self._fields.get("step", "1"))
        self._show(step if isinstance(step, int) and 1 <= step <= len(self._content["steps"]) else 1)

    def _show(self, number: int) -> None:
        self._number, step = number, self._content["steps"][number - 1]
        moral = partial(_, step["moral"]) if step["moral"] else None
        self.begin(Task(_record_of(step), partial(_, step["task"]), step["goal"], moral, step["to_the_end"]))

    def title(self) -> str:
        return _(self._content["title"])

    def _address(self) -> Fields:
        return {**super()._address(), **({"step": str(self._number)} if self._number > 1 else {})}

    def heading(self) -> str:
        total = len(self._content["steps"])
        return _("{title}, {number} of {total}", title=self.title(), number=self._number, total=total)

    def on_solved(self) -> None:
        if self._number == len(self._content["steps"]):
            self._progress.note("lesson", self._content["number"])

    def _go_on(self) -> None:
        if self._number < len(self._content["steps"]):
            self._show(self._number + 1)
            self.note_in_address(step=str(self._number))
        elif following := self._content["next"]:
            self._navigator.push({"lesson": str(following)})
        else:
            self._navigator.push({"view": "learn", "end": "1"})


class PuzzleScreen(NumberedScreen):
    kind = "puzzle"

    def _about_the_player(self) -> Reply:
        if self._fields["puzzle"] != "next":
            return {}
        solved, attempts = sorted(self._progress.done("puzzle")), self._progress.attempts()
        return {"solved": solved, "attempts": attempts, "topic": self._fields.get("topic")}

    def _start(self) -> None:
        content = self._content
        if self._fields["puzzle"] == "next":
            self.note_in_address(puzzle=str(content["number"]))
        elif self._fields["puzzle"] == "daily" and self._fields.get("day") != str(self._day):
            self.note_in_address(day=str(self._day), played="", tried="")  # those were of another puzzle
        self.begin(Task(_record_of(content["steps"][0]), lambda: _("Your move. Find the way to win.")))

    def title(self) -> str:
        return _(PUZZLE_TITLES[self._content["grade"]], number=self._content["number"])

    def words(self) -> str:
        theme = _("Theme: {theme}.", theme=_(THEMES[self._content["theme"]]))
        return f"{theme} {super().words()}" if self.state == "right" else super().words()

    def _count(self, is_clean: bool) -> None:
        """Only the first try says how hard the puzzle was for this player."""
        if "tried" not in self._fields:
            self._progress.note_attempt(self._content["number"], is_clean)
        self.note_in_address(tried="1")

    def on_stumble(self) -> None:
        self._count(is_clean=False)

    def on_solved(self) -> None:
        self._count(is_clean=True)
        self._progress.note("puzzle", self._content["number"])
        if self._fields["puzzle"] == "daily":
            Streak(self._progress.versioned.store, self._progress.versioned.warn).note(self._day)

    def other_actions(self) -> dict[str, bool]:
        """One that is too hard can be left for later."""
        if self.state == "wrong":
            return {"learn": True, "share": True, "onward": True}
        return super().other_actions()

    def _go_on(self) -> None:
        topic = {"topic": self._fields["topic"]} if "topic" in self._fields else {}
        self._navigator.push({"puzzle": "next"} | topic)
