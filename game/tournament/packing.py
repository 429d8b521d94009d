"""A game of two as a short text, since a tournament stores hundreds and sends dozens at once."""

import re

from game.rules.clock import TimeControl, checked_times
from game.rules.game import Game
from game.rules.record import Record, Seat

# The lines' numbers in hexadecimal, the milliseconds of each, and any forfeit.
PACKED = r"(?:([0-9a-f]*)/([0-9,]*)/(?:([01])(time|resignation))?)?"


def packed(record: Record) -> str:
    lines = bytes([ply.line for ply in record.game.plies]).hex()
    times = ",".join(["" if each is None else str(each) for each in record.times])
    return f"{lines}/{times}/" + "".join(f"{seat}{reason}" for seat, reason in record.forfeits)


def unpacked(text: str, size: str, clock: str) -> Record:
    """An empty text is a game that has not begun. Its seats have no names."""
    game, found = Game(size), re.fullmatch(PACKED, text)
    lines, names = bytes.fromhex((found and found[1]) or ""), game.board.line_names
    if not found or max(lines, default=0) >= len(names):
        raise ValueError("A game is damaged.")
    times = [int(each) if each else None for each in found[2].split(",")] if found[2] else []
    record = Record(
        Game(size, 2, [names[line] for line in lines]),
        (Seat(), Seat()),
        control=TimeControl.read(clock) if clock else None,
        times=checked_times(times, len(lines)),
    )
    return (
        record.forfeit(int(found[3]), "time" if found[4] == "time" else "resignation") if found[3] else record
    )
