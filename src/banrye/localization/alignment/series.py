"""Time series: each projection's entries at one fixed time of every turn, concatenated over all traced tests.

Input: the reference trace and the solution's iterations for each test. Output: a series for each expected projection
and phase boundary, and for each actual projection and position. All have the same length, so they compare item by item.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, product
from typing import NamedTuple

from banrye.instrumentation.tracing import TraceEvent
from banrye.localization.alignment.loops import LoopIteration, Position
from banrye.localization.alignment.projections import Entries, Projection
from banrye.localization.alignment.reference_trace import DIRECTION_FIELD, PhaseBoundary, ReferenceTrace, StateSnapshot

type Series = Sequence[Entries | None]  # an item for each of `TraceSet.turns`; None where the variable does not exist


class TracePair(NamedTuple):
    """The reference solution's trace and the solution's, on one test."""

    reference: ReferenceTrace
    events: Sequence[TraceEvent]
    iterations: Sequence[LoopIteration]
    is_passing: bool


class TraceSet:
    """The traces of the samples, followed by the counterexample's, from which nothing is inferred."""

    def __init__(self, pairs: Sequence[TracePair], phases: Sequence[str]) -> None:
        self.pairs, self.phases = pairs, phases
        self.counterexample, self.counterexample_index = pairs[-1], len(pairs) - 1
        # The time axis of every series, as (index in `pairs`, turn). An index in this list is a *time*.
        self.turns = [
            (trace_index, turn)
            for trace_index, pair in enumerate(pairs)
            for turn in range(1, min(pair.reference.turn_count, len(pair.iterations)) + 1)
        ]
        # State after a divergence is noise, so a failing sample contributes only its first turn.
        self.training_times = [
            time
            for time, (trace_index, turn) in enumerate(self.turns)
            if trace_index != self.counterexample_index and (pairs[trace_index].is_passing or turn == 1)
        ]
        self._persistent_variables = {
            projection.variable for pair in pairs for projection in pair.reference.snapshots[0].projections
        }
        self.expected_series = _deduplicate_values(self._generate_expected_series())
        self.actual_series = dict(self._generate_actual_series())

    def get_previous_entries(self, expected: Projection, series: Series, time: int) -> Entries:
        """Return the entries of `series` one turn before `time`, which for turn 1 is the initial state."""
        trace_index, turn = self.turns[time]
        return (
            series[time - 1] if turn > 1 else self.pairs[trace_index].reference.snapshots[0].projections.get(expected)
        ) or {}

    def is_persistent(self, expected: Projection) -> bool:
        """Return whether `expected` is part of the initial state. Otherwise it is a temporary of one turn."""
        return expected.variable in self._persistent_variables

    def find_changing_phases(
        self, expected: Projection, start: PhaseBoundary | None = None, end: PhaseBoundary | None = None
    ) -> list[str]:
        """Return the phases that ever change `expected` between `start` and `end`, by default in the whole turn."""
        end = end or PhaseBoundary(sys.maxsize, len(self.phases))
        changing_phases = {
            pair.reference.get_phase(step)
            for pair in self.pairs
            for turn in range(1, pair.reference.turn_count + 1)
            for step in pair.reference.find_changing_steps(expected, turn, start, end)
        }
        return [phase for phase in self.phases if phase in changing_phases]

    def _generate_expected_series(self) -> Iterator[tuple[Projection, dict[PhaseBoundary, Series]]]:
        """Yield persistent projections first, so that deduplication keeps them in preference to temporaries."""
        turns = [(self.pairs[trace_index].reference, turn) for trace_index, turn in self.turns]
        steps_by_boundary = _deduplicate_values(
            (boundary, [reference.find_boundary_step(turn, boundary) for reference, turn in turns])
            for boundary in self._generate_boundaries()
        )
        snapshots_by_boundary = {
            boundary: [reference.snapshots[step] for (reference, _), step in zip(turns, steps)]
            for boundary, steps in sorted(
                (boundary._replace(sort_key=sum(steps)), steps) for boundary, steps in steps_by_boundary.items()
            )
        }
        projections = dict.fromkeys(
            projection for snapshot in chain(*snapshots_by_boundary.values()) for projection in snapshot.projections
        )
        for projection in sorted(projections, key=lambda projection: not self.is_persistent(projection)):
            series_by_boundary = _deduplicate_values(
                (boundary, self._extract_series(projection, snapshots))
                for boundary, snapshots in snapshots_by_boundary.items()
            )
            if self._is_comparable(projection, chain.from_iterable(series_by_boundary.values())):
                yield projection, series_by_boundary

    def _generate_boundaries(self) -> Iterator[PhaseBoundary]:
        """Yield the end of each phase and, if most turns have the same sequence of phases, of each of its steps."""
        for phase_index, is_final in product(range(len(self.phases)), (False, True)):
            yield PhaseBoundary(0, phase_index, is_final)
        sequences = Counter(self.pairs[trace_index].reference.list_phases(turn) for trace_index, turn in self.turns)
        for sequence, count in sequences.most_common(1):
            if 2 * count > len(self.turns):
                yield from (PhaseBoundary(0, len(self.phases), max_steps=steps) for steps in range(1, len(sequence)))

    def _extract_series(self, expected: Projection, snapshots: Sequence[StateSnapshot]) -> Series:
        """A temporary that is left over from an earlier turn gives None."""
        return [
            snapshot.projections.get(expected) if snapshot.step.turn == turn or self.is_persistent(expected) else None
            for snapshot, (_, turn) in zip(snapshots, self.turns)
        ]

    def _is_comparable(self, expected: Projection, states: Iterable[Entries | None]) -> bool:
        """Reject the direction code of a pair that is not always a direction, and temporary lists.

        The order and the length of a temporary list are implementation details of the reference solution.
        """
        if expected.path.endswith(DIRECTION_FIELD) and not all(all(entries.values()) for entries in states if entries):
            return False
        return self.is_persistent(expected) or (
            expected.view != "length" and "[{}]." not in expected.path and expected.dimensions != 1
        )

    def _generate_actual_series(self) -> Iterator[tuple[Projection, dict[Position, Series]]]:
        """Yield each projection's series at every position where its variable is ever written."""
        iterations = [
            (self.pairs[trace_index].iterations[turn - 1], turn == len(self.pairs[trace_index].iterations))
            for trace_index, turn in self.turns
        ]
        write_positions: defaultdict[str, set[Position]] = defaultdict(set)
        for iteration, _ in iterations:
            for variable, history in iteration.history.items():
                write_positions[variable].update(position for position, _ in history if position)
        for variable, positions in write_positions.items():
            values_by_position = {
                # A solution may leave its last iteration early, and skip updates that can't affect the answer.
                position: [
                    None if is_last and iteration.last_position < position else iteration.get_value(variable, position)
                    for iteration, is_last in iterations
                ]
                for position in sorted(positions)
            }
            for projection in dict.fromkeys(
                projection for value in chain(*values_by_position.values()) if value for projection in value.projections
            ):
                series = (
                    (position, [value.projections.get(projection, {}) if value else None for value in values])
                    for position, values in values_by_position.items()
                )
                yield projection, _deduplicate_values(series)


def _deduplicate_values[K, V](items: Iterable[tuple[K, V]]) -> dict[K, V]:
    """Return `items` as a dict, keeping only the first key of each distinct value. Values need not be hashable."""
    unique: dict[K, V] = {}
    for key, value in items:
        if value not in unique.values():
            unique[key] = value
    return unique
