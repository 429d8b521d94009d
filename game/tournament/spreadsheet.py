"""Standings as CSV."""

import unicodedata
from collections.abc import Mapping, Sequence

from game.tournament.standings import Standing

FORMULA_STARTS = ("=", "+", "-", "@")

Cell = str | float


def _text_cell(text: str) -> str:
    """An apostrophe makes a spreadsheet show what would be a formula. Some split a row at ; whatever the quotes."""
    parts = [
        "'" * unicodedata.normalize("NFKC", part).lstrip().lstrip('"').startswith(FORMULA_STARTS) + part
        for part in " ".join(text.split()).split(";")
    ]
    return '"' + ";".join(parts).replace('"', '""') + '"'


def _cell(value: Cell) -> str:
    if isinstance(value, str):
        return value and _text_cell(value)
    return f"{value:.10g}"


def standings_csv(
    lines: Sequence[Standing], names: Sequence[str], more: Mapping[str, Sequence[Cell]] | None = None
) -> str:
    """`names` has each player's name at their number, and so has each further column."""
    columns = more or {}
    rows = [["rank", "name", *Standing._fields[2:], *columns]]
    for rank, player, *rest in lines:
        cells: list[Cell] = [rank, names[player], *rest, *(column[player] for column in columns.values())]
        rows.append([*map(_cell, cells)])
    return "".join(",".join(row) + "\r\n" for row in rows)
