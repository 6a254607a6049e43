"""Mismatch filtering and ordering: the first time that a variable differs from the reference state because of a fault.

Input: variable mappings. Output: the reliable ones, and their mismatches in the counterexample, earliest first.

A mismatch in a passing trace is *benign*. It may be a difference of representation, such as keeping a piece that has
left the board. It may also be coincidental correctness: a real fault that did not reach the output. So a mapping is
kept if its benign mismatches are rare, relative to the changes that it tracks in passing traces.
"""

from collections.abc import Sequence
from typing import NamedTuple

from banrye.localization.alignment.mapping import VariableMapping
from banrye.localization.alignment.reference_trace import BOARD_GRID, BOARD_PROJECTIONS, COMPACTED_TRACK, SCORE
from banrye.localization.alignment.series import TraceSet

# The minimum number of tracked changes for each benign mismatch that originates in the mapping:
_STATE_RATIO, _TEMPORARY_RATIO = 5, 8  # for persistent state, and for a per-turn temporary
_FALLBACK_RATIO = 2  # for exactly encoded state, if no more reliable mapping mismatches in the counterexample
_CORRELATED_RATIO, _MIN_CORRELATED_FAILURES = 1, 5  # if it mismatches in every failing trace, of at least this many


class StateMismatch(NamedTuple):
    """A mapping's first mismatch in the counterexample."""

    turn: int
    mapping: VariableMapping


def select_reliable_mappings(traces: TraceSet, mappings: Sequence[VariableMapping]) -> list[VariableMapping]:
    """Return the mappings whose mismatch indicates a fault, those of persistent state first."""

    def has_mismatch(mapping: VariableMapping) -> bool:
        return traces.counterexample_index in mapping.statistics.first_mismatches

    persistent = [mapping for mapping in mappings if traces.is_persistent(mapping.expected)]
    reliable = [mapping for mapping in persistent if _is_reliable_state(traces, mapping, persistent, _STATE_RATIO)]
    if not any(has_mismatch(mapping) and mapping.expected != SCORE for mapping in reliable):
        reliable += [
            mapping
            for mapping in persistent
            if mapping.statistics.encoding.is_exact
            and mapping.expected.dimensions
            and mapping not in reliable
            and _is_reliable_state(traces, mapping, persistent, _FALLBACK_RATIO)
        ]
    # A variable that is known to be wrong went wrong at its earliest mismatch, so all its siblings count.
    mismatched = {mapping.projections for mapping in reliable if has_mismatch(mapping)}
    reliable += [mapping for mapping in persistent if mapping.projections in mismatched and mapping not in reliable]
    # A temporary, such as a chosen target, counts only if the state diverges in each passing trace where it does.
    diverged_traces = {index for mapping in reliable for index in mapping.statistics.first_mismatches}
    return reliable + [
        mapping
        for mapping in mappings
        if not traces.is_persistent(mapping.expected)
        and _meets_tracking_ratio(traces, mapping, reliable, _TEMPORARY_RATIO)
        and diverged_traces.issuperset(_find_benign_mismatches(traces, mapping))
    ]


def find_mismatches(traces: TraceSet, mappings: Sequence[VariableMapping]) -> list[StateMismatch]:
    """Return the counterexample's mismatches, earliest first. Of simultaneous ones, the clearest is first."""
    mismatches = [
        StateMismatch(turn, mapping)
        for mapping in mappings
        if (turn := mapping.statistics.first_mismatches.get(traces.counterexample_index))
    ]
    return sorted(
        (
            mismatch
            for mismatch in mismatches
            if not any(_refutes_mismatch(traces, other, mismatch) for other in mappings)
        ),
        key=lambda mismatch: (mismatch.turn, mismatch.mapping.position, _rank_clarity(traces, mismatch.mapping)),
    )


def _find_benign_mismatches(traces: TraceSet, mapping: VariableMapping) -> list[int]:
    """Return the indices of the passing traces in which `mapping` mismatches."""
    return [index for index in mapping.statistics.first_mismatches if traces.pairs[index].is_passing]


