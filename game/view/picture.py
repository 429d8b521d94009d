"""A board as a picture that stands alone, outside the page and its style sheets."""

import re
from collections.abc import Sequence

from game.i18n.messages import _, format_list
from game.rules.board import Board, MarkedChain
from game.rules.record import Record, colours_of
from game.view import words
from game.view.layout import CELL, MARGIN
from game.view.marks import HIGHLIGHT, Signs, describe_marks, draw_marks
from game.view.notes import chain_trail
from game.view.site import Site
from game.view.svg import coordinates, diagram, escape

# The light theme of styles/theme.css; a test holds the two together.
PALETTE = {"paper": "#f7f2e6", "sheet": "#fffefa", "rule": "#ddd6c6", "pencil": "#2b2a27"}
PALETTE |= {"faint": "#625e54", "highlighter": "#ffdf6b", "good": "#00734f", "bad": "#b04600"}
INKS = {"blue": "#0067a3", "orange": "#b04600", "green": "#00734f", "purple": "#9c4179"}
RULES = {
    ".sheet": "fill:{sheet};stroke:{rule};stroke-width:2",
    ".dots": "stroke:{pencil};stroke-width:14",
    "path": "stroke-linecap:round;stroke-linejoin:round",
    ".ink": "stroke-width:8",
    ".box rect": "opacity:.17",
    # Some converters drop text that has only generic fonts.
    "text": "font-family:system-ui,Arial,'DejaVu Sans',sans-serif;font-size:42px;font-weight:700;text-anchor:middle",
    ".coordinates text": "fill:{faint};font-size:18px;font-weight:400",
    ".mark": "fill:none;stroke:{good};stroke-width:8;stroke-dasharray:2 14",
    ".mark.bad": "stroke:{bad}",
    ".mark.plain": "stroke:{faint}",
    ".badge circle": "fill:{good}",
    ".badge.bad circle": "fill:{bad}",
    ".badge path": "fill:none;stroke:{sheet};stroke-width:4",
    ".chain": "fill:none;stroke:{pencil};stroke-width:30;stroke-linecap:butt;opacity:.1",
    ".chain.long": "opacity:.2",
    ".length circle": "fill:{pencil}",
    ".length text": "fill:{sheet};font-size:26px",
    ".label rect": "fill:{sheet};stroke:{pencil};stroke-width:3",
    ".label text": "fill:{pencil};font-size:24px",
    ".highlight": "fill:{highlighter};fill-opacity:.6;stroke:{pencil};stroke-width:2;stroke-dasharray:6 7",
    ".highlighted": "stroke:{highlighter};stroke-width:24;opacity:.6",
}
for seat, ink in enumerate(
    f"{{{name}}}" for name in ["pencil", *INKS]
):  # seat 0 has what was there from the start
    RULES |= {f".seat{seat}": f"fill:{ink};color:{ink}", f".ink.seat{seat}": f"stroke:{ink}"}
# Pasted into a page or a notebook, its styles must reach nothing else there.
SCOPE = "dots-and-boxes"
# No escape can put these into XML.
NOT_XML = "[\\x00-\\x08\\x0b\\x0c\\x0e-\\x1f\\ud800-\\udfff\\ufffe\\uffff]"
PADDING, LEGEND_LINE, NARROWEST = 24, 38, 460

Chains = Sequence[MarkedChain]


def placed(record: Record, x: float, y: float, width: float, height: float, notes: str = "") -> str:
    return diagram(record, _("Board"), notes).replace(
        "<svg ", f'<svg x="{x}" y="{y}" width="{width}" height="{height}" overflow="visible" ', 1
    )


def on_paper(
    width: int, height: int, *parts: str, alt: str = "", palette: dict[str, str] | None = None
) -> str:
    colours = PALETTE | INKS | (palette or Site.palette)
    style = "".join(f".{SCOPE} {part}{{{rule.format(**colours)}}}" for part, rule in RULES.items())
    title = f"<title>{escape(alt)}</title>" * bool(alt)
    paper = f'<style>{style}</style><rect width="{width}" height="{height}" fill="{colours["paper"]}"/>'
    content = re.sub(NOT_XML, "\ufffd", "".join([title, paper, *parts]))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="{SCOPE}" role="img" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}">{content}</svg>'
    )


def notes_of(board: Board, marks: Signs, chains: Chains) -> str:
    """Highlights go underneath, where they hide nothing."""
    highlights = {place: sign for place, sign in marks.items() if sign == HIGHLIGHT}
    others = {place: sign for place, sign in marks.items() if sign != HIGHLIGHT}
    trails = "".join(chain_trail(board, chain["lines"], chain["boxes"]) for chain in chains)
    return draw_marks(board, highlights) + trails + draw_marks(board, others)


def alt_text(record: Record, marks: Signs, chains: Chains = ()) -> str:
    """Enough to set the position up again."""
    game, size = record.game, record.game.size.replace("x", "×")
    scores, status = format_list(words.scores_of(record)), words.result_or_turn(record)
    said = [_("Dots & Boxes on a {size} board. {scores}. {status}.", size=size, scores=scores, status=status)]
    if game.free and not game.position.is_empty:
        said.append(_("Lines drawn: {lines}.", lines=format_list(list(game.position.lines))))
    if chains:
        lengths = sorted(len(chain["boxes"]) for chain in chains)
        said.append(_("Lengths of the chains: {lengths}.", lengths=format_list(list(map(str, lengths)))))
    return " ".join(said + describe_marks(marks))


def picture(
    record: Record,
    marks: Signs | None = None,
    chains: Chains = (),
    alt: str = "",
    palette: dict[str, str] | None = None,
) -> str:
    """The board with its coordinates, over each seat's name and score, who is to move, and a renamed site's name."""
    board, marks = record.game.board, marks or {}
    wide, high = board.columns * CELL + 2 * MARGIN, board.rows * CELL + 2 * MARGIN
    width = max(wide, NARROWEST) + 2 * PADDING
    legend, inks = [], [colour + 1 for colour in colours_of(record.seats)]
    entries = [*zip(inks, words.scores_of(record), strict=True), (0, words.result_or_turn(record))]
    if Site.is_renamed:
        entries.append((0, _("Dots & Boxes")))
    for row, (seat, entry) in enumerate(entries, 1):
        ems = sum(0.75 if character.isascii() else 1.05 for character in entry)
        size = min(26, int((width - PADDING) / ems))  # so that a long name fits
        legend.append(
            f'<text class="seat{seat}" x="{width // 2}" y="{high + PADDING + row * LEGEND_LINE}" '
            f'style="font-size:{size}px;unicode-bidi:plaintext">{escape(entry)}</text>'
        )
    notes = coordinates(board) + notes_of(board, marks, chains)
    return on_paper(
        width,
        high + 2 * PADDING + len(legend) * LEGEND_LINE,
        placed(record, (width - wide) // 2, PADDING, wide, high, notes),
        *legend,
        alt=alt.strip() or alt_text(record, marks, chains),
        palette=palette,
    )
