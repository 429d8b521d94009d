"""The script of the screen on which a player writes a bot. It carries the sandbox's own scripts as text."""

import re

from game.build.bundling import SCRIPTS, script, styles
from game.build.sources import TUTORIAL, source
from game.errors import CommandError
from game.sandbox import limits

FILES = ("bot.bin", "bot.js", "sandbox.bin")  # which nobody else downloads


def tutorial_bot() -> str:
    tutorial = source(TUTORIAL).read_text(encoding="utf-8")
    if not (found := re.search(r"(?s)`greedy.py`:\s+```python\n(.*?)```", tutorial)):
        raise CommandError(
            f"The page starts with the code that follows `greedy.py`: in {TUTORIAL}. It is gone."
        )
    return found[1]


def bot_script(of_pyodide: dict[str, object]) -> str:
    bounds = {"seconds": limits.SECONDS, "memory": limits.MEMORY, "reply": limits.LONGEST_REPLY}
    worker = script(SCRIPTS / "bot/worker.js", "esm", LIMITS=bounds, **of_pyodide)
    return script(
        SCRIPTS / "bot/entry.js",
        EXAMPLE=tutorial_bot(),
        STYLES=styles([source("styles/bot.css")]),
        FRAME_SCRIPT=script(SCRIPTS / "bot/frame.js", "iife", LIMITS=bounds),
        WORKER_SCRIPT=worker,
    )
