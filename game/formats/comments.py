"""How a comment is written so that no reader takes any of it for the game."""

import re

BRACES = "{}｛｝﹛﹜︷︸"  # all that become a brace when text is normalised
UNSAFE = rf"(?i)[{BRACES}]|&(?=#)|\[(?=\s*+(?:size|players|first|resigned|recordversion|seat|level|strength))"


def in_braces(comment: str) -> str:
    """A pair of braces a paragraph, as a line break inside them may only be a mail's wrapping."""
    escaped = re.sub(UNSAFE, lambda found: f"&#{ord(found[0])};", comment)
    return " ".join(f"{{{paragraph}}}" for paragraph in escaped.split("\n"))


def unescape(text: str) -> str:
    return re.sub(r"&#([0-9]{2,5});", lambda found: chr(int(found[1])), text)
