"""Runs a tournament that is played against the clock: pairs, checks each line, and keeps the time."""

from collections.abc import Callable, Collection

from game.rules.clock import FIRST_GAINS, MOST_GAINS, TimeControl, gain_of
from game.tournament.pairing import pair_arena
from game.tournament.tournament import Tournament

REST_SECONDS, ROUND_REST_SECONDS = 3, 10  # to see a result
NO_SHOW_SECONDS = (
    30  # for a first line in an arena, which no clock times. In a round, it is a whole clock's time.
)
LONGEST_GRACE = 2  # for a line that is on its way as the flag falls
LONGEST_GAP = 9
MOST_GAMES = 3_000


class Stopwatch:
    """Counts only between signs that the organiser is in touch, so nobody pays for the organiser's absence."""

    def __init__(self, now: float, seconds: float = 0) -> None:
        self.seconds, self.since = seconds, now

    def reading(self, now: float) -> float:
        return self.seconds + (now - self.since if 0 < now - self.since <= LONGEST_GAP else 0)

    def count_to(self, time: float) -> None:
        self.seconds, self.since = self.reading(time), max(self.since, time)


class Referee:
    def __init__(self, tournament: Tournament, now: float) -> None:
        self.tournament = tournament
        self.turns = {number: Stopwatch(now) for number in tournament.unfinished}  # of each game under way
        self.games: dict[int, list[int]] = {}  # by player
        self.idle: set[int] = set()
        self.touched: set[int] = set()  # players whose games have changed, until the caller clears it
        self._allowances: dict[int, float] = {}  # for lag, by player, in their present game
        self._free_at: dict[int, float] = {}
        self._watch = Stopwatch(now, tournament.seconds)
        self._unpairable: object = None
        self._list_games(0)

    @property
    def _control(self) -> TimeControl:
        return TimeControl.read(self.tournament.settings.clock)

    def _list_games(self, start: int) -> None:
        for number, (first, second, *_rest) in enumerate(self.tournament.pairings[start:], start):
            for player in () if second is None else (first, second):
                self.games.setdefault(player, []).append(number)
                self.touched.add(player)

    def game_of(self, player: int) -> int | None:
        """If one is under way."""
        games = self.games.get(player)
        return games[-1] if games and games[-1] in self.turns else None

    def _players(self, number: int) -> list[int]:
        return [player for player in self.tournament.pairings[number][:2] if player is not None]

    def _allowance(self, player: int) -> float:
        return self._allowances.get(player, FIRST_GAINS * gain_of(self._control))

    def _charge(self, player: int, claimed: float, measured: float) -> int:
        """What a line took by its player's account is believed, as far as their allowance for lag goes."""
        gain, lag = gain_of(self._control), min(max(0, measured - claimed), self._allowance(player))
        self._allowances[player] = min(self._allowance(player) - lag + gain, MOST_GAINS * gain)
        return int(1000 * (measured - lag))

    def clocks(self, number: int, now: float) -> list[float]:
        record, watch = self.tournament.record(number), self.turns.get(number)
        spent = watch.reading(now) if watch and record.is_timed else 0
        return [max(0, record.time_left(seat) / 1000 - spent * (seat == record.turn)) for seat in range(2)]

    def play(self, player: int, at: int, lines: list[tuple[str, float]], now: float) -> None:
        """Takes those of these lines, from place `at` on, that are new and theirs. Each has the seconds it took."""
        tournament, number = self.tournament, self.game_of(player)
        if number is None or tournament.phase != "running":
            return
        record, seat = tournament.record(number), self._players(number).index(player)
        new = lines[len(record.game.plies) - at :] if at <= len(record.game.plies) else []
        unspent = self.turns[number].reading(now)
        for place, (line, claimed) in enumerate(new, 1):
            if record.is_over or record.turn != seat or line not in record.game.legal_moves:
                break
            after = record.game.play(line)
            is_last = place == len(new) or after.turn != seat or new[place][0] not in after.legal_moves
            measured = unspent if is_last else min(unspent, claimed)
            unspent -= measured
            used = self._charge(player, claimed, measured)
            is_late = record.is_timed and used >= record.time_left(seat)
            record = record.forfeit(seat, "time") if is_late else record.play(line, used)
        if record is not tournament.record(number):
            tournament.set_record(number, record)
            self._note_change(number, now)

    def resign(self, player: int, now: float) -> None:
        if (number := self.game_of(player)) is not None and self.tournament.phase != "over":
            seat = self._players(number).index(player)
            self.tournament.set_record(number, self.tournament.record(number).forfeit(seat))
            self._note_change(number, now)

    def remove(self, player: int, now: float) -> None:
        self.resign(player, now)
        self.tournament.remove(player)
        self.touched.add(player)

    def _note_change(self, number: int, now: float) -> None:
        self.turns[number] = Stopwatch(now)
        self.touched.update(players := self._players(number))
        if self.tournament.pairings[number].points is not None:
            del self.turns[number]
            for player in players:
                self._free_at[player] = now
                self._allowances.pop(player, None)

    def skip_to(self, now: float) -> None:
        """The time until now counts for nothing."""
        for watch in (self._watch, *self.turns.values()):
            watch.since = now

    def keep_time(self, now: float, in_touch_at: float, reachable_at: Callable[[int], float | None]) -> None:
        """`reachable_at` is when our end of a player's path last worked, or None if we still owe them news."""
        tournament = self.tournament
        if tournament.phase != "running":
            return self.skip_to(now)
        self._watch.count_to(in_touch_at)
        tournament.seconds = self._watch.seconds
        for number, watch in list(self.turns.items()):
            record = tournament.record(number)
            player = self._players(number)[record.turn]
            if (time := reachable_at(player)) is None:
                watch.since = now
            elif time > watch.since:
                watch.count_to(time)
                is_first = tournament.is_arena and not record.is_timed
                limit = NO_SHOW_SECONDS if is_first else record.time_left(record.turn) / 1000
                if watch.seconds > limit and watch.seconds > limit + min(
                    LONGEST_GRACE, self._allowance(player)
                ):
                    self.idle |= {player} if is_first else set()
                    tournament.set_record(number, record.forfeit(record.turn, "time"))
                    self._note_change(number, now)
        return None

    def pair(self, now: float, present: Collection[int]) -> None:
        """Starts whatever games are due, or ends the tournament."""
        tournament, before = self.tournament, len(self.tournament.pairings)
        if tournament.phase != "running":
            return
        if not tournament.is_arena:
            if not self.turns and all(now - time >= ROUND_REST_SECONDS for time in self._free_at.values()):
                tournament.next_round()
        elif tournament.seconds_left and before < MOST_GAMES:
            willing = [
                player for player in tournament.players if player in present and player not in self.idle
            ]
            free_at = {each: self._free_at.get(each, 0) for each in willing if self.game_of(each) is None}
            waiting = sorted(
                (each for each in free_at if now - free_at[each] >= REST_SECONDS), key=free_at.__getitem__
            )
            if len(waiting) > 1 and self._unpairable != (state := (waiting, willing, before)):
                self._unpairable = state
                tournament.add_pairings(
                    pair_arena(waiting, tournament.pairings, may_repeat=len(willing) == 2)
                )
        elif not self.turns and all(now - time >= REST_SECONDS for time in self._free_at.values()):
            tournament.phase = "over"
        if len(tournament.pairings) > before:
            self.turns |= {number: Stopwatch(now) for number in tournament.unfinished if number >= before}
            self._list_games(before)
