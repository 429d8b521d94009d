"""Who plays in a tournament: the players of a match, and every bot of a folder, each with a name of its own."""

import os
import re
import shutil
import sys
import unicodedata
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from game.cli.match.players import BUILT_IN, COMMAND_START_SECONDS, Player, function_player, player_named
from game.errors import CommandError
from game.rules.record import LONGEST_NAME, UNSAFE

FUNCTION = "move"
LONGEST_SCAN = 1_000_000  # bytes of a file
# By their text, as the files may not parse.
DEFINES_MOVE = re.compile(r"^(?:def +move\b|move\b *[=:]|from .* import .*\bmove\b)", re.MULTILINE)
IMPORTS = re.compile(r"^[ \t]*(?:from +(\w+)|import +([\w., ]+))", re.MULTILINE)


class Entrants(NamedTuple):
    players: list[Player]
    skipped: list[str]  # a sentence for each kind of thing in a folder that does not play


def _source(file: Path) -> str:
    try:
        with file.open(encoding="utf-8-sig", errors="replace") as text:
            return text.read(LONGEST_SCAN)
    except OSError:  # loading it names the cause
        return ""


def _folder(folder: Path) -> tuple[list[Path], list[Path], list[Path]]:
    """The bots, the modules that they import, and the rest. A file that is neither is a bot that lacks its `move`."""
    listed = sorted(each for each in folder.iterdir() if not each.name.startswith((".", "__")))
    sources = {each: _source(each) for each in listed if each.suffix.lower() == ".py" and each.is_file()}
    imported = {
        name
        for file, source in sources.items()
        for found in IMPORTS.findall(source)
        for name in re.findall(r"\w+", " ".join(found))
        if name != file.stem and name not in (*sys.stdlib_module_names, "game")
    }
    modules = [
        file for file, source in sources.items() if file.stem in imported and not DEFINES_MOVE.search(source)
    ]
    bots = [each for each in sources if each not in modules]
    return bots, modules, [each for each in listed if each not in sources]


def _without_bots(folder: Path) -> str:
    advice = f" To enter the folders in it, give {folder}/*/" * any(folder.glob("[!._]*/*.py"))
    return f"{folder} has no .py file that could be a bot.{advice}"


def _printable(name: str) -> str:
    text = unicodedata.normalize("NFC", name.encode(errors="replace").decode())
    return " ".join(text.translate(dict.fromkeys(UNSAFE, " ")).split()) or "?"


def _distinct(names: list[str], fuller: list[str]) -> Iterator[str]:
    """Equal names become the fuller ones, and those that are still equal get a number."""
    counts, taken = Counter(name.casefold() for name in names), set()
    for name, full in zip(names, fuller, strict=True):
        own = base = full if counts[name.casefold()] > 1 else name
        number = 1
        while own.casefold() in taken:
            number += 1
            own = f"{base} ({number})"
        taken.add(own.casefold())
        yield own


def seat_names(players: list[Player]) -> list[str]:
    """Short enough for a record. A course's site puts the student's name first, and a path ends with the file's."""
    half = (LONGEST_NAME - len("… (200)")) // 2
    names = [each.name for each in players]
    short = [name if len(name) <= 2 * half + 1 else f"{name[:half]}…{name[-half:]}" for name in names]
    return list(_distinct(short, short))


def entrants(arguments: list[str], in_pyodide: bool, seconds: float) -> Entrants:
    players: list[Player] = []
    fuller, skipped = [], []
    folders: dict[Path, bool] = {}  # whether each has a bot
    for argument in arguments:
        path, bots = Path(argument), list[Path]()
        # Not Path's own tests, which raise for a command that is too long to be a file's name.
        if os.path.isdir(argument) and argument.lower() not in BUILT_IN:
            bots, modules, rest = _folder(path)
            folders[path] = bool(bots)
            for files, why in (
                (modules, "Imported by a bot, and so not playing"),
                (rest, "Not a .py file, and so not playing"),
            ):
                if files:
                    skipped.append(_printable(f"{why}: {', '.join(map(str, files))}"))
        elif path.suffix.lower() == ".py" and os.path.isfile(argument) and not _is_program(argument):
            bots = [path]
        else:
            players.append(player_named(argument, in_pyodide))
            fuller.append(argument)
        players += [function_player(file.stem, file, FUNCTION, is_among_others=True) for file in bots]
        fuller += map(str, bots)
    if folders and not any(folders.values()):
        raise CommandError(_without_bots(next(iter(folders))))
    # One student's empty folder does not hold up the class.
    skipped += [_printable(_without_bots(folder)) for folder, has_bots in folders.items() if not has_bots]
    names = _distinct([_printable(each.name) for each in players], [*map(_printable, fuller)])
    loading = COMMAND_START_SECONDS + 2 * seconds + 1
    return Entrants(
        [
            each._replace(name=name)
            if "bot" in each.keys
            else each._replace(name=name, loading_seconds=loading, is_quiet=True)
            for each, name in zip(players, names, strict=True)
        ],
        skipped,
    )


def _is_program(file: str) -> bool:
    """One that speaks the protocol by itself."""
    source = _source(Path(file))
    return source.startswith("#!") and not DEFINES_MOVE.search(source) and bool(shutil.which(file))
