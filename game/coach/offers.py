"""Reasons and faults while boxes are on offer: take them all, or pay to keep control."""

from game.coach.findings import Reason
from game.coach.study import Study
from game.rules.board import Board
from game.rules.chains import find_offers, free_capture, safe_lines, take_all


def on_offer(board: Board, free: int) -> list[int]:
    """The boxes that can be taken in a row."""
    rest = take_all(board, free)
    return [box for box, sides in enumerate(board.sides) if sides & free and not sides & rest]


def last_boxes(board: Board, free: int) -> list[int]:
    """Those that the cheapest double-deal leaves. Empty if there is no double-deal."""
    while (line := free_capture(board, free)) is not None:
        free ^= 1 << line
    return on_offer(board, free)


def is_double_deal(board: Board, free: int, line: int) -> bool:
    offers = find_offers(board, free)
    return len(offers) == 1 and offers[0].boxes == offers[0].price and line == offers[0].lines[1]


def _control(study: Study) -> Reason | None:
    """The price of control, and its worth: what the player who must move after these boxes loses by it."""
    price, rest = study.reduced.price, study.solver.reduced(study.board, study.reduced.rest)
    pays = study.within(0.6, lambda: not rest.reaches(-price))
    if pays is None:
        return None
    value = study.within(1, lambda: rest.value(-price))
    return {"price": price, "pays": pays, "worth": None if value is None else -value}


def capture_reason(study: Study, line: int) -> Reason | None:
    """None where there is no choice to explain."""
    board, free, price = study.board, study.free, study.reduced.price
    if not price:  # worth saying only where a player might wish to keep control
        is_tempting = study.reduced.rest and not safe_lines(board, study.reduced.rest)
        return {"kind": "no_deal"} if is_tempting and len(board.closes(free, line)) == 1 else None
    if not study.reduced.rest:
        return {"kind": "take_last", "boxes": on_offer(board, free)} if board.closes(free, line) else None
    control = _control(study)
    if is_double_deal(board, free, line):
        if control and not control["pays"] and control["worth"] != price:
            return None
        facts: Reason = control or {"price": price, "worth": None, "proven": False}
        return facts | {"kind": "double_deal", "boxes": on_offer(board, free)}
    if not board.closes(free, line):
        return None
    left = last_boxes(board, free ^ 1 << line)
    if control and control["pays"]:
        facts = {"kind": "take_then_deal", "boxes": left, "take": study.reduced.taken}
        return control | facts if len(left) == price else None
    if control or not left:  # without a proof, only a line that ends the choice shows what the search chose
        facts = control or {"price": price, "worth": None, "proven": False}
        return facts | {"kind": "take_all", "boxes": on_offer(board, free)}
    return None


def capture_fault(study: Study, line: int) -> Reason | None:
    """For a line that is proven worse than another."""
    board, free = study.board, study.free
    if not board.closes(free, line) and not is_double_deal(board, free, line):
        return {"kind": "missed", "boxes": on_offer(board, free)}
    control = _control(study) if study.reduced.price else None
    if not control:
        return None
    if not board.closes(free, line):
        return control | {"kind": "needless_deal", "boxes": on_offer(board, free)}
    kind = "wrong_order" if last_boxes(board, free ^ 1 << line) else "took_all"
    return control | {"kind": kind, "boxes": last_boxes(board, free)}
