"""What each step of the ladder knows, and the lesson that teaches what it does not."""

from game.coach.titles import TITLES
from game.i18n.messages import N_, _

KNOWS = (
    N_("Often overlooks a box, and gives many away."),
    N_("Takes most boxes, but often gives one away."),
    N_("Plays safe, but overlooks early boxes, and opens a chain without counting it."),
    N_("Gives away the shortest chain, but always takes the last two boxes."),
    N_("Leaves the last two boxes to keep control, but miscounts, and never leaves a loop."),
    N_("Counts the chains once the last safe lines are being drawn."),
    N_("Counts the long chains a few turns ahead, and sacrifices to change the count."),
    N_("Has a feel for how the chains will form, but checks little."),
    N_("Plans the chains from the start, and checks a few turns ahead."),
    N_("Plays as well as it can, from the first line."),
)
LESSONS = (1, 1, 2, 3, 5, 12, 13, 16, 18, None)


def knows(step: int) -> str:
    return _(KNOWS[step - 1])


def lesson_against(step: int) -> int | None:
    return LESSONS[step - 1]


def advice(step: int) -> str:
    if lesson := lesson_against(step):
        return _("To beat it, try the lesson “{title}”.", title=_(TITLES[lesson]))
    return _("No one lesson beats it: review your games against it.")
