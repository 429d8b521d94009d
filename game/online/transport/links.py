"""Direct links to the other players: offered and answered through the relays, and tried again until one holds.

An offer or an answer holds its sender's addresses, so each is encrypted for the one player that it is meant for.
"""

from collections.abc import Callable
from typing import Any

from game.online.log.status import Status
from game.online.ports import Cipher, Link, Sockets
from game.online.transport.token_bucket import TokenBucket
from game.online.wire import Message, write_message
from game.ports import Clock

# Retries go in rounds, one event for all of them, to stay within the budget of an idle player.
ROUND_SECONDS = 20
HANDSHAKE_SECONDS = 10
EAGER_TRIES, LATER_SECONDS = 10, 120
SILENT_SECONDS = 8  # after which an open link is taken for dead
LONGEST_DESCRIPTION = 4_700  # once it is encrypted
MOST_SIGNALS = 16
# A message costs one unit, and one more for each thousand characters.
UNITS_A_SECOND, BURST = 100, 500


class Attempt:
    """One connection to one page. The player with the lower key offers."""

    def __init__(self, peer: Status, id: str, tries: int, now: float) -> None:
        self.peer, self.id, self.tries = peer, id, tries
        self.link: Link | None = None
        self.description: str | None = None
        self.is_open = self.is_answered = self.has_closed = False
        self.opened_at = self.time = now  # of the last progress
        self.bucket = TokenBucket(UNITS_A_SECOND, BURST, now)

    def close(self) -> None:
        if self.link:
            self.link.close()
        self.link, self.is_open, self.description = None, False, ""


class Links:
    def __init__(
        self,
        network: Sockets,
        cipher: Cipher,
        clock: Clock,
        key: str,
        tab: int,
        listener: Callable[[str, str, str], None],
    ) -> None:
        """The listener is told a player's key, then "open", "close", "description" or "message", and a text."""
        self.network, self.clock, self.key, self.tab, self.listener = network, clock, key, tab, listener
        self.cipher = cipher
        self.attempts: dict[str, Attempt] = {}
        self._signals: dict[str, tuple[int, dict[str, Any]]] = {}  # for us, by author, with their dates
        self._next_round = clock.now() + ROUND_SECONDS
        self._count = 0
        self._has_news = False

    @property
    def open(self) -> list[str]:
        return [key for key, attempt in self.attempts.items() if attempt.is_open]

    def send(self, key: str, message: Message) -> None:
        attempt = self.attempts.get(key)
        if attempt and attempt.link and attempt.is_open:
            attempt.link.send(write_message(message))

    def charge(self, key: str, characters: int) -> bool:
        return self.attempts[key].bucket.take(1 + characters / 1000, self.clock.now())

    def close(self) -> None:
        for attempt in self.attempts.values():
            attempt.close()

    def on_signals(self, author: str, time: int, signals: object) -> None:
        signal: Any = signals.get(str(self.tab)) if isinstance(signals, dict) else None
        match signal:
            case {"id": str(), "tries": int(), "sdp": str(sdp)} if 0 < len(sdp) <= LONGEST_DESCRIPTION:
                if time > self._signals.get(author, (0,))[0]:
                    if len(self._signals) >= MOST_SIGNALS:
                        del self._signals[next(iter(self._signals))]
                    self._signals[author] = time, signal

    def settle(self, peers: list[Status]) -> Message | None:
        """Works toward a link with each of these players. Returns what to post on the relays, if anything."""
        now = self.clock.now()
        if is_round := now >= self._next_round:
            self._next_round = now + ROUND_SECONDS
        for key, attempt in list(self.attempts.items()):
            if attempt.is_open and now - attempt.time > SILENT_SECONDS:
                self._on_link(attempt, "close", "")
            elif not attempt.is_open and all(peer.key != key for peer in peers):
                self.attempts.pop(key).close()
        for peer in peers:
            known = self.attempts.get(peer.key)
            if known and known.peer.tab != peer.tab:
                self.attempts.pop(peer.key).close()
            signal = self._signals.get(peer.author, (0, None))[1]
            (self._offer if self.key < peer.key else self._answer)(peer, signal, is_round)
        if not self._has_news or any(each.description is None for each in self.attempts.values()):
            return None
        self._has_news = False
        pending = [each for each in self.attempts.values() if each.description and not each.is_open]
        signals = {
            str(each.peer.tab): {"id": each.id, "tries": each.tries, "sdp": each.description}
            for each in pending
        }
        return {"signals": signals} if signals else None

    def _offer(self, peer: Status, answer: dict[str, Any] | None, is_round: bool) -> None:
        attempt, now = self.attempts.get(peer.key), self.clock.now()
        if attempt is None or attempt.has_closed:
            tries = 0
        elif answer and answer["id"] == attempt.id and attempt.link and not attempt.is_answered:
            attempt.is_answered, attempt.time = True, now
            return self._decrypt(attempt, answer["sdp"], attempt.link.accept)
        else:
            wait = HANDSHAKE_SECONDS if attempt.is_answered else ROUND_SECONDS + HANDSHAKE_SECONDS
            if attempt.is_open or not is_round or now - attempt.time < wait:
                return None
            if attempt.tries >= EAGER_TRIES and now - attempt.time < LATER_SECONDS:
                return None
            tries = attempt.tries + 1
        self._count += 1
        return self._start(Attempt(peer, f"{self.tab}.{self._count}", tries, now), "")

    def _answer(self, peer: Status, offer: dict[str, Any] | None, is_round: bool) -> None:
        if offer and offer["id"].startswith(f"{peer.tab}.") and (is_round or not offer["tries"]):
            self._signals[peer.author] = self._signals[peer.author][0], {}
            attempt = self.attempts.get(peer.key)
            if attempt is None or attempt.id != offer["id"]:
                self._start(Attempt(peer, offer["id"], offer["tries"], self.clock.now()), offer["sdp"])

    def _start(self, attempt: Attempt, offer: str) -> None:
        def connect(sdp: str) -> None:
            attempt.link = self.network.link(sdp, lambda kind, text: self._on_link(attempt, kind, text))

        if earlier := self.attempts.get(attempt.peer.key):
            earlier.close()
        self.attempts[attempt.peer.key] = attempt
        if offer:
            self._decrypt(attempt, offer, connect)
        else:
            connect("")

    def _decrypt(self, attempt: Attempt, text: str, use: Callable[[str], None]) -> None:
        def done(sdp: str) -> None:
            if not sdp:
                attempt.close()
            elif attempt.description != "":  # or it was closed meanwhile
                use(sdp)

        self.cipher.decrypt_from(attempt.peer.author, text, done)

    def _describe(self, attempt: Attempt, text: str) -> None:
        if attempt.link:
            attempt.description, self._has_news = text if len(text) <= LONGEST_DESCRIPTION else "", True
            self.listener(attempt.peer.key, "description", "")

    def _on_link(self, attempt: Attempt, kind: str, text: str) -> None:
        if kind == "close":
            # One that worked for a while is worth a new offer at once. One that flaps must wait its round.
            attempt.has_closed = attempt.is_open and self.clock.now() - attempt.opened_at > ROUND_SECONDS
            attempt.close()
        else:
            attempt.time = self.clock.now()
        if kind == "description":
            self.cipher.encrypt_for(attempt.peer.author, text, lambda made: self._describe(attempt, made))
            return
        if kind == "open":
            attempt.is_open, attempt.opened_at = True, attempt.time
        if kind != "message" or self.charge(attempt.peer.key, len(text)):
            self.listener(attempt.peer.key, kind, text)
