"""An author's own position as a puzzle, with their words. The address holds all of it."""

from game.app.learn.exercise import ExerciseScreen, Task
from game.app.ports import Ports
from game.coach.findings import Solution
from game.engine import requests
from game.engine.requests import Limit
from game.formats.links import Fields, link_fields, record_of
from game.i18n.messages import N_, _
from game.rules.errors import among
from game.rules.record import Record
from game.rules.variations import clean_comment
from game.view.elements import Content
from game.view.scene import Scene

GOALS = {
    "win": N_("Your move. Find the way to win."),
    "draw": N_("Your move. Find the way to a draw."),
    "best": N_("Your move. Find the way to the most boxes."),
}
# A limit on work, so that what passes on the author's laptop can be judged on a reader's phone.
CHECK_LIMIT = Limit(seconds=45, nodes=250_000)
LONGEST_WORDS = 4_000


class OwnPuzzleScreen(ExerciseScreen):
    """Without a goal in the address, the solver first finds one. That is how the builder checks a puzzle."""

    def __init__(self, fields: Fields, ports: Ports) -> None:
        super().__init__(fields, ports)
        game = record_of(link_fields(fields) | {"mode": "local"}).game
        if game.players != 2 or game.is_over:
            raise ValueError(_("A puzzle needs two players, and a game that is not over."))
        if max(len(fields.get(name, "")) for name in ("#task", "#answer")) > LONGEST_WORDS:
            raise ValueError(
                _("That text is too long: the limit is {limit} characters.", limit=LONGEST_WORDS)
            )
        self._start = Record.of_people(game)
        self._for_the_builder: Content = {}
        if "goal" in fields:
            message = N_("The goal must be win, draw or best, not {value}.")
            self._set(among(fields["goal"].lower(), list(GOALS), message))
        else:
            self.engine.ask(requests.solution(game, CHECK_LIMIT), self._on_solution, self.navigator.refuse)

    def _on_solution(self, reply: Solution) -> None:
        self._for_the_builder = {
            ("#game", "data-goal"): reply["goal"],
            ("#game", "data-lines"): ", ".join(reply["lines"]),
            ("#game", "data-turn-lines"): ", ".join(reply["turn"]),
        }
        self.note_in_address(goal=reply["goal"])
        self._set(reply["goal"])

    def _set(self, goal: str) -> None:
        task, answer = (clean_comment(self.fields.get(name, "")) for name in ("#task", "#answer"))
        self._goal = goal
        self.begin(Task(self._start, lambda: task, goal, (lambda: answer + "\n") if answer else None))

    def title(self) -> str:
        return _("A puzzle")

    def heading(self) -> str:
        return _(GOALS[self._goal])

    def actions_when_solved(self) -> dict[str, bool]:
        return {"again": True}

    def scene(self) -> Scene | None:
        if not (scene := super().scene()):
            return None
        authored: Content = {("#game", "data-authored"): True, ("#under", "tabindex"): "0"}
        return scene._replace(content={**scene.content, **authored, **self._for_the_builder})

    def act(self, action: str, value: str) -> None:
        if action == "share" and self._task:
            puzzle = {name: self.fields[name] for name in ("goal", "#task", "#answer") if name in self.fields}
            address = {"puzzle": "own"} | link_fields(self.fields) | puzzle
            self.share(self._start, address)
        else:
            super().act(action, value)
