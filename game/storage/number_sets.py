"""A kind of document that is named sets of numbers, which only grow."""

from game.rules.errors import whole_number
from game.storage.kind import Data, Kind

Sets = dict[str, frozenset[int]]


def sets_of_numbers(name: str, lists: tuple[str, ...], damaged: str) -> Kind[Sets]:
    def read(data: Data) -> Sets:
        if not all(isinstance(data.get(each), list) for each in lists):
            raise ValueError(f"It must have the lists {', '.join(lists)}.")
        return {each: frozenset(whole_number("A number", n, 0, 10**7) for n in data[each]) for each in lists}

    def merge(one: Sets, other: Sets) -> Sets:
        return {each: one.get(each, frozenset()) | other.get(each, frozenset()) for each in lists}

    return Kind(
        name, 1, read, lambda sets: {each: sorted(sets.get(each, ())) for each in lists}, merge, damaged
    )
