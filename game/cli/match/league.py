"""A round robin of bots: who can play at all, the games, and what they add up to."""

from collections import Counter
from collections.abc import Generator, Iterator
from functools import partial

from game.cli.match.games import Result, play_game
from game.cli.match.players import Forfeit, Player, PlayerProcess
from game.cli.match.pool import Job, run_jobs
from game.rules.game import Game
from game.tournament.pairing import NOBODY, round_count, round_robin
from game.tournament.standings import LOSS, Pairing

GAMES_A_JOB = 10  # of one pair, in the same two processes


class League:
    def __init__(
        self, players: list[Player], empty: Game, games: int, seconds: float, seed: int, jobs: int
    ) -> None:
        """`games` are for each pair."""
        self.players, self._empty, self._seconds, self._seed, self._jobs = players, empty, seconds, seed, jobs
        self._games, self.pairings = games, list[Pairing]()
        self.broken: dict[int, str] = {}  # those that cannot play at all, and why
        self.forfeits: Counter[int] = Counter()
        self.first_forfeit: dict[int, str] = {}
        self._pairs: list[tuple[int, int]] = []  # by the game's number

    def try_out(self) -> Generator[int]:
        """Finds the broken players, so that no game waits for one. Yields each player that has been tried."""
        jobs = [([each], partial(self._try, player)) for player, each in enumerate(self.players)]
        return run_jobs(jobs, self._seconds, self._jobs)

    def _try(self, player: int, processes: list[PlayerProcess]) -> Iterator[int]:
        """It is broken if it does not load, or has no move in any of three openings."""
        [process], empty, reasons = processes, self._empty, []
        try:
            if process.player.says_when_ready:
                process.start()
        except Forfeit as forfeit:
            reasons.append(str(forfeit))
        else:
            for seed, game in enumerate([empty, *(empty.play(empty.legal_moves[at]) for at in (0, -1))]):
                try:
                    process.play(game, seed)
                except Forfeit as forfeit:
                    reasons.append(str(forfeit))
                else:
                    reasons = []
                    break
        if reasons:
            self.broken[player] = reasons[0]
        yield player

    def play(self) -> Generator[Result]:
        """As they end. Every pair plays a few games before any plays more, so that stopping early is fair."""
        everyone = range(len(self.players))
        rounds = range(1, round_count(len(everyone), wanted=len(everyone)) + 1)
        planned = [pairing for round in rounds for pairing in round_robin(everyone, round)]
        jobs: list[Job[Result]] = []
        for start in range(0, self._games, GAMES_A_JOB):
            games = range(start, min(start + GAMES_A_JOB, self._games))
            for first, second, *_rest in planned:
                if second is not None:
                    play = partial(self._play, (first, second), games, len(self._pairs))
                    jobs.append(((self.players[first], self.players[second]), play))
                    self._pairs += [(first, second)] * len(games)
        return run_jobs(jobs, self._seconds, self._jobs)

    def _play(
        self, pair: tuple[int, int], games: range, first_number: int, processes: list[PlayerProcess]
    ) -> Iterator[Result]:
        for number, game in enumerate(games, first_number):
            seat = game % 2
            seats = pair[::-1] if seat else pair
            if absent := [at for at, player in enumerate(seats) if player in self.broken]:
                yield Result(self._empty, seat, self.broken[seats[absent[0]]], number, absent[0])
            else:  # by names, so that a late entry changes nobody else's games
                seed = repr((self._seed, [self.players[player].name for player in seats], game // 2))
                yield play_game(self._empty, processes, seat, seed, number)

    def seats(self, result: Result) -> tuple[int, int]:
        pair = self._pairs[result.number]
        return pair[::-1] if result.seat else pair

    def is_void(self, result: Result) -> bool:
        """Two broken players both lose."""
        return self.broken.keys() >= set(self.seats(result))

    def note(self, result: Result) -> None:
        seats = self.seats(result)
        if self.is_void(result):
            self.pairings += [Pairing(player, NOBODY, LOSS) for player in seats]
            self.forfeits.update(seats)
            return
        self.pairings.append(Pairing(*self._pairs[result.number], result.points))
        if result.forfeit:
            loser, winner = seats[result.loser], self.players[seats[1 - result.loser]].name
            self.forfeits[loser] += 1
            where = f"at move {len(result.game.moves) + 1} against {winner}"
            self.first_forfeit.setdefault(loser, f"{where}, as {result.forfeit}")
