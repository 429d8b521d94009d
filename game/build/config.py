"""Reads site.toml, the one file of a site's owner. Every mistake in it is named, all at once."""

import json
import re
import tomllib
import unicodedata
from argparse import ArgumentTypeError
from collections.abc import Callable, Collection
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

from game.build import colours, icons, options
from game.build.languages import ENGLISH, LANGUAGES
from game.build.options import Name, Options
from game.errors import CommandError
from game.rules.record import COLOURS, LONGEST_NAME

USUAL_FILE = Path("site.toml")
LARGEST_FILE = 100_000
KEYS = ("name", "icon", "source", "base_url", "languages", "online", "strangers", "relays", "ice", "colours")
TAGS = [language.tag for language in LANGUAGES]
KINDS = {str: "text in quotes", bool: "true or false", list: "a list in [ ]", dict: "a table in { }"}
TOML_ADVICE = {  # by the words of tomllib's errors
    "Invalid value|Expected newline": 'Text and colours go in straight quotes, such as "#a51c30".',
    "overwrite|twice|Duplicate": "A key may be given only once.",
    "initial character|Unclosed inline": "What is in { } goes on one line, with commas between its parts.",
    "hex value|Unescaped": "Write a path with /, not \\.",
}
Value = TypeVar("Value")


def _shown(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= 60 else f"{text[:60]}…"


def _of_kind(value: object, kind: type[Value]) -> Value:
    if not isinstance(value, kind):
        raise ValueError(f"this must be {KINDS[kind]}, not {_shown(value)}")
    return value


def _advice(word: str, known: Collection[str]) -> str:
    by_case = {each.lower(): each for each in known}
    begun = [each for each in by_case if each.partition("-")[0] == word.lower().partition("-")[0]]
    near = begun or get_close_matches(word.lower(), by_case, 1)
    return f"Did you mean {by_case[near[0]]}?" if near else f"Choose from {', '.join(known)}."


def _tag(value: object) -> str:
    if (tag := _of_kind(value, str)) not in TAGS:
        raise ValueError(f"there is no language {_shown(tag)}. {_advice(tag, TAGS)}")
    return tag


def _text(value: object) -> str:
    text = " ".join(_of_kind(value, str).split())
    if not any(unicodedata.category(character)[0] in "LNPS" for character in text):
        raise ValueError("this must not be empty")
    if len(text) > LONGEST_NAME:
        raise ValueError(f"this may have {LONGEST_NAME} characters, and has {len(text)}")
    if any(unicodedata.category(character) == "Cc" for character in text):
        raise ValueError(f"{_shown(text)} has a control character in it")
    return text


def _name(value: object) -> Name:
    if not isinstance(value, dict):
        return {ENGLISH.tag: _text(value)}
    name = {_tag(tag): _text(text) for tag, text in value.items()}
    if ENGLISH.tag not in name:
        raise ValueError("add en, which stands in for the languages that you leave out")
    return name


def _colour(value: object) -> str:
    if not (found := re.fullmatch(r"#([0-9a-f]{6}|[0-9a-f]{3})", _of_kind(value, str).lower())):
        raise ValueError(f'write a colour such as "#a51c30", not {_shown(value)}')
    return "#" + "".join(digit * (6 // len(found[1])) for digit in found[1])


def _relays(value: object) -> list[str]:
    if not (urls := _of_kind(value, list)):
        raise ValueError("list at least one. To leave Online out, write online = false")
    return [options.relay_url(_of_kind(url, str)) for url in urls]


class _Reader:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.mistakes: list[str] = []

    def _table(
        self, table: dict[str, Any], path: str, readers: dict[str, Callable[[Any], Any]]
    ) -> dict[str, Any]:
        """The values that are right."""
        values = {}
        for key, value in table.items():
            if key not in readers:
                advice = "Move it above the first [table]." if key in KEYS else _advice(key, readers)
                if key == "name" and path != "colours.":
                    advice = "Only a player's colour has a name. The site's goes above the first [table]."
                self.mistakes.append(f"{path}{key}: there is no such key. {advice}")
                continue
            try:
                values[key] = readers[key](value)
            except (ValueError, ArgumentTypeError) as error:
                self.mistakes.append(f"{path}{key}: {error}" + "." * (str(error)[-1] not in ".?"))
        return values

    def options(self, table: dict[str, Any]) -> Options:
        readers: dict[str, Callable[[Any], Any]] = {
            "name": _name,
            "icon": lambda value: icons.read_icon(self._folder / _of_kind(value, str)),
            "source": lambda value: options.web_url(_of_kind(value, str)),
            "base_url": lambda value: options.base_url(_of_kind(value, str)),
            "languages": lambda value: [*map(_tag, _of_kind(value, list))],
            "online": lambda value: _of_kind(value, bool),
            "strangers": lambda value: _of_kind(value, bool),
            "relays": _relays,
            "ice": lambda value: options.ice_servers(json.dumps(_of_kind(value, list), default=str)),
            "colours": lambda value: self._colours(_of_kind(value, dict)),
        }
        values = self._table(table, "", readers)
        palettes, names = values.pop("colours", ({}, {}))
        if "name" in values:
            names[options.NAME] = values.pop("name")
        own = {usual: name for usual, name in names.items() if name != {ENGLISH.tag: usual}}
        return Options(**values, palettes=palettes, names=own)

    def _entry(self, key: str) -> Callable[[Any], dict[str, Any]]:
        readers: dict[str, Callable[[Any], Any]] = dict.fromkeys(colours.THEMES, _colour)
        readers |= {"name": _name} if key in colours.PLAYERS else {}

        def read(value: object) -> dict[str, Any]:
            table = {"light": value} if isinstance(value, str) else _of_kind(value, dict)
            return self._table(table, f"colours.{key}.", readers)

        return read

    def _colours(self, table: dict[str, Any]) -> tuple[colours.Palettes, dict[str, Name]]:
        before = len(self.mistakes)
        entries = self._table(table, "colours.", {key: self._entry(key) for key in colours.KEYS})
        if len(self.mistakes) > before:  # what follows would only mislead
            return {}, {}
        palettes = colours.completed(
            {
                theme: {colours.KEYS[key]: entry[theme] for key, entry in entries.items() if theme in entry}
                for theme in colours.THEMES
            }
        )
        self.mistakes += colours.faults(palettes)
        names: dict[str, Name] = {}
        for (key, ink), usual in zip(colours.PLAYERS.items(), COLOURS, strict=True):
            name = entries.get(key, {}).get("name")
            if not name and any(ink in palette for palette in palettes.values()):
                self.mistakes.append(
                    f"colours.{key}: a new colour needs a name, or its player would still be called {usual}. "
                    f'Write {{ name = "…", light = "…" }}; the name may be "{usual}".'
                )
            name = name or {ENGLISH.tag: usual}
            if any(name[ENGLISH.tag].casefold() == each[ENGLISH.tag].casefold() for each in names.values()):
                self.mistakes.append(f"colours.{key}.name: two players are called {name[ENGLISH.tag]}.")
            names[usual] = name
        return palettes, names


def read_config(file: Path | None) -> Options:
    """Without a file, the working folder's site.toml, if there is one."""
    if file is None and not USUAL_FILE.exists():
        return Options()
    file = file or USUAL_FILE
    try:
        if file.stat().st_size > LARGEST_FILE:
            raise CommandError(f"{file} is too big: the limit is {LARGEST_FILE:,} bytes.")
        table = tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise CommandError(f"{file} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise CommandError(f"{file} is not in UTF-8. Save it again in that encoding.") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        advice = "".join(f" {each}" for words, each in TOML_ADVICE.items() if re.search(words, str(error)))
        raise CommandError(f"{file} is not TOML: {error}.{advice}") from None
    reader = _Reader(file.parent)
    chosen = reader.options(table)
    if reader.mistakes:
        raise CommandError("\n  ".join([f"{file} needs mending:", *reader.mistakes]))
    return chosen
