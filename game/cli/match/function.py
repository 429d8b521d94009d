"""Lets a Python function speak the bot protocol, in a process of its own. The arguments are FILE and FUNCTION."""

import json
import os
import random
import sys
import traceback
from collections.abc import Callable
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

from game.engine.protocol import game_of
from game.rules.errors import quote
from game.rules.game import Game


def _load(file: Path, name: str) -> Callable[[Game], object]:
    sys.path.insert(0, str(file.resolve().parent))  # as when the file is run, it may import its neighbours
    spec = spec_from_file_location(file.stem, file)
    assert spec and spec.loader
    module = module_from_spec(spec)
    sys.modules.setdefault(file.stem, module)
    spec.loader.exec_module(module)
    function: Callable[[Game], object] | None = getattr(module, name, None)
    if not callable(function):
        raise LookupError(f"{file} has no function named {name}")
    return function


def _reply(function: Callable[[Game], object], line: str) -> dict[str, str]:
    request = json.loads(line)
    random.seed(request["seed"])
    move = function(game_of(request))
    if isinstance(move, str):
        return {"move": move}
    return {"error": f"it returned {quote(move)}, which is not a line's name such as 'a1-b1'"}


def _failure(error: Exception) -> dict[str, str]:
    """The error and its place, in the bot's own code where the traceback passes through that."""
    ours = (str(Path(__file__).parents[2]), sys.base_prefix + os.sep + "lib", "<")
    frames = [
        each for each in traceback.extract_tb(error.__traceback__) if not each.filename.startswith(ours)
    ]
    place = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
    return {"error": f"{type(error).__name__}: {error}{place}"}


def main(file: str, name: str) -> None:
    # The protocol keeps both streams to itself, so that the bot may print: that goes to standard error.
    with open(os.dup(0), encoding="utf-8") as requests, open(os.dup(1), "w", encoding="utf-8") as replies:
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        requests.readline()  # the match asks whether we are ready
        try:
            function = _load(Path(file), name)
        except Exception as error:
            print(json.dumps(_failure(error)), file=replies, flush=True)
            return
        print("{}", file=replies, flush=True)
        for line in requests:
            try:
                reply = _reply(function, line)
            except Exception as error:
                reply = _failure(error)
            print(json.dumps(reply), file=replies, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
