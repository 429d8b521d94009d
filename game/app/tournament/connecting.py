"""From a screen to the keys and the network of one tournament."""

from collections.abc import Callable

from game.app.room.gateway import Gateway
from game.app.screen import Screen
from game.i18n.messages import N_, _
from game.online import ports
from game.online.tournament.code import tournament_code
from game.ports import Cancel

SUPERSEDED = N_("This tournament is now open in another tab. Reload this page to take it back.")
NO_RELAY = N_(
    "No relay can be reached to pass moves between players. Check this device’s connection, or try another "
    "network, such as mobile data. This page keeps trying."
)


class Connecting:
    """With no secret it makes one, and with no code it makes the code of that secret's own tournament."""

    def __init__(self, screen: Screen, code: str, secret: str, done: Callable[[ports.Ports], None]) -> None:
        self.code, self.secret, self._screen, self._done = code, secret, screen, done
        self._is_closed = False
        self._unwatch: Cancel = lambda: None
        if screen.ports.loader.refuses("room"):  # which says why
            screen.clock.after(0, lambda: screen.navigator.redirect({"view": "tournament"}))
        else:
            screen.after_loading("room", lambda: self.network.identify(secret, self._identified))

    @property
    def network(self) -> Gateway:
        network: Gateway = self._screen.ports.network()
        return network

    def _identified(self, key: str, secret: str) -> None:
        if not key:
            return self._unlocked(None)
        self.code, self.secret = self.code or tournament_code(key), secret
        return self.network.unlock(self.code, key, secret, self._unlocked)

    def _unlocked(self, made: ports.Ports | None) -> None:
        if self._is_closed:
            return
        if made:
            self._done(made)
            self._screen.changed()
        else:
            self._screen.navigator.refuse(
                _("Your key for this room is damaged, so your moves cannot be signed. Start a new room.")
            )

    def watch(self, on_reconnect: Callable[[], None]) -> None:
        self._unwatch = self.network.watch(on_reconnect)

    def close(self) -> None:
        self._is_closed = True
        self._unwatch()
