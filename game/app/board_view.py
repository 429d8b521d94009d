"""One live board: shows a record, and turns pointers and keys into the line that the player means."""

from collections.abc import Callable
from math import dist, hypot
from typing import NamedTuple

from game.app.ports import BoardRoot
from game.rules.board import Board
from game.rules.record import Record
from game.view.board_edits import board_edits, line_selector
from game.view.elements import SVG, Edit
from game.view.layout import ARROWS, CELL, MARGIN, line_at, step_cursor
from game.view.svg import board_label, line_label, live_board

SWIPE_PIXELS = 14  # a finger that travels further is scrolling
# A press this soon after one that drew, and this near it, is half of a double tap. Along a chain, even round a
# corner, the lines' middles are 70 units apart.
DOUBLE_TAP_SECONDS, DOUBLE_TAP_PIXELS, DOUBLE_TAP_UNITS = 0.45, 32, 45


class Tap(NamedTuple):
    line: int
    x: float
    y: float
    time: float


class BoardView:
    def __init__(
        self,
        root: BoardRoot,
        apply: Callable[[list[Edit]], None],
        expect: Callable[[str | None], None],
        draw: Callable[[str], None],
    ) -> None:
        """`expect` hears which line is being pressed, if any, and `draw` hears when it is let go."""
        self._root, self._apply, self._expect, self._draw = root, apply, expect, draw
        self._board: Board | None = None
        self.shown: Record | None = None
        self._notes = ""
        self._free = self._seat = 0  # the lines that may be drawn now, and by whom
        self._aimed: int | None = None
        self._press: tuple[float, float] | None = None
        self._last_tap: Tap | None = None

    def show(self, record: Record, notes: str = "", is_editing: bool = False) -> list[Edit]:
        """The edits that bring the board up to date, for the caller to apply with its own."""
        board = record.game.board
        was_noted = bool(self._notes)
        if board is not self._board:
            self._board, self.shown, self._aimed, self._notes = board, None, None, ""
            self._root.lay_out(board.size, lambda: live_board(board))
        edits, root = self.edits_between(self.shown, record), self._root.selector
        if is_editing:  # a drawn line can be pressed, to rub it out
            edits = [edit for edit in edits if edit[1] != "aria-disabled" or not edit[2]]
        if notes != self._notes or was_noted != bool(notes):
            edits += [(f"{root} .notes", SVG, notes), (root, "data-noted", bool(notes))]
        self.shown, self._notes = record, notes
        return edits

    def edits_between(self, old: Record | None, new: Record) -> list[Edit]:
        root = self._root.selector
        return [(f"{root} {selector}", name, value) for selector, name, value in board_edits(old, new)]

    def relabelled(self) -> list[Edit]:
        """The edits that put the board's labels and initials into the language that is installed now."""
        if not self.shown:
            return []
        board = self.shown.game.board
        edits: list[Edit] = [(".board", "aria-label", board_label(board))]
        for line, name in enumerate(board.line_names):
            edits.append((line_selector(board, line), "aria-label", line_label(name)))
        edits += board_edits(None, self.shown)
        return [(f"{self._root.selector} {selector}", name, value) for selector, name, value in edits]

    def allow(self, record: Record | None, drawn_too: bool = False) -> None:
        """Takes lines for this record's mover, or for None takes none."""
        allowed = (0, 0)
        if record:
            allowed = record.game.board.all_lines if drawn_too else record.game.free, record.turn + 1
        if allowed != (self._free, self._seat):
            self._free, self._seat = allowed
            self.let_go()

    def let_go(self) -> None:
        self._press = None
        self._aim(None)

    def _aim(self, line: int | None) -> None:
        """Previews a line."""
        if not (board := self._board):
            return
        if line != self._aimed:
            seats = {
                each: seat for each, seat in ((self._aimed, None), (line, self._seat)) if each is not None
            }
            root, self._aimed = self._root.selector, line
            self._apply(
                [(f"{root} {line_selector(board, n)}", "data-aimed", seat) for n, seat in seats.items()]
            )
        self._expect(board.line_names[line] if self._press and line is not None else None)

    def _place(self, board: Board, x: float, y: float) -> tuple[float, float]:
        """A point of the window, in the board's units."""
        across, down = self._root.locate(x, y)
        width, height = (boxes * CELL + 2 * MARGIN for boxes in (board.columns, board.rows))
        return across * width - MARGIN, down * height - MARGIN

    def _line_under(self, x: float, y: float) -> int | None:
        if not self._free or not (board := self._board):
            return None
        return line_at(board, self._free, *self._place(board, x, y))

    def _is_double_tap(self, x: float, y: float, time: float) -> bool:
        last, board = self._last_tap, self._board
        if not last or not board or not 0 < time - last.time < DOUBLE_TAP_SECONDS:
            return False
        return (
            hypot(x - last.x, y - last.y) < DOUBLE_TAP_PIXELS
            and dist(self._place(board, x, y), self._place(board, last.x, last.y)) < DOUBLE_TAP_UNITS
            and self._line_under(x, y) != last.line  # which has been taken back, and may be drawn again
        )

    def pointer(self, kind: str, x: float, y: float, is_finger: bool, is_main: bool, time: float = 0) -> None:
        """`kind` is down, move, up, cancel or leave. `time` is when it happened, in seconds."""
        if kind == "down" and self._last_tap and self._is_double_tap(x, y, time):
            self._last_tap = self._last_tap._replace(time=time)
        elif kind == "down" and is_main and self._free:  # a second finger is a pinch
            self._press = x, y
            self._aim(self._line_under(x, y))
        elif kind == "move" and not is_finger:
            if (line := self._line_under(x, y)) != self._aimed:
                self._aim(line)
        elif kind == "move":
            if self._press and hypot(x - self._press[0], y - self._press[1]) > SWIPE_PIXELS:
                self.let_go()
        else:
            if kind == "up" and self._press:  # the previewed line, wherever a finger rolls as it lifts
                self._last_tap = None if self._aimed is None else Tap(self._aimed, x, y, time)
                self._choose(self._aimed)
            self.let_go()

    def key(self, name: str, key: str) -> bool:
        """A key, on the line that has the focus. Says whether it was used."""
        if not (board := self._board):
            return False
        if key in ARROWS:
            self._root.focus(board.line_names[step_cursor(board, board.line(name), key)])
        elif key in ("Enter", " "):
            self._choose(board.line(name))
        else:
            return False
        return True

    def _choose(self, line: int | None) -> None:
        if line is not None and self._free >> line & 1 and self._board:
            self._draw(self._board.line_names[line])
