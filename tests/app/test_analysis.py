"""The analysis board, review, the editor and import, as screens."""

from base64 import b64encode

import pytest

from game import Game, read_record
from game.rules.record import Record, Seat
from game.storage.saves import Saves
from game.view.elements import SVG, VALUE
from tests.app.fakes import Tab, address_of, text_of
from tests.support import FakeEngine, ask, minimax

TWO_CHAINS = "a1-b1,b1-c1,c1-d1,a2-b2,b2-c2,c2-d2,a4-b4,b4-c4,c4-d4,d3-d4,d2-d3,b3-c3,a3-b3,a1-a2"


class DeepEngine(FakeEngine):
    nodes = 20_000

    def __init__(self, clock):
        super().__init__(clock)
        self.requests = []

    def ask(self, request, *listeners):
        self.requests.append(request)
        return super().ask(request | {"seconds": 60}, *listeners)


def open_tab(url, **options):
    return Tab(url, engine=DeepEngine, **options)


def values(tab, attribute="data-value"):
    shown = tab.page.values.items()
    return {where.split('"')[1]: value for (where, name), value in shown if name == attribute}


def shared(tab):
    """The link, the records and the picture that Share offers."""
    parts = tab.act("share").elements
    [link] = (each.attributes[VALUE] for each in parts if each.tag == "input")
    [picture] = (
        each.attributes["data-content"] for each in parts if ".png" in each.attributes.get("data-save", "")
    )
    tab.page.dialog = None
    return link, [read_record(text_of(each)) for each in parts if each.tag == "textarea"], picture


def lost_game():
    """Blue takes the whole first chain, and Hard takes the six."""
    tab = open_tab(f"?mode=single&level=hard&size=3x3&setup={TWO_CHAINS}").draw("b1-b2", "c1-c2", "d1-d2")
    assert tab.finish().record.scores == (3, 6)
    return tab


def test_every_free_line_shows_its_value_and_only_a_true_one_is_called_proven():
    tab = open_tab(f"?mode=analysis&size=3x3&moves={TWO_CHAINS}")
    assert (tab.game.my_turn, values(tab)) == (True, {})  # the board does not wait
    for move in ("b1-b2", "c1-c2", "d1-d2", "a3-a4"):  # the last turn is Blue's; then Orange's begins
        truth = minimax(tab.draw(move).settle().record.game)
        assert values(tab) == {line: str(lead) for line, lead in truth.items()}
        assert values(tab, "data-proven").keys() == truth.keys()
    assert set(values(tab, "aria-description").values()) >= {"Proven: wins by 3"}
    assert not values(tab.act("new"))


def test_values_sharpen_while_the_tab_is_seen_and_rest_while_it_is_hidden():
    tab = open_tab(f"?mode=analysis&size=4x3&setup={','.join(Game('4x3').legal_moves[::3])}")
    tab.engine.nodes, tab.page.hidden = 1, True
    tab.settle()
    assert (len(tab.engine.requests), len(values(tab))) == (1, 20)
    assert len(values(tab, "data-proven")) < 20 and "%" in tab.press("Every line").game.notes
    tab.engine.nodes, tab.page.hidden = 10**6, False
    assert len(values(tab.act("shown").settle(), "data-proven")) == 20
    assert "%" not in tab.game.notes


def test_variations_and_comments_are_edited_saved_and_exported():
    tab = open_tab("?mode=analysis&size=2x2&moves=a1-b1,b1-c1")
    assert not Saves(tab.store, pytest.fail).entries()  # looking is not work
    tab.act("previous").draw("a1-a2", "b1-b2").act("comment", "Gives <b>one</b> ")
    assert tab.page.values["#comment", VALUE] == "Gives <b>one</b> "
    assert tab.reload().text("#move-list") == "a1-b1 b1-c1 ( a1-a2 b1-b2 Gives <b>one</b> )"
    assert tab.record.game.moves == ("a1-b1", "a1-a2", "b1-b2")
    for key in ("ArrowLeft", "ArrowUp"):
        assert tab.router.key(key)
    assert (tab.record.game.moves, tab.page.values["#comment", VALUE]) == (("a1-b1", "b1-c1"), "")
    assert (
        tab.press("a1-a2")
        .press("Make main line")
        .text("#move-list")
        .startswith("a1-b1 a1-a2 ( b1-c1 ) b1-b2")
    )
    assert tab.press("Delete").text("#move-list") == "a1-b1 b1-c1"
    whole = shared(tab.press("Undo the deletion"))[1][-1]
    assert whole.tree.at(("a1-b1", "a1-a2", "b1-b2")).comment == "Gives <b>one</b>"
    assert list(whole.tree.at(("a1-b1",)).branches) == ["a1-a2", "b1-c1"]


