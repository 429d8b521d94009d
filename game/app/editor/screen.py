"""Sets up a position, as from a book or from paper. The address holds all of it."""

from game.app.ports import Ports
from game.app.screen import Screen
from game.formats.links import Fields, link_fields, position_fields, record_of
from game.i18n.messages import _, ngettext
from game.rules.game import Game
from game.rules.position import FEWEST_PLAYERS, MOST_PLAYERS, Position
from game.rules.record import Record
from game.view.elements import CHILDREN, VALUE, Children, Content, Element, element, field, size_options
from game.view.scene import GameScene, Scene
from game.view.words import who


def _select(label: str, action: str, options: Children, chosen: object) -> Element:
    return field(label, element("select", *options, data_change=action, **{VALUE: str(chosen)}))


def _numbers(low: int, high: int) -> Children:
    return tuple(element("option", str(number)) for number in range(low, high + 1))


class EditorScreen(Screen):
    def __init__(self, fields: Fields, ports: Ports) -> None:
        super().__init__(fields, ports)
        self._position = record_of(link_fields(fields) | {"mode": "local"}).game.position

    @property
    def _record(self) -> Record:
        return Record.of_people(Game.from_position(self._position))

    def scene(self) -> Scene:
        position, record = self._position, self._record
        unowned, seats = len(position.closed_boxes) - sum(position.scores), range(position.players)
        names = tuple(element("option", record.name(seat), value=str(seat)) for seat in seats)
        table = [
            _select(_("Board"), "size", size_options(), position.size),
            _select(_("Players"), "players", _numbers(FEWEST_PLAYERS, MOST_PLAYERS), position.players),
            _select(_("To move"), "turn", names, position.turn),
        ]
        # Each offers only what the closed boxes allow, so no choice can be wrong.
        scores = [
            _select(
                _("{name}’s score", name=who(record, seat)),
                f"score{seat}",
                _numbers(0, score + unowned),
                score,
            )
            for seat, score in enumerate(position.scores)
        ]
        note = ngettext(
            "{count} closed box counts for nobody. Set the scores below.",
            "{count} closed boxes count for nobody. Set the scores below.",
            unowned,
        )
        actions = {"clear": not position.is_empty, "share": True, "new": True, "analyse": True}
        status, captions = _("Tap to add or remove a line"), ("",) * position.players
        game = GameScene(
            record, True, status, captions, actions, note * bool(unowned), is_editing=True, coordinates=True
        )
        rows = tuple(element("div", *row, class_="pair") for row in (table, scores))
        content: Content = {
            ("#editor", CHILDREN): rows,
            ("#editor", "hidden"): False,
            ("#game", "data-analysis"): "editor",
            ("html", "data-long-panel"): True,
        }
        return Scene("game", game, content, _("Edit position"))

    def play(self, move: str) -> None:
        self._set(lines=set(self._position.lines) ^ {move})

    def act(self, action: str, value: str) -> None:
        position = self._position
        if action == "clear":
            self._set(lines=set())
        elif action == "size":  # the lines that still fit stay
            self._set(value, set(position.lines) & set(Game(value).legal_moves))
        elif action == "players":
            self._set(scores=[*position.scores, 0, 0][: int(value)])
        elif action == "turn":
            self._set(turn=int(value))
        elif action.startswith("score"):
            seat = int(action.removeprefix("score"))
            self._set(scores=[*position.scores[:seat], int(value), *position.scores[seat + 1 :]])
        elif action == "analyse":
            self.navigator.push(position_fields(self._record) | {"mode": "analysis"})
        elif action == "share":
            self.share(self._record, position_fields(self._record) | {"mode": "analysis"})

    def _set(
        self,
        size: str = "",
        lines: set[str] | None = None,
        scores: list[int] | None = None,
        turn: int | None = None,
    ) -> None:
        old = self._position
        drawn = Position(size or old.size, old.lines if lines is None else lines)
        scores = scores or list(old.scores)
        while sum(scores) > len(drawn.closed_boxes):  # a box has been opened again
            scores[scores.index(max(scores))] -= 1
        self._position = Position(
            drawn.size, drawn.lines, scores, (old.turn if turn is None else turn) % len(scores)
        )
        fields = position_fields(self._record)
        del fields["mode"]
        self.navigator.replace({"view": "editor"} | fields)
