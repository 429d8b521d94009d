"""A board in characters, for a terminal."""

from game.rules.board import each_line
from game.rules.record import Record
from game.view import words
from game.view.names import bot_label
from game.view.svg import marks_of


def text_board(record: Record) -> str:
    """A box shows its owner's seat, as an initial may be any width."""
    board, marks = record.game.board, marks_of(record)
    drawn = {board.dots[line] for line in each_line(board.all_lines ^ record.game.free)}
    rows = []
    for y in range(board.rows, -1, -1):
        across = ["---" if ((x, y), (x + 1, y)) in drawn else "   " for x in range(board.columns)]
        rows.append(f"{y + 1:>2} +{'+'.join(across)}+")
        if y:
            owners = [marks.boxes.get((y - 1) * board.columns + x) or " " for x in range(board.columns)]
            walls = ["|" if ((x, y - 1), (x, y)) in drawn else " " for x in range(board.columns + 1)]
            rows.append(
                f"   {''.join(f'{wall} {owner} ' for wall, owner in zip(walls, [*owners, ' '], strict=True))}".rstrip()
            )
    rows += ["   " + "   ".join(chr(ord("a") + x) for x in range(board.columns + 1)), ""]
    # Programs read this, so an unnamed bot goes by its colour here.
    record = record._replace(
        seats=tuple(seat._replace(name=record.name(n)) for n, seat in enumerate(record.seats))
    )
    for number, seat in enumerate(record.seats):
        rows.append(
            f"Seat {number + 1}: {words.who(record, number)}" + f" ({bot_label(seat.bot)})" * bool(seat.bot)
        )
    return "\n".join([*rows, words.status(record, None), f"Score: {'-'.join(map(str, record.scores))}"])
