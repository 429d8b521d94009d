"""Describes what the page holds as plain values. No text in them is ever read as HTML."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from game.i18n.messages import _
from game.rules.board import LONGEST_SIDE, SHORTEST_SIDE, STANDARD_SIZES

# In place of an attribute's name. SVG is markup that view/ itself drew.
TEXT, CHILDREN, VALUE, SVG, CLOCK = ".text", ".children", ".value", ".svg", ".clock"


class Element(NamedTuple):
    tag: str
    attributes: dict[str, Value]
    children: Children


Children = tuple[Element | str, ...]
Value = str | int | Children | None  # True sets a bare attribute; False and None remove one
Content = Mapping[tuple[str, str], Value]  # by selector and attribute
Edit = tuple[str, str, Value]


def element(tag: str, *children: Element | str | None, **attributes: Value) -> Element:
    """Write `class_` for class and `data_action` for data-action. A child that is None is left out."""
    named = {name.rstrip("_").replace("_", "-"): value for name, value in attributes.items()}
    return Element(tag, named, tuple(child for child in children if child is not None))


def button(label: str, action: str, value: str = "", **attributes: Value) -> Element:
    """Pressing it calls the screen's `act`."""
    return element("button", label, type="button", data_action=action, value=value, **attributes)


def link(label: str, query: str, **attributes: Value) -> Element:
    """A link to another screen, which opens without loading the page again."""
    return element("a", label, href=f"?{query}", **attributes)


def field(label: str, control: Element) -> Element:
    return element("label", label, control, class_="field")


def card(tag: str, picture: Element | None, title: str, *notes: str, **attributes: Value) -> Element:
    lines = [element("b", title), *(element("small", note) for note in notes if note)]
    classes = f"card {attributes.pop('class_', '')}".strip()
    return element(tag, picture, element("span", *lines), class_=classes, **attributes)


def icon(name: str) -> Element:
    """One of game/web/markup/icons.html."""
    return element("span", class_="glyph", **{SVG: f'<svg aria-hidden="true"><use href="#i-{name}"/></svg>'})


def size_options() -> Children:
    sides = range(SHORTEST_SIDE, LONGEST_SIDE + 1)
    sizes = [f"{wide}x{high}" for wide in sides for high in sides]
    options = {size: element("option", size.replace("x", "×"), value=size) for size in sizes}
    return *map(options.pop, STANDARD_SIZES), element("optgroup", *options.values(), label=_("Custom"))


def edits_between(before: Content, after: Content) -> list[Edit]:
    """What is no longer mentioned is removed, or hidden again."""
    gone: list[Edit] = [(*key, key[1] == "hidden" or None) for key in before if key not in after]
    return gone + [(*key, value) for key, value in after.items() if before.get(key, ...) != value]
