"""What a site holds for its languages: the menu, the links between their pages, and each one's two files."""

import json
import re
from html import escape, unescape
from pathlib import Path

from game.build import pictures
from game.build.languages import ENGLISH, TEMPLATE, Catalogue, Language, key_of, read_catalog
from game.i18n.messages import _
from game.rules.record import COLOURS
from game.view.characters import NAMES
from game.view.names import initial


def menu(languages: list[Language]) -> str:
    return "".join(f'<option value="{each.tag}" lang="{each.tag}">{each.name}' for each in languages)


def served(offered: list[Catalogue]) -> dict[str, list[str]]:
    """The languages that each one stands for: first its own, then its neighbours."""
    return {
        each.tag: [each.tag.partition("-")[0], *each.near.split()]
        for each in (one.language for one in offered)
    }


def alternates(languages: list[Language], base_url: str | None) -> str:
    """Search engines want whole addresses, which only a site that knows its own can give."""
    pages = {each.tag: each.page for each in languages} | {"x-default": ENGLISH.page}
    links = (
        f'<link rel="alternate" hreflang="{tag}" href="{base_url or "./"}{page}">'
        for tag, page in pages.items()
    )
    return "".join(links) if len(languages) > 1 else ""


def picture_parts() -> dict[str, str]:
    """In the language that is installed."""
    diagrams = {f"diagram {name}": svg for name, svg in pictures.guide_diagrams().items()}
    return diagrams | {
        **{f"initial {seat}": escape(initial(_(colour))) for seat, colour in enumerate(COLOURS, 1)},
        "boards": pictures.board_template(),
        "preview": pictures.preview(),
        "faces": pictures.face_symbols(),
        "animals": pictures.face_choices("animal", with_levels=False),
        "opponents": pictures.face_choices("bot", with_levels=True),
    }


def picture_words() -> list[str]:
    """Those pictures' labels, names and initials, always in one order."""
    labels = re.findall(r'aria-label="([^"]*)"', "".join(picture_parts().values()))
    names = map(_, (*NAMES, "Easy", "Medium", "Hard"))
    return [*map(unescape, labels), *names, *(initial(_(colour)) for colour in COLOURS)]


class LanguageFiles:
    """The first frame and an embed's poster need only the page's own messages. The rest come with Python."""

    def __init__(self, code: str, english: Catalogue) -> None:
        """`code` is game/web/js/i18n/translation.js, bundled."""
        self._code, self._english = code, english
        with english.installed():
            self._picture_words = picture_words()
        self._of_the_page = {
            key_of(message)
            for message in read_catalog(TEMPLATE)
            if any(
                not file.endswith(".py") and not file.startswith("embed/") for file, _ in message.locations
            )
        }

    def first(self, catalogue: Catalogue, rest_path: str, rest_length: int) -> str:
        """A module. It names the other file, which lies beside it."""
        with catalogue.installed():
            words = dict(zip(self._picture_words, picture_words(), strict=True))
        messages = words | {key: text for key, text in catalogue.messages.items() if key in self._of_the_page}
        tag, plurals, direction = (
            getattr(catalogue.language, name) for name in ("tag", "plurals", "direction")
        )
        data = {"tag": tag, "plurals": plurals, "direction": direction, "messages": messages}
        if catalogue.wording:
            data |= {"wording": catalogue.wording, "english": self._english.wording}
        return f"{self._code}\nexport const data = {_json(data)}, rest = {_json([Path(rest_path).name, rest_length])};"

    def rest(self, catalogue: Catalogue) -> str:
        return _json({key: text for key, text in catalogue.messages.items() if key not in self._of_the_page})


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
