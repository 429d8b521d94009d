"""Puts the coach's reasons into words, and marks the boxes that they speak of."""

from collections.abc import Container
from typing import cast

from game.app.coach.nimber_marks import nimber_marks
from game.app.coach.reason_texts import IDEAS, SENTENCES, TAUGHT_IN
from game.coach.findings import Advice, Reason
from game.i18n.messages import _, ngettext
from game.rules.board import Board
from game.view.notes import chain_trail, highlight

# Marking the boxes of any other kind would give the line away.
BOXES_IN_THE_IDEA = {"take_last", "take_all", "take_then_deal", "double_deal", "decline", "no_deal"}


def in_nimbers(reason: Reason, lessons: Container[int]) -> Reason:
    """In terms of Nimstring, if it can be put so and the player knows these lessons."""
    other = reason.get("nimstring")
    return reason | other | {"chains": []} if other and TAUGHT_IN[other["kind"]] in lessons else reason


def reason_to_give(advice: Advice, lessons: Container[int]) -> Reason:
    """For a player who knows these lessons. Past them, it says only what the line plainly does."""
    for reason in (in_nimbers(advice["reason"], lessons), advice["plain"]):
        if reason["kind"] not in TAUGHT_IN or TAUGHT_IN[reason["kind"]] in lessons:
            return reason
    return reason | {"kind": "take" if reason["kind"] == "double_cross" else "shortest"}


def idea(reason: Reason) -> str:
    """The first step of a hint. It names no line."""
    kind = reason["kind"]
    said = [_(IDEAS[kind])]
    if kind in ("early", "count"):
        said.append(_wanted(reason))
    if reason.get("is_sacrifice") and kind not in ("sacrifice", "preemptive"):
        said.append(_("It takes a sacrifice."))
    return _hedged(reason, said)


def explanation(reason: Reason) -> str:
    """Names the line, and says what it does or what it gets wrong."""
    said = [_sentence(reason)]
    if "variation" in reason and reason.get("boxes") and reason["kind"] != "preemptive":
        count = len(reason["boxes"])
        said.insert(
            0,
            ngettext("Sacrifice {count} box.", "Sacrifice {count} boxes.", count)
            if reason.get("is_sacrifice")
            else ngettext("Give {count} box.", "Give {count} boxes.", count),
        )
    if "price" in reason:
        said.append(_balance(reason))
    if "instead" in reason:
        said.append(_sentence(reason["instead"]))
    if reason["kind"] == "early":
        said.append(_wanted(reason))
    return _hedged(reason, said)


def marks(reason: Reason, board: Board, for_the_idea: bool = False, free: int | None = None) -> str:
    """SVG to lay over the board. Given the free lines, a chain's mark goes once the chain is being taken,
    and no nimbers are shown, as play soon changes them.
    """
    boxes = reason.get("boxes", ()) if not for_the_idea or reason["kind"] in BOXES_IN_THE_IDEA else ()
    open_boxes = {box for box, sides in enumerate(board.sides) if free is None or sides & free}
    chains = [chain for chain in reason.get("chains", ()) if open_boxes.issuperset(chain["boxes"])]
    return "".join(
        [highlight(board, box) for box in boxes if box in open_boxes]
        + [chain_trail(board, chain["lines"], chain["boxes"]) for chain in chains]
        + [nimber_marks(board, reason.get("regions", ()) if free is None else ())]
    )


def _hedged(reason: Reason, sentences: list[str]) -> str:
    text = " ".join(sentences)
    return text if reason["proven"] else _("Estimate: {explanation}", explanation=text)


def _wanted(reason: Reason) -> str:
    if reason["odd"]:
        return _("You want an odd number of long chains.")
    return _("You want an even number of long chains.")


def _balance(reason: Reason) -> str:
    price, worth = reason["price"], reason["worth"]
    if worth is None:
        return ngettext("Control costs {count} box here.", "Control costs {count} boxes here.", price)
    if worth <= 0:
        return ngettext(
            "Control costs {count} box here, and is worth nothing.",
            "Control costs {count} boxes here, and is worth nothing.",
            price,
        )
    return ngettext(
        "Control costs {count} box here, and is worth {worth}.",
        "Control costs {count} boxes here, and is worth {worth}.",
        price,
        worth=worth,
    )


def _sentence(reason: Reason) -> str:
    sentence, facts = SENTENCES[reason["kind"]], {**reason, "boxes": len(reason.get("boxes", ()))}
    if isinstance(sentence, str):
        return _(sentence, **facts)
    counted, (singular, plural) = sentence
    return ngettext(singular, plural, cast(int, facts[counted]), **facts)
