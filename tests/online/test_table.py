"""The lobby, resigning, rematches and room codes."""

from itertools import combinations

import pytest

from game.online.log.code import ALPHABET, InvalidCodeError, _is_code, code_of, read_code
from game.online.log.entry_rules import table_body
from game.online.log.keyboards import QWERTY
from tests.online.world import lobby


def test_the_size_follows_the_table_until_the_host_picks_one():
    world = lobby()
    host, guest = (device.player for device in world.devices)
    host.room.writer.intents.append(lambda table: table_body(table._replace(picked=False)))
    for change, size in [(lambda: host.set_players(4), "6x6"), (lambda: host.set_size("3x7"), "3x7")]:
        change()
        world.until(lambda size=size: guest.state.size == size)
    host.set_bot(3, 10)
    host.set_players(3)
    guest.set_size("9x9")
    guest.set_players(4)
    world.run(2)
    assert (guest.state.size, [occupant.bot for occupant in guest.state.seats]) == (
        "3x7",
        [None, None, 10],
    )


def test_the_host_may_resize_until_the_first_line_whoever_starts():
    world = lobby().start()
    host, guest = (device.player for device in world.devices)
    world.finish()
    host.rematch()
    world.run(2)
    assert host.state.number == 1
    guest.rematch()
    world.until(lambda: guest.state.number == 2 and guest.my_turn)
    guest.room.request(resize=2, size="9x9")
    host.set_size("4x3")
    world.until(lambda: host.record.game.size == "4x3")
    guest.play("a1-b1")
    world.run(1)
    host.room.request(resize=2, size="5x5")
    world.run(2)
    assert guest.record.game.size == "4x3"


def test_a_guest_who_vanishes_frees_the_seat_but_one_who_reloads_keeps_it():
    world = lobby(3)
    late = world.arrive()
    world.devices[1].reload()
    world.devices[2].close()
    world.run(8)
    assert late.room.seat is None
    world.until(lambda: late.room.seat == 2)
    assert world.devices[1].room.seat == 1


def test_the_host_chooses_who_starts_and_removes_a_guest_for_good():
    world = lobby(3)
    host, unwanted, guest = world.devices
    guest.player.remove(1)
    host.player.set_first(2)
    world.run(1)
    assert unwanted.room.seat == 1
    host.player.remove(1)
    world.run(1)
    unwanted.reload()
    world.run(5)
    assert unwanted.room.seat is None and unwanted.key in unwanted.player.state.removed
    host.player.set_players(2)
    world.start()
    assert guest.player.my_turn


def test_resigning_out_of_turn_ends_a_game_of_two():
    world = lobby().start()
    world.devices[1].player.resign()
    world.until(lambda: world.host.player.state.record.winners == (0,))


def test_a_bot_plays_out_the_seat_of_a_host_who_resigns_and_leaves():
    world = lobby(3).start()
    world.host.player.play("a1-b1")
    world.run(0.5)
    world.host.player.resign()
    world.run(0.1)
    world.host.close()
    world.finish(world.devices[1:])
    assert world.devices[2].player.state.host == 1


def test_a_code_forgives_case_spaces_and_lookalikes():
    for key in map(str, range(50)):
        code = code_of(key)
        typed = " ".join(code.lower().replace("0", "o").replace("1", "l").replace("-", "–"))
        assert read_code(typed) == read_code(f"https://example.org/#room={code}") == code


@pytest.mark.parametrize(
    "typed",
    [
        "８Ｋ２ＡＥー３ＭＨＣ{}",  # full width
        "٨K٢AE\u200f-٣MHC{}",  # Arabic digits, and a mark of direction
        "8К2АЕ 3МНС{}",  # Cyrillic letters that look the same
        "8л2фу-3ьрс{}",  # the same keys, on a Russian keyboard
        "8κ2αε-3μηψ{}",  # Greek
        "8ל2שק-3ציב{}",  # Hebrew
        '_kéae-"mhc{}',  # French, without Shift
        "ákěae-šmhc{}",  # Czech
        "８ｋ２あえー３ｍｈｃ{}",  # Japanese
        "8ㅏ2ㅁㄷ-3ㅡㅗㅊ{}",  # Korean
        "8k2ae. 3mhc{}",  # two spaces, on a phone
        "“8K2AE_3MHC{}”",
        "(https://example.org/#room=8K2AE-3MHC{}).",
    ],
)
def test_a_code_is_read_from_any_keyboard(typed):
    [check] = [each for each in ALPHABET if _is_code(f"8K2AE3MHC{each}")]
    assert read_code(typed.format(check)) == f"8K2AE-3MHC{check}"


@pytest.mark.parametrize(
    ("keys", "types"),
    [
        ("WERTASZ", "ςερτασζ"),
        ("1234567890", "&é\"'(-è_çà"),  # a French PC
        (QWERTY, [*"ضصثقفغعهخحشسيبلاتنمئءؤر", "لا", *"ىة"]),
    ],
)
@pytest.mark.parametrize("dash", ["-", " ", ""])
def test_every_key_of_a_layout_is_read(keys, types, dash):
    layout = str.maketrans(dict(zip(keys, types, strict=True)) | {"-": dash})
    for code in ("B6W2G-6HZ1", "GH67W-6ZZ0"):
        [check] = [each for each in ALPHABET if _is_code(code.replace("-", "") + each)]
        assert read_code((code + check).translate(layout)) == code + check


def test_a_long_code_has_128_bits_and_is_read_like_any_other():
    code = code_of("key", long=True)
    assert (len(code.replace("-", "")) - 1) * 5 >= 128 and read_code(code.lower()) == code
    with pytest.raises(InvalidCodeError, match="has 27"):
        read_code(code[:-2])


def test_any_one_wrong_character_or_swap_is_caught():
    code = code_of("key").replace("-", "")
    wrong = {code[:at] + other + code[at + 1 :] for at in range(10) for other in ALPHABET + "U!"}
    wrong |= {
        code[:a] + code[b] + code[a + 1 : b] + code[a] + code[b + 1 :] for a, b in combinations(range(10), 2)
    }
    for typed in wrong - {code}:
        with pytest.raises(InvalidCodeError, match="mistyped"):
            read_code(typed)
