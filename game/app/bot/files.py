"""The player's bots as they are stored, and the one that is in the editor."""

import os
from collections import Counter

from game.formats.pasted import decode
from game.i18n.messages import _, format_number
from game.ports import Clock
from game.rules.record import LONGEST_NAME, clean_name
from game.storage.bots import BOT
from game.storage.documents import Documents
from game.storage.kind import Data

LONGEST_CODE = 200_000  # characters
LARGEST_FILE = 4 * LONGEST_CODE  # bytes, so that whatever was downloaded opens again
EXAMPLE_NAME = "greedy.py"


def too_long() -> str:
    return _("That is too long: a bot may have {limit} characters.", limit=format_number(LONGEST_CODE))


def code_in(file: bytes) -> str:
    """With a text box's line ends."""
    if len(file) > LARGEST_FILE:
        raise ValueError(too_long())
    code = decode(file).replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in code or not code.strip():
        raise ValueError(_("That file holds no Python code. Choose a .py file."))
    if len(code) > LONGEST_CODE:
        raise ValueError(too_long())
    return code


def _file_name(name: str) -> str:
    return clean_name(name.removesuffix(".py")[: LONGEST_NAME - len(".py")]) + ".py"


class Files:
    """The example is stored only once it has been changed."""

    def __init__(self, documents: Documents, clock: Clock, example: str, id: str) -> None:
        self._documents, self._clock, self._example = documents, clock, example
        self._run = os.urandom(4).hex()  # under which this screen counts its changes
        self.choose(id)

    @property
    def name(self) -> str:
        return _file_name(self._bot["name"])

    @property
    def is_saved(self) -> bool:
        return self._documents.is_saved(BOT, self.id)

    def labels(self) -> dict[str, str]:
        """By id. Bots that share a name are numbered, the oldest first."""
        labels, seen = {}, Counter[str]()
        for id, bot in (self.stored | {self.id: self._bot}).items():
            seen[name := _file_name(bot["name"])] += 1
            labels[id] = name + f" ({seen[name]})" * (seen[name] > 1)
        return labels

    def _list(self) -> None:
        ids = sorted(self._documents.ids(BOT))
        self.stored = {id: bot for id in ids if (bot := self._documents.get(BOT, id))}

    def choose(self, id: str) -> None:
        """Or, if there is no such bot, the one that was changed last."""
        self._list()
        latest = max(self.stored, key=lambda each: (self.stored[each]["time"], each), default="")
        if (id := id if id in self.stored else latest) in self.stored:
            self._show(id, self.stored[id])
        else:
            self.add_example()

    def follow(self) -> None:
        """Takes up another tab's changes. What that tab deleted stays in this editor, and typing stores it again."""
        self._list()
        if self.stored.get(self.id, self._bot) != self._bot:
            self._show(self.id, self.stored[self.id])

    def _show(self, id: str, bot: Data) -> None:
        self.id, self._bot = id, bot
        self.code: str = bot["code"]

    def _start(self, name: str, code: str) -> None:
        id = f"{int(self._clock.now() * 1000):012x}{os.urandom(2).hex()}"
        self._show(id, {"name": name, "code": code, "time": 0, "revisions": {}})

    def add_example(self) -> None:
        self._start(EXAMPLE_NAME, self._example)

    def add(self, name: str, code: str) -> None:
        """Beside the others, unless it is here already."""
        name = _file_name(name)
        if same := [id for id, bot in self.stored.items() if (bot["name"], bot["code"]) == (name, code)]:
            self.choose(same[0])
        else:
            self._start(name, code)
            self.edit(code)

    def edit(self, code: str) -> None:
        """Code that is too long stays in the editor, and what was stored stays as it was."""
        self.code = code = code.encode(errors="replace").decode()
        if len(code) <= LONGEST_CODE:
            runs = self._bot["revisions"]
            revisions = runs | {self._run: runs.get(self._run, 0) + 1}
            self._bot = self._bot | {"code": code, "time": int(self._clock.now()), "revisions": revisions}
            self.id = self._documents.put(BOT, self._bot, self.id)
            self.stored[self.id] = self._bot

    def delete(self) -> None:
        self._documents.remove(BOT, self.id)
        self.choose("")
