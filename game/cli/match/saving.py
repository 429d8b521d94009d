"""Writes a match's games, in files that the reader takes."""

from itertools import count
from pathlib import Path

from game.formats.records import LONGEST_RECORD, MOST_GAMES, write_record
from game.rules.record import Record


class RecordFiles:
    """When `games.txt` reaches a reader's limits, the games go on in `games-2.txt`, or the next free name."""

    def __init__(self, path: Path) -> None:
        # Opened to append, so that a match which cannot start leaves an earlier one's games alone.
        self.paths, self._file = [path], path.open("ab")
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
        first = self.paths[0]
        names = (first.with_stem(f"{first.stem}-{number}") for number in count(2))
        self.paths.append(next(path for path in names if not path.exists()))
        self._file.close()
        self._file, self._games, self._length = self.paths[-1].open("xb"), 0, 0

    def close(self) -> None:
        self._file.close()
