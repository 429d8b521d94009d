"""What a record's tags say, and where one game ends and the next begins."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from game.formats.errors import InvalidRecordError, at_line, on_line
from game.formats.tokens import MOVE, Token
from game.formats.writer import VERSION
from game.i18n.messages import N_, _
from game.rules.board import DASHES, board_of
from game.rules.clock import TimeControl, Times
from game.rules.errors import in_range, parse_int
from game.rules.game import Game
from game.rules.ladder import step_of
from game.rules.position import MOST_PLAYERS, Position, player_count
from game.rules.record import (
    COLOURS,
    Record,
    Seat,
    clean_name,
    first_seat,
    forfeits_of,
)

BAD_VERSION = N_("RecordVersion must be a whole number, not {value}.")
ABSENT = Token("tag", 0, "")

Tags = dict[str, Token]


def key_of(token: Token) -> str:
    return token.name.lower().replace(" ", "") if token.kind == "tag" else ""


def split_games(tokens: Iterable[Token]) -> Iterator[list[Token]]:
    """Each Size after the first begins a game, with the tags that lead up to it."""
    game: list[Token] = []
    size, has_moves, header = None, False, 0
    for token in tokens:
        if token.kind == "tag":
            last = game[-1] if game else ABSENT
            is_apart = token.line > last.line + last.text.count("\n") + 1
            ends_game = has_moves and key_of(last) in ("resigned", "outoftime") and header == len(game) - 1
            if last.kind != "tag" or ends_game or (is_apart and not has_moves):
                header = len(game)
        if key_of(token) == "size":
            if size is not None and size < header:
                yield game[:header]
                game, header, has_moves = game[header:], 0, False
            size = len(game)
        has_moves |= token.kind in ("move", "turn")
        game.append(token)
    if size is not None:
        yield game


def without_repeated_tags(games: list[list[Token]]) -> list[list[Token]]:
    """Tags that are only given again, above or below a game's moves, are no game of their own."""
    if len(games) == 2:
        both = games[0] + games[1]
        counts = Counter((key_of(token), token.text) for token in both)
        for game in games:
            if all(token.kind == "tag" and counts[key_of(token), token.text] > 1 for token in game):
                return games if "setup" in map(key_of, both) else [both]
    return games


def tags_of(tokens: list[Token]) -> Tags:
    tags: Tags = {}
    for token in tokens:
        key = key_of(token)
        if key and tags.setdefault(key, token).text != token.text and key not in ("yellow", "red"):
            raise at_line(token.line, _("{tag} is given twice, differently.", tag=token.name))
    return tags


def is_cut_short(tokens: list[Token]) -> bool:
    """What we write gives its length near the top, and ends its tags with its version."""
    values = {key_of(token): parse_int(token.text) for token in tokens if token.kind == "tag"}
    length, found = values.get("recordlength"), sum(token.kind in ("move", "comment") for token in tokens)
    return isinstance(length, int) and (found < length or not (found or "recordversion" in values))


def scores_in(text: str) -> list[int | str]:
    return [parse_int(score) for score in re.split(rf"\s*+[{DASHES}:,]\s*+|\s++", text.strip(), maxsplit=8)]


def empty_record(tags: Tags) -> Record:
    """The record before its first move."""

    def value(name: str, default: object) -> object:
        return parse_int(tags[name].text) if name in tags else default

    def line(name: str) -> int:
        return tags.get(name, ABSENT).line

    with on_line(line("recordversion")):
        version = in_range(value("recordversion", 1), 1, 10**6, BAD_VERSION)
    if version > VERSION:
        raise InvalidRecordError(
            _("This record is from a newer version of the game. Reload the page, or upgrade.")
        )
    with on_line(line("size")):
        size = board_of(tags["size"].text).size
    scores = scores_in(tags["scores"].text) if "scores" in tags and "setup" in tags else []
    with on_line(line("players") or line("scores")):
        players = player_count(value("players", max(len(scores), 2)))
    with on_line(line("first")):
        first = first_seat(value("first", 1), players)
    with on_line(line("setup")):
        listed = re.finditer(rf"{MOVE}(?![0-9])|[^\s,;]++", tags.get("setup", ABSENT).text)
        lines = Position(size, (found[0] for found in listed)).lines
    with on_line(line("scores")):
        if scores and len(scores) != players:
            raise ValueError(_("Scores must give one score for each player, such as 1-0."))
        start = Position(size, lines, scores or [0] * players, first)  # type: ignore[arg-type]
    if "owners" in tags and "setup" in tags:
        with on_line(line("owners")):
            start = start.with_owners_text("".join(tags["owners"].text.split()))
    with on_line(line("resigned") or line("outoftime")):
        resigned, flagged = (
            scores_in(tags[name].text) if name in tags else [] for name in ("resigned", "outoftime")
        )
        forfeits = forfeits_of(resigned, players, flagged)
    with on_line(line("gameclock")):
        control = TimeControl.read(tags["gameclock"].text) if "gameclock" in tags else None
    seats = [_seat(tags, number, players) for number in range(1, MOST_PLAYERS + 1)]
    return Record(Game.from_position(start), tuple(seats[:players]), forfeits, control=control)


def times_in(tags: Tags, lines: int) -> Times:
    tag = tags.get("linetimes", ABSENT)
    words = tag.text.split(maxsplit=lines)
    is_readable = all(re.fullmatch(rf"[{DASHES}]|[0-9]{{1,6}}(\.[0-9]{{1,3}})?", word) for word in words)
    if words and not (is_readable and len(words) <= lines and "gameclock" in tags):
        raise at_line(tag.line, _("LineTimes needs a GameClock, and the seconds or a dash for each line."))
    return tuple(round(float(word) * 1000) if word[0].isdigit() else None for word in words)


def _seat(tags: Tags, number: int, players: int) -> Seat:
    name, level = (tags.get(f"{tag}{number}", ABSENT) for tag in ("seat", "level"))
    strength = tags.get(f"strength{number}", Token("tag", 0, "4"))
    with on_line(name.line):
        if name.text and number > players:
            message = N_('Seat{seat} is named, but there are fewer players. Add [Players "{seat}"].')
            raise ValueError(_(message, seat=number))
        own_name = "" if name.text == COLOURS[number - 1] else clean_name(name.text)
    if on_ladder := tags.get(f"step{number}"):
        with on_line(on_ladder.line):
            return Seat.checked(own_name, parse_int(on_ladder.text))
    with on_line(strength.line):
        hard = step_of("hard", parse_int(strength.text))
    with on_line(level.line):
        named = level.text.strip().lower()
        return Seat(own_name, hard if named == "hard" else step_of(named) if named else None)
