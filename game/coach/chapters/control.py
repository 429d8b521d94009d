"""Double-dealing, and the two handouts."""

from game.coach.lessons import Stage
from game.i18n.messages import N_

LESSONS: dict[int, tuple[Stage, ...]] = {
    3: (
        Stage(
            "double-deal",
            "3x3:f1c70:0-0",
            N_(
                "The bottom chain is open. Take one box, then leave the last two by closing the chain’s "
                "far end."
            ),
            N_("By not taking the whole chain you kept control: your opponent had to open the chain of six."),
        ),
        Stage(
            "double-deal",
            "3x3:2d0bc2:0-0",
            N_(
                "Leaving the last two is called a double-deal. Take what you can spare, then make your "
                "opponent move."
            ),
        ),
        Stage(
            "double-deal",
            "4x3:194d880:0-3",
            N_("You are behind, but the open chain is not the prize. Keep control, and get the other."),
        ),
    ),
    7: (
        Stage(
            "double-cross",
            "3x3:1e1e16:0-0",
            N_(
                "After a double-deal your opponent takes two boxes with one line, a double-cross, and "
                "must open the next chain. Play to the end."
            ),
            N_("Each double-cross cost you two boxes, and made your opponent open another chain."),
        ),
        Stage(
            "double-cross",
            "3x3:dc8b4:0-0",
            N_(
                "Keep control to the end: double-deal in every chain but the last, and take the last one "
                "whole."
            ),
            N_("In the last chain there is no control left to keep, so you took it all."),
        ),
        Stage(
            "double-cross",
            "4x4:6d93d06e0:0-0",
            N_("The same on a bigger board. Keep control for as long as it pays, and play to the end."),
            N_("The longer the chains, the less it matters that control costs two boxes each time."),
        ),
    ),
    8: (
        Stage(
            "hard-hearted",
            "3x2:53a8:0-0",
            N_(
                "Open a chain of two at its end, and your opponent can double-deal. Split it in the "
                "middle: a hard-hearted handout."
            ),
        ),
        Stage(
            "hard-hearted",
            "3x3:bc71c:0-0",
            N_("Give the chain of two so that your opponent has to take it, and then has to move."),
        ),
        Stage(
            "hard-hearted",
            "4x4:696d815e49:0-0",
            N_("Three lines give away the shortest chain, and only one of them wins."),
        ),
    ),
    9: (
        Stage(
            "half-hearted",
            "3x2:53a0:0-0",
            N_(
                "Your opponent has opened a chain of two at its end: a half-hearted handout. Hand both "
                "boxes back."
            ),
        ),
        Stage(
            "half-hearted",
            "3x3:15d2a1:0-0",
            N_("Two boxes are on offer. Before you take them, see who would have to open the next chain."),
        ),
        Stage(
            "half-hearted",
            "4x3:4b0db926:0-0",
            N_("Another half-hearted handout. Make your opponent pay for it."),
        ),
    ),
}
