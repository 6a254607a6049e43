"""The driver of state alignment.

Input: a traced build, with the plain build's results on the samples and on the counterexample. Output: a
`TraceAlignment`, which holds the reliable variable mappings and their mismatches in the counterexample.
"""

from collections.abc import Sequence
from functools import cache, lru_cache, partial
from itertools import islice
from typing import NamedTuple

from banrye.instrumentation.tracing import TraceConfig, TraceEvent
from banrye.kit.puzzle import Puzzle
from banrye.localization.alignment.always_divergent import find_always_divergent_mappings
from banrye.localization.alignment.loops import find_turn_loops, split_iterations
from banrye.localization.alignment.mapping import VariableMapping, find_mappings
from banrye.localization.alignment.mismatches import StateMismatch, find_mismatches, select_reliable_mappings
from banrye.localization.alignment.projections import Projection
from banrye.localization.alignment.reference_trace import (
    BOARD_GRID,
    BOARD_PROJECTIONS,
    SCORE,
    ReferenceTrace,
    record_reference_trace,
)
from banrye.localization.alignment.series import TracePair, TraceSet
from banrye.localization.alignment.tracing import build_trace_config, collect_traces, exceeds_trace_budget
from banrye.localization.alignment.window import DivergenceWindow, WindowTracer
from banrye.model.program import Limits, Program
from banrye.oracle.testing import TestResult

_MAX_WINDOWS = 5  # simultaneous mismatches that are retraced in detail
_TURN_LOOP_DEPTHS = (1, 2)  # the turn loop may be nested in a loop over test cases

_record_sample_trace = lru_cache(maxsize=64)(record_reference_trace)  # solutions of one puzzle share most samples


class TracedTest(NamedTuple):
    result: TestResult  # of the plain build
    reference: ReferenceTrace
    config: TraceConfig
    events: Sequence[TraceEvent]


class TraceAlignment(NamedTuple):
    traces: TraceSet
    mappings: Sequence[VariableMapping]
    mismatches: Sequence[StateMismatch]  # earliest first
    trace_window: WindowTracer

    @property
    def state_mappings(self) -> list[VariableMapping]:
        return [mapping for mapping in self.mappings if self.traces.is_persistent(mapping.expected)]

    @property
    def covers_all_phases(self) -> bool:
        """Whether every phase that changes the board also changes some mapped state other than the score."""
        covered_phases = {
            phase
            for mapping in self.state_mappings
            for phase in self.traces.find_changing_phases(mapping.expected, end=mapping.boundaries[-1])
            if mapping.expected != SCORE
        }
        return covered_phases.issuperset(self.traces.find_changing_phases(BOARD_GRID))

    def find_previous_sibling(self, mapping: VariableMapping, turn: int = 0) -> VariableMapping | None:
        """Return the latest sibling before `mapping` that matches in the counterexample up to and including `turn`."""
        siblings = (
            other
            for other in self.mappings
            if other.projections == mapping.projections
            and other.position < mapping.position
            and other.boundaries[-1] < mapping.boundaries[0]
            and other.statistics.get_mismatch_turn(self.traces.counterexample_index) > turn
        )
        return max(siblings, key=lambda sibling: sibling.position, default=None)

    def find_divergence_window(self) -> DivergenceWindow:
        """Retrace the first mismatch, and those at the statements that enclose it. Return the one wrong soonest.

        One statement may corrupt several variables, and a variable that only some phases change shows the error late.
        """
        first, candidates = self.mismatches[0], dict[Projection, VariableMapping]()
        for turn, mapping in self.mismatches:
            if turn == first.turn and first.mapping.position[: len(mapping.stack)] == mapping.stack:
                candidates.setdefault(mapping.expected, mapping)
        windows = (
            DivergenceWindow(
                self.traces,
                self.traces.counterexample_index,
                first.turn,
                mapping,
                self.find_previous_sibling(mapping, first.turn),
                self.trace_window,
            )
            for mapping in islice(candidates.values(), _MAX_WINDOWS)
        )
        return min(
            windows,
            key=lambda window: (
                window.first_missed_step,
                not window.wrong_step.phase,
                window.mapping.expected not in BOARD_PROJECTIONS,
            ),
        )


def align_traces(
    puzzle: Puzzle, traced_program: Program, limits: Limits, samples: Sequence[TestResult], failure: TestResult
) -> TraceAlignment | None:
    """Trace `samples` and `failure`, and align them. Return None if no variable maps to the simulation's state.

    Raise BudgetExpiredError if a traced run hits a limit.
    """
    if exceeds_trace_budget(puzzle, failure.test):
        return None
    results = [*samples, failure]
    references = [
        *(_record_sample_trace(puzzle, sample.test) for sample in samples),
        record_reference_trace(puzzle, failure.test),
    ]
    for depth in _TURN_LOOP_DEPTHS:
        configs = [build_trace_config(reference, depth) for reference in references]
        traces = list(collect_traces(traced_program, list(zip(configs, results)), limits))
        if traces[-1] is None:
            return None
        tests = [
            TracedTest(result, reference, config, events)
            for result, reference, config, events in zip(results, references, configs, traces)
            if events is not None
        ]
        trace_window = cache(partial(_trace_window, traced_program, tests, limits))
        if alignment := align_traced_tests(tests, list(puzzle.phases), depth, trace_window):
            return alignment
    return None


def align_traced_tests(
    tests: Sequence[TracedTest], phases: Sequence[str], depth: int, trace_window: WindowTracer
) -> TraceAlignment | None:
    """Align on the first turn loop at `depth` that maps persistent state. The last of `tests` is the counterexample."""
    for loop in find_turn_loops([(test.reference, test.events) for test in tests], depth):
        pairs = [
            TracePair(
                test.reference, test.events, split_iterations(test.events, loop), not test.result.is_wrong_or_crashed
            )
            for test in tests
        ]
        traces = TraceSet(pairs, phases)
        mappings = list(find_mappings(traces))
        mappings = select_reliable_mappings(traces, [*mappings, *find_always_divergent_mappings(traces, mappings)])
        if any(traces.is_persistent(mapping.expected) for mapping in mappings):
            return TraceAlignment(traces, mappings, find_mismatches(traces, mappings), trace_window)
    return None


def _trace_window(
    traced_program: Program, tests: Sequence[TracedTest], limits: Limits, trace_index: int, start: int, end: int
) -> Sequence[TraceEvent]:
    """Rerun a test, and return its events at every depth after coarse event `start`, up to coarse event `end`."""
    result, _, config, _ = tests[trace_index]
    config = config._replace(window_start=start + 1, window_end=end + 1, max_events=config.max_events + end)
    [events] = collect_traces(traced_program, [(config, result)], limits)
    window, coarse_count = [], start + 1
    for event in (events or [])[start + 1 :]:
        if coarse_count > end:
            break
        window.append(event)
        coarse_count += event.point.depth <= config.max_depth
    return window
