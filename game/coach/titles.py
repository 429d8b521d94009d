"""The course's outline. Links and stored progress name lessons by number, so a number never changes."""

from game.i18n.messages import N_

CHAPTERS = {
    N_("First steps"): {
        6: N_("Closing a box"),
        1: N_("Third sides"),
        2: N_("The shortest chain"),
    },
    N_("Control"): {
        3: N_("Leaving the last two"),
        7: N_("The double-cross"),
        8: N_("Hard-hearted handouts"),
        9: N_("Half-hearted handouts"),
    },
    N_("The long chain rule"): {
        4: N_("Counting long chains"),
        10: N_("The count on any board"),
        5: N_("Loops and sacrifices"),
        11: N_("Loops do not count"),
        12: N_("Sacrificing for the count"),
    },
    N_("Close games"): {
        13: N_("The price of control"),
        14: N_("The order of giving"),
        15: N_("Making control pay"),
        16: N_("Spoiling control"),
        17: N_("The preemptive sacrifice"),
        18: N_("When short chains decide"),
    },
    # Translators: the name of a game, which experts use in English everywhere.
    N_("Nimstring"): {
        19: N_("Moving to zero"),
        20: N_("Loony moves"),
        21: N_("Nimbers"),
        22: N_("Adding nimbers"),
        23: N_("When Nimstring is not enough"),
    },
}
TITLES = {
    number: title for lessons in CHAPTERS.values() for number, title in lessons.items()
}  # in teaching order
# What a strong player may know without the course. Nobody comes upon Nimstring just by playing.
LEARNT_BY_PLAYING = TITLES.keys() - CHAPTERS["Nimstring"].keys()


def lesson_after(number: int) -> int | None:
    order = list(TITLES)
    return next(iter(order[order.index(number) + 1 :]), None)


def still_to_do(done: set[int]) -> list[int]:
    """Those that the player skipped at the start come last."""
    numbers = list(TITLES)
    first = next((at for at, number in enumerate(numbers) if number in done), 0)
    return [number for number in numbers[first:] + numbers[:first] if number not in done]
