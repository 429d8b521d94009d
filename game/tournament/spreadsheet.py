"""Standings as CSV."""

import unicodedata
from collections.abc import Sequence

from game.tournament.standings import Standing

FORMULA_STARTS = ("=", "+", "-", "@")


def _text_cell(text: str) -> str:
    """An apostrophe makes a spreadsheet show what would be a formula. Some split a row at ; whatever the quotes."""
    parts = [
        "'" * unicodedata.normalize("NFKC", part).lstrip().lstrip('"').startswith(FORMULA_STARTS) + part
        for part in " ".join(text.split()).split(";")
    ]
    return '"' + ";".join(parts).replace('"', '""') + '"'


def standings_csv(lines: Sequence[Standing], names: Sequence[str]) -> str:
    """`names` has each player's name at their number."""
    rows = [["rank", "name", *Standing._fields[2:]]]
    rows += [
        [str(rank), _text_cell(names[player]), *(f"{n:.10g}" for n in rest)] for rank, player, *rest in lines
    ]
    return "".join(",".join(row) + "\r\n" for row in rows)
