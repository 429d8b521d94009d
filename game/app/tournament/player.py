"""A player's screen: a name, then their games, with the standings or a bot in between."""

from collections.abc import Callable
from math import ceil, inf

from game.app.ports import Ports
from game.app.screen import Screen
from game.app.tournament import parts
from game.app.tournament.connecting import NO_RELAY, SUPERSEDED, Connecting
from game.app.tournament.keeping import forget_unused
from game.formats.links import Fields
from game.i18n.messages import _, ngettext
from game.online import ports as online
from game.online.tournament.code import read_tournament_code
from game.online.tournament.player import Player
from game.play.bot_turns import BotTurns
from game.rules.game import Game
from game.rules.ladder import STAND_IN
from game.rules.record import Record, Seat
from game.storage.store import NOT_SAVED
from game.storage.tournaments import TICKET
from game.tournament.referee import NO_SHOW_SECONDS
from game.tournament.tournament import MOST_PLAYERS, nickname
from game.view import words
from game.view.elements import Element, button, element, link
from game.view.names import bot_label, in_a_sentence
from game.view.scene import ClockFace, GameScene, Scene

NOT_FOUND_SECONDS = 10


class PlayerScreen(Screen):
    def __init__(self, fields: Fields, ports: Ports) -> None:
        super().__init__(fields, ports)
        self._code = read_tournament_code(fields["#room"])
        self.navigator.replace({"#room": self._code})
        forget_unused(ports.documents, self.clock.now())
        self._ticket = ports.documents.get(TICKET, self._code) or {
            "secret": "",
            "name": "",
            "session": 0,
            "kept": 0,
        }
        self._player: Player | None = None
        self._bots = BotTurns(self.engine, self.clock, self.page.warn)
        self._warm_up: Record | None = None
        self._shown = 0  # the count of the game on the board
        self._opened_at = inf
        self._usual_name = self.page.fields("form").get("name", "")
        self._go: Callable[[], None] = lambda: None
        self._connecting = Connecting(self, self._code, self._ticket["secret"], self._open)

    def _open(self, ports: online.Ports) -> None:
        self._ticket = self.ports.documents.get(TICKET, self._code) or self._ticket
        session = max(self._ticket["session"] + 1, int(self.clock.now()))
        self._store_ticket(secret=self._connecting.secret, session=session)
        self._player = Player(self._code, session, self._ticket["kept"], ports, self._keep, self._on_change)
        self._opened_at = self._player.clock.now()
        self._connecting.watch(self._player.mailbox.wake)
        if self._ticket["name"]:
            self._player.join(self._ticket["name"])

    def _store_ticket(self, **changes: object) -> None:
        self._ticket = self._ticket | {"session": self._ticket["session"] + 1} | changes
        self.ports.documents.put(TICKET, self._ticket, self._code)

    def _keep(self, count: int, record: Record) -> None:
        self.saves.keep_online_game(self._code, count, record, self.clock.now())

    def _on_change(self) -> None:
        if (player := self._player) and player.view:
            if not self._ticket.get("admitted") or player.kept > self._ticket["kept"]:
                self._store_ticket(admitted=True, kept=player.kept)
            if player.is_playing:
                self._shown = player.view.number
            if player.is_playing or player.phase == "over":
                self._set_warm_up(None)
        self.changed()

    def storage_changed(self) -> None:
        stored = self.ports.documents.get(TICKET, self._code)
        if self._player and stored and stored["session"] > self._ticket["session"]:
            self._player.close()

    def _alert(self, player: Player) -> str:
        if player.is_closed:
            return _(SUPERSEDED)
        if player.view and player.view.is_removed:
            return _("The organiser has removed you from this tournament.")
        notice = player.notice
        if notice and not player.view and not self._ticket.get("admitted") and notice.phase != "over":
            if notice.is_full:
                return _("This tournament is full: the limit is {limit} players.", limit=MOST_PLAYERS)
            if notice.is_locked:
                return _("This tournament is locked. Ask the organiser to let you in.")
        if player.is_cut_off and player.phase != "over":
            return _(NO_RELAY)
        if player.mailbox.was_throttled and not player.is_answered and not player.uplink.is_open:
            return _(
                "The relays that pass moves between players are refusing this device just now. Wait a minute, or try "
                "another network. If it lasts, tell the site’s owner. This page keeps trying."
            )
        if not notice and player.mailbox.other_version:
            return _("Somebody has another version of the game. Ask everyone to reload their page.")
        if not notice and player.clock.now() - self._opened_at > NOT_FOUND_SECONDS:
            return _(
                "No tournament was found under this code. Check it with the organiser. This page keeps looking."
            )
        return "" if self.ports.documents.is_saved(TICKET, self._code) else _(NOT_SAVED)

    def _why_paused(self, player: Player) -> str:
        if player.is_out_of_touch:
            return _("No connection") if player.is_cut_off else _("Paused until the organiser is back")
        return _("Paused by the organiser") if player.phase == "paused" else ""

    def _news(self, player: Player) -> str:
        view = player.view
        if player.phase == "over":
            return _("The tournament is over.")
        if paused := self._why_paused(player):
            return paused
        if not view:
            return _("Taking your seat…")
        if player.phase == "lobby":
            return _("You are in, {name}. Wait for the organiser to start.", name=in_a_sentence(view.name))
        if view.is_idle:
            return _("You missed a game. Say when you are ready for the next.")
        if view.has_bye:
            return _("{name} sits this round out, and gets a point.", name=in_a_sentence(view.name))
        is_last_round = player.notice and player.notice.round >= player.notice.rounds
        if not player.seconds_left if player.settings.system == "arena" else is_last_round:
            return _("These are the last games.")
        return _("Your next game starts by itself.")

    def _standing(self, player: Player) -> str:
        notice, view, facts = player.notice, player.view, []
        if notice and view and view.rank and notice.phase != "lobby":
            facts.append(_("Place {rank} of {total}", rank=view.rank, total=notice.players))
            facts.append(_("Points: {points}", points=parts.points_text(view.half_points / 2)))
        if notice and notice.phase in ("running", "paused"):
            is_arena = player.settings.system == "arena"
            facts.append(
                ngettext("{count} minute left", "{count} minutes left", ceil(player.seconds_left / 60))
                if is_arena
                else parts.round_text(notice.round, notice.rounds)
            )
        return " · ".join(facts)

    def scene(self) -> Scene | None:
        if not (player := self._player):
            return None
        alert, view = self._alert(player), player.view
        if player.is_closed or (view and view.is_removed):
            return parts.tournament_sheet("player", alert=alert)
        if self._warm_up:
            return Scene("game", self._warm_up_game(player, self._warm_up), alert=alert)
        if (
            player.record
            and view
            and view.number == self._shown
            and player.phase != "over"
            and not view.is_idle
        ):
            game, title = self._game(player, player.record), _("● Your turn") if player.my_turn else ""
            return Scene("game", game, {("html", "data-seat"): player.seat + 1}, title, alert)
        about = parts.note(parts.summary(player.settings) if player.notice else self._code)
        if not player.name and player.phase != "over":
            form = parts.name_form("entry", _("Your name"), self._usual_name, _("Join"), "enter")
            return parts.tournament_sheet("player", about, form, alert=alert)
        return parts.tournament_sheet("player", about, *self._between_games(player, alert), alert=alert)

    def _between_games(self, player: Player, alert: str) -> list[Element | None]:
        view, is_over = player.view, player.phase == "over"
        own = view.name if view else None
        rows = [
            parts.table_row(rank, element("bdi", name), points, aria_current=name == own and "true")
            for rank, name, points in player.leaders
        ]
        if is_over:
            offer = link(_("My games"), "view=games", class_="button primary")
        elif view and view.is_idle:
            offer = button(_("I am ready"), "ready", class_="primary")
        else:
            offer = button(_("Play a bot while you wait"), "against-bot", hidden=not view)
        return [
            element("p", self._news(player) if view or not alert else "", role="status"),
            parts.podium(player.leaders) if is_over else None,
            parts.note(self._standing(player)),
            offer,
            parts.standings_table(rows) if rows and player.phase != "lobby" else None,
        ]

    def _game(self, player: Player, record: Record) -> GameScene:
        status = ("" if record.is_over else self._why_paused(player)) or words.status(record, player.seat)
        is_running = player.is_running and record.is_timed and not record.is_over
        clocks = tuple(
            ClockFace(left, is_running and seat == record.turn) for seat, left in enumerate(player.clocks())
        )
        captions = tuple(_("You") if seat == player.seat else "" for seat in range(2))
        actions = {"against-bot": True, "back": True} if record.is_over else {"resign": player.is_running}
        footnote = self._news(player) if record.is_over else self._standing(player)
        if player.my_turn and not record.is_timed:
            limit = NO_SHOW_SECONDS if player.settings.system == "arena" else player.clocks()[player.seat]
            footnote = ngettext(
                "Draw your first line within {count} second.",
                "Draw your first line within {count} seconds.",
                max(1, ceil(limit - player.turn_seconds)),
            )
        return GameScene(
            record, player.my_turn, status, captions, actions, footnote, player.seat, clocks=clocks
        )

    def _warm_up_game(self, player: Player, record: Record) -> GameScene:
        actions = {"back": True} | ({"rematch": True} if record.is_over else {})
        footnote = " ".join((_("This game does not count."), self._news(player)))
        my_turn, captions = not record.is_over and not record.turn, (_("You"), bot_label(STAND_IN))
        return GameScene(record, my_turn, words.status(record, 0), captions, actions, footnote, 0)

    def _set_warm_up(self, record: Record | None) -> None:
        self._warm_up = record
        self._bots.stop()
        if record and record.turn and not record.is_over:
            self._bots.think(record, lambda line: self._set_warm_up(record.play(line)))

    def play(self, move: str) -> None:
        if self._warm_up:
            self._set_warm_up(self._warm_up.play(move))
        elif self._player:
            self._player.play(move)

    def _enter(self, player: Player) -> None:
        try:
            name = nickname(self.page.fields("entry")["name"])
        except ValueError as error:
            return self.page.warn(str(error))
        self._store_ticket(name=name)
        return player.join(name)

    def act(self, action: str, value: str) -> None:
        if action == "leave":
            return self._go()
        if not (player := self._player) or player.is_closed:
            return None
        if action == "enter":
            self._enter(player)
        elif action == "ready":
            self._shown = 0
            player.come_back()
        elif action == "resign":
            press = button(_("Resign"), "resigned", str(self._shown), class_="primary")
            self.page.open_dialog(
                _("Resign this game?"), [element("p", _("The game ends.")), press], _("Keep playing")
            )
        elif action == "resigned" and value == str(
            self._shown
        ):  # and not the game after the one that was meant
            player.resign()
        elif action in ("against-bot", "rematch", "back") and player.view and not player.is_playing:
            seats, self._shown = (Seat(player.view.name), Seat(bot=STAND_IN)), 0
            self._set_warm_up(None if action == "back" else Record(Game(player.settings.size), seats))
        return None

    def leave(self, address: Fields, go: Callable[[], None]) -> None:
        player = self._player
        if not player or player.is_closed or not player.is_playing:
            return go()
        self._go = go
        effect = element("p", _("Your clock keeps running. Open the invitation again to come back."))
        return self.page.open_dialog(
            _("Leave"), [effect, button(_("Leave"), "leave", class_="primary")], _("Stay")
        )

    def close(self) -> None:
        self._connecting.close()
        if self._player and not self._player.is_closed:
            self._player.leave()
