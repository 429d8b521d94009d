"""What happens when two entries claim one place. It depends on the entries alone, so all who hold them agree.

Honest players can race in three ways, and each has a winner:

- An absent player moves just as the next player gives their seat to a bot, or claims their flag. The move loses.
- By correspondence, a bot is moved both early and by the next person to play. That person wins.
- By correspondence, two guests take one seat. The host's word wins, and until then the longer branch.

In the first two, the loser must have been alone on its branch. Anything else is a split, and stops the game.
"""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from game.online.log.history import Entry

Children = dict[str, list[Entry]]  # by their parent's hash


class Split(NamedTuple):
    keys: tuple[
        str, ...
    ]  # one who signed both sides; or else those who signed each side, knowing of the other
    ends: tuple[Entry, Entry]  # the two branches, as far as they are needed to show it


def _branch(first: Entry, children: Children) -> Iterator[Entry]:
    pending = [first]
    while pending:
        yield (entry := pending.pop())
        pending += children.get(entry.hash, ())


def _first_by(key: str, first: Entry, children: Children) -> Entry | None:
    return next((entry for entry in _branch(first, children) if key in entry.signers), None)


def _in_the_lobby(host: str, rivals: list[Entry], children: Children, seating: str) -> Entry | Split:
    """Anyone with the code can sign a join, at any time. So only the host's signature can make a split here."""
    backed = [(rival, own) for rival in rivals if (own := _first_by(host, rival, children))]
    if len(backed) > 1:
        return Split((host,), (backed[0][1], backed[1][1]))

    def rank(rival: Entry) -> tuple[bool, int, str]:
        hashes = [entry.hash for entry in _branch(rival, children)]
        return seating in hashes, len(hashes), rival.hash

    return backed[0][0] if backed else max(rivals, key=rank)


def _yields(parent: Entry, entry: Entry) -> bool:
    state = parent.state
    return entry.signers == (parent.helper if state.by_correspondence else state.key_of(state.writer),)


def resolve(parent: Entry | None, children: Children, seating: str) -> Entry | Split:
    """The entry that follows this one, of several. `seating` is the last join that the host says it holds."""
    rivals = sorted(children[parent.hash if parent else ""], key=lambda entry: entry.hash)
    if parent is None or not parent.state.number:
        return _in_the_lobby((parent or rivals[0]).state.key_of(0), rivals, children, seating)
    for one, other in combinations(rivals, 2):
        if both := [key for key in one.signers if key in other.signers]:
            return Split(tuple(both), (one, other))
    loser, winner = sorted(rivals, key=lambda entry: not _yields(parent, entry))[:2]
    for entry in _branch(loser, children):
        if entry.signers != loser.signers:
            both = [key for key in entry.signers if key in winner.signers]
            return Split(tuple(both or (*winner.signers, entry.signers[0])), (entry, winner))
    return winner
