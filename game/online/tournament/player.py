"""A player's end: asks until the organiser has heard, and shows the organiser's word with its own lines ahead."""

from collections.abc import Callable
from contextlib import suppress

from game.online.ports import Claim, Ports
from game.online.tournament.code import tournament_code
from game.online.tournament.mailbox import BULLETINS, Mailbox
from game.online.tournament.messages import (
    HEARTBEAT_SECONDS,
    SERIALS_A_SESSION,
    Notice,
    OwnGame,
    Request,
    View,
)
from game.online.tournament.uplink import Uplink
from game.online.transport.token_bucket import TokenBucket
from game.online.wire import Message
from game.rules.record import Record, Seat, clean_name
from game.tournament.packing import unpacked
from game.tournament.plain import from_plain, to_plain
from game.tournament.tournament import Settings

TICK_SECONDS = 0.5
AWAY_SECONDS = 2 * HEARTBEAT_SECONDS + 2
# Before asking again: if the organiser has spoken since, and if not. Each wait is twice the last.
RETRY_SECONDS, SILENCE_SECONDS, LONGEST_WAIT = 3.5, 8, 90
POSTS_A_SECOND, BURST = 0.7, 10
RUN_SECONDS = 1.5  # that the middle of a run of captures waits for a relay
LOOK_AGAIN_SECONDS = 20


