"""Adds puzzles until every theme has its share, each proven by our own search. python -m tools.make_puzzles

The puzzles that are there keep their numbers and positions. Their themes are worked out afresh, but for
Nimstring, which is a second way to see a puzzle of the count or of a sacrifice.
"""

from collections import Counter
from collections.abc import Iterator
from random import Random

from game.bots.budget import Budget
from game.bots.options import Solver, lead_of, sensible_lines, solver_for
from game.bots.simple import cheapest_openings
from game.build.sources import PACKAGE
from game.coach.course import LESSONS
from game.coach.ending import chain_through
from game.coach.puzzles import FILE, GRADES, THEMES, Puzzle, code_of, puzzles
from game.coach.study import best_line
from game.rules.board import each_line
from game.rules.chains import captures, gives_away, safe_lines
from game.rules.position import Position
from game.rules.symmetry import symmetries
from tools.nimstring_ideas import has_a_sum, is_won_by_a_sum
from tools.themes import casual_positions, depth_of, narrowly_won, theme_of, winning_lines

FEWEST = {  # of each theme. Some lie in settled endgames, which are never deep.
    "easy": {
        **dict.fromkeys(THEMES, 12),
        "loop": 20,
        "take-all": 20,
        "count": 20,
        "order": 9,
        "short-chains": 6,
    },
    "medium": {"count": 25, "price": 15, "short-chains": 6, "nimstring": 12},
    "hard": {"count": 10, "nimstring": 6},
}
SIZES = {"easy": ("3x3", "4x3", "4x4"), "medium": ("4x3", "4x4", "5x4"), "hard": ("4x4", "5x4", "5x5")}
DEPTHS = {"easy": range(5), "medium": range(5, 8), "hard": range(8, 11)}


def natural_lines(position: Position) -> list[int]:
    """What a casual player might draw: a capture, else a safe line, else any line of a shortest chain."""
    board, free = position.board, position.free
    if lines := captures(board, free) or safe_lines(board, free):
        return lines
    least = gives_away(board, free, cheapest_openings(board, free)[0])
    return [line for line in each_line(free) if gives_away(board, free, line) == least]


def is_puzzle(solver: Solver, position: Position, odds: int = 3) -> bool:
    """It can be won, and not by habit: at most one natural line in `odds` wins, or only one way to take boxes."""
    board, free = position.board, position.free
    if not solver.reduced(board, free).reaches(1 - lead_of(position)):
        return False
    winning = winning_lines(solver, position)
    if not captures(board, free):
        natural = natural_lines(position)
        return 2 * len(winning) <= free.bit_count() and odds * len({*winning} & {*natural}) <= len(natural)
    while len(choices := sensible_lines(board, position.free)) == 1 and board.closes(
        position.free, choices[0]
    ):
        position = position.draw(choices[0])[0]
    if not captures(board, position.free):
        return bool(position.free) and is_puzzle(solver, position, odds)
    has_sequel = bool(solver.reduced(board, free).rest)
    return has_sequel and len({*choices} & {*winning_lines(solver, position)}) == 1


def theme(solver: Solver, position: Position) -> str | None:
    """That of the first real choice in the turn."""
    line = best_line(solver, position, sensible_lines(position.board, position.free))
    found = theme_of(position, line)
    return (
        theme(solver, position.draw(line)[0]) if found == "capture" and position.free != 1 << line else found
    )


def likeness(position: Position) -> tuple[str, int]:
    """The same for positions that are turns or flips of each other."""
    lines = list(each_line(position.free))
    return position.size, min(sum(1 << turned[n] for n in lines) for turned in symmetries(position.board))


def may_have(themes: set[str], solver: Solver, position: Position) -> bool:
    """A quick look, which spares most positions the coach's reasons."""
    board, free = position.board, position.free
    if captures(board, free):
        return bool(
            themes
            & {2: {"double-deal", "take-all"}, 4: {"loop", "take-all"}}.get(
                solver.reduced(board, free).price, set()
            )
        )
    chain = chain_through(board, free, best_line(solver, position, sensible_lines(board, free)))
    if len(chain.boxes) > 2:
        return ("order" if chain.is_loop else "preemptive") in themes
    if len(chain.boxes) == 2 and "hard-hearted" in themes:
        return True
    is_ahead = lead_of(position) > 0  # else it is won by control, almost always
    return bool(themes & {"count", "sacrifice"} or (is_ahead and themes & {"price", "short-chains"}))


def _puzzle_from(lines: Position, grade: str, wanted: set[str], solver: Solver) -> Puzzle | None:
    if depth_of(lines) not in DEPTHS[grade] or (wanted == {"nimstring"} and not has_a_sum(lines)):
        return None
    if not (position := narrowly_won(solver, lines)):
        return None
    if "nimstring" in wanted and is_won_by_a_sum(position, solver) and is_puzzle(solver, position):
        return Puzzle(grade, "nimstring", depth_of(position), code_of(position))
    if not may_have(wanted, solver, position) or not is_puzzle(solver, position):
        return None
    found = theme(solver, position)
    if found not in wanted:
        return None
    return Puzzle(grade, found, depth_of(position), code_of(position))


def new_puzzles(old: list[Puzzle]) -> Iterator[Puzzle]:
    taught = [stage.position for lesson in LESSONS.values() for stage in lesson]
    seen, rng = {*map(likeness, taught + [each.position for each in old])}, Random(len(old))
    for grade in GRADES:
        counts = Counter(each.theme for each in old if each.grade == grade)
        while wanted := {name for name, fewest in FEWEST[grade].items() if counts[name] < fewest}:
            solver = solver_for(Budget(3600, 10**9))
            for position in casual_positions(rng.choice(SIZES[grade]), rng):
                if (puzzle := _puzzle_from(position, grade, wanted, solver)) and likeness(
                    position
                ) not in seen:
                    seen.add(likeness(position))
                    counts[puzzle.theme] += 1
                    yield puzzle
                    break


def main() -> None:
    old = [
        each
        if each.theme == "nimstring"
        else each._replace(theme=str(theme(solver_for(Budget(3600, 10**9)), each.position)))
        for each in puzzles()
    ]
    new = list(new_puzzles(old))
    Random(len(old)).shuffle(new)
    (PACKAGE / FILE).write_text("".join(f"{' '.join(map(str, each))}\n" for each in old + new))


if __name__ == "__main__":
    main()
