"""What an organiser does both online and on paper: settings, the list of players, the end, and the files."""

from collections.abc import Callable, Mapping

from game.app.screen import Screen
from game.app.tournament import parts
from game.app.tournament.keeping import Kept
from game.formats.links import Fields
from game.formats.writer import write_record
from game.i18n.messages import _, format_number, ngettext
from game.rules.errors import parse_int
from game.storage.store import NOT_SAVED
from game.tournament.pairing import is_swiss, round_count
from game.tournament.plain import from_plain
from game.tournament.spreadsheet import standings_csv
from game.tournament.tournament import MOST_ROUNDS, Settings, Tournament
from game.view.elements import VALUE, Children, Element, button, element, link, size_options
from game.view.names import in_a_sentence
from game.view.scene import Scene

MINUTES = (1, 2, 5, 10, 15, 20, 25, 30, 40, 60, 90)
CLOCKS = ("1+1", "2+1", "3+2", "5+3", "10+5")
AT_A_BOARD = {"at": "board"}


def _options(labels: Mapping[str, str]) -> Children:
    return tuple(element("option", label, value=value) for value, label in labels.items())


def _settings_form(settings: Settings) -> Element:
    def choice(label: str, name: str, options: Children, is_shown: bool = True) -> Element:
        select = element("select", *options, data_change=name, **{VALUE: getattr(settings, name)})
        return element("label", label, select, hidden=not is_shown)

    minutes = {str(count): ngettext("{count} minute", "{count} minutes", count) for count in MINUTES}
    rounds = {str(count): str(count or _("Automatic")) for count in range(MOST_ROUNDS + 1)}
    is_online, is_arena = bool(settings.clock), settings.system == "arena"
    return element(
        "div",
        choice(_("Pairing"), "system", _options({"arena": _("Arena"), "rounds": _("Rounds")}), is_online),
        choice(_("Length"), "minutes", _options(minutes), is_arena),
        choice(_("Rounds"), "rounds", _options(rounds), not is_arena),
        choice(_("Board"), "size", size_options()),
        choice(_("Clock"), "clock", _options({each: each for each in (*CLOCKS, settings.clock)}), is_online),
        class_="pair",
    )


def _plan(tournament: Tournament) -> str:
    players = len(tournament.players)
    if players < 2:
        return _("A tournament needs at least two players.")
    if tournament.is_arena:
        return _("Whoever finishes a game is paired again at once.")
    rounds = round_count(players, tournament.settings.rounds)
    if is_swiss(players, rounds):
        return ngettext("Swiss system, {count} round.", "Swiss system, {count} rounds.", rounds)
    return ngettext("Round robin, {count} round.", "Round robin, {count} rounds.", rounds)


