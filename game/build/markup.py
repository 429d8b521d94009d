"""Puts a page together from its parts, and passes its sentences through the message catalogue."""

import re
from collections.abc import Callable
from html import escape, unescape
from pathlib import Path

from game.build.sources import PACKAGE
from game.i18n.messages import CONTEXT

MARKUP = PACKAGE / "web" / "markup"
INLINE = re.compile(r"(</?(?:kbd|code|b|em)>)")
# A sentence is a run of text, with any tags that only style it. Scripts and styles have none.
TEXT = re.compile(
    rf"(?s)<(script|style)\b.*?</\1>|(?!{INLINE.pattern})<[^>]*>|(?P<text>(?:[^<]|{INLINE.pattern})+)"
)
ATTRIBUTE = re.compile(
    r'(?<=\s)(aria-label|title|placeholder|label|alt|name="description" content)="([^"]*)"'
)


def with_markup(template: Path) -> str:
    """Replaces each `<!-- markup:NAME -->` with that file of game/web/markup/."""
    page = template.read_text(encoding="utf-8")
    return re.sub(r"<!-- markup:(\S+) -->", lambda found: with_markup(MARKUP / f"{found[1]}.html"), page)


def proofed(page: str) -> str:
    """Against the browser's page translation, which must change no option's value, no name and no coordinate."""
    page = re.sub(r"<option((?: selected)?)>(\d+)", r'<option value="\2"\1>\2', page)
    return re.sub(
        r'<bdi\b|<\w+(?=[^>]* (?:class="(?:initial|board-root)"|id="room-code"))',
        r'\g<0> translate="no"',
        page,
    )


def translated(page: str, gettext: Callable[[str], str]) -> str:
    """An element's `data-context` is its first sentence's context. A heading with `translate="no"` is a name."""
    context = ""

    def sentence(text: str, context: str = "") -> str:
        message = " ".join(unescape(text).split())
        if not re.search(r"[A-Za-z]{2}", INLINE.sub("", message)):
            return text
        # A translation is text too, apart from those same tags where the English has any.
        translation = gettext(context + message).rpartition(CONTEXT)[2]
        parts = INLINE.split(translation) if INLINE.search(message) else [translation]
        body = "".join(
            part if at % 2 else escape(part).replace("&#x27;", "'") for at, part in enumerate(parts)
        )
        return " " * text[0].isspace() + body + " " * text[-1].isspace()

    def piece(found: re.Match[str]) -> str:
        nonlocal context
        if text := found["text"]:
            is_name = page.endswith('<h3 translate="no">', 0, found.start())
            own, context = context, "" if text.strip() else context
            return text if is_name else sentence(text, own)
        if named := not found[1] and re.search(r' data-context="([^"]+)"', found[0]):
            context = named[1] + CONTEXT
        return (
            found[0] if found[1] else ATTRIBUTE.sub(lambda pair: f'{pair[1]}="{sentence(pair[2])}"', found[0])
        )

    return TEXT.sub(piece, page)
