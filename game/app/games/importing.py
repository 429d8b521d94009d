"""Opens a record from a file, or from pasted text. A file of several games offers one of them, or all."""

from binascii import a2b_base64
from collections import Counter
from collections.abc import Iterator

from game.app.games.slices import Work
from game.app.ports import Ports
from game.app.screen import Screen
from game.formats.importing import ExerciseLinkError, importers_of
from game.formats.links import Fields
from game.formats.records import LONGEST_RECORD, InvalidRecordError, attempt, text_of
from game.i18n.messages import _, format_list, ngettext
from game.play.table import Table
from game.rules.record import Record
from game.storage.revisions import GAME
from game.storage.shelving import Shelf
from game.view.elements import Element, button, element, field, link
from game.view.scene import Scene, sheet
from game.view.words import who

GAMES_A_PAGE = 50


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


def _report(counts: Counter[str]) -> list[str]:
    said = {
        "added": ngettext("{count} game was added.", "{count} games were added.", counts["added"]),
        "here": ngettext(
            "{count} game was here already.", "{count} games were here already.", counts["here"]
        ),
        "repeat": ngettext(
            "{count} game repeats an earlier one, and was skipped.",
            "{count} games repeat earlier ones, and were skipped.",
            counts["repeat"],
        ),
        "unread": ngettext("{count} game cannot be read.", "{count} games cannot be read.", counts["unread"]),
        "no room": ngettext(
            "{count} game did not fit: storage is nearly full or blocked.",
            "{count} games did not fit: storage is nearly full or blocked.",
            counts["no room"],
        ),
    }
    return [sentence for fate, sentence in said.items() if counts[fate]]


class ImportScreen(Screen):
    def __init__(self, fields: Fields, ports: Ports) -> None:
        super().__init__(fields, ports)
        self._games: list[Record | InvalidRecordError] = []
        self._fates: list[str] = []  # of the games that have been through Import all
        self._added: list[str] = []
        self._first_shown = 0
        self._work: Work | None = None
        self._doing = self._problem = ""

    @property
    def _is_busy(self) -> bool:
        return bool(self._work and not self._work.is_done)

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
            hidden=self._is_busy or len(self._games) > 1,  # and not gone, with the text that was pasted
        )
        if self._is_busy:
            done = {"value": len(self._fates), "max": len(self._games)} if self._fates else {}
            parts = [element("p", self._doing, role="status"), element("progress", **done)]
        else:
            parts = [*self._result(), *self._choices()] if len(self._games) > 1 else []
        return sheet(_("Import a record"), form, *parts)._replace(alert=self._problem)

    def _result(self) -> list[Element]:
        another = button(_("Choose another file"), "another")
        if not self._fates:
            count = len(self._games)
            holds = ngettext("It holds {count} game.", "It holds {count} games.", count)
            has_any = any(isinstance(each, Record) for each in self._games)
            everything = button(_("Import all"), "all", class_="primary") if has_any else None
            return [
                element("p", holds, role="status"),
                element("div", everything, another, class_="row even"),
            ]
        counts = Counter(self._fates)
        actions = element(
            "div",
            link(_("My games"), "view=games", class_="button primary"),
            button(_("Undo"), "undo") if self._added else None,
            another,
            class_="row even",
        )
        return [element("p", " ".join(_report(counts)), role="status"), actions]

    def _choices(self) -> list[Element]:
        """After Import all, only what it left out."""
        numbers = range(1, len(self._games) + 1)
        left = [n for n in numbers if not self._fates or self._fates[n - 1] in ("unread", "no room")]
        pages = {at: left[at : at + GAMES_A_PAGE] for at in range(0, len(left), GAMES_A_PAGE)}
        if not pages:
            return []
        options = (element("option", f"{page[0]}–{page[-1]}", value=at) for at, page in pages.items())
        rows = (_row(number, self._games[number - 1]) for number in pages[self._first_shown])
        return [
            element("h3", _("Left out") if self._fates else _("Or open one")),
            *[field(_("Games"), element("select", *options, data_change="page"))] * (len(pages) > 1),
            element("div", *rows, class_="entries"),
        ]

    def act(self, action: str, value: str) -> None:
        if action == "choose" and isinstance(game := self._games[int(value) - 1], Record):
            self._open(game)
        elif action == "read":
            self._start_reading(self.page.fields("import")["text"])
        elif action == "file":
            self.after_loading("decoder", lambda: self._start_reading(a2b_base64(value)))
        elif action == "page":
            self._first_shown = int(value)
        elif action == "all":
            shelf = Shelf(self.saves)
            self._begin(_("Importing…"), Work(self.ports, self._import_all(shelf), shelf.leaving_room))
        elif action == "undo":
            self._begin(_("Deleting…"), Work(self.ports, self._undo()))
        elif action == "another":
            self._games, self._fates, self._added = [], [], []

    def _begin(self, doing: str, work: Work) -> None:
        if self._work:
            self._work.cancel()
        self._doing, self._work, self._fates, self._first_shown, self._problem = doing, work, [], 0, ""

    def _start_reading(self, source: str | bytes) -> None:
        self._begin(_("Reading…"), Work(self.ports, self._read(source)))

    def _read(self, source: str | bytes) -> Iterator[None]:
        try:
            self._games, readers, text = [], [], text_of(source)
            yield
            for read in importers_of(text):
                readers.append(read)
                yield
            for read in readers:
                self._games.append(attempt(read))
                yield
        except ExerciseLinkError as link:
            self.navigator.push(link.fields)
            return
        except InvalidRecordError as error:
            self._games = [error]
        match self._games:
            case [Record() as record]:
                self._open(record)
            case [fault]:
                self._problem = str(fault)

    def _import_all(self, shelf: Shelf) -> Iterator[None]:
        first, seen = max(0, int(self.clock.now() * 1000) - len(self._games)), set()
        for time, game in enumerate(self._games, first):  # so the file's last game is the newest
            if isinstance(game, InvalidRecordError):
                self._fates.append("unread")
            elif shelved := shelf.add(game, time):
                self._fates.append("added" if shelved.is_new else "repeat" if shelved.id in seen else "here")
                self._added += [shelved.id] * shelved.is_new
                seen.add(shelved.id)
            else:
                self._fates.append("no room")
            yield
        self.page.keep_storage()

    def _undo(self) -> Iterator[None]:
        """One that has been changed since, in another tab, is the player's own work, and stays."""
        while self._added:
            if (save := self.saves.load(self._added.pop())) and len(save.revisions) == 1:
                self.saves.documents.remove(GAME, save.id)
            yield

    def close(self) -> None:
        if self._is_busy and self._fates:
            self.page.warn(_("The import was stopped. Import the file again to add the rest."))

    def _open(self, record: Record) -> None:
        """Opening never changes a game, so one in which a bot would move at once goes to the analysis board."""
        mode, now = "single" if len(record.people) == 1 else "local", self.clock.now()
        shelved = Shelf(self.saves).add(record, int(now * 1000)) if record.is_over else None
        if shelved and (save := self.saves.load(shelved.id)):
            review = {"view": "review"} if save.table.mode == "analysis" else {}
            self.navigator.push(review | {"game": save.id})
        elif record.annotations or not record.game.start.is_empty or Table.new(mode, record).bot_to_move:
            self.navigator.push({"view": "review", "game": self.saves.add("analysis", record, now).id})
        else:
            self.navigator.push({"game": self.saves.start(mode, record, now).id})
