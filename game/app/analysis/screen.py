"""The analysis board. A review is this board, opened on a saved game."""

from collections.abc import Callable

from game.app.analysis.against_bots import against_bots, choice_of_side
from game.app.analysis.checksum import checksum
from game.app.analysis.cursor import KEYS
from game.app.analysis.embedding import puzzle_address
from game.app.analysis.evaluator import Evaluator
from game.app.analysis.saved_analysis import SavedAnalysis
from game.app.analysis.scene import Showing, game_scene, panel_content
from game.app.ports import Ports
from game.app.routes import HOME
from game.app.screen import Screen
from game.coach.findings import Advice
from game.coach.mistakes import Mistake, worst
from game.engine import requests
from game.engine.requests import Limit
from game.formats.links import Fields, diagram_query, position_fields
from game.formats.studies import study_address
from game.i18n.messages import N_, _
from game.play.bot_turns import pause_before
from game.ports import Cancel
from game.rules.errors import parse_int
from game.rules.game import Game
from game.rules.record import Record
from game.storage.store import NOT_SAVED
from game.view.elements import CHILDREN, VALUE, Content, Element, button, link
from game.view.scene import Scene

PLAY_OUT_SECONDS = 0.7


def _own_seat(record: Record, fields: Fields) -> int | None:
    if isinstance(given := parse_int(fields.get("you", "")), int) and 1 <= given <= len(record.seats):
        return given - 1
    return record.people[0] if len(record.people) == 1 else None


