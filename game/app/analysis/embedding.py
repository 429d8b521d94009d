"""The position on the analysis board, as a puzzle for a post."""

from game.app.analysis.cursor import Cursor
from game.formats.links import Fields, position_fields
from game.rules.record import Record


def puzzle_address(cursor: Cursor) -> Fields:
    """The position's comment is the question. Those on the turn that follows it explain the answer."""
    game, node, said = cursor.game, cursor.tree.at(cursor.path), []
    for move in cursor.following:
        if game.turn != cursor.game.turn:
            break
        game, node = game.play(move), node.branches[move]
        said.append(node.comment)
    words = {"#task": cursor.tree.at(cursor.path).comment, "#answer": "\n".join(filter(None, said))}
    fields = position_fields(Record.of_people(cursor.game)) | {"mode": ""} | words
    return {"puzzle": "own"} | {name: value for name, value in fields.items() if value}
