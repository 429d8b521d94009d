"""Opens the screen of each address, passes events to it, and has its scene shown."""

from collections.abc import Callable
from importlib import import_module
from typing import Any, NamedTuple

from game.app.board_view import BoardView
from game.app.ports import BoardRoot, Display, History, Loader, Ports
from game.app.presenter import Presenter
from game.app.routes import DESTINATIONS, HOME, SCREENS, Route, route_of
from game.app.scope import Scope
from game.app.screen import Screen
from game.formats.links import THEMES, Fields
from game.i18n.messages import N_, _
from game.ports import Clock, Engine, Store
from game.rules.errors import among
from game.storage.retries import Retries
from game.storage.saves import Saves
from game.storage.streak import SECONDS_A_DAY
from game.view.elements import element
from game.view.tools import SHORTCUTS


class Opened(NamedTuple):
    name: str
    screen: Screen
    scope: Scope

    def close(self) -> None:
        self.screen.close()
        self.scope.close()


class Router:
    def __init__(
        self,
        display: Display,
        board: BoardRoot,
        history: History,
        clock: Clock,
        engine: Engine,
        loader: Loader,
        store: Store,
        network: Callable[[], Any],
        bot_page: Callable[[], Any],
    ) -> None:
        self._display, self._history, self.link = display, history, history.link
        saves = Saves(store, display.warn)
        self._ports = Ports(
            display, self, clock, engine, loader, store, saves, saves.documents, network, bot_page
        )
        self._retries = Retries(saves.documents, clock, self.storage_changed)
        self._day = self._today()
        self.board = BoardView(board, self.play)
        self.presenter = Presenter(display, self.board)
        self._address: Fields | None = None
        self._top = self._nothing()
        self._beneath: Opened | None = None
        self._fallback: Fields = {}  # a bad link keeps the game under way; any later mistake shows the form

    @property
    def screen(self) -> Screen:
        return self._top.screen

    def start(self, address: Fields, theme: str = "auto") -> None:
        self.arrive(address)
        try:
            message = N_("The theme must be light, dark or auto, not {value}.")
            among(theme, THEMES, message)
        except ValueError as error:
            self._display.warn(_("This link has a mistake. {cause}", cause=error))

    def arrive(self, address: Fields) -> None:
        """The address has changed already, as by Back or Forward."""
        if address != self._address:
            self._display.withdraw(None)
            self._open(address)

    def follow(self, address: Fields) -> None:
        """The player pressed a link."""
        self.screen.leave(address, lambda: self.push(address))
        self.refresh()

    def push(self, address: Fields) -> None:
        if self._beneath:  # it may have something to lose
            self._beneath.screen.leave(address, lambda: self._push(address))
        else:
            self._push(address)

    def _push(self, address: Fields) -> None:
        self._fallback = HOME
        if address != self._address:
            self._history.push(address)
        self._display.withdraw(None)
        self._open(address)

    def replace(self, address: Fields) -> None:
        self._address = address
        self._history.replace(address)

    def redirect(self, address: Fields) -> None:
        self._history.replace(address)
        self._open(address)

    def refuse(self, cause: str) -> None:
        self._fall_back()
        self._display.warn(cause)

    def _fall_back(self) -> None:
        fallback, self._fallback = self._fallback, HOME
        self._open(fallback)

    def _nothing(self) -> Opened:
        """Until a screen has opened. Its scope becomes that screen's."""
        ports = self._ports
        return Opened("", Screen({}, ports), Scope(ports.clock, ports.engine, ports.loader, self.refresh))

    def _open(self, address: Fields) -> None:
        self._address = address
        self._ports.documents.retry()
        kept = None
        for each in filter(None, (self._top, self._beneath)):
            if each.screen.stays_open_under(address):
                kept, each.screen.is_beneath = each, True
            else:
                each.close()
        self._top, self._beneath = self._nothing(), kept
        self.presenter.leave()
        try:
            route = route_of(address, self._ports.saves)
        except ValueError as error:
            return self.refuse(_("This link cannot be opened. {cause}", cause=error))
        if kept and kept.name == route.screen:
            self._top, self._beneath, kept.screen.is_beneath = kept, None, False
        elif not route.bundle:
            self._loaded(route, "")
        elif self._top.scope.refuses(route.bundle):
            self._fall_back()
        else:
            self._top.scope.load(route.bundle, lambda failure: self._loaded(route, failure))
        return self.refresh()

    def _loaded(self, route: Route, failure: str) -> None:
        if failure:
            return self._display.warn(failure, can_retry=True)
        scope = self._top.scope
        ports = self._ports._replace(clock=scope, engine=scope, loader=scope)
        module, _dot, name = SCREENS[route.screen].rpartition(".")
        try:
            screen = getattr(import_module(f"game.app.{module}"), name)(route.fields, ports)
        except ValueError as error:
            is_link = self._fallback != HOME
            return self.refuse(
                _("This link cannot be opened. {cause}", cause=error) if is_link else str(error)
            )
        screen.changed = self.refresh
        self._top, self._day = Opened(route.screen, screen, scope), self._today()
        return self._await_midnight()

    def _today(self) -> int:
        return int(self._ports.clock.now() // SECONDS_A_DAY)

    def _await_midnight(self) -> None:
        def wake() -> None:
            self._follow_the_date()
            self._await_midnight()

        if self.screen.follows_the_date:
            self._top.scope.after(SECONDS_A_DAY - self._ports.clock.now() % SECONDS_A_DAY, wake)

    def _follow_the_date(self) -> None:
        if self._day != self._today():
            self._day = self._today()
            self.screen.day_changed()

    def refresh(self) -> None:
        scene = self.screen.scene()
        if scene and scene.game and self._beneath and (news := self._beneath.screen.news()):
            warning = f"{scene.game.warning} {news}".strip()
            scene = scene._replace(game=scene.game._replace(warning=warning))
        if scene and (destination := DESTINATIONS.get(self._top.name)):
            scene = scene._replace(content={**scene.content, (f"#to-{destination}", "aria-current"): "page"})
        self.presenter.show(scene)

    def tap_box(self, name: str) -> None:
        self.screen.tap_box(name)
        self.refresh()

    def play(self, move: str) -> None:
        game = self.presenter.game
        if game and game.my_turn and (game.is_editing or move in game.record.game.legal_moves):
            self.presenter.clear_warning()
            self.screen.play(move)
            self.refresh()

    def picture(self) -> str:
        """Of the saved game on show, if any, for the shell to show while Python loads next time."""
        self._ports.documents.retry()  # the page is being hidden, and may be closed
        return self.presenter.picture() if self._top.name == "play" else ""

    def play_early_tap(self, size: str, lines: int, move: str) -> None:
        """A tap on the board that stood in while Python loaded counts only if that had the game's size and lines."""
        game = self.presenter.game and self.presenter.game.record.game
        if game and (game.size, (game.board.all_lines ^ game.free).bit_count()) == (size, lines):
            self.play(move)

    def act(self, action: str, value: str = "") -> None:
        if action == "retry" and not self._top.name:  # it was the screen itself that failed to load
            return self._open(self._address or HOME)
        if action == "more" and (game := self.presenter.game):
            return self._display.open_dialog(
                _("More"), [element("div", *game.toolbar.more, class_="menu")], _("Close")
            )
        if action not in ("shown", "hidden"):  # which is not the player's doing
            self.presenter.clear_warning()
        else:  # a device that sleeps runs no timers
            self._ports.documents.retry()
            self._follow_the_date()
        (self._beneath.screen if self._beneath and action == "leave" else self.screen).act(action, value)
        return self.refresh()

    def key(self, key: str) -> bool:
        """Whether the key was used."""
        game, action = self.presenter.game, SHORTCUTS.get(key.lower(), "")
        if game and game.actions.get(action):
            self.act(action)
        elif self.screen.key(key):
            self.refresh()
        else:
            return False
        return True

    def language_changed(self) -> None:
        self.presenter.relabel()
        self.storage_changed()

    def storage_changed(self) -> None:
        self._ports.documents.retry()
        for each in filter(None, (self._top, self._beneath)):
            each.screen.storage_changed()
        self.refresh()
