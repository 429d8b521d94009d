"""Shows that it is your turn to somebody who is looking at another tab."""

from collections.abc import Callable

from game.app.ports import Page
from game.app.room.gateway import Gateway
from game.i18n.messages import _
from game.ports import Store

KEY = "notify"  # there while the player wants notifications


class TurnSignal:
    def __init__(self, gateway: Gateway, page: Page, store: Store) -> None:
        self._gateway, self._page, self._store = gateway, page, store
        self.may_notify = gateway.may_notify()
        self.notifies = self.may_notify and store.get(KEY) is not None
        self._is_my_turn = False

    def show(self, is_my_turn: bool) -> None:
        if is_my_turn != self._is_my_turn:
            self._is_my_turn = is_my_turn
            self._gateway.mark_turn(
                is_my_turn, _("Your turn") if is_my_turn and self.notifies and self._page.is_hidden() else ""
            )

    def toggle(self, changed: Callable[[], None]) -> None:
        def answered(is_allowed: bool) -> None:
            self.notifies = is_allowed
            if is_allowed:
                self._store.set(KEY, "1")
            else:
                self._page.warn(
                    _("This browser blocks notifications from this site. Allow them in its settings.")
                )
            changed()

        if self.notifies:
            self.notifies = False
            self._store.remove(KEY)
        else:
            self._gateway.ask_to_notify(answered)
