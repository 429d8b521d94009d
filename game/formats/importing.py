"""Whatever a player brings to Import or to `show`: records in any format, or links to positions."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from game.formats.errors import InvalidRecordError, NoRecordError
from game.formats.links import Fields, link_fields, record_of
from game.formats.mending import may_be_cut_short, parameters_of
from game.formats.pasted import unquoted_lines
from game.formats.records import Reader, attempt, readers_of, text_of, within_limit, write_record
from game.formats.studies import read_study
from game.i18n.messages import _
from game.rules.board import SIZE
from game.rules.record import Record

# Any host may serve the site. A mail may have wrapped the link, in the middle of its moves.
REST = r"[-\w%&=,.+]"
WRAP = rf"(?<==)\n|\n(?={REST}{{0,20}}?(?:[a-j][0-9]|=){REST}*+$)"
QUERY = re.compile(rf"\?(?:clock=[0-9.]++ (?=[0-9])|(?!://)\S|{WRAP})++", re.MULTILINE)
EQUALS = "(?:=(?:3D)?|%(?:25)*3[Dd])"  # as it is, in a mail's source, or inside another link
STUDY, STUDY_VIEW = re.compile(f"(?:#|%(?:25)*23)study{EQUALS}"), re.compile(f"view{EQUALS}study")


class Link(NamedTuple):
    parameters: tuple[tuple[str, str], ...]
    may_be_cut_short: bool


class ExerciseLinkError(NoRecordError):
    """The link names a puzzle or a lesson, whose position only the coach has."""

    def __init__(self, fields: Fields) -> None:
        super().__init__("That is a link to a puzzle or a lesson.")
        self.fields = {name: fields[name] for name in ("lesson", "puzzle", "step") if name in fields}


def import_games(source: str | bytes) -> list[Record | InvalidRecordError]:
    """Each game, or what is wrong with it. Raises InvalidRecordError if there is none."""
    return [attempt(read) for read in list(importers_of(source))]


def importers_of(source: str | bytes) -> Iterator[Reader]:
    """The same, for a caller that must not be held up."""
    text = text_of(source)
    try:
        return readers_of(text)
    except NoRecordError:
        if studies := _studies_in(text):
            return (partial(_given, study) for study in studies)
        links = dict.fromkeys(_links_in(text))  # a forum shows each link twice
        if games := [partial(_game_of, link) for link in links if _is_game(dict(link.parameters))]:
            return iter(games)
        for fields in (dict(link.parameters) for link in links):
            if _is_exercise(fields):
                raise ExerciseLinkError(fields) from None
        if "#room=" in text:
            raise InvalidRecordError(
                _("That is an invitation to a room. Open it as a link to join.")
            ) from None
        raise


def _given(game: Record | InvalidRecordError) -> Record:
    if isinstance(game, InvalidRecordError):
        raise game
    return game


def _studies_in(text: str) -> list[Record | InvalidRecordError]:
    """A study knows its own end, so it gets all the text that follows, however a mail has wrapped that."""
    joined = "".join("".join(unquoted_lines(text)).split())
    # Without its fragment, a study's link would pass for one to its first position.
    found = STUDY.split(joined)[1:] or [""] * bool(STUDY_VIEW.search(joined))
    studies = map(_study_of, dict.fromkeys(within_limit(found)))
    # A snippet has its link twice.
    return [
        *{write_record(each) if isinstance(each, Record) else str(each): each for each in studies}.values()
    ]


def _study_of(packed: str) -> Record | InvalidRecordError:
    try:
        return read_study({"#study": packed})
    except ValueError as error:
        return InvalidRecordError(_("The link is damaged. {cause}", cause=error))


def _links_in(text: str) -> Iterator[Link]:
    queries = QUERY.finditer("\n".join(unquoted_lines(text)))
    for query in within_limit(found[0] for found in queries if re.search("=|%(?:25)*3[Dd]", found[0])):
        yield Link(tuple(parameters_of(query).items()), may_be_cut_short(query))


def _is_exercise(fields: Fields) -> bool:
    """An author's own puzzle is not one, as its link holds its position."""
    return fields.get("puzzle") != "own" and ("puzzle" in fields or "lesson" in fields)


def _is_game(fields: Fields) -> bool:
    if _is_exercise(fields):
        return False
    return "moves" in fields or "setup" in fields or bool(re.match(SIZE, fields.get("size", "")))


def _game_of(link: Link) -> Record:
    fields = dict(link.parameters)
    mode = "single" if fields.get("mode", "").lower() == "single" else "local"
    try:
        if link.may_be_cut_short:
            raise ValueError(_("It ends in an ellipsis, so it may be cut short."))
        return record_of(link_fields({**fields, "mode": mode}))
    except ValueError as error:
        raise InvalidRecordError(_("The link is damaged. {cause}", cause=error)) from None
