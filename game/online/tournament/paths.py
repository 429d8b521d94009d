"""The organiser's path to one player."""

from collections.abc import Callable
from contextlib import suppress

from game.online.ports import Link, Ports
from game.online.tournament.messages import HANDSHAKE_SECONDS, LONGEST_DESCRIPTION, SILENT_SECONDS, Request
from game.online.transport.token_bucket import TokenBucket
from game.online.wire import Message, read_message, write_message
from game.ports import Clock

UNITS_A_SECOND, BURST = 20, 60  # a message costs one, and one more for each thousand characters
ANSWER_SECONDS = 5 * HANDSHAKE_SECONDS  # for which an answer is kept, since relays may be slow to take it
OFFERS_A_SECOND, OFFERS_AT_ONCE = 0.05, 4  # a browser allows only so many connections


class Path:
    def __init__(
        self,
        author: str,
        ports: Ports,
        clock: Clock,
        hear: Callable[[Message], None],
        changed: Callable[[], None],
    ) -> None:
        self.author, self._ports, self._clock, self._hear, self._changed = author, ports, clock, hear, changed
        self.request = Request()  # their latest
        self.is_present = self.is_direct = False
        self.is_owed = self.is_owed_a_game = False  # news of any kind, and of a kind that starts their clock
        self.heard_at = self.told_at = float("-inf")
        self.told: object = None
        self.offer, self.answer = 0, ""
        self.is_answering = False
        self._link: Link | None = None
        self._bucket = TokenBucket(UNITS_A_SECOND, BURST, clock.now())
        self._offers = TokenBucket(OFFERS_A_SECOND, OFFERS_AT_ONCE, clock.now())
        self._progress_at, self._tries = 0.0, 0  # since a link last opened

    @property
    def is_connecting(self) -> bool:
        """On the first try, which alone is likely to succeed."""
        is_trying = self._link is not None and self._clock.now() - self._progress_at < HANDSHAKE_SECONDS
        return self._tries == 1 and (self.is_answering or is_trying)

    def take_offer(self, offer: int, description: str) -> None:
        def connect(text: str) -> None:
            if offer == self.offer and self.is_answering and text:
                self._link = self._ports.network.link(text, self._on_link)

        if description and offer != self.offer:
            self.close()
            self.offer, self._progress_at, self._tries = offer, self._clock.now(), self._tries + 1
            if len(description) <= LONGEST_DESCRIPTION and self._offers.take(1, self._progress_at):
                self.is_answering = True
                self._ports.cipher.decrypt_from(self.author, description, connect)

    def _on_link(self, kind: str, text: str) -> None:
        link, now = self._link, self._clock.now()

        def encrypted(answer: str) -> None:
            if link is self._link:
                self.answer = answer if len(answer) <= LONGEST_DESCRIPTION else ""
                self.is_answering, self.is_owed = False, True
                self._changed()

        if kind == "description":
            self._ports.cipher.encrypt_for(self.author, text, encrypted)
        elif kind == "close":
            self._lose_link()
        elif self._bucket.take(1 + len(text) / 1000, now):
            self.is_direct = self.is_present = True
            self.answer, self.heard_at, self._tries = "", now, 0
            with suppress(ValueError):  # a bad message is dropped
                self._hear(read_message(text) if text else {})

    def _lose_link(self) -> None:
        self.is_present &= not self.is_direct  # until they speak by relay
        self.close()

    def check(self, now: float) -> None:
        if self.is_direct:
            if now - self.heard_at > SILENT_SECONDS:
                self._lose_link()
        elif now - self._progress_at > (HANDSHAKE_SECONDS / 2 if self.is_answering else ANSWER_SECONDS):
            self.close()

    def send(self, message: Message) -> None:
        if self._link:
            self._link.send(write_message(message))

    def close(self) -> None:
        if self._link:
            self._link.close()
        self._link, self.answer, self.told = None, "", None
        self.is_direct = self.is_answering = False
