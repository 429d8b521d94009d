"""Asking to take a line back, and answering. It is for friends: strangers, who go by relay only, cannot."""

from game.online.log.takeback import DECLINED, deciders, request_of
from game.online.room.room import Room
from game.online.room.summary import status_of


class Takebacks:
    """Ask only once the game has started."""

    def __init__(self, room: Room) -> None:
        assert room.history.state
        self._room, self._state = room, (state := room.history.state)
        statuses = {seat: status_of(seat, state, room.me, room.presence) for seat in state.people}
        self.are_allowed = not any(each.relay_only for each in statuses.values())
        self._words = {seat: statuses[seat].takeback for seat in deciders(state) if self.are_allowed}

    def _open_request(self, seat: int | None) -> str:
        word = "" if seat is None else self._words.get(seat, "")
        return word if word and seat is not None and word == request_of(self._state, seat) else ""

    def _is_declined(self, request: str) -> bool:
        return DECLINED + request in self._words.values()

    @property
    def own(self) -> str:
        """How our request stands: "asked", "declined", or "" if there is none."""
        seat = self._room.seat
        if seat is not None and self._is_declined(request_of(self._state, seat)):
            return "declined"
        return "asked" if self._open_request(seat) else ""

    @property
    def asker(self) -> int | None:
        """Whose request waits for our word."""
        for seat in self._words if self._room.seat in self._words else ():
            request = self._open_request(seat)
            if request and request != self._room.me.takeback and not self._is_declined(request):
                return seat
        return None

    @property
    def may_ask(self) -> bool:
        seat = self._room.seat
        return (
            seat is not None and seat in self._words and bool(request_of(self._state, seat)) and not self.own
        )

    def ask(self) -> None:
        if self._room.seat is not None and self.may_ask:
            self._room.request(takeback=request_of(self._state, self._room.seat))

    def answer(self, is_granted: bool) -> None:
        if (asker := self.asker) is not None:
            self._room.request(takeback=("" if is_granted else DECLINED) + self._words[asker])
