"""The checking pass: run-time checks identify the expression that makes a solution crash."""

from typing import NamedTuple

from banrye.instrumentation.events import EventKind, read_events
from banrye.source.crashes import ViolationKind

CHECK_CONFIGURATION = "check"  # the run configuration that makes a traced C or C++ program emit violations, not events


class CheckViolation(NamedTuple):
    kind: ViolationKind
    line: int
    expression: str = ""  # its source text, if known
    statement: int = 0  # in C and C++, the first line of the running statement
    value: int | str = 0  # the index or the key
    size: int = 0


def parse_violations(stdout: str) -> list[CheckViolation]:
    """Return the violations in `stdout`, or an empty list if any is malformed."""
    try:
        return [CheckViolation(*fields) for fields in read_events(stdout, EventKind.VIOLATION)]
    except ValueError, TypeError:
        return []
