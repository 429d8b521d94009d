"""Write a bot, or open one, and try it. Only a press runs the code: no address does, and no file."""

from binascii import a2b_base64
from collections.abc import Callable

from game.app.bot.board import BotGame
from game.app.bot.editor import editor
from game.app.bot.files import LONGEST_CODE, Files, code_in, too_long
from game.app.bot.results import analysis_address, estimate_parts, failure_parts, log_part
from game.app.bot.runner import Failure, Runner
from game.app.bot.trial import SIZE, Trial
from game.app.bot.turns import Turns
from game.app.ports import Ports
from game.app.screen import Screen
from game.formats.links import Fields
from game.i18n.messages import _
from game.rules.game import Game
from game.rules.ladder import LEVEL_STEPS
from game.storage.store import NOT_SAVED
from game.view.elements import CHILDREN, VALUE, Element, button, element, field, icon, size_options
from game.view.names import bot_options
from game.view.scene import Scene, sheet

BOARD = {"board": "1"}


class BotScreen(Screen):
    def __init__(self, fields: Fields, ports: Ports) -> None:
        super().__init__(fields, ports)
        self._bot_page = ports.bot_page()
        self._files = Files(ports.documents, self.clock, self._bot_page.example, fields.get("file", ""))
        self._runner = Runner(self._bot_page, self.clock, self._fail, lambda: self.changed())
        self._turns = Turns(self._runner, self.engine, self._fail)
        self._choices = {"size": SIZE, "step": str(LEVEL_STEPS["easy"])}
        self._is_running = self._is_at_board = False
        self._was_at_board = False  # this entry of the history was, so the next game can use it again
        self._game: BotGame | None = None
        self._result: Failure | Trial | str | None = (
            None  # the text is its line on an empty board, if it has one
        )
        self._named = self._address()
        self.navigator.replace(self._named)
        self._runner.warm_up()

    def _address(self) -> dict[str, str]:
        files = self._files
        return {"view": "bot"} | ({"file": files.id} if files.id in files.stored else {})

    def scene(self) -> Scene:
        if self._game and self._is_at_board:
            game, log = self._game.scene(), log_part(self._runner.log)
            back = button("", "edit")._replace(children=(icon("pencil"), _("Edit the code")))
            tools = (back, *game.toolbar.in_sight)
            content = {("#tools", CHILDREN): tools, ("#outcome", CHILDREN): (log,) if log else ()}
            return Scene("game", game, content, _("Write a bot"))
        files, result = self._files, self._result
        marked = result.line if isinstance(result, Failure) and files.code == self._runner.code else 0
        outcome = element(
            "div", *self._outcome(), class_="result", role="status", aria_busy=self._is_running and "true"
        )
        beside = element("div", self._controls(), outcome, log_part(self._runner.log), _crib())
        bench = element("div", editor(files, marked, self.page.can_download), beside, class_="bench")
        return sheet(_("Write a bot"), bench)._replace(alert=self._warning())

    def _warning(self) -> str:
        if len(self._files.code) > LONGEST_CODE:
            return _("{cause} Until it is shorter, it is neither saved nor run.", cause=too_long())
        return "" if self._files.is_saved else _(NOT_SAVED)

    def _controls(self) -> Element:
        def choice(label: str, name: str, *options: Element | str) -> Element:
            return field(label, element("select", *options, data_change=name, **{VALUE: self._choices[name]}))

        # Translators: "Run" runs the code of the player's bot.
        run = button(_("Stop"), "stop") if self._is_running else button(_("Run"), "run")
        return element(
            "div",
            choice(_("Board"), "size", *size_options()),
            button(_("Play against it"), "play", class_="primary"),
            choice(_("Opponent"), "step", *bot_options()),
            button(_("Watch it play"), "watch"),
            run,
            button(_("Which step does it equal?"), "rate"),
            class_="controls",
        )

    def _outcome(self) -> list[Element]:
        result, parts = self._result, []
        if self._is_running:
            share = f"{result.progress:.2f}" if isinstance(result, Trial) else None
            parts.append(element("progress", value=share, aria_label=_("Your bot is running")))
        if isinstance(result, Failure):
            parts += failure_parts(result)
        elif isinstance(result, Trial):
            parts += estimate_parts(result.estimate, result.is_finished)
        elif result is not None:
            ran = (
                _("On an empty board, it draws {line}.", line=result)
                if result
                else _("It ran with no error.")
            )
            parts.append(element("p", ran))
        return parts

    def act(self, action: str, value: str) -> None:
        files = self._files
        if action == "code":
            if not files.stored:
                self.page.keep_storage()
            files.edit(value)
        elif action in self._choices:
            self._choices[action] = value
        elif action in ("run", "play", "watch", "rate"):
            self._start(action)
        elif action == "stop":
            self._stop()
        elif action == "download":
            self.page.download(files.name, files.code)
        elif action == "delete":
            parts = [
                element("code", files.labels()[files.id]),
                button(_("Delete"), "remove", class_="primary"),
            ]
            self.page.open_dialog(_("Delete this bot?"), parts, _("Cancel"))
        elif action == "file":
            name = self._bot_page.chosen_file()
            self.after_loading("decoder", lambda: self._open(name, a2b_base64(value)))
        elif change := {
            "choose": lambda: files.choose(value),
            "add": files.add_example,
            "remove": files.delete,
        }.get(action):
            self._change_file(change)
        elif self._game:
            self._act_at_board(self._game, action)
        self._rename()

    def _rename(self) -> None:
        if not self._is_at_board and not self.is_beneath and self._named != self._address():
            self._named = self._address()
            self.navigator.replace(self._named)

    def _open(self, name: str, file: bytes) -> None:
        try:
            code = code_in(file)
        except ValueError as error:
            self.page.warn(_("{cause} Nothing has been changed.", cause=error))
        else:
            self.page.keep_storage()
            self._change_file(lambda: self._files.add(name, code))
            self._rename()

    def _change_file(self, change: Callable[[], None]) -> None:
        self._clear()
        change()

    def _clear(self) -> None:
        self._stop()
        self._game, self._result, self._runner.log = None, None, ""

    def _start(self, action: str) -> None:
        if len(self._files.code) <= LONGEST_CODE:
            self._clear()
            self._is_running = True
            self._runner.load(self._files.code, lambda has_move: self._loaded(action, has_move))

    def _loaded(self, action: str, has_move: bool) -> None:
        size, step = self._choices["size"], int(self._choices["step"])
        if action == "run" and has_move:
            self._runner.ask(Game(size), self._end)
        elif not has_move:
            self._end("" if action == "run" else Failure("no move"))
        elif action == "rate":
            self._result = Trial(self._turns, self.clock, self._stop)
            self._result.next_game()
        else:
            game = BotGame(
                self._turns, self.clock, self._files.name, size, step if action == "watch" else None
            )
            self._game = game
            (self.navigator.redirect if self._was_at_board else self.navigator.push)(self._named | BOARD)
            self._was_at_board = False
            game.go_on(game.record)

    def _stop(self) -> None:
        self._is_running = False
        self._turns.stop()
        if self._game:
            self._game.stop()

    def _end(self, result: Failure | str) -> None:
        self._stop()
        self._result = result

    def _fail(self, failure: Failure) -> None:
        self._end(failure)
        if self._is_at_board:
            self._leave_board()

    def _leave_board(self) -> None:
        self.navigator.redirect(self._named)
        self._was_at_board = True

    def play(self, move: str) -> None:
        if self._game:
            self._game.go_on(self._game.record.play(move))

    def _act_at_board(self, game: BotGame, action: str) -> None:
        if action == "edit":
            self._leave_board()
        elif action == "undo":
            game.undo()
        elif action == "rematch" and game.record.is_over:
            game.go_on(game.record.rematch())
        elif action == "review":
            self.navigator.push(analysis_address(game.record))

    def stays_open_under(self, address: Fields) -> bool:
        """Back from the board, or from the analysis board, finds the log and the error as they were."""
        is_analysis = address.get("mode") == "analysis" and "view" not in address
        self._is_at_board = address == self._named | BOARD
        if not self._is_at_board:
            self._stop()
            if self._game and not self._game.record.is_over:  # or Forward would run the code
                self._game = None
        return is_analysis or address == self._named or (self._is_at_board and self._game is not None)

    def storage_changed(self) -> None:
        self._files.follow()

    def close(self) -> None:
        self._runner.close()


def _crib() -> Element:
    """Enough of docs/writing-a-bot.md to go on with."""
    names = {
        "move(game)": _("Your function. It returns the name of a line."),
        "game.legal_moves": _("The names of the free lines."),
        "game.play(line)": _("The game after that line. The first one does not change."),
        "game.turn, game.scores": _("Who is to move, from 0, and each player’s boxes."),
        "game.is_over": _("Whether every line is drawn."),
        "game.chains": _("The chains and loops, the shortest first."),
        "chain.boxes, chain.lines, chain.is_open, chain.is_loop": _("An open chain can be taken now."),
    }
    rows = (
        element("p", element("code", name, dir="ltr"), element("br"), text) for name, text in names.items()
    )
    return element(
        "details", element("summary", _("What a bot can use")), element("div", *rows, class_="entries note")
    )
