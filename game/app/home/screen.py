"""Home. The shell runs the form, and keeps room for what a returning player sees; this fills that in."""

import time

from game.app.cards import bot_query, game_card, players_of, progress_of, size_of
from game.app.home.room_list import RoomList
from game.app.ladder.words import knows
from game.app.ports import Ports
from game.app.screen import Screen
from game.coach.titles import TITLES, still_to_do
from game.formats.links import Fields, record_of
from game.i18n.messages import _, format_date, format_number, ngettext
from game.rules.game import Game
from game.rules.record import Record
from game.storage.progress import Progress
from game.storage.results import Results
from game.storage.saves import Save
from game.storage.streak import SECONDS_A_DAY, Streak
from game.view.characters import character_name, face_svg
from game.view.elements import CHILDREN, SVG, TEXT, Content, Element, button, element, link
from game.view.scene import Scene
from game.view.svg import board_label, diagram

UNFINISHED_LISTED = 6


class HomeScreen(Screen):
    follows_the_date = True

    def __init__(self, fields: Fields, ports: Ports) -> None:
        super().__init__(fields, ports)
        record_of(fields)  # a link that fills in the form has its mistakes named too
        documents = ports.documents
        self._results, self._streak, self._progress = (
            Results(documents),
            Streak(documents),
            Progress(documents),
        )
        self._rooms = RoomList(self.saves, self.clock, ports.loader, ports.network)
        self._rooms.changed = lambda: self.changed()
        self.storage_changed()

    def storage_changed(self) -> None:
        self._rooms.reload()
        self._games = self._saved_games()
        self._content = {**self._next_bot(), **self._puzzle(), **self._lesson()}

    def _saved_games(self) -> list[Element]:
        latest, room = self.saves.latest(), self._rooms.live_room
        cards = [button(_("Rejoin online room {code}", code=room), "rejoin", room)] if room else []
        cards += map(_game_card, filter(None, map(self.saves.load, latest.unfinished[:UNFINISHED_LISTED])))
        if (more := len(latest.unfinished) - UNFINISHED_LISTED) > 0:
            label = ngettext("{count} more unfinished game", "{count} more unfinished games", more)
            cards.append(link(label, "view=games&show=unfinished", class_="button"))
        cards += map(_game_card, filter(None, map(self.saves.load, latest.finished)))
        return [element("li", each) for each in cards]

    def _next_bot(self) -> Content:
        standing = self._results.standing()
        step, rating = standing.next_step, standing.rating
        return {
            ("#next-bot", "href"): bot_query(step),
            ("#next-bot .face", SVG): face_svg(step),
            ("#next-bot b", TEXT): _("Next opponent: {name}", name=character_name(step)),
            ("#next-bot small", TEXT): knows(step),
            ("#own-rating", TEXT): _("Your rating: {rating}", rating=format_number(rating))
            if rating
            else _("All ten bots"),
        }

    def _puzzle(self) -> Content:
        today = int(self.clock.now() // SECONDS_A_DAY)
        days = self._streak.length(today)
        streak = (
            ngettext("Streak: {count} day", "Streak: {count} days", days) if days else _("Start a streak")
        )
        return {
            # The puzzle's own date, which is the same all over the world.
            ("#daily-date", TEXT): format_date((today + 0.5) * SECONDS_A_DAY + time.timezone),
            ("#daily-streak", TEXT): "✓ " * (today in self._streak.days()) + streak,
        }

    def _lesson(self) -> Content:
        left = still_to_do(self._progress.done("lesson"))
        return {
            ("#next-lesson", "href"): f"?lesson={left[0]}" if left else "?view=learn&end=1",
            ("#next-lesson small", TEXT): _(TITLES[left[0]]) if left else _("Course finished: what next?"),
        }

    def scene(self) -> Scene:
        form, preview = self.page.fields("form"), ""
        if form.get("size") == "custom":
            empty = Game(f"{form['columns']}x{form['rows']}")
            preview = diagram(Record.of_people(empty), board_label(empty.board))
        rows = (*self._rooms.my_turn, *self._games, *self._rooms.others)
        waiting = rows or (element("li", _("No game is waiting for you."), class_="note"),)
        return Scene(
            "setup",
            content={**self._content, ("#saves", CHILDREN): waiting, ("#custom-preview", SVG): preview},
        )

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
    if record.is_over:
        return game_card(save, _("Last game: {size}", size=size_of(record)), progress_of(record))
    return game_card(
        save, _("Continue: {size}", size=size_of(record)), players_of(record), progress_of(record)
    )
