"""The device's games by correspondence, as rows for the first page. Each row's action is "rejoin"."""

from collections.abc import Callable
from typing import Any

from game.app.cards import game_card, players_of, progress_of
from game.app.ports import Loader
from game.i18n.messages import _, format_list
from game.ports import Clock
from game.rules.record import COLOURS
from game.storage.room_summaries import RoomSummaries, RoomSummary
from game.storage.saves import Saves
from game.view.elements import Element, button, element
from game.view.names import in_a_sentence
from game.view.site import Site
from game.view.words import dashed

ENDED_WATCHED = 3  # for a request for a rematch
CHECK_AFTER_SECONDS = 0.5  # the form comes first


class RoomList:
    def __init__(
        self,
        saves: Saves,
        clock: Clock,
        loader: Loader,
        network: Callable[[], Any],
    ) -> None:
        self._saves, self._loader, self._network = saves, loader, network
        self._summaries = RoomSummaries(saves.documents)
        self.changed: Callable[[], None] = lambda: None
        self.close: Callable[[], None] = lambda: None
        self._met = {room.code for room in self._summaries.by_correspondence() if not room.is_over}
        self.reload()
        if self._waiting:  # only then does this page load Online, and speak to the relays
            clock.after(CHECK_AFTER_SECONDS, self._load)

    def reload(self) -> None:
        # A site that has turned Online off cannot open the rooms that it once had.
        rooms, last = (
            (self._summaries.by_correspondence(), self._saves.last_room()) if Site.has_online else ([], None)
        )
        listed = [room for room in rooms if room.needs_me or not room.is_over]
        rows = [
            (room.needs_me, element("li", button(room_label(room), "rejoin", room.code))) for room in listed
        ]
        self.my_turn: list[Element] = [row for needs_me, row in rows if needs_me]
        # A game that ends meanwhile stays, with its result.
        for room in rooms:
            if (
                room.code in self._met
                and room not in listed
                and (save := self._saves.load(f"{room.code}-{room.game}"))
            ):
                record = save.table.record
                self.my_turn.append(element("li", game_card(save, progress_of(record), players_of(record))))
        self.others: list[Element] = [row for needs_me, row in rows if not needs_me]
        self.live_room = None if any(room.code == last for room in rooms) else last
        ended = [room for room in rooms if room not in listed][:ENDED_WATCHED]
        self._waiting = [room for room in listed + ended if self._summaries.may_change(room)]

    def _load(self) -> None:
        self._loader.load("room", self._check_turns)

    def _check_turns(self, failure: str) -> None:
        if not failure:  # offline, the list stays as it was at the last visit
            from game.app.room.turn_check import TurnCheck

            self.close = TurnCheck(self._waiting, self._network(), self._saves, self._on_news).close

    def _on_news(self) -> None:
        self.reload()
        self.changed()


def room_label(room: RoomSummary) -> str:
    others = [seat for seat in range(len(room.names)) if seat != room.seat]
    facts = {
        "size": room.size.replace("x", "×"),
        "names": format_list([in_a_sentence(room.names[seat] or _(COLOURS[seat])) for seat in others]),
        "score": dashed([room.scores[seat] for seat in (room.seat, *others)]) if room.scores else "",
    }
    if room.my_turn:
        is_over = room.is_over
        return (
            _("Rematch? {size} with {names}, {score}", **facts)
            if is_over
            else _("Your turn: {size} with {names}, {score}", **facts)
        )
    if not room.is_sent:
        return _("Not sent yet, so open it: {size} with {names}", **facts)
    if not room.scores:
        return _("Waiting for friends to join: {size}", **facts)
    if room.is_over:
        return _("Finished: {size} with {names}, {score}", **facts)
    return _("Waiting: {size} with {names}, {score}", **facts)
