"""One tournament: its settings, its players, its pairings and their games."""

from __future__ import annotations

import unicodedata
from itertools import count
from typing import Any, NamedTuple

from game.i18n.messages import _
from game.rules.board import board_of
from game.rules.clock import TimeControl
from game.rules.errors import InvalidSettingError, one_of, whole_number
from game.rules.record import LONGEST_NAME, Record, Seat, clean_name
from game.tournament.packing import packed, unpacked
from game.tournament.pairing import pair_round, round_count
from game.tournament.plain import from_plain, to_plain
from game.tournament.standings import DRAW, LOSS, WIN, Pairing, Standing, standings

MOST_PLAYERS, MOST_MINUTES, MOST_ROUNDS = 64, 120, 15
BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # letters and signs that print as nothing
PHASES = ("lobby", "running", "paused", "over")


class Settings(NamedTuple):
    system: str = "arena"  # or "rounds"
    size: str = "4x4"
    clock: str = ""  # on paper there is none
    minutes: int = 20  # of an arena
    rounds: int = 0  # 0 leaves it to the number of players

    def checked(self) -> Settings:
        one_of("The system", self.system, ("arena", "rounds"))
        whole_number("The count of rounds", self.rounds, 0, MOST_ROUNDS)
        whole_number("The count of minutes", self.minutes, 1, MOST_MINUTES)
        return self._replace(
            size=board_of(self.size).size, clock=self.clock and str(TimeControl.read(self.clock))
        )


class Entrant(NamedTuple):
    name: str = ""
    key: str = ""  # that signs what they send
    is_removed: bool = False


