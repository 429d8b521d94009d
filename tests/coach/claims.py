"""What each kind of reason claims, as a check against the solver. They share no code with the coach."""

from functools import cache

from game import Game, Position, nimstring
from game.bots.budget import Budget
from game.bots.options import Option, Solver
from game.rules.board import each_line
from game.rules.chains import captures, gives_away, safe_lines, take_all

SOLVER = Solver()
SOLVER.search.budget, SOLVER.search.is_capped = Budget(3600), False


@cache
def net(board, free, line):
    """Of the boxes left, for whoever draws the line."""
    return Option(SOLVER, board, free, line).value()


def value(board, free):
    return SOLVER.reduced(board, free).value()


def falling(board, free):
    rest = take_all(board, free)
    return {box for box, sides in enumerate(board.sides) if sides & free and not sides & rest}


class Case:
    """A reason, and the truth about its position."""

    def __init__(self, position, reason):
        self.position, self.reason, self.board, self.free = position, reason, position.board, position.free
        self.line = self.board.line(reason["line"])
        self.after = self.free ^ 1 << self.line
        self.boxes = set(reason.get("boxes", ()))
        self.closed = self.board.closes(self.free, self.line)
        self.given = falling(self.board, self.after)
        self.offered = falling(self.board, self.free)
        self.rest = take_all(self.board, self.free)
        self.safe = safe_lines(self.board, self.free)
        self.net, self.best = self.net_of(self.line), value(self.board, self.free)

    def net_of(self, line):
        return net(self.board, self.free, line)

    def gifts(self):
        return {line: gives_away(self.board, self.free, line) for line in each_line(self.free)}

    @property
    def is_loop(self):
        """A loop has as many lines as boxes."""
        return (self.free ^ take_all(self.board, self.after)).bit_count() == len(self.given)

    @property
    def take_everything(self):
        return len(self.offered) + value(self.board, self.rest)

    @property
    def leave_the_price(self):
        return len(self.offered) - 2 * self.reason["price"] - value(self.board, self.rest)


class Play:
    """A reason's variation, replayed."""

    def __init__(self, case):
        board, position, me = case.board, case.position, case.position.turn
        self.controller, self.long, self.loops, self.short = None, [], [], []
        self.before, self.since = [0, 0], [0, 0]
        for at, name in enumerate([case.reason["line"], *case.reason["variation"]]):
            line, free, is_mine = board.line(name), position.free, position.turn == me
            if at and case.reason["proven"]:
                assert net(board, free, line) == value(board, free), "not best play"
            position, closed = position.draw(line)
            (self.since if self.controller else self.before)[not is_mine] += len(closed)
            if not captures(board, free) and (given := falling(board, position.free)):
                is_half_hearted = len(given) == 2 and len(captures(board, position.free)) == 1
                if len(given) > 2:
                    is_loop = (free ^ take_all(board, position.free)).bit_count() == len(given)
                    (self.loops if is_loop else self.long).append(given)
                elif not self.controller and not is_half_hearted:
                    self.short.append(given)
                if (len(given) > 2 or is_half_hearted) and not self.controller:
                    self.controller = "opponent" if is_mine else "player"
        assert not position.free
        self.worth = (self.since[0] - self.since[1]) * (1 if self.controller == "player" else -1)


def played(case, controller, *, counted=False):
    play, reason = Play(case), case.reason
    marked = [set(chain["boxes"]) for chain in reason["chains"]]
    assert len(marked) == len(play.long + play.loops)
    assert all(any(boxes <= given for given in play.long + play.loops) for boxes in marked)
    if counted:
        assert reason["long"] == len(play.long) > 0
        assert (reason["odd"] == (reason["long"] % 2 == 1)) == (controller == "player")
    return play.controller == controller and play.worth == reason["worth"]


def traded(case):
    play, reason = Play(case), case.reason
    assert [set(chain["boxes"]) for chain in reason["chains"]] == play.short
    return [reason["took"], reason["gave"]] == play.before


def rival(case):
    return Case(case.position, case.reason["instead"])


def beats(case, fact, sign=1):
    """Against the line that it is compared with, if the reason still names one."""
    return "instead" not in case.reason or sign * (fact(case) - fact(rival(case))) > 0


def worth(case):
    return case.reason["worth"]


def priced(case):
    """The worth of control is what the player who must move after these boxes loses."""
    return case.reason["price"] in (2, 4) and worth(case) == -value(case.board, case.rest)


def is_deal(case):
    """It leaves only pairs of boxes, each pair taken by one line."""
    pairs = captures(case.board, case.after)
    return (
        not case.closed
        and case.boxes == case.given == case.offered
        and len(case.boxes) == 2 * len(pairs) == case.reason["price"]
        and all(len(case.board.closes(case.after, line)) == 2 for line in pairs)
    )


def gives(case):
    return not case.offered and case.boxes == case.given != set()


def is_cheapest(case):
    return gives(case) and not case.safe and len(case.given) == min(case.gifts().values())


def nimbers(case, free):
    lines = [case.board.line_names[line] for line in each_line(case.board.all_lines ^ free)]
    return nimstring(Game.from_position(Position(case.board.size, lines)), 60)


