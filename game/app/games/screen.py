"""My games: every saved game, or one player's, a page at a time."""

from collections.abc import Iterable

from game.app.cards import game_card, players_of, progress_of, size_of
from game.app.games.habits import Habits
from game.app.games.players import Search, fold, games_of, has_players
from game.app.home.room_list import room_label
from game.app.play.unrating import unrating_dialog
from game.app.ports import Ports
from game.app.screen import Screen
from game.formats.links import Fields, link_query
from game.i18n.messages import N_, _, format_number, ngettext
from game.rules.errors import parse_int
from game.rules.record import LONGEST_NAME
from game.storage.kind import original_of
from game.storage.results import Results
from game.storage.revisions import GAME
from game.storage.room_summaries import RoomSummaries
from game.storage.rooms import SEAT, TO_A_LINK
from game.storage.save_index import ANALYSIS, BLANK, FINISHED, UNFINISHED, UNREADABLE, Listing, listing_of
from game.storage.saves import Save
from game.storage.store import NOT_SAVED, is_nearly_full
from game.view.characters import character_name
from game.view.elements import Element, button, element, field, link
from game.view.scene import Scene, sheet
from game.view.site import Site
from game.view.words import NEARLY_FULL

GAMES_A_PAGE = 20
FEWEST_TO_SEARCH = 10
MOST_SUGGESTED = 50  # names
RELIST_SECONDS = 0.5
# Translators: the three filters of the list of games.
FILTERS = {"": N_("All"), UNFINISHED: N_("Unfinished"), FINISHED: N_("Finished")}


def _number(fields: Fields, name: str) -> int:
    number = parse_int(fields.get(name, ""))
    return max(0, number) if isinstance(number, int) else 0


def _escaped(text: str) -> str:
    return "%" + text.encode(errors="replace").hex("%")


