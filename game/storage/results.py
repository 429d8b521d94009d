"""How the player's games against the ladder ended."""

from collections.abc import Callable
from typing import Any

from game.i18n.messages import N_
from game.play.rating import DRAW, LOSS, WIN, Result, Standing
from game.play.table import RATED, Table
from game.ports import Store
from game.rules.errors import parse_int, whole_number
from game.rules.ladder import TOP_STEP
from game.storage.store import VersionedStore

VERSION, RESULTS = 1, "results"
DAMAGED = N_("Your rating could not be read, and has been set aside. {cause}")
MOST_RESULTS = 5_000


def parse_results(data: dict[str, Any]) -> dict[str, Result]:
    """Each is one text under its game's id, so thousands are quick to read and two lists merge."""
    games = data.get("games")
    if not isinstance(games, dict):
        raise ValueError("It must list games.")
    results = {}
    for id, text in games.items():
        time, step, outcome, is_rated = map(parse_int, str(text).split())
        results[id] = Result(
            whole_number("A time", time, 0, 2**40),
            whole_number("A step", step, 1, TOP_STEP),
            whole_number("An outcome", outcome, LOSS, WIN),
            is_rated == 1,
        )
    return results


def results_data(results: dict[str, Result]) -> dict[str, Any]:
    """Past the limit the oldest go, but for the latest win on each step."""
    ids = sorted(results, key=lambda id: (results[id].time, id))
    wins = {results[id].step: id for id in ids if results[id].outcome == WIN}.values()
    kept = [id for id in ids[:-MOST_RESULTS] if id in wins] + ids[-MOST_RESULTS:]
    return {"games": {id: "{} {} {} {:d}".format(*results[id]) for id in kept}}


class Results:
    def __init__(self, store: Store, warn: Callable[[str], None]) -> None:
        self._versioned = VersionedStore(store, DAMAGED, VERSION, warn)
        self._unstored: dict[str, Result] = {}

    def _all(self) -> dict[str, Result]:
        return (self._versioned.read(RESULTS, parse_results) or {}) | self._unstored

    @property
    def is_stored(self) -> bool:
        return not self._unstored

    def standing(self) -> Standing:
        return Standing(list(self._all().values()))

    def note(self, id: str, table: Table, now: float) -> Result | None:
        """A game counts once. If undo then turns it into a win, that marks the bot and no more."""
        record, results = table.record, self._all()
        if not (table.counts_for and record.is_over and (step := record.opponent)):
            return None
        has_won = [not record.seats[seat].bot for seat in record.winners]
        outcome = DRAW if len(has_won) > 1 else WIN if has_won[0] else LOSS
        if id in results and outcome == WIN != results[id].outcome:
            id += "+"
        if id in results:
            return None
        time = max(
            [int(now), *(each.time + 1 for each in results.values())]
        )  # in order, whatever the clock says
        result = self._unstored[id] = Result(time, step, outcome, table.counts_for == RATED)
        if self._versioned.write(RESULTS, results_data(results | self._unstored)):
            self._unstored.clear()
        return result