def moves_to_zero(case):
    found, numbers = nimbers(case, case.free), case.board.box_names.index
    regions = [{"boxes": [*map(numbers, boxes)], "nimber": nimber} for boxes, nimber in found.regions]
    [own] = [region for region in regions if case.board.beside[case.line][0] in region["boxes"]]
    lines = sum({1 << line for box in own["boxes"] for line in each_line(case.board.sides[box] & case.after)})
    return (
        case.reason["line"] in found.moves_to_zero
        and case.reason["regions"] == regions
        and (case.reason["before"], case.reason["after"]) == (own["nimber"], nimbers(case, lines).value)
        and played(case, "player")
    )


REASONS = {
    "take": lambda c: c.boxes == set(c.closed) and len(c.closed) == 1,
    "double_cross": lambda c: c.boxes == set(c.closed) and len(c.closed) == 2,
    "no_deal": lambda c: len(c.closed) == 1 and c.take_everything == c.best,
    "take_last": lambda c: c.closed and not c.rest and c.boxes == c.offered,
    "take_all": lambda c: c.closed and priced(c) and c.take_everything == c.best and c.boxes == c.offered,
    "take_then_deal": lambda c: (
        c.closed
        and priced(c)
        and c.net == c.leave_the_price == c.best > c.take_everything
        and c.boxes < c.offered
        and (c.reason["take"], len(c.boxes)) == (len(c.offered - c.boxes), c.reason["price"])
    ),
    "double_deal": lambda c: is_deal(c) and priced(c) and c.net == c.best and worth(c) >= c.reason["price"],
    "decline": lambda c: c.offered and not c.closed and c.boxes == c.given,
    "safe": lambda c: c.line in c.safe,
    "any_safe": lambda c: c.line in c.safe and {c.net_of(line) for line in c.safe} == {c.net},
    "last_safe": lambda c: c.line in c.safe and not safe_lines(c.board, c.after),
    "keep_count": lambda c: REASONS["any_safe"](c) and played(c, "player", counted=True),
    "sacrifice": lambda c: gives(c) and c.safe,
    "shortest": is_cheapest,
    "hard_hearted": lambda c: is_cheapest(c) and len(captures(c.board, c.after)) == len(c.given) == 2,
    "longer": lambda c: gives(c) and not c.safe and not is_cheapest(c),
    "last_chain": lambda c: gives(c) and not take_all(c.board, c.after),
    "loop_first": lambda c: gives(c) and c.is_loop,
    "count": lambda c: played(c, "player", counted=True),
    "control": lambda c: played(c, "player"),
    "no_chain": lambda c: played(c, None),
    "grow": lambda c: played(c, "player") and beats(c, worth),
    "spoil": lambda c: played(c, "opponent") and beats(c, worth, -1),
    "spoil_by_loop": lambda c: (
        REASONS["spoil"](c) and Play(c).loops and beats(c, lambda e: len(Play(e).loops))
    ),
    "preemptive": lambda c: (
        (len(c.given) > 2 and min(c.gifts().values()) < 3 and Play(c).controller == "opponent")
        and Play(c).worth == worth(c)
    ),
    "to_zero": moves_to_zero,
    "trade": lambda c: traded(c) and beats(c, lambda each: each.reason["took"] - each.reason["gave"]),
}
FAULTS = {
    "missed": lambda c: not c.closed and c.boxes == c.offered != set(),
    "took_all": lambda c: c.closed and priced(c) and c.net == c.take_everything < c.leave_the_price == c.best,
    "wrong_order": lambda c: c.closed and priced(c) and c.take_everything <= c.net < c.leave_the_price,
    "needless_deal": lambda c: is_deal(c) and priced(c) and c.net < c.take_everything,
    "third_side": lambda c: gives(c) and any(c.net_of(line) > c.net for line in c.safe),
    "half_hearted": lambda c: (
        gives(c) and len(c.given) == 2 and [c.net_of(n) > c.net for n in captures(c.board, c.after)] == [True]
    ),
    "longer_first": lambda c: (
        gives(c)
        and len(c.given) > c.reason["fewer"]
        and any(c.net_of(line) > c.net for line, gift in c.gifts().items() if gift == c.reason["fewer"])
    ),
    "chain_first": lambda c: c.boxes <= c.given and len(c.given) > 2 and not c.is_loop,
    "lost_count": lambda c: played(c, "opponent", counted=True),
    "lost_control": lambda c: played(c, "opponent"),
    "not_zero": lambda c: nimbers(c, c.after).value == c.reason["after"] != 0 and played(c, "opponent"),
    "no_control": lambda c: played(c, None),
    "shrank": lambda c: played(c, "player"),
    "fed": lambda c: played(c, "opponent"),
    "lost_trade": traded,
    "worse": lambda c: True,  # every fault is checked to be that
}


def check(position, reason):
    """Gives the kinds that it has checked."""
    case = Case(position, reason)
    assert (REASONS | FAULTS)[reason["kind"]](case), (position, reason)
    assert reason["kind"] in REASONS or case.net < case.best or not reason["proven"], (position, reason)
    if reason.get("is_sacrifice"):
        assert gives(case) and case.safe
    kinds = [reason["kind"]]
    if other := reason.get("nimstring"):
        kinds += check(position, {key: reason[key] for key in reason if key != "nimstring"} | other)
    if "instead" not in reason:
        return kinds
    assert rival(case).net < case.net or not reason["proven"], (position, reason)
    return kinds + check(position, reason["instead"])
