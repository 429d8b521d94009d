"""The choices that a build takes, and the checks on them."""

import json
from argparse import ArgumentTypeError
from typing import Any, NamedTuple
from urllib.parse import urlsplit

Name = dict[str, str]  # by language

NAME = "Dots & Boxes"
ICE_EXAMPLE = '[{"urls":"turn:turn.example.org","username":"u","credential":"p"}]'
# One for each operator. docs/online.md has the evidence for each.
RELAYS = [
    "wss://relay.primal.net",
    "wss://nostr.oxtr.dev",
    "wss://nos.lol",
    "wss://relay.nostr.net",
    "wss://nostr-pub.wellorder.net",
]
ICE_SERVERS = [{"urls": "stun:stun.l.google.com:19302"}, {"urls": "stun:stun.cloudflare.com:3478"}]


class Options(NamedTuple):
    base_url: str | None = None
    relays: list[str] | None = None  # None keeps the public ones, here and below
    ice: list[dict[str, Any]] | None = None
    online: bool = True
    strangers: bool = True
    languages: list[str] | None = None  # None is all of them
    source: str | None = None
    icon: bytes | None = None
    names: dict[str, Name] = {}  # noqa: RUF012  The owner's, by the usual name of the site or of a colour.
    palettes: dict[str, dict[str, str]] = {}  # noqa: RUF012  By theme, the colours that differ.

    @property
    def network(self) -> dict[str, object]:
        relays, ice = self.relays or RELAYS, ICE_SERVERS if self.ice is None else self.ice
        return {"relays": list(dict.fromkeys(relays)), "ice": ice}


def port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) < 65536):
        raise ArgumentTypeError(f"a port is a number from 0 to 65535, not {text!r}")
    return int(text)


def _address(text: str, *schemes: str) -> str:
    try:
        parts = urlsplit(text)
        is_whole = parts.scheme in schemes and parts.hostname and parts.port != 0 and not parts.fragment
    except ValueError:  # of its host or its port
        is_whole = False
    if not is_whole or any(map(str.isspace, text)):
        raise ArgumentTypeError(f"{text!r} is not an address such as {schemes[0]}://example.org/")
    return text


def relay_url(text: str) -> str:
    return _address(text, "wss", "ws")


def web_url(text: str) -> str:
    _address(text.partition("#")[0], "https", "http")
    return text


def base_url(text: str) -> str:
    if "?" in text:
        raise ArgumentTypeError(f"{text!r} must be the site's folder, with no query")
    return _address(text, "https", "http").removesuffix("index.html").rstrip("/") + "/"


def ice_servers(text: str) -> list[dict[str, Any]]:
    try:
        servers = json.loads(text)
    except ValueError as error:
        raise ArgumentTypeError(f"that is not JSON ({error}); write a list such as {ICE_EXAMPLE}") from None
    if not isinstance(servers, list) or not all(
        isinstance(each, dict) and each.get("urls") for each in servers
    ):
        raise ArgumentTypeError(f"write a list of servers, each with its urls, such as {ICE_EXAMPLE}")
    for server in servers:
        for url in server["urls"] if isinstance(server["urls"], list) else [server["urls"]]:
            if not str(url).startswith(("stun:", "stuns:", "turn:", "turns:")):
                raise ArgumentTypeError(f"{url!r} must begin with stun:, turn: or turns:")
            if url.startswith("turn") and not (server.get("username") and server.get("credential")):
                raise ArgumentTypeError(f"{url!r} needs a username and a credential")
    return servers
