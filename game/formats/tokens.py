"""Splits a record into tags, moves, comments and the prose around them. It refuses nothing."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Literal, NamedTuple, cast

from game.formats.pasted import CLOCK
from game.rules.board import DASHES, LINE

Kind = Literal["tag", "comment", "move", "turn", "number", "score", "open", "close", "prose", "signature"]


class Token(NamedTuple):
    kind: Kind
    line: int
    text: str
    name: str = ""  # a tag's name, the colour of a Little Golem turn, or the word at which prose began


MOVE = LINE.replace("*", "*+")  # never backtracks, as a file may hold a million spaces
KNOWN_TAG = (
    r"size|players|first|setup|scores|owners|resigned|recordversion|recordlength|yellow|red"
    r"|gameclock|linetimes|outoftime"
    r"|(?:seat|level|strength|step) ?[1-4]"
)
OPENS_TAG = re.compile(rf"\[\s*+(?:{KNOWN_TAG})\b", re.IGNORECASE)
# A comment, a Little Golem turn, a tag, or the plain stretch up to the next of those.
PIECE = re.compile(
    r"[{｛](?P<comment>[^{}｛｝]*+)[}｝]"
    r"|;\s*+(?P<colour>[bBrR])\s*+\[(?P<turn>[a-zA-Z\s]*+)\]"
    r"|\[(?:/\w++|[ *])\]"  # a forum's or a checklist's markup
    r'|\[\s*+(?![a-zA-Z][0-9]{1,2}\W*+[a-zA-Z][0-9])(?P<name>[A-Za-z]\w*+(?: [1-4](?=\s*["“]))?)[\s:=]*+'
    r'(?:"(?P<quoted>(?:[^"\\]|\\.)*+)"\s*+|(?P<bare>[^\[\]\n]*+))\]'
    r"|(?P<plain>.(?:[^\[{｛;\n]|;(?!\s*+[bBrR]\s*+\[))*+)"
)
EMOJI = "\u2600-\u27bf\ufe0f\U0001f300-\U0001faff"
# Within a plain stretch: filler, or one token, whose group is named for its kind.
WORD = re.compile(
    rf"(?:[\s,;.\"“”`*_{EMOJI}]|</?(?:pre|code|br|p) ?/?>|\(edited\)|{CLOCK})++"
    rf"|(?:[{DASHES}|] {{1,9}})?(?P<move>{MOVE}(?![0-9]))(?: \|)?|(?<=[0-9])(?P<comment>[!?]{{1,2}}+(?![!?]))"
    rf"|(?i:(?:final )?(?:score|result)\W{{0,3}})?"
    rf"(?P<bracket>\()?(?P<score>[0-9]{{1,2}}(?: ?[{DASHES}:] ?[0-9]{{1,2}}){{1,3}})(?![-0-9])(?(bracket)\))"
    r"|(?i:turn |move )?(?P<number>\([0-9]{1,3}\)|[0-9]{1,3}(?![0-9])[.):]*+)|(?P<open>\()|(?P<close>\))"
)
BULLETS = re.compile(r"(?:[:;]-?[()]|[^\w(){｛\[#%;</]|(?i:moves:))*+")
# Words that lead up to a tag or a numbered turn, as "Ann (10:15): " does.
LABEL = re.compile(
    rf"(?!\s*+[#%])(?P<label>(?:(?!{MOVE})[^{{}}\n]){{0,120}}?)"
    rf'(?:(?P<tag>{OPENS_TAG.pattern}|\[\w++ ["“])|(?<=[:>\]] )(?:[0-9]{{1,3}}[.)] ?{MOVE}|;[br]\[))',
    re.IGNORECASE,
)
OPENS_GAME = re.compile(r"\[\s*+(?:size|event)\b", re.IGNORECASE)
OPENS_WITH_MOVE = re.compile(
    rf"\W*+(?:[0-9]++\W*+)?{MOVE}(?:\s*+[\[{{(]|\W*+(?:$|[a-zA-Z]?[0-9]))|\s*+[0-9]++[.)]\s*+[a-zA-Z][0-9]"
)
INVISIBLE = dict.fromkeys([0x1A, 0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF]) | {0xAD: "-"}
ANY_TIME = str.maketrans("123456789", "0" * 9)


def tokens_of(lines: list[str]) -> Iterator[Token]:
    if not any(map(OPENS_TAG.search, lines)):
        return
    # A spreadsheet doubles the quotes of a tag.
    text = "\n".join(line.replace('""', '"') if line.lstrip()[:2] == '"[' else line for line in lines) + "\n"
    at, number, in_record, speaker = 0, 1, False, ""
    while at < len(text):
        found: list[Token] = []
        end = text.index("\n", at)
        if (line := text[at:end]).strip() == "--":
            found.append(Token("signature", number, ""))
        elif line:
            label, speaker = _label(line, speaker, in_record)
            end = _scan_line(text, at + len(label), number, found)
        in_record = in_record or any(token.kind == "tag" for token in found)
        if in_record or (line and (OPENS_WITH_MOVE.match(line) or OPENS_TAG.search(line))):
            yield from found
        else:  # a title, or the start of a mail
            yield from (token for token in found if token.kind == "comment")
        at, number = end + 1, number + text.count("\n", at, end + 1)


def _label(line: str, speaker: str, in_record: bool) -> tuple[str, str]:
    """What to skip at the start of a line, and what stood before this game's first tag.

    Only a record that began after a label has more of them. Elsewhere, "Better: 5. a1-b1" is a remark.
    """
    if speaker and line[: len(speaker)].translate(ANY_TIME) == speaker:
        return line[: len(speaker)], speaker
    if (speaker or "[" in line) and (found := LABEL.match(line)):
        label = found["label"]
        is_speaker = label.rstrip().endswith((":", ">", "]"))
        if OPENS_GAME.match(line, len(label)) or (is_speaker and found["tag"] and not in_record):
            return label, label.translate(ANY_TIME) if re.search(r"[^\W\d]|/", label) else ""
        if speaker and is_speaker:
            return label, speaker
    return "", speaker


def _scan_line(text: str, start: int, number: int, found: list[Token]) -> int:
    """Returns where the line ends, which is further down if a comment or a tag is wrapped."""
    end = text.index("\n", start)
    at = bullets.end() if (bullets := BULLETS.match(text, start, end)) else start
    has_moves = False
    while piece := PIECE.match(text, at):
        if (plain := piece["plain"]) is None:
            found += _bracketed(piece, number)
            if wrapped := piece[0].count("\n"):
                number, end = number + wrapped, text.index("\n", piece.end())
        elif not has_moves and plain.lstrip().startswith(("#", "%")):
            break
        else:
            words, rest = _words(plain, number)
            has_moves = has_moves or any(word.kind == "move" for word in words)
            found += words if has_moves or not rest else []
            if rest:
                rest += text[piece.end() : end]
                found.append(Token("prose", number, text[start:end].strip(), rest.strip()))
                break
        at = piece.end()
    return end


def _bracketed(piece: re.Match[str], number: int) -> list[Token]:
    if piece["comment"] is not None:
        return [Token("comment", number, " ".join(piece["comment"].split()))]
    if piece["turn"] is not None:
        return [Token("turn", number, "".join(piece["turn"].lower().split()), piece["colour"].lower())]
    if not re.fullmatch(KNOWN_TAG, piece["name"] or "", re.IGNORECASE):
        return []
    if piece["quoted"] is None:
        value = piece["bare"].replace("&quot;", '"').strip().strip("\"'“”„‘’«»")
    else:
        value = re.sub(r'\\(["\\])', r"\1", piece["quoted"])
    return [Token("tag", number, value, piece["name"])]


def _words(plain: str, number: int) -> tuple[list[Token], str]:
    """The tokens of a stretch without brackets, and the rest of it from the first word that is none."""
    text, at, words = unicodedata.normalize("NFKC", plain.translate(INVISIBLE)), 0, []
    while word := WORD.match(text, at):
        if kind := word.lastgroup:
            words.append(Token(cast(Kind, kind), number, " ".join(word[kind].split())))
        at = word.end()
    return words, text[at:]
