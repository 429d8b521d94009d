"""Which screen an address opens, and what Back, Forward and reload do."""

import pytest

from game.app.routes import FORM_PARAMETERS, SCREEN_PARAMETERS, route_of
from game.storage.saves import Saves
from game.storage.store import MemoryStore
from tests.app.fakes import Tab, address_of
from tests.support import SAMPLES


def screen_of(url, store=None):
    return route_of(address_of(url), Saves(store or MemoryStore(), pytest.fail)).screen


@pytest.mark.parametrize(
    ("url", "screen"),
    [
        ("", "home"),
        ("?size=3x3&level=hard&utm_source=x#anything", "home"),
        ("?view=unheard-of", "home"),
        ("?mode=SINGLE", "play"),
        ("?moves=a1-b1", "play"),
        ("?setup=a1-b1", "play"),
        ("?embed=1", "play"),
        ("?mode=online", "room"),
        ("?mode=local&lesson=1#room=X", "room"),
        ("?mode=local&puzzle=daily", "puzzle"),
        ("?embed=1&lesson=2", "lesson"),
        ("?view=learn", "learn"),
        ("?mode=analysis&embed=1&moves=a1-b1", "review"),
    ],
)
def test_each_address_has_its_screen(url, screen):
    assert screen_of(url) == screen


def test_the_shell_and_the_router_agree_on_what_is_home():
    store = Tab().start().store
    assert screen_of("", store) == "play"
    assert {screen_of(f"?{name}=1", store) for name in FORM_PARAMETERS} == {"home"}
    values = {"mode": "local", "view": "learn", "#start": "{}"}
    saves = Saves(MemoryStore(), pytest.fail)
    assert "home" not in {route_of({name: values.get(name, "1")}, saves).screen for name in SCREEN_PARAMETERS}


def test_back_forward_and_reload_keep_every_game():
    tab = Tab().start(mode="local").draw("a1-b1")
    tab.act("new").start(mode="local", size="3x3").draw("c1-c2")
    tab.act("new").follow("?view=learn").settle().press("Third sides").settle()
    assert tab.address == {"lesson": "1"}
    seen = [(tab.go(-1).settle().page.section, tab.game and tab.drawn) for _ in range(6)]
    assert seen == [
        *[("sheet", None), ("setup", None), ("game", {"c1-c2": 1})],
        *[("setup", None), ("game", {"a1-b1": 1}), ("setup", None)],
    ]
    assert tab.reload().page.section == "setup"
    assert tab.go(1).reload().drawn == {"a1-b1": 1}
    assert len(tab.history.entries) == 7


def test_a_link_plays_on_after_a_reload_and_destroys_nothing():
    tab = Tab("?mode=local&size=3x3&first=2&moves=a1-b1&utm_source=x#anything").draw("c1-c2")
    mine = {"a1-b1": 2, "c1-c2": 1}
    assert tab.reload().drawn == mine
    assert Tab(tab.history.link(tab.address)).drawn == {"a1-b1": 2}  # on another device
    Tab("?mode=local&size=5x5", tab.store).draw("e5-f5")
    later = Tab("", tab.store)
    assert later.drawn == mine
    assert later.act("new").press("Continue: 5×5").drawn == {"e5-f5": 1}
    assert Tab("", tab.store).drawn == Tab("?mode=local&size=5x5", tab.store).drawn == {"e5-f5": 1}


def test_a_shared_empty_board_always_opens_empty():
    tab = Tab("?mode=local").act("share")
    [link] = (each.attributes[".value"] for each in tab.elements if each.tag == "input")
    Tab(link, tab.store).draw("a1-b1")
    assert Tab(link, tab.store).drawn == {}


def test_a_link_can_start_from_a_position():
    tab = Tab("?size=2x2&setup=a1-b1,a1-a2,b1-b2,a2-b2,b1-c1,c1-c2&scores=0-1&first=2").draw("b2-c2")
    assert (tab.reload().record.scores, tab.drawn["a1-b1"], tab.drawn["b2-c2"]) == ((0, 2), 0, 2)
    assert tab.act("undo").drawn.keys() == set(tab.record.game.start.lines)


def test_a_step_of_the_ladder_wins_over_the_level_and_is_saved():
    tab = Tab("?mode=single&level=hard&bot=3").draw("a1-b1").settle().reload()
    assert (tab.record.seats[1].bot, len(tab.drawn)) == (3, 2)
    assert Tab("?mode=single&bot=10").record == Tab("?mode=single&level=hard").record


def test_the_keys_of_version_1_find_their_games():
    store = MemoryStore()
    store.set("game:g", (SAMPLES / "saved-game-1.json").read_text(encoding="utf-8"))
    store.set("link:mode=local&size=3x3&players=3&level=hard", "g")
    assert len(Tab("?level=hard&players=3&size=3x3&mode=local", store).drawn) == 4
    assert len(Tab("", store).drawn) == 4


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("?mode=local&size=<b>12x1", "<b>12x1"),
        ("?mode=single&moves=a1-b1,a1-c1", "Move 2"),
        ("?mode=single&bot=11", "from 1 to 10"),
        ("?mode=solo", "mode"),
        ("?players=9", "players"),
        ("?setup=a1-b1&scores=1-0", "add up to 1"),
        ("?setup=a1-b1&scores=x-0", "'x'"),
        ("?game=elsewhere", "not saved on this device"),
        ("?puzzle=0", "from 1 to"),
        ("#start=[", "JSON"),
    ],
)
def test_a_wrong_link_names_its_cause_and_keeps_the_game(url, cause):
    tab = Tab(url, Tab("?mode=local").draw("a1-b1").store).settle()
    assert cause in tab.page.alert
    assert tab.drawn == {"a1-b1": 1}
    assert tab.draw("b1-c1").page.alert is None


def test_a_screen_that_cannot_be_fetched_is_offered_again():
    tab = Tab()
    tab.loader.failures["screens"] = "A download failed."
    assert (tab.follow("?view=learn").page.alert, tab.page.can_retry) == ("A download failed.", True)
    tab.loader.failures.clear()
    assert tab.act("retry").settle().page.section == "sheet"


def test_a_part_that_cannot_work_here_leaves_the_form():
    tab = Tab()
    tab.loader.refused.add("room")
    assert tab.start(mode="online").page.section == "setup"
    assert "room" not in tab.loader.loaded


def test_leaving_a_screen_cancels_its_timers_requests_and_loads():
    tab = Tab("?mode=single").draw("a1-b1")
    tab.router.act("hint")
    assert len(tab.clock.timers) == 2
    tab.router.follow({"new": "1"})
    assert [time for time, _action in tab.clock.timers] == [86_400]  # home's own, for midnight
    assert tab.settle().go(-1).drawn == {"a1-b1": 1}
    assert len(tab.settle().drawn) == 2
