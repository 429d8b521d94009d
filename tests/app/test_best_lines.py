"""What the analysis board says of a position: chances, candidates, thinking longer, and Nimstring."""

import re

from game import Game, Position, analyse, nimstring
from game.app.analysis.nimstring import nimstring_words
from game.app.analysis.values import NO_VALUES, merged, value_labels
from game.app.analysis.words import summary
from game.coach.course import LESSONS
from game.coach.mistakes import Verdict
from game.formats.links import position_fields
from game.rules.record import Record
from game.view.layout import CELL, MARGIN
from tests.app.fakes import Tab, text_of
from tests.app.test_analysis import TWO_CHAINS, lost_game, open_tab, values
from tests.support import FakeEngine, minimax, position


class CountingEngine(FakeEngine):
    seconds, nodes = 1, 6_000

    def __init__(self, clock):
        super().__init__(clock)
        self.requests = []

    def ask(self, request, *listeners):
        self.requests.append(request)
        return super().ask(request, *listeners)


def tab_on(game, engine=CountingEngine):
    start = Record.of_people(Game.from_position(game.position))
    fields = position_fields(start) | {"mode": "analysis"}
    return Tab("?" + "&".join(f"{name}={value}" for name, value in fields.items()), engine=engine)


def rows(tab):
    return [each for each in tab.elements if each.attributes.get("data-action") == "candidate"]


def labels(tab):
    return tab.game.notes.count('class="value')


def test_where_nothing_is_known_it_says_so_and_shows_no_number():
    for size in ("5x5", "9x9"):
        tab = tab_on(Game(size)).wait(5)
        assert tab.text("#footnote") == "Too early to tell who is ahead."
        assert tab.text("#candidates") == "No line is known to be better than another."
        assert (labels(tab), tab.text("#chance")) == (0, "")


def test_three_candidates_show_their_chances_and_every_line_is_a_switch():
    game = position("5x5", 38, 2, care=1)
    tab = tab_on(game).wait(5)
    shown = [int(text_of(row.children[0]).rstrip("%")) for row in rows(tab)]
    assert len(shown) == 3 and shown == sorted(shown, reverse=True)
    assert f"{shown[0]}%" in tab.text("#chance")
    assert 3 <= labels(tab) < labels(tab.press("Every line")) == len(game.legal_moves)
    best = rows(tab)[0].attributes["value"]
    assert tab.act("candidate", best).record.game.moves == (best,)


def test_a_label_on_a_border_line_stays_on_the_board():
    game = Game("2x2")
    values = NO_VALUES | {"chances": {"a1-a2": 1, "c1-c2": 0.5}}
    boxes = re.findall(r'<rect x="(\S+)" y="\S+" width="(\S+)"', value_labels(game.board, values, True))
    (left, _), (right, width) = ([*map(float, each)] for each in boxes)
    assert -MARGIN < left < 0 < 2 * CELL < right + width < 2 * CELL + MARGIN


def test_lines_that_are_alike_are_one_candidate_whose_continuation_is_best_play():
    tab = open_tab(f"?mode=analysis&size=3x3&setup={TWO_CHAINS}").draw("b1-b2", "c1-c2", "d1-d2").settle()
    [row] = rows(tab)
    assert text_of(row.children[1]).endswith("…")  # any of a chain's seven lines opens it
    game = tab.record.game.play(row.attributes["value"])
    assert len(row.children[2].children) == 6
    for line in map(text_of, row.children[2].children):
        truth = minimax(game)
        assert truth[line] == max(truth.values())
        game = game.play(line)


def test_it_rests_unless_asked_to_think_longer():
    tab = tab_on(position("6x6", 60, 1, care=1))
    tab.engine.nodes = 300
    rested = len(tab.settle().engine.requests)
    assert len(tab.press("Think longer").wait(100).engine.requests) > rested + 90
    stopped = len(tab.press("Thinking: 10").wait(1).engine.requests)
    assert len(tab.settle().engine.requests) == stopped


def test_a_proof_outlasts_a_worker_that_forgot_it():
    best = [{"lines": ["a1-b1"], "continuation": []}]
    known = {"margins": {"b1-c1": -1}, "estimates": {"a1-b1": 1}, "chances": {"a1-b1": 1, "b1-c1": 0}}
    later = {"margins": {}, "estimates": {"a1-b1": -1, "b1-c1": 3}, "chances": {"a1-b1": 0.4, "b1-c1": 0.7}}
    known, later = known | {"candidates": best}, later | {"candidates": [best[0] | {"lines": ["b1-c1"]}]}
    assert merged(known, later) == known


def test_no_value_lies_over_an_explanation():
    tab = lost_game().act("review").settle()
    reason = tab.text("#footnote")
    assert (labels(tab), 'class="mark bad"' in tab.game.notes) == (0, True)
    assert labels(tab.press("Every line")) and "mark bad" not in tab.game.notes
    assert (tab.act("next").act("previous").text("#footnote"), labels(tab)) == (reason, 0)
    assert values(tab)


def test_a_review_shows_the_mistake_before_it_has_read_the_whole_game():
    tab = Tab(f"?mode=single&level=hard&size=3x3&moves={TWO_CHAINS}", engine=CountingEngine)
    tab.draw("b1-b2", "c1-c2", "d1-d2").finish().act("review")
    while "lost the game" not in tab.text("#footnote"):
        assert tab.wait(1).page.values["#analysis", "aria-busy"]


