"""From an address to an open room: whose key, which code, and for a new room its table."""

from collections.abc import Callable

from game.app.room.gateway import Gateway
from game.app.room.own_relays import on_own_relays
from game.formats.links import Fields, looks_in, record_of, start_in
from game.i18n.messages import _
from game.online.log.code import code_of, read_code
from game.online.log.state import Occupant, State
from game.online.log.status import Status
from game.online.ports import Ports
from game.online.room.room import Room
from game.online.room.room_store import RoomStore, SavedRoom, forget_old_rooms
from game.rules.record import Seat
from game.storage.rooms import FROM_A_LINK, SEAT, TO_A_LINK
from game.storage.saves import Saves

BY_RELAY = "by_relay"  # a field for rooms among strangers: no direct link, and a code that cannot be guessed


def private_address(room: Room) -> Fields:
    return {"#room": room.store.code, "#seat": room.share_seat().translate(TO_A_LINK)}


def _table(fields: Fields) -> State:
    """Its host is still to be seated."""
    record, is_picked = record_of(fields), bool(fields.get("picked", fields.get("size")))
    game, by_correspondence = record.game, fields.get("clock", "").lower() == "days"
    table = State(game.size, is_picked, (Occupant(),) * game.players, by_correspondence, record.first)
    return table._replace(control=record.control, start=start_in(fields, game.players))


def _is_seated(saved: SavedRoom | None, table: State | None) -> bool:
    return bool(saved and table and table.seat_of(saved.status.key) is not None)


def _choose_seat(store: RoomStore, key: str | None) -> None:
    """A spare seat comes into use if a private link names it, or if this device otherwise only watches."""
    for id, spare in store.spare_seats().items():
        table = store.table()
        if spare.status.key == key or (
            not key and _is_seated(spare, table) and not _is_seated(store.load(), table)
        ):
            return store.use_seat(id)
    return None


class Entrance:
    """A mistake in the address raises a ValueError at once. A fault in a key is told to `refuse` later."""

    def __init__(self, fields: Fields, form: Fields, network: Gateway, saves: Saves) -> None:
        self._network, self._saves = network, saves
        own, self.is_cancelled = {**form, **fields}, False
        seat = Seat.checked(own.get("name", ""), None, *looks_in(own))
        self._me = Status(
            name=seat.name, animal=seat.animal, colour=seat.colour, relay_only=BY_RELAY in fields
        )
        self.code = read_code(fields["#room"]) if "#room" in fields else ""
        self._table = None if self.code else _table(fields)
        # The whole link may have been pasted where the code goes.
        pasted = fields.get("#room", "").partition("seat=")[2].partition("&")[0].strip()
        self._given = fields.get("#seat", pasted).translate(FROM_A_LINK)
        self._given += "=" * (-len(self._given) % 4)

    def open(self, done: Callable[[Room], None], refuse: Callable[[str], None]) -> None:
        def identified(key: str, secret: str) -> None:
            if self.is_cancelled:
                return None
            if not key:
                return refuse(
                    _("This private link is incomplete. Copy all of it again from your other device.")
                )
            is_long = self._me.relay_only or bool(self._table and self._table.by_correspondence)
            self.code = self.code or code_of(key, is_long)
            store = RoomStore(self._saves, self.code)
            _choose_seat(store, key if self._given else None)
            saved = store.load()
            if saved and self._given and saved.status.key != key:
                if _is_seated(saved, store.table()):
                    return refuse(
                        _("This device already has another seat in that game. Use another browser.")
                    )
                store.documents.remove(SEAT, self.code)  # it only watched
                saved = None
            saved = saved or SavedRoom(secret, self._me._replace(key=key))
            saved = saved._replace(is_shared=saved.is_shared or bool(self._given))
            return self._network.unlock(
                self.code, saved.status.key, saved.secret, lambda ports: unlocked(store, saved, ports)
            )

        def unlocked(store: RoomStore, saved: SavedRoom, ports: Ports | None) -> None:
            if self.is_cancelled:
                return None
            if not ports:
                return refuse(
                    _("Your key for this room is damaged, so your moves cannot be signed. Start a new room.")
                )
            saved = saved._replace(relays=saved.relays or tuple(ports.network.relays))
            room = Room(saved, store, on_own_relays(ports, saved), lambda: None)
            if table := self._table:
                room.found(
                    table._replace(seats=(Occupant(saved.status.key, self._me.name), *table.seats[1:]))
                )
            done(room)
            return forget_old_rooms(self._saves)

        self._network.identify(self._given, identified)
