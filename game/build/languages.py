"""The languages, and their catalogues in game/i18n/locales/. A site offers those whose catalogue exists."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import NamedTuple

from babel import Locale
from babel.dates import format_date
from babel.lists import format_list
from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import read_po
from babel.plural import to_gettext

from game.build.sources import PACKAGE
from game.i18n.messages import CONTEXT, English, install

LOCALES = PACKAGE / "i18n" / "locales"
TEMPLATE = LOCALES / "messages.pot"
PLACEHOLDER = re.compile(r"\{\w+\}")
SIGNED = re.compile(r"\*\{\w+\}|[*+]\d+|#[0-9a-f]{6}")  # a nimber, a lead or a colour, whose sign comes first


class Language(NamedTuple):
    tag: str  # BCP 47
    name: str  # its own
    near: str = ""  # languages that we lack, whose readers are likelier to read this one than English

    @property
    def locale(self) -> str:
        return self.tag.replace("-", "_")

    @property
    def direction(self) -> str:
        return Locale.parse(self.locale).text_direction

    @property
    def plurals(self) -> list[str]:
        """Unicode's categories, in the order of a catalogue's forms. Those of millions and fractions never occur."""
        used = set(map(Locale.parse(self.locale).plural_form, range(200)))
        return [each for each in ("zero", "one", "two", "few", "many", "other") if each in used]

    @property
    def plural_forms(self) -> str:
        """The same, as a catalogue's header gives it to translators' tools."""
        rules = Locale.parse(self.locale).plural_form.rules
        return to_gettext({each: rules[each] for each in self.plurals[:-1]})

    @property
    def file(self) -> Path:
        return LOCALES / f"{self.locale}.po"

    @property
    def page(self) -> str:
        return "" if self == ENGLISH else f"{self.tag}.html"


ENGLISH = Language("en", "English")
LANGUAGES = (
    Language("de", "Deutsch", near="gsw lb"),
    ENGLISH,
    Language("es", "Español", near="ca eu gl"),
    Language("fr", "Français", near="br oc"),
    Language("it", "Italiano"),
    Language("nl", "Nederlands", near="af fy"),
    Language("pl", "Polski"),
    Language("pt-BR", "Português (Brasil)"),
    Language("tr", "Türkçe"),
    Language("ru", "Русский", near="be"),
    Language("uk", "Українська"),
    Language("ar", "العربية"),
    Language("hi", "हिन्दी"),
    Language("ja", "日本語"),
    Language("zh-Hans", "简体中文", near="yue"),
    Language("ko", "한국어"),
)


def read_catalog(file: Path) -> Catalog:
    with file.open("rb") as stream:
        return read_po(stream, abort_invalid=True)


def forms_of(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    """A message's singular and plural, or a translation's forms."""
    return [text] if isinstance(text, str) else list(text or [""])


def key_of(message: Message) -> str:
    return (message.context + CONTEXT if message.context else "") + forms_of(message.id)[0]


class Catalogue(English):
    """A language's messages, as game/web/js/i18n/catalogue.js takes them. One that is not ready stays English."""

    def __init__(self, language: Language, catalog: Catalog) -> None:
        self.language, self._is_left_to_right = language, language.direction == "ltr"
        self.messages: dict[str, str | list[str]] = {}
        self.wording = {}  # for the markup, where a brace is only a brace
        for message in catalog:
            forms = [self._isolated(form) for form in forms_of(message.string)]
            if message.id and all(forms) and not message.fuzzy:
                self.messages[key_of(message)] = forms if message.pluralizable else forms[0]

    def _isolated(self, text: str) -> str:
        """A Latin name, a score or a line's name must not turn a right-to-left sentence round."""
        if self._is_left_to_right:
            return text
        has_words = any(map(str.isalpha, PLACEHOLDER.sub("", text)))  # or only a mark can give it a direction
        text = SIGNED.sub("\u2066\\g<0>\u2069", text)
        return "\u200f" * (not has_words and "{" in text) + PLACEHOLDER.sub("\u2068\\g<0>\u2069", text)

    def reword(self, message: str, name: str, parts: Sequence[str] = ("", "")) -> None:
        """As these parts, with a name of the site's owner between them."""
        self.wording[message] = name.join(parts)
        self.messages[message] = name.replace("{", "{{").replace("}", "}}").join(parts)

    def in_markup(self, message: str) -> str:
        return self.wording.get(message) or self.gettext(message)

    def gettext(self, message: str) -> str:
        return forms_of(self.messages.get(message, message))[0]

    def ngettext(self, singular: str, plural: str, count: int) -> str:
        if singular not in self.messages:
            return super().ngettext(singular, plural, count)
        category = Locale.parse(self.language.locale).plural_form(count)
        forms = forms_of(self.messages[singular])
        return dict(zip(self.language.plurals, forms, strict=False)).get(category, forms[-1])

    def date(self, seconds: float) -> str:
        return str(format_date(date.fromtimestamp(seconds), locale=self.language.locale))

    def list(self, *items: str) -> str:
        return format_list(items, locale=self.language.locale)

    @contextmanager
    def installed(self) -> Iterator[None]:
        before = install(self)
        try:
            yield
        finally:
            install(before)


def catalogues() -> list[Catalogue]:
    """English too, in the menu's order."""
    return [
        Catalogue(language, Catalog() if language == ENGLISH else read_catalog(language.file))
        for language in LANGUAGES
        if language == ENGLISH or language.file.exists()
    ]
