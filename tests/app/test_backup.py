"""A backup takes everything to another device, merges there, and changes nothing if it is bad."""

import json
from base64 import b64encode

import pytest

from game.storage.backup import LONGEST_BACKUP
from game.storage.store import MemoryStore
from tests.app.fakes import Tab
from tests.support import SAMPLES, SmallStore

SAMPLE = (SAMPLES / "backup-1.json").read_bytes()
ITEMS = json.loads(SAMPLE)["items"]


def backup(store):
    return Tab("?view=backup", store).press("Save a backup").page.downloaded[1].encode()


def restore(file, store=None):
    return Tab("?view=backup", store).act("file", b64encode(file).decode())


def games(store):
    saves = [json.loads(text) for key, text in store.items.items() if key.startswith("game:")]
    return sorted(" ".join(save["record"]["moves"]) for save in saves)


def holding(items):
    store = MemoryStore()
    store.items = dict(items)
    return store


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_it_arrives_whole_even_if_an_editor_saved_it_and_a_second_time_changes_nothing(encoding):
    file = json.dumps(json.loads(SAMPLE), indent=2, ensure_ascii=False).replace("\n", "\r\n").encode(encoding)
    tab = restore(file)
    assert "It brought 2 games. It brought 1 online seat." in tab.text("#sheet")
    assert (tab.store.items, tab.page.has_reloaded_settings) == (ITEMS, True)
    assert "here already" in restore(file, tab.store).text("#sheet")
    assert tab.store.items == json.loads(backup(tab.store))["items"] == ITEMS


def test_progress_results_and_streak_are_united():
    mine = {
        "progress": '{"version":1,"lesson":[2,3],"puzzle":[]}',
        "streak": '{"version":1,"days":[5]}',
        "results": '{"version":1,"games":{"mine":"7 9 2 1"}}',
        "settings": '{"version":1,"theme":"light","language":"de"}',
    }
    merged = {key: json.loads(text) for key, text in restore(SAMPLE, holding(mine)).store.items.items()}
    assert (merged["progress"]["lesson"], merged["streak"]["days"]) == (
        [1, 2, 3],
        [5, 19_990, 20_000, 20_001],
    )
    assert len(merged["results"]["games"]) == 4
    assert (merged["settings"]["theme"], merged["settings"]["language"]) == ("dark", "de")


def test_the_copy_that_has_gone_further_wins_and_two_that_parted_are_both_kept():
    phone = Tab("?mode=local").draw("a1-b1")
    early = backup(phone.store)
    laptop = restore(early).act("new").press("Continue")
    restore(backup(phone.draw("b1-c1").store), laptop.store)
    assert games(restore(early, laptop.store).store) == ["a1-b1 b1-c1"]
    laptop.reload().draw("c1-d1")
    phone.draw("d1-e1")
    for _ in range(2):
        restore(backup(phone.store), laptop.store)
        restore(backup(laptop.store), phone.store)
        assert games(phone.store) == games(laptop.store) == ["a1-b1 b1-c1 c1-d1", "a1-b1 b1-c1 d1-e1"]


def test_a_seat_is_replaced_only_by_a_later_copy_of_itself():
    [key] = (key for key in ITEMS if key.startswith("room:") and key.count(":") == 1)
    room = json.loads(ITEMS[key])
    for time in (room["time"] + 1, 0):
        after = restore(SAMPLE, holding({key: json.dumps(room | {"time": time})})).store
        assert json.loads(after.get(key))["time"] == max(time, room["time"])


def test_a_game_that_storage_refused_is_in_the_backup():
    tab = Tab("?mode=local", SmallStore(0)).draw("a1-b1").follow("?view=backup").press("Save a backup")
    assert games(restore(tab.page.downloaded[1].encode()).store) == ["a1-b1"]


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (b"", "not a backup"),
        (b"\x89PNG\xff\x00", "not a backup"),
        ((SAMPLES / "record-1.txt").read_bytes(), "use Import"),
        (SAMPLE[:-40], "cut short"),
        (SAMPLE.replace(b"c3-d3", b"c3-d4"), "altered"),
        (SAMPLE.replace(b'"version":1', b'"version":2', 1), "newer version"),
        (b'{"format":"dots-and-boxes-backup","items":[]}', "altered"),
        (b" " * (LONGEST_BACKUP + 1), "too large"),
        (SAMPLE, "no room"),
    ],
    ids=range(9),
)
def test_a_bad_file_or_a_full_store_changes_nothing(file, cause):
    store = SmallStore(len(SAMPLE) // 2)
    store.items = dict(before := {"progress": '{"version":1,"lesson":[2],"puzzle":[]}'})
    tab = restore(file, store)
    assert (cause in tab.page.alert, store.items) == (True, before)
