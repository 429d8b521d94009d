"""What must change on a live board to get from one record to the next. Selectors start from the board's root."""

from collections.abc import Iterator

from game.i18n.messages import _
from game.rules.board import Board, each_line
from game.rules.game import Ply
from game.rules.record import Record
from game.view.elements import TEXT, Edit
from game.view.names import animals, initials, names_of
from game.view.svg import NOBODY, line_label, starting_owners


def line_selector(board: Board, line: int) -> str:
    return f'[data-line="{board.line_names[line]}"]'


def _box_selector(board: Board, box: int) -> str:
    return f'[data-box="{board.box_names[box]}"]'


def board_edits(old: Record | None, new: Record) -> list[Edit]:
    """Both must be of one board. None is an empty one."""
    if old == new:
        return []
    is_same_start = old is not None and old.seats == new.seats and old.game.starts_as(new.game)
    kept = _plies_in_common(old.game.plies, new.game.plies) if old and is_same_start else 0
    edits = (
        [*_finishing_touches(old, on=False), *_marks(old, kept, not is_same_start, on=False)] if old else []
    )
    return [*edits, *_marks(new, kept, not is_same_start, on=True), *_finishing_touches(new, on=True)]


def _plies_in_common(old: tuple[Ply, ...], new: tuple[Ply, ...]) -> int:
    if new[: len(old)] == old:
        return len(old)
    return next((count for count, ply in enumerate(new) if ply != old[count]), len(new))


def _marks(record: Record, skipped: int, with_start: bool, on: bool) -> Iterator[Edit]:
    """Draws or rubs out the lines and boxes of all plies but the first few."""
    board, start, plies = record.game.board, record.game.start, record.game.plies[skipped:]
    lines = {ply.line: ply.player + 1 for ply in plies}
    boxes = {box: ply.player + 1 for ply in plies for box in ply.boxes}
    if with_start:
        lines |= dict.fromkeys(each_line(board.all_lines ^ start.free), NOBODY)
        boxes |= starting_owners(start)
    names = names_of(record) if on else []
    for line, seat in lines.items():
        selector, label = line_selector(board, line), line_label(board.line_names[line])
        if on and seat - 1 == record.you:
            label = _("{line}, drawn by you", line=label)
        elif on and seat:
            label = _("{line}, drawn by {name}", line=label, name=names[seat - 1])
        elif on:
            label = _("{line}, drawn", line=label)
        yield selector, "data-by", seat if on else None
        yield selector, "aria-disabled", on and "true"
        yield selector, "aria-label", label
    letters, emblems = (initials(record), animals(record)) if boxes else ([], [])
    for box, seat in boxes.items():
        selector = _box_selector(board, box)
        if seat:
            yield selector, "data-owner", on and seat
            if emblems[seat - 1]:
                yield f"{selector} > use", "href", on and f"#face-{emblems[seat - 1]}"
            else:
                yield f"{selector} > text", TEXT, letters[seat - 1] if on else ""
        else:
            yield selector, "data-unowned", on


def _finishing_touches(record: Record, on: bool) -> Iterator[Edit]:
    """The highlight on the last line, and the cheer that runs through the winners' boxes."""
    board, plies, winners = record.game.board, record.game.plies, record.winners
    if plies:
        yield line_selector(board, plies[-1].line), "data-last", on
    if winners:
        won = [box for ply in plies if ply.player in winners for box in ply.boxes]
        for order, box in enumerate(won):
            yield _box_selector(board, box), "data-won", on
            yield _box_selector(board, box), "style", on and f"--order:{order}"
