"""My games: every saved game, a page at a time."""

from game.app.cards import game_card, players_of, progress_of, size_of
from game.app.ports import Ports
from game.app.screen import Screen
from game.formats.links import Fields
from game.i18n.messages import N_, _, format_number, ngettext
from game.rules.errors import parse_int
from game.storage.save_index import ANALYSIS, BLANK, FINISHED, UNFINISHED, UNREADABLE, Listing
from game.storage.saves import Save
from game.storage.store import NOT_SAVED, is_nearly_full
from game.view.elements import Element, button, element, link
from game.view.scene import Scene, sheet
from game.view.words import NEARLY_FULL

GAMES_A_PAGE = 20
# Translators: the three filters of the list of games.
FILTERS = {"": N_("All"), UNFINISHED: N_("Unfinished"), FINISHED: N_("Finished")}


class GamesScreen(Screen):
    def __init__(self, fields: Fields, ports: Ports) -> None:
        super().__init__(fields, ports)
        self._filter = fields["show"] if fields.get("show") in FILTERS else ""
        number = parse_int(fields.get("page", "1"))
        self._page_number = max(1, number) if isinstance(number, int) else 1
        self._deleted: dict[str, tuple[Listing, Save]] = {}  # each keeps its row, to be brought back
        self._is_nearly_full = is_nearly_full(ports.store)
        self.storage_changed()

    def storage_changed(self) -> None:
        stored = self.saves.entries()
        # Loading sets a damaged save aside, and so leaves only those of a newer version.
        unreadable = [each.id for each in stored if each.state == UNREADABLE]
        self._newer = sum(not self.saves.load(id) and self.saves.is_newer(id) for id in unreadable)
        entries = {each.id: each for each in [*(entry for entry, _save in self._deleted.values()), *stored]}
        listed = [each for each in entries.values() if each.state not in (BLANK, UNREADABLE)]
        self._has_games = bool(listed)
        self._entries = [each for each in listed if self._filter in ("", each.state)]
        self._entries.sort(key=lambda each: (-each.time, each.id))
        self._pages = max(1, -(-len(self._entries) // GAMES_A_PAGE))
        self._page_number = min(self._page_number, self._pages)
        on_page = self._entries[(self._page_number - 1) * GAMES_A_PAGE :][:GAMES_A_PAGE]
        self._rows = [
            (entry, save)
            for entry in on_page
            if (
                save := self._deleted[entry.id][1] if entry.id in self._deleted else self.saves.load(entry.id)
            )
        ]

    def scene(self) -> Scene:
        count = sum(each.id not in self._deleted for each in self._entries)
        filters = (
            link(_(label), self._query(name), class_="button", aria_current=name == self._filter and "true")
            for name, label in FILTERS.items()
        )
        others = (
            link(_("Backup"), "view=backup", class_="button"),
            link(_("Import a record"), "view=import", class_="button"),
        )
        listing = [
            element("div", *filters, class_="row even tabs"),
            element("p", ngettext("{count} game", "{count} games", count), class_="note", aria_live="polite"),
            element("ul", *(self._row(*each) for each in self._rows), class_="games"),
            self._pager(),
        ]
        return sheet(
            _("My games"),
            element("div", *others, class_="row even"),
            *(element("p", text, class_="notice") for text in self._warnings()),
            *(
                listing
                if self._has_games
                else [element("p", _("Every game that you play will be kept here."))]
            ),
        )

    def _warnings(self) -> list[str]:
        newer = ngettext(
            "{count} game was saved by a newer version. It is untouched, and will open when that version is back.",
            "{count} games were saved by a newer version. They are untouched, and will open when that version is back.",
            self._newer,
        )
        is_failing = not all(self.saves.is_stored(each.id) for each in self._entries)
        return (
            [_(NOT_SAVED)] * is_failing
            + [_(NEARLY_FULL)] * (self._is_nearly_full and self._has_games)
            + [newer] * bool(self._newer)
        )

    def _query(self, show: str, page: int = 1) -> str:
        return "view=games" + (show and f"&show={show}") + f"&page={page}" * (page > 1)

    def _pager(self) -> Element | None:
        at, pages = self._page_number, self._pages
        if pages == 1:
            return None
        return element(
            "div",
            link(_("Newer"), self._query(self._filter, at - 1), class_="button")
            if at > 1
            else element("span"),
            element(
                "span", _("Page {number} of {total}", number=format_number(at), total=format_number(pages))
            ),
            link(_("Older"), self._query(self._filter, at + 1), class_="button")
            if at < pages
            else element("span"),
            class_="pager",
        )

    def _row(self, entry: Listing, save: Save) -> Element:
        record, is_deleted = save.table.record, save.id in self._deleted
        title = _("Analysis") if entry.state == ANALYSIS else players_of(record)
        summary = game_card(save, title, f"{size_of(record)} · {progress_of(record)}")
        summary.attributes.update({"id": f"game-{save.id}", "disabled": is_deleted})
        about = {"aria_describedby": f"game-{save.id}"}
        # Undo takes Delete's place, and so keeps the focus.
        actions = [
            button(_("Review"), "review", save.id, hidden=is_deleted, **about),
            button(_("Export"), "export", save.id, hidden=is_deleted, **about),
            button(_("Deleted. Undo"), "undelete", save.id, **about)
            if is_deleted
            else button(_("Delete"), "delete", save.id, **about),
        ]
        return element("li", summary, element("div", *actions))

    def act(self, action: str, value: str) -> None:
        if not (row := next((each for each in self._rows if each[0].id == value), None)):
            return
        entry, save = row
        if action == "delete":
            self.saves.forget(save.id)
            self._deleted[save.id] = row
        elif action == "undelete" and save.id in self._deleted:
            del self._deleted[save.id]
            self.saves.save(save)
            self.saves.index.drop()  # it is not the latest
        elif action == "export":
            self.share(save.table.record)
        elif action == "review" or (action == "open" and entry.state == ANALYSIS):
            if (
                entry.state == UNFINISHED and save.table.helped() != save.table
            ):  # the coach shows the best line
                self.saves.save(save._replace(table=save.table.helped()))
            self.navigator.push({"view": "review", "game": save.id})
        elif action == "open":
            if entry.state == UNFINISHED:
                self.saves.make_current(save.id)
            self.navigator.push({"game": save.id})
