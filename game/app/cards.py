"""The cards that home, My games and the end of a game are made of."""

from game.app.ladder.words import advice, lesson_against
from game.i18n.messages import _, format_date, format_list
from game.rules.record import Record
from game.storage.saves import Save
from game.view import words
from game.view.characters import character_name, face
from game.view.elements import SVG, Element, card, element
from game.view.svg import thumbnail


def size_of(record: Record) -> str:
    """Where it stands alone, a message keeps its columns and rows in order in a right-to-left page."""
    return _("{size} board", size=record.game.size.replace("x", "×"))


def players_of(record: Record) -> str:
    return format_list([words.who(record, seat) for seat in range(len(record.seats))])


def progress_of(record: Record) -> str:
    return words.result(record) if record.is_over else " · ".join(words.scores_of(record))


def game_card(save: Save, title: str, *notes: str) -> Element:
    """Pressing it is the action "open"."""
    picture = element("span", class_="thumbnail", **{SVG: thumbnail(save.table.record)})
    when = format_date(min(save.time // 1000, 2**35))
    return card("button", picture, title, *notes, when, type="button", data_action="open", value=save.id)


def bot_query(step: int, size: str = "") -> str:
    return f"?mode=single&bot={step}" + (size and f"&size={size}")


def advice_card(step: int) -> Element:
    lesson = lesson_against(step)
    title = _("{name} is hard to beat", name=character_name(step))
    return card("a", face(step), title, advice(step), href=f"?lesson={lesson}" if lesson else "?view=games")
