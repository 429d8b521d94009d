"""A seeded walk over the screens: two devices with two tabs each, backups, and storage that fills.

`python -m tests.storage.walk STEPS` walks so many steps, in walks of 500 from seed 0.

The walk keeps its own family tree of every change that a screen makes. Whenever storage has room again, it checks that
each device holds the last of every branch that it has heard of, and nothing twice.
"""

import json
import sys
from base64 import b64encode
from random import Random
from unittest.mock import patch

from game.storage.kind import original_of
from game.storage.results import RESULTS, Results
from game.storage.revisions import GAME
from game.storage.rooms import SEAT
from game.storage.saves import Saves
from game.storage.store import MemoryStore
from tests.app.fakes import Tab
from tests.app.test_room import Friend
from tests.online.world import World
from tests.support import FakeEngine

LENGTH = 500
GAMES = ("?mode=local&size=2x2", "?mode=single&size=2x2&bot=1", "?mode=single&size=2x2&bot=2")


def refuse(message):
    raise AssertionError(message)


class BotsOnly(FakeEngine):
    def ask(self, request, on_reply, on_error):
        return super().ask(request, on_reply, on_error) if "bot" in request else lambda: None


class Device(MemoryStore):
    """A store that can fill, with what it ought to hold."""

    def __init__(self):
        super().__init__()
        self.is_full, self.tabs, self.rooms = False, [], []
        self.versions, self.results, self.seats = set(), set(), set()

    def set(self, key, text):
        return not (self.is_full and len(text) > len(self.items.get(key, ""))) and super().set(key, text)


def work_in(table):
    """Each move, by the way to it, and each word of a comment."""
    record = table.record
    lines = record.game.moves + table.undone
    work, path = {lines[: count + 1] for count in range(len(lines))} | {*record.forfeits}, []
    for depth, move, node in record.tree.walk():
        path[depth:] = [move]
        work |= {(*path[1:], word) for word in node.comment.split()} | ({(*path[1:],)} if depth else set())
    return frozenset(work)


