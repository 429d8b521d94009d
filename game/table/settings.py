"""Turns the set-up form, or an address, into a game. Both come as named text fields."""

from collections.abc import Mapping

from game.rules.board import DEFAULT_SIZES
from game.rules.errors import InvalidSettingError, among, in_range, typed
from game.rules.game import Game
from game.rules.messages import N_, _
from game.rules.position import Position, player_count
from game.rules.record import (
    BAD_LEVEL,
    BAD_STRENGTH,
    LEVELS,
    TOP_STRENGTH,
    Record,
    Seat,
    clean_name,
    first_seat,
    resigned_seat,
)

MODES = ("single", "local", "online")
THEMES = ("light", "dark", "auto")
DEFAULT_LEVEL = "medium"
LONGEST_LINES = 4_000
# Their order is part of the key under which a link's game is stored.
GAME_FIELDS = (
    "mode",
    "size",
    "players",
    "first",
    "level",
    "strength",
    "bot",
    "setup",
    "scores",
    "moves",
    "resigned",
    "clock",
    "you",
)

Fields = Mapping[str, str]


def mode_of(fields: Fields) -> str:
    complaint = N_("The mode must be single, local or online, not {value}.")
    return among(fields.get("mode", "single").lower(), MODES, complaint)


def record_of(fields: Fields) -> Record:
    scores = [typed(score) for score in fields["scores"].split("-", 8)] if "scores" in fields else []
    players = player_count(typed(fields["players"]) if "players" in fields else len(scores) or 2)
    size = fields.get("size", DEFAULT_SIZES[players])
    if size == "custom" and "columns" in fields:
        size = f"{fields['columns']}x{fields.get('rows', '')}"
    first = first_seat(typed(fields.get("first", "1")), players)
    start = Position(size, _lines(fields.get("setup", "")), scores or [0] * players, first)  # type: ignore[arg-type]
    game = Game(size, players, _lines(fields.get("moves", "")), start)
    resigned = resigned_seat(typed(fields["resigned"]), players) if "resigned" in fields else None
    return Record(game, _seats(fields, game), resigned)


def _lines(listed: str) -> list[str]:
    if len(listed) > LONGEST_LINES:
        raise InvalidSettingError(
            _("The list of lines is too long: the limit is {limit} characters.", limit=LONGEST_LINES)
        )
    return [line for line in listed.split(",") if line.strip()]


def _own_seat(fields: Fields, game: Game) -> int:
    if (you := typed(fields.get("you", "1").lower())) == "turn":
        return game.turn
    complaint = N_("Your seat must be turn, or a whole number from {low} to {high}, not {value}.")
    return in_range(you, 1, game.players, complaint) - 1


def _seats(fields: Fields, game: Game) -> tuple[Seat, ...]:
    level = among(fields.get("level", DEFAULT_LEVEL).lower(), LEVELS, BAD_LEVEL)
    strength = in_range(typed(fields.get("strength", str(TOP_STRENGTH))), 1, TOP_STRENGTH, BAD_STRENGTH)
    if mode_of(fields) == "single":
        bot = Seat.on_ladder(typed(fields["bot"])) if fields.get("bot") else Seat("", level, strength)
        you = _own_seat(fields, game)
        return tuple(Seat() if seat == you else bot for seat in range(game.players))
    seats = []
    for number in range(1, game.players + 1):
        who, name = typed(fields.get(f"seat{number}", "human")), clean_name(fields.get(f"name{number}", ""))
        if isinstance(who, int):
            seats.append(Seat.on_ladder(who, name))
        else:
            seats.append(Seat(name, None if who == "human" else among(who, LEVELS, BAD_LEVEL), strength))
    return tuple(seats)


def link_fields(parameters: Fields) -> dict[str, str]:
    """The parameters of an address that describe a game; empty ones count as absent."""
    return {name: parameters[name] for name in GAME_FIELDS if parameters.get(name)}


def link_query(fields: Fields) -> str:
    return "&".join(f"{name}={value}" for name, value in fields.items())


def position_fields(record: Record) -> dict[str, str]:
    """Opens as a Local game, so that no bot moves in it before it has been seen."""
    game, start = record.game, record.game.start
    return link_fields(
        {
            "mode": "local",
            "size": game.size,
            "players": str(game.players),
            "first": str(record.first + 1),
            "setup": ",".join(start.lines),
            # Even 0-0 marks a link as a position's, which never resumes an earlier game.
            "scores": "-".join(map(str, start.scores)) if any(start.scores) or not game.moves else "",
            "moves": ",".join(game.moves),
            "resigned": "" if record.resigned is None else str(record.resigned + 1),
        }
    )
