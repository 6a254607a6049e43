"""Heuristics for identifiers that are easily confused."""

import re
from functools import cache

_AXIS_PAIRS = [("x", "y"), ("r", "c"), ("i", "j"), ("n", "m"), ("h", "w"), ("row", "col"), ("first", "second")]
_OTHER_PAIRS = [("min", "max"), ("1", "2"), ("a", "b"), ("height", "width"), ("start", "end"), ("left", "right")]


@cache
def list_counterparts(name: str) -> tuple[str, ...]:
    """Return `name` with one part exchanged for its pair: `ny` for `nx`, or `exitCol` for `exitRow`."""
    counterparts = []
    for old, new in (ordered for pair in (*_AXIS_PAIRS, *_OTHER_PAIRS) for ordered in (pair, pair[::-1])):
        for match in re.finditer(old, name, re.IGNORECASE):
            part = new.upper() if match[0].isupper() else new.title() if match[0].istitle() else new
            counterparts.append(name[: match.start()] + part + name[match.end() :])
    return tuple(dict.fromkeys(counterparts))


@cache
def is_axis_pair(first: str, second: str) -> bool:
    """Return whether the names are the two coordinates of one position, in their conventional order."""
    letters = next(((a, b) for a, b in zip(first.lower(), second.lower()) if a != b), None)
    return second in list_counterparts(first) and letters in [(a[0], b[0]) for a, b in _AXIS_PAIRS]


@cache
def are_similar_names(first: str, second: str) -> bool:
    """Examples: `x` and `nx`, `sx` and `ex`, `board` and `new_board`."""
    short, long = sorted((first.lower(), second.lower()), key=len)
    return long.endswith(short) or (len(short) > 1 and (short in long or short[-1] == long[-1] in "xyrcij"))
