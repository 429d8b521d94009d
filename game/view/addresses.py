"""Queries for the links that several screens offer."""

from game.rules.record import Record
from game.table.settings import link_query, position_fields


def _escaped(text: str) -> str:
    """urllib.parse would add to every visitor's download."""
    return "".join(f"%{byte:02X}" for byte in text.encode(errors="replace"))


def diagram_query(record: Record) -> str:
    fields = position_fields(record)
    del fields["mode"]
    names = {f"name{number}": _escaped(seat.name) for number, seat in enumerate(record.seats, 1) if seat.name}
    return link_query({"view": "diagram"} | fields | names)
