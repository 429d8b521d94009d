"""While the list of games is on show, asks the relays in which of them the turn has come."""

from collections.abc import Callable
from functools import partial

from game.app.room.gateway import Gateway
from game.online.ports import Ports
from game.online.room.inbox import MOST_ROOMS, Inbox, WatchedRoom
from game.online.room.room_store import RoomStore, SavedRoom
from game.ports import Store
from game.storage.room_summaries import RoomSummary


class TurnCheck:
    def __init__(
        self,
        summaries: list[RoomSummary],
        network: Gateway,
        store: Store,
        warn: Callable[[str], None],
        changed: Callable[[], None],
    ) -> None:
        self._changed, self._is_closed = changed, False
        self._rooms: list[WatchedRoom] = []
        self._inbox: Inbox | None = None
        stores = [(each, RoomStore(store, each.code, warn)) for each in summaries[:MOST_ROOMS]]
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
            self._rooms.append(WatchedRoom(summary, saved, store, ports))
        if self._rooms and not self._awaited and not self._is_closed:
            self._inbox = Inbox(self._rooms, lambda: None if self._is_closed else self._changed())

    def close(self) -> None:
        self._is_closed = True
        if self._inbox:
            self._inbox.close()
