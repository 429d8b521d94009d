"""How players are named, in any script."""

import unicodedata

from game.i18n.messages import _
from game.rules.ladder import TOP_STEP, level_of
from game.rules.record import Record
from game.view.characters import character_name
from game.view.elements import Children, element

JOINER = "\u200d"
YOUR_MARK = "★"  # "you" has no initial worth reading


def _attaches(before: str, character: str) -> bool:
    """Whether a code point belongs to the visible character that `before` begins."""
    is_flag_half = ["\U0001f1e6" <= half <= "\U0001f1ff" for half in before + character]
    return (
        unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf")
        or "\U0001f3fb" <= character <= "\U0001f3ff"  # a skin tone
        or before.endswith(JOINER)
        or is_flag_half == [True, True]
    )


def _characters(name: str) -> list[str]:
    """As a reader sees them. Arabic's article is left out, as most names for a colour begin with it."""
    seen: list[str] = []
    for character in name.removeprefix("ال") or name:
        if seen and _attaches(seen[-1], character):
            seen[-1] += character
        else:
            seen.append(character)
    return seen


def initial(name: str) -> str:
    first = _characters(name)[0]
    return first.upper() if len(first.upper()) == len(first) else first


def _plain_name(record: Record, seat: int) -> str:
    """A bot that is the only one at a table of two goes by its character's name."""
    if seat == record.you:
        return _("You")
    chosen = record.seats[seat]
    step = record.opponent if chosen.bot and not chosen.name else None
    return character_name(step) if step else record.name(seat)


def names_of(record: Record) -> list[str]:
    """Seats that share a name add their number."""
    names = [_plain_name(record, seat) for seat in range(len(record.seats))]
    alike = [unicodedata.normalize("NFKC", name).casefold() for name in names]
    return [name + f" ({seat + 1})" * (alike.count(alike[seat]) > 1) for seat, name in enumerate(names)]


def name_of(record: Record, seat: int) -> str:
    return names_of(record)[seat]


def initials(record: Record) -> list[str]:
    """Names that share a letter add the first in which they differ, so that colour is never the only sign."""
    names = [_plain_name(record, seat) for seat in range(len(record.seats))]
    spelt, marks = [_characters(name.casefold()) for name in names], []
    for name, own in zip(names, spelt, strict=True):
        rivals = [other for other in spelt if other is not own and other[0] == own[0]]
        telling = (
            each
            for at, each in enumerate(own)
            if each.strip() and all(other[at : at + 1] != [each] for other in rivals)
        )
        marks.append(initial(name) + (next(telling, "") if rivals else ""))
    if record.you is not None:
        marks[record.you] = YOUR_MARK
    return [mark + str(seat + 1) * (marks.count(mark) > 1) for seat, mark in enumerate(marks)]


def animals(record: Record) -> list[int]:
    """What each seat marks its boxes with, or 0 for its initial. An animal goes to one seat, a person's first."""
    seats = record.seats
    order = sorted(range(len(seats)), key=lambda seat: bool(seats[seat].bot), reverse=True)
    holders = {seats[seat].bot or seats[seat].animal: seat for seat in order}
    return [
        next((animal for animal, holder in holders.items() if holder == seat), 0)
        for seat in range(len(seats))
    ]


def in_a_sentence(name: str) -> str:
    """Keeps a right-to-left name from turning the words and numbers beside it round."""
    if any(unicodedata.bidirectional(character) in ("R", "AL", "AN") for character in name):
        return f"\u2068{name}\u2069"
    return name


def bot_label(step: int | None) -> str:
    labels = {"easy": _("Easy bot"), "medium": _("Medium bot"), "hard": _("Hard bot")}
    return (
        labels.get(level_of(step) or "", _("Bot {step} of {total}", step=step, total=TOP_STEP))
        if step
        else ""
    )


def bot_options(chosen: int | None = None) -> Children:
    return tuple(
        element("option", f"{step} · {character_name(step)}", value=step, selected=step == chosen)
        for step in range(1, TOP_STEP + 1)
    )