class Desk(Screen):
    kept: Kept
    address: Fields | None = None
    on_board: int | None = None  # the game that fills the screen
    _table: tuple[object, Element] | None = None

    @property
    def tournament(self) -> Tournament:
        return self.kept.tournament

    def settle(self) -> None:
        """After each of the organiser's acts."""
        self.kept.save(self.clock.now())

    def show_board(self, number: int | None) -> None:
        """It has a place in the history, so that Back closes the board and not the tournament."""
        self.on_board = number
        if number is not None and self.address:
            self.navigator.push({**self.address, **AT_A_BOARD})

    def stays_open_under(self, address: Fields) -> bool:
        if address == self.address:
            self.on_board = None
        return bool(self.address and address in (self.address, {**self.address, **AT_A_BOARD}))

    def remove(self, player: int) -> None:
        self.tournament.remove(player)

    def mark(self, player: int) -> str:
        """A word beside their name."""
        return ""

    def storage_alert(self) -> str:
        return "" if self.kept.is_saved else _(NOT_SAVED)

    def settings(self) -> Element:
        tournament = self.tournament
        start = button(_("Start tournament"), "begin", class_="primary", disabled=len(tournament.players) < 2)
        return element("div", _settings_form(tournament.settings), parts.note(_plan(tournament)), start)

    def standings(self) -> Element:
        """It is costly to make, and seldom changes."""
        tournament = self.tournament
        lines, names, has_begun = tournament.standings(), tournament.names, tournament.phase != "lobby"
        marks, count = [self.mark(line.player) for line in lines], parts.players_text(len(lines))
        key = lines, names, marks, has_begun, count
        if not self._table or self._table[0] != key:
            rows = []
            for line, mark in zip(lines, marks, strict=True):
                label = element("bdi", names[line.player]), *[element("small", mark)] * bool(mark)
                name = button("", "player", str(line.player), aria_haspopup="dialog")._replace(children=label)
                rows.append(
                    parts.table_row(line.rank, name, line.points)
                    if has_begun
                    else parts.table_row(None, name, None)
                )
            self._table = (
                key,
                element("div", parts.standings_table(rows), parts.note(count), class_="ranking"),
            )
        return self._table[1]

    def ending(self, *more: Element) -> Scene:
        tournament, names = self.tournament, self.tournament.names
        files = (
            button(_("Save results (CSV)"), "save-results", class_="primary"),
            button(_("Save all games"), "save-games", disabled=not tournament.has_games),
        )
        ties = _("Ties go by Buchholz (the opponents’ points), then Sonneborn-Berger, then wins.")
        return parts.tournament_sheet(
            "ending",
            element(
                "div",
                parts.podium((line.rank, names[line.player], line.points) for line in tournament.standings()),
                parts.row(*files, *more, link(_("All tournaments"), "view=tournament", class_="button")),
                parts.note(ties),
            ),
            self.standings(),
            alert=self.storage_alert(),
        )

    def _open_player(self, player: int) -> None:
        name = self.tournament.entrants[player].name
        line = next((each for each in self.tournament.standings() if each.player == player), None)
        if not line:
            return
        results = _(
            "Won {wins}, drawn {draws}, lost {losses}.", wins=line.wins, draws=line.draws, losses=line.losses
        )
        ties = _(
            "Buchholz {first} · Sonneborn-Berger {second}",
            first=format_number(line.buchholz, 1),
            second=format_number(line.sonneborn_berger, 2),
        )
        contents = [
            *(parts.note(text) for text in (results, ties) if self.tournament.pairings),
            parts.name_form("player-name", _("Name"), name, _("Rename"), "rename", str(player)),
            button(_("Remove {name}", name=in_a_sentence(name)), "remove", str(player)),
        ]
        self.page.open_dialog(name, contents, _("Close"))

    def _confirm(self, title: str, effect: str, action: str, value: str = "") -> None:
        self.page.open_dialog(
            title, [element("p", effect), button(_("OK"), action, value, class_="primary")], _("Cancel")
        )

    def _remove(self, player: int) -> None:
        if self.tournament.phase == "lobby":
            return self.remove(player)
        title = _("Remove {name}", name=in_a_sentence(self.tournament.names[player]))
        return self._confirm(
            title, _("They leave the standings. Their opponents keep their points."), "removed", str(player)
        )

    def _save_results(self) -> None:
        text = standings_csv(self.tournament.standings(), self.tournament.names)
        # Without the mark, Excel does not read the file as UTF-8.
        self.page.download("dots-and-boxes-results.csv", "\ufeff" * (not text.isascii()) + text)

    def actions(self, value: str) -> dict[str, Callable[[], object]]:
        tournament = self.tournament
        return {
            "begin": tournament.start,
            "player": lambda: self._open_player(int(value)),
            "rename": lambda: tournament.rename(int(value), self.page.fields("player-name")["name"]),
            "remove": lambda: self._remove(int(value)),
            "removed": lambda: self.remove(int(value)),
            "end": lambda: self._confirm(_("End tournament"), _("Unfinished games will not count."), "ended"),
            "ended": tournament.end,
            "save-results": self._save_results,
            "save-games": lambda: self.page.download(
                "dots-and-boxes-games.txt", "\n".join(map(write_record, tournament.games()))
            ),
        }

    def act(self, action: str, value: str) -> None:
        tournament = self.tournament
        try:
            if action in Settings._fields and tournament.phase == "lobby":
                chosen = parse_int(value) if action in ("minutes", "rounds") else value
                tournament.settings = from_plain(
                    Settings, tournament.settings._asdict() | {action: chosen}
                ).checked()
            elif act := self.actions(value).get(action):
                act()
        except ValueError as error:
            self.page.warn(str(error))
        self.settle()
