"""Singleplayer and Local."""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.app.play.countdown import Countdown
from game.app.play.ending import outcome
from game.app.play.match import LocalMatch
from game.app.play.scene import table_scene
from game.app.play.unrating import unrating_dialog
from game.app.ports import Ports
from game.app.screen import Screen
from game.coach.titles import LEARNT_BY_PLAYING
from game.engine import requests
from game.formats.links import Fields, link_fields, link_query, mode_of, record_of
from game.i18n.messages import N_, _
from game.play.bot_turns import BotTurns
from game.play.rating import WIN, Result, Standing
from game.play.table import Table
from game.rules.record import Record
from game.storage.kind import original_of
from game.storage.progress import Progress
from game.storage.results import Results
from game.storage.saves import Save, Saves
from game.storage.store import NEWER, NOT_SAVED, is_nearly_full
from game.view.characters import character_name
from game.view.elements import CHILDREN, button, element
from game.view.scene import ClockFace, GameScene, Scene
from game.view.words import NEARLY_FULL, about, who

if TYPE_CHECKING:
    from game.app.coach.hints import Hints
    from game.app.coach.turning_point import TurningPoint

LOOKING_SECONDS = 2  # at a link's position, before a bot changes it
KNOWS_THE_COURSE = 6  # whoever has beaten this step gets hints with every idea in them
LADDER, LAST_RATED = "ladder=", "rated"  # name the latest game against each step, and the latest rated one


def _saved_game(id: str, saves: Saves) -> Save | None:
    save = saves.load(id)
    if saves.is_newer(id):
        raise ValueError(_(NEWER))
    return save


def _is_of_the_ladder(link: Fields) -> bool:
    """As the cards of the ladder write it. Pressing one is the player's own choice of game."""
    return "bot" in link and link.get("mode") == "single" and link.keys() <= {"mode", "bot", "size"}


def _game_of_link(link: Fields, form: Fields, saves: Saves, now: float) -> Save:
    """A link to a position shows that position. Any other resumes the game that it began."""
    if not link:
        raise ValueError(_("That game is not saved on this device. To send a game to another, use Share."))
    looks = {name: form.get(name, "") for name in ("animal", "colour")}  # which only Singleplayer reads
    fields, query = {"mode": "local", **looks, **link}, link_query(link)
    table = Table.new(mode_of(fields), record_of(fields)).counting()
    is_a_position = link.keys() & {"moves", "setup", "scores"}
    earlier = [] if is_a_position else [saves.from_link(query)]
    against = saves.from_link(f"{LADDER}{table.record.opponent}") if _is_of_the_ladder(link) else None
    if against and ("size" not in link or against.table.record.game.size == table.record.game.size):
        earlier.insert(0, against)
    save = next((each for each in earlier if each and not each.table.record.is_over), None)
    save = save or saves.add_table(table, now)
    if not is_a_position:
        saves.note_link(query, save.id)
    (saves.make_current if _is_of_the_ladder(link) else saves.offer_current)(save.id)
    return save


def _is_lost(table: Table) -> bool:
    """By one person, to one bot."""
    record = table.record
    is_duel = len(record.seats) == 2 and len(record.people) == 1
    return is_duel and record.is_over and record.people[0] not in record.winners and table.has_begun


