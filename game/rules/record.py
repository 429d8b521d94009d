"""A game together with who sits where: what undo, saves, links and files carry."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from game.i18n.messages import N_, _
from game.rules.clock import TimeControl, Times, checked_times, have_clocks_started
from game.rules.errors import IllegalMoveError, InvalidSettingError, in_range, quote, whole_number
from game.rules.game import Game
from game.rules.ladder import STAND_IN, TOP_STEP, checked_step
from game.rules.outcome import Forfeit, Outcome, Reason, outcome_of
from game.rules.position import Position
from game.rules.starts import start_of
from game.rules.variations import MoveTree

COLOURS = (N_("Blue"), N_("Orange"), N_("Green"), N_("Purple"))
LONGEST_NAME = 40
# Control codes, direction overrides and lone surrogates could garble the text around a name.
UNSAFE = [*range(0x20), *range(0x7F, 0xA0), *range(0x2028, 0x202F), *range(0x2066, 0x206A)]


def first_seat(number: object, players: int) -> int:
    """Seats count from 1 in public, and from 0 here."""
    message = N_("The first seat must be a whole number from {low} to {high}, not {value}.")
    return in_range(number, 1, players, message) - 1


def forfeits_of(
    resigned: Iterable[object], players: int, flagged: Iterable[object] = ()
) -> tuple[Forfeit, ...]:
    """`flagged` are the seats that ran out of time. They may be among the others too, which gives the order."""
    message = N_("The seat that resigned must be a whole number from {low} to {high}, not {value}.")
    seats, late = (
        [in_range(number, 1, players, message) - 1 for number in each] for each in (resigned, flagged)
    )
    return tuple(
        Forfeit(seat, "time" if seat in late else "resignation") for seat in dict.fromkeys(seats + late)
    )


def clean_name(name: object) -> str:
    if not isinstance(name, str):
        raise InvalidSettingError(_("A name must be text, not {value}.", value=quote(name)))
    if len(name) > LONGEST_NAME:
        raise InvalidSettingError(
            _(
                "A name may have {limit} characters; {value} has {length}.",
                limit=LONGEST_NAME,
                value=quote(name),
                length=len(name),
            )
        )
    safe = name.encode(errors="replace").decode().translate(dict.fromkeys(UNSAFE, " "))
    return " ".join(safe.split())


class Seat(NamedTuple):
    name: str = ""
    bot: int | None = None  # its step of the ladder; None seats a person
    animal: int = 0  # a person's emblem, numbered as the ladder's steps are; 0 is none
    colour: int = 0  # the one that was asked for, from 1; 0 is whichever is left

    @classmethod
    def checked(cls, name: object = "", bot: object = None, animal: object = 0, colour: object = 0) -> Seat:
        return cls(
            clean_name(name),
            None if bot is None else checked_step(bot),
            whole_number("The animal", animal, 0, TOP_STEP),
            whole_number("The colour", colour, 0, len(COLOURS)),
        )


def colours_of(seats: Sequence[Seat]) -> list[int]:
    """Each seat's place in COLOURS. Of two who ask for one colour, the earlier seat has it."""
    asked = {seat.colour - 1: number for number, seat in reversed(list(enumerate(seats))) if seat.colour}
    own = {number: number for number in range(len(seats)) if number not in asked}
    given = own | {number: colour for colour, number in asked.items()}
    spare = (colour for colour in range(len(COLOURS)) if colour not in given.values())
    return [given[number] if number in given else next(spare) for number in range(len(seats))]


