"""The players of a match. Each is a process that speaks the bot protocol, so that none can stop the match."""

import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

from game.engine.protocol import LONGEST_REQUEST
from game.errors import CommandError
from game.formats.json_text import read_object
from game.rules.errors import IllegalMoveError, InvalidMoveError, quote
from game.rules.game import Game
from game.rules.ladder import LEVEL_STEPS, STRENGTH_STEPS, TOP_STEP

LOADING_SECONDS = 300  # a function's imports, or Pyodide's first download
COMMAND_START_SECONDS = (
    10  # a command cannot say when it is ready, so its first move may take this much longer
)
LONGEST_REASON = 300
PYTHON = (sys.executable, "-P", "-m")  # -P keeps a student's own game.py or random.py from hiding ours
BUILT_IN = LEVEL_STEPS | {f"hard:{strength}": step for strength, step in enumerate(STRENGTH_STEPS, 1)}
BUILT_IN |= {f"bot:{step}": step for step in range(1, TOP_STEP + 1)}
KINDS = f"easy, medium, hard, bot:1 to bot:{TOP_STEP}, FILE.py:FUNCTION or a command in quotes"


class Forfeit(Exception):
    """A player loses the game, for the reason given."""


class Player(NamedTuple):
    name: str
    command: list[str]
    keys: dict[str, object]  # added to each request
    says_when_ready: bool
    loading_seconds: float = LOADING_SECONDS
    is_quiet: bool = False  # what it prints is dropped


def function_player(name: str, file: Path | str, function: str, is_among_others: bool = False) -> Player:
    arguments = [str(file), function, *["--among-others"] * is_among_others]
    return Player(name, [*PYTHON, "game.cli.match.function", *arguments], {}, True)


def player_named(name: str, in_pyodide: bool = False) -> Player:
    if step := BUILT_IN.get(name.lower()):
        return Player(name, [*PYTHON, "game.cli.engine", *["--pyodide"] * in_pyodide], {"bot": step}, True)
    if function := re.fullmatch(r"(.+\.py):(\w+)", name):
        if not Path(function[1]).is_file():
            raise CommandError(f"There is no file {function[1]}.")
        return function_player(name, function[1], function[2])
    try:
        words = shlex.split(name, posix=os.name == "posix")
    except ValueError as error:
        raise CommandError(f"The command {quote(name)} cannot be read: {error}.") from None
    if words and shutil.which(words[0]):
        return Player(name, words, {}, False)
    if name.endswith(".py") and os.path.isfile(name):
        raise CommandError(f"Name the function too, as in {name}:move.")
    if len(words) == 1 and name.endswith((".py", "/", os.sep)) and not os.path.exists(name):
        raise CommandError(f"There is no {'file' if name.endswith('.py') else 'folder'} {name}.")
    raise CommandError(f"{quote(name)} is not a player. A player is {KINDS}.")


class PlayerProcess:
    """Starts when it is first needed, and again after a forfeit."""

    def __init__(self, player: Player, seconds: float) -> None:
        self.player, self.seconds = player, seconds
        self._process: subprocess.Popen[bytes] | None = None
        self._lock, self._is_closed = Lock(), False
        self._reader = ThreadPoolExecutor(1)  # a pipe cannot be read with a time limit on every system

    def play(self, game: Game, seed: int) -> Game:
        limit = 2 * self.seconds + 1
        if not self._process:
            self.start()
            limit += 0 if self.player.says_when_ready else COMMAND_START_SECONDS
        request = {"size": game.size, "players": game.players, "moves": game.moves}
        reply = self._ask(request | self.player.keys | {"seconds": self.seconds, "seed": seed}, limit)
        if "move" not in reply:
            raise Forfeit('its reply had no "move"')
        try:
            return game.play(reply["move"])
        except (InvalidMoveError, IllegalMoveError) as error:
            raise Forfeit(f"it played an illegal line: {error}") from None

    def start(self) -> None:
        player = self.player
        with self._lock:
            if self._is_closed:
                raise Forfeit("play was stopped")
            try:
                self._process = subprocess.Popen(
                    player.command,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.DEVNULL if player.is_quiet else None,
                    env={"PYTHONHASHSEED": "0", **os.environ},  # or a set of lines has a new order each time
                    start_new_session=True,
                )
            except OSError as error:
                raise Forfeit(f"it could not be run: {error.strerror}") from None
        if player.says_when_ready:
            try:
                self._ask({"size": "2x2", "level": "easy"}, player.loading_seconds, "still loading")
            except Forfeit:
                self.stop()
                raise

    def _ask(self, request: dict[str, Any], limit: float, state: str = "with no move") -> dict[str, Any]:
        if not (process := self._process):
            raise Forfeit("play was stopped")
        try:
            line = self._reader.submit(_exchange, process, json.dumps(request)).result(limit)
        except TimeoutError:
            self.stop()
            raise Forfeit(f"it timed out, {state} after {limit:g} seconds") from None
        if not line:
            raise Forfeit(f"it crashed, with exit status {self.stop(timeout=1)}")
        try:
            reply = read_object(line, LONGEST_REQUEST)
        except ValueError:
            self.stop()  # its next line might be the rest of this one
            raise Forfeit(f"it wrote {quote(line.strip())}, which is not a JSON object") from None
        if "error" in reply:
            cause = "".join(each if each.isprintable() else " " for each in str(reply["error"]))
            raise Forfeit(f"it failed: {cause[:LONGEST_REASON]}")
        return reply

    def close(self) -> None:
        """For good. Any thread may call it."""
        self._is_closed = True
        self.stop()

    def stop(self, timeout: float = 0) -> int | None:
        """Ends the process, with any that it started, and gives its exit status."""
        with self._lock:
            process, self._process = self._process, None
        if not process:
            return None
        with suppress(subprocess.TimeoutExpired):
            process.wait(timeout)
        if sys.platform == "win32":
            process.kill()
        else:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
        self._reader.submit(_close, process)
        return process.wait()


def _exchange(process: subprocess.Popen[bytes], request: str) -> str:
    assert process.stdin and process.stdout
    if process.stdout.closed:  # another thread has just stopped it
        return ""
    with suppress(OSError):  # it has ended, but may have said why
        process.stdin.write(f"{request}\n".encode())
        process.stdin.flush()
    return process.stdout.readline(LONGEST_REQUEST).decode("utf-8-sig", errors="replace")


def _close(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), process:
        pass
