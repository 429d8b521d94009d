"""One live board: shows a record, and takes its keys. Pointers are for game/web/js/page/pencil.js."""

from collections.abc import Callable

from game.app.ports import BoardRoot
from game.rules.board import Board
from game.rules.record import Record
from game.view.board_edits import board_edits, line_selector
from game.view.elements import SVG, Edit
from game.view.layout import ARROWS, line_beyond
from game.view.svg import board_label, line_label, live_board


class BoardView:
    def __init__(self, root: BoardRoot, draw: Callable[[str], None]) -> None:
        self._root, self._draw = root, draw
        self._board: Board | None = None
        self.shown: Record | None = None
        self._notes = ""

    def show(self, record: Record, notes: str = "", is_editing: bool = False) -> list[Edit]:
        """The edits that bring the board up to date, for the caller to apply with its own."""
        board = record.game.board
        was_noted = bool(self._notes)
        if board is not self._board:
            self._board, self.shown, self._notes = board, None, ""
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

    def key(self, name: str, key: str) -> bool:
        """A key, on the line that has the focus. Says whether it was used."""
        if not (board := self._board):
            return False
        if key in ARROWS:
            self._root.focus(board.line_names[line_beyond(board, board.line(name), key)])
        elif key in ("Enter", " "):
            self._draw(name)
        else:
            return False
        return True
