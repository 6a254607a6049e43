"""Variable mapping: which actual projection holds which expected projection, and when.

Input: a `TraceSet`. Output: `VariableMapping`s, each with its encoding and its first mismatch in each trace.

A variable that holds simulation state equals, at one statement of every iteration, the reference state at one phase
boundary of every turn. Any other variable agrees only by chance, and not for long. So every combination is tried: a
prefilter on a few entries rejects most, and the rest must track enough changes under an inferred encoding.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, product, repeat
from math import inf
from operator import eq, sub
from typing import NamedTuple

from banrye.localization.alignment.encoding import (
    INDEX_TRANSFORMS,
    VALUE_SHIFTS,
    IndexTransform,
    ValueEncoding,
    ValuePair,
    infer_encoding,
)
from banrye.localization.alignment.loops import Position
from banrye.localization.alignment.projections import Key, Projection
from banrye.localization.alignment.reference_trace import PhaseBoundary
from banrye.localization.alignment.series import Series, TraceSet

_MAX_PREFILTER_ENTRIES = 32
_MIN_TRACKED_CHANGES, _MIN_TRACKED_TRACES = 6, 3  # the turns, and the traces, in which a variable must track a change


class MatchStatistics(NamedTuple):
    """How well an actual series matches an expected one. Each trace counts only up to its first mismatch."""

    encoding: ValueEncoding
    first_mismatches: dict[int, int]  # by trace index, the turn; a trace with no mismatch has no entry
    matched_turn_count: int  # in the samples
    tracked_changes: Counter[int]  # by sample index, the matched turns in which the expected entries changed

    @property
    def is_significant(self) -> bool:
        return (
            self.tracked_changes.total() >= _MIN_TRACKED_CHANGES and len(+self.tracked_changes) >= _MIN_TRACKED_TRACES
        )

    def get_mismatch_turn(self, trace_index: int) -> float:
        """Return the turn of the first mismatch in a trace, or infinity if there is none."""
        return self.first_mismatches.get(trace_index, inf)


class VariableMapping(NamedTuple):
    """At `position` of each iteration, `actual` holds what `expected` holds at `boundaries` of that turn."""

    actual: Projection
    position: Position
    expected: Projection
    boundaries: Sequence[PhaseBoundary]  # all that match, in order: the samples may not exercise a rare phase
    statistics: MatchStatistics

    @property
    def projections(self) -> tuple[Projection, Projection]:
        """Mappings for which this is equal are *siblings*: they differ only in the time within the turn."""
        return self.actual, self.expected

    @property
    def stack(self) -> tuple[int, ...]:
        return tuple(map(int, self.position[:-1]))


def find_mappings(traces: TraceSet) -> Iterator[VariableMapping]:
    for expected, series_by_boundary in traces.expected_series.items():
        matchers = {
            boundary: matcher
            for boundary, series in series_by_boundary.items()
            if (matcher := SeriesMatcher(traces, expected, series)).has_variation
        }
        for actual, series_by_position in traces.actual_series.items() if matchers else ():
            if actual.dimensions == expected.dimensions:
                matches = {
                    (position, boundary): statistics
                    for position, boundary in product(series_by_position, matchers)
                    if (statistics := matchers[boundary].match_series(series_by_position[position]))
                }
                best_matches = _select_mutual_best_matches(matches)
                encodings = [matches[position, boundaries[0]].encoding for position, boundaries in best_matches.items()]
                for position, boundaries in best_matches.items():
                    tightened = (
                        matchers[boundary].tighten_encoding(
                            matches[position, boundary], encodings, series_by_position[position]
                        )
                        for boundary in boundaries
                    )
                    yield VariableMapping(
                        actual,
                        position,
                        expected,
                        boundaries,
                        max(tightened, key=lambda match: match.get_mismatch_turn(traces.counterexample_index)),
                    )


def _select_mutual_best_matches(
    matches: dict[tuple[Position, PhaseBoundary], MatchStatistics],
) -> dict[Position, list[PhaseBoundary]]:
    """Pair a boundary with a position if each is the other's best match, by the number of matched turns.

    At earlier positions the variable is only partly updated, and at later ones it reflects later phases.
    """
    turn_counts = {key: statistics.matched_turn_count for key, statistics in matches.items()}
    boundaries_by_position: defaultdict[Position, list[PhaseBoundary]] = defaultdict(list)
    for boundary in sorted({boundary for _, boundary in matches}):
        best_count, position = max((count, key[0]) for key, count in turn_counts.items() if key[1] == boundary)
        if best_count == max(count for key, count in turn_counts.items() if key[0] == position):
            boundaries_by_position[position].append(boundary)
    return boundaries_by_position


class SeriesMatcher:
    """Matches actual series against the series of one expected projection at one phase boundary."""

    def __init__(self, traces: TraceSet, expected: Projection, expected_series: Series) -> None:
        self.traces, self.expected, self.expected_series = traces, expected, expected_series
        entries = list(self._generate_prefilter_entries())
        entries = entries[:: len(entries) // _MAX_PREFILTER_ENTRIES + 1]
        self._prefilter_times, self._prefilter_values = (
            [time for time, _, _ in entries],
            [value for *_, value in entries],
        )
        self._prefilter_keys = {
            transform: [transform.transform_key(key) for _, key, _ in entries]
            for transform in INDEX_TRANSFORMS[expected.dimensions]
        }
        self.has_variation = len(entries) >= _MIN_TRACKED_CHANGES and len(set(self._prefilter_values)) > 1

    def match_series(self, actual_series: Series) -> MatchStatistics | None:
        """Match under the index transform that scores best in the prefilter. Return None if there is no match."""
        states = [actual_series[time] or {} for time in self._prefilter_times]
        scores = {
            transform: _score_similarity(self._prefilter_values, list(map(dict.get, states, keys, repeat(0))))
            for transform, keys in self._prefilter_keys.items()
        }
        transform = max(scores, key=scores.__getitem__)
        return self._match_with_transform(transform, actual_series) if scores[transform] else None

    def tighten_encoding(
        self, statistics: MatchStatistics, sibling_encodings: Sequence[ValueEncoding], actual_series: Series
    ) -> MatchStatistics:
        """Match again without the wildcards for positive values, if a sibling's encoding has none of them.

        A fault that often corrupts one value is otherwise inferred as a wildcard, which hides it.
        """
        table = {
            value: code for value, code in statistics.encoding.table.items() if value <= 0 or isinstance(code, int)
        }
        encoding = statistics.encoding._replace(table=table)
        if encoding == statistics.encoding or not any(
            (other.transform, other.table, other.shift) == (encoding.transform, table, encoding.shift)
            for other in sibling_encodings
        ):
            return statistics
        return self.compute_statistics(encoding, pair_values(encoding.transform, self.expected_series, actual_series))

    def compute_statistics(self, encoding: ValueEncoding, value_pairs: Sequence[list[ValuePair]]) -> MatchStatistics:
        """`value_pairs` is the result of `pair_values`."""
        rejected_pairs = {pair for pair in set().union(*value_pairs) if not encoding.accepts_value(*pair)}
        first_mismatches, matched_turn_count, tracked_changes = {}, 0, Counter[int]()
        for time, (trace_index, turn) in enumerate(self.traces.turns):
            if trace_index in first_mismatches or not value_pairs[time]:
                continue
            if not rejected_pairs.isdisjoint(value_pairs[time]):
                first_mismatches[trace_index] = turn
            elif trace_index != self.traces.counterexample_index:
                matched_turn_count += 1
                tracked_changes[trace_index] += any(
                    encoding.distinguishes_values(*change) for change in self._value_changes[time]
                )
        return MatchStatistics(encoding, first_mismatches, matched_turn_count, tracked_changes)

    def _generate_prefilter_entries(self) -> Iterator[tuple[int, Key, int]]:
        """Yield (time, key, expected value) for one changed and one arbitrary entry of each training turn."""
        for time in self.traces.training_times:
            previous = self.traces.get_previous_entries(self.expected, self.expected_series, time)
            current = self.expected_series[time] or {}
            if current != previous and (changed := [key for key in current if previous.get(key) != current[key]]):
                for key in dict.fromkeys([changed[time % len(changed)], list(current)[time % len(current)]]):
                    yield time, key, current[key]

    def _match_with_transform(self, transform: IndexTransform, actual_series: Series) -> MatchStatistics | None:
        value_pairs = pair_values(transform, self.expected_series, actual_series)
        encoding = infer_encoding(
            transform, Counter(chain.from_iterable(value_pairs[time] for time in self.traces.training_times))
        )
        if (dimensions := self.expected.dimensions) == 0 and encoding.shift is not None:
            encoding = encoding._replace(table={})
        # A solution has so many scalars that some would match any series loosely. A grid whose empty cells have no
        # fixed code is from another time in the turn.
        if (dimensions == 0 and not encoding.is_exact) or (
            dimensions == 2 and not isinstance(encoding.encode_value(0), int)
        ):
            return None
        statistics = self.compute_statistics(encoding, value_pairs)
        return statistics if statistics.is_significant else None

    @cached_property
    def _value_changes(self) -> list[set[tuple[int, int]]]:
        """For each time, the (old, new) expected values of the entries that changed in that turn."""
        changes = []
        for time, current in enumerate(self.expected_series):
            previous = self.traces.get_previous_entries(self.expected, self.expected_series, time)
            changes.append({(old, new) for key, new in (current or {}).items() if (old := previous.get(key, 0)) != new})
        return changes


def pair_values(transform: IndexTransform, expected_series: Series, actual_series: Series) -> list[list[ValuePair]]:
    """Return, for each time, the (expected, actual) values at every expected key."""
    actual_keys = {key: transform.transform_key(key) for key in set().union(*filter(None, expected_series))}
    return [
        list(zip(expected.values(), map(actual.get, map(actual_keys.__getitem__, expected), repeat(0))))
        if expected and actual is not None
        else []
        for expected, actual in zip(expected_series, actual_series)
    ]


def _score_similarity(expected: list[int], actual: list[int]) -> float:
    """Return a score from 0 to 1 for how well one encoding could explain `actual`. 0 rejects the candidate."""
    if len(set(actual)) < 2:
        return 0
    differences, size, distinct_count = list(map(sub, actual, expected)), len(expected), len(set(expected))
    if 3 * (shifted_count := max(map(differences.count, VALUE_SHIFTS))) >= 2 * size:  # a shift explains two thirds
        return shifted_count / size
    if 4 * distinct_count <= size and len(set(zip(expected, actual))) <= distinct_count + size // 10:
        return 0.6  # a lookup table of a few values, such as directions, explains nine tenths
    has_mixed_occupancy = size <= 5 * expected.count(0) <= 4 * size  # from a fifth to four fifths are empty
    return 0.5 * (has_mixed_occupancy and sum(map(eq, map(bool, expected), map(bool, actual))) >= 0.85 * size)
