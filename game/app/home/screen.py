"""Home. The shell runs the form; this adds what a returning player has left to do."""

from game.app.cards import game_card, progress_of, size_of
from game.app.home.room_list import RoomList
from game.app.ports import Ports
from game.app.screen import Screen
from game.coach.titles import TITLES, still_to_do
from game.formats.links import Fields, record_of
from game.i18n.messages import _, ngettext
from game.storage.progress import Progress
from game.storage.results import Results
from game.storage.saves import Save
from game.storage.streak import SECONDS_A_DAY, Streak
from game.view.elements import CHILDREN, Element, button, card, element, icon, link
from game.view.scene import Scene


class HomeScreen(Screen):
    follows_the_date = True

    def __init__(self, fields: Fields, ports: Ports) -> None:
        super().__init__(fields, ports)
        record_of(fields)  # a link that fills in the form has its mistakes named too
        self._rooms = RoomList(self.saves, self.clock, ports.loader, ports.network)
        self._rooms.changed = lambda: self.changed()
        self.storage_changed()

    def storage_changed(self) -> None:
        self._rooms.reload()
        self._to_do = [element("li", each) for each in (*self._games(), *self._studies())]
        self.page.suggest_opponent(Results(self.ports.documents).standing().next_step)

    def _games(self) -> list[Element]:
        unfinished, room = self.saves.unfinished(), self._rooms.live_room
        listed = unfinished if len(unfinished) <= 2 else unfinished[:1]  # two rows at most
        rows = [button(_("Rejoin online room {code}", code=room), "rejoin", room)] if room else []
        rows += map(_game_card, filter(None, map(self.saves.load, listed)))
        if more := len(unfinished) - len(listed):
            label = ngettext("{count} more unfinished game", "{count} more unfinished games", more)
            rows.append(link(label, "view=games&show=unfinished", class_="link"))
        return rows

    def _studies(self) -> list[Element]:
        """Only what the player has begun: a streak to keep up, and the course."""
        today, streak = int(self.clock.now() // SECONDS_A_DAY), Streak(self.ports.documents)
        rows, done = [], Progress(self.ports.documents).done("lesson")
        if (days := streak.length(today)) and today not in streak.days():
            note = ngettext("Streak: {count} day", "Streak: {count} days", days)
            rows.append(card("a", icon("hint"), _("Puzzle of the day"), note, href="?puzzle=daily"))
        if done and (left := still_to_do(done)):
            rows.append(
                card("a", icon("learn"), _("Next lesson"), _(TITLES[left[0]]), href=f"?lesson={left[0]}")
            )
        return rows

    def scene(self) -> Scene:
        rows = (*self._rooms.my_turn, *self._to_do, *self._rooms.others)
        return Scene("setup", content={("#saves", CHILDREN): rows, ("#setup", "data-filled"): True})

    def close(self) -> None:
        self._rooms.close()

    def act(self, action: str, value: str) -> None:
        if action == "rejoin":
            self.navigator.push({"#room": value})
        elif action == "open":
            if (save := self.saves.load(value)) and save.under_way:
                self.saves.make_current(value)
            self.navigator.push({"game": value})


def _game_card(save: Save) -> Element:
    record = save.table.record
    return game_card(save, _("Continue: {size}", size=size_of(record)), progress_of(record))
