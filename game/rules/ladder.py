"""The ladder of bots: ten steps, from one for a small child up to Hard."""

from game.i18n.messages import N_
from game.rules.errors import among, in_range

TOP_STEP = 10
LEVEL_STEPS = {"easy": 2, "medium": 4, "hard": TOP_STEP}
STRENGTH_STEPS = (6, 7, 8, TOP_STEP)  # Hard, at a `strength` of 1 to 4
STAND_IN = LEVEL_STEPS["medium"]  # plays for whoever has gone
FIRST_TO_SEARCH = 6
BOOK_SIZE = "4x4"
# From `python -m benchmarks.strength ladder`.
RATINGS = (100, 320, 480, 690, 900, 1200, 1480, 1730, 2000, 2180)


def rating(step: int) -> int:
    return RATINGS[step - 1]


def checked_step(step: object) -> int:
    return in_range(step, 1, TOP_STEP, N_("The bot must be a step from {low} to {high}, not {value}."))


def step_of(level: object, strength: object = len(STRENGTH_STEPS)) -> int:
    """Links, records and requests may name a bot by its level. Past here, it is only a step."""
    message = N_("The strength must be a whole number from {low} to {high}, not {value}.")
    hard = STRENGTH_STEPS[in_range(strength, 1, len(STRENGTH_STEPS), message) - 1]
    level = among(level, list(LEVEL_STEPS), N_("The level must be easy, medium or hard, not {value}."))
    return hard if level == "hard" else LEVEL_STEPS[level]


def level_of(step: int | None) -> str | None:
    """Three steps have a level's name too."""
    return next((level for level, each in LEVEL_STEPS.items() if each == step), None)
