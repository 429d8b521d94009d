"""The organiser's screen, for a projector: the invitation, the time left, the standings and every board."""

from collections.abc import Callable
from math import ceil, sqrt

from game.app.ports import Ports
from game.app.tournament import parts
from game.app.tournament.chooser import stored_card
from game.app.tournament.connecting import NO_RELAY, SUPERSEDED, Connecting
from game.app.tournament.desk import Desk
from game.app.tournament.keeping import Kept, forget_unused, stored_tournaments
from game.formats.links import Fields
from game.i18n.messages import _
from game.online import ports as online
from game.online.tournament.organiser import Organiser
from game.rules.record import Record
from game.storage.kind import original_of
from game.tournament.tournament import Settings, Tournament
from game.view import words
from game.view.elements import SVG, VALUE, Element, button, element
from game.view.scene import ClockFace, GameScene, Scene
from game.view.svg import thumbnail

USUAL_CLOCK = "3+2"


class OrganiserScreen(Desk):
    def __init__(self, fields: Fields, ports: Ports) -> None:
        super().__init__(fields, ports)
        self._organiser: Organiser | None = None
        self._connecting: Connecting | None = None
        self._boards: dict[int, tuple[Record, list[str], Element]] = {}
        self._go: Callable[[], None] = lambda: None
        self._others = stored_tournaments(ports.documents)
        if "#room" not in fields:
            forget_unused(ports.documents, self.clock.now())
            settings = Settings(size=fields.get("size", "4x4"), clock=fields.get("clock", USUAL_CLOCK))
            self.kept = Kept(ports.documents, "", Tournament(settings))
        elif (kept := Kept.load(ports.documents, fields["#room"])) and kept.secret:
            self.kept = kept
        else:  # the organiser's address, on a player's device
            self.clock.after(0, lambda: self.navigator.redirect({"#room": fields["#room"]}))
            return
        self._connecting = Connecting(self, original_of(self.kept.id), self.kept.secret, self._open)

    def _open(self, ports: online.Ports) -> None:
        connecting, documents = self._connecting, self.ports.documents
        assert connecting
        id = self.kept.id or connecting.code
        # Another tab may have gone on with it meanwhile.
        self.kept = Kept.load(documents, id) or Kept(documents, id, self.tournament, connecting.secret)
        self.kept.take_over(self.clock.now())
        self.address = {"mode": "tournament", "#room": id}
        self.navigator.replace(self.address)
        self._code, self._link = connecting.code, self.navigator.link({"#room": connecting.code})
        side, squares = connecting.network.qr_code(self._link)
        self._qr = (
            f'<svg viewBox="0 0 {side} {side}" shape-rendering="crispEdges" aria-hidden="true">'
            f'<path fill="#fff" d="M0 0h{side}v{side}H0z"/><path d="{squares}"/></svg>'
        )
        self._organiser = Organiser(
            self.tournament, self.kept.session, ports, self._save, lambda: self.changed()
        )
        connecting.watch(self._organiser.mailbox.wake)

    def _save(self) -> None:
        self.storage_changed()
        self.kept.save(self.clock.now())

    def storage_changed(self) -> None:
        if self._organiser and self.kept.is_outdated:
            self._organiser.close()
            self.clock.after(0, lambda: None)  # which shows it

    def settle(self) -> None:
        if self._organiser:
            self._organiser.settle()

    def remove(self, player: int) -> None:
        if self._organiser:
            self._organiser.referee.remove(player, self._organiser.clock.now())

    def mark(self, player: int) -> str:
        organiser = self._organiser
        if not organiser or self.tournament.phase == "over":
            return ""
        path = organiser.paths[player]
        if not path.is_present or player in organiser.referee.idle:
            return _("Away")
        return "" if path.is_direct or path.is_connecting else _("By relay")

    def _alert(self, organiser: Organiser) -> str:
        if self.tournament.phase == "over":
            return self.storage_alert()
        if organiser.is_throttled:
            return _(
                "The relays are limiting this network, so players without a direct link must wait. "
                "Put every device on the same Wi-Fi, or play on paper."
            )
        if organiser.mailbox.other_version:
            return _("Somebody has another version of the game. Ask everyone to reload their page.")
        return _(NO_RELAY) if organiser.is_cut_off else self.storage_alert()

    def scene(self) -> Scene | None:
        if not (organiser := self._organiser):
            return None
        tournament, alert = self.tournament, self._alert(organiser)
        if organiser.is_closed:
            return parts.tournament_sheet("player", alert=_(SUPERSEDED))
        if tournament.phase == "over":
            return self.ending()
        if self.on_board is not None:
            return Scene("game", self._large_board(organiser, self.on_board), alert=alert)
        lock = button(_("Let players join") if tournament.is_locked else _("Lock"), "lock")
        if tournament.phase == "lobby":
            unfinished = [
                stored_card(id, data)
                for id, data in self._others.items()
                if not tournament.players and id != self.kept.id and data.get("phase") != "over"
            ]
            controls = element("div", self._invitation(lock), self.settings(), *unfinished[:1])
            return parts.tournament_sheet("lobby", controls, self.standings(), alert=alert)
        pause = (
            button(_("Resume"), "resume", class_="primary")
            if tournament.phase == "paused"
            else button(_("Pause"), "pause")
        )
        progress = element(
            "div",
            element("p", self._progress(), role="timer"),
            element("p", self._news(organiser), role="status"),
            parts.row(pause, button(_("End tournament"), "end")),
            class_="progress",
        )
        return parts.tournament_sheet(
            "running", progress, self._invitation(lock), self.standings(), self._wall(organiser), alert=alert
        )

    def _progress(self) -> str:
        tournament = self.tournament
        if tournament.is_arena:
            return parts.time_text(tournament.seconds_left)
        return parts.round_text(max(1, tournament.round), tournament.rounds)

    def _news(self, organiser: Organiser) -> str:
        if self.tournament.phase == "paused" or organiser.is_cut_off:
            return _("Paused")
        if self.tournament.is_arena and not self.tournament.seconds_left:
            return _("These are the last games.")
        return parts.summary(self.tournament.settings)

    def _invitation(self, lock: Element) -> Element:
        box = element(
            "input",
            id="tournament-link",
            aria_label=_("Invitation link"),
            readonly=True,
            **{VALUE: self._link},
        )
        site = self._link.partition("//")[2].partition("#")[0].rstrip("/")  # where the code is typed
        copy = element("button", _("Copy"), type="button", data_copy="tournament-link")
        advice = (
            _("This tournament is locked.")
            if self.tournament.is_locked
            else _("Scan, send the link, or read out the code.")
        )
        return element(
            "div",
            element("span", role="img", aria_label=_("QR code of the invitation"), **{SVG: self._qr}),
            element("p", element("bdi", site), element("code", self._code), element("small", advice)),
            parts.row(box, copy, lock),
            class_="joining",
            data_locked=self.tournament.is_locked,
        )

    def _wall(self, organiser: Organiser) -> Element:
        """Each board keeps its place until a new game needs it, so that the eye can follow it."""
        tournament, names, boards = self.tournament, self.tournament.names, {}
        live = organiser.referee.turns
        new = [number for number in live if number not in self._boards]
        for number in [new.pop(0) if new and each not in live else each for each in self._boards] + new:
            record, known = tournament.record(number), self._boards.get(number)
            is_same = known and known[0] is record and known[1] == names
            boards[number] = known if known and is_same else (record, names, self._small_board(number))
        self._boards = boards
        across = ceil(sqrt(1.6 * len(boards))) or 1
        tiles = (tile for _record, _names, tile in boards.values())
        return element(
            "div", *tiles, class_="wall", style=f"--across:{across};--down:{ceil(len(boards) / across) or 1}"
        )

    def _small_board(self, number: int) -> Element:
        record = self.tournament.named_record(number)
        sides = (
            element(
                "span",
                element("bdi", seat.name),
                element("b", str(score)),
                class_=f"seat{at + 1}",
                data_lit=at in (record.winners or (record.turn,)),
            )
            for at, (seat, score) in enumerate(zip(record.seats, record.scores, strict=True))
        )
        picture = element("span", class_="thumbnail", **{SVG: thumbnail(record)})
        return button("", "watch", str(number), data_over=record.is_over)._replace(children=(picture, *sides))

    def _large_board(self, organiser: Organiser, number: int) -> GameScene:
        record = self.tournament.named_record(number)
        is_running = self.tournament.phase == "running" and not organiser.is_cut_off and not record.is_over
        left = organiser.referee.clocks(number, organiser.clock.now())
        ticking = record.turn if is_running and record.is_timed else None
        clocks = tuple(ClockFace(each, seat == ticking) for seat, each in enumerate(left))
        status = words.status(record, None) if is_running or record.is_over else _("Paused")
        return GameScene(record, False, status, ("", ""), {"back": True}, clocks=clocks)

    def actions(self, value: str) -> dict[str, Callable[[], object]]:
        tournament = self.tournament
        return super().actions(value) | {
            "lock": tournament.toggle_lock,
            "pause": tournament.pause,
            "resume": tournament.resume,
            "watch": lambda: self.show_board(int(value)),
            "back": lambda: self.show_board(None),
        }

    def act(self, action: str, value: str) -> None:
        if action == "leave":
            self._go()
        elif self._organiser and not self._organiser.is_closed:
            super().act(action, value)

    def key(self, key: str) -> bool:
        if is_used := key == "Escape" and self.on_board is not None:
            self.on_board = None
        return is_used

    def leave(self, address: Fields, go: Callable[[], None]) -> None:
        organiser = self._organiser
        if (
            not organiser
            or organiser.is_closed
            or self.tournament.phase == "over"
            or not self.tournament.players
        ):
            return go()
        self._go = go
        effect = element("p", _("All games pause until you open this tournament again."))
        return self.page.open_dialog(
            _("Leave"), [effect, button(_("Leave"), "leave", class_="primary")], _("Stay")
        )

    def close(self) -> None:
        if self._connecting:
            self._connecting.close()
        if self._organiser and not self._organiser.is_closed:
            self._organiser.store()
            self._organiser.close()
