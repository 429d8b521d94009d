"""The value of each free line, on the board and for a screen reader."""

from typing import NamedTuple

from game.i18n.messages import _
from game.rules.board import Board
from game.view.elements import Content, Value
from game.view.layout import line_centre


class LineValues(NamedTuple):
    """The mover's final lead after each line, by its name."""

    proven: dict[str, int]
    estimates: dict[str, int]


def _signed(lead: int) -> str:
    return f"{lead:+}".replace("-", "−") if lead else "0"


def value_labels(board: Board, values: LineValues) -> str:
    """A proven value stands in a label, and an estimate is bare, after a tilde."""
    if (
        len({*values.proven.values(), *values.estimates.values()}) == 1
        and len(values.proven | values.estimates) > 1
    ):
        return ""  # one number on every line says nothing that the words do not
    parts, best = [], max(values.proven.values(), default=None)
    for name, lead in (values.estimates | values.proven).items():
        x, y = line_centre(board, board.line(name))
        is_proven = name in values.proven
        kind = (
            "estimate" if not is_proven else "proven win" if lead > 0 else "proven loss" if lead else "proven"
        )
        text = "~" * (not is_proven) + _signed(lead)
        half = 8 + 8 * len(text) if is_proven else 6.5 * len(text)
        parts.append(
            f'<g class="value {kind}{" best" * (lead == best and not values.estimates)}">'
            f'<rect x="{x - half}" y="{y - 17}" width="{2 * half}" height="34" rx="9"/>'
            f'<text x="{x}" y="{y}" dy=".35em">{text}</text></g>'
        )
    return "".join(parts)


def _description(lead: int, is_proven: bool) -> str:
    if lead > 0:
        return (
            _("Proven: wins by {lead}", lead=lead) if is_proven else _("Estimate: ahead by {lead}", lead=lead)
        )
    if lead < 0:
        return (
            _("Proven: loses by {lead}", lead=-lead)
            if is_proven
            else _("Estimate: behind by {lead}", lead=-lead)
        )
    return _("Proven: a draw") if is_proven else _("Estimate: level")


def value_attributes(root: str, values: LineValues) -> Content:
    content: dict[tuple[str, str], Value] = {}
    for name, lead in (values.estimates | values.proven).items():
        line, is_proven = f'{root} [data-line="{name}"]', name in values.proven
        content[line, "data-value"] = str(lead)
        content[line, "data-proven"] = is_proven
        content[line, "aria-description"] = _description(lead, is_proven)
    return content
