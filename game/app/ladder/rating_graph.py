"""The player's rating, game by game, among the ratings of the bots."""

from game.i18n.messages import format_number, ngettext
from game.rules.ladder import TOP_STEP, rating
from game.view.characters import character_name
from game.view.svg import escape

WIDTH, HEIGHT, INSET, LABELS = 320, 130, 10, 84
MOST_GAMES = 100
HEADROOM = 120  # rating points above and below the line
LEAST_GAP = 13  # between two bots' names


def rating_graph(ratings: list[int]) -> str:
    shown = ratings[-MOST_GAMES - 1 :]
    low, high = min(shown) - HEADROOM, max(shown) + HEADROOM

    def height(value: int) -> float:
        return round(INSET + (high - value) / (high - low) * (HEIGHT - 2 * INSET), 1)

    parts, last = [], HEIGHT + LEAST_GAP * 1.0
    for step in range(1, TOP_STEP + 1):
        if low <= rating(step) <= high and (y := height(rating(step))) <= last - LEAST_GAP:
            text, last = escape(f"{character_name(step)} {format_number(rating(step))}"), y
            parts.append(f'<path class="ruling" d="M{INSET} {y}H{WIDTH - LABELS}"/>')
            parts.append(f'<text x="{WIDTH - LABELS + 8}" y="{y}" dy=".35em">{text}</text>')
    stride = (WIDTH - LABELS - INSET) / (len(shown) - 1)
    points = [f"{INSET + at * stride:.1f} {height(value)}" for at, value in enumerate(shown)]
    parts.append(
        f'<path class="curve" d="M{"L".join(points)}"/><path class="curve now" d="M{points[-1]}h0"/>'
    )
    label = ngettext(
        "Your rating went from {first} to {last} over {count} game.",
        "Your rating went from {first} to {last} over {count} games.",
        len(shown) - 1,
        first=format_number(shown[0]),
        last=format_number(shown[-1]),
    )
    return (
        f'<svg viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label="{escape(label)}">{"".join(parts)}</svg>'
    )
