"""An online room: its lobby, and then its games."""

from collections.abc import Callable

from game.app.play.countdown import Countdown
from game.app.ports import Ports
from game.app.room import dialogs
from game.app.room.alerts import advice_to_keep_the_link, alert_of, why_stopped
from game.app.room.entering import Entrance, private_address
from game.app.room.gateway import Gateway
from game.app.room.lobby import lobby_content
from game.app.room.pacing import Pacer
from game.app.room.phrases import Phrases
from game.app.room.scene import bar_content, online_scene, path_of, rematch_news, stopped_scene
from game.app.room.turn_signal import TurnSignal
from game.app.screen import Screen
from game.formats.links import Fields, looks_in
from game.i18n.messages import _
from game.online.log.code import is_long
from game.online.room.player import Player
from game.online.room.room import Room
from game.play.bot_turns import BotTurns
from game.rules.record import Record, Seat, clean_name
from game.view import words
from game.view.elements import TEXT, VALUE, Content
from game.view.scene import GameScene, Scene


class RoomScreen(Screen):
    def __init__(self, fields: Fields, ports: Ports) -> None:
        """Joins the room with this code, or else hosts a new one."""
        super().__init__(fields, ports)
        self._network: Gateway = ports.network()
        self._bots = BotTurns(self.engine, self.clock, self._fail)
        self._pacer, self._countdown = Pacer(self.clock), Countdown(self.clock, self.page.say)
        self._signal = TurnSignal(self._network, self.page, ports.store)
        self._player: Player | None = None
        self._scene: Scene | None = None
        self._thinking_about: Record | None = None
        self._seat: int | None = None
        self._number: int | None = None
        self._kept = 0  # the last game that was added to the saved ones
        self._bot_alert = self._seat_key = ""
        self._is_storage_promised = True  # until the browser says otherwise
        self._go: Callable[[], None] = lambda: None  # where the player was going, when asked whether to leave
        self._entrance = Entrance(fields, self.page.fields("form"), self._network, ports.saves)
        self._entrance.open(self._enter, self.navigator.refuse)

    @property
    def _address(self) -> Fields:
        return {"#room": self._entrance.code}

    def _enter(self, room: Room) -> None:
        self._player = Player(room)
        self._phrases = Phrases(self._player, self.saves.documents)
        self._stop_watching = self._network.watch(room.connection.wake)
        self.navigator.replace(self._address)  # which also takes a private link out of sight
        self._invitation = self.navigator.link(self._address)
        side, squares = self._network.qr_code(self._invitation)
        self._invitation_content: Content = {
            ("#room-code", TEXT): room.store.code,
            ("p:has(> #room-code)", "hidden"): is_long(room.store.code),  # nobody could read it out
            ("#invitation", VALUE): self._invitation,
            ("#qr", "viewBox"): f"0 0 {side} {side}",
            ("#qr > path", "d"): squares,
        }
        room.changed = self._on_change
        self._on_change()

    def _fail(self, cause: str) -> None:
        self._bot_alert = cause

    def _on_promise(self, is_given: bool) -> None:
        self._is_storage_promised = is_given
        self.changed()

    def _on_change(self) -> None:
        player = self._player
        assert player
        room, state = player.room, player.room.history.state
        if room.seat != self._seat:
            self._seat = room.seat
            if room.seat is not None:
                self.saves.note_room(room.store.code)
                self.page.keep_storage(self._on_promise)
        if state and state.number != self._number:
            before, self._number = self._number, state.number
            if before == 0:  # the lobby goes, perhaps with a name half typed
                self._rename(player, self.page.fields("lobby-name")["name"])
            elif self.is_beneath:  # a rematch has begun under the review
                self.navigator.push(self._address)
        if state:
            self._phrases.listen()
        if state and state.number > self._kept and room.seat is not None and player.record.is_over:
            self._kept = state.number
            self._keep(player)
        record = player.record if state and state.number and player.bots_turn else None
        self._signal.show(bool(state and state.number and player.my_turn))
        if record != self._thinking_about:
            self._thinking_about, self._bot_alert = record, ""
            self._bots.stop()
            if record:
                self._bots.think(record, player.play_for_bot, player.bot_delay)
        self.changed()

    def _keep(self, player: Player) -> str:
        code, now = player.room.store.code, self.clock.now()
        return self.saves.keep_online_game(code, player.state.number, player.record, now)

    def _rename(self, player: Player, typed: str) -> None:
        if (name := clean_name(typed)) != player.room.me.name:
            player.room.request(name=name)

    def scene(self) -> Scene | None:
        if not (player := self._player):
            return None
        # Signing a move takes less time than drawing it, so in a live game the others are sent it first.
        writer = player.room.writer
        if not (self._scene and writer.is_signing and writer.moves) or player.state.by_correspondence:
            self._scene = self._scene_of(player)
        return self._scene

    def _scene_of(self, player: Player) -> Scene:
        room, state, stopped = player.room, player.room.history.state, why_stopped(player)
        alert = stopped or alert_of(player)
        content: Content = {
            ("html", "data-seat"): None if room.seat is None else room.seat + 1,
            ("html", "data-sent"): bool(state and state.by_correspondence and room.is_sent),
            ("#full-page", "data-seat-key"): self._seat_key or None,
        }
        if not state or (stopped and not state.number):
            news = "" if alert else _("Joining room {code}…", code=room.store.code)
            return Scene("lobby", None, {**content, ("#lobby-news", TEXT): news}, "", alert)
        advice = "" if self._is_storage_promised else advice_to_keep_the_link(player)
        if not state.number:
            content = {**content, **self._invitation_content, **lobby_content(player)}
            return Scene(
                "lobby", None, {**content, **({("#turned-away", TEXT): advice} if advice else {})}, "", alert
            )
        if stopped:
            return Scene("game", stopped_scene(player), content, "", alert)
        game, bar = self._game(player), bar_content(player, self._phrases.latest(), self._invitation)
        game = game._replace(warning=game.warning or advice)
        title = _("● Your turn") if game.my_turn else ""
        return Scene("game", game, {**content, **bar}, title, alert or self._bot_alert, not alert)

    def _game(self, player: Player) -> GameScene:
        game, seat = online_scene(player), player.room.seat
        if seat is not None and self._signal.may_notify:
            pressed = ("notify",) * self._signal.notifies
            game = game._replace(actions={**game.actions, "notify": True}, pressed=pressed)
        shown = self._pacer.paced(game.record, seat, self.page.is_hidden())
        if shown is not game.record and shown.game != game.record.game:
            game = game._replace(record=shown, my_turn=False, status=words.status(shown, seat))
        self._countdown.follow(game)
        return game

    def news(self) -> str:
        player = self._player
        return (
            (why_stopped(player) or self._phrases.latest() or rematch_news(player))
            if player and self._number
            else ""
        )

    def play(self, move: str) -> None:
        if self._player:
            self._player.play(move)

    def act(self, action: str, value: str) -> None:
        player = self._player
        if action == "leave":
            self._go()
        elif action == "carry-seat":  # an embed's link to the full page is being followed
            self._seat_key = private_address(player.room)["#seat"] if player else ""
        elif player and player.room.history.state and not self._open_dialog(player, action):
            (self._act_in_a_game if player.state.number else self._act_in_the_lobby)(player, action, value)

    def _open_dialog(self, player: Player, action: str) -> bool:
        if action == "resign":
            self.page.open_dialog(*dialogs.resign_dialog(player))
        elif action == "say":
            self.page.open_dialog(*dialogs.say_dialog(self._phrases.is_muted))
        elif action == "options":
            self.page.open_dialog(*dialogs.options_dialog(player, self._invitation, path_of(player)[1]))
        elif action == "move-seat":
            self.page.open_dialog(*dialogs.seat_dialog(self.navigator.link(private_address(player.room))))
        elif action == "save-name":
            self._rename(player, self.page.fields("new-name")["name"])
        else:
            return False
        return True

    def _act_in_the_lobby(self, player: Player, action: str, value: str) -> None:
        if action == "rename":
            self._rename(player, value)
        elif action == "form":
            chosen = Seat.checked("", None, *looks_in(self.page.fields("form")))
            player.room.request(animal=chosen.animal, colour=chosen.colour)
        elif action == "players":
            player.set_players(int(value))
        elif action == "size":
            player.set_size(value)
        elif action == "first":
            player.set_first(int(value) - 1)
        elif action == "remove":
            player.remove(int(value) - 1)
        elif action.startswith("bot"):
            player.set_bot(int(action.removeprefix("bot")) - 1, int(value) if value else None)
        elif action == "begin":
            player.start()

    def _act_in_a_game(self, player: Player, action: str, value: str) -> None:
        now = self.clock.now()
        if action == "alone":
            self.navigator.push({"game": self.saves.start("single", player.against_bots(), now).id})
        elif action == "review":
            you = {} if player.room.seat is None else {"you": str(player.room.seat + 1)}
            self.navigator.push({"view": "review", "game": self._keep(player), **you, **self._address})
        elif action == "share":
            self.share(player.record)
        elif action == "retry":
            self._thinking_about = None
            self._on_change()
        elif action == "size":
            player.set_size(value)
        elif action == "phrase":
            player.say(value)
        elif action == "rename":
            self._rename(player, value)
        elif action in ("grant", "decline"):
            player.takebacks.answer(action == "grant")
        elif action == "notify":
            self._signal.toggle(self.changed)
        elif simple := {
            "resigned": player.resign,
            "rematch": player.rematch,
            "cover": player.cover,
            "takeback": player.takebacks.ask,
            "mute": self._phrases.toggle_mute,
        }.get(action):
            simple()

    def storage_changed(self) -> None:
        if self._player:
            self._player.room.check_for_a_newer_tab()

    def leave(self, address: Fields, go: Callable[[], None]) -> None:
        if (
            self._player
            and not self.stays_open_under(address)
            and (dialog := dialogs.leave_dialog(self._player))
        ):
            self._go = go
            self.page.open_dialog(*dialog)
        else:
            go()

    def stays_open_under(self, address: Fields) -> bool:
        return (
            self._player is not None
            and address.get("#room") == self._entrance.code
            and "#seat" not in address
        )

    def close(self) -> None:
        self._entrance.is_cancelled = True
        self._signal.show(False)
        if self._player:
            room, state = self._player.room, self._player.room.history.state
            self._stop_watching()
            room.leave(self.navigator.storage_changed)
            may_rejoin = room.superseded or (state and state.in_play and not state.by_correspondence)
            if self.saves.last_room() == room.store.code and not may_rejoin:
                self.saves.note_room(None)
