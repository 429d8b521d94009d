"""The relay's events, in SQLite. When a quota is reached it refuses, and never drops what it has acknowledged."""

import sqlite3
from pathlib import Path

from game.errors import CommandError
from game.relay.nostr import Event, Filter

VERSION = 1
APPLICATION = 0x44264252  # marks the file as ours
MOST_BYTES, MOST_BYTES_IN_MEMORY, MOST_BYTES_OF_AN_AUTHOR = 1_000_000_000, 64_000_000, 2_000_000
ROW_BYTES = 200  # counted for each row beside its text, so that tiny events are not free
LONGEST_STAY = 366 * 86_400
MOST_RESULTS = 500
SCHEMA = f"""
BEGIN;
CREATE TABLE events (
    number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, address TEXT NOT NULL UNIQUE, pubkey TEXT NOT NULL,
    kind INTEGER NOT NULL, created_at INTEGER NOT NULL, expires_at INTEGER NOT NULL, bytes INTEGER NOT NULL,
    json TEXT NOT NULL
);
CREATE TABLE tags (
    name TEXT, value TEXT, event INTEGER REFERENCES events ON DELETE CASCADE, PRIMARY KEY (name, value, event)
) WITHOUT ROWID;
CREATE INDEX by_author ON events (pubkey, bytes);
CREATE INDEX by_time ON events (created_at);
CREATE INDEX by_expiry ON events (expires_at);
CREATE INDEX by_event ON tags (event);
PRAGMA application_id = {APPLICATION};
PRAGMA user_version = {VERSION};
COMMIT;
"""


class RefusedError(Exception):
    """Its text begins with one of NIP-01's prefixes."""


class EventStore:
    def __init__(self, file: Path | None) -> None:
        self.most_bytes = MOST_BYTES if file else MOST_BYTES_IN_MEMORY
        try:
            self._open(file)
        except sqlite3.Error as error:
            raise CommandError(f"Cannot keep events in {file}: {error}.") from None

    def _open(self, file: Path | None) -> None:
        self.db = sqlite3.connect(file or ":memory:", timeout=1)
        self.db.execute("PRAGMA locking_mode = EXCLUSIVE")  # a second relay would not see our live events
        if not self._number("SELECT count(*) FROM sqlite_master"):
            self.db.executescript(SCHEMA)
        if (self._number("PRAGMA application_id"), self._number("PRAGMA user_version")) != (
            APPLICATION,
            VERSION,
        ):
            raise CommandError(
                f"{file} is another program's database, or a later version's. Name another file."
            )
        # Each commit reaches the system before its OK is sent, so killing the process loses nothing.
        self.db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON"
        )
        self.bytes = self._number("SELECT total(bytes) FROM events")

    def _number(self, query: str, *values: object) -> int:
        return int(self.db.execute(query, values).fetchone()[0])

    def add(self, event: Event, now: int) -> bool:
        """False if it is here already."""
        self._expire(now)
        query = "SELECT id, created_at, bytes FROM events WHERE address = ?"
        id, created_at, freed = self.db.execute(query, (event.address,)).fetchone() or ("", -1, 0)
        if id == event.id:
            return False
        if (-created_at, id) < (-event.created_at, event.id):
            raise RefusedError("replaced: a newer event has this address")
        text, tags = event.json, event.indexed_tags
        size = len(text.encode()) + ROW_BYTES * (1 + len(tags))
        held = self._number("SELECT total(bytes) FROM events WHERE pubkey = ?", event.pubkey)
        if held + size - freed > MOST_BYTES_OF_AN_AUTHOR:
            raise RefusedError("blocked: this key has stored all that it may")
        if self.bytes + size - freed > self.most_bytes:
            raise RefusedError("error: this relay is full")
        expires_at = min(event.expires_at, now + LONGEST_STAY)
        row = event.id, event.address, event.pubkey, event.kind, event.created_at, expires_at, size, text
        with self.db:
            self.db.execute("DELETE FROM events WHERE address = ?", (event.address,))
            number = self.db.execute(
                "INSERT INTO events VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", row
            ).lastrowid
            self.db.executemany("INSERT INTO tags VALUES (?, ?, ?)", [(*tag, number) for tag in tags])
        self.bytes += size - freed
        return True

    def _expire(self, now: int) -> None:
        if freed := self._number("SELECT total(bytes) FROM events WHERE expires_at <= ?", now):
            with self.db:
                self.db.execute("DELETE FROM events WHERE expires_at <= ?", (now,))
            self.bytes -= freed

    def find(self, filters: list[Filter], now: int) -> list[str]:
        """The ids that match, newest first."""
        self._expire(now)
        found: set[tuple[int, str]] = set()
        for each in filters:
            # The plus keeps SQLite from walking the whole index of dates when a tag or an author narrows it more.
            dated = "+created_at" if each.tags or each.fields.keys() - {"kind"} else "created_at"
            tests = [f"{dated} BETWEEN ? AND ?"]
            values: list[object] = [each.since, each.until]
            for field, wanted in each.fields.items():
                tests.append(f"{field} IN ({','.join('?' * len(wanted))})")
                values += wanted
            for name, wanted in each.tags.items():
                marks = ",".join("?" * len(wanted))
                tests.append(f"number IN (SELECT event FROM tags WHERE name = ? AND value IN ({marks}))")
                values += [name, *wanted]
            query = f"SELECT -created_at, id FROM events WHERE {' AND '.join(tests)} ORDER BY {dated} DESC, id LIMIT ?"
            found.update(self.db.execute(query, [*values, min(each.limit, MOST_RESULTS)]))
        return [id for _, id in sorted(found)]

    def json(self, id: str) -> str | None:
        row = self.db.execute("SELECT json FROM events WHERE id = ?", (id,)).fetchone()
        return str(row[0]) if row else None
