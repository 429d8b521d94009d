"""The exact value of every quiet 3x3 position with up to five lines drawn. tools/make_book.py rebuilds it."""

from functools import cache
from struct import iter_unpack

from game.data_files import read_data
from game.rules.board import Board, each_line
from game.rules.symmetry import symmetries

SIZE, DEPTH, FILE = "3x3", 5, "bots/book.bin"
ENTRY = "<3sb"


def book_key(board: Board, free: int) -> bytes:
    drawn = list(each_line(board.all_lines ^ free))
    return min(sum([1 << turned[line] for line in drawn]) for turned in symmetries(board)).to_bytes(3)


@cache
def _book() -> dict[bytes, int]:
    return dict(iter_unpack(ENTRY, read_data(FILE)))


def book_value(board: Board, free: int) -> int | None:
    if board.size != SIZE or (board.all_lines ^ free).bit_count() > DEPTH:
        return None
    return _book().get(book_key(board, free))
