"""The page itself. Each crossing into JavaScript is slow, so a whole list of edits crosses as one text."""

import json
from collections.abc import Callable, Sequence

from pyscript import document

from game.view.elements import Edit, Element, button
from game.view.sounds import Note
from game.web.callbacks import answer, listen, shell


class BrowserDisplay:
    def __init__(self) -> None:
        self.can_download = not shell.isSandboxed
        self.show_section, self.show_loading = shell.showSection, shell.showLoading
        self.withdraw, self.focus, self.say = shell.withdraw, shell.focusScreen, shell.say
        self._apply, self._after_paint = shell.applyEdits, shell.afterPaint
        self.suggest_opponent = shell.suggestOpponent
        self.download = shell.download
        self.reload_settings, self.open_builder = shell.reloadSettings, shell.openBuilder

    def apply(self, edits: list[Edit]) -> None:
        self._apply(json.dumps(edits))

    def warn(self, message: str, can_retry: bool = False) -> None:
        shell.warn(message, can_retry)

    def open_dialog(self, title: str, parts: Sequence[Element], close: str) -> None:
        shell.openDialog(title, json.dumps([*parts, button(close, "close")]))

    def fields(self, form: str) -> dict[str, str]:
        return dict(json.loads(shell.fields(form)))

    def keep_storage(self, done: Callable[[bool], None] = lambda is_promised: None) -> None:
        shell.keepStorage(answer, listen(done))

    def is_hidden(self) -> bool:
        return bool(document.hidden)

    def after_paint(self, action: Callable[[], None]) -> None:
        self._after_paint(answer, listen(action))

    def sound(self, notes: list[Note]) -> None:
        shell.sound(json.dumps(notes))
