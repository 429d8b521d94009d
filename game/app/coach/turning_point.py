"""The one mistake that decided a lost game of two. It looks back from the end, until it finds it."""

from collections.abc import Callable
from itertools import accumulate

from game.coach.findings import Advice
from game.coach.mistakes import Mistake, Verdict, final_verdict, mistakes_in
from game.engine import requests
from game.engine.requests import Limit
from game.i18n.messages import N_, _
from game.ports import Engine
from game.rules.game import Game
from game.rules.record import Record
from game.view.elements import Element, card, element, icon
from game.view.notes import verdict

LOOK = Limit(seconds=0.3)  # short, since a rematch's first move may wait behind one
MOST_UNPROVEN = 10  # positions, past which looking further back says little

VERDICTS = {
    "lost": N_("The crossed line lost the game."),
    "probably": N_("The crossed line probably lost the game."),
}
FIRST_SLIP = N_("The crossed line was your first costly one.")
CAUSES = {
    "missed": N_("You could have taken a box instead."),
    "third_side": N_("It gave boxes away while safe lines were left."),
    "longer_first": N_("It gave away more boxes than you had to."),
    "took_all": N_("Leaving those last boxes would have won you more."),
    **dict.fromkeys(
        ["lost_count", "lost_control"], N_("After it, you were the one who would have to open a long chain.")
    ),
}


class TurningPoint:
    def __init__(self, engine: Engine, record: Record, loser: int) -> None:
        self._engine, self.record, self._loser = engine, record, loser
        self._games = list(accumulate(record.game.moves, Game.play, initial=record.game.rewound(0)))
        self._verdicts: list[Verdict] = [final_verdict(record.game)] if record.game.is_over else []
        self._mistake: Mistake | None = None
        self._cause: str | None = None  # until the search is over
        self.cancel: Callable[[], None] = lambda: None
        self._look_back()

    def _look_back(self) -> None:
        at = len(self._games) - len(self._verdicts) - 1
        mistakes = mistakes_in(self.record.game, [None] * (at + 1) + [*self._verdicts])
        half = len(self.record.game.board.sides) / 2
        own = [
            each
            for each in mistakes
            if each.seat == self._loser and self._games[each.at].scores[1 - each.seat] <= half
        ]
        # With no win to throw away, the first slip leaves most of the game to play again.
        self._mistake = mistake = next(
            (each for each in own if each.kind in VERDICTS), own[0] if own else None
        )
        unproven = sum(each.low < each.high for each in self._verdicts)
        if at >= 0 and unproven < MOST_UNPROVEN and not (mistake and mistake.kind in VERDICTS):
            request = requests.advice(self._games[at], LOOK, values_first=True)
            self.cancel = self._engine.ask(request, self._on_verdict, self._give_up)
        elif mistake:
            request = requests.advice(self._games[mistake.at], LOOK, played=mistake.played, best=mistake.best)
            self.cancel = self._engine.ask(request, self._on_fault, self._give_up)
        else:
            self._cause = ""

    def _on_verdict(self, reply: Advice) -> None:
        seat = self._games[-len(self._verdicts) - 1].turn
        self._verdicts.insert(0, Verdict(seat, reply["low"], reply["high"], reply["estimate"], reply["move"]))
        self._look_back()

    def _on_fault(self, reply: Advice) -> None:
        self._cause = CAUSES.get(reply["fault"]["kind"], "") if reply["fault"] else ""

    def _give_up(self, _failure: str) -> None:
        """Review says what is wrong with the coach, to whoever asks for it."""
        self._mistake, self._cause = None, ""

    @property
    def mistake(self) -> Mistake | None:
        return self._mistake if self._cause is not None else None

    @property
    def notes(self) -> str:
        board = self.record.game.board
        return verdict(board, board.line(self.mistake.played), good=False) if self.mistake else ""

    def card(self) -> Element:
        """Pressing it is the action "try", with the number of moves to keep."""
        if not (mistake := self.mistake):
            looking = _("Looking for the line that decided it…")
            return element(
                "p",
                looking if self._cause is None else _("No one mistake stands out."),
                class_="turning note",
            )
        said = [_(VERDICTS.get(mistake.kind, FIRST_SLIP)), *([_(self._cause)] if self._cause else [])]
        return card(
            "button",
            icon("undo"),
            _("Try again from there"),
            " ".join(said),
            type="button",
            data_action="try",
            value=str(mistake.at),
            class_="turning",
        )