def test_the_link_the_record_and_the_picture_are_all_of_the_position_on_screen():
    tab = lost_game().act("review").act("first").act("next").draw("d1-d2")
    link, (record, _whole), picture = shared(tab)
    assert record.game == Tab(link).record.game == tab.record.game
    assert (picture.count('class="ink'), address_of(link)["mode"]) == (16, "analysis")


def test_the_best_continuation_is_played_out_until_the_player_steps_in():
    tab = open_tab(f"?mode=analysis&size=3x3&setup={TWO_CHAINS}").press("Play it out")
    assert len(tab.wait(0.6).press("Stop").settle().record.game.moves) == 1
    assert tab.press("Play it out").settle().record.scores == (7, 2)


def test_a_review_opens_on_the_mistake_says_why_and_never_changes_the_game():
    tab = lost_game()
    game = tab.record
    tab.act("review").settle()
    assert tab.text("#footnote").startswith("Proven: you lost the game with c1-c2. d1-d2 wins. ")
    assert "control" in tab.text("#footnote")
    assert "You made 1 proven mistake. Boxes thrown away: 4." in tab.text("#summary")
    assert tab.page.values["#graph", SVG].count('class="swing"') == 1
    assert tab.draw("d1-d2").press("Make main line").act("back").record == game
    assert tab.act("review").record.game.moves == ("b1-b2", "d1-d2")  # the work is still there
    assert tab.press("Restore the game").record.game == game.game
    assert "( d1-d2 )" in tab.act("back").act("undo").go(-1).text("#move-list")


def test_a_line_tried_after_a_resignation_and_deleted_leaves_it_resigned():
    tab = open_tab("?size=2x2&moves=a1-b1&resigned=1").act("review").draw("b1-c1").press("Delete")
    assert tab.reload().record.outcome == ((1,), "resignation")


def test_the_address_opens_the_same_position_on_another_device():
    tab = open_tab("?mode=analysis&size=3x3&moves=a1-b1,b1-c1,c1-d1").act("previous")
    for _ in range(2):
        assert Tab(tab.history.link(tab.address)).drawn == tab.drawn
        tab.act("first").draw("a2-b2")


def test_a_list_of_mistakes_is_refused_once_its_game_has_changed():
    tab = lost_game().act("review").settle().press("Learn from your mistakes")
    assert "has changed" in tab.go(-1).press("Delete").go(1).page.alert


@pytest.mark.parametrize("presses", [1, 2])
def test_try_again_at_a_marked_mistake_gives_the_players_own_side_just_before_it(presses):
    tab = lost_game().act("review").act("last").settle()
    for _ in range(presses):
        tab.press("c1-c2??")
    tab.act("try").settle()
    assert (tab.record.game.moves, tab.game.my_turn, tab.game.you) == (("b1-b2",), True, 0)


def test_a_game_that_was_lost_from_the_start_is_called_so_and_its_thrown_boxes_are_counted():
    game = Game("3x3")
    while not game.is_over:  # Blue draws the first free line, and Orange plays perfectly
        game = game.play(ask(game, seed=1, nodes=10**6)["move"] if game.turn else game.legal_moves[0])
    tab = open_tab(f"?mode=analysis&size=3x3&moves={','.join(game.moves)}")
    tab.engine.nodes = 10**6
    said = tab.settle().text("#summary")
    assert said.startswith("With best play, Orange wins this game from the start. Blue made")
    assert game.scores[0] < 3
    assert said.endswith(f"Boxes thrown away: {3 - game.scores[0]}. Orange made no proven mistake.")


