"""Puts scenes on the display, changing only what differs, with sound and speech."""

import json

from game.app.board_view import BoardView
from game.app.ports import Display
from game.rules.record import Record
from game.view.elements import CLOCK, Content, Edit, edits_between
from game.view.scene import GameScene, Scene, content_of
from game.view.sounds import notes_for
from game.view.svg import live_board
from game.view.words import announcements

LIVE = {("html", "data-my-turn"), ("#board", "data-pen")}  # what says that a move would be taken


class Presenter:
    def __init__(self, display: Display, board: BoardView) -> None:
        self._display, self._board = display, board
        self.scene: Scene | None = None  # None between screens, while the last one's picture stays up
        self._content: Content = {}
        self._alert = ""
        self._is_loading = False

    @property
    def game(self) -> GameScene | None:
        return self.scene.game if self.scene else None

    def leave(self) -> None:
        self.scene, self._alert = None, ""
        self._change({key: value for key, value in self._content.items() if key not in LIVE}, [])

    def show(self, scene: Scene | None) -> None:
        if scene is None:
            if not self._is_loading:
                self._display.show_loading()
            self._is_loading = True
            return
        if scene == self.scene:
            return
        before, self.scene, game, is_first = self.scene, scene, scene.game, not self._content
        is_new = before is None or before.section != scene.section or self._is_loading
        if game and self._board.shown and game.record.game.board is not self._board.shown.game.board:
            self._change({}, [])  # while the lines that it may name are still there
        if is_new:
            self._is_loading = False
            self._change({}, [])  # so that nothing typed on one screen lingers on the next
            self._display.show_section(scene.section)
        self._change(
            content_of(scene), self._board.show(game.record, game.notes, game.is_editing) if game else []
        )
        if is_new and not is_first:
            self._display.focus()
        if (
            game
            and before
            and before.game
            and before.game.record.game != game.record.game
            and not game.is_editing
        ):
            old = before.game.record
            self._display.after_paint(lambda: self._tell(old, game))
        if scene.alert != self._alert:
            self._display.withdraw(self._alert)
            self._alert = scene.alert
            if scene.alert:
                self._display.warn(scene.alert, scene.can_retry)

    def clear_warning(self) -> None:
        """The player has moved on. A scene's own alert lasts as long as its cause."""
        if self.scene and not self._alert:
            self._display.withdraw(None)

    def relabel(self) -> None:
        """For the words that no scene holds, after a change of language."""
        self._change(content_of(self.scene) if self.scene else self._content, self._board.relabelled())

    def _change(self, content: Content, board_edits: list[Edit]) -> None:
        edits, self._content = edits_between(self._content, content) + board_edits, content
        if edits:
            self._display.apply(edits)

    def picture(self) -> str:
        """The edits that draw the game on a fresh page, without the controls, which would not work yet."""
        if not (game := self.game) or game.warning:  # which says that the stored game may be another
            return ""
        record = game.record
        panel = content_of(Scene("game", game._replace(actions={}, lists_moves=False)))
        edits = [(*key, value) for key, value in panel.items() if key not in LIVE and key[1] != CLOCK]
        picture = {
            "size": record.game.size,
            "svg": live_board(record.game.board),
            "seat": record.turn + 1 if game.my_turn else 0,
            "edits": edits + self._board.edits_between(None, record),
        }
        return json.dumps(picture, separators=(",", ":"))

    def _tell(self, before: Record, game: GameScene) -> None:
        for sentence in announcements(before, game.record):
            self._display.say(sentence)
        if len(game.record.game.plies) > len(before.game.plies):
            self._display.sound(notes_for(game.record, game.you))
