"""How a loss ends."""

from tests.app.test_coaching import LINES, visit

SLIPPED = f"?mode=single&level=hard&size=3x3&setup={LINES}"


def lost():
    """Taking every box of the first chain loses, where a double-deal wins."""
    return visit(SLIPPED).draw("b1-b2", "c1-c2", "d1-d2").finish().settle()


def test_a_loss_names_the_line_that_decided_it_and_plays_on_from_before_it():
    tab = lost()
    said = "The crossed line lost the game. Leaving those last boxes would have won you more."
    assert said in tab.text("#outcome") and "badge bad" in tab.game.notes
    assert said in tab.act("review").go(-1).reload().settle().text("#outcome")
    finished = tab.address
    assert tab.press("Try again from there").record.game.moves == ("b1-b2",)
    assert tab.game.my_turn and not tab.game.notes and not tab.text("#outcome")
    assert tab.go(-1).address == finished and tab.record.is_over


def test_a_rematch_or_an_undo_drops_the_card_even_while_it_looks():
    for action in ("rematch", "undo"):
        tab = lost().reload()
        assert "Looking for" in tab.text("#outcome")
        assert not tab.act(action).settle().text("#outcome") and not tab.game.notes


def test_no_line_is_blamed_where_none_was_at_fault_or_the_coach_fails():
    tab = visit(SLIPPED).draw("b1-b2").act("resign").press("Resign").settle()
    assert tab.text("#outcome") == "No one mistake stands out."
    tab = lost().reload()
    tab.engine.error = "No worker."
    assert (tab.settle().page.alert, tab.game.notes) == (None, "")


def test_two_people_on_one_device_are_not_told_off():
    assert not visit(SLIPPED.replace("single&level=hard", "local")).finish().text("#outcome")
