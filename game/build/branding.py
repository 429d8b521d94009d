"""Puts the owner's names into every language's messages, and their other choices into the page."""

import re

from game.build import colours
from game.build.bundling import styles
from game.build.languages import ENGLISH, TEMPLATE, Catalogue, key_of, read_catalog
from game.build.options import NAME, Name, Options
from game.build.sources import source
from game.rules.record import COLOURS
from game.view.names import in_a_sentence


def _in_language(name: Name, catalogue: Catalogue) -> str:
    """A colour that the game has already, only in another seat, keeps its translations."""
    english = name[ENGLISH.tag]
    return name.get(
        catalogue.language.tag, catalogue.gettext(english) if english in (NAME, *COLOURS) else english
    )


def rename(catalogues: list[Catalogue], names: dict[str, Name]) -> None:
    sentences = [key for key in map(key_of, read_catalog(TEMPLATE)) if NAME in key] if NAME in names else []
    for catalogue in catalogues:
        own = {usual: _in_language(name, catalogue) for usual, name in names.items()}
        # In a sentence the French name's article has no capital, or is left out.
        usual = re.sub(r"^(\w\w)\\ ", r"(?:\\b\1 )?", re.escape(catalogue.gettext(NAME)))
        for message in set(sentences) - {NAME}:
            is_turned = catalogue.language.direction == "rtl"
            name = f"\u2068{own[NAME]}\u2069" if is_turned else in_a_sentence(own[NAME])
            catalogue.reword(message, name, re.split(usual, catalogue.gettext(message), flags=re.IGNORECASE))
        for message, name in own.items():
            catalogue.reword(message, name)


def own_style(options: Options) -> str:
    """To follow the page's own. There is none, unless the owner changed something."""
    css = colours.rules(options.palettes)
    if any(len(name) > len(NAME) for name in options.names.get(NAME, {}).values()):
        css += styles([source("styles/long-name.css")])
    return css and f"<style>{css}</style>"


def python_preamble(options: Options, english: Catalogue) -> str:
    """Lines for the page's Python; see game/view/site.py. None, unless the owner changed something."""
    changed = {"palette": options.palettes.get("light"), "is_renamed": NAME in options.names}
    choices: dict[str, object] = {name: value for name, value in changed.items() if value}
    switches = {"has_online": options.online, "has_strangers": options.strangers}
    choices |= {name: False for name, is_on in switches.items() if not is_on}
    if not choices and not english.wording:
        return ""
    wording = {message: english.gettext(message) for message in sorted(english.wording)}
    call = f"adopt({wording!a}, **{choices!a})".replace("<", r"\x3c").replace("&", r"\x26")
    return f"from game.view.site import adopt\n{call}\n"