def test_every_swing_of_both_sides_is_marked_and_each_can_be_replayed():
    game = Game("3x2", 2, ["a1-b1", "c3-d3", "a2-a3", "d1-d2"])
    while not game.is_over:
        game = game.play(game.legal_moves[len(game.moves) % len(game.legal_moves)])
    lines = [(game.rewound(at), move) for at, move in enumerate(game.moves)]
    worse = [
        (before, move) for before, move in lines[4:] if minimax(before)[move] < max(minimax(before).values())
    ]
    assert {before.turn for before, _ in worse} == {0, 1}
    start = ",".join(game.moves[:4])
    tab = open_tab(f"?mode=analysis&size=3x2&setup={start}&moves={','.join(game.moves[4:])}").settle()
    marked = [text_of(each).rstrip("?") for each in tab.elements if each.attributes.get("data-mistake")]
    assert marked == [move for _, move in worse]
    tab.press("Learn from your mistakes")
    for before, move in worse:
        assert tab.record.game.position == before.position
        assert tab.draw(move).settle().text("#status") == "Not that one"
        tab.act("again")
        while tab.settle().game.my_turn:
            margins = minimax(tab.record.game)
            tab.draw(max(margins, key=margins.get))
        assert tab.text("#status") == "Right!"
        tab.act("onward")
    assert tab.address["view"] == "review"


def test_with_three_players_it_branches_and_claims_no_value():
    tab = open_tab("?mode=analysis&players=3&size=2x2&moves=a1-b1,a1-a2,b1-b2,b3-c3").settle()
    assert tab.text("#footnote").startswith("Blue gave 0 and missed 1.")
    assert "Green gave 1 and missed 0." in tab.text("#summary")
    assert "( a2-b2 )" in tab.act("previous").draw("a2-b2").settle().text("#move-list")
    assert not values(tab) and "roven" not in tab.text("#footnote") + tab.text("#summary")


def test_the_editor_sets_up_a_position_that_can_be_played_from_either_side():
    tab = open_tab("?mode=analysis&size=3x3&moves=a1-b1").press("Edit position")
    tab.draw("a1-a2", "b1-b2", "a2-b2", "c3-d3", "c3-d3").act("size", "2x2")
    assert "1 closed box counts for nobody" in tab.text("#footnote")
    assert tab.act("score1", "1").draw("a1-b1").record.scores == (0, 0)  # the box is open again
    tab.draw("a1-b1").act("score0", "1").act("turn", "0").reload()
    position = tab.record.game.position
    assert (len(position.lines), position.scores, position.turn) == (4, (1, 0), 0)
    tab.page.forms["challenge"] = {"bot": "3"}
    tab.act("analyse").act("against-bot").press("Play as Orange").settle()
    assert (tab.record.game.start, tab.game.you, tab.record.seats[0].bot) == (position, 1, 3)
    assert tab.game.my_turn


def imported(text):
    tab = Tab("?view=import")
    tab.page.forms["import"] = {"text": text}
    return tab.act("read").settle()


def test_opening_a_record_never_changes_it():
    tab = imported('[Size "2x2"]\n[Level2 "easy"]\n1. a1-b1')
    assert tab.record == Record(Game("2x2", 2, ["a1-b1"]), (Seat(), Seat("", 2)))
    assert len(tab.act("against-bot").page.dialog[1]) == 3


def test_import_takes_a_share_link_and_a_file_and_offers_a_choice_of_games():
    link = shared(Tab("?size=3x2&first=2&moves=a1-b1"))[0]
    assert imported(f"Look: {link}.").drawn == {"a1-b1": 2}
    games = "".join(f'[Size "2x2"]\n1. {move}\n\n' for move in ("a1-b1", "z1-z2", "b1-c1"))
    tab = Tab("?view=import").act("file", b64encode(games.encode("utf-16")).decode())
    assert "It holds 3 games" in tab.text("#sheet") and "Game 2 cannot be read" in tab.text("#sheet")
    assert tab.press("Game 3").drawn == {"b1-c1": 1}


def test_a_bad_record_is_named_until_it_is_mended():
    tab = imported('[Size "3x3"]\n1. a1-b1\n2. A1–B1')
    assert tab.page.alert == "Line 3: a1-b1 is already drawn."
    tab.page.forms["import"] = {"text": '[Size "3x3"]'}
    assert (tab.act("read").page.alert, tab.page.section) == (None, "game")
