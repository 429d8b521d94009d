"""Marks up a position, and saves it as SVG or PNG with alt text. The address holds all of it."""

from game.app.ports import Ports
from game.app.screen import Screen
from game.coach.findings import Survey
from game.engine import requests
from game.formats.links import Fields, position_fields, record_of
from game.i18n.messages import _
from game.rules.game import Game
from game.rules.record import Record
from game.view.elements import CHILDREN, VALUE, Children, Content, Element, button, element, field
from game.view.marks import BAD, GOOD, HIGHLIGHT, LETTERS, LONGEST_MARKS, read_marks, write_marks
from game.view.picture import Chains, alt_text, notes_of, picture
from game.view.scene import GameScene, Scene

LONGEST_ALT = 4_000


class DiagramScreen(Screen):
    def __init__(self, fields: Fields, ports: Ports) -> None:
        super().__init__(fields, ports)
        self._record, self._typed = record_of({**fields, "mode": "local"}), fields.get("marks", "")
        self._marks = read_marks(self._record.game.board, self._typed)
        self._alt = fields.get("#alt")  # None until the author writes their own
        self._shows_chains, self._mistake, self._failure = False, "", ""
        self._found: Chains | None = None
        if "chains" in fields:
            self._switch_chains()

    @property
    def _chains(self) -> Chains:
        return (self._found or ()) if self._shows_chains else ()

    def scene(self) -> Scene:
        record = self._record
        actions = {"chains": True, "clear": bool(self._typed), "new": True}
        game = GameScene(
            record,
            True,
            _("Tap a line to change its mark"),
            ("",) * len(record.seats),
            actions,
            notes=notes_of(record.game.board, self._marks, self._chains),
            pressed=("chains",) * self._shows_chains,
            is_editing=True,
            coordinates=True,
        )
        content: Content = {
            ("#editor", CHILDREN): self._panel(),
            ("#editor", "hidden"): False,
            ("#game", "data-analysis"): "diagram",
            ("html", "data-long-panel"): True,
        }
        return Scene("game", game, content, _("Diagram"), self._failure)

    def _panel(self) -> Children:
        drawn = picture(self._record, self._marks, self._chains, self._alt or "")
        is_unready = bool(self._mistake) or (self._shows_chains and self._found is None)

        def save(label: str, suffix: str) -> Element:
            file = {"data_save": f"dots-and-boxes.{suffix}", "data_content": drawn}
            return element(
                "button",
                label,
                type="button",
                class_=suffix == "png" and "primary",
                aria_disabled=is_unready and "true",
                **file,
            )

        marks = element(
            "input",
            placeholder="a1-b1:A, b2:1, a2",
            dir="ltr",
            maxlength=LONGEST_MARKS,
            spellcheck="false",
            autocapitalize="off",
            data_change="marks",
            **{VALUE: self._typed},
        )
        text = alt_text(self._record, self._marks, self._chains) if self._alt is None else self._alt
        alt = element(
            "textarea",
            id="alt-text",
            rows=4,
            dir="auto",
            maxlength=LONGEST_ALT,
            data_input="alt",
            **{VALUE: text},
        )
        copy = element("button", _("Copy alt text"), type="button", data_copy="alt-text")
        return (
            element("div", save(_("Save SVG"), "svg"), save(_("Save PNG"), "png"), class_="row even"),
            field(_("Marks on lines and boxes"), marks),
            element(
                "div",
                element("p", self._mistake, class_="notice") if self._mistake else None,
                aria_live="polite",
            ),
            field(_("Alt text"), alt),
            element("div", copy, button(_("Edit position"), "edit"), class_="row even"),
        )

    def play(self, move: str) -> None:
        """Each tap gives the next kind of mark: a tick, a cross, a letter, a highlight, and none."""
        sign = self._marks.get(move)
        if sign == HIGHLIGHT:
            del self._marks[move]
        else:
            letter = next((each for each in LETTERS if each not in self._marks.values()), "?")
            self._marks[move] = {None: GOOD, GOOD: BAD, BAD: letter}.get(sign, HIGHLIGHT)
        self._mark(write_marks(self._marks).replace(",", ", "))

    def act(self, action: str, value: str) -> None:
        self._failure = ""
        if action in ("marks", "clear"):
            self._mark(value)
        elif action == "alt":
            self._alt = value
            self._note()
        elif action == "chains":
            self._switch_chains()
            self._note()
        elif action == "edit":
            fields = position_fields(Record.of_people(Game.from_position(self._record.game.position)))
            del fields["mode"]
            self.navigator.push({"view": "editor"} | fields)

    def _mark(self, typed: str) -> None:
        self._typed = typed
        try:
            self._marks, self._mistake = read_marks(self._record.game.board, typed), ""
        except ValueError as error:
            self._mistake = str(error)
        self._note()

    def _switch_chains(self) -> None:
        self._shows_chains = not self._shows_chains
        if self._shows_chains and self._found is None:
            self.engine.ask(requests.survey(self._record.game), self._on_chains, self._on_error)

    def _on_chains(self, reply: Survey) -> None:
        self._found = reply["chains"]

    def _on_error(self, cause: str) -> None:
        self._shows_chains, self._failure = False, cause

    def _note(self) -> None:
        own = {"marks": write_marks(self._marks), "chains": "1" * self._shows_chains, "#alt": self._alt}
        self.navigator.replace({name: value for name, value in {**self.fields, **own}.items() if value})
