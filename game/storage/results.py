"""How the player's games against the ladder ended."""

from game import migrations
from game.i18n.messages import N_
from game.play.rating import DRAW, LOSS, WIN, Result, Standing
from game.play.table import RATED, Table
from game.rules.ladder import TOP_STEP, rating
from game.storage.documents import Documents
from game.storage.kind import COPY, Data, Kind, original_of

LATER_WIN = "+"  # ends the id of a win in a game that had ended otherwise first
HIGHEST_RATING = 9_999

Games = dict[str, Result]


def _read(data: Data) -> Games:
    """Each is one text under its game's id, so thousands are quick to read."""
    try:
        games = {id: Result(*map(int, text.split())) for id, text in data["games"].items()}
    except (LookupError, AttributeError, TypeError, ValueError):
        raise ValueError("It must list games, each as five or six numbers.") from None
    for time, step, outcome, is_rated, bot_rating, is_abandoned in games.values():
        if not (
            time >= 0 < step <= TOP_STEP
            and LOSS <= outcome <= WIN
            and 0 <= bot_rating <= HIGHEST_RATING
            and {is_rated, is_abandoned} <= {0, 1}
        ):
            raise ValueError("A result is out of range.")
    return _merge(games, {}) if COPY in "".join(games) else games


def _write(games: Games) -> Data:
    return {"games": {id: " ".join(map(str, each[: 5 + each.is_abandoned])) for id, each in games.items()}}


def _merge(one: Games, other: Games) -> Games:
    """A game counts once, by its first ending, in whichever of its forks. A later win marks the bot and no more."""
    firsts: Games = {}
    wins: Games = {}
    for id, result in (*one.items(), *other.items()):
        game = original_of(id.removesuffix(LATER_WIN))
        if not id.endswith(LATER_WIN):
            first = firsts.get(game, result)
            firsts[game] = result if (result.is_abandoned, result) < (first.is_abandoned, first) else first
        if result.outcome == WIN:
            wins[game] = min(result, wins.get(game, result))
    later = [game for game in wins if game not in firsts or firsts[game].outcome != WIN]
    return firsts | {game + LATER_WIN: wins[game]._replace(is_rated=0) for game in later}


RESULTS = Kind(
    "results",
    3,
    _read,
    _write,
    _merge,
    N_("Your rating could not be read, and has been set aside. {cause}"),
    migrations=migrations.RESULTS,
)


def _standing(games: Games, until: int | None = None) -> Standing:
    return Standing(sorted(each for each in games.values() if until is None or each.time <= until))


class Results:
    def __init__(self, documents: Documents) -> None:
        self._documents = documents

    def _all(self) -> Games:
        return self._documents.get(RESULTS) or {}

    @property
    def is_stored(self) -> bool:
        return self._documents.is_saved(RESULTS)

    def standing(self) -> Standing:
        return _standing(self._all())

    def of_game(self, id: str, table: Table) -> tuple[Result, Standing] | None:
        """For a finished game, with the standing just after it. If it was rated, the last two ratings are its own."""
        games, game, outcome = self._all(), original_of(id), _outcome(table)
        for result in filter(None, (games.get(game), games.get(game + LATER_WIN))):
            if result.outcome == outcome and not result.is_abandoned:
                return result, _standing(games, result.time)
        return None

    def note(self, id: str, table: Table, now: float) -> None:
        """Of a game that has ended."""
        if (outcome := _outcome(table)) is not None:
            self._add(id, table, now, outcome, is_abandoned=False)

    def abandon(self, id: str, table: Table, now: float) -> bool:
        """A rated game that is left for another is a loss, until it is finished. Gives whether that is news."""
        is_news = table.is_at_stake and original_of(id) not in self._all()
        if is_news:
            self._add(id, table, now, LOSS, is_abandoned=True)
        return is_news

    def _add(self, id: str, table: Table, now: float, outcome: int, is_abandoned: bool) -> None:
        # In order, whatever the clock says.
        time = max([int(now), *(each.time + 1 for each in self._all().values())])
        step, is_rated = table.record.opponent or 0, table.counts_for == RATED
        result = Result(time, step, outcome, int(is_rated), rating(step), int(is_abandoned))
        self._documents.put(RESULTS, {original_of(id): result})


def _outcome(table: Table) -> int | None:
    """None for a game that does not count, as when it was given up before the player had drawn a line."""
    record = table.record
    if not (table.counts_for and record.is_over and record.opponent and table.has_begun):
        return None
    has_won = [not record.seats[seat].bot for seat in record.winners]
    return DRAW if len(has_won) > 1 else WIN if has_won[0] else LOSS
