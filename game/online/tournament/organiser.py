"""The organiser's end: admits players, hands their requests to the referee, and tells each what concerns them."""

from collections.abc import Callable

from game.formats.json_text import write_object
from game.online.ports import Ports
from game.online.tournament.mailbox import REQUESTS, Mailbox
from game.online.tournament.messages import (
    HEARTBEAT_SECONDS,
    SERIALS_A_SESSION,
    Notice,
    OwnGame,
    Request,
    View,
)
from game.online.tournament.paths import Path
from game.online.transport.token_bucket import TokenBucket
from game.online.wire import LONGEST_MESSAGE, Message
from game.tournament.plain import from_plain, to_plain
from game.tournament.referee import LONGEST_GAP, Referee
from game.tournament.tournament import MOST_PLAYERS, Tournament

TICK_SECONDS = 0.5
STALE_SECONDS = 120  # a request that a relay has held for longer does not show that its player is here
POSTS_A_SECOND, BURST = 0.75, 10  # under the 60 a minute that relays commonly allow
GAME_GAP, OTHER_GAP = 0.15, 1.0  # between bulletins, so that one serves many
STORING_SECONDS = 3  # for lines and the time. Players send again any lines that a crash has lost.
THROTTLED_SECONDS = 20
LEADERS = 10
MOST_ENTRANTS = 4 * MOST_PLAYERS  # with those who were removed


