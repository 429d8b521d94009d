"""What every layer may need from the world. game/web/ has the browser's adapters, and tests/ the fakes."""

from collections.abc import Callable
from typing import Generic, Protocol, TypeVar

Reply = TypeVar("Reply")
Cancel = Callable[[], None]


class Clock(Protocol):
    def now(self) -> float:
        """Seconds."""

    def monotonic(self) -> float:
        """Seconds from any start, whatever is done to the device's clock. It may stand still in sleep."""

    def after(self, seconds: float, action: Callable[[], None]) -> Cancel: ...


class Request(dict[str, object], Generic[Reply]):
    """One request of the bot protocol, which knows the type of its reply. game/engine/requests.py makes them."""


class Engine(Protocol):
    def ask(
        self, request: Request[Reply], on_reply: Callable[[Reply], None], on_error: Callable[[str], None]
    ) -> Cancel:
        """One of the two is called, unless it is cancelled first."""

    def warm_up(self, request: Request[Reply]) -> None:
        """Starts to load what such a request will need."""


class Store(Protocol):
    def get(self, key: str) -> str | None: ...
    def set(self, key: str, text: str) -> bool:
        """False if the store is full or blocked."""

    def remove(self, key: str) -> None: ...
    def names(self) -> list[str]: ...
