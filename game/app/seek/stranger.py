"""A room with a stranger: no lobby, no direct link, no names, and a new search if the game never begins."""

from collections.abc import Callable
from copy import copy
from math import ceil
from typing import Any

from game.app.ports import Ports
from game.app.room.dialogs import say_dialog
from game.app.room.entering import BY_RELAY
from game.app.room.phrases import PHRASES, Phrases
from game.app.room.screen import RoomScreen
from game.app.seek.terms import SAFETY, TITLE, Terms
from game.formats.links import Fields, link_query
from game.i18n.messages import _, ngettext
from game.online import ports as online
from game.online.log.history import digest
from game.online.log.state import State
from game.online.room.player import Player
from game.online.room.room import GOODBYE_SECONDS, Room
from game.online.room.room_store import RoomStore
from game.online.seeks.guard import Guard, table_for
from game.online.seeks.seeker import Match
from game.rules.clock import have_clocks_started
from game.rules.record import Record, Seat
from game.storage.rooms import SEAT, STRANGER
from game.view.characters import NAMES, character_name
from game.view.elements import CHILDREN, Element, element, link
from game.view.scene import Scene, sheet

ARRIVAL_SECONDS = 5
FIRST_LINE_SECONDS, LAG_SECONDS = 10, 2  # no clock runs until both have drawn one
NOTICE_SECONDS = 1.5
CALL = [(784, 0.0, 0.2), (1047, 0.15, 0.2), (784, 0.4, 0.2), (1047, 0.55, 0.4)]


def address_of(code: str) -> dict[str, str]:
    """With only the start of the code, so that it opens nothing on a device that has no seat there."""
    return {"#room": STRANGER + code.partition("-")[0]}