class GamesScreen(Screen):
    def __init__(self, fields: Fields, ports: Ports) -> None:
        super().__init__(fields, ports)
        self._filter = fields["show"] if fields.get("show") in FILTERS else ""
        self._page_number = max(1, _number(fields, "page"))
        self._wanted = self._first_wanted = fields.get("player", "")[:LONGEST_NAME]
        self._deleted = self.saves.deleted  # each keeps its row, to be brought back
        self._is_nearly_full = is_nearly_full(ports.store)
        self._habits = Habits(ports, _number(fields, "mistakes"))
        self._changes = 0
        self._list()

    def storage_changed(self) -> None:
        """At most twice a second, as another tab may be importing thousands."""

        def catch_up() -> None:
            is_behind, self._changes = self._changes > 1, 0
            if is_behind:
                self.storage_changed()

        self._changes += 1
        if self._changes == 1:
            self._list()
            self.clock.after(RELIST_SECONDS, catch_up)

    def _list(self) -> None:
        names = self.ports.store.names()
        stored = self.saves.entries(names)
        # Loading sets a damaged save aside, and so leaves only those of a newer version.
        unreadable = [each.id for each in stored if each.state == UNREADABLE]
        self._newer = sum(not self.saves.load(id) and self.saves.is_newer(id) for id in unreadable)
        deleted = [listing_of(id, GAME.text(save)) for id, save in self._deleted.items()]
        entries = {each.id: each for each in [*deleted, *stored]}
        self._gone = self._deleted.keys() - {each.id for each in stored} if deleted else set()
        self._rooms = (
            self._room_rows(entries, [name for name in names if "room" in name]) if Site.has_online else []
        )
        self._listed = [each for each in entries.values() if each.state not in (BLANK, UNREADABLE)]
        self._listed.sort(key=lambda each: (-each.time, each.id))
        self._has_games = bool(self._listed or self._rooms)
        self._is_failing = not all(self.saves.is_stored(each.id) for each in self._listed)
        self._search = Search(self._listed)
        self._select()

    def _select(self) -> None:
        found = self._search.games(self._wanted)
        self._entries = [each for each in found if self._filter in ("", each.state)]
        self._pages = max(1, -(-len(self._entries) // GAMES_A_PAGE))
        self._page_number = min(self._page_number, self._pages)
        on_page = self._entries[(self._page_number - 1) * GAMES_A_PAGE :][:GAMES_A_PAGE]
        self._rows = [
            (entry, save)
            for entry in on_page
            if (save := self._deleted[entry.id] if entry.id in self._gone else self.saves.load(entry.id))
        ]
        self._drawn = [self._row(*each) for each in self._rows]
        if fold(self._wanted):
            name = self._search.player(self._wanted)
            seat_in = self._search.seat_named(name)
        else:
            name, seat_in = "", self._search.own_seat(self.page.fields("form").get("name", ""))
        self._habits.follow(name, games_of((each for each in found if each.id not in self._gone), seat_in))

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
        rooms = [element("li", row) for state, row in self._rooms if self._is_shown(state, row)]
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
            self._search_box(),
            self._habits.section(),
            element("div", *filters, class_="row even tabs"),
            element("p", self._count(count), class_="note", aria_live="polite"),
            element(
                "ul",
                *(rooms if self._page_number == 1 else ()),
                *self._drawn,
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
        )._replace(alert=self._habits.failure, can_retry=True)

    def _is_shown(self, state: str, room: Element) -> bool:
        return self._filter in ("", state) and fold(self._wanted) in fold(str(room.children[0]))

    def _count(self, count: int) -> str:
        if count or not fold(self._wanted):
            return ngettext("{count} game", "{count} games", count)
        return _("No player here has that name.")

    def _search_box(self) -> Element | None:
        if len(self._listed) < FEWEST_TO_SEARCH and not self._first_wanted:
            return None
        box = element(
            "input",
            type="search",
            value=self._first_wanted,  # writing back what is being typed would upset an input method
            data_input="search",
            list="players",
            maxlength=LONGEST_NAME,
            dir="auto",
            autocomplete="off",
        )
        names = (element("option", value=name) for name in self._search.names(self._wanted)[:MOST_SUGGESTED])
        return element("div", field(_("Search by player"), box), element("datalist", *names, id="players"))

    def _warnings(self) -> list[str]:
        newer = ngettext(
            "{count} game was saved by a newer version. It is untouched, and will open when that version is back.",
            "{count} games were saved by a newer version. They are untouched, and will open when that version is back.",
            self._newer,
        )
        return (
            [_(NOT_SAVED)] * self._is_failing
            + [_(NEARLY_FULL)] * (self._is_nearly_full and self._has_games)
            + [newer] * bool(self._newer)
        )

    def _address(self, show: str, page: int) -> Fields:
        named = {
            "show": show,
            "player": self._wanted,
            "mistakes": self._habits.depth,
            "page": page > 1 and page,
        }
        return {"view": "games"} | {name: str(value) for name, value in named.items() if value}

    def _query(self, show: str, page: int = 1) -> str:
        address = self._address(show, page)
        return link_query({**address, "player": _escaped(self._wanted)} if self._wanted else address)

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
        labels = [players_of(record)] * has_players(entry) + [_("Analysis")] * (entry.state == ANALYSIS)
        summary = game_card(save, labels[0], " · ".join([*labels[1:], size_of(record), progress_of(record)]))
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
        if action == "search":
            self._wanted, self._page_number, self._habits.depth = value[:LONGEST_NAME], 1, 0
            self._select()
            self.navigator.replace(self._address(self._filter, 1))
        elif action in ("mistakes", "retry"):
            self._habits.study(more=action == "mistakes")
            self.navigator.replace(self._address(self._filter, self._page_number))
        elif action == "example":
            self._habits.open_example(value)
        elif action == "rejoin":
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
            self._list()
        elif action == "undelete":
            self.saves.undelete(save.id)
            self._list()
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
