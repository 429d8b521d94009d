"""Turns the set-up form, or an address, into a game. Both come as named text fields."""

from collections.abc import Mapping

from game.i18n.messages import N_, _
from game.rules.board import DEFAULT_SIZES
from game.rules.clock import TimeControl
from game.rules.errors import InvalidSettingError, among, in_range, parse_int
from game.rules.game import Game
from game.rules.ladder import step_of
from game.rules.position import Position, player_count
from game.rules.record import (
    Record,
    Seat,
    first_seat,
    forfeits_of,
)
from game.rules.starts import VARIANTS, Start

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
    "owners",
    "moves",
    "resigned",
    "flagged",
    "clock",
    "you",
    "variant",
    "boxes",
    "ahead",
)

Fields = Mapping[str, str]


def mode_of(fields: Fields) -> str:
    message = N_("The mode must be single, local or online, not {value}.")
    return among(fields.get("mode", "single").lower(), MODES, message)


def record_of(fields: Fields) -> Record:
    scores = [parse_int(score) for score in fields["scores"].split("-", 8)] if "scores" in fields else []
    players = player_count(parse_int(fields["players"]) if "players" in fields else len(scores) or 2)
    size = fields.get("size", DEFAULT_SIZES[players])
    if size == "custom" and "columns" in fields:
        size = f"{fields['columns']}x{fields.get('rows', '')}"
    first = first_seat(parse_int(fields.get("first", "1")), players)
    start = start_in(fields, players).position(size, players, first)
    if "setup" in fields or any(scores):  # which says all that a variant would
        start = Position(size, _lines(fields.get("setup", "")), scores or [0] * players, first)  # type: ignore[arg-type]
    game = Game(
        size, players, _lines(fields.get("moves", "")), start.with_owners_text(fields.get("owners", ""))
    )
    resigned, flagged = (
        [*map(parse_int, fields[name].split(",", players))] if name in fields else []
        for name in ("resigned", "flagged")
    )
    clock = fields.get("clock", "").lower()
    control = None if clock in ("", "live", "days") else TimeControl.read(clock)
    return Record(game, _seats(fields, game), forfeits_of(resigned, players, flagged), control=control)


def start_in(fields: Fields, players: int) -> Start:
    ahead, boxes = parse_int(fields.get("ahead") or "1"), parse_int(fields.get("boxes") or "0")
    return Start.checked(players, fields.get("variant", "").lower() or VARIANTS[0], ahead, boxes)


def looks_in(fields: Fields, suffix: object = "") -> tuple[int | str, int | str]:
    """The animal and the colour that the form gives this device's player, or the seat with this number."""
    return parse_int(fields.get(f"animal{suffix}") or "0"), parse_int(fields.get(f"colour{suffix}") or "0")


def _lines(listed: str) -> list[str]:
    if len(listed) > LONGEST_LINES:
        raise InvalidSettingError(
            _("The list of lines is too long: the limit is {limit} characters.", limit=LONGEST_LINES)
        )
    return [line for line in listed.split(",") if line.strip()]


def _own_seat(fields: Fields, game: Game) -> int:
    if (you := parse_int(fields.get("you", "1").lower())) == "turn":
        return game.turn
    message = N_("Your seat must be turn, or a whole number from {low} to {high}, not {value}.")
    return in_range(you, 1, game.players, message) - 1


def _seats(fields: Fields, game: Game) -> tuple[Seat, ...]:
    strength = parse_int(fields.get("strength", "4"))
    step = step_of(fields.get("level", DEFAULT_LEVEL).lower(), strength)
    if mode_of(fields) == "single":
        bot, you = Seat.checked(bot=parse_int(fields.get("bot") or str(step))), _own_seat(fields, game)
        return tuple(
            Seat.checked("", None, *looks_in(fields)) if seat == you else bot for seat in range(game.players)
        )
    seats = []
    for number in range(1, game.players + 1):
        who = parse_int(fields.get(f"seat{number}", "human"))
        step_or_none = None if who == "human" else who if isinstance(who, int) else step_of(who, strength)
        seats.append(Seat.checked(fields.get(f"name{number}", ""), step_or_none, *looks_in(fields, number)))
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
            "owners": start.owners_text,
            "moves": ",".join(game.moves),
            "resigned": ",".join(str(each.player + 1) for each in record.forfeits),
            "flagged": ",".join(str(seat + 1) for seat in record.flagged),
        }
    )


def _escaped(text: str) -> str:
    """urllib.parse would add to every visitor's download."""
    return "".join(f"%{byte:02X}" for byte in text.encode(errors="replace"))


def diagram_query(record: Record) -> str:
    fields = position_fields(record)
    del fields["mode"]
    names = {f"name{number}": _escaped(seat.name) for number, seat in enumerate(record.seats, 1) if seat.name}
    return link_query({"view": "diagram"} | fields | names)
