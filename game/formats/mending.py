"""Reads a link as its author meant it: chat and mail programs escape, wrap and punctuate links.

The page must do this before Python starts, in web/js/page/links.js. One table of cases tests both.
"""

import re
import unicodedata

from game.formats.links import GAME_FIELDS

# None of these ever holds a space, or a sentence's punctuation.
NAMES = (*GAME_FIELDS, "lesson", "puzzle", "step")


def _without_gaps(text: str) -> str:
    """Wrapped lines, and the marks that let them wrap."""
    return "".join(each for each in re.sub(r"\n>+|\s", "", text) if unicodedata.category(each) != "Cf")


def _unescaped(text: str) -> str:
    for _times in range(3):  # urllib.parse would add to every visitor's download
        text = re.sub(
            "(?:%[0-9A-Fa-f]{2})++",
            lambda found: bytes.fromhex(found[0].replace("%", "")).decode(errors="replace"),
            text,
        )
    # A mail's source writes "=" as "=3D", and ends a wrapped line with "=".
    if re.match(r"\W*+\w++=3D", _without_gaps(text)):
        text = re.sub(r"=\r?\n", "", text).replace("=3D", "=")
    # A plus is a space, except in a clock, where a space is a plus.
    text = re.sub(r"(?i)(clock=[0-9.]++) ++(?=[0-9]++(?![.+]))", r"\1+", text)
    text = re.sub(r"(?i)(clock=[0-9.]++\+)|\+", r"\1", _without_gaps(text))
    return re.sub(r"(?i)\\u0026|&(?:amp;|#0*38;|#x26;)+", "&", text).replace("\\", "")


def _is_anothers(pair: str) -> bool:
    """Such as a tracker's, which may hold a whole link of its own."""
    found = re.match(r".(\w++)=", pair)
    return bool(found and found[1].lower() not in NAMES)


def parameters_of(link: str) -> dict[str, str]:
    """Those that describe a game or an exercise, from a link's "?" on. Empty ones count as absent."""
    ours = "".join(pair for pair in re.split("(?=[?#&])", link) if not _is_anothers(pair))
    parameters = {}
    for pair in re.split("[?#&]", _unescaped(ours)):
        found = re.match(r'(\w++)=(.[^<>"|\]]*+)', pair)  # up to any markup round the link
        if found and found[1].lower() in NAMES:
            meant = re.match(r".*[^\W_]", found[2])
            parameters[found[1].lower()] = meant[0] if meant else found[2]
    return parameters


def may_be_cut_short(link: str) -> bool:
    """An ellipsis may end the sentence, or stand for the rest of the link."""
    return not re.search("(?<!&)#", link) and bool(re.search(r"(?:…|\.\.\.)\W*$", _unescaped(link)[-9:]))
