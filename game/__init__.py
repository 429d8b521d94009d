"""Dots & Boxes for 2-4 players. The names here are the public Python API."""

from typing import TYPE_CHECKING

from game.rules.errors import IllegalMoveError, InvalidMoveError, InvalidSettingError, InvalidSizeError
from game.rules.game import Game
from game.rules.outcome import Outcome
from game.rules.position import Position

if TYPE_CHECKING:
    from game.api.bots import Analysis, Bot, analyse
    from game.api.nimstring import Nimstring, nimstring
    from game.formats.records import InvalidRecordError, read_record, read_records, write_record
    from game.rules.named_chains import Chain
    from game.rules.record import Record

# The page imports this file as it starts, so these load when they are first used.
_LAZY = {
    "game.api.bots": ("Analysis", "Bot", "analyse"),
    "game.api.nimstring": ("Nimstring", "nimstring"),
    "game.rules.named_chains": ("Chain",),
    "game.formats.records": ("InvalidRecordError", "read_record", "read_records", "write_record"),
    "game.rules.record": ("Record",),
}

__all__ = [
    "Analysis",
    "Bot",
    "Chain",
    "Game",
    "IllegalMoveError",
    "InvalidMoveError",
    "InvalidRecordError",
    "InvalidSettingError",
    "InvalidSizeError",
    "Nimstring",
    "Outcome",
    "Position",
    "Record",
    "analyse",
    "nimstring",
    "read_record",
    "read_records",
    "write_record",
]


def _svg_of(game: Game) -> str:
    from game.api.notebook import svg_of

    return svg_of(game)


# Notebooks look for this name. It is added here, as the rules know nothing of drawing.
Game._repr_svg_ = _svg_of  # type: ignore[attr-defined]


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


if not TYPE_CHECKING:  # or a type checker would take any misspelt name for one of these

    def __getattr__(name: str) -> object:
        for module, names in _LAZY.items():
            if name in names:
                return getattr(__import__(module, fromlist=names), name)
        raise AttributeError(f"module 'game' has no attribute {name!r}")
