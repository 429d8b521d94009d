"""What a tournament's screens are made of."""

from collections.abc import Iterable, Sequence
from math import ceil

from game.i18n.messages import _, ngettext, pgettext
from game.rules.record import LONGEST_NAME
from game.tournament.tournament import Settings
from game.view.elements import VALUE, Element, Value, element, field
from game.view.names import in_a_sentence
from game.view.scene import Scene, sheet

ROWS_A_COLUMN, MOST_COLUMNS = 16, 3
Line = tuple[int, str, float]  # a rank, a name and points


def points_text(points: float) -> str:
    return (str(int(points)) if points >= 1 or not points else "") + "½" * bool(points % 1)


def time_text(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(ceil(seconds), 60))


def round_text(round: int, rounds: int) -> str:
    return _("Round {number} of {total}", number=round, total=rounds)


def players_text(count: int) -> str:
    return ngettext("{count} player", "{count} players", count)


def summary(settings: Settings) -> str:
    system = _("Arena") if settings.system == "arena" else _("Rounds")
    return " · ".join(filter(None, (system, settings.size.replace("x", "×"), in_a_sentence(settings.clock))))


def note(text: str) -> Element:
    return element("p", text, class_="note")


def row(*parts: Element | None) -> Element:
    return element("div", *parts, class_="row")


def name_form(id: str, label: str, name: str, submit: str, action: str, value: str = "") -> Element:
    attributes: dict[str, Value] = {VALUE: name, "data-first-focus": True}
    box = element("input", name="name", maxlength=LONGEST_NAME, dir="auto", autocomplete="off", **attributes)
    # With no type, it is the button that Enter presses.
    press = element("button", submit, data_action=action, value=value, class_="primary")
    return element("form", row(field(label, box), press), id=id, method="dialog")


def table_row(rank: int | None, name: Element, points: float | None, **attributes: Value) -> Element:
    cells = (str(rank or ""), name, "" if points is None else points_text(points))
    return element("tr", *(element("td", cell) for cell in cells), **attributes)


def standings_table(rows: Sequence[Element]) -> Element:
    caption = element("caption", _("Standings"))
    columns = min(ceil(len(rows) / ROWS_A_COLUMN), MOST_COLUMNS) or 1
    return element(
        "table", caption, element("tbody", *rows), class_="standings", style=f"--columns:{columns}"
    )


def podium(lines: Iterable[Line]) -> Element:
    """Those who share a rank share a step."""
    steps: dict[int, list[Line]] = {}
    for line in lines:
        if line[0] <= 3 and line[2]:
            steps.setdefault(line[0], []).append(line)
    items = (
        element(
            "li",
            *(element("bdi", name) for _rank, name, _points in sharing),
            element("p", element("b", str(rank)), _("Points: {points}", points=points_text(sharing[0][2]))),
            value=rank,
        )
        for rank, sharing in steps.items()
    )
    return element("ol", *items, class_="podium", aria_label=pgettext("the first three", "Podium"))


def tournament_sheet(layout: str, *parts: Element | None, alert: str = "") -> Scene:
    scene = sheet(_("Tournament"), element("div", *parts, class_="tournament", data_layout=layout))
    return scene._replace(alert=alert)
