"""Runs a bot's `move`, as game/cli/match/function.py does on the command line.

Nothing here is a barrier, as the bot shares this Python. The barriers are in game/web/js/bot/.
"""

import ast
import builtins
import io
import json
import random
import sys
import traceback
from contextlib import redirect_stderr, redirect_stdout
from types import CodeType, ModuleType
from typing import Any

from game.engine.protocol import game_of
from game.rules.errors import quote
from game.sandbox.limits import LONGEST_ERROR, LONGEST_LOG, MODULES

NAME, FILE = "bot", "<bot>"
PROMPTS = (">>> ", "... ")


class Log(io.TextIOBase):
    """The end of what was printed."""

    text = ""

    def write(self, text: str) -> int:
        self.text = (self.text + text[-LONGEST_LOG:])[-LONGEST_LOG:]
        return len(text)


class LeftOutError(ModuleNotFoundError):
    pass


def _import(name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0) -> Any:
    """Other modules may be cut down, and would fail in riddles. Only Python's own C code passes a list."""
    if level or (name.partition(".")[0] not in (*MODULES, "game", "__future__") and fromlist != []):
        raise LeftOutError(f"No module named {name!r}", name="." * level + name)
    return __import__(name, globals, locals, fromlist, level)


def _compiled(code: str) -> CodeType:
    """An example with prompts, as the docs have them, runs as it would at Python's own prompt."""
    if not code.lstrip().startswith(PROMPTS[0]):
        return compile(code, FILE, "exec", dont_inherit=True)
    typed = (line[len(PROMPTS[0]) :] if line.startswith(PROMPTS) else "" for line in code.split("\n"))
    return compile(ast.Interactive(ast.parse("\n".join(typed), FILE).body), FILE, "single", dont_inherit=True)


def _failure(error: BaseException) -> dict[str, object]:
    """With the last line of the bot's own that it passed through."""
    lines = [
        line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == FILE
    ]
    if isinstance(error, SyntaxError) and not lines:
        lines = [error.lineno or 0]
    place = {"line": lines[-1] if lines else 0}
    if isinstance(error, KeyboardInterrupt):  # which is how the worker says that time is up
        return place | {"slow": True}
    if isinstance(error, LeftOutError):
        return place | {"module": str(error.name)[:LONGEST_ERROR]}
    words = traceback.TracebackException.from_exception(error, limit=0).format_exception_only()
    return place | {"error": next(each for each in words if not each[0].isspace()).strip()[:LONGEST_ERROR]}


class Function:
    """It is sent the code first, and then requests of the bot protocol."""

    def __init__(self) -> None:
        self._module, self._log = ModuleType(NAME), Log()
        vars(self._module)["__builtins__"] = vars(builtins) | {"__import__": _import}

    def answer(self, request: str) -> str:
        with redirect_stdout(self._log), redirect_stderr(self._log):
            try:
                reply = self._reply(json.loads(request))
            except BaseException as error:
                if isinstance(error, MemoryError):  # saying so takes some too
                    traceback.clear_frames(error.__traceback__)
                    vars(self._module).clear()
                reply = _failure(error)
        printed, self._log.text = self._log.text, ""
        return json.dumps(reply | {"log": printed})

    def _reply(self, request: dict[str, Any]) -> dict[str, object]:
        names = vars(self._module)
        if "code" in request:
            sys.modules[NAME] = self._module  # dataclasses look for it there
            exec(_compiled(request["code"]), names)
            return {"has_move": callable(names.get("move"))}
        random.seed(request["seed"])
        move = names["move"](game_of(request))
        return {"move": move[:LONGEST_ERROR]} if isinstance(move, str) else {"returned": quote(move)}
