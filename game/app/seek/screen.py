"""The search for a stranger. It goes on beneath a game or a puzzle, and opens their room when one comes."""

import os
from collections.abc import Callable

from game.app.cards import bot_query
from game.app.ports import Ports
from game.app.room.alerts import NO_RELAY_SECONDS
from game.app.room.gateway import Gateway
from game.app.screen import Screen
from game.app.seek.stranger import address_of
from game.app.seek.terms import SAFETY, TITLE, Terms
from game.formats.links import Fields, link_fields
from game.i18n.messages import _, ngettext
from game.online import ports as online
from game.online.log.code import code_of
from game.online.log.status import Status
from game.online.room.room_store import RoomStore, SavedRoom
from game.online.seeks.pool import RelayPool, pool_code
from game.online.seeks.seeker import Match
from game.storage.results import Results
from game.view.characters import character_name, face
from game.view.elements import Element, button, card, element, icon, link
from game.view.scene import Scene, sheet

SEARCH = "search"  # in the store: which tab is searching, so that nobody is matched with themselves
KEYS = 3  # for the seek, for a host's seat and for a guest's


class SeekScreen(Screen):
    def __init__(self, fields: Fields, ports: Ports) -> None:
        super().__init__(fields, ports)
        self._terms = Terms.read(fields)
        self._network: Gateway = ports.network()
        self._pool: RelayPool | None = None
        self._stop_watching: Callable[[], None] = lambda: None
        self._id = self._said = ""
        self._step = Results(ports.documents).standing().next_step
        self._start()

    def _start(self) -> None:
        secrets: dict[str, str] = {}  # by key
        self._id = id = os.urandom(4).hex()
        self.ports.store.set(SEARCH, id)

        def identified(key: str, secret: str) -> None:
            secrets[key] = secret
            if len(secrets) == KEYS:
                self._network.unlock(pool_code(*self._terms), key, secret, unlocked)

        def unlocked(ports: online.Ports | None) -> None:
            if ports and id == self._id:
                keys = Match(*list(secrets)[:2])
                self._pool = RelayPool(ports, keys, lambda match: self._meet(match, secrets), self._on_change)
                self._stop_watching = self._network.watch(self._pool.wake)

        for _each in range(KEYS):
            self._network.identify("", identified)

    def _meet(self, match: Match, secrets: dict[str, str]) -> None:
        own, other = match if match.host in secrets else match[::-1]
        store = RoomStore(self.saves, code_of(match.host, long=True))
        self.close()
        if store.load() or other in secrets:  # a stranger must not lead us back into a room that we have
            return self._start()
        store.save(SavedRoom(secrets[own], Status(key=own, relay_only=True), int(self.clock.now() * 1000)))
        go = self.navigator.push if self.is_beneath else self.navigator.redirect
        return go(
            {**address_of(store.code), **self._terms.fields, "#host": match.host, "#guest": match.guest}
        )

    def _on_change(self) -> None:
        if self._said != (said := self._state() + self.news()):
            self._said = said
            self.changed()

    def _state(self) -> str:
        pool = self._pool
        if not self._id:
            return _("The search has moved to another tab.")
        if pool and pool.seconds_without_relay > NO_RELAY_SECONDS:
            return _("No relay can be reached, so nobody can find you. This page keeps trying.")
        if not pool or not pool.is_posted:
            return _("Connecting")
        if count := pool.seeker.waiting:
            return ngettext(
                "{count} other player may be waiting.", "{count} other players may be waiting.", count
            )
        return _("Nobody else is waiting just now.")

    def news(self) -> str:
        is_cut_off = self._pool and self._pool.seconds_without_relay > NO_RELAY_SECONDS
        return self._state() if is_cut_off or not self._id else _("Looking for someone to play…")

    def _pastimes(self) -> Element:
        step = self._step
        cards = (
            card("a", face(step), _("Play a bot"), character_name(step), href=bot_query(step)),
            card("a", icon("hint"), _("Puzzle of the day"), href="?puzzle=daily"),
        )
        return element("ul", *(element("li", each) for each in cards), class_="list")

    def scene(self) -> Scene:
        size, control = self._terms
        terms = f"{_('{size} board', size=size.replace('x', '×'))} · \u2066{control}\u2069"
        if not self._id:
            return sheet(_(TITLE), element("p", self._state()), button(_("Try again"), "again"))
        state = card("div", None, _("Looking for someone to play…"), terms, self._state(), role="status")
        return sheet(
            _(TITLE),
            state,
            element("p", _("Play while you wait. You will be called, and your game is kept.")),
            self._pastimes(),
            link(_("Stop looking"), "new=1", class_="button"),
            element("p", _(SAFETY), class_="note"),
        )

    def act(self, action: str, value: str) -> None:
        if action == "again" and not self._id:
            self._start()

    def storage_changed(self) -> None:
        if self.ports.store.get(SEARCH) not in (None, self._id):
            self.close()

    def stays_open_under(self, address: Fields) -> bool:
        """Wherever there is a board, since that is where `news` shows that the search goes on."""
        if not self._id or "#room" in address:
            return False
        if address.get("mode") == "online":
            return address.get("seek") == "1" and link_fields(address) == self.fields
        return bool(address.keys() & {"game", "puzzle", "lesson"} or address.get("mode") == "single") and (
            address.get("view", "review") == "review"
        )

    def close(self) -> None:
        if self._pool:
            self._stop_watching()
            self._pool.leave()
        if self.ports.store.get(SEARCH) == self._id:
            self.ports.store.remove(SEARCH)
        self._pool, self._id = None, ""
