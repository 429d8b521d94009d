"""My games: every saved game, a page at a time."""

from collections.abc import Iterable

from game.app.cards import game_card, players_of, progress_of, size_of
from game.app.home.room_list import room_label
from game.app.play.unrating import unrating_dialog
from game.app.ports import Ports
from game.app.screen import Screen
from game.formats.links import Fields
from game.i18n.messages import N_, _, format_number, ngettext
from game.rules.errors import parse_int
from game.storage.kind import original_of
from game.storage.results import Results
from game.storage.room_summaries import RoomSummaries
from game.storage.rooms import SEAT, TO_A_LINK
from game.storage.save_index import ANALYSIS, BLANK, FINISHED, UNFINISHED, UNREADABLE, Listing, state_of
from game.storage.saves import Save
from game.storage.store import NOT_SAVED, is_nearly_full
from game.view.characters import character_name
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
        self._deleted = self.saves.deleted  # each keeps its row, to be brought back
        self._is_nearly_full = is_nearly_full(ports.store)
        self.storage_changed()

    def storage_changed(self) -> None:
        names = self.ports.store.names()
        stored = self.saves.entries(names)
        # Loading sets a damaged save aside, and so leaves only those of a newer version.
        unreadable = [each.id for each in stored if each.state == UNREADABLE]
        self._newer = sum(not self.saves.load(id) and self.saves.is_newer(id) for id in unreadable)
        deleted = [Listing(id, save.time, state_of(save)) for id, save in self._deleted.items()]
        entries = {each.id: each for each in [*deleted, *stored]}
        self._gone = self._deleted.keys() - {each.id for each in stored} if deleted else set()
        self._rooms = self._room_rows(entries, [name for name in names if "room" in name])
        listed = [each for each in entries.values() if each.state not in (BLANK, UNREADABLE)]
        self._has_games = bool(listed or self._rooms)
        self._entries = [each for each in listed if self._filter in ("", each.state)]
        self._entries.sort(key=lambda each: (-each.time, each.id))
        self._pages = max(1, -(-len(self._entries) // GAMES_A_PAGE))
        self._page_number = min(self._page_number, self._pages)
        on_page = self._entries[(self._page_number - 1) * GAMES_A_PAGE :][:GAMES_A_PAGE]
        self._rows = [
            (entry, save)
            for entry in on_page
            if (save := self._deleted[entry.id] if entry.id in self._gone else self.saves.load(entry.id))
        ]

    def _room_rows(self, games: Iterable[str], names: list[str]) -> list[tuple[str, Element]]:
        """With their states: games by correspondence that are not yet among the saved ones, and spare seats."""
        documents, rows = self.ports.documents, []
        for room in RoomSummaries(documents).by_correspondence(names):
            if not room.is_over or not (room.is_kept or any(id.startswith(room.code) for id in games)):
                rows.append(
                    (FINISHED if room.is_over else UNFINISHED, button(room_label(room), "rejoin", room.code))
                )
        for id in documents.ids(SEAT, names):
            if id != original_of(id) and documents.get(SEAT, id) is not None:
                label = _("Your other seat in room {code}", code=original_of(id))
                rows.append((UNFINISHED, button(label, "other-seat", id)))
        return rows

    def scene(self) -> Scene:
        rooms = [element("li", row) for state, row in self._rooms if self._filter in ("", state)]
        count = sum(each.id not in self._gone for each in self._entries) + len(rooms)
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
            element(
                "ul",
                *(rooms if self._page_number == 1 else ()),
                *(self._row(*each) for each in self._rows),
                class_="list games",
            ),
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
        record, is_deleted = save.table.record, save.id in self._gone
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
        if action == "rejoin":
            self.navigator.push({"#room": value})
        elif action == "other-seat" and (seat := self.ports.documents.get(SEAT, value)):
            self.navigator.push({"#room": original_of(value), "#seat": seat["secret"].translate(TO_A_LINK)})
        elif row := next((each for each in self._rows if each[0].id == value), None):
            self._act_on(action, row[0], self.saves.load(value) or row[1])

    def _act_on(self, action: str, entry: Listing, save: Save) -> None:
        if action == "delete":
            self.saves.delete(save.id)
            if Results(self.ports.documents).abandon(save.id, save.table, self.clock.now()):
                name = character_name(save.table.record.opponent or 0)
                self.page.warn(_("Your game against {name} counts as a loss until you finish it.", name=name))
            self.storage_changed()
        elif action == "undelete":
            self.saves.undelete(save.id)
            self.storage_changed()
        elif action == "export":
            self.share(save.table.record)
        elif action == "review" and save.table.is_rated and not save.table.record.is_over:
            self.page.open_dialog(*unrating_dialog(_("Review"), "review-unrated", save.id))
        elif action in ("review", "review-unrated") or (action == "open" and entry.state == ANALYSIS):
            self.navigator.push({"view": "review", "game": save.id})
        elif action == "open":
            if entry.state == UNFINISHED:
                self.saves.make_current(save.id)
            self.navigator.push({"game": save.id})
