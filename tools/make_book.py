"""Rebuilds Hard's 3x3 opening book with its own search. python -m tools.make_book"""

from itertools import combinations
from struct import pack

from game.bots.book import DEPTH, ENTRY, FILE, SIZE, book_key
from game.bots.budget import Budget
from game.bots.search import ReducedPosition, Search
from game.build.sources import PACKAGE
from game.rules.board import board_of
from game.rules.chains import captures


def make_book() -> bytes:
    board, search = board_of(SIZE), Search()
    values: dict[bytes, int] = {}
    for count in range(DEPTH, -1, -1):
        for drawn in combinations(range(len(board.dots)), count):
            free = board.all_lines - sum(1 << line for line in drawn)
            if not captures(board, free) and (key := book_key(board, free)) not in values:
                search.begin(Budget(3600))
                values[key] = ReducedPosition(search, board, free).value()
    return b"".join(pack(ENTRY, *entry) for entry in sorted(values.items()))


if __name__ == "__main__":
    (PACKAGE / FILE).write_bytes(make_book())
