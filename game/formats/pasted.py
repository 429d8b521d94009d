"""Gets at a text's lines, without the marks that mail and chat put before them."""

import re

LINE_END = re.compile(r"\r\n|[\r\n\x85\u2028\u2029]")
CLOCK = r"[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?(?:\s?[AaPp]\.?[Mm]\b\.?)?"
SPEAKER = r"(?:<[^<>]{1,40}>|(?:(?![a-j][0-9]\W?[a-j][0-9])[^:\[\]{}\n]){1,40}:)(?:\s|$)"
_WHEN = rf"[-0-9/., ]{{0,14}}?{CLOCK}[-0-9/., ]{{0,14}}"
# Only one space goes with a mark, so that the columns of a diagram stay in line.
PREFIX = re.compile(
    rf"[\ufeff\u200e]*+(?:(?:\s*+(?:>|&gt;))++\s?)?(?:[\[(]{_WHEN}[\])]\s?(?:{SPEAKER})?|{_WHEN}{SPEAKER})?"
)


def decode(data: bytes) -> str:
    from charset_normalizer import from_bytes  # large, so a page fetches it only to open a file

    # A record is no natural language: no text is too odd, and only its opening is weighed.
    # In what we write, the first 34 bytes are plain ASCII, so no name can sway the choice.
    guesses = from_bytes(
        data,
        cp_isolation=["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252", "latin_1"],
        steps=1,
        chunk_size=34,
        threshold=float("inf"),
        language_threshold=float("inf"),
        preemptive_behaviour=False,
    )
    return str(guesses.best())


def unquoted_lines(text: str) -> list[str]:
    return [PREFIX.sub("", line, 1) for line in LINE_END.split(text)]
