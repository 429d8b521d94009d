"""Gets at a text's lines, without the marks that mail and chat put before them."""

import re

# A name or two is too little text to tell the other code pages from Windows-1252.
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
LINE_END = re.compile(r"\r\n|[\r\n\x85\u2028\u2029]")
CLOCK = r"[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?(?:\s?[AaPp]\.?[Mm]\b\.?)?"
SPEAKER = r"(?:<[^<>]{1,40}>|(?:(?![a-j][0-9]\W?[a-j][0-9])[^:\[\]{}\n]){1,40}:)(?:\s|$)"
_WHEN = rf"[-0-9/., ]{{0,14}}?{CLOCK}[-0-9/., ]{{0,14}}"
# Only one space goes with a mark, so that the columns of a diagram stay in line.
PREFIX = re.compile(
    rf"[\ufeff\u200e]*+(?:(?:\s*+(?:>|&gt;))++\s?)?(?:[\[(]{_WHEN}[\])]\s?(?:{SPEAKER})?|{_WHEN}{SPEAKER})?"
)
MARK = re.compile("[\ufeff\u200e>&:]")  # one of which every prefix has, and which is quicker to look for


def decode(data: bytes) -> str:
    from chardet import detect  # large, so a page fetches it only to open a file

    found = detect(data, max_bytes=len(data) + 1, include_encodings=ENCODINGS, compat_names=False)
    return data.decode(found["encoding"] or "utf-8", errors="replace")  # it names none for what is not text


def unquoted_lines(text: str) -> list[str]:
    return [PREFIX.sub("", line, 1) if MARK.search(line) else line for line in LINE_END.split(text)]
