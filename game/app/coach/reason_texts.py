"""What the coach says for each kind of reason. `game.coach` decides which kind is true.

It speaks to the player who is to move, as "you".
"""

from game.i18n.messages import N_

IDEAS = {
    "take": N_("There is a box to take."),
    "double_cross": N_("Two boxes are waiting for the same line."),
    "no_deal": N_("Nothing on offer can be handed back, so leaving it would not keep control."),
    "take_last": N_("These are the last boxes, so there is no control left to keep."),
    "take_all": N_("Weigh control against its price: here it is not worth paying for."),
    "take_then_deal": N_("Control is worth more than its price here, so do not take every box."),
    "double_deal": N_("Control is worth its price here, so think before you take these boxes."),
    "decline": N_("These boxes need not be taken. Think about who would have to move after them."),
    "safe": N_("Look for a line that gives no box a third side."),
    "early": N_("It is too early to tell one safe line from another."),
    "any_safe": N_("There is nothing to find here: one safe line is as good as another."),
    "last_safe": N_("Take the last safe line, so that your opponent has to give something away."),
    "keep_count": N_("The count of long chains already suits you. Just give nothing away."),
    "sacrifice": N_("Safe lines remain, but think about giving something away."),
    "shortest": N_("No safe line is left. Count the chains, and give as little as you can."),
    "hard_hearted": N_("Give two boxes in such a way that they cannot be handed back."),
    "longer": N_("No safe line is left, and the shortest chain need not be the one to give."),
    "last_chain": N_("Only one chain is left, and it has to be opened."),
    "loop_first": N_(
        "Mind the order of giving: keeping control costs two boxes in a chain, but four in a loop."
    ),
    # Translators: the count is the number of long chains, which decides who gets control.
    "count": N_("Fight for the count."),
    # Translators: the player with control makes the other open every long chain.
    "control": N_("Fight for control: make your opponent open the first long chain or loop."),
    "no_chain": N_("A long chain would give your opponent control, so stop any from forming."),
    "grow": N_("You should get control. Make it worth as much as you can."),
    "spoil": N_("Your opponent should get control. Make it worth as little as you can."),
    "spoil_by_loop": N_("Your opponent should get control. A loop would make it dearer to keep."),
    "preemptive": N_("Think about opening a long chain or loop before you have to."),
    "trade": N_("The short chains matter most here. Work out who takes which."),
    # Translators: a nimber is a region's value in Nimstring, written as *2.
    "to_zero": N_("Add up the nimbers of the regions, and look for a move to zero."),
}
# The lesson in which a player meets each idea. Any other kind needs only the rules.
TAUGHT_IN = {
    **dict.fromkeys(["no_deal", "take_last", "take_all", "take_then_deal", "double_deal"], 3),
    **dict.fromkeys(["early", "keep_count", "count", "control", "no_chain"], 4),
    **dict.fromkeys(["spoil", "spoil_by_loop"], 16),
    **{"double_cross": 7, "hard_hearted": 8, "loop_first": 5, "grow": 15, "preemptive": 17, "trade": 18},
    **dict.fromkeys(["to_zero", "not_zero"], 21),
}


def Nn_(singular: str, plural: str) -> tuple[str, str]:
    """Marks a message with plural forms that is kept in a table, and passed to `ngettext` later."""
    return singular, plural


