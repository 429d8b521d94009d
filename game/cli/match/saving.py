"""Writes games in files that the reader takes, and keeps what a file held before."""

import shutil
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import BinaryIO

from game.cli.match.games import Result
from game.cli.match.terminal import say
from game.errors import CommandError
from game.formats.records import LONGEST_RECORD, MOST_GAMES, write_record
from game.rules.record import LONGEST_NAME, Record, Seat


def record_of(result: Result, names: Sequence[str]) -> Record:
    """`names` go by seat. The end of a path says most, so a long one loses its start."""
    game = result.game
    record = Record(game, tuple(Seat.checked(name[-LONGEST_NAME:]) for name in names))
    if not result.forfeit:
        return record
    record = record.with_tree(record.tree.with_comment(game.moves, result.loss(names)))
    return record.forfeit(result.loser)


def to_append(path: Path) -> BinaryIO:
    """So that play which cannot start leaves what the file held alone."""
    try:
        return path.open("ab")
    except OSError as error:
        raise CommandError(f"{path} cannot be written: {error.strerror}.") from None


def has_content(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


def _free_name(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(each for each in names if not each.exists())


def copy_aside(path: Path) -> Path:
    old = path.with_stem(f"{path.stem}-old")
    return Path(shutil.copy(path, _free_name(old) if old.exists() else old))


class RecordFiles:
    """When `games.txt` reaches a reader's limits, the games go on in `games-2.txt`, or the next free name."""

    def __init__(self, path: Path) -> None:
        self.paths, self._file = [path], to_append(path)
        self._games = self._length = 0

    def add(self, record: Record) -> None:
        data = f"{write_record(record)}\n".encode()
        if self.paths[0].is_file():  # and not a pipe
            if not self._games:
                self._file.truncate(0)
            elif self._games == MOST_GAMES or self._length + len(data) > LONGEST_RECORD:
                self._begin_another()
        self._file.write(data)
        self._file.flush()
        self._games, self._length = self._games + 1, self._length + len(data)

    def _begin_another(self) -> None:
        self.paths.append(_free_name(self.paths[0]))
        self._file.close()
        self._file, self._games, self._length = self.paths[-1].open("xb"), 0, 0

    def close(self) -> None:
        self._file.close()
        if self.paths[1:]:
            say(f"The games are too many for one file, so they are in {', '.join(map(str, self.paths))}")