class AnalysisScreen(Screen):
    def __init__(self, fields: Fields, ports: Ports) -> None:
        super().__init__(fields, ports)
        self._work = work = SavedAnalysis(fields, ports.saves, ports.navigator, ports.clock)
        self._cursor = cursor = work.cursor
        self._reviewed = work.reviewed
        self._you, self._draft = _own_seat(cursor.record, work.address), cursor.tree.at(cursor.path).comment
        self._deleted: tuple[Record, tuple[str, ...]] | None = None
        self._undo_label = ""
        # To the worst mistake, unless the player steps first.
        self._may_jump = bool(work.reviewed) and "at" not in work.address
        self._stop_playing: Cancel | None = None
        self._every_line = False
        self._is_set_aside = False  # a mistake's explanation made way for a switch
        self._evaluator = Evaluator(self.engine, cursor, self.page.is_hidden, self._on_learnt)
        self._evaluator.resume()

    def _on_learnt(self) -> None:
        """The review goes backward, so the first proven swing that it finds is the one that decided the game."""
        mistake = self._may_jump and worst(self._cursor.record, self._evaluator.mistakes, self._you)
        is_final = not self._evaluator.is_reviewing
        if mistake and (is_final or mistake.kind in ("lost", "drew")):
            self._may_jump = False
            self._go_before(mistake)
            self._note()
        self._may_jump &= not is_final

    def _go_before(self, mistake: Mistake) -> None:
        self._cursor.go(self._cursor.record.game.moves[: mistake.at])

    @property
    def _lessons(self) -> list[Mistake]:
        """The player's own proven mistakes; or, where two shared the device, both sides'."""
        return [
            each
            for each in self._evaluator.mistakes
            if each.kind != "probably" and self._you in (None, each.seat)
        ]

    @property
    def _explained(self) -> Mistake | None:
        return None if self._is_set_aside else self._evaluator.mistake_ahead()

    def scene(self) -> Scene:
        cursor, evaluator = self._cursor, self._evaluator
        actions = {"previous": bool(cursor.path), "next": bool(cursor.following), "share": True}
        if self._reviewed:
            actions |= {"try": not cursor.game.is_over, "back": True}
        else:
            actions |= {"against-bot": not cursor.game.is_over, "new": True}
        if cursor.game.players == 2 and (self._reviewed or evaluator.mistakes):
            actions["mistake"] = bool(evaluator.mistakes)
        warning = "" if self._work.is_stored else _(NOT_SAVED)
        showing = Showing(self._explained, self._every_line)
        game = game_scene(cursor, evaluator, showing, actions)._replace(
            warning=warning, extras=self._extras()
        )
        practise = button(_("Learn from your mistakes"), "practise", class_="primary")
        offers = [practise] if self._lessons and not evaluator.is_reviewing else []
        if self._deleted:
            offers.append(button(_(self._undo_label), "undelete"))
        content: Content = {("#comment", VALUE): self._draft, ("#move-tools", CHILDREN): tuple(offers)}
        title = _("Review") if self._reviewed else _("Analysis board")
        return Scene(
            "game",
            game,
            {**panel_content(cursor, evaluator, showing), **content},
            title,
            evaluator.failure,
            True,
        )

    def _extras(self) -> tuple[Element, ...]:
        cursor, goes_on = self._cursor, not self._cursor.game.is_over
        tools = {
            "play-out": (_("Stop") if self._stop_playing else _("Play it out"), goes_on),
            "promote": (_("Make main line"), not cursor.is_on_main_line),
            "delete": (_("Delete from here"), bool(cursor.path)),
            "edit": (_("Edit position"), True),
        }
        if self._reviewed:
            tools["against-bot"] = _("Play a bot"), goes_on
        if self._reviewed and self._reviewed.table.record.game != cursor.record.game:
            tools["restore"] = _("Restore the game as played"), True
        buttons = [
            button(label, action, aria_disabled=not is_on and "true")
            for action, (label, is_on) in tools.items()
        ]
        is_a_puzzle = goes_on and cursor.game.players == 2
        buttons += [
            button(_("Embed as a study"), "embed-study"),
            button(_("Embed as a puzzle"), "embed-puzzle", aria_disabled=not is_a_puzzle and "true"),
        ]
        if self.page.can_download:
            buttons.append(link(_("Diagram"), diagram_query(cursor.shown), class_="button"))
        return tuple(buttons)

    def play(self, move: str) -> None:
        self._change(lambda: self._cursor.play(move))

    def key(self, key: str) -> bool:
        if key in KEYS:
            self.act(KEYS[key], "")
        return key in KEYS

    def act(self, action: str, value: str) -> None:
        cursor, deleted = self._cursor, self._deleted
        changes: dict[str, Callable[[], None]] = {
            **cursor.motions(),
            "seek": lambda: cursor.go(
                cursor.record.game.moves[: max(0, int(float(value) * len(cursor.main_line)))]
            ),
            "goto": lambda: self._go_to(parse_int(value)),
            "mistake": self._go_to_next_mistake,
            "promote": cursor.promote,
            "undelete": lambda: cursor.restore(*deleted) if deleted else None,
            "comment": lambda: cursor.comment(value),
        }
        if action in changes:
            self._change(changes[action])
            self._draft = value if action == "comment" else self._draft  # as typed, with its last space
        elif action == "candidate" and value in cursor.game.legal_moves:
            self.play(value)
        elif action in ("every-line", "nimstring", "think"):
            self._switch(action)
        elif action == "delete" and cursor.path:
            self._change_undoably(cursor.delete, N_("Undo the deletion"))
        elif action == "restore":
            self._change_undoably(self._restore_the_game, N_("Undo"))
        elif action == "play-out":
            was_playing = self._stop_playing
            self._change(lambda: None)
            if not was_playing:
                self._play_out()
        elif action in ("retry", "shown"):
            self._evaluator.resume()
        else:
            self._go_elsewhere(action, value)

    def _switch(self, action: str) -> None:
        evaluator = self._evaluator
        if action == "think":
            evaluator.thinks_longer ^= True
        else:
            was_on = self._every_line if action == "every-line" else evaluator.wants_nimstring
            self._is_set_aside = is_on = not was_on or bool(self._explained)  # which had hidden it
            self._every_line = is_on and action == "every-line"
            evaluator.wants_nimstring = is_on and action == "nimstring"
        self._may_jump = False
        evaluator.resume()

    def _change(self, change: Callable[[], None]) -> None:
        if self._stop_playing:
            self._stop_playing()
        self._stop_playing, self._may_jump, before = None, False, self._cursor.record
        change()
        self._is_set_aside = False
        if self._cursor.record is not before:  # stepping about leaves the way back open
            self._deleted = None
        self._note()
        self._evaluator.resume()

    def _note(self) -> None:
        self._work.note()
        self._draft = self._cursor.tree.at(self._cursor.path).comment

    def storage_changed(self) -> None:
        if record := self._work.changed_elsewhere():
            path = self._cursor.path
            self._change(lambda: self._cursor.restore(record, path if path in record.tree else ()))

    def _go_to(self, place: object) -> None:
        """A marked move opens on the choice that was made, and a second press on its result."""
        cursor = self._cursor
        if (path := cursor.path_at(place)) is not None:
            is_marked = path in [cursor.record.game.moves[: each.at + 1] for each in self._evaluator.mistakes]
            cursor.go(path[:-1] if is_marked and cursor.path != path[:-1] else path)

    def _go_to_next_mistake(self) -> None:
        if mistakes := self._evaluator.mistakes:
            self._go_before(next((each for each in mistakes if each.at > self._cursor.shared), mistakes[0]))

    def _change_undoably(self, change: Callable[[], None], label: str) -> None:
        before = self._cursor.record, self._cursor.path
        self._change(change)
        self._deleted, self._undo_label = before, label

    def _restore_the_game(self) -> None:
        if self._reviewed:
            played = self._reviewed.table.record
            tree = self._cursor.tree.with_main_line(played.game.moves)
            self._cursor.restore(played.with_tree(tree), played.game.moves)

    def _play_out(self) -> None:
        due = self.clock.now() + pause_before(self._cursor.shown)

        def draw(move: str) -> None:
            self.play(move)
            self._play_out()

        def on_reply(reply: Advice) -> None:
            self._stop_playing = self.clock.after(max(0, due - self.clock.now()), lambda: draw(reply["move"]))

        def on_error(cause: str) -> None:
            self._stop_playing, self._evaluator.failure = None, cause

        if not self._cursor.game.is_over and not self.page.is_hidden():
            request = requests.advice(self._cursor.game, Limit(PLAY_OUT_SECONDS), values_first=True)
            self._stop_playing = self.engine.ask(request, on_reply, on_error)

    def _go_elsewhere(self, action: str, value: str) -> None:
        cursor, shown = self._cursor, self._cursor.shown
        room = {"#room": self._work.address["#room"]} if "#room" in self._work.address else {}
        if action == "back":
            self.navigator.push(room or ({"game": self._reviewed.id} if self._reviewed else HOME))
        elif action == "share":
            on_screen = shown.with_tree(cursor.tree.with_main_line(cursor.path))
            self.share(on_screen, position_fields(shown) | {"mode": "analysis"}, cursor.record)
        elif action in ("embed-study", "embed-puzzle"):
            self._embed(as_puzzle=action == "embed-puzzle")
        elif action == "edit":
            fields = position_fields(Record.of_people(Game.from_position(cursor.game.position)))
            del fields["mode"]
            self.navigator.push({"view": "editor"} | fields)
        elif action == "practise":
            self._work.note(must_save=True)
            moves = ",".join(f"{each.at + 1}-{each.goal}" for each in self._lessons)
            way_back = {"of": self._work.address["game"]} | {
                name: self._work.address[name] for name in ("you", "#room") if name in self._work.address
            }
            self.navigator.push(
                {"view": "mistakes", "game": self._work.id, "list": moves, "check": checksum(cursor.record)}
                | way_back
            )
        elif action == "against-bot":
            self.page.open_dialog(_("Play a bot from here"), choice_of_side(shown), _("Cancel"))
        elif action == "challenge":
            self._start(against_bots(shown, int(value), int(self.page.fields("challenge")["bot"])))
        elif action == "try":
            self._try_again()

    def _embed(self, as_puzzle: bool) -> None:
        cursor = self._cursor
        try:
            address = puzzle_address(cursor) if as_puzzle else cursor.placed(study_address(cursor.record))
        except ValueError as error:
            return self.page.warn(str(error))
        return self.page.open_builder(self.navigator.link(address))

    def _try_again(self) -> None:
        """The player keeps their own side. Just after a mistake of theirs, it is taken back."""
        cursor, ahead = self._cursor, self._evaluator.mistake_ahead()
        record, at = cursor.shown, len(cursor.path) - 1
        is_after_one = cursor.is_on_main_line and any(
            each.at == at and self._you in (None, each.seat) for each in self._evaluator.mistakes
        )
        if is_after_one and not (ahead and self._you in (None, ahead.seat)):
            record = record.rewound(at)
        self._start(against_bots(record, record.turn if self._you is None else self._you))

    def _start(self, record: Record) -> None:
        self.navigator.push({"game": self.saves.start("single", record, self.clock.now()).id})
