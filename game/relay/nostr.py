"""Nostr's events and filters, as NIP-01 defines them, and NIP-40's expiry."""

import json
import re
from hashlib import sha256
from typing import Any, NamedTuple

from btclib_secp256k1 import ssa, xonly

from game.formats.json_text import read_object
from game.rules.errors import whole_number

LONGEST_FRAME = 65_536
LATEST_TIME = 2**53
MOST_TAGS, MOST_VALUES = 100, 500
EPHEMERAL, REPLACEABLE, ADDRESSABLE = range(20_000, 30_000), range(10_000, 20_000), range(30_000, 40_000)


def read_frame(text: str | bytes) -> object:
    if isinstance(text, bytes):
        raise ValueError("a message is text")
    return read_object(f'{{"frame":{text}}}', 2 * LONGEST_FRAME).get("frame")


def _is_text(value: object) -> bool:
    """A lone surrogate is valid JSON, but not text."""
    return isinstance(value, str) and not re.search("[\ud800-\udfff]", value)


def _hex(what: str, value: object, length: int) -> str:
    if not isinstance(value, str) or not re.fullmatch(f"[0-9a-f]{{{length}}}", value):
        raise ValueError(f"{what} must be {length} lowercase hex digits")
    return value


def _digest(*fields: object) -> bytes:
    return sha256(json.dumps([0, *fields], separators=(",", ":"), ensure_ascii=False).encode()).digest()


class Event(NamedTuple):
    id: str
    pubkey: str
    created_at: int
    kind: int
    tags: list[list[str]]
    content: str
    sig: str

    @classmethod
    def signed(
        cls, secret: bytes, created_at: int, kind: int, tags: list[list[str]], content: str
    ) -> "Event":
        pubkey = xonly.from_prvkey(secret)[0].hex()
        id = _digest(pubkey, created_at, kind, tags, content)
        return cls(id.hex(), pubkey, created_at, kind, tags, content, ssa.sign(id, secret).hex())

    @classmethod
    def checked(cls, data: dict[str, Any]) -> "Event":
        tags, content = data.get("tags"), data.get("content", 0)
        if not isinstance(tags, list) or not all(
            isinstance(tag, list) and all(map(_is_text, tag)) for tag in tags
        ):
            raise ValueError("tags must be lists of text")
        if len(tags) > MOST_TAGS or not _is_text(content):
            raise ValueError(f"an event has text as its content, and at most {MOST_TAGS} tags")
        event = cls(
            _hex("id", data.get("id"), 64),
            _hex("pubkey", data.get("pubkey"), 64),
            whole_number("created_at", data.get("created_at"), 0, LATEST_TIME),
            whole_number("kind", data.get("kind"), 0, 65_535),
            tags,
            content,
            _hex("sig", data.get("sig"), 128),
        )
        if _digest(*event[1:6]).hex() != event.id:
            raise ValueError("the id is not the event's hash")
        if not ssa.verify(*map(bytes.fromhex, (event.id, event.pubkey, event.sig))):
            raise ValueError("the signature is wrong")
        return event

    @property
    def json(self) -> str:
        return json.dumps(self._asdict(), separators=(",", ":"), ensure_ascii=False)

    def tag(self, name: str) -> str:
        return next((tag[1] if tag[1:] else "" for tag in self.tags if tag[:1] == [name]), "")

    @property
    def indexed_tags(self) -> set[tuple[str, str]]:
        return {(tag[0], tag[1]) for tag in self.tags if len(tag) > 1 and re.fullmatch("[A-Za-z]", tag[0])}

    @property
    def address(self) -> str:
        """A relay keeps only the newest event at each address."""
        if self.kind in ADDRESSABLE:
            return f"{self.kind}:{self.pubkey}:{self.tag('d')}"
        return f"{self.kind}:{self.pubkey}:" if self.kind in REPLACEABLE or self.kind in (0, 3) else self.id

    @property
    def expires_at(self) -> int:
        text = self.tag("expiration")
        return int(text) if re.fullmatch("[0-9]{1,15}", text) else LATEST_TIME


class Filter(NamedTuple):
    fields: dict[str, frozenset[str | int]]  # by the event's field
    tags: dict[str, frozenset[str | int]]
    since: int
    until: int
    limit: int

    @classmethod
    def checked(cls, data: object) -> "Filter":
        if not isinstance(data, dict):
            raise ValueError("a filter is an object")

        def values(name: str) -> frozenset[str | int]:
            listed = data[name]
            if not isinstance(listed, list) or len(listed) > MOST_VALUES:
                raise ValueError(f"{name} must be a list of at most {MOST_VALUES} values")
            if name == "kinds":
                return frozenset(whole_number("a kind", kind, 0, 65_535) for kind in listed)
            if not all(map(_is_text, listed)):
                raise ValueError(f"{name} must be a list of text")
            return frozenset(listed)

        fields = {"ids": "id", "authors": "pubkey", "kinds": "kind"}
        defaults = {"since": 0, "until": LATEST_TIME, "limit": LATEST_TIME}
        return cls(
            {field: values(name) for name, field in fields.items() if name in data},
            {name[1]: values(name) for name in data if re.fullmatch("#[A-Za-z]", name)},
            *(whole_number(name, data.get(name, usual), 0, LATEST_TIME) for name, usual in defaults.items()),
        )

    def matches(self, event: Event, tags: set[tuple[str, str]]) -> bool:
        """`tags` are the event's indexed tags, worked out once for all filters."""
        for name, wanted in self.tags.items():
            if not any(tag == name and value in wanted for tag, value in tags):
                return False
        is_in_time = self.since <= event.created_at <= self.until
        return is_in_time and all(getattr(event, field) in wanted for field, wanted in self.fields.items())
