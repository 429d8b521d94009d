"""Reads JSON that came from outside: a request, a save or a peer's message."""

import json
from typing import Any

from game.rules.errors import quote

DEEPEST_NESTING = 32


def read_object(text: str, longest: int) -> dict[str, Any]:
    """The JSON object in `text`, or a ValueError that says why there is none."""
    if len(text) > longest:
        raise ValueError(f"It is too long: the limit is {longest} characters.")
    # Pyodide can die of deep nesting before Python gets to raise RecursionError.
    if text.count("[") + text.count("{") > DEEPEST_NESTING and _depth(text) > DEEPEST_NESTING:
        raise ValueError(f"It nests more than {DEEPEST_NESTING} deep.")
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        raise ValueError(f"It is not JSON: {error.msg} at character {error.pos + 1}.") from None
    except ValueError:
        raise ValueError("It holds a number with too many digits.") from None
    if not isinstance(data, dict):
        raise ValueError(f"It must be a JSON object, not {quote(data)}.")
    return data


def _depth(text: str) -> int:
    outside_strings = text.replace("\\\\", "").replace('\\"', "").split('"')[::2]
    depth = deepest = 0
    for character in "".join(outside_strings):
        depth += (character in "[{") - (character in "]}")
        deepest = max(deepest, depth)
    return deepest


def write_object(data: object) -> str:
    return json.dumps(data, separators=(",", ":"), allow_nan=False)