def _meets_tracking_ratio(
    traces: TraceSet, mapping: VariableMapping, others: Sequence[VariableMapping], ratio: int
) -> bool:
    """Return whether `mapping` tracks `ratio` changes in passing traces for each benign mismatch that it originates.

    It originates a mismatch if none of `others` mismatches earlier in that trace.
    """
    statistics = mapping.statistics
    originated_count = sum(
        all(
            (statistics.first_mismatches[index], mapping.position)
            <= (other.statistics.get_mismatch_turn(index), other.position)
            for other in others
        )
        for index in _find_benign_mismatches(traces, mapping)
    )
    tracked_count = sum(count for index, count in statistics.tracked_changes.items() if traces.pairs[index].is_passing)
    return tracked_count >= ratio * originated_count


def _is_reliable_state(
    traces: TraceSet, mapping: VariableMapping, mappings: Sequence[VariableMapping], ratio: int
) -> bool:
    encoding = mapping.statistics.encoding
    siblings = [other for other in mappings if other.projections == mapping.projections]
    is_board = mapping.expected == BOARD_GRID or (mapping.expected in BOARD_PROJECTIONS and len(siblings) > 1)
    if encoding.is_near_exact and is_board and mapping.actual.view == "value":
        return True  # the board itself has no other valid representation under this encoding
    failing_traces = {index for index, pair in enumerate(traces.pairs) if not pair.is_passing}
    correlates_with_failure = (
        encoding.is_exact
        and len(failing_traces) >= _MIN_CORRELATED_FAILURES
        and failing_traces.issubset(mapping.statistics.first_mismatches)
        # It mismatches in at most three quarters of the passing traces.
        and 4 * len(_find_benign_mismatches(traces, mapping)) <= 3 * (len(traces.pairs) - len(failing_traces))
    )
    return _meets_tracking_ratio(traces, mapping, siblings, _CORRELATED_RATIO if correlates_with_failure else ratio)


def _refutes_mismatch(traces: TraceSet, other: VariableMapping, mismatch: StateMismatch) -> bool:
    """Return whether `other` still matches, and is a better mapping of the same actual or expected projection."""
    mapping = mismatch.mapping
    if other.statistics.get_mismatch_turn(traces.counterexample_index) <= mismatch.turn:
        return False
    is_as_late = other.boundaries[-1] >= mapping.boundaries[0]
    is_compacted = mapping.expected.variable == COMPACTED_TRACK.variable
    if is_compacted and other.expected == BOARD_GRID and other.position < mapping.position:
        return is_as_late  # the phase left the board correct, so the fault is in the compaction that follows
    tracks_as_much = other.statistics.tracked_changes.total() >= mapping.statistics.tracked_changes.total()
    if (other.actual, other.position) == (mapping.actual, mapping.position):
        mismatches_less = len(other.statistics.first_mismatches) < len(mapping.statistics.first_mismatches)
        return tracks_as_much and mismatches_less and (is_as_late or mapping.expected not in BOARD_PROJECTIONS)
    is_more_reliable = len(_find_benign_mismatches(traces, other)) < len(_find_benign_mismatches(traces, mapping))
    return tracks_as_much and is_more_reliable and is_as_late and other.expected == mapping.expected


def _rank_clarity(traces: TraceSet, mapping: VariableMapping) -> tuple[object, ...]:
    """Return a sort key that is lowest for the mapping that points most directly at the fault."""
    phases = traces.find_changing_phases(mapping.expected, end=mapping.boundaries[0])
    return (
        mapping.expected == SCORE,  # it is derived from the other state
        max(map(traces.phases.index, phases), default=0),
        len(phases),
        len(_find_benign_mismatches(traces, mapping)),
        mapping.actual.view != "value",
        not mapping.statistics.encoding.is_exact,
        -mapping.statistics.tracked_changes.total(),
        len(mapping.actual.variable),
    )
