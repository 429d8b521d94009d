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

NOBODY = -1


def _select(label: str, action: str, options: Children, chosen: object) -> Element:
    return field(label, element("select", *options, data_change=action, **{VALUE: str(chosen)}))


def _numbers(low: int, high: int) -> Children:
    return tuple(element("option", str(number)) for number in range(low, high + 1))


def _closed(position: Position) -> list[str]:
    return [position.board.box_names[box] for box in position.closed_boxes]


class EditorScreen(Screen):
    def __init__(self, fields: Fields, ports: Ports) -> None:
        super().__init__(fields, ports)
        self._position = record_of(link_fields(fields) | {"mode": "local"}).game.position
        self._earlier: list[Position] = []
        self._undone: list[Position] = []
        self._box = ""  # the one whose owner the panel shows

    @property
    def _record(self) -> Record:
        return Record.of_people(Game.from_position(self._position))

    def _chosen_box(self) -> str:
        closed = _closed(self._position)
        return self._box if self._box in closed else closed[0] if closed else ""

    def _panel(self, unowned: int) -> Children:
        position, record = self._position, self._record
        names = tuple(
            element("option", record.name(seat), value=str(seat)) for seat in range(position.players)
        )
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
        rows = [table, scores]
        if box := self._chosen_box():
            boxes = tuple(element("option", name) for name in _closed(position))
            owners = (element("option", _("Nobody"), value=str(NOBODY)), *names)
            owner = _select(_("Owner"), "owner", owners, position.owners.get(box, NOBODY))
            rows.append([_select(_("Box"), "box", boxes, box), owner])
        return tuple(element("div", *row, class_="pair") for row in rows)

    def scene(self) -> Scene:
        position, record = self._position, self._record
        unowned = len(position.closed_boxes) - sum(position.scores)
        note = ngettext(
            "{count} closed box counts for nobody. Tap it to give it an owner.",
            "{count} closed boxes count for nobody. Tap one to give it an owner.",
            unowned,
        )
        actions = {"undo": bool(self._earlier), "clear": not position.is_empty}
        actions |= {"share": True, "new": True, "analyse": True} | ({"redo": True} if self._undone else {})
        status, captions = _("Tap to add or remove a line"), ("",) * position.players
        game = GameScene(
            record, True, status, captions, actions, note * bool(unowned), is_editing=True, coordinates=True
        )
        content: Content = {
            ("#editor", CHILDREN): self._panel(unowned),
            ("#editor", "hidden"): False,
            ("#game", "data-analysis"): "editor",
            ("html", "data-long-panel"): True,
        }
        return Scene("game", game, content, _("Edit position"))

    def play(self, move: str) -> None:
        self._edit(lines=set(self._position.lines) ^ {move})

    def tap_box(self, name: str) -> None:
        """A closed box goes to each seat in turn, and then to nobody."""
        if name in _closed(self._position):
            self._box, owners = name, self._position.owners
            self._edit(owners=owners | {name: owners.get(name, NOBODY) + 1})

    def act(self, action: str, value: str) -> None:
        position = self._position
        if action == "undo" and self._earlier:
            self._undone.append(position)
            self._show(self._earlier.pop())
        elif action == "redo" and self._undone:
            self._earlier.append(position)
            self._show(self._undone.pop())
        elif action == "clear":
            self._edit(lines=set())
        elif action == "size":  # the lines that still fit stay
            self._edit(value, set(position.lines) & set(Game(value).legal_moves))
        elif action == "players":
            self._edit(players=int(value))
        elif action == "turn":
            self._edit(turn=int(value))
        elif action == "box":
            self._box = value
        elif action == "owner":
            self._edit(owners=position.owners | {self._chosen_box(): int(value)})
        elif action.startswith("score"):
            self._set_score(int(action.removeprefix("score")), int(value))
        elif action == "analyse":
            self.navigator.push(position_fields(self._record) | {"mode": "analysis"})
        elif action == "share":
            self.share(self._record, position_fields(self._record) | {"mode": "analysis"})

    def _set_score(self, seat: int, score: int) -> None:
        """The seat gives up its last boxes, or takes the first that count for nobody."""
        owners = self._position.owners
        own = [box for box, owner in owners.items() if owner == seat]
        spare = [box for box in _closed(self._position) if box not in owners]
        self._edit(owners=owners | dict.fromkeys(own, NOBODY) | dict.fromkeys((own + spare)[:score], seat))

    def _edit(
        self,
        size: str = "",
        lines: set[str] | None = None,
        owners: dict[str, int] | None = None,
        players: int = 0,
        turn: int | None = None,
    ) -> None:
        """A box keeps its owner for as long as it is closed and that seat is at the table."""
        old = self._position
        drawn, players = (
            Position(size or old.size, old.lines if lines is None else lines),
            players or old.players,
        )
        closed = _closed(drawn)
        kept = {
            box: seat for box, seat in (owners or old.owners).items() if box in closed and 0 <= seat < players
        }
        new = Position.owned(
            drawn.size, drawn.lines, kept, players, (old.turn if turn is None else turn) % players
        )
        if (new, new.owners) != (old, old.owners):
            self._earlier.append(old)
            self._undone.clear()
            self._show(new)

    def _show(self, position: Position) -> None:
        self._position = position
        fields = position_fields(self._record)
        del fields["mode"]
        self.navigator.replace({"view": "editor"} | fields)
