"""All that a stranger may say. A room believes, shows and stores only what its signer has verified."""

import re
from collections.abc import Callable, Collection

from game.formats.json_text import read_object, write_object
from game.online.log.entry_rules import table_body
from game.online.log.history import LONGEST_ENTRY, digest
from game.online.log.state import Occupant, State
from game.online.log.status import Status
from game.online.ports import Claim, Signer
from game.online.seeks.seeker import Match
from game.rules.clock import TimeControl

# The entries after the table, and the fields that each may have. The rules check what is in them.
ENTRIES = {
    "start": (),
    "move": ("move", "used", "lag"),
    "resign": ("wish",),
    "timeout": ("seat", "requests"),
    "rematch": (),
}


def table_for(match: Match, size: str, control: TimeControl) -> State:
    first = int(digest(match.host + match.guest), 16) % 2
    return State(size, True, (Occupant(match.host), Occupant(match.guest)), first=first, control=control)


class Guard:
    """A signer to which anything else is a forgery: a name, a bot, a third player, or a field of their own."""

    def __init__(self, signer: Signer, table: State, phrases: Collection[str]) -> None:
        self.key, self.sign, self._verify = signer.key, signer.sign, signer.verify
        self._table, self._phrases = table, phrases

    def verify(self, claims: list[Claim], done: Callable[[bool], None]) -> None:
        is_allowed = all(map(self._allows, claims))
        self._verify(claims * is_allowed, lambda is_true: done(is_true and is_allowed))

    def _allows(self, claim: Claim) -> bool:
        if self._table.seat_of(claim.key) is None:
            return False
        try:
            body = read_object(claim.text, LONGEST_ENTRY)
            if "status" in body:
                return claim.text == self._plain(Status.from_data(body["status"])).text()
        except ValueError:
            return False
        if (fields := ENTRIES.get(str(body.get("kind")))) is None:
            return claim.text == write_object({"after": ""} | table_body(self._table))
        return claim.text == write_object(body) and body.keys() <= {"after", "kind", *fields}

    def _plain(self, status: Status) -> Status:
        texts = {
            "key": status.key,
            "head": status.head * bool(re.fullmatch("[0-9a-f]{40}", status.head)),
            "author": status.author * bool(re.fullmatch("[0-9a-f]{64}", status.author)),
            "phrase": status.phrase * (status.phrase in self._phrases),
        }
        values = (texts.get(name, "") if isinstance(v, str) else v for name, v in status._asdict().items())
        return Status._make(values)._replace(animal=0, colour=0, resize=0)
