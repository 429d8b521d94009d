"""A league's standings, for a terminal and for a spreadsheet."""

import unicodedata
from math import isfinite

from game.cli.match.league import League
from game.tournament.ratings import Rating, ratings
from game.tournament.spreadsheet import Cell, standings_csv
from game.tournament.standings import standings

HEADINGS = ("Rank", "Name", "Points", "Won", "Drawn", "Lost", "Rating", "95% interval")


def _width(text: str) -> int:
    return sum(
        0 if unicodedata.combining(each) else 1 + (unicodedata.east_asian_width(each) in "WF")
        for each in text
    )


def _interval(rating: Rating) -> str:
    if not isfinite(rating.high):
        return f"{rating.low:.0f} or more"
    return f"{rating.low:.0f} to {rating.high:.0f}" if isfinite(rating.low) else f"{rating.high:.0f} or less"


class Table:
    def __init__(self, league: League) -> None:
        self._league, self._names = league, [each.name for each in league.players]
        self._lines = standings(range(len(self._names)), league.pairings)
        self._ratings = ratings(each for each in league.pairings if each.second in range(len(self._names)))

    def _reason(self, player: int) -> str:
        return self._league.broken.get(player) or self._league.first_forfeit.get(player, "")

    def text(self) -> str:
        rows = [list(HEADINGS)]
        for line in self._lines:
            rating = self._ratings.get(line.player)
            counts = (f"{each:.10g}" for each in (line.points, line.wins, line.draws, line.losses))
            rated = (f"{rating.value:.0f}", _interval(rating)) if rating else ("-", "-")
            rows.append([str(line.rank), self._names[line.player], *counts, *rated])
        widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
        text = []
        for row in rows:
            gaps = [" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)]
            cells = (cell + gaps[at] if at in (1, 7) else gaps[at] + cell for at, cell in enumerate(row))
            text.append("  ".join(cells).rstrip())
        if not self._ratings:
            text.append("Too few pairs have met for ratings.")
        return "\n".join(text)

    def forfeits(self) -> list[str]:
        """The broken players have been named already."""
        league = self._league
        return [
            f"{self._names[player]} forfeited {count} game{'s' * (count > 1)}, "
            f"{'first ' * (count > 1)}{self._reason(player)}"
            for player, count in sorted(league.forfeits.items())
            if player not in league.broken
        ]

    def csv(self) -> str:
        """An interval's open end is an empty cell."""
        players = range(len(self._names))
        columns: dict[str, list[Cell]] = {"rating": [], "rating_low": [], "rating_high": []}
        for player in players:
            for at, column in enumerate(columns.values()):
                rating = self._ratings.get(player)
                column.append(round(rating[at]) if rating and isfinite(rating[at]) else "")
        columns["forfeits"] = [self._league.forfeits[player] for player in players]
        columns["reason"] = [*map(self._reason, players)]
        text = standings_csv(self._lines, self._names, columns)
        return text if text.isascii() else f"\ufeff{text}"  # the mark by which Excel knows UTF-8
