"""What the page shows of a run: its failure, its log, or the step that the bot equals."""

from game.app.bot.estimate import Estimate, nearest_step
from game.app.bot.runner import Failure
from game.app.bot.trial import SIZE
from game.formats.links import Fields, link_query, position_fields
from game.i18n.messages import N_, _, format_number, ngettext
from game.rules.ladder import rating
from game.rules.record import Record
from game.sandbox.limits import MODULES, SECONDS
from game.view.characters import character_name, face
from game.view.elements import SVG, Element, card, element
from game.view.svg import thumbnail

FAILURES = {
    "error": N_("Your bot stopped with an error."),
    "module": N_("The module {module} is not available here. A bot in the page can import these:"),
    "returned": N_("Your bot must return the name of a free line, such as {example}. It returned this:"),
    "no move": N_("To play, the code needs a function that begins like this:"),
    "crashed": N_("Your bot crashed. It may have recursed too deeply, or used too much memory."),
    "no start": N_("Your bot could not be started. Close other tabs to free some memory, then try again."),
}


def analysis_address(record: Record) -> Fields:
    return position_fields(record) | {"mode": "analysis"}


def _sentence(failure: Failure) -> str:
    if failure.kind == "slow":
        return ngettext(
            "Your bot was stopped after {count} second. It may be in a loop that never ends.",
            "Your bot was stopped after {count} seconds. It may be in a loop that never ends.",
            SECONDS,
        )
    if failure.kind == "unavailable":
        return failure.detail
    example = failure.game.legal_moves[0] if failure.game else ""
    return _(FAILURES[failure.kind], module=repr(failure.detail), example=repr(example))


def failure_parts(failure: Failure) -> list[Element]:
    kind, detail, line, game = failure
    codes = {"module": ", ".join(["game", *MODULES]), "no move": "def move(game):"}
    code = detail if kind in ("error", "returned") else codes.get(kind)
    # Translators: a line of program code, not of the board.
    jump = element("button", _("Line {number}", number=line), type="button", data_jump=line, class_="link")
    notice = element(
        "div",
        element("b", _sentence(failure)),
        element("code", code, dir="ltr") if code else None,
        jump if line else None,
        class_="notice",
    )
    if not game:
        return [notice]
    record = Record.of_people(game)
    picture = element("span", class_="thumbnail", **{SVG: thumbnail(record)})
    address = "?" + link_query(analysis_address(record))
    return [notice, card("a", picture, _("Open the position"), _("On the analysis board"), href=address)]


def estimate_parts(estimate: Estimate, is_final: bool) -> list[Element]:
    if not estimate.games:
        return []
    low, middle, high = estimate.interval()
    step = nearest_step(middle)
    if is_below := high < rating(1):  # where the interval says only how far we looked
        title = _("Your bot is weaker than step 1")
    elif is_final:
        title = _("Your bot equals step {step}: {name}", step=step, name=character_name(step))
    else:
        title = _("So far, step {step}: {name}", step=step, name=character_name(step))
    numbers = {"rating": middle, "low": low, "high": high}
    interval = _(
        "Rating {rating} (95% interval {low} to {high})",
        **{name: format_number(value) for name, value in numbers.items()},
    )
    first, last = nearest_step(low), nearest_step(high)
    steps = _("That is between steps {first} and {last}.", first=first, last=last) * (first != last)
    games = ngettext(
        "{count} game on {size}", "{count} games on {size}", estimate.games, size=SIZE.replace("x", "×")
    )
    rows = [
        _(
            "Against step {step}: won {won}, drawn {drawn}, lost {lost}",
            step=each,
            won=scores.count(1),
            drawn=scores.count(0.5),
            lost=scores.count(0),
        )
        for each, scores in sorted(estimate.scores.items())
    ]
    return [
        card("div", face(step), title, "" if is_below else interval, steps, games),
        element("div", *(element("p", row) for row in rows), class_="note"),
    ]


def log_part(log: str) -> Element | None:
    printed = element("pre", element("code", log))
    named = {"role": "log", "aria_live": "off", "aria_label": _("What your bot printed")}
    return element("div", printed, class_="printed", tabindex="0", **named) if log else None
