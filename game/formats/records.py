"""Records: written one way, and read however a person typed, pasted or saved them. See docs/records.md."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import TypeVar

from game.formats import championship, diagram, ksquares, little_golem, movetext
from game.formats.errors import InvalidRecordError, NoRecordError, NumberingError, at_line
from game.formats.pasted import decode, unquoted_lines
from game.formats.prose import is_damaged_tag, not_understood
from game.formats.tags import is_cut_short, split_games, tags_of, without_repeated_tags
from game.formats.tokens import OPENS_TAG, Token, tokens_of
from game.formats.writer import write_record
from game.i18n.messages import _, ngettext
from game.rules.record import Record

__all__ = ["LONGEST_RECORD", "InvalidRecordError", "read_record", "read_records", "write_record"]

LONGEST_RECORD = 1_000_000
MOST_GAMES = 2_000

T = TypeVar("T")
Reader = Callable[[], Record]  # of one game


def read_record(source: str | bytes) -> Record:
    """The one game of a text or a file."""
    first, *others = readers_of(source)
    if others:
        count = len(others) + 1
        raise InvalidRecordError(
            ngettext("This holds {count} game. Choose one.", "This holds {count} games. Choose one.", count)
        )
    return first()


def read_records(source: str | bytes) -> list[Record | InvalidRecordError]:
    """Each game of a text or a file, or what is wrong with it. Raises if there is no game at all."""
    return [attempt(read) for read in list(readers_of(source))]


def attempt(read: Reader) -> Record | InvalidRecordError:
    try:
        return read()
    except InvalidRecordError as error:
        return error.with_traceback(None)


def text_of(source: str | bytes) -> str:
    if len(source) > LONGEST_RECORD:
        raise InvalidRecordError(
            _("That is too long to be a record: the limit is {limit} MB.", limit=LONGEST_RECORD // 10**6)
        )
    return source if isinstance(source, str) else decode(source)


def within_limit(games: Iterable[T]) -> Iterator[T]:
    for count, game in enumerate(games, 1):
        if count > MOST_GAMES:
            raise InvalidRecordError(_("That holds too many games: the limit is {limit}.", limit=MOST_GAMES))
        yield game


def readers_of(source: str | bytes) -> Iterator[Reader]:
    """Finds the games as it goes, so that a page can paint between them. Raises if there is none."""
    lines = unquoted_lines(text_of(source))
    if not any(map(str.strip, lines)):
        raise InvalidRecordError(_("That is empty. A record gives the board’s size, and then the moves."))
    tagged = within_limit(split_games(tokens_of(lines)))
    if first := without_repeated_tags([*islice(tagged, 3)]):
        return (partial(_read_tagged, tokens) for tokens in chain(first, tagged))
    if objects := [*within_limit(championship.split_games(lines))]:
        return (partial(championship.read_game, *each) for each in objects)
    if listed := [*within_limit(ksquares.split_games(lines))]:
        return (partial(ksquares.read_game, rows) for rows in listed)
    drawn = [*within_limit(diagram.split_diagrams(lines))]
    if any(len(rows) > 1 for rows in drawn):
        return (partial(diagram.read_diagram, lines, rows, drawn[0][0]) for rows in drawn)
    if damaged := next(filter(is_damaged_tag, tokens_of(lines)), None):
        raise not_understood(damaged)
    if not _lacks_a_size([line for line in lines if "://" not in line]):
        raise NoRecordError(_("That is not a record, a diagram or a link to a game."))
    raise NoRecordError(
        _('The record does not give the board’s size. Add a line such as [Size "4x4"] above the moves.')
    )


def _lacks_a_size(lines: list[str]) -> bool:
    """A backup, or a game of chess or Go, has what look like moves too."""
    if any(map(OPENS_TAG.search, lines)):
        return True
    tokens = list(tokens_of(['[Size "9x9"]', *lines]))
    try:
        return bool(_read_whole(tokens).game.moves)
    except InvalidRecordError:  # with a size, its other fault will be named
        return sum(token.kind == "move" for token in tokens) > 2


def _read_tagged(tokens: list[Token]) -> Record:
    if not is_cut_short(tokens):
        return _read_whole(tokens)
    try:
        _read_whole(tokens)
    except InvalidRecordError as error:
        if isinstance(error, NumberingError) or 0 < error.line < tokens[-1].line:
            raise  # damage further up explains what is missing
    advice = _("If you shortened it yourself, delete its RecordLength.")
    raise at_line(tokens[-1].line, f"{_('This record is cut short.')} {advice}")


def _read_whole(tokens: list[Token]) -> Record:
    if damaged := next(filter(is_damaged_tag, tokens), None):
        raise not_understood(damaged)
    tags = tags_of(tokens)
    if little_golem.is_little_golem(tags, tokens):
        return little_golem.read_game(tags, tokens)
    return movetext.read_game(tags, tokens)