class Player:
    def __init__(
        self,
        code: str,
        session: int,
        kept: int,
        ports: Ports,
        keep: Callable[[int, Record], None],
        changed: Callable[[], None],
    ) -> None:
        """`keep` hears of each finished game, with which of this player's it is, but not of the first `kept`."""
        self.code, self._ports, self._keep, self._changed = code, ports, keep, changed
        self.mailbox = Mailbox(ports, BULLETINS, self, self._send)
        self.clock, now = self.mailbox.clock, self.mailbox.clock.now()
        self.uplink = Uplink(ports, self.clock, self._on_link, self._on_link_change)
        self.notice: Notice | None = None
        self.view: View | None = None  # None until the organiser has admitted them
        self.settings, self.leaders = Settings(), list[tuple[int, str, float]]()
        self.record: Record | None = None  # of the latest game
        self.seat, self.name = 0, ""  # the name that they asked for; "" until they join
        self.heard_at = self.viewed_at = self._turn_began = self._looked_at = now
        self.is_closed = self._has_lost_touch = False
        self._organiser = ""
        self._request = Request(session * SERIALS_A_SESSION)
        self._latest = self._tries = self._confirmed = 0
        self._lines: list[tuple[str, int]] = []  # of the latest game, as far as this page has seen it
        self._kept = set(range(1, kept + 1))
        self._posts = TokenBucket(POSTS_A_SECOND, BURST, now)
        self._tick()

    @property
    def phase(self) -> str:
        return self.notice.phase if self.notice else ""

    @property
    def seconds_left(self) -> float:
        return max(0, self.view.seconds_left - self._seconds_since(self.viewed_at)) if self.view else 0

    def _seconds_since(self, time: float) -> float:
        """For which the clocks have run."""
        stopped_at = self.heard_at if self.phase == "running" else self.viewed_at
        return max(0, (self.clock.now() if self.is_running else stopped_at) - time)

    @property
    def is_playing(self) -> bool:
        return bool(self.record and not self.record.is_over and self.phase != "over")

    @property
    def is_answered(self) -> bool:
        return bool(self.view and self.view.seen >= self._request.serial)

    @property
    def is_cut_off(self) -> bool:
        """Whether it is this device that has no network."""
        return not self.uplink.is_open and self.clock.now() - self.mailbox.had_relay_at > HEARTBEAT_SECONDS

    @property
    def is_out_of_touch(self) -> bool:
        if self.uplink.is_open or self.phase in ("", "over"):
            return False
        expects_news = self.phase == "running" or (self.name and not self.is_answered)
        return self._has_lost_touch or bool(expects_news and self.clock.now() - self.heard_at > AWAY_SECONDS)

    @property
    def is_running(self) -> bool:
        return self.phase == "running" and not self.is_out_of_touch

    @property
    def my_turn(self) -> bool:
        return bool(self.record and self.is_playing and self.is_running and self.record.turn == self.seat)

    def clocks(self) -> list[float]:
        assert self.record
        left = [self.record.time_left(seat) / 1000 for seat in range(2)]
        if self.is_playing and self.record.is_timed:
            left[self.record.turn] -= self.turn_seconds
        return [max(0, each) for each in left]

    @property
    def turn_seconds(self) -> float:
        return self._seconds_since(self._turn_began)

    def join(self, name: str) -> None:
        self.name, self.heard_at = name, self.clock.now()
        self._ask(name=name)

    def play(self, line: str) -> None:
        if self.record and self.my_turn:
            now = self.clock.now()
            used = int(1000 * max(0, now - self._turn_began))
            self._lines[len(self.record.game.plies) :] = [(line, used)]
            self.record, self._turn_began = _ahead(self.record, line, used), now
            self._ask()

    def resign(self) -> None:
        self._ask(resigns=True)

    def come_back(self) -> None:
        self._ask(is_ready=True)

    def leave(self) -> None:
        """A direct link says so by closing. A relay needs a moment."""
        if self.view and not self.uplink.is_open and self.phase != "over":
            self._ask(is_gone=True)
        self.close()

    def close(self) -> None:
        self.is_closed = True
        self.uplink.close()
        self.clock.after(1, self.mailbox.close)

    def _ask(self, **wishes: str | bool) -> None:
        self._request = self._request._replace(serial=self._request.serial + 1, **wishes)  # type: ignore[arg-type]
        self._tries = 0
        self._send()

    def _message(self) -> Message:
        drawn = len(self.record.game.plies) if self.record else 0
        request = self._request._replace(
            at=self._confirmed,
            lines=self._lines[self._confirmed : drawn],
            kept=self.kept,
            is_throttled=self.mailbox.was_throttled,
            offer=self.uplink.offer,
            description=self.uplink.description,
        )
        return to_plain(request)

    @property
    def kept(self) -> int:
        """How many games, from the first on with none missing."""
        return min(set(range(1, len(self._kept) + 2)) - self._kept) - 1

    def _send(self) -> None:
        mailbox, now, serial = self.mailbox, self.clock.now(), self._request.serial
        if self.is_closed or not self._wants_in():
            return
        self.uplink.connect(self._organiser, serial)
        if self.is_answered:
            return
        if self.uplink.is_open:
            if not self._tries:
                self._tries = 1
                self.uplink.send(self._message())
            return
        has_lines = bool(self.record and len(self.record.game.plies) > self._confirmed)
        waited = now - mailbox.posted_at
        if serial in mailbox.holding.values():
            first = RETRY_SECONDS if self.heard_at > mailbox.posted_at + 1 else SILENCE_SECONDS
            if waited < min(first * 2 ** max(0, self._tries - 1 - 2 * has_lines), LONGEST_WAIT):
                return
            mailbox.holding.clear()
            mailbox.relays.append(mailbox.relays.pop(0))
        elif (has_lines and self.my_turn and waited < RUN_SECONDS) or (
            self.uplink.is_describing and not has_lines
        ):
            return
        ready = [each for each in mailbox.ready() if each in mailbox.carriers]
        if ready and self._posts.take(1, now):
            self._tries = min(self._tries + 1, 10)
            mailbox.post(self._message(), ready[:1], serial)

    def _wants_in(self) -> bool:
        return bool(self.notice and self.name and not (self.view and self.view.is_removed))

    def _tick(self) -> None:
        if self.is_closed:
            return
        now = self.clock.now()
        self.mailbox.tick()
        self.uplink.check(now)
        if (not self.notice or self.is_out_of_touch) and now - self._looked_at > LOOK_AGAIN_SECONDS:
            self._looked_at = now
            for relay in self.mailbox.relays:  # one may have failed to pass on the last bulletin
                relay.subscribe()
        self._send()
        self.clock.after(TICK_SECONDS, self._tick)
        self._changed()

    def _on_link_change(self, was_lost: bool) -> None:
        self._has_lost_touch |= was_lost
        if self.uplink.description or not self.is_answered:
            self._ask()
        self._changed()

    def _on_link(self, message: Message) -> None:
        self._hear(message, True)

    def knows(self, author: str) -> bool:
        return author == self._organiser

    def wants(self, author: str) -> bool:
        return not self.uplink.is_open and self._organiser in ("", author)

    def on_mail(self, author: str, message: Message, age: float) -> None:
        def verified(is_true: bool) -> None:
            if is_true and self.wants(author):
                self._organiser = author
                with suppress(ValueError):  # a bad message is dropped
                    self._hear(message, not age)

        notice = from_plain(Notice, message.get("notice"))
        if self.knows(author):
            verified(True)
        elif tournament_code(notice.key) == self.code:
            self._ports.signer.verify([Claim(notice.key, author, notice.proof)], verified)

    def _hear(self, message: Message, is_live: bool) -> None:
        match message:
            case {"serial": int(serial), "notice": data, "views": dict(views)} if not self.is_closed:
                if serial <= self._latest:
                    return
                notice, own = from_plain(Notice, data), views.get(self._ports.cipher.author)
                self.settings = from_plain(Settings, notice.settings).checked()
                self.leaders = [*map(_leader, notice.leaders)]
                before, self.notice, self._latest = self.notice, notice, serial
                if own is not None:
                    self._take(from_plain(View, own))
                has_lines = self.record and len(self.record.game.plies) > self._confirmed
                is_behind = self.view and self.kept < self.view.number - 1
                is_unheard = (has_lines and notice.phase == "running") or is_behind
                was_shut = (
                    before
                    and not self.view
                    and (before.is_locked, before.is_full) > (notice.is_locked, notice.is_full)
                )
                if (
                    was_shut
                    or (before and before.session != notice.session)
                    or (is_unheard and self.is_answered)
                ):
                    self._ask()
        if is_live:
            if self._has_lost_touch:
                self.uplink.note_return(self.clock.now() - self.heard_at)
            self.heard_at, self._has_lost_touch = self.clock.now(), False
        self._changed()

    def _take(self, view: View) -> None:
        size, clock, now = self.settings.size, self.settings.clock, self.clock.now()
        for game in [from_plain(OwnGame, each) for each in view.games]:
            seat, names = min(game.seat, 1), [clean_name(view.name), clean_name(game.opponent)]
            record = unpacked(game.play, size, clock)._replace(seats=tuple(map(Seat, names[:: 1 - 2 * seat])))
            if record.is_over and game.number not in self._kept:
                self._kept.add(game.number)
                self._keep(game.number, record)
            if game.number == view.number:
                self._follow(record, seat, game.number, now - view.spent / 1000)
        self.view, self.viewed_at = view, now
        self.uplink.take_answer(view.offer, view.answer)

    def _follow(self, record: Record, seat: int, count: int, turn_began: float) -> None:
        """Our lines that the organiser lacks stay on top. After its reload they may be ones that it once had."""
        moves = record.game.moves
        if count != self._request.number:
            self._request, self._lines = (
                self._request._replace(number=count, resigns=False, is_ready=False),
                [],
            )
        if tuple(line for line, _time in self._lines[: len(moves)]) != moves:
            self._lines = [(line, 0) for line in moves]
        self._confirmed, self.seat = len(moves), seat
        for line, milliseconds in self._lines[len(moves) :]:
            if record.is_over or record.turn != seat:
                break
            record = _ahead(record, line, milliseconds)
        if len(record.game.plies) == len(moves):
            self._turn_began = turn_began
        self.record = record


def _ahead(record: Record, line: str, milliseconds: int) -> Record:
    """Only the organiser says whether a line came too late."""
    return record.play(line, min(milliseconds, record.time_left(record.turn) - 1))


def _leader(row: object) -> tuple[int, str, float]:
    match row:
        case [int(rank), name, int(half_points)] if 0 <= half_points < 2**32:
            return rank, clean_name(name), half_points / 2
    raise ValueError("A line of the standings is damaged.")
