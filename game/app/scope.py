"""One screen's timers, requests and loads, which all end when it closes."""

from collections.abc import Callable
from functools import partial

from game.app.ports import Loader
from game.ports import Cancel, Clock, Engine, Reply, Request


class Scope:
    """It is that screen's clock, engine and loader."""

    def __init__(self, clock: Clock, engine: Engine, loader: Loader, answered: Callable[[], None]) -> None:
        self._clock, self._engine, self._loader, self._answered = clock, engine, loader, answered
        self.now, self.monotonic, self.refuses = clock.now, clock.monotonic, loader.refuses
        self._pending: dict[object, Cancel] = {}
        self._is_closed = False

    def after(self, seconds: float, action: Callable[[], None]) -> Cancel:
        return self._track(lambda done: self._clock.after(seconds, done), action)

    def ask(
        self, request: Request[Reply], on_reply: Callable[[Reply], None], on_error: Callable[[str], None]
    ) -> Cancel:
        def start(done: Callable[..., None]) -> Cancel:
            return self._engine.ask(request, partial(done, on_reply), partial(done, on_error))

        return self._track(start, lambda hear, result: hear(result))

    def warm_up(self, request: Request[Reply]) -> None:
        self._engine.warm_up(request)

    def load(self, bundle: str, done: Callable[[str], None]) -> Cancel:
        return self._track(lambda loaded: self._loader.load(bundle, loaded), done)

    def _track(self, start: Callable[[Callable[..., None]], Cancel], action: Callable[..., None]) -> Cancel:
        token = object()

        def done(*results: object) -> None:
            self._pending.pop(token, None)
            action(*results)
            self._answered()

        if not self._is_closed:
            self._pending[token] = lambda: None
            cancel = start(done)
            if token in self._pending:  # or it has answered already
                self._pending[token] = cancel
        return lambda: self._pending.pop(token, lambda: None)()

    def close(self) -> None:
        self._is_closed = True
        while self._pending:
            self._pending.popitem()[1]()
