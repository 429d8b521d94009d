"""Gathers every message into the template, and brings each language's catalogue into line with it. make messages"""

import tomllib
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from game.build.languages import LANGUAGES, LOCALES, TEMPLATE, Language, key_of, read_catalog
from game.build.markup import translated
from game.build.sources import PACKAGE, files_in, source
from game.i18n.messages import CONTEXT

KEYWORDS = {"_": None, "N_": None, "Nn_": (1, 2), "ngettext": (1, 2), "pgettext": ((1, "c"), 2)}
METHODS = {".py": "python", ".js": "javascript"}
IN_THE_BUILD = ("pictures.py", "publishing.py")  # the commands stay English
NOTES = LOCALES / "notes.toml"

Found = tuple[str | tuple[str, ...], list[str], str | None]  # with its comments and its context


def _messages_in(file: Path) -> Iterator[Found]:
    if file.suffix == ".html":
        found: list[Found] = []

        def note(key: str) -> str:
            context, _, message = key.rpartition(CONTEXT)
            found.append((message, [], context or None))
            return key

        translated(file.read_text(encoding="utf-8"), note)
        yield from found
    elif method := METHODS.get(file.suffix):
        options = {"parse_template_string": True}
        for _, message, comments, context in extract_from_file(
            method, file, KEYWORDS, ["Translators:"], options
        ):
            yield message, comments, context


def _written(catalog: Catalog, has_places: bool) -> bytes:
    """No header, whose date would change with every run; no line numbers, which would change with every edit."""
    for message in catalog:
        message.flags.discard("python-format")  # Babel takes "{percent}% done" for one
    out = BytesIO()
    write_po(
        out,
        catalog,
        width=0,
        omit_header=True,
        sort_output=True,
        no_location=not has_places,
        include_lineno=False,
        ignore_obsolete=True,
    )
    return out.getvalue().rstrip() + b"\n"


def template() -> bytes:
    catalog, notes = Catalog(), tomllib.loads(NOTES.read_text(encoding="utf-8"))
    files = [
        file
        for file in files_in(PACKAGE)
        if file.relative_to(PACKAGE).parts[0] not in ("build", "cli", "relay") or file.name in IN_THE_BUILD
    ]
    for file in [
        *files,
        *map(source, ("index.html", "embed/index.html")),
        *sorted(source("embed").glob("*.js")),
    ]:
        place = file.relative_to(PACKAGE.parent).as_posix()
        for message, comments, context in _messages_in(file):
            catalog.add(message, locations=[(place, 0)], auto_comments=comments, context=context)
    for entry in catalog:
        if note := notes.get(key_of(entry)):
            entry.auto_comments.append(f"Translators: {note}")
    return b'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\n' + _written(
        catalog, has_places=True
    )


def written(language: Language, catalog: Catalog) -> bytes:
    """A whole file. Its opening comment, which holds the glossary, is the translators' own."""
    fields = {
        "Project-Id-Version": "Dots & Boxes",
        "Language": language.locale,
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": language.plural_forms,
    }
    header = "".join(f'"{name}: {value}\\n"\n' for name, value in fields.items())
    return f'{catalog.header_comment}\nmsgid ""\nmsgstr ""\n{header}\n'.encode() + _written(
        catalog, has_places=False
    )


def updated(catalog: Catalog, messages: bytes) -> Catalog:
    """A reworded message keeps its old translation, marked fuzzy. One that has gone is dropped."""
    catalog.update(read_po(BytesIO(messages)), update_creation_date=False)
    return catalog


def main() -> None:
    TEMPLATE.write_bytes(messages := template())
    for language in LANGUAGES:
        if language.file.exists():
            language.file.write_bytes(written(language, updated(read_catalog(language.file), messages)))


if __name__ == "__main__":
    main()
