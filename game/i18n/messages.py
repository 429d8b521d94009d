"""The message catalogue, in gettext's conventions. `make messages` gathers every message into game/i18n/locales/.

A message is a whole sentence with named placeholders. It is looked up when it is shown, never at import.
"""

import time
from typing import Protocol

CONTEXT = "\x04"  # between a context and its message, as in gettext's own files


class Translations(Protocol):
    """One language. In the browser this is an object of game/web/js/i18n/catalogue.js, which uses `Intl`."""

    def gettext(self, message: str, /) -> str: ...
    def ngettext(self, singular: str, plural: str, count: int, /) -> str: ...
    def number(self, value: float, decimals: int, /) -> str: ...
    def date(self, seconds: float, /) -> str: ...
    def list(self, *items: str) -> str: ...


class English:
    wording: dict[str, str] = {}  # noqa: RUF012  The messages that hold a name of the site's owner.

    def gettext(self, message: str) -> str:
        return self.wording.get(message, message)

    def ngettext(self, singular: str, plural: str, count: int) -> str:
        return singular if count == 1 else plural

    def number(self, value: float, decimals: int) -> str:
        return f"{value:{',' * (abs(value) >= 10_000)}.{decimals}f}"

    def date(self, seconds: float) -> str:
        return time.strftime("%d %b %Y", time.localtime(seconds)).lstrip("0")

    def list(self, *items: str) -> str:
        return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


_translations: Translations = English()


def install(translations: Translations | None = None) -> Translations:
    """English, if none is given. Gives the language that it replaces."""
    global _translations
    before, _translations = _translations, translations or English()
    return before


def gettext(message: str) -> str:
    return _translations.gettext(message)


def _(message: str, /, **values: object) -> str:
    return gettext(message).format(**values)


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> str:
    """The count fills the placeholder `{count}`."""
    return _translations.ngettext(singular, plural, count).format(count=count, **values)


def pgettext(context: str, message: str, /, **values: object) -> str:
    """For a word that has another meaning elsewhere, such as "Draw". The context is never shown."""
    return gettext(context + CONTEXT + message).rpartition(CONTEXT)[2].format(**values)


def N_(message: str) -> str:
    """Marks a message that is kept in a table, and passed to `_` later."""
    return message


def format_number(value: float, decimals: int = 0) -> str:
    """Digits are grouped from 10,000 up, so that a rating reads as 1500."""
    return _translations.number(value, decimals)


def format_date(seconds: float) -> str:
    """The day of a Unix time, where the player is."""
    return _translations.date(seconds)


def format_list(items: list[str]) -> str:
    return _translations.list(*items)
