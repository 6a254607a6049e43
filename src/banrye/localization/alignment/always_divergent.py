"""Mapping of variables that hardly ever match at the end of a turn, because one phase is wrong in every turn.

Input: a `TraceSet` and the mappings found so far. Output: further mappings, at the end of the turn.

Such a variable tracks too few changes there for `find_mappings`. Its encoding is taken instead from a sibling mapping
at an earlier phase, or from the initial state.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain

from banrye.localization.alignment.encoding import ANY_VALUE, INDEX_TRANSFORMS, ValueEncoding, infer_encoding
from banrye.localization.alignment.mapping import SeriesMatcher, VariableMapping, pair_values
from banrye.localization.alignment.projections import Projection
from banrye.localization.alignment.reference_trace import BOARD_PROJECTIONS
from banrye.localization.alignment.series import TraceSet

_MIN_DISTINCT_INITIAL_STATES = 6  # on each side, to infer an encoding from initial states alone
_LOW_PASS_RATE = 0.4  # below this fraction of passing traces, a fault in every turn is plausible
_MIN_PROPAGATION_RATE = 0.6  # otherwise, more than this fraction of the mismatches must persist into the next turn


def find_always_divergent_mappings(traces: TraceSet, mappings: Sequence[VariableMapping]) -> Iterator[VariableMapping]:
    rarely_passes = sum(pair.is_passing for pair in traces.pairs) < _LOW_PASS_RATE * len(traces.pairs)
    for expected, series_by_boundary in traces.expected_series.items():
        for actual, series_by_position in traces.actual_series.items() if traces.is_persistent(expected) else ():
            boundary, position = max(series_by_boundary), max(series_by_position)
            siblings = [mapping for mapping in mappings if mapping.projections == (actual, expected)]
            if actual.dimensions != expected.dimensions or any(boundary in sibling.boundaries for sibling in siblings):
                continue
            if expected not in BOARD_PROJECTIONS and any(sibling.position == position for sibling in siblings):
                continue
            encodings = [
                sibling.statistics.encoding for sibling in siblings if sibling.statistics.encoding.is_near_exact
            ]
            if (
                encoding := encodings[0]
                if encodings
                else rarely_passes and _infer_initial_encoding(traces, actual, expected)
            ):
                statistics = SeriesMatcher(traces, expected, series_by_boundary[boundary]).compute_statistics(
                    encoding,
                    pair_values(encoding.transform, series_by_boundary[boundary], series_by_position[position]),
                )
                mapping = VariableMapping(actual, position, expected, [boundary], statistics)
                if rarely_passes or _has_propagating_mismatches(traces, mapping, siblings):
                    yield mapping


def _infer_initial_encoding(traces: TraceSet, actual: Projection, expected: Projection) -> ValueEncoding | None:
    """Return a near-exact encoding under which `actual` equals `expected` before the first turn of every trace."""
    pairs = [pair for pair in traces.pairs if pair.iterations]
    expected_states = [pair.reference.snapshots[0].projections.get(expected) for pair in pairs]
    actual_states = [pair.iterations[0].get_entries(actual, ()) for pair in pairs]
    if any(
        len({tuple(entries.items()) for entries in states if entries}) < _MIN_DISTINCT_INITIAL_STATES
        for states in (actual_states, expected_states)
    ):
        return None
    for transform in INDEX_TRANSFORMS[expected.dimensions]:
        pair_counts = Counter(chain.from_iterable(pair_values(transform, expected_states, actual_states)))
        encoding = infer_encoding(transform, pair_counts)
        if (
            encoding.is_near_exact
            and ANY_VALUE not in encoding.table.values()
            and all(encoding.accepts_value(*value_pair) for value_pair in pair_counts)
        ):
            return encoding
    return None


def _has_propagating_mismatches(
    traces: TraceSet, mapping: VariableMapping, siblings: Sequence[VariableMapping]
) -> bool:
    """Return whether a mismatch of `mapping` is usually followed by one of `siblings` in the next turn.

    If not, the solution only defers the end of a turn to the start of the next, which is no fault.
    """
    has_propagated = [
        any(sibling.statistics.get_mismatch_turn(trace_index) <= turn for sibling in siblings)
        for time, (trace_index, turn) in enumerate(traces.turns)
        if mapping.statistics.get_mismatch_turn(trace_index) == turn - 1
        and any(traces.actual_series[mapping.actual][sibling.position][time] is not None for sibling in siblings)
    ]
    return sum(has_propagated) > _MIN_PROPAGATION_RATE * len(has_propagated)
