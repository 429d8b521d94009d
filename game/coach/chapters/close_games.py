"""What control is worth, and when it is not worth having."""

from game.coach.lessons import Stage
from game.i18n.messages import N_

LESSONS: dict[int, tuple[Stage, ...]] = {
    13: (
        Stage(
            "take-all",
            "3x3:bd0e1:0-0",
            N_(
                "Control costs two boxes in a chain, and it does not always pay. "
                "Count what it would earn here, and you will take all."
            ),
        ),
        Stage(
            "double-deal",
            "3x3:bd080:0-2",
            N_("Count again: what is control worth here, and what does it cost?"),
        ),
        Stage(
            "take-all",
            "4x4:578834e50:1-0",
            N_("In a loop, control costs four boxes. Are the boxes to come worth that?"),
        ),
    ),
    14: (
        Stage(
            "order",
            "3x3:253a8:2-0",
            N_(
                "You are ahead, but must open something. Give the loop before the chain: control costs "
                "four there, not two."
            ),
        ),
        Stage(
            "order",
            "4x3:2750210:4-1",
            N_(
                "The shortest is not always the one to give. Make your opponent pay the most to keep control."
            ),
        ),
        Stage(
            "order",
            "4x4:853e8001c2:4-1",
            N_("Whatever is opened last is taken whole, at no price. Which should that be?"),
        ),
    ),
    15: (
        Stage(
            "grow",
            "4x3:2319cf8:0-3",
            N_("Control will be yours, but you are behind. Find the line that makes it worth the most."),
        ),
        Stage(
            "grow",
            "4x3:79cec40:0-3",
            N_(
                "Control is worth most when the chains are long and the loops are few. Shape the board "
                "to suit."
            ),
        ),
        Stage(
            "grow",
            "3x3:5dda04:0-2",
            N_("You are two boxes behind. Winning control is not enough: it has to pay."),
        ),
    ),
    16: (
        Stage(
            "spoil",
            "4x3:3b5c620:1-1",
            N_(
                "Control will go to your opponent. Keeping it costs four boxes in every loop, so aim for "
                "loops."
            ),
        ),
        Stage("spoil", "4x4:65394c620:4-0", N_("You are ahead. Make control worth less than your lead.")),
        Stage(
            "spoil",
            "4x3:3b5cfe0:0-0",
            N_("Look for the line that leads to a loop, and not to a long chain."),
        ),
    ),
    17: (
        Stage(
            "preemptive",
            "3x3:40b990:3-0",
            N_(
                "You are ahead, but will lose control. Open a long chain or loop now, before it grows: a "
                "preemptive sacrifice."
            ),
        ),
        Stage(
            "preemptive",
            "4x3:4020bfa2:3-0",
            N_(
                "The quiet lines all lose. Make your opponent choose between boxes and control straight away."
            ),
        ),
        Stage(
            "preemptive",
            "4x3:65389880:4-0",
            N_("Your lead is four. Which early sacrifice keeps control worth less than that?"),
        ),
    ),
    18: (
        Stage(
            "short-chains",
            "3x3:911bf0:2-0",
            N_(
                "Short chains change hands in turn before any long one is opened. Find the line that "
                "gets you the better share."
            ),
        ),
        Stage(
            "short-chains",
            "3x3:ed9320:2-0",
            N_("You are two ahead. Count every box that will be traded, and not only the long chains."),
        ),
        Stage(
            "short-chains",
            "3x3:26c990:0-3",
            N_("You are three behind, so control alone will not do. Get the most from the short chains too."),
        ),
    ),
}
