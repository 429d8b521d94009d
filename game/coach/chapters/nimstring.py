"""The fight for control as a game of its own, and where winning it is not enough."""

from game.coach.lessons import Stage
from game.i18n.messages import N_

LESSONS: dict[int, tuple[Stage, ...]] = {
    19: (
        Stage(
            "zero",
            "3x3:dd2f0:0-0",
            N_(
                "Nimstring is this game with no score: whoever cannot move loses. Its winner makes the "
                "other open the first long chain or loop. Win it here."
            ),
            N_(
                "Your opponent is to move, and loses Nimstring whatever they draw. Such a position is a zero."
            ),
        ),
        Stage(
            "zero",
            "3x3:1e2b87:0-0",
            N_("In Nimstring, a box given away costs nothing. Find the move to zero."),
            N_("From a zero, no move leads to another. From anywhere else, at least one does."),
        ),
        Stage(
            "zero",
            "3x3:ddaf0:0-0",
            N_("One line moves to zero. Look for the one after which you have an answer to everything."),
            N_("Move to zero at every turn, and you win Nimstring. That gives you control."),
        ),
    ),
    20: (
        Stage(
            "loony-leave",
            "3x3:85e8e8:0-0",
            N_(
                "A move is loony if it offers a choice between taking all and a double-deal. Your opponent "
                "has just made one. The rest of the board is a zero: who should move there?"
            ),
            N_("The rest was a zero, so you left the two boxes, and your opponent had to move in it."),
        ),
        Stage(
            "loony-take",
            "3x3:29c329:0-0",
            N_(
                "Another loony move, but this time the rest is not a zero. Make your choice, and follow it up."
            ),
            N_("The rest was not a zero, so you took all, and moved to zero yourself."),
        ),
        Stage(
            "loony-take",
            "4x3:5b6c35c:0-0",
            N_(
                "Opening a long chain, a loop or the end of a chain of two is loony. Is the rest a zero here? "
                "Short chains cancel in pairs."
            ),
            N_("Zero or not, one of the two choices wins. That is why a loony move always loses Nimstring."),
        ),
    ),
    21: (
        Stage(
            "nimbers",
            "3x3:9e3a96:0-0",
            N_(
                "Each separate region has a nimber. A short chain is *1, and a long chain or loop is *0. "
                "Two equal nimbers make a zero, so turn the *2 into a *1."
            ),
        ),
        Stage(
            "nimbers",
            "5x3:217a56f151:0-0",
            N_(
                "A region’s nimber is the least that no move there leads to, leaving out loony moves. "
                "So *3 can become *2, *1 or *0. Which do you need?"
            ),
        ),
        Stage(
            "nimbers",
            "4x4:7c1abe92e0:0-0",
            N_("Make the nimbers match. Then, whatever your opponent does to one, you can match them again."),
        ),
    ),
    22: (
        Stage(
            "nimbers",
            "5x3:10ddd265f0:0-0",
            N_("To add nimbers, cross out equal pairs. What is left here? Move to zero."),
        ),
        Stage(
            "nimbers",
            "4x4:34f1303aa7:0-2",
            N_("You need not look inside regions that cancel. Cross out the pair, and see to the rest."),
        ),
        Stage(
            "nimbers",
            "4x3:babb374:0-0",
            N_("Split nimbers into 1, 2 and 4 before you cross out pairs: *3 is *2 and *1. Move to zero."),
        ),
    ),
    23: (
        Stage(
            "zero-loses",
            "3x3:5e2b97:0-0",
            N_(
                "Nimstring ignores the score, and the game does not. Here the move to zero wins control, "
                "but costs too many boxes. Win the game instead."
            ),
            N_("You gave up Nimstring, and made control worth too little to beat you."),
        ),
        Stage(
            "zero-loses",
            "5x3:a786fbc0:1-0",
            N_("Every move to zero loses this game. You are ahead, so count boxes, not nimbers."),
            N_("Your opponent wins Nimstring and gets control, but it does not pay enough."),
        ),
        Stage(
            "zero-loses",
            "4x4:463addcc0:1-2",
            N_("You can win Nimstring or the game, but not both. Control must be worth enough."),
            N_(
                "Your opponent could still win Nimstring, but it would cost them the game. Nimstring says who "
                "can have control. Always count what it costs."
            ),
        ),
    ),
}
