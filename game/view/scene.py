"""Everything that a screen shows at one moment."""

from collections.abc import Mapping
from typing import NamedTuple

from game.i18n.messages import _
from game.rules.game import Game
from game.rules.record import Record, colours_of
from game.view.characters import face_svg
from game.view.elements import CHILDREN, CLOCK, SVG, TEXT, Content, Element, Value, element, link
from game.view.moves_so_far import moves_so_far
from game.view.names import initials, names_of
from game.view.tools import Toolbar, toolbar

LONG_STATUS = 44
INKS = ("blue", "orange", "green", "purple")  # in styles/theme.css


class ClockFace(NamedTuple):
    """The page counts a running one down from here."""

    seconds: float
    is_running: bool


class GameScene(NamedTuple):
    """A board, and the panel round it."""

    record: Record
    my_turn: bool
    status: str
    captions: tuple[str, ...]  # under each seat's name
    actions: Mapping[str, bool]  # the buttons on show, and whether each is enabled
    footnote: str = ""
    you: int | None = None
    notes: str = ""  # SVG to lay over the board
    pressed: tuple[str, ...] = ()  # the buttons that are switched on
    warning: str = ""  # that something will be lost; nothing hides it
    is_editing: bool = False  # drawn lines can be pressed too
    coordinates: bool = False  # the words name lines, so the dots show their names even with no notes
    lists_moves: bool = False  # once the player asks for them
    clocks: tuple[ClockFace, ...] = ()  # one a seat, or none
    extras: tuple[Element, ...] = ()  # more buttons, for under More

    @property
    def toolbar(self) -> Toolbar:
        actions = {**self.actions, "notation": True} if self.lists_moves else self.actions
        return toolbar(actions, self.pressed, self.extras)


class Scene(NamedTuple):
    section: str  # the id of its markup
    game: GameScene | None = None
    content: Content = {}  # noqa: RUF012
    title: str = ""
    alert: str = ""  # shown for as long as the scene has it
    can_retry: bool = False  # offers the action "retry"


def sheet(title: str, *parts: Element | None) -> Scene:
    """A screen with no markup of its own: a heading and these parts. An embed gets a way home too."""
    heading = element("h2", title, tabindex="-1")
    top = element("header", heading, link(_("New game"), "new=1", class_="button embedded"))
    children = (top, *filter(None, parts))
    return Scene("sheet", content={("#sheet", CHILDREN): children}, title=title)


def content_of(scene: Scene) -> Content:
    """All but the board."""
    title = _("{screen} – Dots & Boxes", screen=scene.title) if scene.title else _("Dots & Boxes")
    return {("title", TEXT): title, **(_panel(scene.game) if scene.game else {}), **scene.content}


def _boxes_in_run(game: Game) -> int:
    return sum(len(ply.boxes) for ply in game.plies[len(game.plies) - game.run :])


def _panel(scene: GameScene) -> Content:
    record = scene.record
    lit = record.winners if record.is_over else (record.turn,)
    panel: dict[tuple[str, str], Value] = {
        ("html", "data-my-turn"): scene.my_turn,
        ("#board", "data-pen"): scene.my_turn and record.turn + 1,
        ("#board", "data-editing"): scene.is_editing,
        ("#tools", CHILDREN): scene.toolbar.in_sight,
        ("#seats", "data-timed"): bool(scene.clocks),
        ("#game", "data-players"): len(record.seats),
        ("#game", "data-over"): record.is_over,
        ("#game", "data-noted"): scene.coordinates,
        ("#game", "data-won"): len(record.winners) == 1 and scene.you in (None, *record.winners),
        ("#status", TEXT): scene.status,
        ("#status", "data-long"): len(scene.status) > LONG_STATUS,
        ("#status", "data-turn"): lit[0] + 1 if len(lit) == 1 else None,
        ("#footnote", TEXT): scene.footnote,
        ("#warning", TEXT): scene.warning,
    }
    if scene.lists_moves:
        panel |= {("#game", "data-moves"): True, ("#moves", "hidden"): False, **moves_so_far(record.game)}
    inks = enumerate(colours_of(record.seats), 1)
    panel[".stage", "style"] = "".join(f"--seat{seat}:var(--{INKS[colour]});" for seat, colour in inks)
    names, faces = names_of(record), [seat.bot or seat.animal for seat in record.seats]
    for seat, (letter, score) in enumerate(zip(initials(record), record.scores, strict=True)):
        card = f"#seats > .seat{seat + 1}"
        panel[card, "aria-current"] = seat in lit and "true"
        panel[f"{card} > .initial", TEXT] = letter
        panel[f"{card} > .name", TEXT] = names[seat]
        panel[f"{card} > .face", SVG] = face_svg(faces[seat]) if faces[seat] else ""
        if scene.clocks:
            panel[f"{card} > .clock", CLOCK] = "{:.2f} {:d}".format(*scene.clocks[seat])
        if seat == record.turn and (run := _boxes_in_run(record.game)) > 1 and not record.is_over:
            panel[f"{card} > .score", "data-run"] = f"+{run}"
        panel[f"{card} > .caption", TEXT] = scene.captions[seat]
        panel[f"{card} > .score", TEXT] = score
    return panel
