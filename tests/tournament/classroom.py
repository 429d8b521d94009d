"""A tournament on the in-memory relays and links, with a seeded clock."""

from game.app.tournament.keeping import Kept
from game.online.ports import Ports
from game.online.tournament.code import tournament_code
from game.online.tournament.organiser import Organiser
from game.online.tournament.player import Player
from game.online.transport.relays import EPHEMERAL_KIND, KIND
from game.storage.documents import Documents
from game.tournament.tournament import Settings, Tournament
from tests.online import world as online
from tests.online.fakes import Cipher
from tests.online.world import Tab, World, refuse

DESCRIPTION = 1_400  # characters, as a browser's with a few addresses is once encrypted


class LongCipher(Cipher):
    """So that only as many answers fit in a bulletin as really would."""

    def encrypt_for(self, author, text, done):
        super().encrypt_for(author, text.rjust(DESCRIPTION), done)


class Device(online.Device):
    def __init__(self, world, key, skew=0):
        super().__init__(world, key, skew)
        self.session = 0
        world.devices.append(self)

    def ports(self):
        self.tab = tab = Tab(self)
        self.cipher, self.session = LongCipher(tab, self.world.code), self.session + 1
        return Ports(tab, self.cipher, tab, tab, self.world.rng)


class Teacher(Device):
    def __init__(self, world, settings):
        super().__init__(world, "teacher")
        Kept(Documents(self.store, refuse), "id", Tournament(settings), "secret").save(0)

    def open(self):
        kept, ports = Kept.load(Documents(self.store, refuse), "id"), self.ports()
        kept.take_over(0)
        self.tournament = kept.tournament
        self.end = Organiser(kept.tournament, kept.session, ports, lambda: kept.save(0), lambda: None)
        return self

    def do(self, action, *arguments):
        getattr(self.tournament, action)(*arguments)
        self.end.settle()

    def remove(self, player):
        self.end.referee.remove(player, self.end.clock.now())
        self.end.settle()


class Pupil(Device):
    def __init__(self, world, key, skew=0):
        super().__init__(world, key, skew)
        self.games, self.drawn, self.resigned, self.end = {}, set(), set(), None

    def open(self):
        kept = self.end.kept if self.end else 0
        ports = self.ports()
        self.end = Player(self.world.code, self.session, kept, ports, self.keep, lambda: None)
        self.end.join(self.key)
        return self

    def keep(self, count, record):
        assert self.games.setdefault(count, record)._replace(seats=()) == record._replace(seats=())

    def move(self):
        end = self.end
        if self.tab.is_awake and end.my_turn:
            line = self.world.rng.choice(end.record.game.legal_moves)
            self.drawn.add((end.view.number, len(end.record.game.plies), line))
            end.play(line)
            return True
        if self.tab.is_awake and end.view and end.view.is_idle and end.is_answered:
            end.come_back()
        return False

    def resign(self):
        if self.tab.is_awake and self.end.is_playing:
            self.resigned.add(self.end.view.number)
            self.end.resign()


class Classroom(World):
    def __init__(self, seed=0, relays=1, has_direct_links=True, **settings):
        super().__init__(seed, relays, has_direct_links)
        self.code, self.pupils = tournament_code("teacher"), []
        self.teacher = Teacher(
            self, Settings(**{"size": "2x2", "clock": "1+1", "minutes": 1} | settings)
        ).open()

    @property
    def tournament(self):
        return self.teacher.tournament

    def enter(self, is_direct=True, skew=0, kind=Pupil):
        pupil = kind(self, f"pupil{len(self.pupils)}", skew)
        self.pupils.append(pupil.open())
        if not is_direct:
            self.cut.add(frozenset((pupil.key, "teacher")))
        return pupil

    def fill(self, count, is_direct=True):
        for _ in range(count):
            pupil = self.enter(is_direct)
            self.until(lambda pupil=pupil: pupil.end.view)
        self.run(2)
        return self

    def begin(self):
        self.teacher.do("start")
        self.until(lambda: sum(each.end.is_playing for each in self.pupils) >= len(self.pupils) // 2 * 2)
        return self

    def move(self):
        for pupil in self.pupils:
            pupil.move()

    def play_out(self, seconds=900):
        self.until(lambda: all(each.end.phase == "over" for each in self.pupils), seconds, self.move, 0.5)

    def limit_by_address(self, names):
        """Gives the relays the limits of these programs. The whole class counts as one sender."""
        for relay, name in zip(self.relays.values(), names, strict=True):
            if name == "proof of work":
                relay.refusal = "pow: difficulty 28 required"
            elif name == "khatru":
                relay.cap, relay.is_over_a_limit = 100, self._khatru()
            elif name != "strfry":
                relay.limit_as_nostream()
                relay.limits = relay.limits if name == "nostream" else [({KIND, EPHEMERAL_KIND}, 60, 60)]
                counted = relay.is_over_a_limit
                relay.is_over_a_limit = lambda event, counted=counted: counted(
                    event | {"pubkey": "one address"}
                )

    def _khatru(self):
        """Ten events, and then two more every three minutes."""
        start, taken = self.time, []

        def is_over(event):
            if len(taken) >= 10 + 2 * ((self.time - start) // 180):
                return True
            taken.append(event)
            return False

        return is_over

    def events_from(self, device):
        return sum(len(relay.received[device.key]) for relay in self.relays.values())


# Between them, the limits that public relays are known to have.
PUBLIC_RELAYS = ("strfry", "nostream", "khatru", "proof of work", "60 a minute")
NONE_UNLIMITED = ("nostream", *PUBLIC_RELAYS[1:])


def class_arrives(seed, names=PUBLIC_RELAYS, count=32, within=0):
    """Gives the room, and the seconds until all are in and linked directly."""
    room = Classroom(seed, 5, size="4x4", clock="3+2", minutes=20)
    room.limit_by_address(names)
    room.run(2)
    for _ in range(count):
        room.after(room.rng.uniform(0, within), room.enter)

    def are_in():
        return sum(bool(each.end.view and each.end.uplink.is_open) for each in room.pupils) == count

    return room, room.until(are_in, 600)
