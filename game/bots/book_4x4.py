"""Hard's 4x4 opening book: positions that are proven won or drawn for whoever has just moved into them.

tools/make_book_4x4.py rebuilds it. The file holds the gaps between the sorted keys: all their first bytes, then
all their second bytes, and so on, which compresses well.
"""

from array import array
from bisect import bisect_left
from functools import cache
from itertools import accumulate

from game.bots.options import lead_of
from game.data_files import read_data
from game.rules.board import board_of, each_line
from game.rules.chains import captures
from game.rules.game import Game
from game.rules.ladder import BOOK_SIZE
from game.rules.symmetry import symmetries

FILE, KEY_BYTES = "bots/book_4x4.bin", 6
MOST_DRAWN = 15  # the solution that it is chosen from reaches no further
BOARD = board_of(BOOK_SIZE)
RIM = sum(1 << line for line, boxes in enumerate(BOARD.beside) if len(boxes) == 1)
CORNERS = [outer for sides in BOARD.sides if (outer := sides & RIM).bit_count() == 2]


def canonical(drawn: int) -> int:
    """One spelling for all that are turned or flipped. A corner's two outer sides are the same move."""
    lines = list(each_line(drawn))
    images = [sum([1 << turned[line] for line in lines]) for turned in symmetries(BOARD)]
    for corner in CORNERS:
        first = corner & -corner
        images = [image ^ corner if image & corner == corner - first else image for image in images]
    return min(images)


def key_of(canonical_lines: int, lead: int, wins: bool) -> int:
    return (2 * (lead + len(BOARD.sides)) + wins) << len(BOARD.dots) | canonical_lines


@cache
def keys() -> "array[int]":
    data = read_data(FILE)
    count = len(data) // KEY_BYTES
    gaps = bytearray(8 * count)
    for at in range(KEY_BYTES):
        gaps[at::8] = data[at * count : (at + 1) * count]
    return array("Q", accumulate(array("Q", gaps)))


def _holds(key: int) -> bool:
    return keys()[bisect_left(keys(), key) % len(keys())] == key


def book_lines(game: Game) -> list[int]:
    """The lines that the book knows to win or, failing those, to draw."""
    if game.size != BOOK_SIZE or game.players != 2 or captures(BOARD, game.free):
        return []
    drawn, lead = BOARD.all_lines ^ game.free, lead_of(game.position)
    if drawn.bit_count() >= MOST_DRAWN:
        return []
    after = {n: canonical(drawn | 1 << n) for n in each_line(game.free)}
    winning, drawing = ([n for n in after if _holds(key_of(after[n], lead, wins))] for wins in (True, False))
    return winning or drawing
