"""Plays the games of a match, several at a time, and works out the score."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from functools import partial
from math import sqrt
from random import Random
from typing import NamedTuple

from game.cli.match.players import Forfeit, Player, PlayerProcess
from game.cli.match.pool import run_jobs
from game.errors import CommandError
from game.rules.game import Game
from game.tournament.ratings import CONFIDENCE


class Match(NamedTuple):
    """One seat holds `player`, and every other holds `opponent`."""

    player: Player
    opponent: Player
    size: str = "4x4"
    players: int = 2
    games: int = 100
    seconds: float = 1
    seed: int = 1
    jobs: int = 1
    played: int = 0  # of its games, by an earlier run


class Result(NamedTuple):
    game: Game
    seat: int  # of the match's `player`, or of the first of a tournament's pair
    forfeit: str | None = None  # why the loser lost
    number: int = 0  # from 0
    absent: int | None = None  # the seat of a player that could not play at all

    @property
    def loser(self) -> int:
        """Of a forfeit."""
        return self.game.turn if self.absent is None else self.absent

    @property
    def points(self) -> float:
        """The winners share one point. After a forfeit they are all the other seats."""
        others = [seat for seat in range(self.game.players) if seat != self.loser]
        winners = others if self.forfeit else self.game.winners
        return (self.seat in winners) / len(winners)

    def loss(self, names: Sequence[str]) -> str:
        """`names` go by seat."""
        return f"{names[self.loser]} loses at move {len(self.game.moves) + 1}, as {self.forfeit}"


def play_game(game: Game, pair: Sequence[PlayerProcess], seat: int, seed: str, number: int) -> Result:
    """The first of the pair has `seat`, and the second every other."""
    rng = Random(seed)
    try:
        while not game.is_over:
            game = pair[game.turn != seat].play(game, rng.getrandbits(30))
    except Forfeit as forfeit:
        return Result(game, seat, str(forfeit), number)
    return Result(game, seat, None, number)


def results_of(match: Match) -> Generator[Result]:
    """As they end. A game's seats and seeds depend only on its number, however many are played at once."""
    numbers = range(match.played, match.games)
    jobs = [
        ((match.player, match.opponent), partial(_play, match, numbers[job :: match.jobs]))
        for job in range(min(match.jobs, len(numbers)))
    ]
    return run_jobs(jobs, match.seconds, match.jobs)


def _play(match: Match, numbers: range, pair: list[PlayerProcess]) -> Iterator[Result]:
    for process in pair:
        try:
            if process.player.says_when_ready:
                process.start()
        except Forfeit as forfeit:  # a file that does not load is a mistake to mend, not a hundred lost games
            raise CommandError(f"{process.player.name} cannot start, as {forfeit}") from None
    empty = Game(match.size, match.players)
    for number in numbers:
        yield play_game(empty, pair, number % match.players, f"{match.seed} {number}", number)


def in_order(results: Iterable[Result], first: int = 0) -> Iterator[Result]:
    """After Ctrl-C, those that were waiting for an earlier one still come."""
    waiting: dict[int, Result] = {}
    try:
        for result in results:
            waiting[result.number] = result
            while first in waiting:
                yield waiting.pop(first)
                first += 1
    except KeyboardInterrupt:
        yield from (waiting[number] for number in sorted(waiting))
        raise


def interval(points: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for the score. Draws make it a little too wide."""
    score, share = points / games, CONFIDENCE**2 / games
    middle, reach = score + share / 2, sqrt(share * (score * (1 - score) + share / 4))
    return max(0, (middle - reach) / (1 + share)), min(1, (middle + reach) / (1 + share))


def summary(points: list[float]) -> str:
    low, high = interval(sum(points), len(points))
    won, lost = points.count(1), points.count(0)
    return (
        f"Score: {sum(points) / len(points):.0%} (95% interval {100 * low:.0f} to {high:.0%}), "
        f"{won} won, {len(points) - won - lost} drawn, {lost} lost"
    )
