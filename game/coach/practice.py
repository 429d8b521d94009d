"""Which puzzle suits a player next. Their level is worked out afresh from their attempts, as an Elo rating."""

from collections.abc import Collection, Sequence

from game.coach.puzzles import Puzzle

Attempt = tuple[int, bool]  # a puzzle's number, and whether it was solved at the first try with no hint

# Levels are in the units of a puzzle's depth.
FIRST_LEVEL = 2.0
TENFOLD = 5  # this far above a puzzle, the odds of solving it are ten to one
STEP = 1.5  # the most that one attempt moves a level
COMFORT = 1  # puzzles are chosen this far below the level, so that about three in five are solved
REST = 10  # attempts that pass before a missed puzzle can come back
THEME_WEIGHT = 2.5  # how far from the level it is worth going for the right theme, or for a missed puzzle


def level_of(puzzles: Sequence[Puzzle], solved: Collection[int], attempts: Sequence[Attempt]) -> float:
    """Puzzles that were solved before attempts were kept, or so long ago that they are forgotten, set the start."""
    earlier = [puzzles[number - 1].depth for number in set(solved) - {number for number, _ in attempts}]
    level = sum(earlier) / len(earlier) + COMFORT if earlier else FIRST_LEVEL
    top = max(puzzle.depth for puzzle in puzzles) + 2 * COMFORT
    for number, is_clean in attempts:
        chance = 1 / (1 + 10 ** ((puzzles[number - 1].depth - level) / TENFOLD))
        level = min(max(level + STEP * (is_clean - chance), 0), top)
    return level


def next_puzzle(
    puzzles: Sequence[Puzzle], solved: Collection[int], attempts: Sequence[Attempt], topic: str = ""
) -> int:
    """A new puzzle near the player's level: on the same theme after a miss, and otherwise on a fresh one.

    A topic is a grade or a theme to keep to. Once all are solved, the one tried longest ago comes again.
    Nimstring comes unasked only to a player who has solved one such puzzle.
    """
    known = range(1, len(puzzles) + 1)  # a later release may have stored higher numbers
    solved, attempts = {n for n in solved if n in known}, [each for each in attempts if each[0] in known]
    target = level_of(puzzles, solved, attempts) - COMFORT
    tried = {number: at for at, (number, _) in enumerate(attempts)}
    recent = [puzzles[number - 1].theme for number, _ in attempts[-REST:]]
    missed = recent[-1] if attempts and not attempts[-1][1] else None

    def unsuitability(number: int) -> tuple[bool, bool, int, float]:
        puzzle, is_solved = puzzles[number - 1], number in solved
        is_resting = number in tried and len(attempts) - tried[number] <= REST
        staleness = (puzzle.theme != missed) if missed else min(recent[-4:].count(puzzle.theme), 2) / 2
        distance = abs(puzzle.depth - target) + THEME_WEIGHT * (staleness - (number in tried))
        return is_resting, is_solved, tried.get(number, -1) if is_solved or is_resting else 0, distance

    numbers = [n for n in known if topic in ("", puzzles[n - 1].grade, puzzles[n - 1].theme)]
    if topic != "nimstring" and all(puzzles[n - 1].theme != "nimstring" for n in solved):
        numbers = [n for n in numbers if puzzles[n - 1].theme != "nimstring"]
    return min(numbers, key=unsuitability)
