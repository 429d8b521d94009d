"""Reads one game in our own format: its tags, then moves with comments and variations as in PGN."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from game.formats.comments import unescape
from game.formats.errors import InvalidRecordError, at_line
from game.formats.numbering import Numbered, check_numbers
from game.formats.prose import without_prose
from game.formats.tags import Tags, empty_record, scores_in, times_in
from game.formats.tokens import Token
from game.i18n.messages import _
from game.rules.game import Game
from game.rules.record import Record
from game.rules.variations import MoveTree, clean_comment

# More than the 180 lines of the largest board, so that any tree that is written can be read again.
DEEPEST_VARIATION = 200


class Draft(MoveTree):
    """A node that is still being read."""

    __slots__ = ("remarks",)
    branches: dict[str, "Draft"]

    def __init__(self) -> None:
        super().__init__()
        self.remarks: list[str] = []


class Place(NamedTuple):
    game: Game
    turns: int
    node: Draft


class Reader:
    def __init__(self, start: Game) -> None:
        self.root = Draft()
        self.place = Place(start, 0, self.root)
        self.before: Place | None = None  # where the last move of this variation was made
        self.outer: list[tuple[Place, Place, int]] = []  # for each open variation: those two, and its line
        self.opening_remarks: list[str] = []
        self.numbers: list[Token] = []
        self.numbered: list[Numbered] = []
        self.scores: list[tuple[Token, Game]] = []

    def read(self, tokens: Iterable[Token]) -> None:
        actions: dict[str, Callable[[Token], None]] = {
            "move": self._move,
            "comment": self._comment,
            "open": self._open,
            "close": self._close,
            "number": self.numbers.append,
            "score": lambda token: self.scores.append((token, self.place.game)),
        }
        for token in tokens:
            try:
                if token.kind in actions:
                    actions[token.kind](token)
            except InvalidRecordError:
                raise
            except ValueError as error:
                raise at_line(token.line, error) from None
        if self.outer:
            raise at_line(self.outer[-1][2], _("This variation is not closed: end it with )."))
        # A score sheet may go on with numbers that have no moves yet.
        last = self.numbered[-1].number if self.numbered else 0
        for expected, token in enumerate(self.numbers, last + 1):
            if _value(token) != expected or (token.text.isdigit() and not last):
                raise _stray(token)

    def _move(self, token: Token) -> None:
        game, turns, parent = self.before = self.place
        after = game.play(token.text)
        if self.numbers:
            first = self.numbers[0]
            if any(_value(other) != _value(first) for other in self.numbers):
                raise _stray(first)
            self.numbered.append(
                Numbered(_value(first), first.line, turns, len(game.plies), bool(self.outer))
            )
            self.numbers.clear()
        ply = after.plies[-1]
        node = parent.branches.setdefault(game.board.line_names[ply.line], Draft())
        node.remarks += self.opening_remarks
        self.opening_remarks.clear()
        self.place = Place(after, turns + (not ply.boxes), node)

    def _comment(self, token: Token) -> None:
        opens_variation = self.outer and not self.before
        (self.opening_remarks if opens_variation else self.place.node.remarks).append(unescape(token.text))

    def _open(self, token: Token) -> None:
        if not self.before:
            raise ValueError(_("A variation must follow the move that it replaces."))
        if len(self.outer) == DEEPEST_VARIATION:
            raise ValueError(_("Variations nest too deeply: the limit is {limit}.", limit=DEEPEST_VARIATION))
        self.outer.append((self.place, self.before, token.line))
        self.place, self.before = self.before, None

    def _close(self, token: Token) -> None:
        if not self.outer:
            raise ValueError(_("This ) closes no variation."))
        self.place, self.before = self.outer.pop()[:2]
        self.place.node.remarks += self.opening_remarks
        self.opening_remarks.clear()

    def tree(self) -> MoveTree:
        waiting = [self.root]
        for node in waiting:  # the list grows as it is read
            if node.remarks:
                node.comment = clean_comment("\n".join(node.remarks))
            waiting += node.branches.values()
        return self.root


def _value(number: Token) -> int:
    return int(number.text.strip("().:"))


def _stray(number: Token) -> InvalidRecordError:
    if number.text.isdigit():
        cause = _("{number} is a number, not a line: write two dots, such as a1-b1.", number=number.text)
    else:
        cause = _("No line is given for turn {number}.", number=_value(number))
    return at_line(number.line, cause)


def _main_line_length(tokens: list[Token]) -> int:
    depth = length = 0
    for token in tokens:
        depth += (token.kind == "open") - (token.kind == "close")
        length += token.kind == "move" and not depth
    return length


def _check_order(size: Token, tokens: list[Token]) -> None:
    """A reply such as "c2-c3!" above a quoted record is not its first move."""
    played = [token for token in tokens if token.kind in ("move", "number")]
    if played and played[0].kind == "move" and played[0].line < size.line <= played[-1].line:
        raise at_line(played[0].line, _("This line stands above the tags, and the others below them."))


def check_score(claim: Token, *games: Game) -> None:
    if not any(scores_in(claim.text) == list(game.scores) for game in games):
        cause = _(
            "The score is given as {claimed}, but the moves make it {actual}, in seat order.",
            claimed=claim.text[:20],
            actual="-".join(map(str, games[0].scores)),
        )
        raise at_line(claim.line, cause)


def read_game(tags: Tags, tokens: list[Token]) -> Record:
    record = empty_record(tags)
    _check_order(tags["size"], tokens)
    is_finished = _main_line_length(tokens) >= record.game.free.bit_count()
    reader = Reader(record.game)
    reader.read(without_prose(tokens, is_finished, bool(record.forfeits)))
    game = reader.place.game
    check_numbers(reader.numbered, game.players, len(game.plies))
    for claim, so_far in reader.scores:
        check_score(claim, so_far, game)
    if "scores" in tags and "setup" not in tags:  # no box is closed at the start, so it may be the result
        check_score(tags["scores"], game, record.game)
    if reader.place.node.branches:
        raise InvalidRecordError(_("A variation repeats the last move and goes on. Make it the main line."))
    record, tree = record._replace(game=game, times=times_in(tags, len(game.plies))), reader.tree()
    return record if tree.is_plain else record.with_tree(tree.promote(game.moves))
