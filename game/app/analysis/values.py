"""What each free line is worth, on the board and for a screen reader."""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.i18n.messages import _
from game.rules.board import Board
from game.view.elements import Content, Value
from game.view.layout import CELL, MARGIN, line_centre

if TYPE_CHECKING:
    from game.engine.replies import Values

OUTLINE = 5  # of the best line's label
NO_VALUES: Values = {"margins": {}, "estimates": {}, "chances": {}, "candidates": []}


def merged(known: Values, later: Values) -> Values:
    """The worker may forget a proof, but the board never does."""
    margins = known["margins"] | later["margins"]
    sure = {line: chance for line, chance in known["chances"].items() if is_proven(known, line)}
    estimates = later["estimates"] | {line: known["estimates"][line] for line in sure.keys() - margins.keys()}
    chances = later["chances"] | sure
    firsts = [chances[each["lines"][0]] for each in later["candidates"]]
    is_in_order = firsts and firsts[0] == max(chances.values()) and firsts == sorted(firsts, reverse=True)
    return {
        "margins": margins,
        "estimates": {line: lead for line, lead in estimates.items() if line not in margins},
        "chances": chances,
        "candidates": later["candidates"] if is_in_order or not sure else known["candidates"],
    }


def is_proven(values: Values, line: str) -> bool:
    """Its result, if not yet its margin."""
    return line in values["margins"] or values["chances"][line] in (0, 1)


def percent(chance: float) -> str:
    """Only a proof shows as certain."""
    shown = round(100 * chance) if chance in (0, 1) else min(max(round(100 * chance), 1), 99)
    # Translators: a chance, such as 62%.
    return _("{number}%", number=shown)


def worth(values: Values, line: str) -> tuple[str, str]:
    """A proven margin or else the chance, and the classes that style it."""
    lead, chance = values["margins"].get(line), values["chances"][line]
    text = percent(chance) if lead is None else f"{lead:+}".replace("-", "\u2212") if lead else "0"
    return text, "estimate" if not is_proven(values, line) else {1.0: "win", 0.0: "loss"}.get(chance, "draw")


def value_labels(board: Board, values: Values, on_every_line: bool) -> str:
    """One number on every line would say nothing that the words do not."""
    groups = [each["lines"] for each in values["candidates"]]
    lines = values["chances"] if on_every_line else [line for group in groups for line in group]
    labels = {line: worth(values, line) for line in lines}
    if len(labels) == len(values["chances"]) > 1 and len({*labels.values()}) == 1:
        return ""
    parts = []
    for name, (text, kind) in labels.items():
        (x, y), half = line_centre(board, board.line(name)), 6 + 7.5 * len(text)
        inset = max(0, half + OUTLINE - MARGIN)  # on a phone, the board's edge is the screen's
        x = round(min(max(x, inset), board.columns * CELL - inset))
        is_best = bool(groups) and labels.get(groups[0][0]) == (text, kind)
        parts.append(
            f'<g class="value {kind}{" best" * is_best}">'
            f'<rect x="{x - half}" y="{y - 17}" width="{2 * half}" height="34" rx="9"/>'
            f'<text x="{x}" y="{y}" dy=".35em">{text}</text></g>'
        )
    return "".join(parts)


def description(values: Values, line: str) -> str:
    lead, chance = values["margins"].get(line), values["chances"][line]
    if lead is None and chance in (0, 1):
        return _("Proven: wins") if chance else _("Proven: loses")
    if lead is None:
        return _("Estimate: a chance of {percent}", percent=percent(chance))
    if lead:
        return (
            _("Proven: wins by {lead}", lead=lead) if lead > 0 else _("Proven: loses by {lead}", lead=-lead)
        )
    return _("Proven: a draw")


def value_attributes(root: str, values: Values) -> Content:
    content: dict[tuple[str, str], Value] = {}
    for name, lead in (values["estimates"] | values["margins"]).items():
        line = f'{root} [data-line="{name}"]'
        content[line, "data-value"] = str(lead)
        content[line, "data-proven"] = name in values["margins"]
        content[line, "aria-description"] = description(values, name)
    return content
