"""The boards that the build draws into the page: empty ones, samples, and the guide's diagrams."""

from functools import cache
from random import Random

from game.bots.simple import easy_line
from game.i18n.messages import _
from game.rules.board import DEFAULT_SIZES, STANDARD_SIZES, board_of
from game.rules.chains import find_chains
from game.rules.game import Game
from game.rules.ladder import level_of
from game.rules.record import COLOURS, Record, Seat
from game.view.characters import NAMES, character_name, drawing, face_svg
from game.view.notes import chain_trail, verdict
from game.view.svg import diagram, escape, live_board

INLINE_SIZE = DEFAULT_SIZES[2]  # the one empty board in the page, as more would delay its first frame


def _record(size: str, moves: str) -> Record:
    return Record(Game(size, 2, moves.split()), (Seat(), Seat()))


@cache
def sample_game(size: str) -> Record:
    """A game well under way, in which both players have boxes."""
    record, rng = Record(Game(size), (Seat(animal=6), Seat(animal=1))), Random(3)
    board = record.game.board
    while min(record.scores) < board.columns // 2 or record.game.run:
        record = record.play(board.line_names[easy_line(board, record.game.free, rng)])
        if record.game.free.bit_count() < len(board.dots) // 4:
            record = record.rewound(0)
    return record


def preview() -> str:
    return diagram(
        sample_game(INLINE_SIZE), _("A game on a {size} board", size=INLINE_SIZE.replace("x", "×"))
    )


def face_symbols() -> str:
    return "".join(
        f'<symbol id="face-{n}" viewBox="0 0 48 48">{drawing(n)}</symbol>' for n in range(1, len(NAMES) + 1)
    )


def face_choices(name: str, with_levels: bool) -> str:
    """A radio button for each animal. As opponents, three are marked with their levels."""
    levels = {"easy": _("Easy"), "medium": _("Medium"), "hard": _("Hard")} if with_levels else {}
    labels = []
    for step in range(1, len(NAMES) + 1):
        level = escape(levels.get(level_of(step) or "", ""))
        labels.append(
            f'<label><input type="radio" name="{name}" value="{step}"{" checked" * (step == 1 and with_levels)}>'
            f'<span class="face">{face_svg(step)}</span><span>{escape(character_name(step))}</span>'
            + f"<small>{level}</small>" * bool(level)
            + "</label>"
        )
    return "".join(labels)


def board_template() -> str:
    """As text, which costs the browser little to read until it is shown."""
    return f'<script type="text/plain" id="board-{INLINE_SIZE}">{live_board(board_of(INLINE_SIZE))}</script>'


def board_files() -> dict[str, str]:
    return {f"board-{size}.svg": live_board(board_of(size)) for size in STANDARD_SIZES if size != INLINE_SIZE}


def _explained(size: str, moves: str, label: str, good: str = "", bad: str = "", chains: bool = False) -> str:
    record = _record(size, moves)
    board = record.game.board
    found = find_chains(board, record.game.free) if chains else []
    notes = [chain_trail(board, chain.lines, chain.boxes) for chain in found if chain.boxes]
    notes += [verdict(board, board.line(name), name == good) for name in (good, bad) if name]
    return diagram(record, label, "".join(notes))


def guide_diagrams() -> dict[str, str]:
    return {
        "box": _explained(
            "3x2",
            "a1-b1 a1-a2 b1-b2 a2-b2 c3-d3",
            _("{name} has drawn the fourth side of a box, and owns it.", name=_(COLOURS[1])),
        ),
        "third-side": _explained(
            "3x2",
            "a2-a3 a3-b3 c1-d1 b1-c1",
            _("One line would be a box’s third side; another is safe."),
            good="d2-d3",
            bad="a2-b2",
        ),
        "shortest": _explained(
            "3x2",
            "a1-a2 a2-a3 b1-b2 b2-b3 b3-c3 c3-d3 d2-d3 d1-d2 c1-c2",
            _("A chain of two and a chain of four. The line that opens the chain of two is ticked."),
            good="a2-b2",
            chains=True,
        ),
        "double-deal": _explained(
            "4x2",
            "a1-b1 b1-c1 c1-d1 d1-e1 a2-b2 b2-c2 c2-d2 d2-e2 a3-b3 b3-c3 c3-d3 d3-e3 a2-a3 b2-b3 c2-c3",
            _("Two boxes of a chain of four are taken. Its far end is ticked, and the next capture crossed."),
            good="e2-e3",
            bad="d2-d3",
        ),
        "count": _explained(
            "3x3",
            "a1-b1 b1-c1 c1-d1 a2-b2 b2-c2 c2-d2 a4-b4 b4-c4 c4-d4 d3-d4 d2-d3 b3-c3 a3-b3",
            _("A board cut into two long chains, of three and six boxes."),
            chains=True,
        ),
    }
