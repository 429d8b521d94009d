"""A room's history: signed entries, each naming the hash of the one before."""

from __future__ import annotations

from hashlib import sha256
from typing import NamedTuple

from game.formats.json_text import read_object, write_object
from game.online.log.code import code_of, is_long
from game.online.log.entry_rules import Body, advance, open_table, requests_in
from game.online.log.state import State
from game.online.log.status import token
from game.online.ports import Claim

LONGEST_ENTRY = 4_000
MOST_ENTRIES = 3_000
ROOM_FOR_A_GAME = 400
PAGE_CHARACTERS = 6_000

Wire = list[str]  # an entry's text, then its signatures


class Entry(NamedTuple):
    text: str
    signatures: tuple[str, ...]
    hash: str
    body: Body
    signers: tuple[str, ...]  # their keys
    state: State  # after this entry
    at: int  # its place, from 0
    page: int = 0  # entries travel in pages, which are the same for all who hold the same history
    filled: int = 0  # the characters of its page so far

    @property
    def wire(self) -> Wire:
        return [self.text, *self.signatures]

    @property
    def parent(self) -> str:
        return str(self.body["after"])

    @property
    def claims(self) -> list[Claim]:
        """All that must be verified before this entry is believed."""
        signed = zip(self.signers, self.signatures, strict=True)
        return [Claim(key, self.text, each) for key, each in signed] + [
            request.claim for request in requests_in(self.body)
        ]

    @property
    def helper(self) -> str:
        """By correspondence, who may move for a bot early, before the writer comes: whoever wrote this."""
        state = self.state
        is_bots_turn = (
            state.by_correspondence and state.record and state.in_play and state.bot_in(state.record.turn)
        )
        return self.signers[0] if is_bots_turn and self.signers[0] != state.key_of(state.writer) else ""

    def signed(self, signatures: tuple[str, ...], parent: Entry | None) -> Entry:
        page, filled = (parent.page, parent.filled) if parent else (0, 0)
        if filled >= PAGE_CHARACTERS:
            page, filled = page + 1, 0
        filled += len(write_object([self.text, *signatures]))
        return Entry(
            self.text, signatures, self.hash, self.body, self.signers, self.state, self.at, page, filled
        )


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:40]


def check_wires(wires: object) -> list[Wire]:
    if not isinstance(wires, list) or not wires:
        raise ValueError("Entries come as a list.")
    for wire in wires:
        if not isinstance(wire, list) or not wire or not isinstance(wire[0], str) or not wire[0].isascii():
            raise ValueError("An entry is a text in ASCII, and its signatures.")
    return wires


def _signers(parent: Entry, body: Body) -> tuple[str, ...]:
    state, kind = parent.state, body["kind"]
    if kind == "move" and body.get("early"):
        return (token(parent.helper),)
    if kind == "join":
        return (body["key"],)
    if kind == "cover":
        return tuple(map(state.key_of, state.voters(body["seat"])))
    return (state.key_of(state.recorder(body["seat"]) if kind in ("stand-in", "timeout") else state.writer),)


def draft(code: str, parent: Entry | None, text: str) -> Entry:
    """Checks a text against the rules, and works out who must sign it."""
    body = read_object(text, LONGEST_ENTRY)
    if body.get("after") != (parent.hash if parent else ""):
        raise ValueError("The entry does not follow the one before.")
    if parent is None:
        state = open_table(body)
        if code_of(state.key_of(0), is_long(code)) != code:
            raise ValueError("That is the history of another room.")
        return Entry(text, (), digest(text), body, (state.key_of(0),), state, 0)
    if parent.at + 1 >= MOST_ENTRIES:
        raise ValueError("The history is full.")
    state = advance(parent.state, body)
    return Entry(text, (), digest(text), body, _signers(parent, body), state, parent.at + 1)


def read_entry(code: str, parent: Entry | None, wire: Wire) -> Entry:
    """An entry that keeps the rules. Its signatures are still to be verified."""
    entry = draft(code, parent, wire[0])
    if len(wire) - 1 != len(entry.signers):
        raise ValueError("The entry has the wrong number of signatures.")
    return entry.signed(tuple(map(token, wire[1:])), parent)


class History:
    def __init__(self, code: str) -> None:
        self.code = code
        self.entries: list[Entry] = []
        self.page_ends: list[int] = []  # the length of the history at the end of each page
        self.last: Entry | None = None
        self.state: State | None = None
        self.head = ""

    def __len__(self) -> int:
        return len(self.entries)

    def replace(self, at: int, entries: list[Entry]) -> None:
        """Puts these in place of all from `at` on."""
        self.entries[at:] = entries
        for entry in self.entries[max(0, at - 1) :]:
            self.page_ends[entry.page :] = [entry.at + 1]
        self.last = self.entries[-1]
        self.state, self.head = self.last.state, self.last.hash

    def page(self, number: int) -> list[Entry]:
        return self.entries[self.page_ends[number - 1] if number else 0 : self.page_ends[number]]

    def holds(self, length: int, head: str) -> bool:
        return 0 < length <= len(self.entries) and self.entries[length - 1].hash == head

    def next_entry(self, body: Body) -> Entry:
        return draft(self.code, self.last, write_object({"after": self.head} | body))
