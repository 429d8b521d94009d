"""While the list of games is on show, asks the relays in which of them the turn has come."""

from collections.abc import Callable
from functools import partial

from game.app.room.gateway import Gateway
from game.app.room.own_relays import on_own_relays
from game.online.ports import Ports
from game.online.room.inbox import MOST_ROOMS, Inbox, WatchedRoom
from game.online.room.room_store import RoomStore, SavedRoom
from game.storage.room_summaries import RoomSummary
from game.storage.saves import Saves


class TurnCheck:
    def __init__(
        self,
        summaries: list[RoomSummary],
        network: Gateway,
        saves: Saves,
        changed: Callable[[], None],
    ) -> None:
        self._changed, self._is_closed = changed, False
        self._rooms: list[WatchedRoom] = []
        self._inboxes: list[Inbox] = []
        stores = [(each, RoomStore(saves, each.code)) for each in summaries[:MOST_ROOMS]]
        rooms = [(summary, each, saved) for summary, each in stores if (saved := each.load())]
        self._awaited = len(rooms)
        for summary, each, saved in rooms:
            network.unlock(
                each.code, saved.status.key, saved.secret, partial(self._unlocked, summary, saved, each)
            )

    def _unlocked(
        self, summary: RoomSummary, saved: SavedRoom, store: RoomStore, ports: Ports | None
    ) -> None:
        self._awaited -= 1
        if ports:
            self._rooms.append(WatchedRoom(summary, saved, store, on_own_relays(ports, saved)))
        if self._rooms and not self._awaited and not self._is_closed:
            groups: dict[frozenset[str], list[WatchedRoom]] = {}
            for room in self._rooms:
                groups.setdefault(frozenset(room.ports.network.relays), []).append(room)
            self._inboxes = [
                Inbox(rooms, lambda: None if self._is_closed else self._changed())
                for rooms in groups.values()
            ]

    def close(self) -> None:
        self._is_closed = True
        for inbox in self._inboxes:
            inbox.close()
