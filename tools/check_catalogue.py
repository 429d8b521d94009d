"""Prints what is wrong with a language's catalogue. python -m tools.check_catalogue game/i18n/locales/de.po"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from babel import Locale
from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import PoFileError

from game.build.languages import LANGUAGES, PLACEHOLDER, TEMPLATE, Language, forms_of, key_of, read_catalog
from game.build.markup import INLINE
from game.i18n.messages import CONTEXT

CODE = re.compile("<code>.*?</code>")


def faults_of(source: Message, forms: list[str], language: Language) -> Iterator[str]:
    """Of one message's translation."""
    categories = language.plurals if source.pluralizable else [""]
    if not any(forms):
        yield "has no translation"
        return
    if len(forms) != len(categories) or not all(forms):
        yield f"needs {len(categories)} form(s): {' '.join(categories)}".rstrip(": ")
        return
    singular, plural = forms_of(source.id)[0], forms_of(source.id)[-1]
    names = set(PLACEHOLDER.findall(plural))
    for category, form in zip(categories, forms, strict=True):
        found = set(PLACEHOLDER.findall(form))
        # Where "one" also means 0 or 21, the number cannot be left to the wording.
        is_exact = [*map(Locale.parse(language.locale).plural_form, range(200))].count(category) == 1
        may_lack = {"{count}"} if is_exact else set()
        if not names - may_lack <= found <= names | set(PLACEHOLDER.findall(singular)):
            yield f"has the placeholders {sorted(found)}, not {sorted(names)}"
        elif _stray_braces(form) != _stray_braces(plural):
            yield "has other braces than the English"
        tags = INLINE.findall(form)
        if (
            sorted(tags) != sorted(INLINE.findall(plural))
            or [f"</{tag[1:]}" for tag in tags[::2]] != tags[1::2]
        ):
            yield f"has the tags {tags}, not {INLINE.findall(plural)}"
        elif sorted(CODE.findall(form)) != sorted(CODE.findall(plural)):
            yield "changes what is between <code> and </code>"
        if form != form.strip() or "\n" in form:
            yield "has a line break, or a space at one end"


def _stray_braces(text: str) -> list[str]:
    return sorted(re.findall("[{}]", PLACEHOLDER.sub("", text)))


def faults(language: Language, catalog: Catalog, template: Catalog) -> Iterator[str]:
    if catalog.plural_forms != language.plural_forms:
        yield f"The header's Plural-Forms must be: {language.plural_forms}"
    if "Glossary" not in catalog.header_comment or "native speakers" not in catalog.header_comment:
        yield "The opening comment must hold the Glossary, and say whether native speakers have checked the file."
    entries = {key_of(message): message for message in catalog if message.id}
    for source in template:
        if source.id:
            entry = entries.pop(key_of(source), None)
            found = (
                ["is missing"] if entry is None else [*faults_of(source, forms_of(entry.string), language)]
            )
            found += ["is marked fuzzy"] if entry and entry.fuzzy else []
            yield from (f"“{key_of(source).replace(CONTEXT, ': ')}” {fault}" for fault in found)
    for key in [*entries, *map(key_of, catalog.obsolete.values())]:
        yield f"“{key}” is no longer a message: run make messages"


def faults_in(file: Path) -> list[str]:
    language = next((each for each in LANGUAGES if each.file.name == file.name), None)
    if not language:
        return ["No language in game/build/languages.py has a file of this name."]
    try:
        return list(faults(language, read_catalog(file), read_catalog(TEMPLATE)))
    except (OSError, ValueError, PoFileError) as error:
        return [f"It cannot be read: {error}"]


if __name__ == "__main__":
    files = [Path(name) for name in sys.argv[1:]] or sorted(TEMPLATE.parent.glob("*.po"))
    lines = [f"{file.name}: {fault}" for file in files for fault in faults_in(file)]
    print("\n".join(lines) or f"Nothing is wrong in {len(files)} file(s).")
    sys.exit(bool(lines))
