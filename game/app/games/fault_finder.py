"""Asks the coach for one player's proven mistakes in a game, and remembers them."""

from collections.abc import Callable
from contextlib import suppress

from game.coach.findings import Advice
from game.engine import requests
from game.engine.requests import Limit
from game.formats.json_text import read_object, write_object
from game.ports import Cancel, Engine, Store
from game.rules.game import Game
from game.storage.kind import LONGEST_ITEM
from game.storage.save_index import INDEX

LOOK = Limit(seconds=0.4)
MOST_UNPROVEN = 2  # positions, past which looking further back proves little
# Raise the version when the coach names mistakes differently. A backup leaves out what begins as the index does.
VERSION, KEY = 1, f"{INDEX}:mistakes"
MOST_REMEMBERED = 500  # games

Faults = dict[str, str]  # the coach's kind of each, by how many moves came before it


class FaultFinder:
    """It looks back from the end, as each position's proof helps the one before."""

    def __init__(
        self,
        engine: Engine,
        game: Game,
        seat: int,
        done: Callable[[Faults], None],
        fail: Callable[[str], None],
    ) -> None:
        self._engine, self._game, self._done, self._fail = engine, game, done, fail
        self._left = [at for at, ply in enumerate(game.plies) if ply.player == seat]
        self._faults: Faults = {}
        self._unproven = 0
        self.cancel: Cancel = lambda: None

    def look_back(self) -> None:
        if not self._left or self._unproven == MOST_UNPROVEN:
            return self._done(self._faults)
        at = self._left[-1]
        request = requests.advice(
            self._game.rewound(at), LOOK, values_first=True, played=self._game.moves[at]
        )
        self.cancel = self._engine.ask(request, self._note, self._fail)
        return None

    def _note(self, advice: Advice) -> None:
        at, fault = self._left.pop(), advice["fault"]
        if fault and fault["proven"]:
            self._faults[str(at)] = fault["kind"]
        self._unproven += advice["low"] < advice["high"]
        self.look_back()


def remembered(store: Store) -> dict[str, Faults]:
    """It is only a cache: whatever is in doubt is worked out again."""
    with suppress(ValueError, LookupError, AttributeError):
        data = read_object(store.get(KEY) or "", LONGEST_ITEM)
        if data["version"] == VERSION:
            games = data["games"].items()
            return {id: {str(int(at)): str(kind) for at, kind in each.items()} for id, each in games}
    return {}


def remember(store: Store, id: str, faults: Faults) -> None:
    games = [*remembered(store).items(), (id, faults)][-MOST_REMEMBERED:]
    store.set(KEY, write_object({"version": VERSION, "games": dict(games)}))
