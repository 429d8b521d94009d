"""Draws a board. Colours, strokes and motion are left to the style sheets."""

from typing import NamedTuple

from game.i18n.messages import _
from game.rules.board import Board, each_line
from game.rules.position import Position
from game.rules.record import Record, colours_of
from game.view.characters import drawing
from game.view.layout import CELL, MARGIN, box_centre, point
from game.view.names import animals, initials

HALF = CELL // 2
THICKNESS, EMBLEM = 8, 66
NOBODY = 0  # in place of a seat, for what was there at the start


class Marks(NamedTuple):
    """What has been drawn on a board. Seats count from 1."""

    lines: dict[int, int]
    boxes: dict[int, int]
    last: int | None


def starting_owners(start: Position) -> dict[int, int]:
    """The seat of each closed box."""
    seats = {name: player + 1 for name, player in start.owners.items()}
    return {box: seats.get(start.board.box_names[box], NOBODY) for box in start.closed_boxes}


def marks_of(record: Record) -> Marks:
    start, plies = record.game.start, record.game.plies
    return Marks(
        dict.fromkeys(each_line(start.board.all_lines ^ start.free), NOBODY)
        | {ply.line: ply.player + 1 for ply in plies},
        starting_owners(start) | {box: ply.player + 1 for ply in plies for box in ply.boxes},
        plies[-1].line if plies else None,
    )


def escape(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")


def stroke(board: Board, line: int, attributes: str) -> str:
    (x1, y1), (x2, y2) = (point(board, dot) for dot in board.dots[line])
    return f'<path {attributes} d="M{x1} {y1}L{x2} {y2}"/>'


def line_label(name: str) -> str:
    start, end = name.split("-")
    return _("{start} to {end}", start=start, end=end)


def board_label(board: Board) -> str:
    return _("Board, {columns} by {rows} boxes", columns=board.columns, rows=board.rows)


def _box(board: Board, box: int, attributes: str, initial: str = "", emblem: str = "") -> str:
    """`emblem` is an element, with PLACE among its attributes."""
    x, y = box_centre(board, box)
    place = f'x="{x - EMBLEM // 2}" y="{y - EMBLEM // 2}" width="{EMBLEM}" height="{EMBLEM}"'
    return (
        f'<g {attributes}><rect x="{x - HALF}" y="{y - HALF}" width="{CELL}" height="{CELL}"/>'
        f'<text x="{x}" y="{y}" dy=".35em">{escape(initial)}</text>{emblem.replace("PLACE", place)}</g>'
    )


def _live_line(board: Board, line: int) -> str:
    """One element, as every element is paid for in each frame. A rectangle, as a line has no area to point at."""
    (left, bottom), (right, top) = (point(board, dot) for dot in board.dots[line])
    name, edge = board.line_names[line], THICKNESS // 2
    return (
        f'<rect class="line {"across" if top == bottom else "down"}" data-line="{name}" role="button" '
        f'tabindex="{-bool(line)}" aria-label="{escape(line_label(name))}" x="{left - edge}" y="{top - edge}" '
        f'width="{right - left + THICKNESS}" height="{bottom - top + THICKNESS}" rx="{edge}"/>'
    )


def _ruling(board: Board) -> str:
    across = [f"M0 {y * CELL}h{board.columns * CELL}" for y in range(board.rows + 1)]
    down = [f"M{x * CELL} 0v{board.rows * CELL}" for x in range(board.columns + 1)]
    return f'<path class="ruling" d="{"".join(across + down)}"/>'


def _dots(board: Board, kind: str = "dots") -> str:
    spots = [(x * CELL, y * CELL) for y in range(board.rows + 1) for x in range(board.columns + 1)]
    return f'<path class="{kind}" d="{"".join(f"M{x} {y}h.01" for x, y in spots)}"/>'


def coordinates(board: Board) -> str:
    below = board.rows * CELL + MARGIN - 4
    columns = [f'<text x="{x * CELL}" y="{below}">{chr(97 + x)}</text>' for x in range(board.columns + 1)]
    rows = [f'<text x="-19" y="{(board.rows - y) * CELL + 4}">{y + 1}</text>' for y in range(board.rows + 1)]
    return f'<g class="coordinates" aria-hidden="true">{"".join(columns + rows)}</g>'


def _frame(board: Board, attributes: str, *layers: str) -> str:
    width, height = board.columns * CELL + 2 * MARGIN, board.rows * CELL + 2 * MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" '
        f'viewBox="-{MARGIN} -{MARGIN} {width} {height}" {attributes}>'
        f'<rect class="sheet" x="-{MARGIN}" y="-{MARGIN}" width="{width}" height="{height}" rx="14"/>'
        f"{''.join(layers)}</svg>"
    )


def live_board(board: Board) -> str:
    """An empty board to play on. It holds no text of any user's."""
    boxes = [
        _box(board, box, f'class="box" data-box="{name}"', emblem="<use PLACE/>")
        for box, name in enumerate(board.box_names)
    ]
    return _frame(
        board,
        f'class="board" data-size="{board.size}" role="group" aria-describedby="board-keys" '
        f'aria-label="{escape(board_label(board))}"',
        f'<g aria-hidden="true">{"".join(boxes)}</g>',
        _ruling(board),
        coordinates(board),
        "".join(_live_line(board, line) for line in range(len(board.dots))),
        '<g class="notes" aria-hidden="true"></g><g class="pencil"><path/><path/></g>',
        _dots(board),
        _dots(board, "grips"),
    )


def _inks(record: Record) -> list[str]:
    """The class of each seat's colour, counted from 1, after that of nobody's."""
    return [f"seat{colour + 1}" for colour in (-1, *colours_of(record.seats))]


def diagram(record: Record, label: str, notes: str = "") -> str:
    """A picture of a position."""
    board, marks, inks = record.game.board, marks_of(record), _inks(record)
    signs = [("", "")] + [
        ("", f'<svg PLACE viewBox="0 0 48 48">{drawing(animal)}</svg>') if animal else (letter, "")
        for letter, animal in zip(initials(record), animals(record), strict=True)
    ]
    boxes = [_box(board, box, f'class="box {inks[seat]}"', *signs[seat]) for box, seat in marks.boxes.items()]
    lines = [stroke(board, line, f'class="ink {inks[seat]}"') for line, seat in marks.lines.items()]
    attributes = f'class="diagram" role="img" aria-label="{escape(label)}"'
    return _frame(board, attributes, *boxes, *lines, notes, _dots(board))


def thumbnail(record: Record) -> str:
    """A small picture, of a few elements whatever the size of the board."""
    board, marks, inks = record.game.board, marks_of(record), _inks(record)
    boxes, lines = dict[int, str](), dict[int, str]()
    for box, seat in marks.boxes.items():
        x, y = box_centre(board, box)
        boxes[seat] = boxes.get(seat, "") + f"M{x - HALF} {y - HALF}h{CELL}v{CELL}h-{CELL}z"
    for line, seat in marks.lines.items():
        (x1, y1), (x2, y2) = (point(board, dot) for dot in board.dots[line])
        lines[seat] = lines.get(seat, "") + f"M{x1} {y1}L{x2} {y2}"
    layers = [f'<path class="won {inks[seat]}" d="{path}"/>' for seat, path in boxes.items()]
    layers += [f'<path class="ink {inks[seat]}" d="{path}"/>' for seat, path in lines.items()]
    return _frame(board, 'class="diagram" aria-hidden="true"', *layers, _dots(board))