def seats_of(table: State) -> tuple[Seat, ...]:
    """Both pages work them out from the keys, so no name is ever sent."""
    lot, kinds = int(digest(table.key_of(1) + table.key_of(0)), 16), len(NAMES)
    animals = lot % kinds, (lot + 1 + lot // kinds % (kinds - 1)) % kinds
    numbers = (20 + (lot >> shift) % 40 for shift in (32, 64))
    return tuple(
        Seat(f"{character_name(animal + 1)} {number}", None, animal + 1)
        for animal, number in zip(animals, numbers, strict=True)
    )


class Stranger(Player):
    @property
    def record(self) -> Record:
        return super().record._replace(seats=seats_of(self.state))

    @property
    def may_resize(self) -> bool:
        return False

    def against_bots(self) -> Record:
        """The bot does not take the stranger's name."""
        record = super().against_bots()
        return record._replace(seats=tuple(Seat(bot=seat.bot) for seat in record.seats))


def _guarded(network: Any, table: State) -> Any:
    def unlock(code: str, key: str, secret: str, done: Callable[[online.Ports | None], None]) -> None:
        def unlocked(ports: online.Ports | None) -> None:
            done(ports and ports._replace(signer=Guard(ports.signer, table, PHRASES)))

        network.unlock(code, key, secret, unlocked)

    guarded = copy(network)
    guarded.unlock = unlock
    return guarded


def _seat_and_table(address: Fields, ports: Ports) -> tuple[str, State]:
    """The room's code, and the table: as stored, or else as the search agreed it."""
    for code in ports.documents.ids(SEAT):
        store = RoomStore(ports.saves, code)
        if address_of(code)["#room"] == address["#room"] and (saved := store.load()):
            match = Match(address.get("#host", ""), address.get("#guest", ""))
            table = store.table() or table_for(match, *Terms.read(address))
            if saved.status.relay_only and table.seat_of(saved.status.key) is not None:
                return code, table
    raise ValueError(_("That game is not saved on this device. To send a game to another, use Share."))


class StrangerScreen(RoomScreen):
    def __init__(self, fields: Fields, ports: Ports) -> None:
        self._code, self._table = _seat_and_table(fields, ports)
        assert self._table.control
        self._terms = Terms(self._table.size, self._table.control)
        self._has_met, self._has_left, self._ending = bool(self._table.number), False, ""
        self._awaited: tuple[object, float] = None, 0  # the line, and since when
        network = _guarded(ports.network(), self._table)
        nobody = {"#room": self._code, BY_RELAY: "1", "name": "", "animal": "", "colour": ""}
        super().__init__(nobody, ports._replace(network=lambda: network))
        if (
            not self._has_met
        ):  # a stranger chose what is in this address, and a reload has nothing to return to
            self.navigator.replace(self._terms.search)

    @property
    def _address(self) -> Fields:
        return address_of(self._code)

    def _enter(self, room: Room) -> None:
        self._player = Stranger(room)
        self._phrases = Phrases(self._player, self.saves.documents)
        self._stop_watching = self._network.watch(room.connection.wake)
        self._invitation, self._came_at = "", room.clock.now()
        if room.me.key == self._table.key_of(0) and not self._table.number:
            if not room.history.state:
                room.found(self._table)
            room.writer.intents.append(lambda table: {"kind": "start"})
        room.changed = self._on_change
        self._on_change()

    def _on_change(self) -> None:
        player = self._player
        assert player
        room, state = player.room, player.room.history.state
        other = 1 - (self._table.seat_of(room.me.key) or 0)
        if not self._has_met and state and state.number and player.status(other).key:
            self._has_met = True
            self.page.sound(CALL)
        if not self._has_met:
            if room.clock.now() - self._came_at > ARRIVAL_SECONDS + 4 * room.connection.relay_seconds:
                self._call_off(is_our_fault=False)
            return
        if self._seat is None:
            self._seat = room.seat
            self.saves.note_room(self._address["#room"])
            self.navigator.replace(self._address)
        super()._on_change()
        if (left := self._seconds_to_begin(player)) is not None:
            is_ours = player.record.turn == room.seat
            if player.has_left(other) or left < (0 if is_ours else -LAG_SECONDS):
                self._call_off(is_ours and left <= 0)

    def _seconds_to_begin(self, player: Player) -> float | None:
        """For whoever is to draw their first line. None once the clocks run."""
        room, game = player.room, player.record.game
        if player.is_over or room.closed or have_clocks_started(game):
            return None
        if self._awaited[0] != (line := (player.state.number, len(game.plies))):
            self._awaited = line, room.clock.now()
        return self._awaited[1] + FIRST_LINE_SECONDS - room.clock.now()

    def _call_off(self, is_our_fault: bool) -> None:
        """A player who is not at their screen must not go on meeting people."""
        self._ending = "idle" if is_our_fault else "alone"
        self.close()
        if not self.is_beneath:
            self.navigator.replace(self._terms.search)
            if not is_our_fault:
                self.clock.after(NOTICE_SECONDS * self._has_met, self._search_again)
        self.changed()

    def _search_again(self) -> None:
        self.navigator.redirect(self._terms.search)

    def _another(self, class_: str) -> Element:
        return link(_(TITLE), link_query(self._terms.search), class_=class_)

    def scene(self) -> Scene | None:
        if self._ending == "idle":
            news = _("You drew no line in time, so the game was called off.")
            return sheet(_(TITLE), element("p", news, role="status"), self._another("button primary"))
        if self._ending or not self._has_met:
            news = _("The other player did not begin. The search goes on.")
            news = news if self._ending else _("Somebody has come. Getting ready…")
            return sheet(_(TITLE), element("p", news, role="status"))
        return super().scene()

    def _scene_of(self, player: Player) -> Scene:
        scene = super()._scene_of(player)
        if (game := scene.game) and game.my_turn and (left := self._seconds_to_begin(player)) is not None:
            note = ngettext(
                "Draw your first line within {count} second.",
                "Draw your first line within {count} seconds.",
                max(1, ceil(left)),
            )
            return scene._replace(game=game._replace(footnote=note))
        if player.is_over or player.missed or player.room.replica.split:
            return scene._replace(
                content={**scene.content, ("#outcome", CHILDREN): (self._another("button"),)}
            )
        return scene

    def _rename(self, player: Player, typed: str) -> None:
        """Nothing that was typed goes to a stranger."""

    def act(self, action: str, value: str) -> None:
        if action == "options":
            _title, (*_phrases, mute), close = say_dialog(self._phrases.is_muted)
            self.page.open_dialog(_("Options"), [element("p", _(SAFETY)), mute], close)
        elif self._has_met and not self._ending and action not in ("move-seat", "carry-seat"):
            super().act(action, value)

    def leave(self, address: Fields, go: Callable[[], None]) -> None:
        if self._player and self._has_met and not self._ending and not self._player.is_over:
            super().leave(address, go)
        else:
            go()

    def stays_open_under(self, address: Fields) -> bool:
        return self._has_met and not self._ending and address.get("#room") == self._address["#room"]

    def close(self) -> None:
        if self._has_left:
            return
        self._has_left = True
        super().close()
        if player := self._player:
            is_called_off = self._ending or not self._has_met
            if is_called_off:
                player.room.clock.after(GOODBYE_SECONDS + 1, player.room.store.forget)
            if (is_called_off or player.is_over) and self.saves.last_room() == self._address["#room"]:
                self.saves.note_room(None)
