"""What the analysis board shows."""

from typing import NamedTuple

from game.app.analysis import words as review
from game.app.analysis.candidates import candidate_list, chance_bar
from game.app.analysis.cursor import Cursor
from game.app.analysis.evaluator import Evaluator
from game.app.analysis.graph import SMALLEST_RANGE, Bar, graph, score_bar, verdict_bar
from game.app.analysis.move_list import move_list
from game.app.analysis.nimstring import nimstring_marks, nimstring_words
from game.app.analysis.values import NO_VALUES, value_attributes, value_labels
from game.app.coach.reasons import explanation, marks
from game.coach.mistakes import Mistake
from game.i18n.messages import N_, _
from game.rules.game import Game
from game.view import words
from game.view.elements import CHILDREN, SVG, TEXT, Children, Content, button
from game.view.notes import chain_trail, verdict, warning
from game.view.scene import GameScene


class Showing(NamedTuple):
    """The board has room for one kind of mark. A mistake's explanation comes first, and then Nimstring."""

    mistake: Mistake | None
    every_line: bool


def _about_a_mistake(cursor: Cursor, evaluator: Evaluator, mistake: Mistake) -> tuple[str, str]:
    record, game, board = cursor.shown, cursor.game, cursor.game.board
    has_lost = cursor.record.is_over and mistake.seat not in cursor.record.winners
    said, notes = [review.harm(record, mistake, has_lost)], ""
    if reply := evaluator.reasons.get((game.position, mistake.played)):
        fault = reply["fault"] if reply["fault"] and reply["fault"]["kind"] != "worse" else None
        why = explanation(fault or reply["reason"])
        said.append(words.about(record, game.turn, "{why}", N_("From {name}’s side: {why}"), why=why))
        notes = marks(fault or reply["reason"], board, free=game.free)
    notes += verdict(board, board.line(mistake.played), good=False) + verdict(board, board.line(mistake.best))
    return " ".join(said), notes


def _chance(cursor: Cursor, evaluator: Evaluator) -> float | None:
    """The mover's, if anything is known of it."""
    known, values = evaluator.standing, evaluator.values.get(cursor.game.position, NO_VALUES)
    if known and ((known := known.of(cursor.game.turn)).low > 0 or known.high < 0 or known.low == known.high):
        return 1 if known.low > 0 else 0 if known.high < 0 else 0.5
    return max(values["chances"].values()) if values["candidates"] else None


def _about_two(cursor: Cursor, evaluator: Evaluator, showing: Showing) -> tuple[str, str]:
    """What to say of the position, and what to draw on it."""
    record, game = cursor.shown, cursor.game
    values, known = evaluator.values.get(game.position, NO_VALUES), evaluator.standing
    if showing.mistake:
        return _about_a_mistake(cursor, evaluator, showing.mistake)
    if game.is_over:
        return "", ""
    if evaluator.wants_nimstring:
        if not (found := evaluator.nimstrings.get(game.position)):
            return _("Analysing…"), ""
        return nimstring_words(record, found, known, values), nimstring_marks(game.board, found)
    said = (known and review.proven_standing(record, known)) or review.likely_standing(
        record, _chance(cursor, evaluator), evaluator.is_settled(game)
    )
    return said, value_labels(game.board, values, showing.every_line)


def _about_more(cursor: Cursor, evaluator: Evaluator) -> tuple[str, str]:
    game, facts, found = (
        cursor.game,
        evaluator.facts.get(cursor.game),
        evaluator.chains.get(cursor.game.position),
    )
    said = [review.plain_facts(cursor.shown, facts, len(facts) - 1)] if facts else []
    if not found or game.is_over:
        return " ".join(said), ""
    notes = [warning(game.board, line) for line in found["gifts"]]
    notes += [chain_trail(game.board, chain["lines"], chain["boxes"]) for chain in found["chains"]]
    return " ".join(said + [_("Dotted lines give boxes away.")] * bool(found["gifts"])), "".join(notes)


