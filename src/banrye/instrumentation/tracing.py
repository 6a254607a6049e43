"""The tracing pass, whose events are the same in every language.

A traced program emits an event after each statement, compound ones included; just before a `return`, `break` or
`continue`; and at the start of each loop iteration. An event's *depth* is the number of loops that enclose it, in its
own call and in all its callers, plus one for each recursive call on the stack.
"""

from contextlib import suppress
from typing import Any, NamedTuple

from banrye.instrumentation.events import EventKind, read_events, strip_events
from banrye.languages import get_language, parse_code
from banrye.model.program import CompileError, Program

# A number; None; a list for an array, a sequence or a set; or a dict for an object's fields or a map's entries.
# A boolean and a character are numbers, and a string is a list of them. A map's key is written "3", or "3,4" for a
# pair. Any other value is None. An array of fixed size may omit its trailing zeros.
TraceValue = Any

# For each active call, outermost first, the first line of its innermost running statement.
type Stack = tuple[int, ...]


class TraceConfig(NamedTuple):
    """Which events a run emits, and how much of each value."""

    max_depth: int  # events no deeper than this are *coarse*, and are all emitted
    max_side: int  # items serialized of a container of containers, and of each container inside it
    max_length: int  # items serialized of any other container
    # Deeper events are emitted too while `window_start <= coarse events so far < window_end`.
    window_start: int = 0
    window_end: int = 0
    max_events: int = 4000  # after this many, the program runs on without emitting

    @property
    def run_configuration(self) -> str:
        return " ".join(map(str, self))


class ProgramPoint(NamedTuple):
    is_iteration_start: bool  # False for the end of a statement
    stack: Stack
    depth: int


class TraceEvent(NamedTuple):
    point: ProgramPoint
    # The whole value of each variable in scope that changed since it was last emitted. A local is `function:name`.
    changed: dict[str, TraceValue]


def build_traced_program(program: Program) -> Program | None:
    """Return a variant of `program` with the most complete instrumentation that compiles, or None if none does."""
    if tree := program.code and parse_code(program.code):
        for text in get_language(tree.language_id).emit_traced_sources(tree):
            with suppress(CompileError):
                return program.build_variant(text)
    return None


def parse_trace(stdout: str) -> tuple[str, list[TraceEvent]]:
    """Split `stdout` into the program's own output and its events. Raise ValueError if an event is malformed."""
    events = [
        TraceEvent(ProgramPoint(bool(is_iteration_start), tuple(stack), depth), changed)
        for is_iteration_start, stack, depth, changed in read_events(stdout, EventKind.TRACE)
    ]
    return strip_events(stdout), events
