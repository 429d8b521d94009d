"""Prints a record's board and score, and draws it as a picture."""

import sys
import time
from pathlib import Path
from typing import NamedTuple

from game.coach.survey import chains_of
from game.engine import requests
from game.engine.coaching import lesson, puzzle
from game.errors import CommandError
from game.formats.importing import ExerciseLinkError, import_games
from game.formats.links import Fields
from game.formats.records import LONGEST_RECORD, InvalidRecordError
from game.rules.errors import parse_int, whole_number
from game.rules.record import Record
from game.storage.streak import SECONDS_A_DAY
from game.view.marks import read_marks
from game.view.picture import picture
from game.view.text import text_board


class Drawing(NamedTuple):
    out: Path | None
    marks: str
    shows_chains: bool
    alt: str


def show(file: Path, number: int | None, move: int | None, drawing: Drawing) -> None:
    with file.open("rb") as stream:
        data = stream.read(LONGEST_RECORD + 1)
    try:
        record = _chosen(_games_in(data), number)
    except ValueError as error:
        raise CommandError(f"{file}: {error}") from None
    if move is not None and move != (last := len(record.game.moves)):
        if not 0 <= move < last:
            raise CommandError(f"{file}: It has no move {move}: --move runs from 0 to {last}.")
        record = record.rewound(move)
    if out := drawing.out:
        if out.exists() and out.samefile(file):
            raise CommandError(f"{out} is the record itself. Give --svg another file.")
        out.write_text(_drawn(record, drawing), encoding="utf-8")
    elif any(drawing):
        raise CommandError("--marks, --chains and --alt are for a picture. Add --svg OUT.")
    _print(text_board(record))


def _games_in(data: bytes) -> list[Record | InvalidRecordError]:
    try:
        return import_games(data)
    except ExerciseLinkError as link:
        return [_exercise(link.fields)]


def _exercise(fields: Fields) -> Record:
    if "lesson" in fields:
        stages = lesson({"number": fields["lesson"]})["stages"]
        stage = whole_number("The step", parse_int(fields.get("step", "1")), 1, len(stages))
        return Record.of_people(requests.game_in(stages[stage - 1]))
    if fields["puzzle"] == "next":
        raise InvalidRecordError("That link gives each player another puzzle. Use a link to one puzzle.")
    asked = {"number": fields["puzzle"], "day": int(time.time() // SECONDS_A_DAY)}
    return Record.of_people(requests.game_in(puzzle(asked)))


def _drawn(record: Record, drawing: Drawing) -> str:
    try:
        marks = read_marks(record.game.board, drawing.marks)
    except ValueError as error:
        raise CommandError(f"--marks: {error}") from None
    chains = chains_of(record.game)["chains"] if drawing.shows_chains else []
    return picture(record, marks, chains, drawing.alt)


def _chosen(games: list[Record | InvalidRecordError], number: int | None) -> Record:
    if number is None and len(games) > 1:
        _print("\n".join(f"{count}. {_summary(game)}" for count, game in enumerate(games, 1)))
        raise InvalidRecordError(f"It holds {len(games)} games. Choose one with --game N.")
    if number is not None and not 1 <= number <= len(games):
        raise InvalidRecordError(f"It has no game {number}: --game runs from 1 to {len(games)}.")
    game = games[(number or 1) - 1]
    if isinstance(game, InvalidRecordError):
        raise game
    return game


def _summary(game: Record | InvalidRecordError) -> str:
    if isinstance(game, InvalidRecordError):
        return str(game)
    names = " v ".join(game.name(seat) for seat in range(len(game.seats)))
    return f"{game.game.size}, {names}, {'-'.join(map(str, game.scores))}"


def _print(text: str) -> None:
    # Python reports ASCII where it cannot tell, and such a terminal nearly always speaks UTF-8.
    encoding = "utf-8" if sys.stdout.encoding.lower() in ("ascii", "ansi_x3.4-1968") else sys.stdout.encoding
    sys.stdout.buffer.write(f"{text}\n".encode(encoding, "replace"))
    sys.stdout.buffer.flush()
