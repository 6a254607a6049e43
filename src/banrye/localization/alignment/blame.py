"""Blame assignment: from a wrong entry to the source lines that may have caused it.

Input: a divergence window and the wrong key, or only a phase. Output: lines, the most suspicious first.

The top line is the entry's last writer or, if it was never written, a line that should have written it. Blame then
moves into a function that computed the value, and out of a shared helper that only copies it.
"""

import re
from collections.abc import Sequence

from banrye.instrumentation.tracing import Stack, TraceEvent
from banrye.localization.alignment.aligner import TraceAlignment
from banrye.localization.alignment.projections import Key
from banrye.localization.alignment.window import DivergenceWindow
from banrye.localization.functions import FunctionIndex


def rank_suspicious_lines(functions: FunctionIndex, window: DivergenceWindow, step: int, key: Key) -> list[int]:
    """Return the blamed line, the rest of its stack, and then every other line in `window`, the latest first."""
    stack = _find_last_writer(window, step, key) or _find_skipped_writer(functions, window)
    stack = _descend_into_callee(stack, window, key)
    blamed_line = _skip_copying_helpers(functions, stack, [*window.traces.counterexample.events, *window.events])
    executed_lines = [line for event in reversed(window.events) for line in reversed(event.point.stack)]
    return list(dict.fromkeys([blamed_line, *reversed(stack), *executed_lines]))


def find_phase_lines(alignment: TraceAlignment, phase: str) -> list[int]:
    """Return the lines at which a variable takes on the result of `phase` and of no other phase."""
    for mapping in sorted(alignment.state_mappings, key=lambda mapping: -mapping.statistics.tracked_changes.total()):
        previous = alignment.find_previous_sibling(mapping)
        if alignment.traces.find_changing_phases(
            mapping.expected, previous and previous.boundaries[-1], mapping.boundaries[0]
        ) == [phase]:
            return [*mapping.stack[1:2], *reversed(mapping.stack)]
    return []


def _find_last_writer(window: DivergenceWindow, step: int, key: Key) -> Stack:
    """Return the stack of the last write in place of `step` that changed `key`, or else any key, or else ()."""
    value, stack = window.last_matched_entries.get(key, 0), tuple[int, ...]()
    writes = window.find_substitute_writes(step)
    if window.matched_steps and window.get_actual_entries(step).get(key, 0) == value and not window.wrong_step.phase:
        return ()  # the writes were tentative, and restored the last matching value
    for write in writes:
        if write.entries.get(key, 0) != value:
            value, stack = write.entries.get(key, 0), write.point.stack
    return stack or (writes[-1].point.stack if writes else ())


def _find_skipped_writer(functions: FunctionIndex, window: DivergenceWindow) -> Stack:
    """Return the stack of a line that mutates the variable, in or after the statement at the mapping's position."""
    stack, actual = window.mapping.stack, window.mapping.actual
    name = [name for name in re.findall(r"\w+", actual.unqualified_name + actual.path) if not name.isdecimal()][-1]
    later_stacks = dict.fromkeys(
        point.stack
        for point, _ in window.events
        if len(point.stack) >= len(stack)
        and point.stack[: len(stack) - 1] == stack[:-1]
        and point.stack[len(stack) - 1] >= stack[-1]
    )
    for *call_lines, start_line in sorted(later_stacks, key=len):
        if line := functions.find_next_mutation(name, start_line):
            return *call_lines, line
    return stack


def _descend_into_callee(stack: Stack, window: DivergenceWindow, key: Key) -> Stack:
    """If the statement at `stack` only stores what a function computed, return the stack of that computation."""
    nested = [
        event
        for event in window.events
        if len(event.point.stack) > len(stack) and event.point.stack[: len(stack)] == stack
    ]
    if not any(event.point.is_iteration_start for event in nested):  # a callee with no loop is taken to be trivial
        return stack
    in_callee = [event for event in nested if len(event.point.stack) == len(stack) + 1]
    return _find_last_assignment(in_callee, window.final_entries.get(key, 0)).point.stack if in_callee else stack


def _find_last_assignment(events: Sequence[TraceEvent], number: int) -> TraceEvent:
    """Return the last event that assigns `number`, or else the last that changes any variable, or else the last."""

    def assigns_number(event: TraceEvent) -> bool:
        return not event.point.is_iteration_start and any(
            value == number or (isinstance(value, list) and number in value) for value in event.changed.values()
        )

    fallbacks = [event for event in events if event.changed] or events
    return next(filter(assigns_number, reversed(events)), fallbacks[-1])


def _skip_copying_helpers(functions: FunctionIndex, stack: Stack, events: Sequence[TraceEvent]) -> int:
    """Return the innermost line of `stack` that is not in a copying helper. The outermost two are never skipped.

    A copying helper has several callers, and takes a list parameter that the line does not assign to.
    """
    list_variables = {name for event in events for name, value in event.changed.items() if isinstance(value, list)}
    for line in reversed(stack[2:]):
        if not (function := functions.find_function(line)) or len(functions.find_callers(function)) < 2:
            return line
        parameters = functions.find_source_parameters(function, line)
        if list_variables.isdisjoint(f"{function.name}:{name}" for name in parameters):
            return line
    return stack[:2][-1]
