"""The rules, safe lines and what to give."""

from game.coach.lessons import Stage
from game.i18n.messages import N_

LESSONS: dict[int, tuple[Stage, ...]] = {
    6: (
        Stage(
            "capture",
            "2x2:1c8:0-0",
            N_("Draw the fourth side of a box, and the box is yours. Then you draw again. Take all four."),
            N_("Each box earned you another line. Whoever has the most boxes at the end wins."),
        ),
        Stage(
            "capture",
            "3x2:1ac0:0-1",
            N_(
                "It does not matter who drew the first three sides. Find the box that has three, and "
                "keep going."
            ),
            N_("Boxes that fall one after another like that are called a chain."),
        ),
        Stage(
            "capture",
            "3x2:63:3-0",
            N_(
                "After a box you must draw again, even if that gives boxes away. Take the box, then draw "
                "any line."
            ),
            N_("Your turn ends with the first line that closes no box."),
        ),
    ),
    1: (
        Stage(
            "safe",
            "3x3:94d2b5:0-0",
            N_("A box’s third side lets your opponent take it. Find a line that gives no box a third side."),
            N_("A safe line gives nothing away, and leaves the problem to your opponent."),
        ),
        Stage(
            "safe",
            "3x3:bf0e3:0-0",
            N_("Only one line is safe here. Look for a line whose boxes have no more than one side each."),
        ),
        Stage(
            "safe",
            "4x3:2bd1ea0:0-0",
            N_("Safe lines run out, and whoever is left without one has to give boxes away. Take the last."),
        ),
    ),
    2: (
        Stage(
            "shortest",
            "3x3:8e38d6:0-0",
            N_(
                "No safe line is left, and the boxes lie in three chains. Count them, then give away the "
                "shortest."
            ),
            N_("You gave one box, and your opponent had to open a long chain in return."),
        ),
        Stage(
            "shortest",
            "3x2:1e2b:0-0",
            N_("Any line now opens a chain, and your opponent takes it. Give as little as you can."),
        ),
        Stage(
            "shortest",
            "3x3:f15d4:0-0",
            N_("Follow each chain from end to end before you choose. Which is the shortest?"),
        ),
    ),
}
