"""Learn from your mistakes: each position in which one was made, as a puzzle."""

from functools import partial

from game.app.analysis.checksum import checksum
from game.app.learn.exercise import ExerciseScreen, Task
from game.app.ports import Ports
from game.formats.links import Fields
from game.i18n.messages import N_, _
from game.rules.errors import among, in_range, parse_int
from game.rules.record import Record
from game.storage.saves import Saves

TASKS = {
    "win": N_("{line} was drawn here. Find the line that wins."),
    "draw": N_("{line} was drawn here. Find a line that does not lose."),
    "best": N_("{line} was drawn here. Find the line that keeps the most boxes."),
}
NOT_A_MISTAKE = N_("{value} is not one of this game’s mistakes. Open its review again.")


def _tasks_of(fields: Fields, saves: Saves) -> list[Task]:
    """`list` has each move's number and the goal there, such as 16-win. `of` names the game that was reviewed."""
    if not (save := saves.load(fields.get("game"))):
        raise ValueError(_("That game is not saved on this device. To send a game to another, use Share."))
    record, tasks = save.table.record, []
    if "check" in fields and fields["check"] != checksum(record):
        raise ValueError(_("This game has changed since its mistakes were listed. Open its review again."))
    moves = record.game.moves if record.game.players == 2 else ()
    for item in fields.get("list", "").split(",", len(moves)):
        number, _dash, goal = item.partition("-")
        at = in_range(parse_int(number), 1, len(moves), NOT_A_MISTAKE) - 1
        before = Record(record.game.rewound(at), record.seats)
        goal = among(goal, list(TASKS), NOT_A_MISTAKE)
        tasks.append(Task(before, partial(_, TASKS[goal], line=moves[at]), goal))
    return tasks


class PracticeScreen(ExerciseScreen):
    def __init__(self, fields: Fields, ports: Ports) -> None:
        super().__init__(fields, ports)
        self._tasks = _tasks_of(fields, self.saves)
        self._number = self.stage_asked(len(self._tasks))
        self.begin(self._tasks[self._number - 1])

    def title(self) -> str:
        return _("Learn from your mistakes")

    def heading(self) -> str:
        return _("Mistake {number} of {total}", number=self._number, total=len(self._tasks))

    def other_actions(self) -> dict[str, bool]:
        """One that is too hard can be passed over."""
        return {"share": True, "back": True} | ({"onward": True} if self.state == "wrong" else {})

    def act(self, action: str, value: str) -> None:
        if action == "onward" and self._number < len(self._tasks):
            self._number += 1
            self.begin(self._tasks[self._number - 1])
            self.note_in_address(step=str(self._number))
        elif action in ("onward", "back"):
            kept = {name: self.fields[name] for name in ("you", "#room") if name in self.fields}
            self.navigator.push({"view": "review", "game": self.fields.get("of", self.fields["game"])} | kept)
        elif action == "share":
            self.share(self._tasks[self._number - 1].record)
        else:
            super().act(action, value)
