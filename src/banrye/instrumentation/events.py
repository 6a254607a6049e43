"""The format in which every instrumented build reports: U+001F, the letter of an `EventKind`, JSON, and U+0003.

An event can appear anywhere in a stream. The delimiters differ, so a stream whose start was cut off is still readable.
"""

import json
import re
from enum import StrEnum
from typing import Any

_EVENT = re.compile("\x1f([a-z])([^\x1f\x03]*)\x03")


class EventKind(StrEnum):
    # On stdout, which is never truncated below the output limit.
    TRACE = "t"  # [is_iteration_start, stack, depth, changed]
    VIOLATION = "v"  # the fields of a `CheckViolation`
    # On stderr, since stdout decides whether a mutant passes.
    FUEL = "f"  # the fuel used, each time it has doubled
    COVERAGE = "c"  # an index into `SyntaxTree.statements`, when that statement first runs
    PREDICATE = "p"  # twice a predicate's index, plus 1 if it was true, at the first such outcome
    SAMPLE = "s"  # [statement index, ticks spent in it, tick of its latest start], periodically


def read_events(stream: str, kind: EventKind) -> list[Any]:
    """Return the payload of each event of `kind` in `stream`. Raise ValueError if one is malformed."""
    payloads: list[Any] = json.loads(f"[{','.join(text for letter, text in _EVENT.findall(stream) if letter == kind)}]")
    return payloads


def strip_events(stream: str) -> str:
    return _EVENT.sub("", stream)
