"""Named tuples of plain values, to and from JSON."""

from typing import Any, NamedTuple, TypeVar

T = TypeVar("T", bound=NamedTuple)


def to_plain(value: NamedTuple) -> dict[str, Any]:
    """Leaves out what has its default."""
    defaults = value._field_defaults
    return {name: each for name, each in zip(value._fields, value, strict=True) if each != defaults[name]}


def from_plain(kind: type[T], data: object) -> T:
    """Each field must have the type of its default, and no number may be negative. Unknown fields are skipped."""
    if not isinstance(data, dict):
        raise ValueError(f"A {kind.__name__} must be an object.")
    given = {name: data.get(name, default) for name, default in kind._field_defaults.items()}
    for name, each in given.items():
        if type(each) is not type(kind._field_defaults[name]) or (
            type(each) is int and not 0 <= each < 2**53
        ):
            raise ValueError(f"Its field {name} is wrong.")
    return kind._make(given.values())