def test_nimstring_shows_the_sum_the_loony_lines_and_the_moves_to_zero():
    lines = "a1-a2 a2-a3 a3-b3 b3-c3"  # Berlekamp, page 50
    tab = tab_on(Game.from_position(Position("2x2", lines.split()))).press("Nimstring").settle()
    assert "*2" in tab.text("#footnote") and "Blue wins Nimstring." in tab.text("#footnote")
    notes, found = tab.game.notes, nimstring(tab.record.game)
    assert (notes.count("mark good"), notes.count('"warning"')) == (2, len(found.loony_moves))
    assert "*0" in tab.draw("b1-c1").settle().text("#footnote") and "Blue wins" in tab.text("#footnote")
    assert "Nimstring" not in tab.press("Nimstring").text("#footnote")


def test_it_says_when_winning_nimstring_does_not_win_the_game():
    game = Game.from_position(LESSONS[max(LESSONS)][0].position)
    tab = tab_on(game).press("Nimstring").settle()
    zero = nimstring(game).moves_to_zero[0]
    assert analyse(game, 60).margins[zero] < 0
    assert f"Proven: {zero} wins Nimstring, but loses the game." in tab.text("#footnote")
    assert "Proven: here, winning Nimstring does not win the game." in tab.draw(zero).settle().text(
        "#footnote"
    )


def nimstring_of(game):
    said = tab_on(game).press("Nimstring").settle().text("#footnote")
    return said.replace("\u2066", "").replace("\u2069", "")


def test_a_move_to_zero_that_only_draws_does_not_win_the_game():
    game = Game.from_position(LESSONS[23][2].position)
    margins = analyse(game, 60).margins
    assert {margins[line] for line in nimstring(game).moves_to_zero} == {0} and max(margins.values()) > 0
    assert "Proven: here, winning Nimstring does not win the game." in nimstring_of(game)


def test_a_loony_position_says_which_choice_wins_nimstring_and_when_that_loses_the_game():
    leave, take = (nimstring_of(Game.from_position(stage.position)) for stage in LESSONS[20][:2])
    assert "The rest is *1 + *1 = *0, so a double-deal wins Nimstring." in leave
    assert "The rest is *1 + *0 = *1, so taking all wins Nimstring." in take
    assert "does not win" not in leave + take
    first_chain = Game("3x3", moves=[*TWO_CHAINS.split(","), "b1-b2"])
    last_two = Game(
        "2x2",
        moves=["a1-b1", "b1-c1", "a3-b3", "b3-c3", "a1-a2", "a2-a3", "c1-c2", "b1-b2", "b2-c2", "a2-b2"],
    )
    assert "does not win" not in nimstring_of(first_chain)
    assert nimstring_of(last_two).startswith("The position is loony. The rest is *0, so a double-deal")
    assert "Proven: here, winning Nimstring does not win the game." in nimstring_of(last_two)


def test_no_estimate_speaks_against_a_proof():
    record = Record.of_people(Game("2x2"))
    found = {"value": 0, "regions": [], "loony": [], "to_zero": [], "complete": True}
    values = NO_VALUES | {"chances": {"a1-b1": 0.9}, "candidates": [{"lines": ["a1-b1"], "continuation": []}]}
    assert "Estimate" in nimstring_words(record, found, None, values)
    assert "Estimate" not in nimstring_words(record, found, Verdict(0, -4, -2, -2), values)
    assert "move 2" in summary(record.play("a1-b1"), [Verdict(0, -4, 4, 0), Verdict(1, 2, 2, 2)], [])


def test_a_switch_that_an_explanation_hides_is_shown_off_and_one_press_brings_it_back():
    tab = lost_game().act("review").settle()
    reason = tab.text("#footnote")
    tab.act("next").press("Nimstring").act("previous").settle()
    assert tab.text("#footnote") == reason
    assert not any(each.attributes.get("aria-pressed") == "true" for each in tab.elements)
    assert "Nimstring" in tab.press("Nimstring").settle().text("#footnote")
    assert tab.press("Nimstring").text("#footnote") == reason


def test_it_does_not_call_all_lines_alike_with_a_box_on_offer():
    tab = tab_on(Game("9x9", moves=["a1-b1", "a1-a2", "b1-b2"])).wait(4)
    assert (tab.text("#footnote"), tab.text("#candidates")) == ("Too early to tell who is ahead.", "")


def test_with_three_players_it_speaks_of_dotted_lines_only_when_there_are_some():
    tab = open_tab("?mode=analysis&size=3x3&players=3").draw("a1-b1").settle()
    assert "Dotted" not in tab.text("#footnote")
    assert "Dotted" in tab.draw("a1-a2").settle().text("#footnote")


def test_a_line_that_was_proven_is_still_proven_once_it_is_drawn():
    game = position("3x3", 11, 1)
    for line, lead in minimax(game).items():
        tab = tab_on(game).settle().draw(line)  # and the worker has not answered
        winner = ("Blue", "Orange")[game.turn if lead > 0 else 1 - game.turn]
        assert tab.text("#footnote") == f"Proven: {winner} wins by {abs(lead)} with best play."
        assert tab.text("#chance") == "100%"
