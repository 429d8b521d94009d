"""Owners in the editor, and the way back from each change."""

import pytest

from game import Game
from tests.app.fakes import Tab

LINES = ",".join(line for line in Game("3x2").legal_moves if "3" not in line)
ADDRESS = f"?view=editor&size=3x2&setup={LINES}&scores=2-1&owners=211"
OWNERS = {"a1": 1, "b1": 0, "c1": 0}


def owners(tab):
    return tab.record.game.start.owners


def test_opening_a_box_takes_the_point_from_its_owner():
    tab = Tab(ADDRESS).draw("a1-a2").reload()
    assert (owners(tab), tab.record.scores) == ({"b1": 0, "c1": 0}, (2, 0))


def test_the_panel_sets_owners_and_scores():
    tab = Tab(ADDRESS).act("box", "c1").act("owner", "1").act("box", "a1").act("owner", "-1").reload()
    assert owners(tab) == {"b1": 0, "c1": 1}
    assert owners(tab.act("score1", "2")) == {"a1": 1, "b1": 0, "c1": 1}
    assert owners(tab.act("score1", "1").act("analyse")) == {"a1": 1, "b1": 0}


def test_a_tap_passes_a_closed_box_round_the_table():
    tab, seen = Tab(ADDRESS), []
    for box in ("b1", "b1", "a2", "b1"):
        tab.router.screen.tap_box(box)
        seen.append(owners(tab.reload()).get("b1"))
    assert seen == [1, None, None, 0]


@pytest.mark.parametrize("change", [("clear",), ("size", "2x2"), ("players", "2")])
def test_each_change_can_be_undone_and_redone(change):
    tab = Tab(ADDRESS).act("players", "3").act("owner", "2")
    before = tab.record.game.start
    after = tab.act(*change).record.game.start
    assert after.owners != before.owners
    assert (tab.act("undo").record.game.start, owners(tab)) == (before, before.owners)
    assert tab.act("redo").record.game.start == after
    for _change in range(3):
        tab.act("undo")
    assert not tab.game.actions["undo"] and owners(tab.reload()) == OWNERS


def test_import_opens_a_link_to_a_puzzle():
    tab = Tab("?view=import")
    tab.page.forms["import"] = {"text": "Try https://example.org/?puzzle=7."}
    assert tab.act("read").settle().record == Tab("?puzzle=7").settle().record