# A sentence with plural forms comes with the fact that it counts.
SENTENCES: dict[str, str | tuple[str, tuple[str, str]]] = {
    "take": N_("{line} takes a box, and a box earns another line."),
    "double_cross": N_("{line} takes two boxes with one line: a double-cross."),
    "no_deal": N_(
        "Take the box with {line}. It cannot be handed back, so leaving it would not keep control."
    ),
    "take_last": N_(
        "Take everything, starting with {line}: nothing follows, so there is no control to keep."
    ),
    "take_all": N_("Take everything, starting with {line}."),
    "take_then_deal": (
        "take",
        Nn_(
            "Take {count} box, starting with {line}, then leave the rest: a double-deal.",
            "Take {count} boxes, starting with {line}, then leave the rest: a double-deal.",
        ),
    ),
    "double_deal": (
        "boxes",
        Nn_(
            "{line} is a double-deal: your opponent gets {count} box, and must then move again.",
            "{line} is a double-deal: your opponent gets {count} boxes, and must then move again.",
        ),
    ),
    "decline": (
        "boxes",
        Nn_(
            "{line} leaves {count} box to your opponent, who must then move again.",
            "{line} leaves {count} boxes to your opponent, who must then move again.",
        ),
    ),
    "safe": N_("{line} is safe: it gives no box a third side."),
    "early": N_("It is too early to tell one safe line from another, and {line} will do."),
    "any_safe": N_("{line} is safe, and every other safe line is just as good."),
    "last_safe": N_("{line} is safe, and leaves no safe line: your opponent has to give something away."),
    "keep_count": (
        "long",
        Nn_(
            "{line} is safe, and that is enough: best play makes {count} long chain, so you get control.",
            "{line} is safe, and that is enough: best play makes {count} long chains, so you get control.",
        ),
    ),
    "sacrifice": (
        "boxes",
        Nn_(
            "{line} sacrifices {count} box, though safe lines remain. The coach has no simple reason for it.",
            "{line} sacrifices {count} boxes, though safe lines remain. The coach has no simple reason for it.",
        ),
    ),
    "shortest": (
        "boxes",
        Nn_(
            "No safe line is left, so {line} gives the shortest chain: {count} box.",
            "No safe line is left, so {line} gives the shortest chain: {count} boxes.",
        ),
    ),
    "hard_hearted": N_(
        "{line} is a hard-hearted handout: split in the middle, two boxes cannot be handed back."
    ),
    "longer": (
        "boxes",
        Nn_(
            "{line} gives {count} box, more than the shortest chain. The coach has no simple reason for it.",
            "{line} gives {count} boxes, more than the shortest chain. The coach has no simple reason for it.",
        ),
    ),
    "last_chain": (
        "boxes",
        Nn_(
            "{line} opens the only chain left, of {count} box.",
            "{line} opens the only chain left, of {count} boxes.",
        ),
    ),
    "loop_first": N_("{line} gives a loop first, where keeping control costs your opponent four boxes."),
    "count": (
        "long",
        Nn_(
            "{line} wins the count: best play makes {count} long chain, so you get control.",
            "{line} wins the count: best play makes {count} long chains, so you get control.",
        ),
    ),
    "control": N_("{line} wins control: with best play, your opponent opens the first long chain or loop."),
    "no_chain": N_("{line} breaks the board up: with best play, no long chain or loop forms."),
    "grow": (
        "worth",
        Nn_(
            "{line} makes control pay: with best play it is worth {count} box to you.",
            "{line} makes control pay: with best play it is worth {count} boxes to you.",
        ),
    ),
    "spoil": (
        "worth",
        Nn_(
            "{line} spoils control: with best play it is worth only {count} box to your opponent.",
            "{line} spoils control: with best play it is worth only {count} boxes to your opponent.",
        ),
    ),
    "spoil_by_loop": (
        "worth",
        Nn_(
            "{line} leads to a loop, so with best play control is worth only {count} box to your opponent.",
            "{line} leads to a loop, so with best play control is worth only {count} boxes to your opponent.",
        ),
    ),
    "preemptive": (
        "worth",
        Nn_(
            "{line} is a preemptive sacrifice: it leaves control worth only {count} box to your opponent.",
            "{line} is a preemptive sacrifice: it leaves control worth only {count} boxes to your opponent.",
        ),
    ),
    "trade": (
        "took",
        Nn_(
            "{line} does best in the short chains: "
            "with best play you take {count} box in them, and your opponent {gave}.",
            "{line} does best in the short chains: "
            "with best play you take {count} boxes in them, and your opponent {gave}.",
        ),
    ),
    "to_zero": N_("{line} turns *{before} into *{after}, so the nimbers add up to zero: you get control."),
    "not_zero": N_("After {line} the nimbers add up to *{after}, so your opponent can move to zero."),
    "missed": (
        "boxes",
        Nn_(
            "{line} passes up {count} box that you could have taken.",
            "{line} passes up {count} boxes that you could have taken.",
        ),
    ),
    "took_all": N_("{line} takes one box too many: a double-deal would have kept control."),
    "wrong_order": N_("{line} takes the boxes in the wrong order, and spoils the cheapest double-deal."),
    "needless_deal": N_("{line} is a double-deal that does not pay."),
    "third_side": (
        "boxes",
        Nn_(
            "{line} draws a third side and gives {count} box away, when a safe line was better.",
            "{line} draws a third side and gives {count} boxes away, when a safe line was better.",
        ),
    ),
    "half_hearted": N_("{line} is a half-hearted handout: opened at an end, two boxes can be handed back."),
    "longer_first": (
        "boxes",
        Nn_(
            "{line} gives {count} box, when giving {fewer} was better.",
            "{line} gives {count} boxes, when giving {fewer} was better.",
        ),
    ),
    "chain_first": N_("{line} gives a long chain first, where it costs only two to keep control."),
    "lost_count": (
        "long",
        Nn_(
            "{line} loses the count: best play makes {count} long chain, so your opponent gets control.",
            "{line} loses the count: best play makes {count} long chains, so your opponent gets control.",
        ),
    ),
    "lost_control": N_("{line} lets your opponent have control."),
    "no_control": N_("{line} lets your opponent stop every long chain, and with them control."),
    "shrank": (
        "worth",
        Nn_(
            "After {line}, control is worth only {count} box to you.",
            "After {line}, control is worth only {count} boxes to you.",
        ),
    ),
    "fed": (
        "worth",
        Nn_(
            "After {line}, control is worth {count} box to your opponent.",
            "After {line}, control is worth {count} boxes to your opponent.",
        ),
    ),
    "lost_trade": (
        "took",
        Nn_(
            "After {line}, you take {count} box in the short chains, and your opponent {gave}.",
            "After {line}, you take {count} boxes in the short chains, and your opponent {gave}.",
        ),
    ),
    "worse": N_("{line} is proven to cost boxes against best play."),
}
