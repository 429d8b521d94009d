"""A tournament's code is a T, and then a room's code made from the organiser's key."""

from game.online.log.code import code_of, read_code


def tournament_code(key: str) -> str:
    return f"T-{code_of(key)}"


def read_tournament_code(typed: str) -> str:
    return f"T-{read_code(''.join(filter(str.isalnum, typed))[1:])}"
