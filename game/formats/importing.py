"""Whatever a player brings to Import or to `show`: records in any format, or links to positions."""

import re
from collections.abc import Iterator

from game.formats.errors import InvalidRecordError, NoRecordError
from game.formats.links import Fields, link_fields, record_of
from game.formats.pasted import unquoted_lines
from game.formats.records import read_records, text_of, within_limit
from game.formats.studies import read_study
from game.i18n.messages import _
from game.rules.record import Record

# Any host may serve the site. A mail may have wrapped the link, in the middle of its moves.
QUERY = re.compile(r"\?((?:[-\w%&=,;+]|\n(?=[-\w%&=,]{0,20}?(?:[a-j][0-9]|=)[-\w%&=,]*+$))++)", re.MULTILINE)
STUDY = re.compile(r"#study=((?:[-\w]|\n(?=[-\w]++$))++)", re.MULTILINE)


def import_games(source: str | bytes) -> list[Record | InvalidRecordError]:
    """Each game, or what is wrong with it. Raises InvalidRecordError if there is none."""
    text = text_of(source)
    try:
        return read_records(text)
    except NoRecordError:
        if studies := dict.fromkeys(within_limit(_studies_in(text))):  # a snippet has its link twice
            return [_study_of(packed) for packed in studies]
        if links := dict.fromkeys(within_limit(_links_in(text))):  # a forum shows each link twice
            return [_game_of(dict(link)) for link in links]
        if "#room=" in text:
            raise InvalidRecordError(
                _("That is an invitation to a room. Open it as a link to join.")
            ) from None
        raise


def _studies_in(text: str) -> Iterator[str]:
    for packed in STUDY.findall("\n".join(unquoted_lines(text))):
        yield packed.replace("\n", "")


def _study_of(packed: str) -> Record | InvalidRecordError:
    try:
        return read_study({"#study": packed})
    except ValueError as error:
        return InvalidRecordError(_("The link is damaged. {cause}", cause=error))


def _links_in(text: str) -> Iterator[tuple[tuple[str, str], ...]]:
    for query in QUERY.findall("\n".join(unquoted_lines(text))):
        pairs = (pair.partition("=") for pair in query.replace("\n", "").replace("&amp;", "&").split("&"))
        fields = {name: _unescape(value).rstrip(",;") for name, _equals, value in pairs if value}
        if "moves" in fields or "setup" in fields or re.fullmatch("[0-9]+x[0-9]+", fields.get("size", "")):
            yield tuple(fields.items())


def _unescape(value: str) -> str:
    """A position's fields are ASCII, and urllib.parse would add to every visitor's download."""
    return re.sub("%([2-7][0-9A-Fa-f])", lambda found: chr(int(found[1], 16)), value.replace("+", " "))


def _game_of(fields: Fields) -> Record | InvalidRecordError:
    mode = "single" if fields.get("mode", "").lower() == "single" else "local"
    try:
        return record_of(link_fields({**fields, "mode": mode}))
    except ValueError as error:
        return InvalidRecordError(_("The link is damaged. {cause}", cause=error))
