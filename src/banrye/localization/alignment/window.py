"""The divergence window: one variable in part of one turn, retraced at every statement and matched step by step.

Input: a mapping and a turn. Output: the first reference step whose result the variable never holds, the phase at fault
if that is unambiguous, and the writes that the solution made in place of that step.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from banrye.instrumentation.tracing import ProgramPoint, Stack, TraceEvent
from banrye.localization.alignment.loops import Position, VariableValue, get_position
from banrye.localization.alignment.mapping import VariableMapping
from banrye.localization.alignment.projections import Entries, Key
from banrye.localization.alignment.series import TracePair, TraceSet

# (trace index, start, end) gives the events at every depth after coarse event `start`, up to coarse event `end`.
type WindowTracer = Callable[[int, int, int], Sequence[TraceEvent]]

_MATCHING_TURNS_PER_PHASE = 2  # turns of the samples that are retraced to learn which statements implement a phase


class Write(NamedTuple):
    point: ProgramPoint
    entries: Entries  # of the actual projection, after the write


class WrongStep(NamedTuple):
    step: int
    phase: str | None  # None if more than one phase may be at fault


class DivergenceWindow:
    """From `previous_sibling`, the last match in `turn`, or else from the turn's start, to `mapping.position`."""

    def __init__(
        self,
        traces: TraceSet,
        trace_index: int,
        turn: int,
        mapping: VariableMapping,
        previous_sibling: VariableMapping | None,
        trace_window: WindowTracer,
    ) -> None:
        self.traces, self.turn, self.mapping, self.encoding = traces, turn, mapping, mapping.statistics.encoding
        self._previous_sibling, self._trace_window = previous_sibling, trace_window
        self._start_boundary = previous_sibling and previous_sibling.boundaries[-1]
        pair, start = traces.pairs[trace_index], previous_sibling.position if previous_sibling else ()
        self.reference, self.steps = pair.reference, self._find_changing_steps(pair, turn)
        self.end_step = self.reference.find_boundary_step(turn, mapping.boundaries[0])
        self.initial_entries = pair.iterations[turn - 1].get_entries(mapping.actual, start)
        self.final_entries = pair.iterations[turn - 1].get_entries(mapping.actual, mapping.position)
        self.events = trace_window(
            trace_index, _find_event_index(pair, turn, start), _find_event_index(pair, turn, mapping.position)
        )
        self.writes = list(self._extract_writes())

    def get_expected_entries(self, step: int) -> Entries:
        return self.reference.snapshots[step].projections.get(self.mapping.expected, {})

    def find_mismatched_keys(self, step: int, actual: Entries) -> list[Key]:
        return self.encoding.find_mismatched_keys(self.get_expected_entries(step), actual)

    @cached_property
    def matched_steps(self) -> dict[int, int]:
        """The steps whose result the variable held, each with the index of that write. Steps may be skipped."""
        matched: dict[int, int] = {}
        states = [self.initial_entries, *(write.entries for write in self.writes), None]
        for index, write in enumerate(self.writes):
            if states[index] == states[index + 2]:  # the next write undoes it, as when a piece is lifted and put back
                continue
            later_steps = (step for step in self.steps if step > max(matched, default=0))
            if step := next((step for step in later_steps if not self.find_mismatched_keys(step, write.entries)), None):
                matched[step] = index
        return matched

    @property
    def missed_steps(self) -> list[int]:
        """The steps after the last matched one."""
        return [step for step in self.steps if step > max(self.matched_steps, default=0)]

    @property
    def first_missed_step(self) -> int:
        return min([*self.missed_steps, self.wrong_step.step])

    @property
    def last_matched_entries(self) -> Entries:
        return self.writes[max(self.matched_steps.values())].entries if self.matched_steps else self.initial_entries

    @property
    def unmatched_writes(self) -> list[Write]:
        """The writes after the last matched step."""
        return self.writes[max(self.matched_steps.values(), default=-1) + 1 :]

    @property
    def _first_unmatched_writes(self) -> list[Write]:
        """The leading unmatched writes that have the same writer."""
        writes = self.unmatched_writes
        return list(takewhile(lambda write: self._get_writer(write) == self._get_writer(writes[0]), writes))

    @cached_property
    def wrong_step(self) -> WrongStep:
        """The first step whose result the variable does not hold."""
        phases = self.traces.find_changing_phases(
            self.mapping.expected, self._start_boundary, self.mapping.boundaries[0]
        )
        missed, last_step = self.missed_steps, self.reference.find_last_step(self.turn)
        if last_step == self.reference.find_last_step(self.turn - 1) + 1:  # the turn has only one step
            return WrongStep(last_step, self.reference.get_phase(last_step))
        if len(phases) == 1:
            return WrongStep((missed or [self.end_step])[0], phases[0])
        writers, unmatched = self._find_phase_writers(phases), self.unmatched_writes
        writing_phases = [phase for phase in writers if unmatched and self._get_writer(unmatched[0]) in writers[phase]]
        # If some phase has no known writer, the first unmatched writer may implement that phase too.
        actual_phase = writing_phases[0] if len(writing_phases) == 1 and all(map(writers.get, phases)) else None
        expected_phase = self.reference.get_phase(missed[0]) if missed else None
        # If the two sides execute different phases, the earlier phase was repeated once too often, or was skipped.
        if actual_phase and (not expected_phase or phases.index(actual_phase) < phases.index(expected_phase)):
            return WrongStep(
                max(self.matched_steps, default=self.steps[0] - 1 if self.steps else self.end_step), actual_phase
            )
        is_only_step_left = expected_phase == phases[-1] and len(missed) == 1 and all(map(writers.get, phases[:-1]))
        if expected_phase and (
            is_only_step_left
            or (expected_phase in writers and (writers[expected_phase] or self._is_partly_applied(missed[0])))
        ):
            return WrongStep(missed[0], expected_phase)
        return WrongStep(self.end_step, None)

    def find_substitute_writes(self, step: int) -> list[Write]:
        """Return the writes made in place of `step`: the first unmatched writer's, or all if `step` is the last."""
        is_last = step >= max(self.steps, default=0) and step not in self.matched_steps
        return self.unmatched_writes if is_last and not self._is_partly_applied(step) else self._first_unmatched_writes

    def get_actual_entries(self, step: int) -> Entries:
        """Return what the variable holds in place of the result of `step`."""
        writes = self.find_substitute_writes(step)
        return writes[-1].entries if writes and writes != self.unmatched_writes else self.final_entries

    def _is_partly_applied(self, step: int) -> bool:
        """Return whether the first unmatched writer makes some of the changes of `step`, and never writes again."""
        writes = self._first_unmatched_writes
        if not writes or self._get_writer(writes[0]) in map(self._get_writer, self.unmatched_writes[len(writes) :]):
            return False
        return set(self.find_mismatched_keys(step, writes[-1].entries)) < set(
            self.find_mismatched_keys(step, self.last_matched_entries)
        )

    def _find_phase_writers(self, phases: Sequence[str]) -> dict[str, set[Stack]]:
        """Return the statements that implement each of `phases`, as observed in this turn and in matching ones.

        A phase is omitted if the variable skips its result in a matching turn: the solution merges it with another.
        """
        writers: dict[str, set[Stack]] = {phase: set() for phase in phases}
        observation_counts, merged_phases = Counter[str](), set()
        for trace_index, turn in self.traces.turns:
            pair = self.traces.pairs[trace_index]
            changing_phases = set(map(pair.reference.get_phase, self._find_changing_steps(pair, turn)))
            if (
                trace_index != self.traces.counterexample_index
                and self.mapping.statistics.get_mismatch_turn(trace_index) > turn
                and any(observation_counts[phase] < _MATCHING_TURNS_PER_PHASE for phase in changing_phases)
            ):
                window = DivergenceWindow(
                    self.traces, trace_index, turn, self.mapping, self._previous_sibling, self._trace_window
                )
                observation_counts.update(changing_phases)
                merged_phases |= {
                    pair.reference.get_phase(step) for step in window.steps if step not in window.matched_steps
                }
                window._add_matched_writers(writers)
        self._add_matched_writers(writers)
        return {phase: statements for phase, statements in writers.items() if phase not in merged_phases}

    def _add_matched_writers(self, writers: dict[str, set[Stack]]) -> None:
        for step, index in self.matched_steps.items():
            writers[self.reference.get_phase(step)].add(self._get_writer(self.writes[index]))

    def _get_writer(self, write: Write) -> Stack:
        """Return the statement that makes `write`. Inside a call, all lines of the innermost function count as one."""
        stack = write.point.stack
        return stack[:-1] if len(stack) >= len(self.mapping.position) else stack

    def _find_changing_steps(self, pair: TracePair, turn: int) -> list[int]:
        return pair.reference.find_changing_steps(
            self.mapping.expected, turn, self._start_boundary, self.mapping.boundaries[0]
        )

    def _extract_writes(self) -> Iterator[Write]:
        actual, previous = self.mapping.actual, self.initial_entries
        for point, changed in self.events:
            entries = VariableValue(actual.variable, changed.get(actual.variable)).projections.get(actual, {})
            if actual.variable in changed and entries != previous:
                yield Write(point, previous := entries)


def _find_event_index(pair: TracePair, turn: int, position: Position) -> int:
    """Return the index of the last event of `turn` that is not after `position`, or else of the one before the turn."""
    indices = pair.iterations[turn - 1].event_indices
    return max(
        (index for index in indices if get_position(pair.events[index].point) <= position), default=indices.start - 1
    )
