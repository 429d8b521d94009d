"""One filter's answer from one relay. Relays cap an answer without saying so, so it is read in pages."""

from typing import Any

LIMIT = 500  # without one, some relays send their oldest events
LOWEST_CAP = 5  # no relay is taken to stop sooner
MOST_PAGES = 20


class Stored(dict[str, Any]):
    """A filter that is asked only for what the relay holds. If it is refused, the others go on."""


class Query:
    def __init__(self, filter: dict[str, Any], pages: int = 1, cap: int = LOWEST_CAP) -> None:
        self.filter, self.pages, self.cap = filter, pages, cap
        self.is_live, self.is_awaited = not isinstance(filter, Stored), True
        self._count, self._oldest = 0, 2**53

    def note(self, event: dict[str, Any]) -> None:
        if type(time := event.get("created_at")) is int:
            self._count, self._oldest = self._count + 1, min(self._oldest, time)

    def next_page(self) -> "Query | None":
        """A page that is shorter than an earlier one is the last."""
        if self._count < self.cap or self.pages >= MOST_PAGES or self._oldest <= 0:
            return None
        # The oldest second is asked for again, as the page may have ended within it.
        until = self._oldest - (self._oldest == self.filter.get("until"))
        return Query(Stored(self.filter, until=until), self.pages + 1, self._count)
