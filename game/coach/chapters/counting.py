"""Who gets control, and how to change that."""

from game.coach.lessons import Stage
from game.i18n.messages import N_

LESSONS: dict[int, tuple[Stage, ...]] = {
    4: (
        Stage(
            "count",
            "3x3:2d4bc3:0-0",
            N_(
                "You moved first, so on 3×3 you want an even number of long chains. Find the safe line "
                "that makes two."
            ),
            N_("With two long chains, your opponent had to open the first, and you had control."),
        ),
        Stage(
            "count",
            "3x3:79c3ca:0-0",
            N_(
                "A long chain has three boxes or more. You moved second, so on 3×3 you want an odd "
                "number of them."
            ),
        ),
        Stage(
            "count",
            "3x3:8c73e1:0-0",
            N_(
                "You moved first this time. Work out the count that you want, then find the safe line "
                "that makes it."
            ),
        ),
    ),
    10: (
        Stage(
            "count",
            "4x4:7c2dab2e6:0-0",
            N_(
                "The first player wants dots and long chains to add up to an even number. You moved "
                "first, with 25 dots: you want an odd count."
            ),
        ),
        Stage(
            "count",
            "4x4:cad974b4e1:0-0",
            N_("The second player wants the opposite. You moved second, with 25 dots. Make the count even."),
        ),
        Stage(
            "count",
            "5x5:917f03f2276a343:0-0",
            N_(
                "On 5×5 there are 36 dots, and you moved first. Which count do you want, and which line "
                "makes it?"
            ),
        ),
    ),
    5: (
        Stage(
            "loop",
            "4x3:3e14e88:0-0",
            N_(
                "This loop of four is open. Keeping control of a loop costs four boxes: hand it back "
                "with one line."
            ),
            N_("You left all four, and your opponent had to open the chain of eight."),
        ),
        Stage(
            "loop",
            "4x4:8709915e80:0-1",
            N_("An open loop is handed back as two pairs. Leave four boxes, and split them in the middle."),
        ),
        Stage(
            "sacrifice",
            "3x3:4d57a1:0-0",
            N_("Both safe lines lose. Sacrifice one box to cut a long chain short, and change the count."),
            N_("One box changed the number of long chains, and with it who had to open them."),
        ),
    ),
    11: (
        Stage(
            "count-by-loop",
            "4x3:43b4dee0:0-0",
            N_(
                "A loop is left out of the count of long chains. You want an odd count: "
                "one long chain, and a loop."
            ),
        ),
        Stage(
            "count-by-loop",
            "4x3:49b4f2c3:0-0",
            N_(
                "You want an odd count again. Part of the board can become a chain or a loop. Which "
                "suits you?"
            ),
        ),
        Stage(
            "count-by-loop",
            "4x3:bad9ea0:0-0",
            N_("Now you want an even count. Remember what a loop adds to it."),
        ),
    ),
    12: (
        Stage(
            "sacrifice",
            "3x3:3c75f0:0-0",
            N_(
                "You want an odd count, and no safe line wins. Give two boxes away, "
                "before they grow into a long chain."
            ),
        ),
        Stage(
            "sacrifice",
            "3x3:1c75f0:0-0",
            N_("You want an even count. A box or two is a small price for control."),
        ),
        Stage(
            "sacrifice",
            "4x4:c1792596c3:0-0",
            N_("You want an even count. Do not wait for the safe lines to run out."),
        ),
    ),
}
