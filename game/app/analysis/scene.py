"""What the analysis board shows."""

from game.app.analysis import words as review
from game.app.analysis.cursor import Cursor
from game.app.analysis.evaluator import Evaluator
from game.app.analysis.graph import graph, score_bar, verdict_bar
from game.app.analysis.move_list import move_list
from game.app.analysis.values import LineValues, value_attributes, value_labels
from game.app.coach.reasons import explanation, marks
from game.i18n.messages import N_, _
from game.view import words
from game.view.elements import CHILDREN, SVG, TEXT, Content
from game.view.notes import chain_trail, verdict, warning
from game.view.scene import GameScene

NO_VALUES = LineValues({}, {})


def _about_two(cursor: Cursor, evaluator: Evaluator) -> tuple[str, str]:
    """What to say of the position, and what to draw on it."""
    record, game = cursor.shown, cursor.game
    board, values = game.board, evaluator.values.get(game.position, NO_VALUES)
    if mistake := evaluator.mistake_ahead():
        said, notes = [review.harm(record, mistake)], ""
        if reply := evaluator.reasons.get((game.position, mistake.played)):
            fault = reply["fault"] if reply["fault"] and reply["fault"]["kind"] != "worse" else None
            why = explanation(fault or reply["reason"])
            said.append(words.about(record, game.turn, "{why}", N_("From {name}’s side: {why}"), why=why))
            notes = marks(fault or reply["reason"], board, free=game.free)
        notes += verdict(board, board.line(mistake.played), good=False) + verdict(
            board, board.line(mistake.best)
        )
        return " ".join(said), notes
    if game.is_over:
        return "", ""
    if not (known := evaluator.verdict(game)):
        return _("Analysing…"), value_labels(board, values)
    said = [review.standing(record, known)]
    if known.low == known.high:
        said.append(_("A best line is {line}.", line=known.move))
    return " ".join(said), value_labels(board, values)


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
    return " ".join([*said, _("Dotted lines give boxes away.")]), "".join(notes)


def game_scene(cursor: Cursor, evaluator: Evaluator, actions: dict[str, bool]) -> GameScene:
    record = cursor.shown
    text, notes = (_about_two if cursor.game.players == 2 else _about_more)(cursor, evaluator)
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
        return _(
            "Each number is the mover’s final lead after that line. One in a label is proven, and ~ marks an estimate."
        )
    if evaluator.is_reviewing:
        return _("Analysing, from the last move back…")
    return review.summary(record, [*filter(None, evaluator.verdicts)], evaluator.mistakes)


def panel_content(cursor: Cursor, evaluator: Evaluator) -> Content:
    is_duel, mistakes = cursor.game.players == 2, {each.at: each for each in evaluator.mistakes}
    if is_duel:
        bars = [verdict_bar(each) if each else None for each in evaluator.verdicts]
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
        ("#graph-key", "hidden"): not is_duel,
        ("#summary", TEXT): _summary(cursor, evaluator),
        ("#move-list", CHILDREN): move_list(cursor.entries, cursor.place, mistakes),
        **value_attributes("#board", evaluator.values.get(cursor.game.position, NO_VALUES)),
    }
