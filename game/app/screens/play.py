"""Singleplayer and Local."""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.app.ports import Loader, Navigator, Page, Ports
from game.app.screen import Screen
from game.app.sharing import Sharing
from game.rules.messages import _
from game.rules.record import Record
from game.table.bot_turns import BotTurns, Clock, Engine, bot_of, position_of
from game.table.local_match import LocalMatch
from game.table.results import Result, Results, Standing
from game.table.saves import Save, Saves
from game.table.settings import Fields, link_fields, link_query, mode_of, record_of
from game.table.store import NEWER, NOT_SAVED, is_nearly_full
from game.table.table import Table
from game.view.elements import CHILDREN, button, element
from game.view.outcome import outcome
from game.view.scene import GameScene, Scene, table_scene
from game.view.words import NEARLY_FULL, who

if TYPE_CHECKING:
    from game.app.hints import Hints

LOOKING_SECONDS = 2  # at a link's position, before a bot changes it


def open_screen(fields: Fields, ports: Ports) -> Screen:
    saves, now = ports.saves, ports.clock.now()
    link = {} if "start" in fields else link_fields(fields)
    if "start" in fields:
        save = saves.add_table(Table.new(mode_of(fields), record_of(fields)).counting(), now)
        saves.make_home(save.id)
    else:
        save = _saved_game(fields.get("game", ""), saves) or _game_of_link(link, saves, now)
    # The link stays in the address, so that on another device it opens what it opened here.
    ports.navigator.replace(link | {"game": save.id})
    return PlayScreen(
        save,
        link,
        saves,
        ports.page,
        ports.navigator,
        ports.clock,
        ports.engine,
        ports.loader,
        Sharing(ports.page, ports.loader, ports.navigator.link),
    )


def _saved_game(id: str, saves: Saves) -> Save | None:
    save = saves.load(id)
    if saves.is_newer(id):
        raise ValueError(_(NEWER))
    return save


def _game_of_link(link: Fields, saves: Saves, now: float) -> Save:
    """A link to a position shows that position. Any other resumes the game that it began."""
    if not link:
        raise ValueError(_("That game is not saved on this device. To send a game to another, use Share."))
    fields, query = {"mode": "local", **link}, link_query(link)
    save = None if link.keys() & {"moves", "setup", "scores"} else saves.from_link(query)
    if not save or save.table.record.is_over:
        save = saves.add_table(Table.new(mode_of(fields), record_of(fields)).counting(), now)
    saves.note_link(query, save.id)
    return save


class PlayScreen(Screen):
    def __init__(
        self,
        save: Save,
        link: Fields,
        saves: Saves,
        page: Page,
        navigator: Navigator,
        clock: Clock,
        engine: Engine,
        loader: Loader,
        sharing: Sharing,
    ) -> None:
        self._link, self._saves, self._page, self._clock = link, saves, page, clock
        self._navigator, self._engine, self._loader, self._sharing = navigator, engine, loader, sharing
        self._results = Results(saves.store, page.warn)
        self._hints: Hints | None = None
        self._trouble, self._is_nearly_full = "", False
        self._outcome: tuple[Record, Result, Standing] | None = None
        bots = BotTurns(engine, clock, self._fail)
        self.match = LocalMatch(
            save, saves, bots, clock, lambda: self.changed(), page.after_paint, self._finished
        )
        for seat in {seat for seat in save.table.record.seats if seat.level}:
            self._engine.warm_up(position_of(save.table.record.game) | bot_of(seat))
        is_unseen = link.keys() & {"moves", "setup"} and clock.now() - save.time / 1000 < LOOKING_SECONDS
        self.match.resume(LOOKING_SECONDS if is_unseen else 0)

    def _finished(self) -> None:
        table = self.match.table
        if result := self._results.note(self.match.id, table, self._clock.now()):
            self._outcome = table.record, result, self._results.standing()
        self._is_nearly_full = is_nearly_full(self._saves.store)
        self._page.keep_storage()

    def _fail(self, cause: str) -> None:
        self._trouble = cause

    def _game(self, table: Table) -> GameScene:
        is_saved = self.match.is_saved and self._results.is_stored
        warning = _(NOT_SAVED) if not is_saved else _(NEARLY_FULL) if self._is_nearly_full else ""
        return table_scene(table)._replace(warning=warning)

    def scene(self) -> Scene:
        game, content = self._game(self.match.table), {}
        if self._outcome and self._outcome[0] == game.record:
            content = {("#outcome", CHILDREN): outcome(*self._outcome[1:], game.record.game.size)}
        game = self._hints.added_to(game) if self._hints else game
        return Scene("game", game, content, "", self._trouble, True)

    def scene_after(self, move: str) -> Scene | None:
        if self._hints and self._hints.is_showing:  # what the coach adds cannot be foreseen
            return None
        return Scene("game", self._game(self.match.table.play(move)))

    def play(self, move: str) -> None:
        self._trouble = ""
        self.match.play(move)

    def act(self, action: str, value: str) -> None:
        match = self.match
        if step := {
            "undo": match.undo,
            "redo": match.redo,
            "rematch": self._rematch,
            "retry": match.resume,
        }.get(action):
            self._trouble = ""
            step()
        elif action in ("hint", "chains"):
            self._trouble = ""
            self._loader.load("hints", lambda failure: self._coach(action, failure))
        elif action == "resign":
            self._ask_to_resign()
        elif action == "concede":
            match.resign(int(value))
        elif action == "share":
            self._sharing.offer(match.table.record)
        elif action == "review":
            self._navigator.push({"view": "review", "game": match.id})

    def _rematch(self) -> None:
        """Whatever led to the finished game now leads to the new one."""
        saves, finished = self._saves, self.match.id
        self.match.rematch()
        if self._link:
            saves.note_link(link_query(self._link), self.match.id)
        if not (home := saves.home()) or home.id == finished or not home.under_way:
            saves.make_home(self.match.id)
        self._navigator.replace({**self._link, "game": self.match.id})

    def _ask_to_resign(self) -> None:
        record, seat = self.match.table.record, self.match.table.resigner
        if seat is None:
            return
        if len(record.seats) == 2:
            effect = _(
                "If {name} resigns, {winner} wins.", name=who(record, seat), winner=who(record, 1 - seat)
            )
        else:
            effect = _(
                "If {name} resigns, a bot takes the seat and the game goes on.", name=who(record, seat)
            )
        parts = [element("p", effect), button(_("Resign"), "concede", str(seat), class_="primary")]
        self._page.open_dialog(_("Resign this game?"), parts, _("Keep playing"))

    def _coach(self, action: str, failure: str) -> None:
        if failure:
            return self._fail(failure)
        from game.app.hints import Hints

        if not self.match.table.record.is_over:
            self.match.note_help()
        self._hints = self._hints or Hints(self._engine, self._fail)
        return self._hints.act(action, self.match.table)

    def storage_changed(self) -> None:
        self.match.follow()
