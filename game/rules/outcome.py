"""How a game ends, and the count of a series."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

Reason = Literal["boxes", "resignation", "time"]


class Forfeit(NamedTuple):
    """A player who has given the game up, or run out of time, and so cannot win it."""

    player: int
    reason: Reason = "resignation"


class Outcome(NamedTuple):
    winners: tuple[int, ...]  # several in a draw
    reason: Reason


def outcome_of(scores: Sequence[int], is_full: bool, forfeits: Sequence[Forfeit] = ()) -> Outcome | None:
    """A forfeit ends a game of two. A larger table plays on, and its last player cannot forfeit the win."""
    if not is_full and not (forfeits and len(scores) == 2):
        return None
    out = {each.player: each.reason for each in forfeits[: len(scores) - 1]}
    best = max(score for player, score in enumerate(scores) if player not in out)
    winners = tuple(player for player, score in enumerate(scores) if score == best and player not in out)
    deciding = [reason for player, reason in out.items() if scores[player] >= best or len(scores) == 2]
    return Outcome(winners, deciding[-1] if deciding else "boxes")


class Tally(NamedTuple):
    wins: tuple[int, ...]
    draws: int = 0

    def counting(self, outcome: Outcome | None) -> Tally:
        if outcome and len(outcome.winners) == 1:
            return self._replace(
                wins=tuple(n + (seat in outcome.winners) for seat, n in enumerate(self.wins))
            )
        return self._replace(draws=self.draws + bool(outcome))