class PlayScreen(Screen):
    def __init__(self, fields: Fields, ports: Ports) -> None:
        super().__init__(fields, ports)
        saves, now = self.saves, self.clock.now()
        self._link = link = {} if "start" in fields else link_fields(fields)
        if "start" in fields:
            save = saves.add_table(Table.new(mode_of(fields), record_of(fields)).counting(), now)
            saves.make_current(save.id)
        else:
            save = _saved_game(fields.get("game", ""), saves) or _game_of_link(
                link, self.page.fields("form"), saves, now
            )
        # The link stays in the address, so that on another device it opens what it opened here.
        self.navigator.replace(link | {"game": save.id})
        self._results = Results(ports.documents)
        self._hints: Hints | None = None
        self._turning_point: TurningPoint | None = None
        self._alert, self._is_nearly_full = "", False
        self._outcome: tuple[Record, Result, Standing] | None = None
        self._abandoned: int | None = None  # the opponent in a rated game that was left for this one
        bots = BotTurns(self.engine, self.clock, self._fail)
        self.match = LocalMatch(
            save, saves, bots, self.clock, lambda: self.changed(), self.page.after_paint, self._finished
        )
        self.match.is_paused = self.page.is_hidden()
        self._countdown = Countdown(self.clock, self.page.say)
        self._sit_down()
        for step in {seat.bot for seat in save.table.record.seats if seat.bot}:
            self.engine.warm_up(requests.move(save.table.record.game, step))
        is_unseen = link.keys() & {"moves", "setup"} and now - save.time / 1000 < LOOKING_SECONDS
        self.match.resume(LOOKING_SECONDS if is_unseen else 0)

    def _sit_down(self) -> None:
        saves, id, table = self.saves, self.match.id, self.match.table
        self._look_up_result()
        if table.counts_for and not table.record.is_over:
            saves.note_link(f"{LADDER}{table.record.opponent}", id)
        if table.is_rated and not table.record.is_over:
            left = saves.from_link(LAST_RATED)
            is_another = left and original_of(left.id) != original_of(id)
            if left and is_another and self._results.abandon(left.id, left.table, self.clock.now()):
                self._abandoned = left.table.record.opponent
            saves.note_link(LAST_RATED, id)

    def _look_up_result(self) -> None:
        table = self.match.table
        id, found = self.match.id, None
        if table.counts_for and table.record.is_over:
            if not self._results.of_game(id, table):  # it has just ended, or storage was full when it did
                self._results.note(id, table, self.clock.now())
            found = self._results.of_game(id, table)
        self._outcome = (table.record, *found) if found else None
        if found and found[0].outcome == WIN:
            self.page.suggest_opponent(self._results.standing().next_step)
        if _is_lost(table):  # offline, with the coach not yet fetched, the result stands alone
            self.ports.loader.load("screens", lambda failure: None if failure else self._find_turning_point())

    def _find_turning_point(self) -> None:
        from game.app.coach.turning_point import TurningPoint

        table, known = self.match.table, self._turning_point
        if _is_lost(table) and not (known and known.record == table.record):
            self._turning_point = TurningPoint(self.engine, table.record, table.record.people[0])

    def _finished(self) -> None:
        self._look_up_result()
        self._is_nearly_full = self.match.is_saved and is_nearly_full(self.saves.store)
        self.page.keep_storage()

    def _fail(self, cause: str) -> None:
        self._alert = cause

    def _game(self, table: Table) -> GameScene:
        is_saved = self.match.is_saved and self._results.is_stored
        warning = _(NOT_SAVED) if not is_saved else _(NEARLY_FULL) if self._is_nearly_full else ""
        if self._abandoned and not warning and not table.has_begun:
            name = character_name(self._abandoned)
            warning = _("Your game against {name} counts as a loss until you finish it.", name=name)
        match, record = self.match, table.record
        clocks = tuple(
            ClockFace(match.time_left(seat), match.is_clock_running and seat == record.turn)
            for seat in range(len(record.seats) if record.control else 0)
        )
        game = table_scene(table)._replace(warning=warning, clocks=clocks)
        self._countdown.follow(game)
        return game

    def scene(self) -> Scene:
        table = self.match.table
        game, cards = self._game(table), []
        if self._turning_point and self._turning_point.record != table.record:
            self._turning_point.cancel()
            self._turning_point = None
        if self._turning_point:
            game, cards = game._replace(notes=self._turning_point.notes), [self._turning_point.card()]
        if self._outcome and self._outcome[0] == table.record:
            cards += outcome(*self._outcome[1:], table.record.game.size, table.was_coached)
        game = self._hints.added_to(game) if self._hints else game
        return Scene(
            "game", game, {("#outcome", CHILDREN): tuple(cards)} if cards else {}, "", self._alert, True
        )

    def play(self, move: str) -> None:
        self._alert = ""
        self.match.play(move)

    def act(self, action: str, value: str) -> None:
        match = self.match
        if action == "undo" and match.table.mode == "online":  # it never changes, so stepping back reviews it
            last_but_one = max(0, len(match.table.record.game.moves) - 1)
            self.navigator.push({"view": "review", "game": match.id, "at": str(last_but_one)})
        elif action == "try":
            record = match.table.record
            again = Record(record.game.rewound(int(value)), record.seats)
            self.navigator.push({"game": self.saves.start("single", again, self.clock.now()).id})
        elif action == "chains" and match.table.is_rated and not value:
            self.page.open_dialog(*unrating_dialog(_("Chains"), "chains", "unrated"))
        elif change := {
            "undo": match.undo,
            "redo": match.redo,
            "rematch": self._rematch,
            "retry": match.resume,
        }.get(action):
            self._alert = ""
            change()
        elif action in ("hint", "chains"):
            self._alert = ""
            self.after_loading("screens", lambda: self._coach(action))
        elif action in ("hidden", "shown"):
            match.pause(action == "hidden")
        elif action == "resign":
            self._ask_to_resign()
        elif action == "concede":
            match.resign(int(value))
        elif action == "share":
            self.share(match.table.record)
        elif action == "review":
            self.navigator.push({"view": "review", "game": match.id})

    def _rematch(self) -> None:
        """Whatever led to the finished game now leads to the new one."""
        saves, finished = self.saves, self.match.id
        self.match.rematch()
        if self._link:
            saves.note_link(link_query(self._link), self.match.id)
        if self.match.table.is_rated:
            self._hints = None  # or Chains would stay on
        self._sit_down()
        if not (current := saves.current_game()) or current.id == finished or not current.under_way:
            saves.make_current(self.match.id)
        self.navigator.replace({**self._link, "game": self.match.id})

    def _ask_to_resign(self) -> None:
        record, seat = self.match.table.record, self.match.table.resigner
        if seat is None:
            return
        if len(record.seats) == 2:
            effect = about(
                record,
                seat,
                N_("If you resign, {winner} wins."),
                N_("If {name} resigns, {winner} wins."),
                winner=who(record, 1 - seat),
            )
        else:
            effect = about(
                record,
                seat,
                N_("If you resign, a bot takes your seat and the game goes on."),
                N_("If {name} resigns, a bot takes the seat and the game goes on."),
            )
        parts = [element("p", effect), button(_("Resign"), "concede", str(seat), class_="primary")]
        self.page.open_dialog(_("Resign this game?"), parts, _("Keep playing"))

    def _coach(self, action: str) -> None:
        from game.app.coach.hints import Hints

        if not self.match.table.record.is_over:
            self.match.note_help(action)
        self._hints = self._hints or Hints(self.engine, self._lessons_met(), self._fail)
        self._hints.act(action, self.match.table)

    def _lessons_met(self) -> set[int]:
        is_seasoned = self._results.standing().next_step > KNOWS_THE_COURSE
        return Progress(self.ports.documents).done("lesson") | (LEARNT_BY_PLAYING if is_seasoned else set())

    def close(self) -> None:
        self.match.pause(True)

    def storage_changed(self) -> None:
        self.match.follow()
        self._look_up_result()
