"""The rating, and the marks on the ladder, that follow from a player's results."""

from typing import NamedTuple

from game.rules.ladder import TOP_STEP

LOSS, DRAW, WIN = 0, 1, 2
LOSSES_BEFORE_ADVICE = 3
GAMES_TO_A_RATING = 5  # before that, or before a win, it says more of the first guess than of the player
FIRST_RATING, LOWEST_RATING = 500, 50
# Elo's K. It starts large, so that a few games find the player's level.
FIRST_K, LEAST_K, GAMES_TO_HALVE_K = 240, 40, 4


class Result(NamedTuple):
    time: int  # seconds since 1970
    step: int
    outcome: int
    is_rated: int
    bot_rating: int  # as it was then, so that rating the ladder again changes nobody's past
    is_abandoned: int = 0  # a loss until the game is finished


class Standing:
    def __init__(self, results: list[Result]) -> None:
        self.wins, self.draws, self.losses = ([0] * (TOP_STEP + 1) for _each in range(3))  # by step
        self._losses_since_a_win = [0] * (TOP_STEP + 1)
        self.ratings = [FIRST_RATING]  # and then after each rated game
        for _time, step, outcome, is_rated, bot_rating, _is_abandoned in results:
            (self.losses, self.draws, self.wins)[outcome][step] += 1
            if outcome != DRAW:
                self._losses_since_a_win[step] = 0 if outcome == WIN else self._losses_since_a_win[step] + 1
            if is_rated:
                self._rate(bot_rating, outcome / WIN)

    def _rate(self, bot_rating: int, score: float) -> None:
        before, games = self.ratings[-1], len(self.ratings) - 1
        expected = 1 / (1 + 10 ** ((bot_rating - before) / 400))
        k = max(LEAST_K, FIRST_K / (1 + games / GAMES_TO_HALVE_K))
        self.ratings.append(max(LOWEST_RATING, round(before + k * (score - expected))))

    @property
    def rating(self) -> int | None:
        return self.ratings[-1] if len(self.ratings) > GAMES_TO_A_RATING and any(self.wins) else None

    @property
    def next_step(self) -> int:
        """The one above the highest that has been beaten."""
        return min(TOP_STEP, 1 + max((step for step, wins in enumerate(self.wins) if wins), default=0))

    def needs_advice(self, step: int) -> bool:
        return self._losses_since_a_win[step] >= LOSSES_BEFORE_ADVICE