def _alike(name: str) -> str:
    """What shows of it."""
    shown = (each for each in name if each not in BLANKS and unicodedata.category(each) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", "".join(shown)).casefold().split())


def nickname(typed: str) -> str:
    name = clean_name(typed)
    if all(unicodedata.category(character) in ("Mn", "Zs") for character in _alike(name)):
        raise InvalidSettingError(_("Type a name."))
    return name


def points_of(record: Record) -> float | None:
    """The first player's."""
    winners = record.winners
    return None if not winners else DRAW if len(winners) > 1 else LOSS if winners[0] else WIN


class Tournament:
    """A player's number is their place in `entrants`, and a game's is its place in `pairings`."""

    def __init__(self, settings: Settings) -> None:
        self.settings, self.phase, self.is_locked = settings.checked(), "lobby", False
        self.seconds = 0.0  # for which it has run
        self.rounds = 0  # fixed at the start
        self.entrants: list[Entrant] = []
        self.pairings: list[Pairing] = []
        self._records: dict[int, Record] = {}
        self._packed: dict[int, str] = {}
        self._standings: tuple[object, list[Standing]] = None, []

    @property
    def players(self) -> list[int]:
        return [player for player, each in enumerate(self.entrants) if not each.is_removed]

    @property
    def names(self) -> list[str]:
        return [each.name for each in self.entrants]

    @property
    def is_arena(self) -> bool:
        return self.settings.system == "arena"

    @property
    def round(self) -> int:
        return self.pairings[-1].round if self.pairings else 0

    @property
    def seconds_left(self) -> float:
        return max(0, self.settings.minutes * 60 - self.seconds)

    @property
    def unfinished(self) -> list[int]:
        return [number for number, each in enumerate(self.pairings) if each.points is None]

    def standings(self) -> list[Standing]:
        if (self.entrants, self.pairings) != self._standings[0]:
            self._standings = (self.entrants[:], self.pairings[:]), standings(self.players, self.pairings)
        return self._standings[1]

    def add(self, *names: str, key: str = "") -> None:
        """All of them, or none. On paper, one who was removed comes back with their points."""
        if (total := len(self.players) + len([*map(nickname, names)])) > MOST_PLAYERS:
            message = _(
                "That would make {total} players, and the limit is {limit}.", total=total, limit=MOST_PLAYERS
            )
            raise InvalidSettingError(message)
        for name in names:
            entrant = Entrant(self._unique(name), key)
            if (removed := entrant._replace(is_removed=True)) in self.entrants:
                self.entrants[self.entrants.index(removed)] = entrant
            else:
                self.entrants.append(entrant)

    def rename(self, player: int, name: str) -> None:
        self.entrants[player] = self.entrants[player]._replace(name=self._unique(name, player))

    def _unique(self, typed: str, owner: int | None = None) -> str:
        """A second Sam becomes Sam 2."""
        name = nickname(typed)
        taken = {_alike(self.entrants[player].name) for player in self.players if player != owner}
        tries = (
            f"{name[: LONGEST_NAME - 3].strip()} {number}" if number > 1 else name for number in count(1)
        )
        return next(each for each in tries if _alike(each) not in taken)

    def remove(self, player: int) -> None:
        """They lose a game that is under way. Their opponents keep all points."""
        self.entrants[player] = self.entrants[player]._replace(is_removed=True)
        for number in self.unfinished if self.phase != "over" else ():
            if player in (pair := self.pairings[number][:2]):
                self.set_record(number, self.record(number).forfeit(pair.index(player)))

    def start(self) -> None:
        if self.phase == "lobby" and len(self.players) > 1:
            self.phase = "running"
            self.rounds = 0 if self.is_arena else round_count(len(self.players), self.settings.rounds)

    def pause(self) -> None:
        if self.phase == "running":
            self.phase = "paused"

    def resume(self) -> None:
        if self.phase != "lobby":
            self.phase = "running"

    def end(self) -> None:
        """A bye counts only if some game of its round does."""
        games = [each for each in self.pairings if each.round == self.round and each.second is not None]
        if games and all(each.points is None for each in games) and self.pairings[-1].second is None:
            self.pairings.pop()
        self.phase = "over"

    def toggle_lock(self) -> None:
        self.is_locked = not self.is_locked

    def undo_round(self) -> None:
        self.pairings = [each for each in self.pairings if each.round < self.round]
        for games in (self._records, self._packed):
            for number in [each for each in games if each >= len(self.pairings)]:
                del games[number]
        if not self.pairings:
            self.phase = "lobby"

    def next_round(self) -> None:
        """Or the end, after the last."""
        if self.phase != "running" or self.unfinished:
            return
        if self.round >= self.rounds or len(self.players) < 2:
            self.phase = "over"
        else:
            self.add_pairings(pair_round(self.players, self.pairings, self.rounds))

    def add_pairings(self, pairings: list[Pairing]) -> None:
        self.pairings += [each._replace(points=WIN) if each.second is None else each for each in pairings]

    def record(self, number: int) -> Record:
        """Without the names, which may change."""
        if number not in self._records:
            self._records[number] = unpacked(self.packed(number), self.settings.size, self.settings.clock)
        return self._records[number]

    def named_record(self, number: int) -> Record:
        players = (player for player in self.pairings[number][:2] if player is not None)
        return self.record(number)._replace(seats=tuple(Seat(self.entrants[each].name) for each in players))

    def packed(self, number: int) -> str:
        return self._packed.get(number, "")

    def set_record(self, number: int, record: Record) -> None:
        self._records[number], self._packed[number] = record, packed(record)
        if (points := points_of(record)) != self.pairings[number].points:
            self.set_points(number, points)

    def set_points(self, number: int, points: float | None) -> None:
        self.pairings[number] = self.pairings[number]._replace(points=points)

    def _was_played(self, number: int) -> bool:
        """To its result, on a screen. On paper, another result may have been entered since."""
        points = self.pairings[number].points
        return points is not None and points == points_of(self.record(number))

    @property
    def has_games(self) -> bool:
        return any(map(self._was_played, self._packed))

    def games(self) -> list[Record]:
        return [self.named_record(number) for number in sorted(self._packed) if self._was_played(number)]

    def to_data(self) -> dict[str, Any]:
        return {
            "settings": self.settings._asdict(),
            "phase": self.phase,
            "locked": self.is_locked,
            "seconds": int(self.seconds),
            "rounds": self.rounds,
            "players": [*map(to_plain, self.entrants)],
            "pairings": [[*each, self._packed.get(number, "")] for number, each in enumerate(self.pairings)],
        }

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Tournament:
        made = cls(from_plain(Settings, data.get("settings")))
        made.phase, made.is_locked = (
            one_of("Its phase", data.get("phase"), PHASES),
            data.get("locked") is True,
        )
        made.seconds = whole_number("Its count of seconds", data.get("seconds"), 0, 2**32)
        made.rounds = whole_number("Its count of rounds", data.get("rounds"), 0, MOST_ROUNDS)
        players, pairings = data.get("players"), data.get("pairings")
        if not isinstance(players, list) or not isinstance(pairings, list):
            raise ValueError("It must list its players and its pairings.")
        made.entrants = [from_plain(Entrant, each) for each in players]
        if not all(each.name and clean_name(each.name) == each.name for each in made.entrants):
            raise ValueError("A name is damaged.")
        known = range(len(players))
        for number, row in enumerate(pairings):
            match row:
                case [
                    int(first),
                    int() | None as second,
                    None | 0 | 0.5 | 1 as points,
                    int(round),
                    str(play),
                ] if (
                    first in known
                    and first != second
                    and (second in known or (second, points) == (None, WIN))
                ):
                    made.pairings.append(Pairing(first, second, points, round))
                case _:
                    raise ValueError(f"Pairing {number + 1} is damaged.")
            if play:
                made._packed[number] = play
                made.record(number)
        return made