def game_scene(cursor: Cursor, evaluator: Evaluator, showing: Showing, actions: dict[str, bool]) -> GameScene:
    record = cursor.shown
    is_duel = cursor.game.players == 2
    text, notes = _about_two(cursor, evaluator, showing) if is_duel else _about_more(cursor, evaluator)
    status, captions = words.result_or_turn(record), ("",) * len(record.seats)
    # A resignation ends the game, but not its analysis.
    return GameScene(
        record, not cursor.game.is_over, status, captions, actions, text, None, notes, coordinates=True
    )


def _summary(cursor: Cursor, evaluator: Evaluator) -> str:
    record = cursor.record
    if record.game.players > 2:
        facts = (
            review.plain_facts(record, evaluator.facts[record.game]) if record.game in evaluator.facts else ""
        )
        return f"{_('With three or four players, no line has a sure value: it depends on who helps whom.')} {facts}"
    if not record.game.plies:
        return _("62% is the mover’s chance after a line, and +3 is a proven final lead.")
    if evaluator.is_reviewing:
        return _("Analysing, from the last move back…")
    return review.summary(record, [*filter(None, evaluator.verdicts)], evaluator.mistakes)


def _bar(game: Game, evaluator: Evaluator) -> Bar | None:
    """The chances come from a longer look than the review's own."""
    known, values = evaluator.verdict(game), evaluator.values.get(game.position, NO_VALUES)
    if known and values["candidates"]:
        likely = round(SMALLEST_RANGE * (2 * max(values["chances"].values()) - 1))
        known = known.narrowed(known._replace(estimate=likely))
    return verdict_bar(known) if known else None


def _switches(cursor: Cursor, evaluator: Evaluator, showing: Showing) -> Children:
    is_thinking = evaluator.thinks_longer and evaluator.can_learn_more(cursor.game)
    thinking = _("Thinking: {seconds} s", seconds=evaluator.seconds_spent(cursor.game))
    switches = {
        "every-line": (_("Every line"), showing.every_line and not showing.mistake),
        "nimstring": (_("Nimstring"), evaluator.wants_nimstring and not showing.mistake),
        "think": (thinking if is_thinking else _("Think longer"), evaluator.thinks_longer),
    }
    return tuple(
        button(label, action, aria_pressed=str(is_on).lower()) for action, (label, is_on) in switches.items()
    )


def _engine_content(cursor: Cursor, evaluator: Evaluator, showing: Showing) -> Content:
    game, chance = cursor.game, _chance(cursor, evaluator)
    values = evaluator.values.get(game.position, NO_VALUES)
    bar = chance_bar(cursor.shown, 1 - chance if chance is not None and game.turn else chance)
    return {
        ("#best-lines", "hidden"): False,
        ("#chance", CHILDREN): (bar,),
        ("#candidates", CHILDREN): candidate_list(
            game, values, chance is None and evaluator.is_settled(game)
        ),
        ("#switches", CHILDREN): _switches(cursor, evaluator, showing),
        **value_attributes("#board", values),
    }


def panel_content(cursor: Cursor, evaluator: Evaluator, showing: Showing) -> Content:
    is_duel, mistakes = cursor.game.players == 2, {each.at: each for each in evaluator.mistakes}
    if is_duel:
        bars = [_bar(game, evaluator) for game in cursor.main_line]
        label = _("Who was winning. Solid bars are proven, and hollow ones estimates.")
    else:
        bars, label = [*map(score_bar, cursor.main_line)], _("Who had most boxes.")
    swings = [at for at, each in mistakes.items() if each.kind != "boxes"]
    return {
        ("#game", "data-analysis"): "board",
        ("html", "data-long-panel"): True,
        ("#analysis", "hidden"): False,
        ("#analysis", "aria-busy"): evaluator.is_reviewing and "true",
        ("#graph", SVG): graph(bars, cursor.shared, swings, label),
        ("#graph", "title"): label,
        ("#summary", TEXT): _summary(cursor, evaluator),
        ("#move-list", CHILDREN): move_list(cursor.entries, cursor.place, mistakes),
        **(_engine_content(cursor, evaluator, showing) if is_duel else {}),
    }