class Organiser:
    def __init__(
        self,
        tournament: Tournament,
        session: int,
        ports: Ports,
        save: Callable[[], None],
        changed: Callable[[], None],
    ) -> None:
        """`changed` hears of what should be shown soon. It is also called at every tick."""
        self.tournament, self._ports, self._save, self._changed = tournament, ports, save, changed
        self.mailbox = Mailbox(ports, REQUESTS, self, self._post_soon)
        self.clock, now = self.mailbox.clock, self.mailbox.clock.now()
        self.referee = Referee(tournament, now)
        self.paths: list[Path] = []
        self._players: dict[str, int] = {}
        self._add_paths()
        self._notice = Notice(session, ports.signer.key)
        self._serial = session * SERIALS_A_SESSION
        self._posts = TokenBucket(POSTS_A_SECOND, BURST, now)
        self._stored: object = None
        self._is_post_due = self.is_closed = False
        self._stored_at = self._running_since = now
        self._throttled_at = float("-inf")
        self._standings: dict[int, tuple[int, int]] = {}
        ports.signer.sign(ports.cipher.author, self._signed)
        self._forget_exit = ports.network.before_exit(self.store)
        self._tick()

    def _signed(self, proof: str) -> None:
        self._notice = self._notice._replace(proof=proof)
        self._post_soon()

    def _add_paths(self) -> None:
        for player, entrant in enumerate(self.tournament.entrants[len(self.paths) :], len(self.paths)):
            self._players[entrant.key] = player
            hear = lambda message, player=player: self._on_link(player, message)  # noqa: E731
            self.paths.append(Path(entrant.key, self._ports, self.clock, hear, self._post_soon))

    @property
    def in_touch_at(self) -> float:
        return max([self.mailbox.accepted_at, *(path.heard_at for path in self.paths if path.is_direct)])

    @property
    def is_cut_off(self) -> bool:
        """So the clocks stand still."""
        now = self.clock.now()
        if self.tournament.phase == "running":
            return now - max(self.in_touch_at, self._running_since) > LONGEST_GAP
        return now - max(self.in_touch_at, self.mailbox.had_relay_at) > LONGEST_GAP

    @property
    def is_throttled(self) -> bool:
        """Whether relays hold up somebody who has no other path."""
        return self.clock.now() - self._throttled_at < THROTTLED_SECONDS

    def knows(self, author: str) -> bool:
        return author in self._players

    def _is_full(self) -> bool:
        return len(self.tournament.players) >= MOST_PLAYERS or len(self.paths) >= MOST_ENTRANTS

    def wants(self, author: str) -> bool:
        tournament = self.tournament
        return self.knows(author) or not (
            tournament.is_locked or tournament.phase == "over" or self._is_full()
        )

    def on_mail(self, author: str, message: Message, age: float) -> None:
        request = from_plain(Request, message)
        if self.is_closed or age > STALE_SECONDS or not self.wants(author):
            return
        if not self.knows(author):
            self.tournament.add(request.name, key=author)
            self._add_paths()
        path = self.paths[player := self._players[author]]
        if request.serial >= path.request.serial:
            path.is_present, path.is_owed = not request.is_gone, True
            if request.is_throttled and not request.description:
                self._throttled_at = self.clock.now()
            if not self.tournament.entrants[player].is_removed:
                path.take_offer(request.offer, request.description)
            self._take(player, request)

    def _on_link(self, player: int, message: Message) -> None:
        """Every beat gets an answer, which spreads the work of telling all of a change in the standings."""
        if "serial" in message:
            self.paths[player].is_owed = True
            self._take(player, from_plain(Request, message))
        else:
            self._tell(player)

    def _take(self, player: int, request: Request) -> None:
        referee, now = self.referee, self.clock.now()
        self.paths[player].request = request
        if request.number == len(referee.games.get(player, ())):
            lines = []
            for each in request.lines:
                match each:
                    case [str(line), int(milliseconds)] if 0 <= milliseconds < 2**32:
                        lines.append((line, milliseconds / 1000))
                    case _:
                        break
            referee.play(player, request.at, lines, now)
            if request.resigns:
                referee.resign(player, now)
            if request.is_ready:
                referee.idle.discard(player)
        self.settle()

    def _tick(self) -> None:
        if self.is_closed:
            return
        now, referee = self.clock.now(), self.referee
        if self.mailbox.tick():
            referee.skip_to(now)
        for path in self.paths:
            path.check(now)
        referee.keep_time(now, self.in_touch_at, self._reachable_at)
        if not self.is_cut_off:
            referee.pair(now, {player for player, path in enumerate(self.paths) if path.is_present})
        self.settle()
        if now - self._stored_at > STORING_SECONDS:
            self.store()
        self.clock.after(TICK_SECONDS, self._tick)
        self._changed()

    def _reachable_at(self, player: int) -> float | None:
        path = self.paths[player]
        return None if path.is_owed_a_game else path.heard_at if path.is_direct else self.mailbox.accepted_at

    def store(self) -> None:
        self._stored_at = self.clock.now()
        self._save()

    def settle(self) -> None:
        """To be called after any change to the tournament. A result is stored before anybody hears of it."""
        tournament, touched = self.tournament, self.referee.touched
        facts = (
            tournament.settings,
            tournament.phase,
            tournament.is_locked,
            tournament.entrants,
            tournament.pairings,
        )
        if facts != self._stored:
            self._stored = *facts[:3], tournament.entrants[:], tournament.pairings[:]
            self.store()
            self._add_paths()
            self._renew_notice()
        while touched:
            path = self.paths[touched.pop()]
            path.is_owed = path.is_owed_a_game = True
        for player, path in enumerate(self.paths):
            if path.is_owed and path.is_direct:
                self._tell(player)
        self._post_soon()

    def _renew_notice(self) -> None:
        tournament, before = self.tournament, self._notice
        lines, names = tournament.standings(), tournament.names
        self._standings = {line.player: (line.rank, int(2 * line.points)) for line in lines}
        self._notice = notice = before._replace(
            settings=to_plain(tournament.settings),
            phase=tournament.phase,
            is_locked=tournament.is_locked,
            is_full=self._is_full(),
            players=len(lines),
            round=tournament.round,
            rounds=tournament.rounds,
            leaders=[[line.rank, names[line.player], int(2 * line.points)] for line in lines[:LEADERS]],
        )
        if (notice.phase, notice.round) != (before.phase, before.round):
            self._running_since = self.clock.now()
            self.referee.touched.update(tournament.players)

    def _view(self, player: int) -> View:
        tournament, path, entrant = self.tournament, self.paths[player], self.tournament.entrants[player]
        numbers, games = self.referee.games.get(player, []), []
        for index in sorted({min(path.request.kept, len(numbers) - 1), len(numbers) - 1} - {-1}):
            first, second, *_rest = tournament.pairings[numbers[index]]
            seat, other = (0, second or 0) if first == player else (1, first)
            game = OwnGame(
                index + 1, seat, tournament.entrants[other].name, tournament.packed(numbers[index])
            )
            games.append(to_plain(game))
        return View(
            path.request.serial,
            entrant.name,
            *self._standings.get(player, (0, 0)),
            is_removed=entrant.is_removed,
            is_idle=player in self.referee.idle,
            has_bye=bool(tournament.round) and tournament.pairings[-1][:2] == (player, None),
            number=len(numbers),
            games=games,
            offer=path.offer,
            answer=path.answer,
        )

    def _timed(self, player: int, view: View) -> Message:
        number, now = self.referee.game_of(player), self.clock.now()
        spent = 0 if number is None else self.referee.turns[number].reading(now)
        return to_plain(
            view._replace(spent=int(1000 * spent), seconds_left=int(self.tournament.seconds_left))
        )

    def _message(self, views: Message) -> Message:
        self._serial += 1
        return {"serial": self._serial, "notice": to_plain(self._notice), "views": views}

    def _note_told(self, path: Path) -> None:
        path.is_owed, path.is_owed_a_game, path.told_at = False, False, self.clock.now()

    def _tell(self, player: int) -> None:
        path = self.paths[player]
        if path.is_owed or path.told is not self._notice:
            path.send(self._message({path.author: self._timed(player, self._view(player))}))
            path.told = self._notice
            self._note_told(path)
        else:
            path.send({})

    def _post_soon(self, seconds: float = 0) -> None:
        if not self._is_post_due and not self.is_closed:
            self._is_post_due = True
            self.clock.after(seconds, self._post)

    def _post(self) -> None:
        """One bulletin serves all who have no direct link, and any newcomer."""
        self._is_post_due, mailbox, now, notice = False, self.mailbox, self.clock.now(), self._notice
        by_relay = {
            player: path
            for player, path in enumerate(self.paths)
            if not path.is_direct
            and (path.is_present or path.is_owed or self.referee.game_of(player) is not None)
        }
        owed = [path for path in by_relay.values() if path.is_owed and not path.is_answering]
        is_needed = bool(by_relay) or not any(path.is_direct for path in self.paths)
        is_beat = notice.phase == "running" and is_needed and now - mailbox.stored_at >= HEARTBEAT_SECONDS
        is_for_all = owed or is_beat or (mailbox.posted_at > mailbox.stored_at and mailbox.can_store())
        label = notice.settings, notice.phase, notice.is_locked, notice.is_full
        relays = [each for each in mailbox.ready() if is_for_all or mailbox.holding.get(each) != label]
        if (is_needed or notice.phase == "lobby") and mailbox.was_throttled:
            self._throttled_at = now
        if self.is_closed or not relays or not notice.proof:
            return None
        gap = GAME_GAP if any(path.is_owed_a_game for path in owed) else OTHER_GAP
        if (wait := mailbox.posted_at + gap - now) > 0 or not self._posts.take(1, now):
            return self._post_soon(wait + 0.01 if wait > 0 else GAME_GAP)
        views: Message = {}
        room = LONGEST_MESSAGE - len(write_object(to_plain(notice))) - 100
        for player, path in sorted(by_relay.items(), key=lambda each: (not each[1].is_owed, each[1].told_at)):
            view = self._timed(player, self._view(player))
            if (room := room - len(write_object(view)) - len(path.author) - 4) < 0:
                break
            views[path.author] = view
            if is_for_all:
                self._note_told(path)
        return mailbox.post(self._message(views), relays, label)

    def close(self) -> None:
        self.is_closed = True
        self._forget_exit()
        self.mailbox.close()
        for path in self.paths:
            path.close()
