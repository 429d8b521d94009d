"""What a dishonest guest cannot do."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.online.log.entry_rules import RULES
from game.online.log.status import Status
from tests.online.fakes import signature
from tests.online.world import lobby
from tests.support import json_values

FIELDS = ["at", "entries", "want", "status", "length", "head", "v", "more", "signals", "others", "linked"]
BODY_FIELDS = [
    "move",
    "seat",
    "serials",
    "wish",
    "chairs",
    "size",
    "requests",
    "key",
    "name",
    "early",
    "first",
    "removed",
]


@pytest.mark.parametrize(
    "body",
    [
        {"kind": "move", "move": "a1-b1"},
        {"kind": "table", "size": "9x9", "chairs": [["key0", "", None], ["key1", "", None]]},
        {"kind": "rematch"},
        {"kind": "cover", "seat": 0, "serials": [1, 1]},
        {"kind": "stand-in", "seat": 0, "requests": []},
        {"kind": "move", "move": "a1-b1", "early": True},
        {"kind": "join", "key": "key1", "name": ""},
    ],
    ids=lambda body: body["kind"],
)
def test_a_guest_cannot_write_out_of_turn(body):
    world = lobby(3).start()
    head, cheat = world.host.room.history.head, world.devices[1]
    cheat.shout(cheat.forged(body, signers=1 + (body["kind"] == "cover")))
    world.run(2)
    assert {device.room.history.head for device in world.devices} == {head}


def test_the_same_forgery_is_taken_in_turn_and_only_if_it_is_legal():
    world = lobby().start()
    world.host.player.play("a1-b1")
    world.run(1)
    cheat = world.devices[1]
    cheat.shout(cheat.forged({"kind": "move", "move": "a1-b1"}))
    cheat.shout(cheat.forged({"kind": "resign", "wish": cheat.signed(Status(key="key0", resign=1))}))
    cheat.shout(
        cheat.forged(
            {"kind": "resize", "wish": cheat.signed(Status("key1", session=9, resize=1, size="9x9"))}
        )
    )
    cheat.shout(cheat.forged({"kind": "move", "move": "a2-b2"}))
    world.run(1)
    assert world.host.player.record.game.moves == ("a1-b1", "a2-b2")
    assert not world.host.player.record.is_over


def test_a_guest_cannot_pose_as_the_host_to_a_newcomer():
    world = lobby()
    cheat = world.devices[1]
    for device in world.devices:
        device.close()
    world.run(1)
    world.relay.forget()
    cheat.shout(
        cheat.forged({"kind": "table", "size": "9x9", "chairs": [["key1", "", None], [None, "", None]]}, 0)
    )
    newcomer = world.arrive()
    world.run(2)
    assert newcomer.room.history.state is None


def test_two_moves_at_one_place_stop_the_game_and_name_the_cheat():
    world = lobby(3).start()
    host, cheat, other = world.devices
    host.player.play("a1-b1")
    world.run(1)
    cheat.close()
    for victim, move in ((host, "a2-b2"), (other, "a3-b3")):
        victim.room.replica.offer(cheat.forged({"kind": "move", "move": move})["entries"])
    world.run(3)
    other.reload()
    assert [device.room.replica.split.keys for device in (host, other)] == [("key1",)] * 2
    assert not other.player.my_turn


def test_a_flood_is_dropped_unread_and_the_others_play_on():
    world = lobby(3).start()
    host, flooder, other = world.devices
    checked, verify = [], host.tab.verify
    host.tab.verify = lambda claims, done: (checked.append(claims), verify(claims, done))
    for beat in range(2500):
        flooder.shout({"status": flooder.signed(Status(key=f"stranger{beat}", beat=1))})
    world.run(0.5)
    assert len(checked) < 1200
    assert len(host.room.presence.statuses) <= 16
    assert host.player.is_here(other.room.seat)
    world.finish()


def test_an_oversized_message_is_dropped_whatever_it_holds():
    world = lobby().start()
    world.host.player.play("a1-b1")
    world.run(1)
    cheat = world.devices[1]
    cheat.shout(cheat.forged({"kind": "move", "move": "a2-b2"}) | {"padding": "x" * 16_000})
    world.run(1)
    assert world.host.player.record.game.moves == ("a1-b1",)


@settings(max_examples=100, deadline=None)
@given(
    st.dictionaries(st.sampled_from(FIELDS), json_values | st.integers(0, 4)),
    st.sampled_from(sorted(RULES)),
    st.dictionaries(st.sampled_from(BODY_FIELDS), json_values | st.integers(0, 4)),
    st.dictionaries(st.sampled_from(Status._fields[2:]), json_values | st.integers(0, 2), max_size=3),
)
def test_no_message_crashes_a_room(message, kind, body, status):
    world = lobby(3).start()
    cheat = world.devices[1]
    cheat.shout(message)
    cheat.shout({"entries": [[json.dumps(body), "s"]]} | message)
    cheat.shout(cheat.forged({"kind": kind} | body))
    cheat.shout({"signals": {str(world.host.room.me.tab): {"id": "1", "tries": 0, "sdp": "0"} | body}})
    text = json.dumps({"status": cheat.room.me._asdict() | status | {"beat": 999}})
    cheat.shout({"status": [text, signature(cheat.key, text)]})
    world.run(3)
    assert world.agree([world.host, world.devices[2]])
