"""What a room needs from the world. Whatever takes a `done` answers later, as a browser does."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple, Protocol

from game.ports import Cancel, Clock

# Told "open", "close", or "message" with its text; and for a direct link, "description" with its offer or answer.
Listener = Callable[[str, str], None]


class Claim(NamedTuple):
    """That the holder of a public key signed a text."""

    key: str
    text: str
    signature: str


class Signer(Protocol):
    """The player's own key, which signs entries and statuses."""

    key: str

    def sign(self, text: str, done: Callable[[str], None]) -> None: ...
    def verify(self, claims: list[Claim], done: Callable[[bool], None]) -> None: ...


class Cipher(Protocol):
    """Makes and reads one room's Nostr events."""

    topic: str  # the tag that the room's events carry
    author: str  # the player's Nostr key

    def seal(
        self, kind: int, time: int, tags: list[list[str]], text: str, done: Callable[[str], None]
    ) -> None:
        """Encrypts a text, and gives the signed event as JSON."""

    def open(self, event: str, done: Callable[[str], None]) -> None:
        """Gives an event's text, or "" if its signature or its encryption is wrong."""

    def encrypt_for(self, author: str, text: str, done: Callable[[str], None]) -> None:
        """So that only the holder of that Nostr key can read it. Gives "" if that is no key."""

    def decrypt_from(self, author: str, text: str, done: Callable[[str], None]) -> None:
        """Gives "" unless the holder of that Nostr key encrypted it for us."""


class Socket(Protocol):
    def send(self, text: str) -> None: ...
    def close(self) -> None:
        """Its listener hears nothing more."""


class Link(Socket, Protocol):
    def accept(self, answer: str) -> None: ...


class Sockets(Protocol):
    relays: list[str]

    def socket(self, url: str, listener: Listener) -> Socket: ...
    def link(self, offer: str, listener: Listener) -> Link:
        """A WebRTC connection that answers this offer, or makes one if given ""."""

    def site_time(self, done: Callable[[float, float], None]) -> None:
        """The `Date` and `Age` headers of the site's own host, in seconds. The date is 0 if there is none."""

    def before_exit(self, action: Callable[[], None]) -> Cancel:
        """As the tab closes or reloads. There is time to send, but not to sign."""


class Ports(NamedTuple):
    signer: Signer
    cipher: Cipher
    network: Sockets
    clock: Clock
    random: Random
