"""Finds a game's mistakes, from what is known of each of its positions."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from game.rules.game import Game
from game.rules.record import Record


class Verdict(NamedTuple):
    """On one position of two players. Its mover's final lead is proven to lie from `low` to `high`."""

    seat: int
    low: int
    high: int
    estimate: int
    move: str = ""  # which reaches at least `low`

    def of(self, seat: int) -> Verdict:
        return self if seat == self.seat else Verdict(seat, -self.high, -self.low, -self.estimate, self.move)

    def narrowed(self, later: Verdict) -> Verdict:
        low, high = max(self.low, later.low), min(self.high, later.high)
        move = later.move if later.low >= self.low else self.move
        return Verdict(self.seat, low, high, min(max(later.estimate, low), high), move)


class Mistake(NamedTuple):
    at: int  # how many moves came before it
    seat: int
    kind: str  # proven: "lost" the game, "drew" a won one, or gave away "boxes"; or else "probably" lost it
    played: str
    best: str
    boxes: int  # at least this many, which is half the lead that it cost
    goal: str  # what the best line keeps: "win", "draw", or only the "best" margin


def final_verdict(game: Game) -> Verdict:
    lead = game.scores[0] - game.scores[1]
    return Verdict(0, lead, lead, lead)


def _kind_of(before: Verdict, after: Verdict) -> str | None:
    if before.low >= 0 > after.high:
        return "lost"
    if before.low > 0 >= after.high:
        return "drew"
    if before.low - after.high >= 2:
        return "boxes"
    return "probably" if before.estimate > 0 > after.estimate else None


def mistakes_in(game: Game, verdicts: Sequence[Verdict | None]) -> list[Mistake]:
    """Every swing, for both sides."""
    found = []
    for at, (played, before, after) in enumerate(zip(game.moves, verdicts, verdicts[1:], strict=False)):
        if before and after and played != before.move and (kind := _kind_of(before, after.of(before.seat))):
            boxes = max(0, before.low - after.of(before.seat).high) // 2
            goal = "best" if kind == "boxes" else "win" if before.low > 0 else "draw"
            found.append(Mistake(at, before.seat, kind, played, before.move, boxes, goal))
    return found


def worst(record: Record, mistakes: list[Mistake], you: int | None) -> Mistake | None:
    """The one to show first: the last that changed the result, or else the costliest; the loser's or yours."""
    theirs = [
        each for each in mistakes if each.seat == you or (you is None and record.winners != (each.seat,))
    ]
    rank = {"lost": 2, "drew": 2, "probably": 1, "boxes": 0}
    return max(
        theirs, key=lambda each: (rank[each.kind], each.boxes * (each.kind == "boxes"), each.at), default=None
    )
