"""Encoding inference: how a solution indexes an expected projection, and which integer stands for which value.

Input: counts of (expected, actual) pairs of values at corresponding keys. Output: a `ValueEncoding`. Inference is by
majority, because some of the pairs come from the solution's fault.
"""

from collections import Counter, defaultdict
from typing import NamedTuple

from banrye.localization.alignment.projections import Entries, Key

NON_ZERO, ANY_VALUE = "non-zero", "any value"
type ExpectedValue = int | str  # an integer in the solution's encoding, or one of the two wildcards above
type ValuePair = tuple[int, int]  # (expected, actual)

VALUE_SHIFTS = (0, 1, -1, 2, 3)  # actual minus expected: 0-based or 1-based values, or coordinates on a padded board
_MIN_SHIFT_COVERAGE = 0.6  # the fraction of distinct expected values that one shift must explain
_MIN_OBSERVATIONS = 3  # of an expected value, for it to get an entry in `ValueEncoding.table`
_MIN_PURITY = 0.8  # the fraction of those observations that must agree, for the entry to be an integer
_MIN_SENTINEL_OBSERVATIONS, _MAX_SENTINELS = 6, 2
_MAX_NEAR_EXACT_EXCEPTIONS = 2  # entries in the table of a shifted encoding that is still near-exact


class IndexTransform(NamedTuple):
    """A map from the reference solution's keys to the solution's."""

    offset: tuple[int, ...]
    is_transposed: bool = False

    def transform_key(self, key: Key) -> Key:
        if len(key) == 2:
            row, column = key[::-1] if self.is_transposed else key
            return row + self.offset[0], column + self.offset[1]
        return (key[0] + self.offset[0],) if key else key


# Where a solution may store cell (0, 0): after a border, or below spare rows.
_GRID_OFFSETS = [(0, 0), (1, 1), (2, 2), (1, 0), (0, 1), (2, 0), (2, 1), (3, 0), (3, 1), (4, 1)]
INDEX_TRANSFORMS = [  # the candidates for 0, 1 and 2 dimensions
    [IndexTransform(())],
    [IndexTransform((offset,)) for offset in (0, 1, -1)],
    [*map(IndexTransform, _GRID_OFFSETS), IndexTransform((0, 0), True), IndexTransform((1, 1), True)],
]


class ValueEncoding(NamedTuple):
    transform: IndexTransform
    table: dict[int, ExpectedValue]  # the codes of particular expected values, which override `shift` and `default`
    shift: int | None  # added to any other expected value; None if the solution has its own numbering
    default: ExpectedValue = ANY_VALUE  # the code of any other expected value, if `shift` is None
    sentinels: frozenset[int] = frozenset()  # actual values that match anything, such as -1 for a removed piece

    @property
    def is_exact(self) -> bool:
        """Whether it is a pure shift, or a one-to-one table of at least three integers."""
        if self.shift is not None:
            return not self.table
        codes = set(self.table.values())
        return len(codes) == len(self.table) > 2 and codes.isdisjoint((NON_ZERO, ANY_VALUE))

    @property
    def is_near_exact(self) -> bool:
        """Whether it is exact, or a shift with a few exceptions, such as a code for walls."""
        return self.is_exact or (self.shift is not None and len(self.table) <= _MAX_NEAR_EXACT_EXCEPTIONS)

    def encode_value(self, expected: int) -> ExpectedValue:
        return self.table.get(expected, self.default if self.shift is None else expected + self.shift)

    def decode_value(self, actual: int) -> int:
        return next((expected for expected, code in self.table.items() if code == actual), actual - (self.shift or 0))

    def accepts_value(self, expected: int, actual: int) -> bool:
        code = self.encode_value(expected)
        if actual < 0 and expected == code == 0 and self.transform.offset:  # many solutions don't clamp health at 0
            return True
        return actual in self.sentinels or code in (actual, ANY_VALUE, NON_ZERO if actual else ANY_VALUE)

    def distinguishes_values(self, first: int, second: int) -> bool:
        """Return whether a change of the expected value from `first` to `second` must change the actual value."""
        codes = {self.encode_value(first), self.encode_value(second)}
        return len(codes) == 2 and ANY_VALUE not in codes and (NON_ZERO not in codes or 0 in codes)

    def find_mismatched_keys(self, expected: Entries, actual: Entries) -> list[Key]:
        """Return the keys of `expected` whose counterpart in `actual` has a wrong value."""
        return [
            key
            for key, value in expected.items()
            if not self.accepts_value(value, actual.get(self.transform.transform_key(key), 0))
        ]


def infer_encoding(transform: IndexTransform, pair_counts: Counter[ValuePair]) -> ValueEncoding:
    """Return a shift with exceptions if one shift explains most expected values, and otherwise a lookup table."""
    observations: defaultdict[int, Counter[int]] = defaultdict(Counter)  # the actual values of each expected one
    for (expected, actual), count in pair_counts.items():
        observations[expected][actual] = count
    table = {
        expected: _infer_code(counts)
        for expected, counts in observations.items()
        if counts.total() >= _MIN_OBSERVATIONS
    }
    explained_counts = {
        shift: sum(2 * counts[expected + shift] > counts.total() for expected, counts in observations.items())
        for shift in VALUE_SHIFTS
    }
    shift = max(VALUE_SHIFTS, key=explained_counts.__getitem__)
    if explained_counts[shift] >= max(2, _MIN_SHIFT_COVERAGE * len(observations)):
        # A value that follows the shift at least a quarter of the time is no exception: the rest is the fault's doing.
        exceptions = {
            expected: code
            for expected, code in table.items()
            if 4 * observations[expected][expected + shift] < observations[expected].total()
        }
        codes = {expected + shift for expected in observations}.union(exceptions.values())
        return ValueEncoding(
            transform,
            exceptions,
            shift,
            sentinels=_find_sentinels(pair_counts, codes) if transform.offset else frozenset(),
        )
    is_occupancy_map = table.get(0) == 0 and all(
        code not in (0, ANY_VALUE) for expected, code in table.items() if expected
    )
    return ValueEncoding(transform, table, None, NON_ZERO if is_occupancy_map else ANY_VALUE)


def _find_sentinels(pair_counts: Counter[ValuePair], codes: set[ExpectedValue]) -> frozenset[int]:
    """Return the frequent actual values that are not in `codes`, and so stand for no expected value."""
    counts: Counter[int] = Counter()
    for (_, actual), count in pair_counts.items():
        counts[actual] += count * (actual not in codes)
    return frozenset(
        actual for actual, count in counts.most_common(_MAX_SENTINELS) if count >= _MIN_SENTINEL_OBSERVATIONS
    )


def _infer_code(actual_counts: Counter[int]) -> ExpectedValue:
    """Return the dominant actual value or, if there is none, the narrowest wildcard that fits."""
    actual, count = actual_counts.most_common(1)[0]
    if count >= _MIN_PURITY * actual_counts.total():
        return actual
    return NON_ZERO if actual_counts[0] <= (1 - _MIN_PURITY) / 4 * actual_counts.total() else ANY_VALUE
