"""A tournament in rounds with no network: a pasted list, printed pairings, and results entered or played here."""

import os
from collections.abc import Callable

from game.app.ports import Ports
from game.app.tournament import parts
from game.app.tournament.desk import Desk
from game.app.tournament.keeping import Kept, forget_unused
from game.formats.links import Fields
from game.i18n.messages import _, pgettext
from game.tournament.class_list import read_names
from game.tournament.standings import DRAW, LOSS, WIN
from game.tournament.tournament import Settings, Tournament
from game.view import words
from game.view.elements import VALUE, Element, button, element, field
from game.view.names import in_a_sentence
from game.view.scene import GameScene, Scene


class PaperScreen(Desk):
    def __init__(self, fields: Fields, ports: Ports) -> None:
        super().__init__(fields, ports)
        if fields["game"] == "new":
            forget_unused(ports.documents, self.clock.now())
            self.kept = Kept(ports.documents, os.urandom(6).hex(), Tournament(Settings("rounds")))
            self.settle()
        elif (kept := Kept.load(ports.documents, fields["game"])) and not kept.secret:
            self.kept = kept
        else:
            raise ValueError(_("That tournament is not saved on this device."))
        self.address = {"view": "tournament", "game": self.kept.id}
        self.navigator.replace(self.address)
        self._pastes = 0

    def storage_changed(self) -> None:
        if self.kept.is_outdated:
            self.kept = Kept.load(self.ports.documents, self.kept.id) or self.kept
            if self.on_board not in self.tournament.unfinished:
                self.on_board = None

    def scene(self) -> Scene:
        tournament = self.tournament
        if self.on_board is not None:
            return self._game(self.on_board)
        if tournament.phase == "over":
            return self.ending(self._print(), button(_("Correct a result"), "reopen"))
        if tournament.phase == "lobby":
            controls = element("div", self._names_form(), self.settings())
            return parts.tournament_sheet("lobby", controls, self.standings(), alert=self.storage_alert())
        current, is_last = tournament.round, tournament.round >= tournament.rounds
        has_results = any(each.round == current and None not in each for each in tournament.pairings)
        onward = _("Show the podium") if is_last else _("Next round")
        controls = element(
            "div",
            element("h3", parts.round_text(current, tournament.rounds)),
            parts.note(_("Whoever is listed first starts. Mark the winner.")),
            self._pairings(current),
            parts.row(
                button(onward, "next-round", class_="primary", disabled=bool(tournament.unfinished)),
                self._print(),
                button(_("End tournament"), "end") if has_results else button(_("Undo"), "unpair"),
            ),
            element("details", element("summary", _("Add players")), self._names_form()),
            *(
                element(
                    "details", element("summary", parts.round_text(n, tournament.rounds)), self._pairings(n)
                )
                for n in range(current - 1, 0, -1)
            ),
        )
        return parts.tournament_sheet("paper", controls, self.standings(), alert=self.storage_alert())

    def _print(self) -> Element:
        return element("button", _("Print"), type="button", data_print_sheet=True)

    def _names_form(self) -> Element:
        # The page sets a value only when it changes, so an empty one is written in two ways by turns.
        box = element(
            "textarea", name="names", rows=5, dir="auto", **{VALUE: "" if self._pastes % 2 else None}
        )
        label = _("Names: one to a row, or pasted from a spreadsheet")
        return element(
            "form", field(label, box), button(_("Add players"), "add"), id="names", method="dialog"
        )

    def _pairings(self, round: int) -> Element:
        tournament, names, items = self.tournament, self.tournament.names, []
        for number, (first, second, points, its_round) in enumerate(tournament.pairings):
            if its_round != round:
                continue
            if second is None:
                bye = _("{name} sits this round out, and gets a point.", name=in_a_sentence(names[first]))
                items.append(element("li", parts.note(bye), class_="bye"))
                continue
            choices = (
                button(
                    label, "result", f"{number} {worth}", dir="auto", aria_current=points == worth and "true"
                )
                for worth, label in (
                    (WIN, names[first]),
                    (DRAW, pgettext("a result", "Draw")),
                    (LOSS, names[second]),
                )
            )
            here = button(_("Play here"), "here", str(number), class_="link", disabled=points is not None)
            items.append(element("li", element("div", *choices, class_="tabs"), here))
        return element("ol", *items, class_="pairings")

    def _game(self, number: int) -> Scene:
        tournament, record = self.tournament, self.tournament.named_record(number)
        actions = {"undo": bool(record.game.plies), "onward" if record.is_over else "back": True}
        footnote = parts.round_text(tournament.pairings[number].round, tournament.rounds)
        game = GameScene(record, not record.is_over, words.status(record, None), ("", ""), actions, footnote)
        return Scene("game", game._replace(warning=self.storage_alert()))

    def play(self, move: str) -> None:
        if self.on_board is not None:
            self.tournament.set_record(self.on_board, self.tournament.record(self.on_board).play(move))
            self.page.after_paint(self.settle)

    def _undo(self) -> None:
        if self.on_board is not None:
            record = self.tournament.record(self.on_board)
            self.tournament.set_record(self.on_board, record.rewound(max(0, len(record.game.plies) - 1)))

    def _add(self) -> None:
        if not (names := read_names(self.page.fields("names")["names"])):
            raise ValueError(_("Type a name."))
        self.tournament.add(*names)
        self._pastes += 1

    def _begin(self) -> None:
        if self.page.fields("names")["names"].strip():  # typed, but not yet added
            self._add()
        self.tournament.start()
        self.tournament.next_round()

    def _enter(self, number: str, points: str) -> None:
        """Pressing a result again takes it back, while its round is the present one."""
        pairing = self.tournament.pairings[int(number)]
        is_withdrawn = pairing.points == float(points) and pairing.round == self.tournament.round
        self.tournament.set_points(int(number), None if is_withdrawn else float(points))

    def _open(self, number: int | None) -> None:
        self.show_board(number)
        if number is not None and self.tournament.record(number).is_over:  # and its result was taken back
            self.tournament.set_record(number, self.tournament.record(number).rewound(0))

    def actions(self, value: str) -> dict[str, Callable[[], object]]:
        tournament = self.tournament
        return super().actions(value) | {
            "add": self._add,
            "begin": self._begin,
            "result": lambda: self._enter(*value.split()),
            "next-round": tournament.next_round,
            "unpair": tournament.undo_round,
            "reopen": tournament.resume,
            "here": lambda: self._open(int(value)),
            "back": lambda: self._open(None),
            "onward": lambda: self._open(None),
            "undo": self._undo,
        }
