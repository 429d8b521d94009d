"""Plays the games of a match, several at a time, and works out the score."""

from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor
from math import sqrt
from queue import SimpleQueue
from random import Random
from threading import Event
from typing import NamedTuple

from game.cli.match.players import Forfeit, Player, PlayerProcess
from game.errors import CommandError
from game.rules.game import Game

CONFIDENCE = 1.96  # standard errors either side, for 95%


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


class Result(NamedTuple):
    game: Game
    seat: int  # of the match's `player`
    forfeit: str | None = None  # why the player to move lost

    @property
    def points(self) -> float:
        """The winners share one point. After a forfeit they are all the other seats."""
        others = [seat for seat in range(self.game.players) if seat != self.game.turn]
        winners = others if self.forfeit else self.game.winners
        return (self.seat in winners) / len(winners)


def results_of(match: Match) -> Generator[Result]:
    """In order. A game's seats and seeds depend only on its number, however many are played at once."""
    jobs = min(match.jobs, match.games)
    pairs = [
        [PlayerProcess(each, match.seconds) for each in (match.player, match.opponent)] for _ in range(jobs)
    ]
    idle, ended = SimpleQueue[list[PlayerProcess]](), Event()

    def play(number: int) -> Result:
        game, seat, rng = (
            Game(match.size, match.players),
            number % match.players,
            Random(f"{match.seed} {number}"),
        )
        pair = idle.get()
        try:
            while not game.is_over and not ended.is_set():
                game = pair[game.turn != seat].play(game, rng.getrandbits(30))
        except Forfeit as forfeit:
            return Result(game, seat, str(forfeit))
        finally:
            idle.put(pair)
        return Result(game, seat)

    def stop() -> None:
        for pair in pairs:
            for process in pair:
                process.stop()

    pool = ThreadPoolExecutor(jobs)
    try:
        _check(pairs[0])
        for pair in pairs:
            idle.put(pair)
        yield from pool.map(play, range(match.games))
    finally:
        ended.set()
        stop()  # so that no game waits for its move
        pool.shutdown(cancel_futures=True)
        stop()  # any that was just starting


def _check(pair: list[PlayerProcess]) -> None:
    """A file that does not load is a mistake to mend, not a hundred lost games."""
    for process in pair:
        try:
            if process.player.says_when_ready:
                process.start()
        except Forfeit as forfeit:
            raise CommandError(f"{process.player.name} cannot start, as {forfeit}") from None


def interval(points: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for the score. Draws make it a little too wide."""
    score, share = points / games, CONFIDENCE**2 / games
    middle, reach = score + share / 2, sqrt(share * (score * (1 - score) + share / 4))
    return max(0, (middle - reach) / (1 + share)), min(1, (middle + reach) / (1 + share))


def summary(results: list[Result]) -> str:
    points = [result.points for result in results]
    low, high = interval(sum(points), len(points))
    won, lost = points.count(1), points.count(0)
    return (
        f"Score: {sum(points) / len(points):.0%} (95% interval {100 * low:.0f} to {high:.0%}), "
        f"{won} won, {len(points) - won - lost} drawn, {lost} lost"
    )
