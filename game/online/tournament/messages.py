"""What the two ends say. Each message is a whole state, not a change, so one may be lost, repeated or late."""

from typing import Any, NamedTuple

BEAT_SECONDS, SILENT_SECONDS = 1.5, 5  # on a direct link, which is then taken for dead
HEARTBEAT_SECONDS = 5  # between bulletins, while somebody depends on them
HANDSHAKE_SECONDS = 12
LONGEST_DESCRIPTION = 4_700  # once it is encrypted
SERIALS_A_SESSION = 1_000_000


class Notice(NamedTuple):
    """From the organiser, for all."""

    session: int = 0  # goes up each time that the organiser's page opens
    key: str = ""  # of which the code is a hash
    proof: str = ""  # its signature of the organiser's Nostr key
    settings: dict[str, Any] = {}  # noqa: RUF012
    phase: str = "lobby"
    is_locked: bool = False
    is_full: bool = False
    players: int = 0
    round: int = 0
    rounds: int = 0
    leaders: list[Any] = []  # noqa: RUF012  # each is a rank, a name and half points


class View(NamedTuple):
    """From the organiser, for one player."""

    seen: int = 0  # the serial of their last request
    name: str = ""
    rank: int = 0
    half_points: int = 0
    is_removed: bool = False
    is_idle: bool = False  # they missed a game, and get no other until they ask
    has_bye: bool = False
    seconds_left: int = 0  # of an arena
    number: int = 0  # of their latest game, counting their own from 1
    games: list[Any] = []  # noqa: RUF012  # the last, after one that they have not yet kept
    spent: int = 0  # milliseconds of the present turn
    offer: int = 0
    answer: str = ""  # to that offer, encrypted for this player alone


class OwnGame(NamedTuple):
    number: int = 0  # among this player's games
    seat: int = 0
    opponent: str = ""
    play: str = ""  # packed


class Request(NamedTuple):
    """From a player. It names nobody, so it can only ever act for whoever sent it."""

    serial: int = 0
    name: str = ""
    number: int = 0  # of the game that is meant
    at: int = 0  # how many lines come before these
    lines: list[Any] = []  # noqa: RUF012  # each with the milliseconds that it took
    resigns: bool = False
    is_ready: bool = False  # for a game after that one, which they missed
    is_gone: bool = False
    is_throttled: bool = False  # every relay has been refusing them
    kept: int = 0  # how many of their games they have stored
    offer: int = 0
    description: str = ""  # encrypted for the organiser alone
