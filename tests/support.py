"""Games to test with, a plain minimax to test against, and stand-ins for time and the worker."""

import json
from functools import cache
from pathlib import Path
from random import Random

from hypothesis import strategies as st

from game import Game
from game.engine.protocol import answer
from game.engine.requests import position_of
from game.rules.board import each_line
from game.rules.chains import safe_lines
from game.storage.store import MemoryStore

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "tests" / "samples"

sizes = st.builds("{}x{}".format, st.integers(2, 9), st.integers(2, 9))
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=5), inner, max_size=4),
    max_leaves=8,
)


@st.composite
def games(draw, finished=False):
    empty = Game(draw(sizes), draw(st.integers(2, 4)))
    moves = Random(draw(st.integers(0, 2**32))).sample(empty.legal_moves, len(empty.legal_moves))
    return Game(empty.size, empty.players, moves if finished else moves[: draw(st.integers(0, len(moves)))])


def position(size, lines_left, seed, players=2, care=0.8):
    """Mostly safe lines. Every other seed draws the border first, which leaves loops and closed regions."""
    rng, game = Random(seed), Game(size, players)
    while game.free.bit_count() > lines_left:
        lines = (rng.random() < care and safe_lines(game.board, game.free)) or list(each_line(game.free))
        line = min(lines, key=lambda line: rng.random() + seed % 2 * 0.6 * len(game.board.beside[line]))
        game = game.play(game.board.line_names[line])
    return game


def minimax(game):
    """The mover's final lead after each move, straight from the rules."""
    board = game.board

    def after(free, line):
        closed = len(board.closes(free, line))
        return closed + value(free ^ 1 << line) if closed else -value(free ^ 1 << line)

    @cache
    def value(free):
        return max((after(free, line) for line in each_line(free)), default=0)

    lead = game.scores[game.turn] - game.scores[1 - game.turn]
    return {board.line_names[line]: lead + after(game.free, line) for line in each_line(game.free)}


def ask(game=None, **request):
    place = position_of(game) if game else {}
    return json.loads(answer(json.dumps(place | request)))


class FakeClock:
    def __init__(self):
        self.time, self.timers = 0.0, []

    def now(self):
        return self.time

    monotonic = now

    def after(self, seconds, action):
        timer = [self.time + seconds, action]
        self.timers.append(timer)
        return lambda: self.timers.__setitem__(
            slice(None), [each for each in self.timers if each is not timer]
        )

    def run(self, seconds=3600):
        """Stops at the last timer that is due by then."""
        end = self.time + seconds
        while self.timers and min(timer[0] for timer in self.timers) <= end:
            self.timers.sort(key=lambda timer: timer[0])
            self.time, action = self.timers.pop(0)
            action()


class FakeEngine:
    """The real protocol, answering after a moment."""

    seconds, nodes = 0.01, 300

    def __init__(self, clock):
        self.clock = clock

    def warm_up(self, request):
        pass

    def reply_to(self, request):
        return ask(**request | {"seed": 1, "nodes": self.nodes})

    def ask(self, request, on_reply, on_error):
        def answer():
            reply = self.reply_to(request)
            return on_error(reply["error"]) if "error" in reply else on_reply(reply)

        return self.clock.after(self.seconds, answer)


class SmallStore(MemoryStore):
    """It holds so many characters, as a browser's does."""

    def __init__(self, room):
        super().__init__()
        self.room = room

    def set(self, key, text):
        return sum(map(len, (self.items | {key: text}).values())) <= self.room and super().set(key, text)
