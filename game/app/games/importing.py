"""Opens a record from a file, or from pasted text. A file of several games offers a choice."""

from binascii import a2b_base64

from game.app.ports import Ports
from game.app.screen import Screen
from game.formats.importing import ExerciseLinkError, import_games
from game.formats.links import Fields
from game.formats.records import LONGEST_RECORD, InvalidRecordError
from game.i18n.messages import _, format_list, ngettext
from game.play.table import Table
from game.rules.record import Record
from game.view.elements import Element, button, element, field
from game.view.scene import Scene, sheet
from game.view.words import who

SLOW_TO_READ = 50_000  # characters


def _row(number: int, game: Record | InvalidRecordError) -> Element:
    if isinstance(game, InvalidRecordError):
        return element(
            "p", _("Game {number} cannot be read. {cause}", number=number, cause=game), class_="notice"
        )
    label = _(
        "Game {number}: {names} on {size}, {score}",
        number=number,
        names=format_list([who(game, seat) for seat in range(len(game.seats))]),
        size=game.game.size.replace("x", "×"),
        score="–".join(map(str, game.scores)),
    )
    return button(label, "choose", str(number))


class ImportScreen(Screen):
    def __init__(self, fields: Fields, ports: Ports) -> None:
        super().__init__(fields, ports)
        self._games: list[Record | InvalidRecordError] = []
        self._below: list[Element] = []
        self._problem = ""

    def scene(self) -> Scene:
        form = element(
            "form",
            field(_("Choose a file"), element("input", type="file", data_limit=LONGEST_RECORD)),
            field(
                _("Or paste a record, a diagram or a link"),
                element("textarea", name="text", rows=8, spellcheck="false"),
            ),
            button(_("Open"), "read", class_="primary"),
            id="import",
        )
        below = element("div", *self._below, class_="entries", aria_live="polite")
        return sheet(_("Import a record"), form, below)._replace(alert=self._problem)

    def act(self, action: str, value: str) -> None:
        if action == "choose" and isinstance(game := self._games[int(value) - 1], Record):
            self._open(game)
        elif action == "read":
            self._start_reading(self.page.fields("import")["text"])
        elif action == "file":
            self.after_loading("decoder", lambda: self._start_reading(a2b_base64(value)))

    def _start_reading(self, source: str | bytes) -> None:
        self._games, self._below, self._problem = [], [element("p", _("Reading…"))], ""
        # First the page must show that it is reading, and that the last error is gone.
        self.clock.after(0.1 if len(source) > SLOW_TO_READ else 0, lambda: self._read(source))

    def _read(self, source: str | bytes) -> None:
        try:
            self._games = import_games(source)
        except ExerciseLinkError as link:
            self._below = []
            self.navigator.push(link.fields)
            return
        except InvalidRecordError as error:
            self._games = [error]
        match self._games:
            case [Record() as record]:
                self._open(record)
            case [fault]:
                self._below, self._problem = [], str(fault)
            case games:
                heading = ngettext(
                    "It holds {count} game. Choose one.", "It holds {count} games. Choose one.", len(games)
                )
                self._below = [element("h3", heading), *(_row(*pair) for pair in enumerate(games, 1))]

    def _open(self, record: Record) -> None:
        """Opening never changes a game, so one in which a bot would move at once goes to the analysis board."""
        mode = "single" if len(record.people) == 1 else "local"
        if record.annotations or not record.game.start.is_empty or Table.new(mode, record).bot_to_move:
            self.navigator.push(
                {"view": "review", "game": self.saves.add("analysis", record, self.clock.now()).id}
            )
        else:
            self.navigator.push({"game": self.saves.start(mode, record, self.clock.now()).id})
