"""Who was winning, move by move. Proven values are solid bars, and estimates are hollow."""

from collections.abc import Sequence
from typing import NamedTuple

from game.coach.mistakes import Verdict
from game.rules.game import Game
from game.view.svg import escape

STEP, HALF_HEIGHT, SMALLEST_RANGE = 10, 26, 4


class Bar(NamedTuple):
    seat: int | None  # who leads, counted from 0; None if nobody does
    lead: int
    is_proven: bool


def graph(bars: Sequence[Bar | None], at: int, swings: Sequence[int], label: str) -> str:
    """Seat 1 leads upward and everyone else downward. A bar that is None is still being worked out."""
    scale = (HALF_HEIGHT - 2) / max([SMALLEST_RANGE, *(bar.lead for bar in bars if bar)])
    width = len(bars) * STEP
    parts = [
        f'<rect class="here" x="{at * STEP}" y="-{HALF_HEIGHT}" width="{STEP}" height="{2 * HALF_HEIGHT}"/>'
    ]
    parts.append(f'<path class="level" d="M0 0H{width}"/>')
    for index, bar in enumerate(bars):
        if bar:
            height = round(max(3, bar.lead * scale), 1)
            top = -height / 2 if bar.seat is None else -height if bar.seat == 0 else 0
            kind = ("proven" if bar.is_proven else "estimate") + (
                "" if bar.seat is None else f" seat{bar.seat + 1}"
            )
            parts.append(
                f'<rect class="{kind}" x="{index * STEP + 2}" y="{top}" width="{STEP - 4}" height="{height}"/>'
            )
    parts += [
        f'<path class="swing" d="M{(at + 1) * STEP} -{HALF_HEIGHT}v{2 * HALF_HEIGHT}"/>' for at in swings
    ]
    return (
        f'<svg viewBox="0 -{HALF_HEIGHT} {width} {2 * HALF_HEIGHT}" preserveAspectRatio="none" role="img" '
        f'aria-label="{escape(label)}">{"".join(parts)}</svg>'
    )


def verdict_bar(verdict: Verdict) -> Bar:
    leader = None if not verdict.estimate else verdict.seat if verdict.estimate > 0 else 1 - verdict.seat
    return Bar(leader, abs(verdict.estimate), verdict.low == verdict.high)


def score_bar(game: Game) -> Bar:
    """With three or four players: who has the most boxes so far, which is a fact and no forecast."""
    first, second = sorted(game.scores, reverse=True)[:2]
    return Bar(game.scores.index(first) if first > second else None, first - second, True)
