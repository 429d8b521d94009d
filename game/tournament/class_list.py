"""Reads a pasted list of names: one a line, a spreadsheet's rows, or the recipients of a mail."""

import re

from game.i18n.messages import _
from game.rules.errors import InvalidSettingError
from game.rules.record import clean_name

LONGEST_LIST, MOST_NAME_COLUMNS = 30_000, 8
# Of a column of names, as registers head it in the game's languages.
HEADING = (
    r"((first|last|full|given|family|middle|preferred|display|student|pupil|player|legal)('?s)?[ _-]?)*"
    r"(sur|fore|nick|vor|nach|familien)?name[ns]?|first|last|(names? of )?(student|pupil|player|learner)s?"
    r"|schüler(in)?|(pré)?noms?|nom de famille|élèves?|nombres?|apellidos?|alumn[oa]s?|(cog|sobre)?nome"
    r"|(voor|achter)?naam|imię|nazwisko"
    r"|imię i nazwisko|ad[ıi]?|soyad[ıi]?|ad[ıi]? soyad[ıi]?|имя|фамилия|фио|ім['’ʼ]я|прізвище|піб"
    r"|姓名|氏名|名前|姓|名|이름|성명|الاسم|नाम"
)
LIST_MARK = r"^\s*(\(?\d+\s*[.):、-]|\d+\s|[-–—*•·◦▪☐])\s*"
MAIL_ADDRESS = r" [<(]?[^\s@]+@[^\s@]+$"  # after a name
QUOTED_CELL = r'(?<![^\t;,\r\n])"(?:[^"]|"")*"(?![^\t;,\r\n])'
NO_NAMES = r"[-–—_=*`~\s]*|[^\t;,]*[:：]\s*"  # a blank line, a rule, or a title such as "Class 7B:"


def _lines(text: str) -> list[str]:
    """A quoted cell may hold line breaks, and the comma before a Jr. parts nothing."""
    text = re.sub("[\ufeff\u200b]", "", text)
    text = re.sub(QUOTED_CELL, lambda cell: " ".join(cell[0].split()), text)
    text = re.sub(r"(?m)^(To|Cc|Bcc):|,(?= ([JS]r|III?|IV)\b)", "", text)
    lines = [line for line in text.splitlines() if not re.fullmatch(NO_NAMES, line.rstrip())]
    # Above a list that is numbered from 1, a lone line with no number is a title.
    numbers = [re.findall(r"\d*", line.lstrip())[0] for line in lines[:3]]
    is_titled = numbers == ["", "1", "2"] and not re.search(r"[\t;,]", lines[0].strip())
    return lines[is_titled:]


def _cells(line: str, separator: str) -> list[str]:
    """A quoted cell may hold the separator. The csv module would add to every visitor's download."""
    found = re.findall(
        rf' *(?:"((?:[^"]|"")*)"(?: *<[^<>]*>)? *|([^{separator}]*)){separator}', line + separator
    )
    cells = (re.sub(MAIL_ADDRESS, "", quoted.replace('""', '"') or plain) for quoted, plain in found)
    return [" ".join(re.sub(LIST_MARK, "", cell).split()) for cell in cells]


def _is_heading(cell: str) -> bool:
    """Adi is a given name, and only its capitals are also the Turkish heading's."""
    return cell != "Adi" and bool(re.fullmatch(HEADING, cell.partition(" (")[0].lower().rstrip(" :")))


def _has_letters(cell: str) -> bool:
    return any(map(str.isalpha, cell))


def _name_columns(rows: list[list[str]]) -> list[int]:
    """With no headings: the first two that are not numbers, dates, a class such as 7B, or one word for all."""
    columns = [[row[at] for row in rows if row[at]] for at in range(len(rows[0]))]
    worded = [at for at, cells in enumerate(columns) if any(map(_has_letters, cells))]
    likely = [
        at
        for at in worded
        if not all(re.search(r"[\d@]", cell) for cell in columns[at])
        and (len(columns[at]) < 4 or len(set(columns[at])) > 2)
    ]
    return likely[:2] or worded[:1] or [0]


def _is_running_text(lines: list[str], rows: list[list[str]], separator: str) -> bool:
    """Several people a line. A CSV file's rows are of one length, with no space after the separator."""
    if separator == "\t":
        return False
    if any(len(re.findall(r"@[^\s@]+>", line)) > 1 for line in lines):
        return True
    is_typed = separator not in ",;" or all(f"{separator} " in line for line in lines)
    is_all_names = not any(re.search(r"\d|^[A-Z]$", cell) for row in rows for cell in row)
    return max(map(len, rows)) > 2 and (len(set(map(len, rows))) > 1 or (is_typed and is_all_names))


def _name_parts(cells: list[str]) -> list[str]:
    """Without a pupil's number, or what a column of whole names repeats."""
    cells = [*filter(_has_letters, cells)] or [*filter(None, cells)]
    words = [set(cell.replace(",", " ").split()) for cell in cells]
    return [
        cell
        for cell, own in zip(cells, words, strict=True)
        if len(cells) < 3 or not any(own < each for each in words)
    ]


def read_names(text: str) -> list[str]:
    if len(text) > LONGEST_LIST:
        raise InvalidSettingError(
            _("The list is too long: the limit is {limit} characters.", limit=LONGEST_LIST)
        )
    lines = _lines(text)
    separator = next(
        (each for each in "\t;,，、،" if any(each in re.sub(LIST_MARK, "", line) for line in lines)), "\t"
    )
    rows = [_cells(line, separator) for line in lines]
    widest = max(map(len, rows), default=0)
    # A register may have a title above its headings.
    heads = [at for at, row in enumerate(rows[:10]) if any(map(_is_heading, row))]
    top = next(
        (at for at in heads if all(sum(map(bool, row)) < sum(map(bool, rows[at])) for row in rows[:at])), None
    )
    if len(rows) < 2 or (top is None and _is_running_text(lines, rows, separator)):
        names = [cell for row in rows for cell in row if not _is_heading(cell)]
    else:
        rows = [row + [""] * (widest - len(row)) for row in rows]
        if top is None:
            columns = _name_columns(rows)
        else:
            columns = [at for at, cell in enumerate(rows[top]) if _is_heading(cell)][:MOST_NAME_COLUMNS]
            rows = [row for row in rows[top + 1 :] if row != rows[top]]  # each page may repeat them
        joint = ", " if separator == "," and top is None else " "  # as in "Lovelace, Ada"
        names = [joint.join(_name_parts([row[at] for at in columns])) for row in rows]
    return [clean_name(re.sub(r"(?<=\w)@[\w-]+\.\S+$", "", name)) for name in names if name]
