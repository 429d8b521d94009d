"""Lets a Python function speak the bot protocol, in a process of its own. The arguments are FILE and FUNCTION."""

import json
import os
import random
import reprlib
import sys
import time
import traceback
from collections.abc import Callable
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from threading import Thread

from game.engine.protocol import game_of
from game.rules.game import Game


def _load(file: Path, name: str, is_among_others: bool) -> Callable[[Game], object]:
    # As when the file is run, it may import its neighbours. But a classmate's heapq.py must not hide Python's.
    sys.path.insert(len(sys.path) if is_among_others else 0, str(file.resolve().parent))
    sys.dont_write_bytecode = True
    random.seed(0)
    own = f"{file.stem}_" if file.stem in sys.stdlib_module_names else file.stem
    spec = spec_from_file_location(own, file, loader=SourceFileLoader(own, str(file)))
    assert spec and spec.loader
    module = module_from_spec(spec)
    sys.modules.setdefault(own, module)
    spec.loader.exec_module(module)
    function: Callable[[Game], object] | None = getattr(module, name, None)
    if not callable(function):
        raise LookupError(f"{file.name} has no function named {name}")
    return function


def _reply(function: Callable[[Game], object], line: str) -> dict[str, str]:
    request = json.loads(line)
    random.seed(request["seed"])
    move = function(game_of(request))
    if isinstance(move, str):
        return {"move": move}
    return {"error": f"it returned {reprlib.repr(move)}, which is not a line's name such as 'a1-b1'"}


def _failure(error: BaseException, folders: set[Path]) -> dict[str, str]:
    """The error and its place, in the bot's own folder and not in a library that it called."""
    frames = [
        each for each in traceback.extract_tb(error.__traceback__) if Path(each.filename).parent in folders
    ]
    place = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
    if isinstance(error, SystemExit):
        return {"error": f"SystemExit: it called exit(){place}"}
    if isinstance(error, EOFError) and "reading a line" in str(error):
        return {"error": f"EOFError: it called input(), and nobody is there to type{place}"}
    advice = "; save the file as UTF-8" * ("null bytes" in str(error))  # and not as UTF-16
    return {"error": f"{type(error).__name__}: {error}{place}{advice}"}


def _end_with(parent: int) -> None:
    """If the match is killed outright, a bot in an endless loop would never notice."""
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)


def main(file: str, name: str, *options: str) -> None:
    Thread(target=_end_with, args=[os.getppid()], daemon=True).start()
    path = Path(file).absolute()
    folders = {path.parent, path.resolve().parent}  # its neighbours are imported from the second
    # The protocol keeps both streams to itself, so that the bot may print: that goes to standard error.
    with open(os.dup(0), encoding="utf-8") as requests, open(os.dup(1), "w", encoding="utf-8") as replies:
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        requests.readline()  # the match asks whether we are ready
        try:
            function = _load(path, name, "--among-others" in options)
        except BaseException as error:
            print(json.dumps(_failure(error, folders)), file=replies, flush=True)
            return
        print("{}", file=replies, flush=True)
        for line in requests:
            try:
                reply = _reply(function, line)
            except BaseException as error:
                reply = _failure(error, folders)
            print(json.dumps(reply), file=replies, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
