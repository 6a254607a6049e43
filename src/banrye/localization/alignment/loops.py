"""Turn loop detection, and segmentation of a trace into that loop's iterations.

Input: trace events. Output: the loops that iterate about once a turn and, for one of them, the value of every variable
at every statement of every iteration.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from banrye.instrumentation.tracing import ProgramPoint, TraceEvent, TraceValue
from banrye.localization.alignment.projections import Entries, Projection, project_value
from banrye.localization.alignment.reference_trace import ReferenceTrace

_MAX_RECORD_LENGTH = 7  # the longest list of the solution's that may be a record
_ITERATION_START, _STATEMENT_END = 1e8, 1e9  # greater than any line, so a statement sorts after the calls that it makes

# A program point as a sort key: its stack, and one of the two constants above. () is the start of the iteration.
# A coarse trace has no events inside nested loops, so within one iteration this order is the order of execution.
type Position = tuple[float, ...]


def get_position(point: ProgramPoint) -> Position:
    return *point.stack, _ITERATION_START if point.is_iteration_start else _STATEMENT_END


@dataclass
class VariableValue:
    """A value of one of the solution's variables. It is projected lazily, because most values are never compared."""

    variable: str
    value: TraceValue

    @cached_property
    def projections(self) -> dict[Projection, Entries]:
        return project_value(self.variable, self.value, _MAX_RECORD_LENGTH)


class LoopIteration(NamedTuple):
    event_indices: range
    last_position: Position
    history: dict[str, list[tuple[Position, VariableValue]]]  # each variable's initial value, then each new one

    def get_value(self, variable: str, position: Position) -> VariableValue | None:
        return next((value for since, value in reversed(self.history.get(variable, ())) if since <= position), None)

    def get_entries(self, projection: Projection, position: Position) -> Entries:
        return value.projections.get(projection, {}) if (value := self.get_value(projection.variable, position)) else {}


def find_turn_loops(traces: Sequence[tuple[ReferenceTrace, Sequence[TraceEvent]]], depth: int) -> list[ProgramPoint]:
    """Return the loops at `depth` that iterate once a turn in most `traces`, those with the most writes first.

    The count may be off by one, or be the input's turn count: a solution may go on after the simulation has ended.
    """
    match_counts, write_counts = Counter[ProgramPoint](), Counter[tuple[int, ...]]()
    for reference, events in traces:
        iteration_counts = Counter(point for point, _ in events if point.is_iteration_start and point.depth == depth)
        for loop, count in iteration_counts.items():
            match_counts[loop] += abs(count - reference.turn_count) <= 1 or count == reference.declared_turn_count
        current_loop: tuple[int, ...] = ()
        for point, changed in events:
            current_loop = point.stack if point in iteration_counts else current_loop
            write_counts[current_loop] += len(changed) * (point.depth >= depth)
    loops = [loop for loop, match_count in match_counts.items() if 2 * match_count > len(traces)]
    return sorted(loops, key=lambda loop: -write_counts[loop.stack])


def split_iterations(events: Sequence[TraceEvent], loop: ProgramPoint) -> list[LoopIteration]:
    iterations, current_values, consumed_count = [], dict[str, VariableValue](), 0
    for indices in _find_iteration_ranges(events, loop):
        for event in events[consumed_count : indices.start]:
            current_values |= {name: VariableValue(name, value) for name, value in event.changed.items()}
        history: dict[str, list[tuple[Position, VariableValue]]] = {
            name: [((), value)] for name, value in current_values.items()
        }
        for point, changed in events[indices.start : indices.stop]:
            for name, value in changed.items():
                current_values[name] = VariableValue(name, value)
                history.setdefault(name, []).append((get_position(point), current_values[name]))
        iterations.append(LoopIteration(indices, max(get_position(events[index].point) for index in indices), history))
        consumed_count = indices.stop
    return iterations


def _find_iteration_ranges(events: Sequence[TraceEvent], loop: ProgramPoint) -> Iterator[range]:
    """An iteration starts with the loop's condition, which may do the turn's work, as in `while move():`."""
    start, has_entered_body, was_in_header = None, False, False
    for index, (point, _) in enumerate(events):
        is_in_loop = point.depth >= loop.depth and point.stack[: len(loop.stack) - 1] == loop.stack[:-1]
        is_in_header = is_in_loop and point.stack[: len(loop.stack)] == loop.stack
        starts_iteration = (point == loop and has_entered_body) or (is_in_header and not was_in_header)
        if start is not None and (starts_iteration or not is_in_loop):
            yield range(start, index)
            start, has_entered_body = None, False
        if starts_iteration:
            start = index
        has_entered_body, was_in_header = has_entered_body or point == loop, is_in_header
    if start is not None:
        yield range(start, len(events))
