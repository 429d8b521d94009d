"""What the game screen shows of a game on this device."""

from game.play.table import Table
from game.view import words
from game.view.names import bot_label
from game.view.scene import GameScene


def table_scene(table: Table) -> GameScene:
    record = table.record
    you = record.people[0] if table.mode == "single" and record.people else None
    captions = tuple(
        words.forfeit_label(record, number) or bot_label(seat.bot) for number, seat in enumerate(record.seats)
    )
    actions = {"undo": table.can_undo, "share": True, "new": True}
    if record.is_over:
        actions |= {"review": True, "rematch": True}
    else:
        actions |= {"redo": bool(table.undone), "hint": table.person_to_move, "chains": True}
        actions["resign"] = table.resigner is not None
    tally = words.tally_line(record, table.tally)
    status = words.status(record, you)
    return GameScene(record, table.person_to_move, status, captions, actions, tally, you, lists_moves=True)
