"""An author's game to step through, with their comments and variations. The reader changes nothing of it."""

from functools import reduce

from game.app.analysis.cursor import KEYS, Cursor
from game.app.analysis.move_list import ListedMove, move_list
from game.app.ports import Ports
from game.app.screen import Screen
from game.formats.links import Fields
from game.formats.studies import read_study, study_address
from game.i18n.messages import _
from game.rules.errors import parse_int
from game.rules.game import Game
from game.rules.record import Record
from game.view import words
from game.view.elements import CHILDREN, Content
from game.view.marks import LETTERS, draw_marks
from game.view.scene import GameScene, Scene


class StudyScreen(Screen):
    def __init__(self, fields: Fields, ports: Ports) -> None:
        super().__init__(fields, ports)
        record = read_study(fields)
        self._cursor, self._address = Cursor(record), study_address(record)
        self._cursor.go(self._cursor.path_at(parse_int(fields.get("at", ""))) or ())
        self._tried: tuple[str, ...] = ()  # the reader's own lines, from the cursor on
        # A comment is read in its turn, under the board.
        self._entries = [
            each._replace(comment="") if isinstance(each, ListedMove) else each
            for each in self._cursor.entries
        ]

    @property
    def _shown(self) -> Record:
        cursor = self._cursor
        if not self._tried:
            return cursor.shown
        return Record(reduce(Game.play, self._tried, cursor.game), cursor.record.seats)

    def _text_and_notes(self) -> tuple[str, str]:
        if self._tried:
            return _("This line is not in the study. Press Previous to go back."), ""
        cursor = self._cursor
        node = cursor.tree.at(cursor.path)
        choices = dict(zip(node.branches, LETTERS, strict=False)) if len(node.branches) > 1 else {}
        advice = ""
        if choices:
            advice = _("Choose a lettered line. A is the main one.")
        elif not cursor.path:
            advice = _("Press Next to step through the game, or try a line of your own.")
        return node.comment or advice, draw_marks(cursor.game.board, choices)

    def scene(self) -> Scene:
        cursor, shown, (text, notes) = self._cursor, self._shown, self._text_and_notes()
        actions = {
            "previous": bool(cursor.path or self._tried),
            "next": bool(cursor.following) and not self._tried,
            "share": True,
            "analyse": True,
        }
        status, captions = words.result_or_turn(shown), ("",) * len(shown.seats)
        game = GameScene(shown, not shown.game.is_over, status, captions, actions, text, None, notes)
        content: Content = {
            ("#game", "data-analysis"): "study",
            ("#game", "data-authored"): True,
            ("#under", "tabindex"): "0",  # a long comment scrolls
            ("#analysis", "hidden"): False,
            ("#move-list", CHILDREN): move_list(self._entries, cursor.place, {}),
        }
        return Scene("game", game._replace(coordinates=True), content, _("A study"))

    def play(self, move: str) -> None:
        cursor = self._cursor
        if self._tried or (*cursor.path, move) not in cursor.tree:
            self._tried += (move,)
        else:
            cursor.play(move)
            self._note()

    def key(self, key: str) -> bool:
        if key in KEYS:
            self.act(KEYS[key], "")
        return key in KEYS

    def act(self, action: str, value: str) -> None:
        cursor = self._cursor
        if self._tried and action in ("previous", "next"):
            self._tried = self._tried[:-1] if action == "previous" else self._tried
        elif motion := cursor.motions().get(action):
            motion()
            self._note()
        elif action == "goto" and (path := cursor.path_at(parse_int(value))) is not None:
            cursor.go(path)
            self._note()
        elif action == "share":
            # The link must give what the record and the picture do: the position on screen.
            address = None if self._tried else cursor.placed(self._address)
            self.share(self._shown, address, cursor.record)
        elif action == "analyse":
            self._analyse()

    def _note(self) -> None:
        self._tried = ()
        self.navigator.replace(self._cursor.placed(self._address))

    def _analyse(self) -> None:
        """A copy of the reader's own, with the lines that they tried."""
        copy = Cursor(self._cursor.record)
        copy.go(self._cursor.path)
        for move in self._tried:
            copy.play(move)
        save = self.saves.add("analysis", copy.record, self.clock.now())
        self.navigator.push({"view": "review", "game": save.id, "at": str(copy.place)})
