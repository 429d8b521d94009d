"""A player's direct link to the organiser. Its offer rides on a request, so it costs no event of its own."""

from collections.abc import Callable
from contextlib import suppress

from game.online.ports import Link, Ports
from game.online.tournament.messages import (
    BEAT_SECONDS,
    HANDSHAKE_SECONDS,
    LONGEST_DESCRIPTION,
    SILENT_SECONDS,
)
from game.online.wire import Message, read_message, write_message
from game.ports import Clock

DESCRIBING_SECONDS = 4
UNANSWERED_SECONDS = 120
STABLE_SECONDS = 10  # a link that lasted this long is worth a new offer at once
FIRST_WAIT, LONGEST_WAIT = 5, 600  # each try costs the class an event, so each wait is four times the last


class Uplink:
    def __init__(
        self, ports: Ports, clock: Clock, hear: Callable[[Message], None], changed: Callable[[bool], None]
    ) -> None:
        """`changed` is told whether an open link was lost."""
        self._ports, self._clock, self._hear, self._changed = ports, clock, hear, changed
        self.offer, self.description = 0, ""  # the second only until it is answered
        self.is_open = self.is_describing = False
        self._link: Link | None = None
        self._organiser, self._failures = "", 0
        self._deadline = self._retry_at = self._opened_at = self._sent_at = 0.0

    def connect(self, organiser: str, serial: int) -> None:
        now = self._clock.now()
        if not self._link and now >= self._retry_at:
            self._organiser, self.offer = organiser, max(serial, self.offer + 1)
            self.is_describing, self._deadline = True, now + DESCRIBING_SECONDS
            self._link = self._ports.network.link("", self._on_link)

    def note_return(self, silent_seconds: float) -> None:
        """Offers that failed while the organiser was away say nothing about the network."""
        if silent_seconds > UNANSWERED_SECONDS:
            self._failures, self._retry_at = 0, 0.0

    def take_answer(self, offer: int, answer: str) -> None:
        link = self._link

        def decrypted(text: str) -> None:
            if link and link is self._link and text:
                link.accept(text)

        if answer and self.description and offer == self.offer:
            self.description, self._deadline = "", self._clock.now() + HANDSHAKE_SECONDS
            self._ports.cipher.decrypt_from(self._organiser, answer, decrypted)

    def _on_link(self, kind: str, text: str) -> None:
        link, now = self._link, self._clock.now()

        def encrypted(description: str) -> None:
            if link is self._link and 0 < len(description) <= LONGEST_DESCRIPTION:
                self.description, self.is_describing = description, False
                self._deadline = now + UNANSWERED_SECONDS
                self._changed(False)

        if kind == "description":
            self._ports.cipher.encrypt_for(self._organiser, text, encrypted)
        elif kind == "close":
            self._fail(now)
        else:
            self._deadline = now + SILENT_SECONDS
            if not self.is_open:
                self.is_open, self._opened_at = True, now
                self._changed(False)
            with suppress(ValueError):  # a bad message is dropped
                if text:
                    self._hear(read_message(text))

    def _fail(self, now: float) -> None:
        was_open = self.is_open
        self._failures = (
            0 if was_open and now - self._opened_at > STABLE_SECONDS else min(self._failures + 1, 9)
        )
        self._retry_at = now + (self._failures and min(FIRST_WAIT * 4 ** (self._failures - 1), LONGEST_WAIT))
        self.close()
        self._changed(was_open)

    def check(self, now: float) -> None:
        if self._link and now > self._deadline:
            self._fail(now)
        elif self.is_open and now - self._sent_at >= BEAT_SECONDS:
            self.send({})

    def send(self, message: Message) -> None:
        if self._link:
            self._sent_at = self._clock.now()
            self._link.send(write_message(message))

    def close(self) -> None:
        if self._link:
            self._link.close()
        self._link, self.description = None, ""
        self.is_open = self.is_describing = False