class Walk:
    def __init__(self, seed):
        self.rng, self.world, self.devices = Random(seed), World(), [Device(), Device()]
        self.parents, self.work, self.backups, self.invitations = {}, {}, [], []
        self.words = self.forks = 0

    def run(self, steps):
        revise, note = Saves.revise, Results.note

        def on_revise(saves, save, table, now):
            made = revise(saves, save, table, now)
            version = original_of(save.id), saves._last_made[made.id]
            self.parents[version], self.work[version] = (version[0], save.revisions), work_in(table)
            saves.store.versions.add(version)
            return made

        def on_note(results, id, table, now):
            if table.counts_for and table.has_begun:
                results._documents.store.results.add(original_of(id))
            note(results, id, table, now)

        with (
            patch("os.urandom", self.rng.randbytes),
            patch.object(Saves, "revise", on_revise),
            patch.object(Results, "note", on_note),
        ):
            for device in self.devices:
                device.tabs = [Tab(GAMES[0], device, engine=BotsOnly) for _ in range(2)]
            for _ in range(steps):
                self.step(self.rng.choice(self.devices))
            self.exchange()
        return self

    def step(self, device):
        weights = {
            self.play: 45,
            self.use_a_tool: 16,
            self.open_a_game: 6,
            self.use_my_games: 10,
            self.hear_of_the_other_tab: 6,
            self.fill: 4,
            self.make_room: 3,
            self.reload: 2,
            self.back_up: 3,
            self.restore: 4,
            self.take_a_seat: 1,
        }
        [action] = self.rng.choices(list(weights), list(weights.values()))
        action(device, self.rng.choice(device.tabs))

    def play(self, device, tab):
        if tab.page.section != "game":
            self.use_my_games(device, tab)
        elif tab.wait(4).game.my_turn and tab.record.game.legal_moves:
            tab.draw(self.rng.choice(tab.record.game.legal_moves))

    def use_a_tool(self, device, tab):
        if tab.router._top.name == "review":
            self.words += 1
            typed = f"{tab.router.screen._draft} слово{self.words}."
            action = self.rng.choice(
                ["comment", "comment", "previous", "first", "delete", "promote", "undelete"]
            )
            tab.act(action, typed)
        elif tab.router._top.name == "play":
            offered = [
                action for action in ("undo", "redo", "rematch", "review") if tab.game.actions.get(action)
            ]
            tab.act(self.rng.choice([*offered * 3, "concede"]), "0")

    def open_a_game(self, device, tab):
        tab.follow(self.rng.choice([*GAMES, "?mode=analysis&size=2x2", ""]))

    def use_my_games(self, device, tab):
        rows = tab.follow("?view=games").router.screen._rows
        if rows:
            action = self.rng.choice(["open", "open", "open", "review-unrated", "delete", "undelete"])
            id = self.rng.choice(rows[:3])[0].id
            if action == "delete":  # every deletion is undone in the end, and only the last of one id can be
                tab.act("undelete", id)
            tab.act(action, id)

    def hear_of_the_other_tab(self, device, tab):
        tab.router.storage_changed()

    def fill(self, device, tab):
        device.is_full = True

    def make_room(self, device, tab):
        device.is_full = False
        for each in device.tabs + device.rooms:
            saves = each.router._ports.saves
            for id in list(saves.deleted):
                saves.undelete(id)
            each.wait(0).router.storage_changed()
            assert not saves.documents.unsaved
        while device.rooms:
            device.rooms.pop().vanish()
        self.check(device)

    def reload(self, device, tab):
        self.make_room(device, tab)
        tab.reload()

    def back_up(self, device, tab):
        self.make_room(device, tab)
        file = tab.follow("?view=backup").act("save").page.downloaded[1]
        known = [set(each) for each in (device.versions, device.results, device.seats)]
        self.backups.append((b64encode(file.encode()).decode(), *known))

    def restore(self, device, tab, backup=None):
        if self.backups:
            file, versions, results, seats = backup or self.rng.choice(self.backups[-4:])
            if alert := tab.follow("?view=backup").act("file", file).page.alert:
                assert device.is_full and "no room" in alert
            else:
                device.versions |= versions
                device.results |= results
                device.seats |= seats

    def take_a_seat(self, device, tab):
        self.make_room(device, tab)
        device.is_full = self.rng.random() < 0.5
        url = self.invitations.pop() if self.invitations else "?mode=online&clock=days"
        page = Friend(self.world, url, device)
        self.invitations += [f"#room={page.address['#room']}"] * ("mode" in url)
        device.seats.add(page.router.screen._player.room._saved.secret)
        device.rooms.append(page)

    def check(self, device):
        saves = Saves(device, refuse)
        held = [(original_of(id), saves.load(id).revisions) for id in saves.documents.ids(GAME)]
        assert len(held) == len(set(held)) and set(held) <= device.versions, "a game is doubled"
        ends = device.versions - {self.parents[each] for each in device.versions}
        for version in held:
            earlier = self.parents[version]
            while earlier in self.parents:
                assert earlier not in held, "an old copy stands beside a newer one"
                earlier = self.parents[earlier]
        for end in ends - set(held):  # only if another branch has had all that it has
            others = (each for each in device.versions - {end} if each[0] == end[0])
            work = self.work[end]
            assert not work or any(work <= self.work[each] for each in others), "work is lost"
            assert not work or any(each[0] == end[0] for each in held), "a game is lost"
        results = saves.documents.get(RESULTS) or {}
        ended = [id for id, each in results.items() if not each.is_abandoned and not id.endswith("+")]
        assert sorted(ended) == sorted(device.results), "a result is lost or doubled"
        secrets = [saves.documents.get(SEAT, id)["secret"] for id in saves.documents.ids(SEAT)]
        assert sorted(secrets) == sorted(device.seats), "a seat is lost or doubled"
        self.forks = len(held) - len({id for id, _revisions in held})

    def exchange(self):
        """In the end each restores the other's backup, and they must agree."""
        for device in self.devices:
            self.back_up(device, device.tabs[0])
        for device, backup in zip(self.devices, self.backups[:-3:-1], strict=True):
            self.restore(device, device.tabs[0], backup)
            self.check(device)
        one, other = (json.loads(device.get("results") or "{}") for device in self.devices)
        assert one == other, "the results differ"


if __name__ == "__main__":
    walks = []
    for seed in range(-(-int(sys.argv[1]) // LENGTH)):
        print("seed", seed, end="\r", flush=True)
        walk = Walk(seed).run(LENGTH)
        device = walk.devices[0]
        walks.append((len(walk.work), walk.words, len(device.results), len(device.seats), walk.forks))
    report = "{} steps: {} changes, {} edits of an analysis, {} results, {} seats and {} forks; none lost or doubled"
    print(report.format(len(walks) * LENGTH, *map(sum, zip(*walks, strict=True))))
