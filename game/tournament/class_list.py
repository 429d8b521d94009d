"""Reads a pasted list of names: one a line, a spreadsheet's rows, or the recipients of a mail."""

import re

from game.i18n.messages import _
from game.rules.errors import InvalidSettingError
from game.rules.record import clean_name

LONGEST_LIST = 30_000
# Of a column of names, as registers head it in the game's languages.
HEADING = (
    r"((first|last|full|given|family|middle|preferred|display|student|pupil|player|legal)('?s)?[ _-]?)*"
    r"(sur|fore|nick|vor|nach|familien)?name[ns]?|first|last|(student|pupil|player)s?|schüler(in)?|(pré)?noms?"
    r"|nom de famille|élèves?|nombres?|apellidos?|alumn[oa]s?|(cog|sobre)?nome|(voor|achter)?naam|imię|nazwisko"
    r"|imię i nazwisko|ad[ıi]?|soyad[ıi]?|ad[ıi]? soyad[ıi]?|имя|фамилия|фио|ім['’ʼ]я|прізвище|піб"
    r"|姓名|氏名|名前|姓|名|이름|성명|الاسم|नाम"
)
LIST_MARK = r"^\s*(\(?\d+\s*[.):、-]|\d+\s|[-–—*•·◦▪☐])\s*"
MAIL_ADDRESS = r" [<(]?[^\s@]+@[^\s@]+$"  # after a name


def _cells(line: str, separator: str) -> list[str]:
    """A quoted cell may hold the separator. The csv module would add to every visitor's download."""
    found = re.findall(
        rf' *(?:"((?:[^"]|"")*)"(?: *<[^<>]*>)? *|([^{separator}]*)){separator}', line + separator
    )
    cells = (re.sub(MAIL_ADDRESS, "", quoted.replace('""', '"') or plain) for quoted, plain in found)
    return [" ".join(re.sub(LIST_MARK, "", cell).split()) for cell in cells]


def _is_heading(cell: str) -> bool:
    return bool(re.fullmatch(HEADING, cell.lower().rstrip(" :")))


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


def read_names(text: str) -> list[str]:
    if len(text) > LONGEST_LIST:
        raise InvalidSettingError(
            _("The list is too long: the limit is {limit} characters.", limit=LONGEST_LIST)
        )
    lines = [line for line in re.sub("[\ufeff\u200b]", "", text).splitlines() if line.strip()]
    separator = next(
        (each for each in "\t;,，、" if any(each in re.sub(LIST_MARK, "", line) for line in lines)), "\t"
    )
    rows = [_cells(line, separator) for line in lines]
    widest = max(map(len, rows), default=0)
    # A register may have a title above its headings.
    heads = [at for at, row in enumerate(rows[:4]) if any(map(_is_heading, row))]
    top = next(
        (at for at in heads if all(sum(map(bool, row)) < sum(map(bool, rows[at])) for row in rows[:at])), None
    )
    is_running_text = separator != "\t" and widest > 2 and len(set(map(len, rows))) > 1
    if len(rows) < 2 or (top is None and is_running_text):
        names = [cell for row in rows for cell in row if not _is_heading(cell)]
    else:
        rows = [row + [""] * (widest - len(row)) for row in rows]
        if top is None:
            columns = _name_columns(rows)
        else:
            columns, rows = [at for at, cell in enumerate(rows[top]) if _is_heading(cell)], rows[top + 1 :]
        joint = ", " if separator == "," and top is None else " "  # as in "Lovelace, Ada"
        names = [joint.join(row[at] for at in columns if row[at]) for row in rows]
    return [clean_name(re.sub(r"(?<=\w)@[\w-]+\.\S+$", "", name)) for name in names if name]
