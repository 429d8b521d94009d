"""The ladder of bots: ten steps, from one for a small child up to Hard."""

TOP_STEP = 10
LEVEL_STEPS = {"easy": 2, "medium": 4, "hard": TOP_STEP}
FIRST_TO_SEARCH = 6
BOOK_SIZE = "4x4"
# From the round robin of `python -m benchmarks.strength ladder`.
RATINGS = (100, 320, 480, 700, 900, 1170, 1440, 1710, 1990, 2200)
# At a larger table, the steps between these are not measurably different from a neighbour.
STEPS_FOR_MORE_PLAYERS = (1, 2, 4, 10)


def steps_for(players: int) -> tuple[int, ...]:
    """The steps to offer. Every step can play at any table."""
    return tuple(range(1, TOP_STEP + 1)) if players == 2 else STEPS_FOR_MORE_PLAYERS


def rating(step: int) -> int:
    return RATINGS[step - 1]


def bundles_for(step: int, size: str, players: int) -> str:
    """The zips that the worker needs for this step, so that no game waits for code that it will not run."""
    if step == TOP_STEP and size == BOOK_SIZE and players == 2:
        return "bots hard book"
    return "bots hard" if step >= FIRST_TO_SEARCH else "bots"