class Record(NamedTuple):
    """Seat N holds the game's player N."""

    game: Game
    seats: tuple[Seat, ...]
    forfeits: tuple[Forfeit, ...] = ()  # in the order in which they came
    annotations: MoveTree | None = None  # None without comments or variations; see `tree` and `with_tree`
    control: TimeControl | None = None
    times: Times = ()

    @classmethod
    def of_people(cls, game: Game) -> Record:
        return cls(game, (Seat(),) * game.players)

    def name(self, seat: int) -> str:
        return self.seats[seat].name or _(COLOURS[colours_of(self.seats)[seat]])

    @property
    def first(self) -> int:
        return self.game.start.turn

    @property
    def turn(self) -> int:
        return self.game.turn

    @property
    def scores(self) -> tuple[int, ...]:
        return self.game.scores

    @property
    def outcome(self) -> Outcome | None:
        return outcome_of(self.scores, self.game.is_over, self.forfeits)

    @property
    def is_over(self) -> bool:
        return self.outcome is not None

    @property
    def winners(self) -> tuple[int, ...]:
        return outcome.winners if (outcome := self.outcome) else ()

    @property
    def people(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if not seat.bot]

    @property
    def opponent(self) -> int | None:
        """The bot's step, in a game between one person and one bot."""
        return self.seats[1 - self.people[0]].bot if (len(self.people), len(self.seats)) == (1, 2) else None

    @property
    def you(self) -> int | None:
        """The seat of a person with no name who plays only bots. The page calls them "you"."""
        return self.people[0] if len(self.people) == 1 and not self.seats[self.people[0]].name else None

    def has_forfeited(self, seat: int) -> bool:
        return any(each.player == seat for each in self.forfeits)

    @property
    def flagged(self) -> list[int]:
        """The seats that ran out of time."""
        return [each.player for each in self.forfeits if each.reason == "time"]

    def bot_in(self, seat: int) -> int | None:
        """The step that moves for a seat. At a larger table, a bot plays out a seat that was given up."""
        return self.seats[seat].bot or (STAND_IN if self.has_forfeited(seat) else None)

    @property
    def is_timed(self) -> bool:
        """Whether the mover's clock runs. A bot has none."""
        return (
            bool(self.control)
            and have_clocks_started(self.game)
            and not (self.is_over or self.bot_in(self.turn))
        )

    def time_left(self, seat: int) -> int:
        """In milliseconds, as of that seat's last line."""
        return (
            self.control.left(self.game, self.times, seat) if self.control and seat not in self.flagged else 0
        )

    def play(self, move: str, used: int | None = None) -> Record:
        """`used` is the milliseconds that the line took, which count if the clock was running."""
        if self.forfeits and self.is_over:
            name = self.name(self.forfeits[0].player)
            if self.forfeits[0].reason == "time":
                raise IllegalMoveError(_("{name} has run out of time.", name=name))
            raise IllegalMoveError(_("The game is over: {name} resigned.", name=name))
        times, lines = self.times, len(self.game.plies)
        if used is not None and self.is_timed:
            if used >= self.time_left(self.turn):
                raise IllegalMoveError(_("{name} has run out of time.", name=self.name(self.turn)))
            times = (*times[:lines], *[None] * (lines - len(times)), used)
        return self._replace(game=self.game.play(move), times=times)._realigned()

    def rewound(self, count: int) -> Record:
        """A forfeit that ended the game goes too, and the time that the lines took comes back."""
        forfeits, game = self.forfeits if len(self.seats) > 2 else (), self.game.rewound(count)
        return self._replace(game=game, forfeits=forfeits, times=self.times[: len(game.plies)])._realigned()

    def forfeit(self, seat: int, reason: Reason = "resignation") -> Record:
        if self.is_over or self.has_forfeited(seat):
            return self
        return self._replace(forfeits=(*self.forfeits, Forfeit(seat, reason)))

    @property
    def tree(self) -> MoveTree:
        """The game's moves as the main line, with any comments and variations."""
        return (self.annotations or MoveTree()).with_main_line(self.game.moves)

    def with_tree(self, tree: MoveTree) -> Record:
        """The game becomes the tree's main line. If that is another game, nobody has resigned or timed it."""
        record = self._replace(annotations=None if tree.is_plain else tree)
        if (moves := tree.main_line) == self.game.moves:
            return record
        return record._replace(game=Game.from_position(self.game.start, moves), forfeits=(), times=())

    def _realigned(self) -> Record:
        return self.with_tree(self.tree) if self.annotations else self

    def rematch(self) -> Record:
        """The same start, with the next seat moving first. A head start stays with its player."""
        old = self.game.start
        start = start_of(old)
        new = start.position(old.size, old.players, (old.turn + 1) % old.players) if start else old.rotated(1)
        return Record(Game.from_position(new), self.seats, control=self.control)

    def to_data(self) -> dict[str, Any]:
        """Plain values for JSON, with seats counted from 1 as everywhere in public."""
        start = self.game.start
        data = {
            "size": self.game.size,
            "seats": [
                {name: value for name, value in seat._asdict().items() if value} for seat in self.seats
            ],
            "first": self.first + 1,
            "moves": self.game.moves,
            "forfeits": [(player + 1, reason) for player, reason in self.forfeits],
        } | start.to_data()
        if self.control:
            data |= {"clock": str(self.control), "times": self.times[: len(self.game.plies)]}
        return data | ({"tree": self.tree.to_data()} if self.annotations else {})

    @classmethod
    def from_data(cls, data: object) -> Record:
        if not isinstance(data, dict):
            raise InvalidSettingError(f"A record must be an object, not {quote(data)}.")
        listed = data.get("seats")
        if not isinstance(listed, list) or not all(isinstance(seat, dict) for seat in listed):
            raise InvalidSettingError("A record must list its seats.")
        size, players = data.get("size", ""), len(listed)
        first = first_seat(data.get("first"), players)
        start = Position.from_data(data, players, first)
        seats = tuple(
            Seat.checked(**{name: seat[name] for name in Seat._fields if name in seat}) for seat in listed
        )
        game = Game(size, players, data.get("moves", ""), start)
        tree = MoveTree.from_data(data["tree"], start) if "tree" in data else None
        forfeits = tuple(_forfeits_in(data.get("forfeits", []), players))
        control = TimeControl.read(data["clock"]) if "clock" in data else None
        times = checked_times(data.get("times", ()), len(game.plies))
        return cls(game, seats, forfeits, tree, control, times)._realigned()


def _forfeits_in(rows: object, players: int) -> Iterator[Forfeit]:
    for row in rows if isinstance(rows, list) else [None]:
        match row:
            case [seat, "resignation" | "time" as reason]:
                yield from forfeits_of([seat], players, [seat] * (reason == "time"))
            case _:
                raise InvalidSettingError("A forfeit must be a seat and a reason.")
