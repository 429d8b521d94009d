"""Each stored format opens, and a backup that an earlier release made restores whole."""

import json

import pytest

from game.formats.studies import read_study
from game.storage.backup import KINDS
from game.storage.progress import Progress
from game.storage.results import Results
from game.storage.saves import Saves
from game.storage.streak import Streak
from tests.app.fakes import address_of
from tests.app.test_backup import backup, holding, restore
from tests.app.test_room import Friend
from tests.online.world import World
from tests.support import SAMPLES

RELEASED = (SAMPLES / "backup-1-full.json").read_bytes()  # saved by the release before saved game 3
TODAY = {
    "game:g": "saved-game-3",
    "results": "results-3",
    "progress": "progress-1",
    "stages": "stages-1",
    "attempts": "attempts-2",
    "streak": "streak-1",
    "phrases": "phrases-2",
    "tournament:t": "tournament-1",
    "ticket:t": "ticket-1",
    "bot:b": "bot-1",
}


def sample(name):
    return (SAMPLES / f"{name}.json").read_text(encoding="utf-8")


def saves_of_today():
    return Saves(
        holding({key: sample(name) for key, name in TODAY.items()} | json.loads(sample("room-3"))),
        pytest.fail,
    )


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: f"{kind.name}{kind.id_parts}")
def test_each_kind_has_a_sample_of_its_version_that_is_read_without_loss(kind):
    documents = saves_of_today().documents
    id = documents.ids(kind)[0]
    stored = json.loads(documents.text(kind, id))
    assert stored["version"] == kind.version
    assert json.loads(kind.text(documents.get(kind, id))).items() >= stored.items()


def test_version_2_of_a_study_opens():
    one, two = (read_study(address_of((SAMPLES / f"study-{n}.txt").read_text().strip())) for n in (1, 2))
    assert one == two and two.annotations


def test_a_backup_of_the_last_release_restores_whole():
    tab = restore(RELEASED)
    assert "It brought 6 games. It brought 2 online seats." in tab.text("#sheet")
    saves, items = Saves(tab.store, pytest.fail), json.loads(RELEASED)["items"]
    tables = [saves.load(key[5:]).table for key in items if key.startswith("game:")]
    old = [json.loads(text) for key, text in items.items() if key.startswith("game:")]
    assert [[*table.record.game.moves] for table in tables] == [each["record"]["moves"] for each in old]
    online, local, rated, review, resigned, analysis = tables
    assert (online.mode, rated.is_rated, rated.record.opponent) == ("online", True, 3)
    assert (local.record.name(0), local.record.name(1), local.undone) == ("Tom王", "Лена", ("c1-d1",))
    assert (resigned.record.outcome, resigned.record.opponent) == (((1,), "resignation"), 7)
    assert (review.record.tree.comment, analysis.record.tree.at(["a1-b1", "a1-a2"]).comment) == (
        "Начало 🦊",
        "Better",
    )
    progress = Progress(saves.documents)
    assert (progress.done("lesson"), progress.done("puzzle")) == ({3}, {1})
    assert (progress.attempts(), Streak(saves.documents).days()) == ([(1, True), (7, False)], {0})
    assert Results(saves.documents).standing().losses[3] == 1
    assert tab.store.items == items
    room = Friend(World(), "#room=H2KPC-B3ZKT", tab.store)
    assert (room.has("data-seat"), room.drawn) == (1, {"a1-b1": 1, "b1-c1": 2})
    assert "Show the others" in str(room.act("say").page.dialog)
    assert "here already" in restore(RELEASED, restore(backup(tab.store)).store).text("#sheet")
